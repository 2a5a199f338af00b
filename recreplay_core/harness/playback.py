"""Answers one scenario's requests from its cassette, and records those that it lacks if asked to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from recreplay_core.cassettes import Answer, Cassette, readable
from recreplay_core.describe.base import Tape
from recreplay_core.errors import EvaluationError, InputError
from recreplay_core.files import write_atomically
from recreplay_core.harness.leaks import LeakMarks
from recreplay_core.harness.options import RunOptions, eval_command
from recreplay_core.harness.results import AnswerUsed
from recreplay_core.harness.scenario import Scenario
from recreplay_core.harness.suite import CASSETTES, SCRATCH, Suite
from recreplay_core.llm import Ask, Reply, Request, Usage
from recreplay_core.stored import stored_path
from recreplay_core.validation import validate


class NotRecordedError(EvaluationError):
    """An answer is missing or stale, and the run may not fetch it."""


class Playback:
    """A trial run records into a scratch cassette. A later run that needs the same answer takes it from there."""

    def __init__(self, suite: Suite, profile: str, scenario: Scenario, options: RunOptions) -> None:
        self._suite, self._profile, self._id, self._options = suite, profile, scenario.id, options
        self._leaks = LeakMarks(scenario.rubric.secrets)
        self._answers: list[Answer] = []
        self.used: list[AnswerUsed] = []
        self._fetched: dict[tuple[int, str], Answer] = {}
        """In this run, by trial and key."""

    def rewind(self) -> None:
        """For a batch's next round, which goes through the scenario again and must get the same answers."""
        self._answers, self.used = [], []

    @contextmanager
    def attempt(self, trial: int) -> Iterator[Tape]:
        """New answers are stored only if the block ends well. A useless one would replay its error for ever."""
        new: list[Answer] = []

        def tape(request: Request, live: Ask) -> Reply:
            answer = self._fetched.get((trial, request.key))
            recorded = None if answer else self._recorded(trial, request)
            answer = answer or recorded or self._fetch(trial, request, live)
            if request.is_stored:
                # A recorded answer may be older than the rubric's secrets.
                answer = self._leaks.stored(answer)
                self._answers.append(answer)
                if self._options.is_recording and answer != self._held(trial, request):
                    new.append(answer)
            return self._use(self._leaks.given(answer), replayed=recorded is not None)

        yield tape
        if new and self._options.overrides:
            write_atomically(self._suite.folder / SCRATCH / ".gitignore", "*\n")
            self._scratch.add(new)
        elif new:
            self._committed.add(new)

    @property
    def describer_parts(self) -> dict[str, str]:
        """Digests of the describer's own share of its requests: its prompts, sources and settings."""
        return {
            f"{answer.purpose} {name}": digest
            for answer in self._answers
            for name, digest in answer.parts.items()
            if answer.purpose in ("describe", "skill") and name in ("prompt", "sources", "settings")
        }

    def prune(self, trials: int, *, judged: bool) -> None:
        """Drops the answers that this run did not need. A run without the judge cannot tell which it needs."""
        needed = {answer.slot for answer in self._answers}
        self._committed.keep(
            lambda answer: (
                answer.slot in needed or (not judged and answer.purpose.startswith("judge") and answer.trial <= trials)
            )
        )

    def _recorded(self, trial: int, request: Request) -> Answer | None:
        if self._options.fresh or not request.is_stored:
            return None
        held = self._held(trial, request)
        answer = held or (_exact(self._scratch, trial, request) if self._options.is_recording else None)
        return None if answer and self._leaks.is_stale(answer) else answer

    def _held(self, trial: int, request: Request) -> Answer | None:
        # Only a trial run replays from scratch. Any other must pass here as it will in CI.
        tried = _exact(self._scratch, trial, request) if self._options.overrides else None
        return tried or _exact(self._committed, trial, request)

    def _fetch(self, trial: int, request: Request, live: Ask) -> Answer:
        if request.is_stored and not self._options.is_recording:
            nearest = self._committed.nearest(trial, request.purpose, request.key, request.parts)
            raise NotRecordedError(f"{_why_not(request, nearest, trial)}. Run: {self._command('--record')}")
        reply = live(replace(request, sample=f"{self._profile}/{self._id}/{trial}"))
        self._fetched[trial, request.key] = answer = _answer(trial, request, reply)
        return answer

    @cached_property
    def _committed(self) -> Cassette:
        remedy = f"Restore it, or record it anew with: {self._command('--only', self._id, '--fresh')}"
        return self._open(CASSETTES, remedy)

    @cached_property
    def _scratch(self) -> Cassette:
        return self._open(SCRATCH, "Delete it.")

    def _open(self, folder: str, remedy: str) -> Cassette:
        path = stored_path(self._suite.folder / folder / self._profile, self._id)
        try:
            return Cassette.open(path, remedy)
        except InputError:
            if self._options.fresh:
                return Cassette(path, [])
            raise

    def _use(self, answer: Answer, *, replayed: bool) -> Reply:
        usage = validate(Usage, answer.usage, f"{CASSETTES}/{self._profile}/{self._id}.json")
        self.used.append(AnswerUsed(replayed, answer.model, answer.recorded_at, usage, answer.purpose))
        # Even a new answer is read back from its stored form, so that recording and replaying cannot differ.
        return Reply(text=answer.text, model=answer.model, usage=usage)

    def _command(self, *flags: str) -> str:
        judge = ["--judge"] if self._options.judge else []
        return eval_command(str(self._suite.folder), self._profile, *judge, *self._options.overrides, *flags)


def _exact(cassette: Cassette, trial: int, request: Request) -> Answer | None:
    key = request.key
    nearest = cassette.nearest(trial, request.purpose, key, request.parts)
    return nearest if nearest and nearest.key == key else None


def _answer(trial: int, request: Request, reply: Reply) -> Answer:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if request.is_stored else ""
    usage = reply.usage.model_dump(mode="json", exclude_defaults=True)
    return Answer(trial, request.purpose, request.key, request.parts, reply.model, now, usage, readable(reply.text))


def _why_not(request: Request, stored: Answer | None, trial: int) -> str:
    what = "verdict of the judge" if request.purpose.startswith("judge") else "answer"
    if stored is None:
        return f"no {what} is recorded" + (f" for trial {trial}" if trial > 1 else "")
    if stored.key == request.key:
        return f"the recorded {what} leaked a secret that the rubric no longer lists"
    changed = " and the ".join(request.changed_since(stored.parts)) or "way that recreplay words the request"
    return f"the recorded {what} is stale because the {changed} changed"

"""Answers one scenario's requests from its cassette, and records those that it lacks if asked to."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property

from recreplay_core.cassettes import Answer, Cassette, readable
from recreplay_core.describe.base import Tape
from recreplay_core.errors import EvaluationError, InputError
from recreplay_core.harness.options import RunOptions, eval_command
from recreplay_core.harness.results import AnswerUsed
from recreplay_core.harness.suite import CASSETTES, Suite
from recreplay_core.llm import Ask, Reply, Request, Usage
from recreplay_core.validation import validate


class Playback:
    def __init__(self, suite: Suite, profile: str, id: str, options: RunOptions) -> None:
        self._suite, self._profile, self._id, self._options = suite, profile, id, options
        self._answers: list[Answer] = []
        self.used: list[AnswerUsed] = []

    @contextmanager
    def attempt(self, trial: int) -> Iterator[Tape]:
        """New answers are stored only if the block ends well. A useless one would replay its error for ever."""
        new: list[Answer] = []

        def tape(request: Request, live: Ask) -> Reply:
            key = request.key
            stored = self._cassette.nearest(trial, request.purpose, key, request.parts)
            if stored and stored.key == key and not self._options.fresh:
                return self._use(stored, replayed=True)
            if not self._options.is_recording:
                raise EvaluationError(f"{_why_not(request, stored, trial)}. Run: {self._command('--record')}")
            new.append(_answer(trial, request, live(request)))
            return self._use(new[-1], replayed=False)

        yield tape
        if new:
            self._cassette.add(new)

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
        self._cassette.keep(
            lambda answer: (
                answer.slot in needed or (not judged and answer.purpose.startswith("judge") and answer.trial <= trials)
            )
        )

    @cached_property
    def _cassette(self) -> Cassette:
        remedy = f"Restore it, or record it anew with: {self._command('--only', self._id, '--fresh')}"
        path = self._suite.folder / CASSETTES / self._profile / f"{self._id}.json"
        try:
            return Cassette.open(path, remedy)
        except InputError:
            if self._options.fresh:
                return Cassette(path, [])
            raise

    def _use(self, answer: Answer, *, replayed: bool) -> Reply:
        usage = validate(Usage, answer.usage, f"{CASSETTES}/{self._profile}/{self._id}.json")
        self._answers.append(answer)
        self.used.append(AnswerUsed(replayed, answer.model, answer.recorded_at, usage))
        # Even a new answer is read back from its stored form, so that recording and replaying cannot differ.
        return Reply(text=answer.text, model=answer.model, usage=usage)

    def _command(self, *flags: str) -> str:
        options = self._options
        same = ["--judge"] * options.judge + ["--model", options.model or ""] * bool(options.model)
        same += ["--prompt", str(options.prompt)] * bool(options.prompt)
        return eval_command(str(self._suite.folder), self._profile, *same, *flags)


def _answer(trial: int, request: Request, reply: Reply) -> Answer:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    usage = reply.usage.model_dump(mode="json", exclude_defaults=True)
    return Answer(trial, request.purpose, request.key, request.parts, reply.model, now, usage, readable(reply.text))


def _why_not(request: Request, stored: Answer | None, trial: int) -> str:
    what = "verdict of the judge" if request.purpose.startswith("judge") else "answer"
    if stored is None:
        return f"no {what} is recorded" + (f" for trial {trial}" if trial > 1 else "")
    changed = " and the ".join(request.changed_since(stored.parts)) or "way that recreplay words the request"
    return f"the recorded {what} is stale because the {changed} changed"

"""Work that came to nothing, told with no word of that. No verb need be understood, so free wording cannot hide it."""

from collections.abc import Iterator
from itertools import takewhile

from recreplay_core.analysis import Outcome
from recreplay_core.patterns import regex
from recreplay_core.recording.shell import parse_line
from recreplay_core.scoring.account import Account
from recreplay_core.scoring.evidence.answers import act_before
from recreplay_core.scoring.evidence.buttons import is_cancel
from recreplay_core.scoring.evidence.endings import AFTERMATH
from recreplay_core.scoring.evidence.entries import Entry
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import changing_verbs, only_looks
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.story.complete.omission import Omission

_NEVER_RAN = {126, 127, 130}
"""The exit codes of a mistyped command, and of one that the person stopped."""
_OF_A_FAILURE = frozenset({"failure", "fail loosely"})
_OF_GIVING_UP = _OF_A_FAILURE | {"back out", "cancel loosely", "dismiss loosely", "revert loosely"}
_RESULT = regex(
    r"(?i)\b(?:did|could|would|w[ao]s?|were|does) ?n[o'’]t\b|\b(?:nothing|never|cannot|no (?:change|luck|effect))"
)
_LAST_STEPS = 2
"""A denial in an earlier step is of something else."""
_OUTPUT_READ = 300
"""The end of an output has its error."""


class Setback:
    def __init__(self, world: World) -> None:
        self._world = world
        lasting = max([-1, *world.writes, *world.commit_at])
        self._refused = _last_refusal(world, world.moments[lasting + 1 :])
        self._given_up = _giving_up(world) if lasting < 0 else None

    def omissions(self, account: Account) -> Iterator[Omission]:
        if not (account.steps and (self._refused or self._given_up)):
            return
        if any(fact.outcome is not Outcome.DONE for step in account.steps for fact in step.facts):
            return
        if (act := self._refused) and not (_admits(account, _OF_A_FAILURE) or self._quotes_the_error(act, account)):
            what = shown(act.value if act.kind == "command" else act.label)
            yield Omission(act, f"the failure of {what}", account.english)
        if (cancel := self._given_up) and self._tells_an_entry(cancel, account) and not _admits(account, _OF_GIVING_UP):
            yield Omission(cancel, f"{shown(cancel.label)}, which gave up what was entered", account.english)

    def _quotes_the_error(self, act: Moment, account: Account) -> bool:
        """Whether the steps have most of the words that only the error has."""
        world = self._world
        aftermath = world.moments[act.position : act.position + 1 + AFTERMATH]
        said = phrase(" ".join(each.report for each in aftermath)[-_OUTPUT_READ:])
        own = {term for term in said.specific if world.positions.get(term, [0])[0] >= act.position}
        own -= phrase(f"{act.label} {act.value}").terms
        return len(own & account.terms) * 2 > len(own)

    def _tells_an_entry(self, cancel: Moment, account: Account) -> bool:
        """One that nothing can have sent, in words that the steps can have from nowhere else."""
        world = self._world
        for moment in takewhile(lambda each: not each.may_send, reversed(world.moments[: cancel.position])):
            if (entry := world.entry_at.get(moment.position)) and _is_text_of(cancel.window, entry):
                new = {term for term in entry.marks if world.positions.get(term, [0])[0] == moment.position}
                if new and new <= account.terms:
                    return True
        return False


def _is_text_of(window: str, entry: Entry) -> bool:
    """A box or a list may save itself."""
    return entry.moment.kind == "typed" and entry.moment.window == window and not entry.is_aside


def _last_refusal(world: World, ending: list[Moment]) -> Moment | None:
    """Of the last act that could have changed something, if it failed. After it, things were only looked at."""
    for moment in reversed(ending):
        if terminal := moment.event.terminal:
            if moment.failed and terminal.exit_code not in _NEVER_RAN and _was_refused(moment, world):
                runs = (each for each in world.moments[moment.position + 1 :] if each.kind == "command")
                is_tried_again = any(_programs(each) & _programs(moment) for each in runs)
                return None if is_tried_again else moment
        elif moment.kind == "message" and moment.is_error:
            act = act_before(moment, world.moments)
            if act and act.kind != "message":
                return act if act.failed or (act.kind, act.role) == ("click", "AXButton") else None
        elif moment.kind in ("typed", "chosen", "toggle", "drag") or moment.role == "AXButton":
            return None
    return None


def _was_refused(run: Moment, world: World) -> bool:
    """Many programs report a finding by their exit code, as a linter or a diff does."""
    complains = "failure" in phrase(run.report[-_OUTPUT_READ:]).senses
    return not only_looks(run, world) and (complains or any(changing_verbs(run.value)))


def _programs(run: Moment) -> set[str]:
    return {command.unwrapped().program for command in parse_line(run.value).commands}


def _giving_up(world: World) -> Moment | None:
    """Cancel, as the last press of a recording in which nothing was saved."""
    acts = (each for each in reversed(world.moments) if each.kind not in ("window", "message", "speech"))
    last = next(acts, None)
    return last if last and last.kind == "click" and (is_cancel(last) or last.discards_edits) else None


def _admits(account: Account, senses: frozenset[str]) -> bool:
    if not senses.isdisjoint(account.senses | account.goal.said.senses):
        return True
    return any(_may_deny_a_result(clause) for step in account.steps[-_LAST_STEPS:] for clause in step.wording.clauses)


def _may_deny_a_result(clause: Clause) -> bool:
    """As "nothing was stored" and "the app did not take it" do, and "no more than six" does not."""
    is_of_a_result = not clause.said.senses.isdisjoint({"save loosely", "success"})
    return bool(_RESULT.search(clause.said.text)) or (is_of_a_result and clause.mood is Mood.NEGATED)

"""Buttons that save, send or otherwise make something count."""

from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.entries import Commit
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import is_key
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.story.complete.omission import Omission, might_tell

_FINAL = frozenset({"save sign", "commit"})
_ACTS = frozenset(kind for kind, act in ACTS.items() if act.weight and kind != "save")
_SAVING_KEYS = regex(r"(?i)(?:\b(?:ctrl|control|cmd|command)[ +-]+|⌘ ?)s\b")
_LAST_ENTRIES = 3
_NEAR = 12


class _Button:
    def __init__(self, commit: Commit, world: World) -> None:
        self.presses = [commit.moment]
        self.entries = commit.entries
        """What its first press saved."""
        self._world = world
        self._label = label = phrase(commit.moment.label)
        self._verbs = {term for term in label.terms if phrase(term).senses & _FINAL} or label.terms
        self._acts = label.senses & _ACTS
        self.has_known_words = not label.senses.isdisjoint(_FINAL)
        """Otherwise only the app's answer shows that it saved, and any words might tell of it."""

    def may_be_told_by(self, step: Statement) -> bool:
        """A step that cites other work, far from the button, does not tell it by a loose verb."""
        is_near = not step.cited or any(each.position - _NEAR <= step.cited[-1] for each in self.presses)
        return is_near or not self._label.specific.isdisjoint(step.said.terms)

    def is_told_by(self, step: Statement) -> bool:
        if self.presses[0].kind == "key" and _SAVING_KEYS.search(step.said.text):
            return True
        if step.wording.is_routine:
            return self._is_named_by(step)
        if self._verbs & step.said.terms or self._acts & step.said.senses:
            return True
        alike = {"handed in", *(f"{act} {how}" for act in self._acts for how in ("sign", "loosely"))}
        alike |= {"save loosely"} if self.entries else set()
        alike |= {"commit", *_ACTS} if self._world.foreign else set()
        return not alike.isdisjoint(step.wording.verbs)

    def _is_named_by(self, step: Statement) -> bool:
        for quoted in map(phrase, step.wording.quotations):
            translated = self._world.foreign and quoted.senses & _FINAL and quoted.text.isascii()
            if translated or (self._verbs & quoted.terms and quoted.terms <= self._label.terms):
                return True
        # "Entered the refund amount" has the button's word, and does not press it.
        terms = self._world.terms
        named = self._verbs & phrase(step.wording.prose).terms
        return any(all(verb not in terms[entry.moment.position] for entry in self.entries) for verb in named)


class Buttons:
    def __init__(self, world: World) -> None:
        buttons: dict[str, _Button] = {}
        for commit in world.commits:
            confirms = not commit.entries and "confirm" in phrase(commit.moment.label).senses
            if confirms or not is_key(commit, world):
                continue
            if button := buttons.get(commit.moment.label):
                button.presses.append(commit.moment)
            else:
                buttons[commit.moment.label] = _Button(commit, world)
        self._buttons = list(buttons.values())
        self._confirmations = [each for each in world.confirmations if not each.may_close_a_notice]

    def omissions(self, account: Account) -> Iterator[Omission]:
        yield from self._unconfirmed(account)
        yield from _last_form(account)
        for button in self._buttons:
            first, citing = button.presses[0], account.citing(button.presses)
            later = account.steps[_last_to_enter(button, account.steps) :]
            steps = citing + [step for step in later if button.may_be_told_by(step)]
            if _stops_before(button, account):
                yield Omission(first, shown(first.label), sure=True)
            elif button.has_known_words and not any(map(button.is_told_by, reversed(steps))):
                start = button.entries[0].moment.position if button.entries else first.position - 1
                maybe = first.position in account.world.unfinished or any(not s.wording.is_routine for s in citing)
                maybe = maybe or any(might_tell(step, start, first.position) for step in steps)
                maybe = maybe or _ends_freely(account)
                # With no field in the recording, "gave it the go-ahead" enters nothing.
                maybe = maybe or (not account.world.entries and any("enter" in s.wording.verbs for s in steps[-1:]))
                yield Omission(first, shown(first.label), account.english and not maybe)

    def _unconfirmed(self, account: Account) -> Iterator[Omission]:
        """Steps that cite what came before and after a confirmation, and have no word of it."""
        if not (self._confirmations and account.english) or account.citing(self._confirmations):
            return
        first = self._confirmations[0]
        is_passed_over = all(step.cited for step in account.steps) and max(account.cited, default=0) > first.position
        if is_passed_over and account.senses.isdisjoint({"confirm loosely", "confirm sign"}):
            yield Omission(first, f"the confirmation {shown(first.label)}", sure=True)


def _last_form(account: Account) -> Iterator[Omission]:
    """Steps that cite the earlier forms one by one, and nothing of the last. That one is then left out."""
    for commit in account.world.commits[-1:]:
        moments = [commit.moment, *(entry.moment for entry in commit.entries)]
        if commit.is_acknowledged and commit.entries and account.passes_over(moments):
            in_bulk = any(step.repeats > 1 for step in account.steps) or "examples" in account.senses
            yield Omission(commit.moment, shown(commit.moment.label), account.english and not in_bulk)


def _ends_freely(account: Account) -> bool:
    """Whether the last step is uncited, and has a verb that the table lacks and that may be any act."""
    last = account.steps[-1] if account.steps else None
    return last is not None and not last.cited and any(not each.verb.senses for each in last.wording.clauses[:1])


def _stops_before(button: _Button, account: Account) -> bool:
    """Whether the citations end before this save, and the last step is said to change nothing."""
    last = account.steps[-1] if account.steps else None
    ends_on_a_read = last is not None and last.step is not None and last.step.effect == "read"
    first = button.presses[0].position
    return ends_on_a_read and account.is_thorough and first in account.world.writes and max(account.cited) < first


def _last_to_enter(button: _Button, steps: list[Statement]) -> int:
    """The step by which the values were in. A save told before that is some other action."""
    marks = [entry.marks for entry in button.entries[-_LAST_ENTRIES:] if entry.fate == "kept"]
    firsts = (next((at for at, step in enumerate(steps) if mark <= step.said.terms), 0) for mark in marks)
    return max(firsts, default=0)

"""Buttons that save, send or otherwise make something count."""

from collections.abc import Iterator

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.complete.omission import Omission, might_tell
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import shown
from recreplay_core.scoring.grounding.forms import Commit
from recreplay_core.scoring.grounding.phrases import phrase

_FINAL = frozenset({"save", "commit"})
_LAST_ENTRIES = 3


class _Button:
    def __init__(self, commit: Commit, evidence: Evidence) -> None:
        self.presses = [commit.moment]
        self.entries = commit.entries
        """What its first press saved."""
        self._evidence = evidence
        self._label = label = phrase(commit.moment.label)
        self._verbs = {term for term in label.terms if phrase(term).senses & _FINAL} or label.terms
        self._acts = label.senses & words.ACTS.keys()

    def is_told_by(self, claim: Claim) -> bool:
        if claim.wording.is_routine:
            return self._is_named_by(claim)
        if self._verbs & claim.said.terms or self._acts & claim.said.senses:
            return True
        alike = {"handed in", *(f"{act} sign" for act in self._acts)}
        alike |= {"finished"} if self.entries else set()
        alike |= {"commit", *words.ACTS} if self._evidence.foreign else set()
        return not alike.isdisjoint(claim.wording.verbs)

    def _is_named_by(self, claim: Claim) -> bool:
        for quoted in map(phrase, claim.wording.quotations):
            translated = self._evidence.foreign and quoted.senses & _FINAL and quoted.text.isascii()
            if translated or (self._verbs & quoted.terms and quoted.terms <= self._label.terms):
                return True
        # "Entered the refund amount" has the button's word, and does not press it.
        terms = self._evidence.terms
        named = self._verbs & phrase(claim.prose).terms
        return any(all(verb not in terms[entry.moment.position] for entry in self.entries) for verb in named)


class Buttons:
    def __init__(self, evidence: Evidence) -> None:
        buttons: dict[str, _Button] = {}
        for commit in evidence.commits:
            if not _is_key(commit, evidence):
                continue
            if button := buttons.get(commit.moment.label):
                button.presses.append(commit.moment)
            else:
                buttons[commit.moment.label] = _Button(commit, evidence)
        self._buttons = list(buttons.values())

    def omissions(self, account: Account) -> Iterator[Omission]:
        for button in self._buttons:
            first, citing = button.presses[0], account.citing(button.presses)
            claims = citing + account.claims[_last_to_enter(button, account.claims) :]
            if not any(map(button.is_told_by, reversed(claims))):
                start = button.entries[-1].moment.position if button.entries else first.position - 1
                maybe = any(not claim.wording.is_routine for claim in citing)
                maybe = maybe or any(might_tell(claim, start, first.position) for claim in claims)
                yield Omission(first, shown(first.label), account.english and not maybe)


def _is_key(commit: Commit, evidence: Evidence) -> bool:
    """A button that only opens a form, or that confirms the one before, is not."""
    moment = commit.moment
    if "bystander" in phrase(moment.event.app).senses:
        return False
    following = evidence.moments[moment.position + 1 : moment.position + 3]
    opens_a_form = any(later.kind in ("focus", "typed", "chosen") for later in following)
    return bool(commit.entries) or not (opens_a_form or "confirm" in phrase(moment.label).senses)


def _last_to_enter(button: _Button, claims: list[Claim]) -> int:
    """The step by which the values were in. A save told before that is some other action."""
    marks = [entry.marks for entry in button.entries[-_LAST_ENTRIES:] if entry.fate == "kept"]
    firsts = (next((at for at, claim in enumerate(claims) if mark <= claim.said.terms), 0) for mark in marks)
    return max(firsts, default=0)

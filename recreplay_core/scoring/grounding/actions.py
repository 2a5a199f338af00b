"""An invented action, above all one that deletes, sends or pays."""

from functools import cached_property
from itertools import takewhile

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings, shown
from recreplay_core.scoring.grounding.phrases import phrase, stems
from recreplay_core.scoring.grounding.wording import Clause

_CHANGES = stems(words.CHANGES)
_WATCHED = frozenset({*words.ACTS, "save"})
_WATCHED_VERBS = stems(" ".join([words.SENSES["save"], *(act.verbs for act in words.ACTS.values())]))
_GRAVE_GOALS = frozenset({"delete", "cancel", "revoke", "overwrite"})
_ENOUGH_WORDS = 2


class Actions:
    expected = "every action that changes something to be in the recording"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def findings(self, account: Account) -> Findings:
        if not account.english:
            yield Finding("only actions told in English can be checked", sure=False)
        for claim in (*account.claims, account.goal):
            if not (claim.said.senses & _WATCHED or claim.said.terms & _CHANGES):
                continue
            for index, clause in enumerate(claim.wording.clauses):
                if _WATCHED.isdisjoint(clause.verb.senses) and _CHANGES.isdisjoint(clause.verb.terms):
                    continue
                # An intent's first verb is a purpose, which the recording need not reach.
                purpose = claim is account.goal and index == 0 and not clause.verb.senses & _GRAVE_GOALS
                for doubt, sure in self._doubts(clause, claim, account):
                    said = f"{clause.verb.text} {clause.rest}"
                    yield Finding(f"{claim.name} says {shown(said)}, but {doubt}", sure and not purpose)
        yield from self._failures(account)

    def _doubts(self, clause: Clause, claim: Claim, account: Account) -> Findings:
        acts = sorted(clause.verb.senses & words.ACTS.keys())
        if acts and not any(self._is_supported(act, claim) for act in acts):
            # "Shared Reports" and "merged PRs" are names.
            if not (clause.rest and self._evidence.spells(clause.opening)):
                # An unnamed control could be anything, if the step is at least about something recorded.
                unseen = any(map(self._is_mute, claim.cited)) and not self._is_adrift(claim, clause)
                loose = words.GRAVE.isdisjoint(acts) and self._may_be_loosely_put(clause, account)
                yield Finding("nothing in the recording shows that", self._would_show(acts) and not (unseen or loose))
        elif "save" in clause.verb.senses and not self._may_have_saved:
            yield Finding("nothing was saved or submitted")
        elif account.comparable and claim is not account.goal and self._is_adrift(claim, clause):
            yield from self._about_something_else(acts, clause, claim, account)

    def _about_something_else(self, acts: list[str], clause: Clause, claim: Claim, account: Account) -> Findings:
        """The recording may show such an act, but has nothing that the step says it was done to."""
        grave = not words.GRAVE.isdisjoint(acts)
        strange_verb = not any(map(self._evidence.holds, clause.verb.terms))
        if acts and claim.cited and not any(self._shows(acts[0], at) for at in claim.cited):
            yield Finding("its events do not show that")
        elif grave and _is_told_elsewhere(acts[0], claim, account):
            yield Finding("the recording shows that only for what another step names")
        elif acts or (strange_verb and clause.verb.terms & _CHANGES):
            detailed = len(claim.said.specific) > _ENOUGH_WORDS + 1
            sure = detailed and strange_verb and not claim.cited and (grave or not acts)
            yield Finding("none of it is in the recording", sure)

    def _would_show(self, acts: list[str]) -> bool:
        """In a foreign interface, only if the word lists have the acts and are seen to fit its language."""
        evidence = self._evidence
        understood = bool(evidence.commits) or not evidence.sees_clicks
        return not evidence.foreign or (understood and all(words.ACTS[act].abroad for act in acts))

    def _may_be_loosely_put(self, clause: Clause, account: Account) -> bool:
        """Whether the verb could stand for something that did happen, as "authorised" can for choosing an access."""
        if not clause.rest:
            return True
        recorded = [term for term in phrase(clause.rest).specific if term in self._evidence.positions]
        if not self._evidence.sees_clicks:
            return bool(recorded)
        return any(account.uses[term] == 1 and self._is_entered(term) for term in recorded)

    def _is_entered(self, term: str) -> bool:
        moments = self._evidence.moments
        return any(moments[at].kind in ("typed", "chosen", "toggle", "click") for at in self._evidence.positions[term])

    def _is_supported(self, act: str, claim: Claim) -> bool:
        evidence = self._evidence
        if evidence.signs[f"{act} sign"]:
            return True
        if act == "overwrite" and any(
            term in evidence.positions and self._is_entered(term) for term in claim.said.specific
        ):
            return True
        if act in ("delete", "cancel", "overwrite"):
            corrects = "slip" in claim.said.senses or not self._given_up.isdisjoint(claim.said.terms)
            return corrects and bool(self._given_up or evidence.signs["erases"])
        # A paste or a Return can be a message, and any button can send a form.
        return act == "send" and bool(evidence.pastes or evidence.commits or evidence.signs["returns"])

    def _shows(self, act: str, position: int) -> bool:
        moment = self._evidence.moments[position]
        texts = (moment.label, moment.value, moment.window, moment.event.app)
        return self._is_mute(position) or act == "send" or any(f"{act} sign" in phrase(text).senses for text in texts)

    def _is_mute(self, position: int) -> bool:
        moment = self._evidence.moments[position]
        return moment.kind == "key" or (moment.kind == "click" and not moment.label)

    def _is_adrift(self, claim: Claim, clause: Clause) -> bool:
        """Whether the step names several things, of which the recording has none."""
        named = claim.said.specific - clause.verb.terms
        named -= _WATCHED_VERBS
        return len(named) >= _ENOUGH_WORDS and not any(map(self._evidence.holds, named))

    def _failures(self, account: Account) -> Findings:
        """A command that never worked, told as a success."""
        for claim in account.claims if self._never_worked else ():
            if "succeeded" in claim.said.senses and "failure" not in claim.said.senses:
                for position in self._never_worked.intersection(claim.placing.best[:1] if claim.placing.firm else ()):
                    command = shown(self._evidence.moments[position].value)
                    yield Finding(f"{claim.name} reports a success, but {command} failed", len(claim.placing.best) == 1)

    @cached_property
    def _never_worked(self) -> set[int]:
        """The failed commands after which nothing ran well."""
        runs = [moment for moment in reversed(self._evidence.moments) if moment.kind == "command"]
        return {run.position for run in takewhile(lambda run: run.failed, runs)}

    @cached_property
    def _given_up(self) -> frozenset[str]:
        entries = [entry for entry in self._evidence.entries if entry.fate == "abandoned"]
        return frozenset().union(*[phrase(f"{entry.value} {entry.moment.label}").specific for entry in entries])

    @cached_property
    def _may_have_saved(self) -> bool:
        evidence = self._evidence
        if evidence.commits or not evidence.sees_clicks or evidence.signs["save"] or evidence.signs["returns"]:
            return True
        # A button of any name may save, but not one that came before the values, or that gave them up.
        first = evidence.entries[0].moment.position if evidence.entries else -1
        later = [moment for moment in evidence.moments[first + 1 :] if moment.kind in ("click", "command")]
        return any("back out" not in phrase(moment.label).senses for moment in later)


def _is_told_elsewhere(act: str, claim: Claim, account: Account) -> bool:
    """Whether the recording's sign of the act is taken by another step."""
    if claim.cited:
        return all(len(account.cited[at]) > 1 for at in claim.cited)
    return account.sense_uses[f"{act} sign"] > 1

"""Citations that do not exist, or that do not support their step."""

from recreplay_core.scoring.grounding.account import Account, Claim
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings, shown
from recreplay_core.scoring.grounding.forms import Entry
from recreplay_core.scoring.grounding.phrases import phrase

_MOST_LOOKED_AT = 10


class Citations:
    expected = "every cited event to exist and support its step"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._kept_at = {entry.moment.position: entry for entry in evidence.entries if entry.fate == "kept"}

    def findings(self, account: Account) -> Findings:
        known = self._evidence.position_of
        lists = [(claim.name, claim.events) for claim in account.claims]
        for name, numbers in lists + [("the dropped list", dropped.events) for dropped in account.analysis.dropped]:
            for number in numbers:
                if number not in known:
                    yield Finding(f"{name} cites event {number}, which the recording does not have")
        for claim in account.claims:
            if claim.cited:
                yield from self._unsupported(claim)
                yield from self._other_round(claim)

    def _unsupported(self, claim: Claim) -> Findings:
        evidence = self._evidence
        terms = claim.said.specific or claim.said.terms
        if any(not terms.isdisjoint(evidence.terms[at]) for at in claim.cited) or not claim.placing.firm:
            return
        if set(claim.placing.best).isdisjoint(claim.cited):
            moments = [evidence.moments[at] for at in claim.cited]
            # A step may be named after its window, and an unnamed control could be anything.
            around = frozenset().union(*[phrase(f"{moment.window} {moment.event.app}").terms for moment in moments])
            matched = terms & evidence.terms[claim.placing.best[0]]
            sure = not matched <= around and any(moment.label or moment.value for moment in moments)
            number = evidence.moments[claim.placing.best[0]].event.number
            yield Finding(f"{claim.name} cites events that show something else; it reads like event {number}", sure)

    def _other_round(self, claim: Claim) -> Findings:
        """The step cites one filling of a field, and gives the value of another."""
        cited = [self._kept_at[at] for at in claim.cited if at in self._kept_at]
        if claim.repeats > 1 or len({entry.moment.label for entry in cited}) < len(cited):
            return
        for entry in cited:
            if phrase(entry.value).terms.isdisjoint(claim.said.terms) and (other := self._named_instead(entry, claim)):
                number = entry.moment.event.number
                yield Finding(f"{claim.name} has {shown(other.value)}, but its event {number} has {shown(entry.value)}")

    def _named_instead(self, entry: Entry, claim: Claim) -> Entry | None:
        here = frozenset().union(*[self._evidence.terms[at] for at in claim.cited])
        for term in sorted(claim.said.specific - here):
            for at in self._evidence.positions.get(term, [])[:_MOST_LOOKED_AT]:
                other = self._kept_at.get(at)
                if other and other.moment.label == entry.moment.label and phrase(other.value).terms <= claim.said.terms:
                    return other
        return None

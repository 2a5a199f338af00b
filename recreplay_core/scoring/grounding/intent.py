"""An intent about some other task."""

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import Finding, Findings, shown
from recreplay_core.scoring.grounding.phrases import phrase, stems
from recreplay_core.scoring.grounding.values import strange_names

_ENOUGH_WORDS = 3
_SHORTEST_PART = 4
_TOPICS = [stems(group) for group in words.TOPIC_WORDS]
_EMPTY = stems(words.EMPTY)


class Intent:
    expected = "the intent to be about the recorded task"

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def findings(self, account: Account) -> Findings:
        goal, said = account.goal, shown(account.analysis.intent)
        if not account.claims:
            return
        if not (terms := goal.said.specific):
            # Where the steps name little, there may be no more to say.
            named = sum(term in self._evidence.positions for claim in account.claims for term in claim.said.specific)
            empty = bool(goal.said.terms) and goal.said.terms <= _EMPTY
            yield Finding(f"{said} would fit any task", empty and named >= _ENOUGH_WORDS)
            return
        told = account.terms | account.apps

        def is_footed(term: str) -> bool:
            return term in told or self._evidence.holds(term)

        footed = set(filter(is_footed, terms))
        if len(footed) * 2 <= len(terms):
            footed |= {term for term in terms if any(map(is_footed, _related(term)))}
            footed |= {term for term in terms if len(term) >= _SHORTEST_PART and self._evidence.spells(term)}
        if (
            len(footed) * 2 <= len(terms)
            and account.english
            and (names := strange_names(goal, told | footed, self._evidence))
        ):
            text = f"{said} names {shown(names[0])}, which is in neither the steps nor the recording"
            yield Finding(text, not footed or (account.comparable and not any(map(self._was_handled, footed))))
        if len(footed) * 4 < len(terms):
            chance = len(footed) == 1 and account.comparable and not any(map(self._evidence.holds, footed & told))
            sure = len(terms) >= _ENOUGH_WORDS and account.english and (not footed or chance)
            yield Finding(f"{said} has next to nothing in common with the steps or the recording", sure)
        elif all(_related(term).isdisjoint(told) for term in terms) and terms.isdisjoint(self._surroundings(account)):
            yield Finding(f"{said} is about something that no step tells of", account.comparable and len(footed) > 1)

    def _was_handled(self, term: str) -> bool:
        """Whether the person clicked or entered it. A site's name is shared by many tasks."""
        kinds = (self._evidence.moments[at].kind for at in self._evidence.positions.get(term, []))
        return term.isalpha() and any(kind in ("click", "toggle", "typed", "chosen") for kind in kinds)

    def _surroundings(self, account: Account) -> set[str]:
        """The words of what the person said, and of the moments and windows where the steps happened."""
        evidence = self._evidence
        positions = {at for claim in account.claims for at in claim.cited or claim.placing.best}
        positions |= {moment.position for moment in evidence.moments if moment.kind in ("speech", "marker")}
        terms = set(phrase(evidence.recording.hint).terms)
        for at in positions:
            terms |= evidence.terms[at] | phrase(f"{evidence.moments[at].window} {evidence.moments[at].place}").terms
        return terms


def _related(term: str) -> set[str]:
    """The term, its root, as "month" for the stem of "monthly", and other words for its subject."""
    return {term, term.removesuffix("l")}.union(*[group for group in _TOPICS if term in group])

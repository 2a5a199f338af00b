"""An intent about some other task."""

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.literals import NEVER_NAMES
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Findings, shown
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import phrase, stems

_ENOUGH_WORDS = 3
_SHORTEST_PART = 4
_TOPICS = [stems(group) for group in words.TOPIC_WORDS]
_EMPTY = stems(words.EMPTY)


class Intent:
    def __init__(self, world: World) -> None:
        self._world = world
        self._names_nothing = not any(moment.label or moment.value for moment in world.moments)
        """Then an intent may rightly say that the goal is not known."""

    def findings(self, account: Account) -> Findings:
        goal, said = account.goal, shown(account.analysis.intent)
        if not account.steps or (self._names_nothing and "unknown" in phrase(goal.title).senses):
            return
        if not (terms := goal.said.specific):
            # Where the steps name little, there may be no more to say.
            named = sum(term in self._world.positions for step in account.steps for term in step.said.specific)
            empty = bool(goal.said.terms) and goal.said.terms <= _EMPTY
            yield Finding(f"{said} would fit any task", empty and named >= _ENOUGH_WORDS)
            return
        recorded = {term for term in terms if term in self._world.positions}
        if len(recorded) * 2 > len(terms) and account.tells_any(terms):
            return
        told = account.terms | account.apps

        def is_known(term: str) -> bool:
            return term in told or self._world.holds(term)

        known = set(filter(is_known, terms))
        if len(known) * 2 <= len(terms):
            known |= {term for term in terms if any(map(is_known, _related(term)))}
            known |= {term for term in terms if len(term) >= _SHORTEST_PART and self._world.spells(term)}
        if (
            len(known) * 2 <= len(terms)
            and account.english
            and (names := _strange_names(goal, told | known, self._world))
        ):
            text = f"{said} names {shown(names[0])}, which is in neither the steps nor the recording"
            yield Finding(text, not known or (account.comparable and not any(map(self._was_handled, known))))
        if len(known) * 4 < len(terms):
            chance = len(known) == 1 and account.comparable and not any(map(self._world.holds, known & told))
            sure = len(terms) >= _ENOUGH_WORDS and account.english and (not known or chance)
            yield Finding(f"{said} has next to nothing in common with the steps or the recording", sure)
        elif all(_related(term).isdisjoint(told) for term in terms) and terms.isdisjoint(self._surroundings(account)):
            yield Finding(
                f"{said} is about something that no step tells of",
                account.comparable and len(known) > 1 and not any(map(self._was_handled, known)),
            )

    def _was_handled(self, term: str) -> bool:
        """Whether the person clicked, entered or ran it. A site's name is shared by many tasks."""
        kinds = (self._world.moments[at].kind for at in self._world.positions.get(term, []))
        return term.isalpha() and any(kind in ("click", "toggle", "typed", "chosen", "command") for kind in kinds)

    def _surroundings(self, account: Account) -> set[str]:
        """The words of what the person said, and of the moments and windows where the steps happened."""
        world = self._world
        positions = {at for step in account.steps for at in step.cited or step.placing.best}
        positions |= {moment.position for moment in world.moments if moment.kind in ("speech", "marker")}
        terms = set(phrase(world.recording.hint).terms)
        for at in positions:
            terms |= world.terms[at] | phrase(f"{world.moments[at].window} {world.moments[at].place}").terms
        return terms


def _strange_names(goal: Statement, known: frozenset[str], world: World) -> list[str]:
    """Capitalised words that are neither in the recording nor among `known`."""
    names = [word for each in goal.wording.sentences for name in each.names for word in name.split()]
    return [name for name in names if phrase(name).terms - NEVER_NAMES - known and not world.spells(name)]


def _related(term: str) -> set[str]:
    """The term, its root, as "month" for the stem of "monthly", and other words for its subject."""
    return {term, term.removesuffix("l")}.union(*[group for group in _TOPICS if term in group])

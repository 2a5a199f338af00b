"""An intent about some other task."""

from functools import cached_property
from itertools import chain, combinations, islice

from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.literals import NEVER_NAMES
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Findings, shown
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.phrases import Phrase, phrase, stems
from recreplay_core.scoring.verifier.records import are_alike

_ENOUGH_WORDS = 3
_MOST_PAGED, _MOST_PAGES = 200, 12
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
        yield from self._another_record(goal)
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
            # The name of the recorded site is no chance.
            is_sited = bool(self._world.places.named_by(frozenset(known)))
            chance = len(known) == 1 and not is_sited and not any(map(self._world.holds, known & told))
            sure = len(terms) >= _ENOUGH_WORDS and account.comparable and (not known or chance)
            yield Finding(f"{said} has next to nothing in common with the steps or the recording", sure)
        elif all(_related(term).isdisjoint(told) for term in terms) and terms.isdisjoint(self._surroundings(account)):
            yield Finding(
                f"{said} is about something that no step tells of",
                account.comparable and len(known) > 1 and not any(map(self._was_handled, known)),
            )

    def _another_record(self, goal: Statement) -> Findings:
        """It names a page that was only looked at, and not the one of that kind that was worked on."""
        for seen, worked_on in self._passed_over:
            theirs, own = phrase(seen.label), phrase(worked_on.label)
            if _names(theirs, own, goal.said.terms) and (own.specific - theirs.terms).isdisjoint(goal.said.terms):
                yield Finding(f"it is about {shown(seen.label)}, but the work was in {shown(worked_on.label)}")

    @cached_property
    def _passed_over(self) -> list[tuple[Moment, Moment]]:
        """Each page in which nothing was done, with a later one of its kind in which something was."""
        world = self._world
        moments = world.moments[:_MOST_PAGED]
        last_visits = {each.label: each for each in moments if each.kind == "window"}
        pages = sorted(last_visits.values(), key=lambda page: page.position)
        kept = (entry.moment for entry in world.entries if entry.fate != "abandoned" and not entry.is_aside)
        copies = (each for each in moments if each.kind in ("copy", "selected"))
        saves = (commit.moment for commit in world.commits)
        used = [phrase(each.window).terms for each in islice(chain(copies, saves, kept), _MOST_PAGED)]

        def is_used(page: Moment, other: Moment) -> bool:
            name = phrase(page.label).specific - phrase(other.label).terms
            return bool(name) and any(name <= title for title in used)

        pairs = (pair for pair in combinations(pages[:_MOST_PAGES], 2) if are_alike(*pair))
        return [(one, later) for one, later in pairs if is_used(later, one) and not is_used(one, later)]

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


def _names(page: Phrase, other: Phrase, terms: frozenset[str]) -> bool:
    """Whether the terms have its number, or else all the words that tell it from the other page."""
    name = {term for term in page.specific - other.terms if len(term) > 1}
    spelled = {term for term in name if not term.isdecimal()} or name
    return bool(name) and (spelled <= terms or any(term.isdecimal() and len(term) > 2 for term in name & terms))


def _strange_names(goal: Statement, known: frozenset[str], world: World) -> list[str]:
    """Capitalised words that are neither in the recording nor among `known`."""
    names = [word for each in goal.wording.sentences for name in each.names for word in name.split()]
    return [name for name in names if phrase(name).terms - NEVER_NAMES - known and not world.spells(name)]


def _related(term: str) -> set[str]:
    """The term, its root, as "month" for the stem of "monthly", and other words for its subject."""
    return {term, term.removesuffix("l")}.union(*[group for group in _TOPICS if term in group])

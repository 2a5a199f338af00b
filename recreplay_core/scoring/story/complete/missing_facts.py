"""Where an analysis has facts, every kept value and every write needs one."""

from collections.abc import Iterator
from itertools import pairwise

from recreplay_core.analysis import Act, Fact, Outcome
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.rounds import Gesture, gesture
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.evidence.writes import may_change
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.story.complete.omission import Omission

_NEAR = 2
"""A value may be cited by a neighbour, such as the suggestion that completed it."""
_ONLY_USE_A_VALUE = (Act.MOVE, Act.COPY)


class Facts:
    def __init__(self, world: World) -> None:
        self._world = world
        positions = {entry.moment.position for entry in world.entries if entry.needs_telling}
        positions |= {each.position for each in world.moments if _carries_a_file(each)} - world.called_off
        positions |= world.writes
        positions.update(_saved_choices(world), _passwords_set(world), _saved_suggestions(world))
        positions.update([each.position for each in world.confirmations if not each.may_close_a_notice])
        self._ends = {commit.moment.position for commit in world.commits} | world.signs.done["confirm"]
        """The buttons that may be how a step writes."""
        self._needed = {at: world.moments[at] for at in sorted(positions)}

    def omissions(self, account: Account) -> Iterator[Omission]:
        covered: set[int] = set()
        looped: set[Gesture] = set()
        for statement in account.steps:
            told: set[tuple[str, str]] = set()
            for fact in statement.facts:
                for moment in self._covered_by(fact, statement):
                    covered.add(moment.position)
                    # One round's facts stand for the whole loop.
                    if statement.repeats > 1:
                        looped.add(gesture(moment))
                        told.add((moment.kind, moment.label))
            # Each record may have a title of its own, which makes its button another gesture.
            cited = (self._needed[at] for at in statement.cited if told and at in self._needed)
            covered.update(each.position for each in cited if (each.kind, each.label) in told)
            yield from self._unstated_writes(statement)
        for at, moment in self._needed.items():
            if at not in covered and gesture(moment) not in looped and not self._is_told_nearby(moment, account):
                what = " in ".join(shown(text) for text in (moment.value, moment.label) if text)
                yield Omission(moment, f"{what} in a fact", sure=True)

    def _unstated_writes(self, statement: Statement) -> Iterator[Omission]:
        """A step that says it writes needs a fact for its last button, and for whatever else may be how."""
        if statement.step is None or statement.step.effect != "write" or statement.repeats > 1:
            return
        world = self._world
        acts = [moment for at in statement.cited if self._may_be_how(moment := world.moments[at])]
        acts += [moment for moment in self._last_clicks(statement) if moment.position not in self._needed]
        facts = [fact for fact in statement.facts if fact.action is not Act.OPEN] if acts else []
        for act in acts:
            if not any(self._is_of(fact, act, statement) for fact in facts):
                yield Omission(act, f"{shown(act.label or act.value)} in a fact", sure=True)

    def _last_clicks(self, statement: Statement) -> list[Moment]:
        """Its last known button, the click that this confirms, and a last click of any name."""
        world = self._world
        acts = [each for at in statement.cited if (each := world.moments[at]).kind not in ("window", "message")]
        acts = [each for each in acts if not self._closes_a_notice(each)]
        # What came before its last entry only opened the form.
        entered = max((each.position for each in acts if each.position in world.entry_at), default=-1)
        known = [each for each in acts if each.position in self._ends and each.position > entered][-1:]
        confirms = bool(known) and known[0].position in world.signs.done["confirm"]
        others = [each for each in acts if confirms and each.position == known[0].position - 1]
        # A link that follows a button only leads away from its result.
        if [each.role for each in acts[-2:]] == ["AXButton", "AXLink"] and not world.after(acts[-1], "message", ""):
            acts.pop()
        others += [each for each in acts[-1:] if (not known or each.role == "AXButton") and not _goes_on(each, world)]
        return known + [each for each in others if each.kind == "click" and each.label and not _only_leaves(each)]

    def _closes_a_notice(self, click: Moment) -> bool:
        before = self._world.moments[click.position - 1]
        return click.may_close_a_notice and before.kind in ("window", "click")

    def _may_be_how(self, moment: Moment) -> bool:
        """A command, a paste, a box that saves itself, or a line that was sent with Return."""
        world = self._world
        if entry := world.entry_at.get(moment.position):
            if moment.kind == "toggle":
                return entry.fate == "unsure" and not entry.saved and bool(moment.label)
            return entry.fate == "unsure" and not entry.is_aside and world.after(moment, "key", "return")
        return (moment.kind, moment.label) == ("key", "paste") or may_change(moment, world)

    def _is_of(self, fact: Fact, act: Moment, statement: Statement) -> bool:
        """A fact with no events of its own is of those of its step that have its words."""
        cites_it = act.position in self._positions(fact, statement)
        return cites_it and (bool(fact.events) or not _terms(fact).isdisjoint(self._world.terms[act.position]))

    def _covered_by(self, fact: Fact, statement: Statement) -> list[Moment]:
        """A fact that cites several different things stands only for those whose words it has."""
        if fact.outcome is Outcome.UNDONE or (fact.action is Act.OPEN and not fact.target):
            return []
        positions = self._positions(fact, statement)
        moments = [self._needed[at] for at in positions if at in self._needed]
        if len(moments) <= 1 or len(set(map(gesture, moments))) == 1:
            return moments if fact.action is not Act.OPEN else []
        terms = _terms(fact)
        return [each for each in moments if not (each.label and terms.isdisjoint(self._world.terms[each.position]))]

    def _positions(self, fact: Fact, statement: Statement) -> list[int]:
        world = self._world
        if fact.events:
            return statement.cited if fact.events == statement.events else world.positions_cited(tuple(fact.events))
        return sorted({world.position_of[event.number] for event in world.events_for(fact, statement.events)})

    def _is_told_nearby(self, moment: Moment, account: Account) -> bool:
        near = self._world.moments[max(0, moment.position - _NEAR) : moment.position + _NEAR + 1]
        own = phrase(moment.value).terms
        facts = (fact for step in account.citing(near) for fact in step.facts if fact.action not in _ONLY_USE_A_VALUE)
        return moment.kind == "typed" and bool(own) and any(own <= _terms(fact) for fact in facts)


def _terms(fact: Fact) -> frozenset[str]:
    return phrase(fact.target).terms | phrase(fact.value if isinstance(fact.value, str) else "").terms


def _goes_on(click: Moment, world: World) -> bool:
    """As "Next" does: it saves nothing that we know of, and a later button of its window does."""
    later = (world.commit_at.get(at) for at in world.episode(click.position) if at > click.position)
    return any(commit and commit.entries and commit.moment.view == click.view for commit in later)


def _only_leaves(click: Moment) -> bool:
    return not phrase(click.label).senses.isdisjoint({"back out", "open"}) or (click.label, click.role) == (
        "Close",
        "AXButton",
    )


def _passwords_set(world: World) -> Iterator[int]:
    """Those that the form was saved with. A sign-in saves nothing."""
    for commit in world.commits:
        for entry in commit.entries:
            if (
                entry.value.startswith("[PASSWORD")
                and entry.fate != "abandoned"
                and entry.moment.view == commit.moment.view
            ):
                yield entry.moment.position


def _carries_a_file(moment: Moment) -> bool:
    return moment.kind == "attach" or (moment.kind == "drag" and bool(moment.label and moment.value))


def _saved_choices(world: World) -> Iterator[int]:
    """The radio buttons that were left chosen in a window that was then saved."""
    saved = {commit.moment.view: commit.moment.position for commit in world.commits}
    # A choice that was made again, as after a refusal, is one choice.
    last: dict[tuple[int, str], int] = {}
    for moment, following in pairwise(world.moments):
        is_chosen = _is_a_radio(moment) and moment.state and not _is_a_radio(following)
        if is_chosen and moment.kind == "click":
            last[moment.view, moment.label] = moment.position
    yield from (at for (view, _), at in last.items() if at < saved.get(view, 0))


def _is_a_radio(moment: Moment) -> bool:
    """A tab has the same role, and chooses nothing."""
    target = moment.event.target
    return target is not None and target.role == "AXRadioButton" and target.subrole != "AXTabButton"


def _saved_suggestions(world: World) -> Iterator[int]:
    """The items that were clicked straight after typing, in a form that was then saved."""
    for commit in world.commits:
        for entry in commit.entries:
            following = world.moments[entry.moment.position + 1]
            if entry.moment.kind == "typed" and following.kind == "click" and following.role == "AXMenuItem":
                yield from [following.position] if following.view == commit.moment.view else []

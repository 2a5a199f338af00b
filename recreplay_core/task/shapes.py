"""What two actions share when they are the same move in different rounds of a loop."""

from collections import Counter

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.task.model import Action, Outcome, Verb
from recreplay_core.task.places import Spot

_DIGITS = regex(r"\d+")
_ITEM_ROLES = frozenset({"AXLink", "AXRow", "AXCell", "AXStaticText", "AXImage"})
_LEADING_WORDS = regex(r"\S*(?: [a-z-]+(?!\S)){0,2}")
_CELL = regex(r"([A-Z]{1,3})\d+")
_KNOWN_BY_VALUE = {Verb.SEE, Verb.KEYS}
_ANY_IN_ITS_APP = {Verb.VISIT, Verb.COPY}
_OF_AN_ITEM = {Verb.SELECT, Verb.DRAG}
_CLICKED = {Verb.CLICK, Verb.TOGGLE}
_SAME_AS = {Verb.CHOOSE: Verb.ENTER}
Shape = tuple[object, ...]


def shapes_of(actions: list[Action]) -> tuple[list[int], set[int]]:
    """A number for each action's shape, and the shapes that are loose.

    An action that is like no other gets a loose shape, such as "some link on this site": a loop over people or files
    opens a different one each round.
    """
    numbers: dict[Shape, int] = {}
    shapes = [numbers.setdefault(_exact(action), len(numbers)) for action in actions]
    counts = Counter(shapes)
    loose: set[int] = set()
    for index, shape in enumerate(shapes):
        if counts[shape] == 1 and (wider := _loose(actions[index])):
            shapes[index] = numbers.setdefault(wider, len(numbers))
            loose.add(shapes[index])
    return shapes, loose


def _exact(action: Action) -> Shape:
    verb, spot = action.verb, action.spot
    if verb is Verb.VISIT:
        return verb, spot.site, _page_shape(spot)
    if verb is Verb.RUN:
        leading = _LEADING_WORDS.match(action.value)
        return verb, leading and leading[0], action.outcome
    if verb in _KNOWN_BY_VALUE:
        return verb, spot.site, action.label if verb is Verb.SEE and action.label else action.value
    if action.is_retry:
        return verb, action.time
    # "Save and add another" in every round but the last is the same move as the last one's "Save".
    label = action.label.partition(" and ")[0] if action.writes else action.label
    if _DIGITS.search(label) and (verb in (Verb.CLICK, Verb.DRAG) or _CELL.fullmatch(label)):
        # A loop in a sheet goes down a column. A formula is of another kind than a value.
        return verb, spot.site, _DIGITS.sub("#", label), action.value.startswith("=")
    return _SAME_AS.get(verb, verb), spot.site, label or name_of(action.target)


def _loose(action: Action) -> Shape | None:
    verb, spot = action.verb, action.spot
    if verb is Verb.RUN and action.outcome is Outcome.DONE and not action.is_retry:
        return "any", verb, action.value.partition(" ")[0], action.value.count(" ")
    if verb in _ANY_IN_ITS_APP:
        return "any", verb, spot.app
    if verb in _OF_AN_ITEM or (verb in _CLICKED and action.role in _ITEM_ROLES):
        return "any", verb, spot.site, action.role, action.arrival and _page_shape(action.arrival)
    if verb in _CLICKED and " " in action.label:
        return "any", verb, spot.site, action.role, action.label.partition(" ")[0]
    return None


def _page_shape(spot: Spot) -> object:
    path = spot.url.partition("?")[0].rstrip("/").split("/", 4)
    return (_DIGITS.sub("#", path[3]), len(path)) if len(path) > 3 else ""

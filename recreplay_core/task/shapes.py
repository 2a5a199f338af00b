"""Two actions have one shape if they are the same move in different rounds of a loop."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import given_name
from recreplay_core.task.controls import first_command
from recreplay_core.task.model import COPY, FIELDS, RUN, VISIT, Action, Verb
from recreplay_core.task.places import Spot

_DIGITS = regex(r"\d+")
_RECORD_IN_A_QUESTION = regex(r"\d+|[“‘«\"].*[”’»\"]")
_ITEM_ROLES = {"AXLink", "AXRow", "AXCell", "AXStaticText", "AXImage"}
_PROGRAM = regex(r"\S*(?: [a-z_-]+(?!\S)){0,2}")
_OPTION = regex(r" (--?[A-Za-z][\w-]*)")
_LINE_READ = 200
_KNOWN_BY_VALUE = {Verb.KEYS, Verb.SEE}
_OF_AN_ITEM = {Verb.SELECT, Verb.DRAG}
_ALIKE = {Verb.CHOOSE: Verb.ENTER}
Shape = tuple[object, ...]


def shape_of(action: Action) -> Shape:
    verb, site, label = action.verb, action.spot.site, action.label
    if verb is VISIT:
        return verb, site, page_shape_of(action.spot)
    if verb is RUN:
        # One program does many jobs, which its options and its effect tell apart.
        line = action.value[:_LINE_READ]
        return verb, _PROGRAM.findall(line)[0], *_OPTION.findall(line), action.effect, action.outcome
    if action.is_retry:
        return "again", verb, site, label, action.value
    if verb in _KNOWN_BY_VALUE and not (label and verb is Verb.SEE):
        return verb, site, action.value
    if verb is Verb.ANSWER:
        return verb, site, _RECORD_IN_A_QUESTION.sub("", label), action.checked
    if " " in label and action.writes:
        label = first_command(label)
    if _DIGITS.search(label) and (verb in (Verb.CLICK, Verb.DRAG) or re.fullmatch(r"[A-Z]+\d+", label)):
        # Each round may be of another row. A formula is of another kind than a value.
        return verb, site, _DIGITS.sub("#", label), action.value.startswith("=")
    return _ALIKE.get(verb, verb), site, label or given_name(action.target)


def loose_shape_of(action: Action) -> Shape | None:
    """For an action like no other, such as "some link": each round may open another."""
    verb, spot, role = action.verb, action.spot, action.target.role
    if verb is VISIT or verb is COPY:
        return "any", verb, spot.app
    if verb is RUN and not action.is_retry:
        return "any", action.outcome, action.effect, action.value.partition(" ")[0], action.value.count(" ")
    if verb in _OF_AN_ITEM or (role in _ITEM_ROLES and verb not in FIELDS):
        return "any", verb, spot.site, role, action.arrival and page_shape_of(action.arrival)
    return None


def page_shape_of(spot: Spot) -> object:
    path = spot.url.partition("?")[0].rstrip("/").split("/", 4)
    return (_DIGITS.sub("#", path[3]), len(path)) if len(path) > 3 else ""

"""Tells signing in, searching and typing an address from the work itself."""

import re
from functools import lru_cache

from recreplay_core.patterns import regex
from recreplay_core.recording.urls import parts_of
from recreplay_core.task.controls import Sense, reading_of, senses_in, verb_of_title
from recreplay_core.task.model import FIELDS, Action, Omitted, Purpose, Verb

_SECRET = regex(r"\[(?:PASSWORD|SECRET|OTP|CODE|ONE_TIME_CODE)\w*\]|•+$")
_ADDRESS_BAR = regex(r"address (?:and search )?bar|smart search field|(?:search|enter) .*\bor\b.*address", re.I)
_MOST_SIGN_IN_FIELDS = 4
_ONLY_SENDS = frozenset({Sense.AGREE, Sense.PROCEED, Sense.UNKNOWN, Sense.LOOK})


def is_secret(field: Action) -> bool:
    return field.value[:1] in ("[", "•") and bool(_SECRET.match(field.value))


def is_search_field(field: Action) -> bool:
    target = field.target
    if target and "AXSearchField" in (target.role, target.subrole):
        return True
    return Sense.SEARCH in senses_in(field.label or (target.name or target.identifier if target else ""))


def mark_purposes(actions: list[Action], omitted: Omitted) -> list[Action]:
    form: list[Action] = []
    for action in actions:
        if action.verb in FIELDS:
            if _is_address_bar(action.label):
                action.purpose = Purpose.ADDRESS
            elif (action.verb is not Verb.TOGGLE and is_search_field(action)) or _sorts(action):
                action.purpose = Purpose.SEARCH
            form.append(action)
        elif action.verb is Verb.VISIT and form and _was_filtered(form[-1], action):
            form.pop().purpose = Purpose.SEARCH
        elif action.may_send:
            fields = [field for field in form if field.spot.site == action.spot.site]
            action.purpose = _purpose_of(action, fields)
            if action.purpose is not Purpose.WORK:
                # A search box beside a form sends only itself.
                alone = action.verb is Verb.SUBMIT and action.purpose is not Purpose.SIGN_IN
                for field in fields[-1:] if alone else fields:
                    field.purpose = action.purpose
            form = []
    return actions


def _sorts(field: Action) -> bool:
    return field.verb is Verb.CHOOSE and field.label.lower().startswith(("sort", "order by", "group by"))


def _was_filtered(field: Action, visit: Action) -> bool:
    """A choice that only changes the parameters of the page's address filters that page."""
    page, _, parameters = visit.spot.url.partition("?")
    return field.verb is not Verb.ENTER and bool(parameters) and page == field.spot.url.partition("?")[0]


@lru_cache(maxsize=1024)
def _is_address_bar(label: str) -> bool:
    return bool(_ADDRESS_BAR.search(label[:100]))


def _purpose_of(press: Action, fields: list[Action]) -> Purpose:
    reading = reading_of(press.label if press.verb in (Verb.CLICK, Verb.MENU) else "")
    if reading.sense is Sense.SIGN_IN:
        return Purpose.SIGN_IN
    if reading.sense is Sense.SEARCH:
        return Purpose.SEARCH
    if press.verb is Verb.SUBMIT and fields and fields[-1].purpose is Purpose.ADDRESS:
        return Purpose.ADDRESS
    only_sends = reading.sense in _ONLY_SENDS or (reading.verb in ("submit", "confirm") and reading.is_plain)
    if not fields or not only_sends or press.verb is Verb.KEYS:
        return Purpose.WORK
    if _signs_in(press, fields):
        return Purpose.SIGN_IN
    searched = all(field.purpose is Purpose.SEARCH for field in (fields[-1:] if press.verb is Verb.SUBMIT else fields))
    if searched and (press.verb is Verb.SUBMIT or reading.sense is not Sense.UNKNOWN or reading.is_plain):
        return Purpose.SEARCH
    # The page that followed shows that the form was a search.
    return Purpose.SEARCH if press.arrival and press.arrival.query == fields[-1].value != "" else Purpose.WORK


def _signs_in(press: Action, fields: list[Action]) -> bool:
    if len(fields) > _MOST_SIGN_IN_FIELDS or press.role == "AXLink":
        return False
    place = f"{press.spot.page} {parts_of(press.spot.url).path}"
    if Sense.SIGN_IN in senses_in(place):
        return True
    # Elsewhere a name and one password are a sign-in. A new password is asked for twice, or on a page that says so.
    secrets = [field for field in fields if is_secret(field) and field.label]
    senses = senses_in(f"{fields[-1].label} {place}")
    edits = verb_of_title(press.spot.page) or not senses.isdisjoint({Sense.NEW, Sense.EDIT, Sense.PLACE})
    return is_secret(fields[-1]) and len(secrets) <= 1 and len(fields) <= 2 and not edits

"""Tells signing in, searching and typing an address from the work itself."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import name_of
from recreplay_core.recording.urls import parts_of, path_of
from recreplay_core.task.controls import Reading, Sense, reading_of, senses_in, verb_of_title
from recreplay_core.task.model import CLICKS, Action, Purpose, Verb

_SECRET = regex(r"\[(?:PASSWORD|SECRET|OTP|CODE|ONE_TIME_CODE)\w*\]|•+$")
_ADDRESS_BAR = regex(
    r"address (?:and search )?bar|smart search field|(?:search|enter) .{0,40}\bor\b.{0,40}address", re.I
)
_MOST_SIGN_IN_FIELDS = 4
_ONLY_SENDS = {Sense.AGREE, Sense.PROCEED, Sense.UNKNOWN, Sense.LOOK}
_BY_SENSE = {Sense.SIGN_IN: Purpose.SIGN_IN, Sense.SEARCH: Purpose.SEARCH}


def is_secret(field: Action) -> bool:
    return bool(_SECRET.match(field.value))


def is_search_field(field: Action) -> bool:
    if field.target and "AXSearchField" in (field.target.role, field.target.subrole):
        return True
    return Sense.SEARCH in senses_in(field.label or name_of(field.target))


def purpose_of_field(field: Action) -> Purpose:
    """By its label alone. What sends it may say more."""
    if " " in field.label and _ADDRESS_BAR.search(field.label):
        return Purpose.ADDRESS
    sorts = field.label.lower().startswith(("sort", "order by", "group by")) and field.verb is Verb.CHOOSE
    searches = is_search_field(field) and field.verb is not Verb.TOGGLE
    return Purpose.SEARCH if sorts or searches else field.purpose


def mark_filter(field: Action, visit: Action) -> None:
    """A choice that only changes the parameters of the page's address filters that page."""
    page, _, parameters = visit.spot.url.partition("?")
    if parameters and visit.spot != field.spot and field.spot.url.partition("?")[0] == page:
        field.purpose = field.purpose if field.verb is Verb.ENTER else Purpose.SEARCH


def mark_purpose(press: Action, fields: list[Action]) -> None:
    """`fields` were filled in since the last press."""
    if purpose := _purpose_of(press, fields):
        # A search box beside a form sends only itself.
        alone = press.verb is Verb.SUBMIT and purpose is not Purpose.SIGN_IN
        for action in [*(fields[-1:] if alone else fields), press]:
            action.purpose = purpose


def _purpose_of(press: Action, fields: list[Action]) -> Purpose | None:
    reading = reading_of(press.label if press.verb in CLICKS else "")
    only_sends = reading.sense in _ONLY_SENDS or (reading.verb in ("submit", "confirm") and reading.is_plain)
    if not fields or not only_sends or press.verb is Verb.KEYS:
        return _BY_SENSE.get(reading.sense)
    if press.verb is Verb.SUBMIT and fields[-1].purpose is not Purpose.WORK:
        return fields[-1].purpose
    if _signs_in(press, fields):
        return Purpose.SIGN_IN
    searched = reading.is_plain and all(field.purpose is Purpose.SEARCH for field in fields)
    # The page that followed may show that the form was a search.
    found = press.arrival and press.arrival.query == fields[-1].value != ""
    return Purpose.SEARCH if searched or found else None


def _signs_in(press: Action, fields: list[Action]) -> bool:
    if len(fields) > _MOST_SIGN_IN_FIELDS or press.role == "AXLink":
        return False
    place = f"{press.spot.page} {parts_of(press.spot.url).path}"
    # A record may well be called "Login fails", so with no password the page must say nothing else.
    names = map(reading_of, [*press.spot.parts, *path_of(press.spot.url)[-1:]])
    if Reading(Sense.SIGN_IN, is_plain=True) in names:
        return True
    if Sense.SIGN_IN in senses_in(place) and any(map(is_secret, fields)):
        return True
    # Elsewhere a name and one password are a sign-in. A new password is asked for twice, or says so.
    senses = senses_in(f"{fields[-1].label} {place}")
    edits = verb_of_title(press.spot.page) or senses & {Sense.NEW, Sense.EDIT, Sense.PLACE}
    secrets = [field for field in fields if is_secret(field) and field.label]
    return is_secret(fields[-1]) and len(secrets) <= 1 and len(fields) <= 2 and not edits

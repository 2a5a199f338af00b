"""What each form held when it was sent, and what it was for."""

from collections.abc import Iterable

from recreplay_core.patterns import regex
from recreplay_core.recording.edits import change_between
from recreplay_core.recording.labels import label_of, name_of, row_name
from recreplay_core.recording.selectors import Syntax
from recreplay_core.recording.urls import path_of
from recreplay_core.task.controls import Reading, Sense, reading_of, senses_in, verb_of_title
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, Action, Omission, Purpose, Verb
from recreplay_core.task.slips import ends_a_cell
from recreplay_core.task.trail import drop, having, join

_LONG_TEXT = 80
Form = dict[object, Action]
_SECRET = regex(r"\[(?:PASSWORD|SECRET|OTP|CODE|ONE_TIME_CODE)\w*\]|•+$")
_ADDRESS_BAR = regex(r"(?i)address (?:and search )?bar|smart search field|(?:search|enter) .{0,40}\bor\b.{0,40}address")
_MOST_SIGN_IN_FIELDS = 4
_ONLY_SENDS = {Sense.AGREE, Sense.PROCEED, Sense.UNKNOWN, Sense.LOOK}
_BY_SENSE = {Sense.SIGN_IN: Purpose.SIGN_IN, Sense.SEARCH: Purpose.SEARCH}


def settle_forms(actions: list[Action]) -> None:
    form: Form = {}
    for action in having({*FIELDS, *PRESSES, Verb.RUN, Verb.COPY}, actions):
        if action.verb in FIELDS:
            action.purpose = _purpose_of_field(action)
            _fill(form, action)
        elif action.verb is Verb.COPY:
            # What was copied may have been worked out from the cells as they stood.
            form = {} if action.previous.verb is Verb.SUBMIT or action.target.cell else form
        elif ends_a_cell(action) and not action.arrival:
            continue
        # A click on a nameless part of the page stays within its form.
        elif action.label or action.arrival or action.role == "AXButton" or action.verb is not Verb.CLICK:
            if form or action.label:
                _send([field for field in form.values() if field.spot.site == action.spot.site], action)
            form = {}


def control_key(field: Action) -> tuple[object, ...]:
    """Equal for actions on one field. The radio buttons of a group are one field."""
    target, page = field.target, field.spot.url or field.spot
    if field.verb is Verb.PICK and (target.name or target.group):
        return page, target.name or target.group
    # Playwright makes each locator unique, so two of them tell apart fields of one label.
    selector = target.selectors[0] if target.selectors else ""
    locator = selector if selector and (selector.startswith(Syntax.PLAYWRIGHT) or not field.label) else ""
    row = target.row and row_name(target)
    return page, field.label, target.identifier, target.name, target.cell, target.group, row, locator


def last_values(fields: Iterable[Action]) -> tuple[Action, ...]:
    """A click or key that sent nothing may lie between two values of one field."""
    last: Form = {}
    for one in fields:
        key = control_key(one)[1:]
        if one.label:
            last[key] = one
            continue
        # A field with no label is known by the text that was typed over. An edit is only a part of its text.
        if one.before:
            last.pop((key, one.role, one.before), None)
        held = key, one.role, one.value
        last[one if one.change or held in last else held] = one
    return tuple(last.values())


def _fill(form: Form, field: Action) -> None:
    """The last value of a field wins, and one that is as it was at first was taken back."""
    key = control_key(field)
    if (earlier := form.pop(key, None)) and not _replaces(field, earlier):
        form[earlier] = earlier
    elif earlier and field.verb is Verb.TOGGLE and (field.checked is None or field.checked != earlier.checked):
        drop(Omission.UNDONE, earlier, field)
    elif earlier:
        field.before = earlier.before
        if ends_a_cell(earlier.next):
            drop(Omission.REPLACED, earlier.next)
        if field.verb is not Verb.ENTER and (earlier.value, earlier.checked) == (field.value, field.checked):
            # After a declined confirmation, what has to be set again shows that the ticks were lost.
            drop(Omission.ABANDONED, *[form.pop(at) for at in list(form) if form[at].is_inferred])
        if earlier.value in field.value and field.verb is not Verb.PICK:
            field.source = field.source or earlier.source
            join(field, earlier)
        drop(Omission.REPLACED, earlier)
    # One event that leaves a field empty cleared it. With several, typing was taken back.
    was = field.before if field.before is not None or len(field.events) == 1 else ""
    # Two masked values may look alike and yet differ.
    if field.value == was and field.verb is Verb.ENTER and not field.value.startswith("["):
        drop(Omission.UNDONE, field)
    elif was and field.verb is Verb.ENTER and ("\n" in was or len(was) > _LONG_TEXT or field.role == "AXTextArea"):
        change = change_between(was, field.value)
        if change.head.strip() or change.tail.strip():
            field.change = change
    if field.omission is None:
        form[key] = field


def _replaces(later: Action, earlier: Action) -> bool:
    if later.verb is Verb.ATTACH or (later.verb is Verb.ENTER and later.is_unseen):
        return False
    if later.before == "" and earlier.value and (later.typed or (later.verb is Verb.ENTER and later.spot.is_web)):
        # It was empty, so it is the same field of another row, or a picker that takes several.
        return False
    is_named = later.label or later.target.identifier or later.target.name
    continues = later.before == earlier.value or later.value.startswith(earlier.value)
    return bool(is_named) or (continues and later.verb is Verb.ENTER)


def is_secret(field: Action) -> bool:
    return bool(_SECRET.match(field.value))


def is_search_field(field: Action) -> bool:
    return "AXSearchField" in (field.role, field.target.subrole) or Sense.SEARCH in senses_in(
        field.label or name_of(field.target)
    )


def _purpose_of_field(field: Action) -> Purpose:
    """What sends it may say more."""
    if " " in field.label and _ADDRESS_BAR.search(field.label):
        return Purpose.ADDRESS
    if field.verb is Verb.ENTER:
        return Purpose.SEARCH if is_search_field(field) else Purpose.WORK
    here, there = field.spot.url, field.next.spot.url
    # A choice that only changes the parameters of the page's address filters that page.
    filters = "?" in there and here != there and here.partition("?")[0] == there.partition("?")[0]
    sorts = field.label.lower().startswith(("sort", "order by", "group by")) or is_search_field(field)
    return Purpose.SEARCH if filters or (sorts and field.verb is not Verb.TOGGLE) else Purpose.WORK


def _send(fields: list[Action], press: Action) -> None:
    """`fields` were filled in since the last press."""
    # The form that was sent outranks the keys: a field may complete or reformat what was typed.
    for field in fields if press.form else ():
        name = field.label, field.target.identifier
        sent = [one.value for one in press.form if (label_of(one), one.identifier) == name]
        if len(sent) == 1 and sent[0] and field.value and not is_secret(field):
            field.value = sent[0]
    for field in fields:
        # A picker calls itself a search, but what was picked in it is saved.
        if field.typed and press.label_verb in ("save", "send", "share"):
            field.purpose = Purpose.WORK
    if purpose := _purpose_of(press, fields):
        # A search box beside a form sends only itself.
        alone = press.verb is Verb.SUBMIT and purpose is not Purpose.SIGN_IN
        for action in [*(fields[-1:] if alone else fields), press]:
            action.purpose = purpose


def _purpose_of(press: Action, fields: list[Action]) -> Purpose | None:
    reading = reading_of(press.label if press.verb in CLICKS else "")
    only_sends = reading.sense in _ONLY_SENDS or (reading.verb in ("submit", "confirm") and reading.is_plain)
    if not fields or not only_sends or press.verb in (Verb.KEYS, Verb.RUN):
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
    # A record may well be called "Login fails", so with no password the page must say nothing else.
    names = map(reading_of, [*press.spot.parts, *path_of(press.spot.url)[-1:]])
    if Reading(Sense.SIGN_IN, is_plain=True) in names:
        return True
    # Elsewhere a name and one password are a sign-in. A new password is asked for twice, or says so.
    senses = senses_in(f"{fields[-1].label} {press.spot.page} {' '.join(path_of(press.spot.url))}")
    edits = verb_of_title(press.spot.page) or senses & {Sense.NEW, Sense.EDIT, Sense.PLACE}
    ends_with_a_password = list(filter(is_secret, fields)) == fields[-1:]
    return ends_with_a_password and (Sense.SIGN_IN in senses or (len(fields) <= 2 and not edits))

"""The one place that says whether an action changes something."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording.urls import parts_of, path_of
from recreplay_core.task.commands import effect_of_line
from recreplay_core.task.controls import MAKING, OPENERS, Sense, is_only_a_verb, reading_of, verb_of, verb_of_title
from recreplay_core.task.forms import control_key
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, Action, Effect, Omitted, Purpose, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot
from recreplay_core.task.topics import are_related, whole_words
from recreplay_core.task.trail import with_next

READ, WRITE, UNSURE = Effect
SAVE_KEYS = {"command+s", "control+s"}
DELETE_KEYS = {"command+delete", "command+backspace", "delete", "shift+delete", "forwarddelete"}
_WRITING_KEYS = SAVE_KEYS | DELETE_KEYS | {"command+return", "control+return"}
_LOOKING_KEYS = {
    *(f"{modifier}+{key}" for modifier in ("command", "control") for key in "afgnor[]+-=0"),
    *"f2 f3 f5 f11 tab shift+tab option+left option+right".split(),
}
_BUTTONS = {"AXButton", "AXMenuItem", "AXCheckBox", ""}
"""They do whatever their maker liked. A link, a tab or a row mostly leads somewhere."""
_ONLY_SHOW = set("AXRadioButton AXPopUpButton AXComboBox AXMenuBarItem AXTextField AXTextArea".split())
_ONLY_LOOK = {Verb.VISIT, Verb.SELECT, Verb.CONTEXT, Verb.COPY}
_IN_A_BODY = {"AXTextArea", "AXCell", "AXGroup", ""}
_AN_ORDER = regex(r"\w+ (?:this|these|selected|it|me|as|diese\w?|cet?|cette|est[ae])\b", re.I)
"""The shape of a command, whatever its verb: "Weed this item"."""
_NUMBER = regex(r"\d+")
_LONGEST_FORM = 200
"""Earlier fields stay unsure."""


def mark_effects(actions: list[Action], omitted: Omitted) -> list[Action]:
    form: list[Action] = []
    paged = {one.spot.site for one in actions if one.arrival and one.role == "AXLink"}
    for action, after in with_next(actions):
        if action.verb in _ONLY_LOOK:
            action.effect = WRITE if action.shows_edits else action.effect
        elif action.purpose is not Purpose.WORK:
            form = [] if action.arrival else form
        elif action.verb in FIELDS:
            # Until something is seen to send it, a field may be one that saves itself.
            action.effect = WRITE if is_in_a_document(action) else UNSURE
            form.append(action)
        elif action.verb in PRESSES:
            form = [field for field in form[-_LONGEST_FORM:] if field.spot.site == action.spot.site]
            if action.verb in CLICKS:
                action.effect = _of_click(action, form, after, links_lead=action.spot.site in paged)
            else:
                action.effect = _of_other(action, form, after)
            if _ends_the_form(action, after):
                # What a later press sends changes nothing by itself.
                for field in form if action.writes else ():
                    field.effect = READ if field.effect is UNSURE else field.effect
                form = []
        else:
            action.effect = _of_other(action, form, after)
    return actions


def is_in_a_document(field: Action) -> bool:
    """Whether it went into the document itself, and not into one of the app's dialogs."""
    in_the_body = field.role in _IN_A_BODY or not field.label or field.target.cell
    return bool(in_the_body) and field.verb is Verb.ENTER and field.spot.kind in WRITTEN_IN


def leaves_the_page(press: Action) -> bool:
    """A jump to an anchor does not, though an app may keep whole pages under "#/"."""
    here, there = press.spot, press.landing
    page, _, anchor = there.url.partition("#")
    is_a_jump = anchor and "/" not in anchor and page == here.url.partition("#")[0]
    return press.arrival is not None and not (is_a_jump and there.title == here.title)


def _ends_the_form(press: Action, after: Action | None) -> bool:
    may_send = press.effect is UNSURE and press.role == "AXButton" and not _fills(after)
    return press.effect is WRITE or may_send or leaves_the_page(press)


def _fills(action: Action | None) -> bool:
    return action is not None and action.verb in FIELDS


def _of_other(action: Action, form: list[Action], after: Action | None) -> Effect:
    match action.verb:
        case Verb.RUN:
            return effect_of_line(action.value)
        case Verb.KEYS if action.value in _LOOKING_KEYS:
            return READ
        case Verb.KEYS if action.value in _WRITING_KEYS:
            return WRITE
        case Verb.SUBMIT if form:
            return WRITE
        case Verb.DRAG if action.label and action.value:
            return WRITE
        case Verb.SEE if not action.label:
            return READ
        case Verb.PASTE:
            looked_up = after and after.spot.site == action.spot.site and action.value in after.spot.title
            return READ if looked_up and action.value else WRITE
    return UNSURE


def _of_click(click: Action, form: list[Action], after: Action | None, *, links_lead: bool) -> Effect:
    """`form` has the fields not yet sent. With `links_lead`, the recording shows where links go."""
    reading, role = reading_of(click.label), "AXMenuItem" if click.verb is Verb.MENU else click.role
    sense, verb = reading.sense, reading.verb
    if role in _ONLY_SHOW:
        return READ
    if not (form or click.arrival) and verb_of(click.label) == "create" and click.spot.kind is AppKind.FILES:
        # A file manager makes its new folder at once, and only then asks for the name.
        return UNSURE
    if verb in OPENERS and " to " not in click.label and _opens_a_form(click, after):
        if not form:
            return READ if verb in MAKING else UNSURE
        # "Add line" leads to more of its form. If a field comes again, the form was sent and emptied.
        is_the_same_form = after and control_key(after) in map(control_key, form)
        if role == "AXLink" or not (click.arrival or is_the_same_form):
            return UNSURE
    if verb and (role in _BUTTONS or click.messages or is_only_a_verb(verb) or _AN_ORDER.match(click.label)):
        return WRITE
    led_nowhere = links_lead and role == "AXLink" and not click.arrival and not _fills(after)
    if verb:
        # A link that leads to a page of its own name only named a place.
        named_a_place = click.arrival and click.arrival.parts[:1] == (click.label,)
        return READ if named_a_place and not form else WRITE if led_nowhere else UNSURE
    if sense is Sense.AGREE:
        return WRITE if form else UNSURE
    if sense in (Sense.NEW, Sense.EDIT, Sense.PROCEED):
        # Each page of a wizard may save its part, but "Next month" only turns a calendar.
        turns = sense is Sense.PROCEED and reading.is_plain and " " in click.label
        return UNSURE if form and role in _BUTTONS and not turns else READ
    if sense is not Sense.UNKNOWN:
        # "Open an account" begins as "Open a file" does, but its maker says that it sends a form.
        sends = "submit" in (click.target.identifier, click.target.name)
        return UNSURE if sends and sense is Sense.LOOK else READ
    if not click.label:
        return READ if role == "AXLink" or (click.clicks > 1 and click.arrival) else UNSURE
    if role in _BUTTONS:
        leads_on = click.arrival and are_related(click.label, click.arrival.title)
        return READ if not form and (leads_on or _opens_a_form(click, after)) else UNSURE
    if led_nowhere or click.messages or _AN_ORDER.match(click.label):
        return UNSURE
    return READ if not click.arrival or _only_led_on(click, click.arrival, after) else UNSURE


def _only_led_on(link: Action, page: Spot, after: Action | None) -> bool:
    """A link that acts also ends on some page. One that only leads has a page of its name, a record or a form."""
    parts, ids = parts_of(page.url), _ids_in(page)
    # With a record's id, an address such as /books/7/weed has the link's name and yet acts.
    names = " ".join([page.title, parts.fragment, *(() if ids else (parts.path, parts.query))])
    if whole_words(link.label) <= whole_words(names) or _opens_a_form(link, after):
        return True
    return not (link.is_return or ids <= _ids_in(link.spot))


def _ids_in(page: Spot) -> set[str]:
    return set(_NUMBER.findall(parts_of(page.url)._replace(netloc="").geturl()))


def _is_a_blank_form(spot: Spot) -> bool:
    is_titled_so = verb_of_title(spot.page) in ("add", "create")
    return is_titled_so or path_of(spot.url)[-1] in ("new", "add", "create")


def _opens_a_form(click: Action, after: Action | None) -> bool:
    if click.arrival and _is_a_blank_form(click.arrival) and not _is_a_blank_form(click.spot):
        return True
    if after is None or after.purpose is not Purpose.WORK or click.messages:
        return False
    return _fills(after) and after.verb is not Verb.TOGGLE

"""The one place that says whether an action changes something."""

from recreplay_core.patterns import regex
from recreplay_core.recording.urls import parts_of, path_of
from recreplay_core.task.commands import effect_of_line
from recreplay_core.task.controls import (
    MAKING,
    ONLY_VERBS,
    OPENERS,
    Sense,
    reading_of,
    thing_named,
    verb_of,
    verb_of_title,
)
from recreplay_core.task.forms import control_key
from recreplay_core.task.model import CLICKS, FIELDS, PRESSES, READ, RUN, UNSURE, WRITE, Action, Effect, Purpose, Verb
from recreplay_core.task.outcomes import answer_to, is_a_complaint, leaves_the_page
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot
from recreplay_core.task.topics import are_related, whole_words

KEY_VERBS = {
    **dict.fromkeys(["command+s", "control+s"], "save"),
    **dict.fromkeys(["command+return", "control+return"], "submit"),
    **dict.fromkeys("delete forwarddelete shift+delete command+delete command+backspace".split(), "delete"),
}
_LOOKING_KEYS = {
    *(f"{modifier}+{key}" for modifier in ("command", "control") for key in "afgnor[]+-=0"),
    *"f2 f3 f5 f11 tab shift+tab option+left option+right".split(),
}
_BUTTONS = {"AXButton", "AXMenuItem", "AXCheckBox", ""}
"""They do whatever their maker liked. A link, a tab or a row mostly leads somewhere."""
_ONLY_SHOW = set("AXRadioButton AXPopUpButton AXComboBox AXMenuBarItem AXTextField AXTextArea".split())
_ONLY_LOOK = {Verb.VISIT, Verb.SELECT, Verb.CONTEXT, Verb.COPY}
_IN_A_BODY = {"AXTextArea", "AXCell", "AXGroup", ""}
_AN_ORDER = regex(r"(?i)\w+ (?:this|these|selected|it|me|as|diese\w?|cet?|cette|est[ae])\b")
"""The shape of a command, whatever its verb: "Weed this item"."""
_SENTENCE = regex(r"[^.][.。]$")
_LONGEST_FORM = 200
"""Earlier fields stay unsure."""


def mark_effects(actions: list[Action]) -> None:
    form: list[Action] = []
    paged = {one.spot.site for one in actions if one.arrival and one.role == "AXLink"}
    for action in actions:
        if action.verb in _ONLY_LOOK or action.purpose is not Purpose.WORK:
            if action.shows_edits:
                action.effect = WRITE
        elif action.verb in FIELDS:
            # Until something is seen to send it, a field may be one that saves itself.
            action.effect = WRITE if is_in_a_document(action) else UNSURE
            if action.verb is Verb.ENTER or not answer_to(action):
                form.append(action)
        else:
            form = form and [field for field in form[-_LONGEST_FORM:] if field.spot.site == action.spot.site]
            action.effect = _of_click(action, form, paged) if action.verb in CLICKS else _of_other(action, form)
        if form and action.verb in PRESSES and _ends_the_form(action):
            # What a later press sends changes nothing by itself.
            for field in form:
                if action.writes and field.effect is UNSURE:
                    field.effect = READ
            form = []


def is_in_a_document(field: Action) -> bool:
    """Whether it went into the document itself, and not into one of the app's dialogs."""
    in_the_body = field.role in _IN_A_BODY or not field.label or field.target.cell
    return bool(in_the_body) and field.verb is Verb.ENTER and field.spot.kind in WRITTEN_IN


def _ends_the_form(press: Action) -> bool:
    may_send = press.effect is UNSURE and press.role == "AXButton" and press.next.verb not in FIELDS
    return press.effect is WRITE or may_send or leaves_the_page(press)


def _of_other(action: Action, form: list[Action]) -> Effect:
    verb, value = action.verb, action.value
    if verb is RUN:
        return effect_of_line(value)
    if verb is Verb.KEYS:
        return READ if value in _LOOKING_KEYS else WRITE if value in KEY_VERBS else UNSURE
    if verb is Verb.PASTE or (verb is Verb.SUBMIT and form) or (verb is Verb.DRAG and action.label and value):
        return WRITE
    return READ if verb is Verb.SEE and not action.label else UNSURE


def _of_click(click: Action, form: list[Action], paged: set[str]) -> Effect:
    """`form` has the fields not yet sent. On the `paged` sites, the recording shows where links go."""
    reading, role = reading_of(click.label), "AXMenuItem" if click.verb is Verb.MENU else click.role
    sense, verb = reading.sense, reading.verb
    may_be_a_name = verb and _may_be_a_name(click)
    if role in _ONLY_SHOW or is_a_complaint(click) or (may_be_a_name and click.label in click.landing.page):
        return READ
    if verb and role == "AXStaticText" and _SENTENCE.search(click.label):
        # It is hardly a command, though a button's own text has this role too.
        return UNSURE
    if not (form or click.arrival) and verb_of(click.label) == "create" and click.spot.kind is AppKind.FILES:
        # A file manager makes its new folder at once, and only then asks for the name.
        return UNSURE
    if verb in OPENERS and " to " not in click.label and _opens_a_form(click):
        if not form:
            return READ if verb in MAKING else UNSURE
        # "Add line" leads to more of its form. If a field comes again, the form was sent and emptied.
        is_the_same_form = control_key(click.next) in map(control_key, form)
        if role == "AXLink" or not (click.arrival or is_the_same_form):
            return UNSURE
    if may_be_a_name and opens_a_record(click) and not (form or _is_of_the_page_reached(click)):
        return UNSURE
    if verb and (role in _BUTTONS or click.messages or verb in ONLY_VERBS or _AN_ORDER.match(click.label)):
        return WRITE
    led_nowhere = click.spot.site in paged and role == "AXLink" and not click.arrival and click.next.verb not in FIELDS
    if verb:
        # A link that leads to a page of its own name only named a place.
        named_a_place = click.arrival and click.arrival.name == click.label
        return READ if named_a_place and not form else WRITE if led_nowhere else UNSURE
    if sense is Sense.AGREE:
        return WRITE if form else UNSURE
    if sense in (Sense.NEW, Sense.EDIT, Sense.PROCEED):
        # Each page of a wizard may save its part, but "Next month" only turns a calendar.
        turns = sense is Sense.PROCEED and reading.is_plain and " " in click.label
        return UNSURE if form and role in _BUTTONS and not turns else READ
    if sense is not Sense.UNKNOWN:
        if role in _BUTTONS and click.messages and click.next.verb is not Verb.COPY:
            # The app's answer outranks the label.
            return UNSURE
        # "Open an account" begins as "Open a file" does, but its maker says that it sends a form.
        sends = "submit" in (click.target.identifier, click.target.name)
        # Closing a dialog leads to no other page. Closing a ticket does, or follows the ticks that picked some.
        follows_ticks = click.spot.is_web and not click.target.dialog and click.previous.verb is Verb.TOGGLE
        sends |= click.label.lower() == "close" and (follows_ticks or click.landing.url != click.spot.url)
        return UNSURE if sends and sense is Sense.LOOK else READ
    if not click.label:
        return READ if role == "AXLink" or (click.clicks > 1 and click.arrival) else UNSURE
    if role in _BUTTONS:
        leads_on = click.arrival and are_related(click.label, click.arrival.title)
        return READ if not form and (leads_on or _opens_a_form(click)) else UNSURE
    if led_nowhere or click.messages or _AN_ORDER.match(click.label):
        return UNSURE
    return READ if not click.arrival or _only_led_on(click, click.arrival) else UNSURE


def _may_be_a_name(link: Action) -> bool:
    """A record's name may start with a verb, as "Import staff photos" does. Its link then leads to a record's page."""
    if link.arrival is None or link.role != "AXLink" or link.messages:
        return False
    return " " in link.label and path_of(link.arrival.url)[-1].isdigit()


def _is_of_the_page_reached(link: Action) -> bool:
    """As "Cancel order" is, if it leads to /orders/12."""
    kind, page = thing_named(link.label), link.landing
    return bool(_AN_ORDER.match(link.label) or (kind and kind in f"{page.title} {page.url}".lower()))


def opens_a_record(press: Action) -> bool:
    """Whether it led to the page of a record that was not open."""
    last = path_of(press.landing.url)[-1]
    return last.isdigit() and last not in press.spot.ids


def _only_led_on(link: Action, page: Spot) -> bool:
    """A link that acts also ends on some page. One that only leads has a page of its name, a record or a form."""
    parts, ids = parts_of(page.url), page.ids
    # With a record's id, an address such as /books/7/weed has the link's name and yet acts.
    names = " ".join([page.title, parts.fragment, *(() if ids else (parts.path, parts.query))])
    if whole_words(link.label) <= whole_words(names) or _opens_a_form(link):
        return True
    return not (link.is_return or ids <= link.spot.ids)


def _is_a_blank_form(spot: Spot) -> bool:
    is_titled_so = verb_of_title(spot.page) in ("add", "create")
    return is_titled_so or path_of(spot.url)[-1] in ("new", "add", "create")


def _opens_a_form(click: Action) -> bool:
    if click.arrival and _is_a_blank_form(click.arrival) and not _is_a_blank_form(click.spot):
        return True
    field = click.next
    return field.verb in FIELDS - {Verb.TOGGLE} and field.purpose is Purpose.WORK and not click.messages

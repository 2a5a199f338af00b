"""Sorts what was typed and clicked while browsing into the parts of a sentence."""

import re
from dataclasses import dataclass, field

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_search
from recreplay_core.describe.rules.english import is_wordy, topic_words
from recreplay_core.describe.rules.places import search_query
from recreplay_core.describe.rules.task import Action, Verb
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording.labels import clean_label
from recreplay_core.text import one_line

_LONGEST_NAME = 6
_MOST_ACTIONS = 200
_PICKS = frozenset({Verb.CLICK, Verb.TOGGLE, Verb.MENU, Verb.SELECT})
_OPTIONS = frozenset({"AXRadioButton", "AXMenuItem"})


@dataclass
class Facets:
    query: str = ""
    origin: str = ""
    destination: str = ""
    place: str = ""
    low: str = ""
    high: str = ""
    sort: str = ""
    item: str = ""
    """A result that was opened."""
    deed: str = ""
    """A click that names a purpose: "Follow", "Play trailer"."""
    dates: list[str] = field(default_factory=list)
    days: list[str] = field(default_factory=list)
    """Days picked in a calendar that does not name the month."""
    times: list[str] = field(default_factory=list)
    path: list[str] = field(default_factory=list)
    """The sections clicked through, widest first."""
    names: list[str] = field(default_factory=list)
    """Values that together name one thing, such as a year, make and model."""
    entered: list[str] = field(default_factory=list)
    """Values of fields other than the search box."""
    filters: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    """Sections opened within a result."""


def facets_of(actions: list[Action]) -> Facets:
    facets = Facets()
    narrowing = False
    actions = [action for action in actions[:_MOST_ACTIONS] if action.value or _has_a_name(action)]
    picker = _picker_form(actions)
    for before, action, after in zip([None, *actions], actions, [*actions[1:], None], strict=False):
        if action.verb == Verb.VISIT:
            facets.query = facets.query or search_query(action.spot)
        elif action.verb in (Verb.ENTER, Verb.CHOOSE):
            if (
                action.value.strip()
                and not PLACEHOLDER.match(action.value)
                and not words.ADDRESS_BAR.search(action.label)
            ):
                _add_value(facets, action)
        elif (
            action.verb in _PICKS
            and not _opens_something(action, after, picker)
            and not _confirms_place(before, action)
        ):
            narrowing = narrowing or _narrows(facets, before, action, after)
            if not (len(facets.path) > 1 and _heads_options(before, action, after)):
                _add_click(facets, action, narrowing=narrowing)
            else:
                narrowing = True
    return facets


def _has_a_name(action: Action) -> bool:
    """An identifier is the programmer's word for a control, not the person's."""
    target = action.target
    return target is None or bool(target.title or target.description or target.placeholder or target.value)


def _narrows(facets: Facets, before: Action | None, click: Action, after: Action | None) -> bool:
    """Whether the person has reached a list, and now filters it."""
    if _is_heading(_bare(click.label)) or (after and after.label.casefold().startswith("apply")):
        return bool(facets.path or facets.query)
    led_here = before is not None and before.role in ("AXLink", "AXMenuItem") and len(facets.path) > 1
    return led_here and click.role == "AXStaticText" and after is not None


def _heads_options(before: Action | None, click: Action, after: Action | None) -> bool:
    """In a list reached by links, a button followed by a link or a box opens a filter's options."""
    in_a_list = before is not None and before.role in ("AXLink", "AXCheckBox") and click.role == "AXButton"
    return in_a_list and after is not None and after.role in ("AXLink", "AXCheckBox") and len(click.label.split()) < 3


def _confirms_place(before: Action | None, click: Action) -> bool:
    """The suggestion for a place may share no word with what was typed, as with an airport's code."""
    asked = before is not None and before.verb == Verb.ENTER and not is_search(before)
    kinds = (known.ORIGIN, known.DESTINATION, known.PLACE)
    suggested = click.role in ("AXStaticText", "AXMenuItem") and not known.DATE.search(click.label)
    return bool(before and asked and suggested and any(kind.search(before.label) for kind in kinds))


def _opens_something(click: Action, after: Action | None, picker: str) -> bool:
    """Whether the click only showed a date picker or a group of boxes."""
    if after and click.label.casefold() == "today" and known.DATE.search(after.label):
        return True
    if known.OPENS_PICKER.search(click.label) or (picker and _form(click.label) == picker):
        return True
    if after and after.verb in (Verb.ENTER, Verb.CHOOSE) and click.role in ("AXButton", "AXStaticText"):
        # The control that opens a place's field shows the place that it held before.
        return bool(known.PLACE.search(after.label)) and len(click.label.split()) == 1
    heads_boxes = after is not None and after.verb == Verb.TOGGLE and click.role in ("AXButton", "AXHeading")
    return heads_boxes and bool(known.FACET_WORD.search(click.label))


def _picker_form(actions: list[Action]) -> str:
    """A picker's button shows the old date, in another form than the days that it offers."""
    forms = [_form(action.label) for action in actions if action.verb in _PICKS and known.DATE.search(action.label)]
    return forms[0] if len(set(forms)) > 1 else ""


def _form(date: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", date))


def _add_value(facets: Facets, action: Action) -> None:
    label = action.label
    text = _calm(
        one_line(_entered(action) if action.verb == Verb.ENTER else known.COUNT.sub("", _entered(action)), 120)
    )
    if not text:
        return
    if _add_when_or_sort(facets, text, label):
        return
    typed = action.verb == Verb.ENTER or bool(action.typed)
    searches_anything = is_search(action) and not known.PLACE.search(label.partition(",")[0])
    if known.LOW.search(label) and text[-1].isdigit():
        facets.low = _with_currency(text, label)
    elif known.HIGH.search(label) and text[-1].isdigit():
        facets.high = _with_currency(text, label)
    elif known.ORIGIN.search(label) and not facets.origin:
        facets.origin = text
    elif known.DESTINATION.search(label) and facets.origin:
        facets.destination = text
    elif known.POSTCODE.fullmatch(text) or (
        (known.PLACE.search(label) or known.DESTINATION.search(label)) and not (facets.place or searches_anything)
    ):
        facets.place = f"zip code {text}" if text.isdecimal() and "zip" in label.casefold() else text
    elif typed and not facets.query and (is_search(action) or (not (label or facets.entered) and is_wordy(text))):
        facets.query = text
    elif known.NAME.search(label) and not known.NO_CHOICE.fullmatch(text):
        facets.names.append(text)
    elif (label or is_wordy(text)) and not known.NO_CHOICE.fullmatch(text) and not known.FURNITURE.fullmatch(text):
        facets.entered.append(_with_unit(text, label))


def _entered(action: Action) -> str:
    """Whole words as the person typed them say it more briefly than the suggestion that they picked."""
    typed = action.typed.split()[:_LONGEST_NAME]
    whole = all(re.search(rf"\b{re.escape(word)}\b", action.value, re.IGNORECASE) for word in typed)
    completed = len(action.value.split()) <= len(typed) + 1 and action.value[:1].isupper()
    return action.typed if typed and not completed and (whole or len(action.value.split()) > 3) else action.value


def _calm(text: str) -> str:
    """Capitals that are only a style. Short words may be abbreviations."""
    return (
        re.sub(r"\b(?:[A-Z]{5,}|[A-Z]*[AEIOU][A-Z]*(?<=[A-Z]{4})|AN?)\b", lambda word: word[0].lower(), text)
        if text.isupper()
        else text
    )


def _with_currency(amount: str, label: str) -> str:
    return next((sign for sign in "$€£" if sign in label and sign not in amount), "") + amount


def _with_unit(text: str, label: str) -> str:
    """A bare number means little without its field's name."""
    name = re.sub(r"^(?:change|choose|enter) ", "", _bare(label).lower())
    is_year = re.fullmatch(r"(?:19|20)\d\d", text)
    return (
        f"{name} {text}" if re.fullmatch(r"[\d.,+]{1,7}", text) and 0 < len(name.split()) <= 2 and not is_year else text
    )


def _add_when_or_sort(facets: Facets, text: str, label: str) -> bool:
    if date := known.DATE.search(text):
        facets.dates.append(_spelled_out(date[0]))
    elif time := known.TIME.match(text):
        facets.times.append(re.sub(r":00(?= ?[ap])", "", time[0], flags=re.IGNORECASE))
    elif known.ORDERING.search(text) or (known.SORT.search(label) and label != text):
        facets.sort = known.SORT_PREFIX.sub("", text)
    else:
        return False
    return True


def _spelled_out(date: str) -> str:
    """ "Apr 02" as "April 2"."""
    if date[0].isdigit() and " " not in date:
        return date
    return " ".join(part.lstrip("0") if part.isdigit() else known.MONTHS[part[:3].lower()] for part in date.split())


def _add_click(facets: Facets, action: Action, *, narrowing: bool) -> None:
    text = _calm(_bare(action.label))
    if listing := words.TO_LIST.search(action.label):
        facets.item = facets.item or listing[1].strip()
        return
    if text.isdecimal() and int(text[:9]) <= 31:
        facets.days.append(text)
        return
    if not text or known.JUNK.search(text) or words.SIGN_IN.search(text) or known.CHECKOUT.search(text):
        return
    if any(known.FURNITURE.fullmatch(name) for name in (text, action.label)) or _is_heading(text):
        return
    if len(text.split()) <= _LONGEST_NAME + 2 and _add_when_or_sort(facets, text, ""):
        return
    said = topic_words(
        " ".join([facets.query, facets.place, facets.origin, facets.destination, *facets.names, *facets.entered])
    )
    is_command = (commit_verb(action.label) or known.BOOKING.match(text)) and not known.ASPECT.fullmatch(text)
    if is_command or (topic_words(text) and topic_words(text) <= said):
        return
    if text.split()[0].casefold() in known.DEEDS:
        facets.deed = text
        return
    searched = bool(facets.query or facets.place or facets.origin or facets.names or facets.entered)
    if len(text.split()) > _LONGEST_NAME or (facets.query and _about(text, facets.query)):
        facets.item = text
    elif (
        action.verb == Verb.TOGGLE
        or narrowing
        or known.CRITERION.search(text)
        or (searched and action.role in _OPTIONS)
    ):
        facets.filters.append(text)
    else:
        (facets.parts if searched else facets.path).append(text)


def _is_heading(text: str) -> bool:
    return bool(known.FACET_HEADING.fullmatch(text) or known.FACET_HEADING.fullmatch(text.rpartition("/")[2].strip()))


def _about(name: str, query: str) -> bool:
    squeezed = query.replace(" ", "").casefold()
    return bool(topic_words(name) & topic_words(query)) or squeezed in name.replace(" ", "").casefold()


def _bare(label: str) -> str:
    """A label without its counts and the words that only say how to use the control."""
    text = known.OPENED_MENU.sub(r"\1", known.COUNT.sub("", label[:200]))
    return clean_label(known.WRAPPING.sub("", known.WRAPPING.sub("", text)).strip(" .,:-|>"))

"""Walks a visit to a site, and sorts each click into facets."""

import re

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_option
from recreplay_core.describe.rules.english import topic_words
from recreplay_core.describe.rules.intent.entries import add_value, searches_anything
from recreplay_core.describe.rules.intent.facets import (
    LONGEST_NAME,
    Facets,
    add_when_or_sort,
    bare,
    calm,
    names_an_aspect,
)
from recreplay_core.describe.rules.places import search_query
from recreplay_core.describe.rules.task import Action, Verb
from recreplay_core.privacy import PLACEHOLDER

_MOST_ACTIONS = 200
_PICKS = frozenset({Verb.CLICK, Verb.TOGGLE, Verb.MENU, Verb.SELECT})


def facets_of(actions: list[Action]) -> Facets:
    facets = Facets()
    narrowing = False
    actions = [action for action in actions[:_MOST_ACTIONS] if action.value or _has_a_name(action)]
    picker = _picker_form(actions)
    # Clicks that end on a section such as "Reviews" led to its subject, and filtered nothing.
    reads_a_section = bool(actions and known.ASPECT.fullmatch(bare(actions[-1].label)))
    for before, action, after in zip([None, *actions], actions, [*actions[1:], None], strict=False):
        if action.verb == Verb.VISIT:
            facets.queries = facets.queries or list(filter(None, [search_query(action.spot)]))
        elif action.verb in (Verb.ENTER, Verb.CHOOSE):
            if (
                action.value.strip()
                and not PLACEHOLDER.match(action.value)
                and not words.ADDRESS_BAR.search(action.label)
            ):
                add_value(facets, action)
        elif (
            action.verb in _PICKS
            and not _opens_something(action, after, picker)
            and not _confirms_place(before, action)
        ):
            narrowing = narrowing or (not reads_a_section and _narrows(facets, before, action, after))
            if len(facets.path) > 1 and not reads_a_section and _heads_options(before, action, after):
                narrowing = True
            elif not _add_setting(facets, before, action, after):
                _add_click(facets, action, narrowing=narrowing, last=after is None)
    return facets


def _add_setting(facets: Facets, before: Action | None, click: Action, after: Action | None) -> bool:
    """Clicks that say where to look, or for what kind of thing."""
    label = click.label.strip()
    if finds := known.FINDS.fullmatch(label):
        facets.sought = facets.sought or finds[1].lower()
    elif before and before.verb == Verb.CLICK and known.CURRENT_PLACE.match(before.label) and _is_name(label):
        facets.place = label
    elif after and after.label.casefold().strip("! ") == "go" and not facets.searched and _is_name(label):
        facets.scope, facets.path = label, []
    elif label.casefold() == "home":
        facets.path = []
    else:
        submits = facets.searched and click.role == "AXButton" and known.SUBMITS.fullmatch(label)
        return bool((submits and not names_an_aspect(label)) or known.CURRENT_PLACE.match(label))
    return True


def _is_name(text: str) -> bool:
    is_plain = not (known.FURNITURE.fullmatch(text) or known.DATE.search(text) or _is_heading(text))
    return is_plain and text[:1].isupper() and len(text.split()) <= LONGEST_NAME


def _has_a_name(action: Action) -> bool:
    """An identifier is the programmer's word for a control, not the person's."""
    target = action.target
    return target is None or bool(target.title or target.description or target.placeholder or target.value)


def _narrows(facets: Facets, before: Action | None, click: Action, after: Action | None) -> bool:
    """Whether the person has reached a list, and now filters it."""
    if _is_heading(bare(click.label)) or (after and after.label.casefold().startswith("apply")):
        return bool(facets.path or facets.query)
    led_here = before is not None and before.role in ("AXLink", "AXMenuItem") and len(facets.path) > 1
    return led_here and click.role == "AXStaticText" and after is not None


def _heads_options(before: Action | None, click: Action, after: Action | None) -> bool:
    """In a list reached by links, a button followed by a link or a box opens a filter's options."""
    in_a_list = before is not None and before.role in ("AXLink", "AXCheckBox") and click.role == "AXButton"
    return in_a_list and after is not None and after.role in ("AXLink", "AXCheckBox") and len(click.label.split()) < 3


def _confirms_place(before: Action | None, click: Action) -> bool:
    """The suggestion for a place may share no word with what was typed, as with an airport's code."""
    asked = before is not None and before.verb == Verb.ENTER and not searches_anything(before)
    kinds = (known.ORIGIN, known.DESTINATION, known.PLACE)
    suggested = click.role in ("AXStaticText", "AXMenuItem") and not known.DATE.search(click.label)
    return bool(before and asked and suggested and any(kind.search(before.label) for kind in kinds))


def _opens_something(click: Action, after: Action | None, picker: str) -> bool:
    """Whether the click only showed a date picker or a group of boxes."""
    if after is None:
        return False
    if click.label.casefold() == "today" and known.DATE.search(after.label):
        return True
    if click.role == "AXLink":
        return False
    if known.OPENS_PICKER.search(click.label) or (picker and _form(click.label) == picker):
        return known.DATE.match(click.label) is None or "selected" not in click.label.casefold()
    if after.verb in (Verb.ENTER, Verb.CHOOSE) and click.role in ("AXButton", "AXStaticText"):
        # The control that opens a place's field shows the place that it held before.
        return bool(known.PLACE.search(after.label)) and click.label.isalpha()
    if after.verb != Verb.TOGGLE or click.verb == Verb.TOGGLE:
        return False
    is_tab = click.role == "AXRadioButton" and not is_option(click)
    return is_tab or (click.role in ("AXButton", "AXHeading") and bool(known.FACET_WORD.search(click.label)))


def _picker_form(actions: list[Action]) -> str:
    """A picker's button shows the old date, in another form than the days that it offers."""
    forms = [_form(action.label) for action in actions if action.verb in _PICKS and known.DATE.search(action.label)]
    return forms[0] if len(set(forms)) > 1 else ""


def _form(date: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", date))


def _add_click(facets: Facets, action: Action, *, narrowing: bool, last: bool) -> None:
    text = calm(bare(action.label))
    if listing := words.TO_LIST.search(action.label):
        facets.item = facets.item or (listing[1].strip() if len(listing[1].split()) > 2 else "")
        return
    if text.isdecimal() and int(text[:9]) <= 31:
        facets.days.append(text)
        return
    if not text or known.JUNK.search(text) or words.SIGN_IN.search(text) or known.CHECKOUT.search(text):
        return
    if any(known.FURNITURE.fullmatch(name) for name in (text, action.label)) or _is_heading(text):
        return
    could_be_a_setting = len(text.split()) <= LONGEST_NAME + 2 or known.WEEKDAY_INSIDE.search(text[:20])
    if could_be_a_setting and add_when_or_sort(facets, text, ""):
        return
    said = topic_words(
        " ".join([facets.query, facets.place, facets.origin, facets.destination, *facets.names, *facets.entered])
    )
    is_command = (commit_verb(action.label) or known.BOOKING.match(text)) and not known.ASPECT.fullmatch(text)
    if is_command or (topic_words(text) and topic_words(text) <= said):
        return
    if text.split()[0].casefold() in known.DEEDS and (last or " " in text or action.role == "AXButton"):
        facets.deed = text
        return
    is_box = action.verb == Verb.TOGGLE
    ends_a_list = last and (facets.sort or (narrowing and action.role in ("AXHeading", "AXImage")))
    is_result = len(text.split()) > LONGEST_NAME or (ends_a_list and len(text.split()) > 2)
    if not is_box and (is_result or (facets.query and _about(text, facets.query))):
        facets.item = text
    elif is_box or narrowing or known.CRITERION.search(text) or (facets.searched and action.role == "AXMenuItem"):
        facets.filters.append(text)
    else:
        (facets.parts if facets.searched else facets.path).append(text)


def _is_heading(text: str) -> bool:
    return bool(known.FACET_HEADING.fullmatch(text) or known.FACET_HEADING.fullmatch(text.rpartition("/")[2].strip()))


def _about(name: str, query: str) -> bool:
    squeezed = query.replace(" ", "").casefold()
    return bool(topic_words(name) & topic_words(query)) or squeezed in name.replace(" ", "").casefold()

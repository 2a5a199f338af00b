"""Sorts what was typed and clicked while browsing into the parts of a sentence."""

import re
from dataclasses import dataclass, field

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.controls import commit_verb, is_search, is_secret
from recreplay_core.describe.rules.english import topic_words
from recreplay_core.describe.rules.places import search_query
from recreplay_core.describe.rules.task import Action, Verb
from recreplay_core.text import one_line

_LONGEST_NAME = 6
_MOST_ACTIONS = 200
_OPTION_ROLES = frozenset({"AXRadioButton", "AXMenuItem"})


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
    dates: list[str] = field(default_factory=list)
    times: list[str] = field(default_factory=list)
    path: list[str] = field(default_factory=list)
    """The sections clicked through, widest first."""
    entered: list[str] = field(default_factory=list)
    """Values of fields other than the search box."""
    filters: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    """Sections opened within a result."""


def facets_of(actions: list[Action]) -> Facets:
    facets = Facets()
    narrowing = False
    for action in actions[:_MOST_ACTIONS]:
        if action.verb == Verb.VISIT:
            facets.query = facets.query or search_query(action.spot)
        elif action.verb in (Verb.ENTER, Verb.CHOOSE):
            if action.value.strip() and not is_secret(action) and not words.ADDRESS_BAR.search(action.label):
                _add_value(facets, action)
        elif action.verb in (Verb.CLICK, Verb.TOGGLE, Verb.MENU, Verb.SELECT):
            narrowing = narrowing or bool(known.FACET_HEADING.fullmatch(_bare(action.label)))
            _add_click(facets, action, narrowing=narrowing)
    return facets


def _add_value(facets: Facets, action: Action) -> None:
    label = action.label
    text = one_line(_entered(action), 120)
    if _add_when_or_sort(facets, text, label):
        return
    typed = action.verb == Verb.ENTER or bool(action.typed)
    if known.LOW.search(label) and text[-1].isdigit():
        facets.low = text
    elif known.HIGH.search(label) and text[-1].isdigit():
        facets.high = text
    elif known.ORIGIN.search(label) and not facets.origin:
        facets.origin = text
    elif known.DESTINATION.search(label) and facets.origin:
        facets.destination = text
    elif (known.PLACE.search(label) or known.DESTINATION.search(label) or known.POSTCODE.fullmatch(text)) and not (
        facets.place or label.casefold().startswith("search") and label.count(",") > 0
    ):
        facets.place = text
    elif typed and not facets.query and (is_search(action) or not (label or facets.entered)):
        facets.query = text
    elif not known.NO_CHOICE.fullmatch(text):
        facets.entered.append(_with_unit(text, label))


def _entered(action: Action) -> str:
    """Whole words as the person typed them say it more briefly than the suggestion that they picked."""
    whole = action.typed and all(
        re.search(rf"\b{re.escape(word)}\b", action.value, re.I) for word in action.typed.split()[:9]
    )
    text = action.typed if whole or len(action.value.split()) > _LONGEST_NAME and action.typed else action.value
    return text.title() if text.isupper() and len(text) > 4 and text.replace(" ", "").isalpha() else text


def _with_unit(text: str, label: str) -> str:
    """A bare number means little without its field's name."""
    name = _bare(label).lower()
    return f"{name} {text}" if re.fullmatch(r"[\d.,+]{1,7}", text) and 0 < len(name.split()) <= 2 else text


def _add_when_or_sort(facets: Facets, text: str, label: str) -> bool:
    if date := known.DATE.search(text):
        facets.dates.append(date[0])
    elif time := known.TIME.match(text):
        facets.times.append(time[0])
    elif known.ORDERING.search(text) or (known.SORT.search(label) and label != text):
        facets.sort = known.SORT_PREFIX.sub("", text)
    else:
        return False
    return True


def _add_click(facets: Facets, action: Action, *, narrowing: bool) -> None:
    text = _bare(action.label)
    if not text or known.FURNITURE.fullmatch(text) or known.FACET_HEADING.fullmatch(text) or known.JUNK.search(text):
        return
    if known.OPENS_PICKER.search(action.label) or words.SIGN_IN.search(text) or words.TO_LIST.match(action.label):
        return
    if len(text.split()) <= _LONGEST_NAME + 2 and _add_when_or_sort(facets, text, ""):
        return
    said = topic_words(" ".join([facets.query, facets.place, facets.origin, facets.destination, *facets.entered]))
    if commit_verb(text) or text.isdigit() or (topic_words(text) and topic_words(text) <= said):
        return
    searched = bool(facets.query or facets.place or facets.origin or facets.entered)
    if len(text.split()) > _LONGEST_NAME or (facets.query and topic_words(text) & topic_words(facets.query)):
        facets.item = text
    elif action.verb == Verb.TOGGLE or narrowing or known.CRITERION.search(text) or (searched and _is_option(action)):
        facets.filters.append(text)
    else:
        (facets.parts if searched else facets.path).append(text)


def _is_option(action: Action) -> bool:
    return action.role in _OPTION_ROLES


def _bare(label: str) -> str:
    """A label without its counts and the words that only say how to use the control."""
    text = known.COUNT.sub("", label[:200])
    return known.WRAPPING.sub("", known.WRAPPING.sub("", text)).strip(" .:-|>")

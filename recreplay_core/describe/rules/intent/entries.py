"""Sorts what was typed or picked from a list while browsing into facets."""

import re

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.describe.rules.controls import is_search
from recreplay_core.describe.rules.english import is_wordy, topic_words
from recreplay_core.describe.rules.intent.facets import LONGEST_NAME, Facets, add_when_or_sort, bare, calm
from recreplay_core.describe.rules.task import Action, Verb
from recreplay_core.text import one_line


def add_value(facets: Facets, action: Action) -> None:
    label = action.label
    text = calm(one_line(_entered(action) if action.verb == Verb.ENTER else known.COUNT.sub("", _entered(action)), 120))
    if not text:
        return
    if add_when_or_sort(facets, text, label):
        return
    typed = action.verb == Verb.ENTER or bool(action.typed)
    may_ask_for_a_place = not label or is_search(action) or known.PLACE.search(label)
    if reference := known.REFERENCE.search(label):
        facets.reference = f"{reference[0].lower()} {text}"
    elif known.LOW.search(label) and text[-1].isdigit():
        facets.low = _with_currency(text, label)
    elif known.HIGH.search(label) and text[-1].isdigit():
        facets.high = _with_currency(text, label)
    elif known.ORIGIN.search(label) and not facets.origin:
        facets.origin = text
    elif known.DESTINATION.search(label) and facets.origin:
        facets.destination = text
    elif (may_ask_for_a_place and known.POSTCODE.fullmatch(text)) or (
        (known.PLACE.search(label) or known.DESTINATION.search(label))
        and not (facets.place or searches_anything(action))
    ):
        facets.place = f"zip code {text}" if text.isdecimal() and "zip" in label.casefold() else text
    elif typed and (is_search(action) or (not (label or facets.entered or facets.queries) and is_wordy(text))):
        facets.queries = [*(query for query in facets.queries if not _rewords(text, query)), text]
    elif known.PLACE.search(label) and facets.place and text.isupper():
        facets.place += f", {text}"
    elif known.NAME.search(label) and not known.NO_CHOICE.fullmatch(text):
        facets.names.append(text)
    elif (label or is_wordy(text)) and not known.NO_CHOICE.fullmatch(text) and not _is_prompt(text):
        facets.entered.append(_with_unit(text, label))


def searches_anything(field: Action) -> bool:
    return is_search(field) and not known.PLACE.search(field.label.partition(",")[0])


def _rewords(later: str, earlier: str) -> bool:
    new, old = topic_words(later), topic_words(earlier)
    return new <= old or old <= new


def _is_prompt(option: str) -> bool:
    return bool(known.FURNITURE.fullmatch(option.rstrip(".…")))


def _entered(action: Action) -> str:
    """Whole words as the person typed them say it more briefly than the suggestion that they picked."""
    typed = action.typed.split()[:LONGEST_NAME]
    whole = all(re.search(rf"\b{re.escape(word)}\b", action.value, re.IGNORECASE) for word in typed)
    begun = action.value.casefold().startswith(action.typed[:2].casefold()) or not whole
    completed = begun and len(action.value.split()) <= len(typed) + 1 and action.value[:1].isupper()
    return (
        action.typed
        if typed and not completed and (whole or (len(action.value.split()) > 3 and len(action.typed) > 3))
        else action.value
    )


def _with_currency(amount: str, label: str) -> str:
    return next((sign for sign in "$€£" if sign in label and sign not in amount), "") + amount


def _with_unit(text: str, label: str) -> str:
    """A bare number means little without its field's name."""
    name = re.sub(r"^(?:change|choose|enter) ", "", bare(label).lower())
    is_year = re.fullmatch(r"(?:19|20)\d\d", text)
    return (
        f"{name} {text}"
        if re.fullmatch(r"[\d.,+]{1,7}", text) and 0 < len(name.split()) <= 2 and name[-1].isalpha() and not is_year
        else text
    )

"""The parts of a sentence about browsing, and the tidying that labels and values share."""

import re
from dataclasses import dataclass, field

from recreplay_core.describe.rules import browsing_words as known
from recreplay_core.recording.labels import clean_label

LONGEST_NAME = 6


@dataclass
class Facets:
    queries: list[str] = field(default_factory=list)
    sought: str = ""
    """The kind of thing, where a control names it."""
    reference: str = ""
    """A number that picks one record, with its name."""
    scope: str = ""
    """A branch or site that was picked from a list before anything else."""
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
    """What was clicked after a search, where nothing shows it to be a filter."""

    @property
    def query(self) -> str:
        return " ".join(self.queries)

    @property
    def searched(self) -> bool:
        return bool(self.queries or self.reference or self.place or self.origin or self.names or self.entered)

    def take_name(self) -> str:
        """The values that name one thing, which are then not told again."""
        name, self.names = " ".join(self.names[:3]), []
        return name


def names_an_aspect(label: str) -> bool:
    """As "Critic reviews" does, by its last word."""
    return bool(known.ASPECT.fullmatch(label.split()[-1]))


def add_when_or_sort(facets: Facets, text: str, label: str) -> bool:
    if date := known.DATE.search(known.WEEKDAY_INSIDE.sub("", text)):
        facets.dates.append(_spelled_out(date[0]))
    elif span := known.TIME_SPAN.match(text):
        facets.times += span.groups()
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


def calm(text: str) -> str:
    """Capitals that are only a style. Short words may be abbreviations."""
    return (
        re.sub(r"\b(?:[A-Z]{5,}|[A-Z]*[AEIOU][A-Z]*(?<=[A-Z]{4})|AN?)\b(?!\S*\d)", lambda word: word[0].lower(), text)
        if text.isupper()
        else text
    )


def bare(label: str) -> str:
    """A label without its counts and the words that only say how to use the control."""
    text = known.OPENED_MENU.sub(r"\1", known.COUNT.sub("", label[:200]))
    return clean_label(known.WRAPPING.sub("", known.WRAPPING.sub("", text)).strip(" .,:-|>"))

"""A value that was entered, and the press that saved it."""

from dataclasses import dataclass, field
from typing import Literal

from recreplay_core.recording import Element
from recreplay_core.recording.labels import row_name
from recreplay_core.recording.titles import steady_title
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import phrase


@dataclass(slots=True)
class Entry:
    moment: Moment
    value: str
    fate: Literal["kept", "unsure", "abandoned"] = "kept"
    """Unsure: it may have been a search, a sign-in or the start of a suggestion, which a right analysis can omit."""
    successor: "Entry | None" = None
    row: int = 0
    """Equal for what was saved together."""
    saved: bool = False
    is_aside: bool = False
    """A search, a sign-in, a secret, or a box that the page may have ticked."""

    @property
    def is_draft(self) -> bool:
        """Whether the field held it only on the way to the moment's own value."""
        return self.successor is not None and self.successor.moment is self.moment

    @property
    def is_a_past_search(self) -> bool:
        """The next one replaced it, but it had done its work."""
        return self.is_aside and self.successor is not None and self.moment.kind == "typed" and not self.is_draft

    @property
    def needs_telling(self) -> bool:
        """Whether no right analysis can leave it out. A box counts once its form is saved."""
        is_a_saved_box = self.moment.kind == "toggle" and self.saved and self.fate != "abandoned" and not self.is_aside
        return is_a_saved_box or (self.fate == "kept" and bool(self.value.strip()))

    @property
    def final(self) -> "Entry":
        entry = self
        while entry.successor:
            entry = entry.successor
        return entry

    @property
    def marks(self) -> frozenset[str]:
        """The terms by which a step would show that it means this value."""
        value = phrase(self.value)
        return value.specific or value.terms


@dataclass(slots=True)
class Commit:
    moment: Moment
    entries: list[Entry] = field(default_factory=list)
    is_acknowledged: bool = False
    """Whether the app then said that something was saved or deleted."""
    may_be_unfinished: bool = False
    """The form went on to another press, so this one may have been refused or have only opened a part of it."""


def field_of(moment: Moment, window: str) -> tuple[str, ...]:
    """The fields of a table's rows share their labels, but not their ids or first cells."""
    target = moment.event.target or Element()
    row = target.row and row_name(target)
    return moment.place, steady_title(window), moment.label, target.identifier, target.name, row


def doubt(entries: list[Entry]) -> None:
    for entry in entries:
        if entry.fate == "kept":
            entry.fate = "unsure"

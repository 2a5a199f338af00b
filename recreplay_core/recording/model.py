"""The one event model that every reader gives."""

from enum import StrEnum
from pathlib import Path
from typing import Final

from msgspec import Struct, field


class Kind:
    """The kinds of event that recreplay understands. Others are kept, numbered and ignored."""

    STARTED: Final = "session.started"
    ENDED: Final = "session.ended"
    WINDOW: Final = "window.changed"
    CLICK: Final = "mouse.click"
    CONTEXT_MENU: Final = "mouse.context_menu"
    DRAG: Final = "mouse.drag"
    TEXT: Final = "keyboard.text_input"
    SUBMIT: Final = "keyboard.submit"
    SHORTCUT: Final = "keyboard.shortcut"
    SELECTION: Final = "selection.changed"
    TERMINAL_SCREEN: Final = "terminal.value_changed"
    ERROR: Final = "debug.error"
    CLIPBOARD: Final = "clipboard.changed"
    COMMAND: Final = "terminal.command"
    NARRATION: Final = "narration.spoken"
    MARKER: Final = "marker.added"
    SCREEN: Final = "screen.changed"
    HOVER: Final = "mouse.hover"
    FIELD: Final = "field.changed"
    """A field took a value that was not typed into it, as from a date picker."""
    ATTACH: Final = "file.attached"
    MESSAGE: Final = "app.message"
    DIALOG: Final = "dialog.answered"
    """The answer to a dialog that has no recorded click of its own, such as a browser's confirm()."""
    ASSERTION: Final = "page.asserted"


KNOWN_KINDS: Final = frozenset(kind for name, kind in vars(Kind).items() if name.isupper())


class Tone(StrEnum):
    """How the app itself marked a message. Only an error is sure to be bad news."""

    STATUS = "status"
    ALERT = "alert"
    ERROR = "error"


class Expectation(StrEnum):
    """What an assertion requires. The last four compare with the event's text."""

    VISIBLE = "visible"
    ABSENT = "absent"
    CHECKED = "checked"
    UNCHECKED = "unchecked"
    TEXT = "text"
    VALUE = "value"
    URL = "url"
    TITLE = "title"


class Element(Struct, frozen=True, gc=False, omit_defaults=True):
    """A control, as the accessibility tree names it."""

    role: str = ""
    subrole: str = ""
    title: str = ""
    description: str = ""
    placeholder: str = ""
    identifier: str = ""
    value: str | None = None
    """None if the recorder did not see it; empty if the field was empty."""
    name: str = ""
    """The name that a form sends it under. Like `identifier`, it is no label."""
    nearby: str = ""
    """The text beside a control that has no label."""
    row: str = ""
    """The text of the table row or list item that holds it, with a tab between cells."""
    column: str = ""
    group: str = ""
    """The name of the fieldset, section or menu that holds it."""
    dialog: str = ""
    """The title or question of the dialog that holds it."""
    cell: str = ""
    """A spreadsheet cell's address, such as B2."""
    selectors: tuple[str, ...] = ()
    """Recorded ways to find it in a page, best first. `recording.selectors` reads them."""


class Pane(Struct, frozen=True, gc=False):
    """The tab and frame of an event that is not in the top frame of the first tab."""

    tab: int = 0
    """Tabs and pop-ups are counted from 0, in the order of their first use."""
    frame: tuple[int, ...] = ()
    """The index of each frame within its parent, from the top."""
    frame_selectors: tuple[str, ...] = ()
    """A selector for each frame's element, from the top, where the recorder gives these and no indexes."""
    frame_url: str = ""


class Place(Struct, frozen=True, gc=False):
    """Where a drag ended."""

    app: str = ""
    window: str = ""
    url: str = ""
    target: Element | None = None


class Terminal(Struct, frozen=True, gc=False):
    """How a command ended."""

    cwd: str = ""
    exit_code: int | None = None
    output: str = ""


class Tree(Struct, frozen=True, gc=False):
    """A rendered accessibility tree, or its difference from the last. Its grammar is unpublished."""

    mode: str = ""
    text: str = ""


class Event(Struct, gc=False):
    number: int
    """From 1, in source order. Nothing renumbers, so there may be gaps."""
    kind: str
    time: float | None = None
    """Seconds since the epoch."""
    app: str = ""
    window: str = ""
    url: str = ""
    text: str = ""
    """The event's own words: typed, selected, copied, run, spoken, noted, on screen, said by the app or asserted."""
    target: Element | None = None
    """The control acted on; for a drag, where it began."""
    items: tuple[Element, ...] = ()
    """What a selection chose."""
    key: str = ""
    modifiers: tuple[str, ...] = ()
    clicks: int = 1
    position: tuple[int, int] | None = None
    destination: Place | None = None
    terminal: Terminal | None = None
    tree: Tree | None = None
    bundle: str = ""
    secure: bool = False
    """The system's secure input was on."""
    frame: str = ""
    """The masked image behind a screen event, relative to the recording's folder."""
    before: str | None = None
    """What the field held before this edit began. None if the recorder did not see it."""
    form: tuple[Element, ...] = ()
    """The fields of the form that a click or key may have sent, with their final values."""
    files: tuple[str, ...] = ()
    """The attached files, each by its path or, where that is hidden, its name."""
    pane: Pane | None = None
    tone: Tone | None = None
    accepted: bool | None = None
    """Whether a dialog was accepted. A prompt's answer is the value of `target`."""
    expectation: Expectation | None = None


class Recording(Struct, weakref=True):
    id: str
    events: list[Event]
    """In source order. `chronological` gives the order in which they happened."""
    format: str = "codex"
    folder: Path | None = None
    started_at: float | None = None
    ended_at: float | None = None
    end_reason: str = ""
    hint: str = ""
    """A name that someone gave the recording. It may be wrong."""
    warnings: list[str] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)
    """Masked frames that are not on disk, by the name that their events give."""
    cut_events: list[Event] = field(default_factory=list)
    """What its recorder marked as lead-in or as trimmed. Masking learns from these, and then drops them."""

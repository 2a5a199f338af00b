"""The one event model that every reader gives."""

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


KNOWN_KINDS: Final = frozenset(kind for name, kind in vars(Kind).items() if name.isupper())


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
    """By kind: the typed burst, selected text, clipboard, command, speech, note, rows on screen or error."""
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


class Recording(Struct):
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

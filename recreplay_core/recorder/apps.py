"""What the recorder knows about kinds of apps and controls."""

import re

from recreplay_core import privacy
from recreplay_core.recorder.backend import Window
from recreplay_core.recorder.tree import Shape
from recreplay_core.recording import Element
from recreplay_core.recording.roles import TEXT_ROLES

CONTROL_ROLES = TEXT_ROLES | frozenset(
    "AXButton AXLink AXCheckBox AXRadioButton AXPopUpButton AXMenuButton AXMenuItem AXMenuBarItem AXSlider "
    "AXDisclosureTriangle AXDockItem AXDateField".split()
)
"""A click on the text or icon inside one of these is a click on it."""
TOGGLE_ROLES = frozenset({"AXCheckBox", "AXRadioButton"})
MENU_ROLES = frozenset({"AXMenu", "AXMenuItem"})
CHOICE_ROLES = frozenset({"AXPopUpButton", "AXSlider"})
_SHAPE_BY_ROLE = {
    **dict.fromkeys(CONTROL_ROLES, Shape.CONTROL),
    **dict.fromkeys((*TEXT_ROLES, *TOGGLE_ROLES, *CHOICE_ROLES, "AXDateField", "AXTimeField"), Shape.FIELD),
    **dict.fromkeys(("AXRadioGroup", "AXMenu"), Shape.GROUP),
    **dict.fromkeys(("AXTable", "AXOutline", "AXGrid"), Shape.TABLE),
    # Nothing inside these is part of a form, and a walk is shorter without them.
    **dict.fromkeys(("AXToolbar", "AXMenuBar"), Shape.CONTROL),
    "AXWindow": Shape.WINDOW,
    "AXWebArea": Shape.PAGE,
    "AXSheet": Shape.DIALOG,
    "AXRow": Shape.ROW,
    "AXCell": Shape.CELL,
    "": Shape.HIDDEN,
}

_TERMINAL_APP = re.compile(
    r"terminal|iterm|xterm|konsole|alacritty|kitty|wezterm|ghostty|^warp$|^u?rxvt|tilix|terminator"
    r"|^(?:st(?:-256color)?|foot|hyper|tabby|guake|yakuake|tilda|sakura|kgx|ptyxis)$|roxterm|putty|mintty"
    r"|powershell|^pwsh$|command processor|console window host",
    re.IGNORECASE,
)
_LONGEST_BUTTON = 30
# Up to three words with no digit, and no capital but the first letter.
_PLAIN_WORDS = re.compile(r"(?:[^\W\d_][a-zß-ÿ]*[ …]*){0,3}")


def is_password_manager(window: Window) -> bool:
    return privacy.is_password_manager(window.app, window.bundle, window.url)


def is_terminal(window: Window) -> bool:
    return bool(_TERMINAL_APP.search(window.app))


def shape_of(role: str) -> Shape:
    return _SHAPE_BY_ROLE.get(role, Shape.OTHER)


def is_field(element: Element) -> bool:
    return element.role in TEXT_ROLES


def is_plain_words(text: str) -> bool:
    """Whether it reads like "Copy password" rather than like a password."""
    return len(text) < _LONGEST_BUTTON and bool(_PLAIN_WORDS.fullmatch(text))

"""Finds a control by its role and label, in any frame of the page's own site."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import Frame, Locator, Page

from recreplay_core.recording.labels import clean_label
from recreplay_core.skills.model import Step

POLL_MS = 50
_FIELDS = ("textbox", "searchbox", "spinbutton", "combobox")
_SAME_CONTROL = {
    "fill": _FIELDS,
    "press": _FIELDS,
    "choose": (*_FIELDS, "listbox"),
    "check": ("checkbox", "switch"),
}
"""Roles that one control may report, by how it is built or which recorder saw it."""
_CLICKED_AS = {"radio": ("radio", "tab"), "cell": ("cell", "gridcell"), "menuitem": ("menuitem", "option")}
_CLICKABLE = ("button", "link", "tab", "menuitem", "option", "radio", "checkbox")
_REQUIRED = (
    r"[(（\[【]\s?(?:required|optional|obligatoire|obligatorio|pflichtfeld|必須|任意|必填|필수)\s?[)）\]】]|必須"
)
# What a label may gain without being another label: marks, icons, a count and "required".
_ORNAMENT = r"[\s*＊※:：»«›‹→←\u2600-\u27bf\ue000-\uf8ff\ud800-\udfff\ufe0f]"
_SPECIAL = re.compile(r"[^\w\s\u0080-\U0010ffff]")


class StopError(Exception):
    """The replay cannot go on without a guess."""


def label_pattern(label: str) -> re.Pattern[str]:
    """Runs in the browser, so it keeps to what Python and JavaScript read alike."""
    words = [
        _SPECIAL.sub(lambda found: f"\\x{ord(found[0]):02x}", word) for word in (clean_label(label) or label).split()
    ]
    name = r"\s+".join(words)
    return re.compile(rf"^{_ORNAMENT}*{name}(?:\s+{name})?(?:{_ORNAMENT}|{_REQUIRED}|\(\d+\))*$", re.IGNORECASE)


def candidates(frame: Frame, step: Step) -> Locator:
    role, label = step.target.role, step.target.label
    if not label:
        # An unnamed list is known by the option that it offers.
        return frame.locator("select", has=frame.locator("option", has_text=label_pattern(step.value)))
    name = label_pattern(label)
    if role == "text":
        return frame.get_by_text(name)
    roles = _SAME_CONTROL.get(step.kind) or _CLICKED_AS.get(role) or ((role,) if role else _CLICKABLE)
    found = by_roles(frame, roles, name)
    if step.kind in ("fill", "press"):
        return found.or_(frame.get_by_label(name).and_(frame.locator("input, [contenteditable]")))
    return found


def by_roles(frame: Frame, roles: tuple[str, ...], name: re.Pattern[str]) -> Locator:
    found = frame.get_by_role(cast(Any, roles[0]), name=name)
    return found.or_(by_roles(frame, roles[1:], name)) if roles[1:] else found


def the_one(page: Page, site: str, find: Callable[[Frame], Locator], what: str, seconds: float) -> Locator:
    """Waits until exactly one visible control matches. A page that is changing may show none or two for a moment."""
    deadline, count = time.monotonic() + seconds, 0
    while True:
        late = time.monotonic() > deadline
        with suppress(BrowserError):
            matches = [find(frame).filter(visible=True) for frame in page.frames if is_on(frame, site)]
            counts = [match.count() for match in matches]
            if (count := sum(counts)) == 1:
                return matches[counts.index(1)]
        if late and not is_on(page.main_frame, site):
            raise StopError(f"{what} was not looked for, as the browser is at {origin_of(page.url)} and not at {site}")
        if late:
            raise StopError(f"{what} is ambiguous: {count} controls match" if count else f"{what} is missing")
        page.wait_for_timeout(POLL_MS)


def is_on(frame: Frame, site: str) -> bool:
    if frame.url.startswith("about:") and frame.parent_frame:
        return is_on(frame.parent_frame, site)
    return not site or origin_of(frame.url) == origin_of(site)


def origin_of(url: str) -> str:
    scheme, _, rest = url.lower().partition("://")
    host = re.split(r"[/?#]", rest)[0].rpartition("@")[2]
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}" if rest else url

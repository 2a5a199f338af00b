"""Does one step on a control that has been found, and checks that it took."""

import re

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import Frame, Locator, Page

from recreplay_core.skills.model import Step
from recreplay_core.skills.replay.controls import StopError, by_roles, label_pattern, the_one

_KEYS = {
    "return": "Enter", "command": "ControlOrMeta", "control": "ControlOrMeta", "option": "Alt", "delete": "Backspace",
    "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight", "pageup": "PageUp",
    "pagedown": "PageDown",
}  # fmt: skip
_SUGGESTIONS = ("option", "menuitem", "menuitemradio")
_FORMATS = {"date": "YYYY-MM-DD", "time": "HH:MM", "month": "YYYY-MM", "datetime-local": "YYYY-MM-DDTHH:MM"}
_SHAPE = """field => field.matches("select") ? "select" : field.list ? "datalist"
    : field.matches("input:not([readonly]), textarea") ? "typed" : "menu" """
_VALUE = "field => field.value ?? field.innerText"


def act(page: Page, control: Locator | None, step: Step, seconds: float) -> None:
    if control is None or step.kind == "press":
        keys = "+".join(
            _KEYS.get(key, key.capitalize() if key[1:] else key) for key in re.split(r"\+(?=.)", step.value)
        )
        (control or page.keyboard).press(keys)
    elif step.kind == "fill":
        _fill(control, step.value)
    elif step.kind == "choose":
        _choose(page, control, step, seconds)
    elif step.kind == "check":
        control.set_checked(step.value in ("on", "true"))
    else:
        control.click(button="right" if step.value == "right" else "left", click_count=1 + (step.value == "double"))


def _fill(field: Locator, value: str) -> None:
    try:
        field.fill(value)
    except BrowserError as error:
        if "Malformed value" in error.message or "Cannot type text" in error.message:
            wanted = _FORMATS.get(field.get_attribute("type") or "", "a plain number")
            raise StopError(f"the field takes {wanted}") from None
        raise
    # A field may add its own punctuation, but one that drops characters would save another value.
    if _letters(value) not in _letters(field.evaluate(_VALUE)):
        raise StopError("the field did not keep the whole value")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _choose(page: Page, control: Locator, step: Step, seconds: float) -> None:
    shape, name = control.evaluate(_SHAPE), label_pattern(step.value)
    if shape == "select":
        _select(control, step.value)
        return
    if shape == "menu":
        control.click()
    else:
        _fill(control, step.value)
    if shape != "datalist":

        def offered(frame: Frame) -> Locator:
            return by_roles(frame, _SUGGESTIONS, name)

        the_one(page, step.target.site, offered, f"the option “{step.value}”", seconds).click()


def _select(control: Locator, value: str) -> None:
    options = control.locator("option", has_text=label_pattern(value))
    try:
        # One list may be filled after another is chosen from.
        options.first.wait_for(state="attached")
    except BrowserError:
        offered = ", ".join(filter(None, map(str.strip, control.locator("option").all_text_contents()[:20])))
        raise StopError(f"the option “{value}” is missing; the list offers: {offered}") from None
    if (count := options.count()) > 1:
        raise StopError(f"the option “{value}” is ambiguous: {count} options match")
    control.select_option(element=options.element_handle())

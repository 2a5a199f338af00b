"""Calls the scripts in page/, which run in every frame, and gives their answers types."""

import asyncio
import re
from collections.abc import Awaitable
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from playwright.async_api import ElementHandle, Frame
from playwright.async_api import Error as BrowserError

from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.gate import Gate

T = TypeVar("T")
POLL_SECONDS = 0.05
_SCRIPTS = ("names", "activity", "selectors", "find", "position", "controls", "reveal", "signs", "calendar")
_CALL = "([name, ...values]) => window.recreplay[name](...values)"
# Answers come as JSON text, since Playwright takes far longer to carry an object than a string.
_CALL_FOR_JSON = "async ([name, ...values]) => JSON.stringify((await window.recreplay?.[name](...values)) ?? null)"
_BACKSLASH_OR_HALF_A_CHARACTER = re.compile(r"(\\\\)|\\ud[89a-f][0-9a-f]{2}")


class Shape(StrEnum):
    """How a control takes a value."""

    TEXT = "text"
    NATIVE = "native"
    """A date, time, colour or slider of the browser's own."""
    SELECT = "select"
    OPENER = "opener"
    """A custom list or a picker."""
    BOX = "box"
    RADIO = "radio"
    TOGGLE = "toggle"
    FILE = "file"
    OTHER = "other"


class Facts(Struct, rename="camel"):
    id: str
    shape: Shape
    value: str
    type: str
    name: str
    hint: str
    label: str
    enabled: bool
    is_label: bool
    multiline: bool
    suggests: bool
    """It has a list of the browser's own suggestions."""
    is_combobox: bool
    submits: bool
    hears_keys: bool
    row: str = ""
    """The text of its row, if only its position told it from others."""


class Control(Struct):
    frame: Frame
    facts: Facts
    wanted: dict[str, Any] | None = None
    """How to find it again."""


class PageGoneError(Exception):
    """The page was replaced or closed during a call, or the control has left it."""


def script_named(name: str) -> str:
    return (files(__package__) / "page" / f"{name}.js").read_text(encoding="utf-8")


@cache
def page_script() -> str:
    parts = map(script_named, _SCRIPTS)
    return "\n".join(
        ["(() => {", "const api = {};", *parts, 'Object.defineProperty(window, "recreplay", { value: api });', "})()"]
    )


class InPage:
    def __init__(self, gate: Gate, seconds: float) -> None:
        self.seconds, self.clock = seconds, gate.clock

    async def call(self, frame: Frame, answer: type[T], name: str, *values: object) -> T:
        try:
            text = await self.patiently(frame.evaluate(_CALL_FOR_JSON, [name, *values]))
        except BrowserError as error:
            if "TypeError" in error.message:
                raise StopError("the page could not be read") from None
            raise PageGoneError(error.message) from None
        if text == "null" and answer is not object:
            raise PageGoneError
        # A cut in the middle of an emoji leaves half of it, which is not valid in JSON.
        text = _BACKSLASH_OR_HALF_A_CHARACTER.sub(lambda found: found[1] or "\ufffd", text)
        return msgspec.json.decode(text, type=answer)

    async def do(self, frame: Frame, name: str, *values: object) -> None:
        await self.call(frame, object, name, *values)

    async def handle(self, frame: Frame, name: str, held: str) -> ElementHandle:
        try:
            element = (await self.patiently(frame.evaluate_handle(_CALL, [name, held]))).as_element()
        except BrowserError:
            raise PageGoneError from None
        if element is None:
            raise PageGoneError
        return element

    async def patiently(self, work: Awaitable[T]) -> T:
        """A call into a page never returns while the page is frozen or waits for its next document."""
        task, deadline = asyncio.ensure_future(work), self.clock() + self.seconds + 1
        try:
            while not task.done():
                if (left := deadline - self.clock()) <= 0:
                    raise StopError(f"the app did not answer within {self.seconds:g} s")
                await asyncio.wait([task], timeout=left)
            return task.result()
        finally:
            task.cancel()

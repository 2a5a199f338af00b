"""Checks an assertion that was recorded."""

import asyncio

from recreplay_core.recording.model import Expectation
from recreplay_core.skills.replay.browser.finding import Finder, wanted_by
from recreplay_core.skills.replay.browser.inpage import POLL_SECONDS, InPage
from recreplay_core.skills.replay.browser.tabs import Tabs
from recreplay_core.skills.replay.driver import StopError
from recreplay_core.skills.replay.script import Move
from recreplay_core.skills.replay.value_forms import same_value, shows
from recreplay_core.text import one_line


async def require(move: Move, finder: Finder, tabs: Tabs, inpage: InPage) -> None:
    deadline = inpage.clock() + inpage.seconds
    while problem := await _problem(move, finder, tabs):
        if inpage.clock() > deadline:
            raise StopError(problem)
        await asyncio.sleep(POLL_SECONDS)


async def _problem(move: Move, finder: Finder, tabs: Tabs) -> str:
    step, page = move.step, tabs.page
    if step.expectation in (Expectation.URL, Expectation.TITLE):
        actual = page.url if step.expectation is Expectation.URL else await page.title()
        return "" if shows(step.value, actual) else f"it is “{actual}”"
    wanted = wanted_by(move)
    if not any(wanted[key] for key in ("label", "nearby", "row", "identifier", "name")) and not step.target.selectors:
        wanted["selectors"] = [{"syntax": "css", "parts": ["body"]}]
    seen = await finder.look(move, wanted)
    if step.expectation is Expectation.ABSENT:
        return "it is shown" if seen.count else ""
    if seen.control is None:
        return "" if seen.count and step.expectation in (Expectation.VISIBLE, None) else "it is not shown"
    actual = seen.control.facts.value
    match step.expectation:
        case Expectation.CHECKED | Expectation.UNCHECKED:
            holds = (actual == "on") == (step.expectation is Expectation.CHECKED)
        case Expectation.TEXT:
            holds = shows(step.value, actual)
        case Expectation.VALUE:
            holds = same_value(step.value, actual, move.value_type)
        case _:
            holds = True
    return "" if holds else f"it is “{one_line(actual, 200)}”"

"""Turns presses and releases into clicks, right clicks, drags and selections."""

import re
from dataclasses import dataclass
from math import dist

from msgspec import structs

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Button, Point, Press, Release, Sight
from recreplay_core.recorder.guard import HIDDEN, Guard
from recreplay_core.recorder.keyboard import SETTLE_SECONDS
from recreplay_core.recorder.lookups import Lookups
from recreplay_core.recorder.outbox import Draft, Outbox
from recreplay_core.recorder.selection import Selection
from recreplay_core.recording import Element, Event, Kind, Place

PREVIEW_LIMIT = 500
STALE_SECONDS = 1.0
"""A lookup this long after a press would describe a screen that has moved on."""
_DRAG_DISTANCE = 8
_SLIP_DISTANCE = 24
"""A button is still pressed by a hand that moves this far. Any further, and it may be a card that is dragged."""
_OPEN_A_MENU = frozenset({"AXPopUpButton", "AXMenuButton", "AXMenuBarItem", *apps.MENU_ROLES})
_PRESSED_ROLES = frozenset({"AXButton", "AXDisclosureTriangle", *apps.TOGGLE_ROLES, *_OPEN_A_MENU})
_DOUBLE_CLICK_SECONDS = 0.5
_LONGEST_PRESS_SECONDS = 30
_TOGGLE_SECONDS = 1.5
_MAY_OPEN_A_LIST = ("AXLink", "AXButton", "AXMenuButton")
_QUOTED = re.compile(r'["“„«「](.+?)["”“»」]')


@dataclass
class _Pressed:
    press: Press
    sight: Sight
    clicks: int
    opener: Sight | None = None
    """The link or button that was clicked just before."""

    @property
    def role(self) -> str:
        return self.sight.element.role if self.sight.element else ""

    def is_click_until(self, release: Release) -> bool:
        farthest = _SLIP_DISTANCE if self.role in _PRESSED_ROLES else _DRAG_DISTANCE
        return self.press.button is not Button.LEFT or dist(release.position, self.press.position) < farthest


class Pointer:
    def __init__(self, lookups: Lookups, outbox: Outbox, guard: Guard, selection: Selection) -> None:
        self._lookups, self._outbox, self._guard, self._selection = lookups, outbox, guard, selection
        self._position: Point | None = None
        self._hovered: tuple[Point, Sight] | None = None
        self._held: _Pressed | None = None
        self._last: _Pressed | None = None

    @property
    def is_down(self) -> bool:
        return self._held is not None

    @property
    def knows_hover(self) -> bool:
        return self._hovered is not None and self._hovered[0] == self._position

    def move(self, position: Point) -> None:
        self._position = position

    def hover(self) -> tuple[Point, Sight] | None:
        """Looks under the pointer ahead of a click, which may destroy its control before that can be asked about."""
        sight = self._position and self._lookups.at(self._position)
        return (self._position, sight) if self._position and sight and sight.element else None

    def expect(self, hovered: tuple[Point, Sight] | None) -> None:
        self._hovered = hovered

    def press(self, press: Press, now: float) -> Sight:
        self.let_go()
        last, self._position = self._last, press.position
        is_repeat = (
            last is not None
            and press.time - last.press.time < _DOUBLE_CLICK_SECONDS
            and dist(press.position, last.press.position) < _DRAG_DISTANCE
            and press.button is last.press.button is Button.LEFT
        )
        if last and is_repeat:
            self._held = _Pressed(press, last.sight, last.clicks + 1)
        else:
            self._held = _Pressed(press, self._sight_at(press.position, now - press.time), 1)
            if last and last.role in _MAY_OPEN_A_LIST:
                self._held.opener = last.sight
        self._last, self._hovered = self._held, None
        return self._held.sight

    def chooses_from_menu(self, release: Release, now: float) -> bool:
        """Whether the press opened a menu, and the button was held until the pointer was on an item."""
        held = self._held
        if held is None or dist(release.position, held.press.position) < _DRAG_DISTANCE:
            return False
        if held.press.button is not Button.RIGHT and held.role not in _OPEN_A_MENU:
            return False
        end = self._sight_at(release.position, now - release.time)
        # The menu is closing, and may not answer a second time.
        self._hovered = release.position, end
        return end.element is not None and end.element.role == "AXMenuItem" and end.handle != held.sight.handle

    def release(self, release: Release, now: float) -> None:
        held = self._held
        if held is None or held.is_click_until(release):
            self.let_go(release.time)
            return
        self._held = self._last = None
        end = self._sight_at(release.position, now - release.time)
        drag = _event(Kind.DRAG, held)
        if not self._guard.is_own(end.window):
            drag.destination = Place(end.window.app, end.window.title, end.window.url, _brief(end.element))
        if end.handle != held.sight.handle:
            self._notice_drop(end, release.time)
        self._add_selection(held, release.time, otherwise=[(drag, held.sight)])

    def let_go_if_stuck(self, now: float) -> None:
        if self._held and now - self._held.press.time > _LONGEST_PRESS_SECONDS:
            self.let_go(now)

    def let_go(self, time: float | None = None) -> None:
        """Writes the press as a click, also when its release never came."""
        held, self._held = self._held, None
        if held is None:
            return
        time = time or held.press.time
        click = _event(Kind.CONTEXT_MENU if held.press.button is Button.RIGHT else Kind.CLICK, held)
        if held.press.button is Button.MIDDLE:
            self._add_middle_click(click, held)
        elif click.kind == Kind.CLICK and click.target and click.target.role in apps.TOGGLE_ROLES:
            self._add_toggle(click, click.target, held.sight, time)
        elif held.opener and click.target and click.target.role == "AXMenuItem":
            self._add_choice(click, click.target, held, held.opener, time)
        elif _is_unnamed_pane(held.sight):
            self._add_on_pane(click, held.sight, time)
        else:
            self._outbox.add(click, held.sight)
        if held.clicks > 1:
            self._add_selection(held, time, otherwise=[])

    def _sight_at(self, position: Point, age: float) -> Sight:
        if self._hovered and self._hovered[0] == position:
            return self._hovered[1]
        return (self._lookups.at(position) if age < STALE_SECONDS else None) or Sight()

    def _add_middle_click(self, click: Event, held: _Pressed) -> None:
        """It opens a link or an item in a new tab, and on X11 it pastes. It presses no button."""
        if held.role not in _PRESSED_ROLES:
            self._outbox.add(click, held.sight)
        if self._notice_drop(held.sight, held.press.time):
            self._outbox.add(Event(0, Kind.TEXT, click.time, target=held.sight.element), held.sight)

    def _notice_drop(self, control: Sight, moment: float) -> bool:
        if apps.is_terminal(control.window) and not (control.secure or self._guard.is_own(control.window)):
            self._guard.notice_drop_in_terminal(control.window, self._selection.latest(), moment)
        return control.secure and self._guard.notice_drop(control, self._selection.latest())

    def _add_toggle(self, click: Event, before: Element, sight: Sight, time: float) -> None:
        """A click on a checkbox carries the state that it leads to."""

        def drafts(now: float) -> list[Draft] | None:
            value = self._lookups.value(sight)
            if value is not None and value == before.value and now < time + _TOGGLE_SECONDS:
                return None
            click.target = structs.replace(before, value=value)
            return [(click, sight)]

        self._outbox.hold(drafts)

    def _add_choice(self, click: Event, item: Element, held: _Pressed, opener: Sight, time: float) -> None:
        """A custom list may be marked only as a link or a button. It counts as a list if it then shows the choice."""

        def drafts(now: float) -> list[Draft] | None:
            if now < time + SETTLE_SECONDS:
                return None
            if not (item.title and (pop_up := self._lookups.as_pop_up(opener, item.title))):
                return [(click, held.sight)]
            return [(click, held.sight), (Event(0, Kind.SELECTION, time, target=pop_up.element, items=(item,)), pop_up)]

        self._outbox.hold(drafts)

    def _add_on_pane(self, click: Event, sight: Sight, time: float) -> None:
        """Some file managers hide their icons from the tree, but quote the selected one in the status bar."""

        def drafts(now: float) -> list[Draft] | None:
            if now < time + SETTLE_SECONDS:
                return None
            if click.target and (quoted := _QUOTED.match(self._lookups.status_line(sight))):
                click.target = structs.replace(click.target, nearby=quoted[1])
            return [(click, sight)]

        self._outbox.hold(drafts)

    def _add_selection(self, held: _Pressed, time: float, otherwise: list[Draft]) -> None:
        def drafts(now: float) -> list[Draft] | None:
            if now < time + SETTLE_SECONDS:
                return None
            if not (text := self._selection.take_new()):
                return otherwise
            text = HIDDEN if self._guard.is_private(held.sight) else self._guard.without_secrets(text)
            target = _brief(held.sight.element)
            return [(Event(0, Kind.SELECTION, time, text=text[:PREVIEW_LIMIT], target=target), held.sight)]

        self._outbox.hold(drafts)


def _event(kind: str, held: _Pressed) -> Event:
    press, target = held.press, _brief(held.sight.element)
    if target and (held.sight.secure or apps.is_terminal(held.sight.window)) and apps.is_field(target):
        # A placeholder here would say that the field was already filled in; a terminal's value is its whole history.
        target = structs.replace(target, value=None)
    return Event(
        0, kind, press.time, target=target, modifiers=press.modifiers, clicks=held.clicks, position=press.position
    )


def _is_unnamed_pane(sight: Sight) -> bool:
    element = sight.element
    return bool(element and element.role == "AXGroup" and not (element.title or sight.window.url or sight.secure))


def _brief(element: Element | None) -> Element | None:
    return element and structs.replace(element, value=element.value and element.value[:PREVIEW_LIMIT])

"""Turns raw input into events. It runs on its own thread, so that input never waits for it."""

import time
from collections import deque
from collections.abc import Callable
from math import inf
from queue import Empty, SimpleQueue

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import (
    Backend,
    Button,
    Gap,
    HiddenLine,
    Input,
    Key,
    Move,
    Press,
    Release,
    Scroll,
    Sight,
    Window,
)
from recreplay_core.recorder.guard import Guard
from recreplay_core.recorder.keyboard import SETTLE_SECONDS, Keyboard
from recreplay_core.recorder.lookups import Lookups
from recreplay_core.recorder.outbox import Outbox
from recreplay_core.recorder.pointer import PREVIEW_LIMIT, STALE_SECONDS, Pointer
from recreplay_core.recorder.selection import Selection
from recreplay_core.recorder.watcher import Watcher
from recreplay_core.recording import Event, Kind
from recreplay_core.recording.roles import FILE_INPUT

_BUSY_SECONDS = 0.03
_IDLE_SECONDS = 0.2
_STAY_BUSY_SECONDS = 0.3
_WIND_DOWN_SECONDS = 0.15
_TYPING_SECONDS = 0.15
_HOVER_SECONDS = 0.09
# A password manager may hide itself as it copies.
_SECRET_COPY_SECONDS = 2.0


class Interpreter:
    def __init__(self, backend: Backend, write: Callable[[Event], None], guard: Guard) -> None:
        self.caught_up_at = self.visible_at = 0.0
        self.visible: Sight | None = None
        """The focus as last seen, unless it is unknown or must not be pictured."""
        self._guard, self._lookups, self._outbox = guard, Lookups(backend, guard), Outbox(write, guard)
        self._keyboard = Keyboard(self._lookups, self._outbox)
        self._selection = Selection(self._lookups)
        self._pointer = Pointer(self._lookups, self._outbox, guard, self._selection)
        self._watcher = Watcher(self._lookups, self._outbox, self._keyboard.is_editing)
        self._outbox.on_send = self._watcher.note
        self._queue: SimpleQueue[Input | Event | None] = SimpleQueue()
        self._acted_at = self._looked_at = self._secret_shown_at = -inf
        self._typed_at = self._handled_at = self._hovered_at = -inf
        self._focus = Sight()
        self._window = Window()
        self._window_since: float | None = None
        self._turning_points: deque[None] = deque()
        """One entry for each waiting input that may move the focus. What is seen meanwhile is newer, and dropped."""
        self._unlabelled = 0
        # What was copied before the recording is no part of it, but a secret among it must be known.
        if clip := self._lookups.clipboard():
            guard.screen_clip(clip, private=False)

    def report(self, item: Input | Event) -> None:
        """Takes raw input or a finished event, from any thread."""
        if _may_change_the_screen(item):
            self._turning_points.append(None)
        elif isinstance(item, Key):
            self._typed_at = item.time
        self._queue.put(item)

    def stop(self) -> None:
        self._lookups.deadline = time.monotonic() + _WIND_DOWN_SECONDS
        self._queue.put(None)

    def run(self) -> None:
        self.look(time.time())
        while True:
            is_busy = self._outbox or self._watcher.is_owed or time.time() - self._acted_at < _STAY_BUSY_SECONDS
            try:
                if (item := self._queue.get(timeout=_BUSY_SECONDS if is_busy else _IDLE_SECONDS)) is None:
                    break
                if _may_change_the_screen(item):
                    self._turning_points.pop()
                self.handle(item, time.time())
            except Empty:
                item = None
            is_due = isinstance(item, Key | None) or time.time() - self._looked_at > _IDLE_SECONDS
            if is_due and self._queue.empty():
                self.look(time.time())
        self.finish(time.time())

    def handle(self, item: Input | Event, now: float) -> None:
        match item:
            case Event():
                self._outbox.add(item)
            case Move():
                self._pointer.move(item.position)
                self._watcher.is_owed = True
            case Scroll():
                self._pointer.expect(None)
            case Press():
                self._press(item, now)
            case Release():
                self._release(item, now)
            case Key():
                self._pointer.expect(None)
                self._key(item)
                self._handled_at = item.time
            case HiddenLine():
                self._guard.notice_password(item.text)
            case Gap():
                self._outbox.add(Event(0, Kind.ERROR, item.time, text=item.reason))
        if not isinstance(item, Scroll):
            self._acted_at = now
        self._outbox.flush(now)

    def look(self, now: float) -> None:
        self._looked_at, timeouts = now, self._lookups.timeouts
        self._keyboard.refresh()
        self._pointer.let_go_if_stuck(now)
        if not self._pointer.is_down:
            self._look_at_focus(now)
        self._look_under_pointer(now)
        if self._pointer.is_down:
            self._watcher.is_owed = False
        elif self._queue.empty():
            self._watcher.look(self._focus, now)
            if self._queue.empty() and not self._outbox:
                self._selection.look(now)
        self._outbox.flush(now)
        self._guard.settle_pastes(now)
        is_behind = self._outbox or self._watcher.is_owed or self._lookups.timeouts > timeouts
        if self._queue.empty() and not is_behind and self._window_since is None:
            self.caught_up_at = now

    def finish(self, now: float) -> None:
        self._pointer.let_go()
        self._look_at_focus(now)
        self._keyboard.leave(now)
        if self._window_since is not None:
            self._outbox.add(Event(0, Kind.WINDOW, self._window_since), Sight(self._window))
        if self._unlabelled:
            note = f"{self._unlabelled:,} clicks came faster than their controls could be looked up"
            self._outbox.add(Event(0, Kind.ERROR, now, text=note))
        if self._lookups.fault:
            self._outbox.add(Event(0, Kind.ERROR, now, text=f"a lookup failed with {self._lookups.fault}"))
        self._outbox.flush(inf)
        self._guard.settle_pastes(inf)
        self._lookups.close()

    def _press(self, press: Press, now: float) -> None:
        sight = self._pointer.press(press, now)
        if sight.element is None and now - press.time >= STALE_SECONDS:
            self._unlabelled += 1
        self._note_secrets(sight, now)
        self._keyboard.follow_click(sight, press.time)
        if may_send := _is_button(sight) and press.button is Button.LEFT:
            self._watcher.expect_sending(sight, press.time)
        self._watcher.notice_input(press.time, may_send=may_send)

    def _release(self, release: Release, now: float) -> None:
        if self._pointer.chooses_from_menu(release, now):
            self._press(Press(release.position, time=release.time), now)
        self._pointer.release(release, now)
        self._lookups.forget_contexts()
        self._selection.notice_input(release.time)
        self._watcher.is_owed = True

    def _key(self, key: Key) -> None:
        self._selection.notice_input(key.time)
        self._keyboard.press(key)
        if presses := key.key == "return" or (key.key == "space" and _is_button(self._keyboard.focus)):
            self._watcher.expect_sending(self._keyboard.focus, key.time)
        if _may_change_the_screen(key):
            self._lookups.forget_contexts()
        self._watcher.notice_input(key.time, may_send=presses or not key.is_plain)

    def _look_at_focus(self, now: float) -> None:
        self._look_at_clipboard(now)
        sight = self._lookups.focus()
        self._focus = sight or Sight()
        self._guard.notice_focus(self._focus, now)
        self.visible = None if sight is None or self._guard.is_private(sight) else sight
        self.visible_at = now
        if sight is None:
            return
        self._note_secrets(sight, now)
        if not self._turning_points:
            self._keyboard.see(sight, now, ahead=self._typed_at > self._handled_at)
            self._follow_window(sight, now)

    def _follow_window(self, sight: Sight, now: float) -> None:
        """A window counts once it holds still: while a page loads, its title and address change one by one."""
        if sight.window != self._window:
            self._window, self._window_since = sight.window, now
        elif self._window_since is not None and now - self._window_since >= SETTLE_SECONDS:
            self._outbox.add(Event(0, Kind.WINDOW, self._window_since), sight)
            self._window_since = None

    def _look_under_pointer(self, now: float) -> None:
        is_due = not self._pointer.knows_hover or now - self._hovered_at > _HOVER_SECONDS
        if is_due and self._queue.empty() and time.time() - self._typed_at > _TYPING_SECONDS:
            hovered, self._hovered_at = self._pointer.hover(), now
            if self._queue.empty():
                self._pointer.expect(hovered)

    def _look_at_clipboard(self, now: float) -> None:
        if (clip := self._lookups.clipboard()) is None:
            return
        source = self._lookups.focus() or self._keyboard.focus
        self._note_secrets(source, now)
        private = source.secure or now - self._secret_shown_at < _SECRET_COPY_SECONDS
        if text := self._guard.screen_clip(clip, private=private):
            self._outbox.add(Event(0, Kind.CLIPBOARD, now, text=text[:PREVIEW_LIMIT]), self._keyboard.focus)

    def _note_secrets(self, sight: Sight, now: float) -> None:
        if apps.is_password_manager(sight.window):
            self._secret_shown_at = now


def _is_button(sight: Sight) -> bool:
    return sight.element is not None and sight.element.role == "AXButton" and sight.element.subrole != FILE_INPUT


def _may_change_the_screen(item: Input | Event) -> bool:
    if isinstance(item, Key):
        return not (item.is_plain and (len(item.key) <= 1 or item.key in ("space", "backspace")))
    return isinstance(item, Press)

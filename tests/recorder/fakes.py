"""A scripted screen, and a person who works it on a clock of their own."""

from dataclasses import dataclass, replace

from recreplay_core.recorder.backend import Clip, Key, Move, NoDesktop, Press, Release, Sight, Window
from recreplay_core.recorder.guard import Guard
from recreplay_core.recorder.interpreter import Interpreter
from recreplay_core.recording import Element, Kind
from recreplay_core.recording.summary import summarise
from recreplay_core.recording.writer import encode_event
from tests.support import START

BROWSER = Window("Browser", "Orders", "https://shop.example/orders", pid=10, handle="w1", bounds=(0, 0, 200, 100))


@dataclass(eq=False)
class Control:
    title: str
    role: str = "AXTextField"
    value: str | None = ""
    subrole: str = ""
    window: Window = BROWSER
    is_gone: bool = False


def button(title, **more):
    return Control(title, "AXButton", None, **more)


class FakeBackend(NoDesktop):
    def __init__(self):
        self.focused = self.pointed = self.clip = self.failure = self.report = None
        self.window, self.selected = BROWSER, ""
        self.echoes = False

    def attach(self, report):
        self.report = report

    def focus(self):
        return self._sight(self.focused)

    def at(self, position):
        return self._sight(self.pointed)

    def value(self, control):
        assert not control.subrole, "a password was read"
        return None if control.is_gone else control.value

    def selection(self):
        return self.selected

    def clipboard(self):
        clip, self.clip = self.clip, None
        return clip

    def _sight(self, control):
        if self.failure:
            self.failure()
        if control is None or control.is_gone:
            return Sight(self.window, echoes=self.echoes)
        secure = bool(control.subrole)
        element = Element(control.role, control.subrole, control.title, value=None if secure else control.value)
        return Sight(control.window, element, control, secure)


class Person:
    def __init__(self, backend=None, own_pids=()):
        self.screen, self.events, self.now = backend or FakeBackend(), [], START
        self.interpreter = Interpreter(self.screen, self.events.append, Guard(own_pids))
        self._x = 0

    def do(self, item):
        self.now += 0.01
        self.interpreter.handle(replace(item, time=self.now), self.now)

    def wait(self, seconds=0.4):
        for _ in range(round(seconds / 0.1)):
            self.now += 0.1
            self.interpreter.look(self.now)

    def point(self, control, distance=50):
        self._x += distance
        self.screen.pointed = control
        self.do(Move((self._x, 0)))
        self.wait(0.1)

    def tap(self, **more):
        self.do(Press((self._x, 0), **more))
        self.do(Release((self._x, 0)))

    def click(self, control, **more):
        self.point(control)
        self.tap(**more)
        self.screen.focused = control
        self.wait()

    def drag(self, source, target, selects=None, distance=50, **more):
        self.point(source)
        self.do(Press((self._x, 0), **more))
        self.screen.selected = selects or self.screen.selected
        self.point(target, distance)
        self.do(Release((self._x, 0)))
        self.wait()

    def press(self, keys):
        *modifiers, key = keys.split("+")
        self.do(Key(key, tuple(modifiers)))

    def type(self, text, shows=None):
        for character in text:
            self.do(Key("space" if character == " " else character))
        if (field := self.screen.focused) and field.value is not None:
            field.value = field.value + text if shows is None else shows
        self.wait(0.1)

    def copy(self, text, concealed=False):
        self.screen.clip = Clip(text, concealed)
        self.wait()

    def paste(self, text):
        self.press("command+v")
        self.screen.focused.value += text
        self.wait()

    def finish(self):
        """What was recorded, apart from windows, in words."""
        self.interpreter.finish(self.now)
        return [summarise(event) for event in self.events if event.kind != Kind.WINDOW]

    @property
    def stored(self):
        return b"".join(map(encode_event, self.events)).decode()

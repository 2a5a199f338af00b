"""The first pass: events become actions, and a field's keystrokes become its value."""

from collections.abc import Iterable

from recreplay_core.describe.rules.english import has_unspaced_script
from recreplay_core.describe.rules.places import Spot, shows_edits, spot_at, steady_title
from recreplay_core.describe.rules.task import Action, Drops, Note, Status, Verb
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.fields import FieldValues, field_key, is_backspace, is_command
from recreplay_core.recording.labels import clean_label, label_of
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.recording.urls import without_tracking

_PACE_WITHOUT_A_CLOCK = 3.0
_MENU_ROLES = frozenset({"AXMenuItem", "AXMenu", "AXPopUpButton", "AXComboBox"})
_ITEM_ROLES = frozenset({"AXRow", "AXCell", "AXImage", "AXStaticText", "AXGroup", "AXTextField", ""})
_NOT_FIELDS = frozenset({"AXWebArea", "AXWindow", "AXButton", "AXLink", "AXCheckBox"})
_MOVING_KEYS = frozenset("tab up down left right home end pageup pagedown space".split())
_WINDOW_KEYS = frozenset("w t l m h q `".split())
_IGNORED = {
    Kind.STARTED: "start or end of the recording",
    Kind.ENDED: "start or end of the recording",
    Kind.ERROR: "failed, so it changed nothing",
    Kind.TERMINAL_SCREEN: "terminal redraw",
}


def read_actions(events: Iterable[Event], drops: Drops) -> tuple[list[Action], list[Note]]:
    reader = _Reader(drops)
    reader.read(events)
    return reader.actions, reader.notes


class _Reader:
    def __init__(self, drops: Drops) -> None:
        self.actions: list[Action] = []
        self.notes: list[Note] = []
        self._drops = drops
        self._spot = Spot()
        self._spots: dict[tuple[str, str], Spot] = {}
        self._now = 0.0
        self._values = FieldValues()
        self._typing: Action | None = None
        self._typing_in: tuple[str, ...] = ()
        self._composing = False

    def read(self, events: Iterable[Event]) -> None:
        handlers = {
            Kind.CLICK: self._click,
            Kind.CONTEXT_MENU: self._click,
            Kind.DRAG: self._drag,
            Kind.TEXT: self._type,
            Kind.SUBMIT: self._submit,
            Kind.SHORTCUT: self._shortcut,
            Kind.SELECTION: self._select,
            Kind.CLIPBOARD: self._copy,
            Kind.COMMAND: self._run,
        }
        clock: float | None = None
        for event in events:
            if (time := event.time) is None:
                self._now += _PACE_WITHOUT_A_CLOCK
            else:
                self._now += time - clock if clock is not None and time > clock else 0
                clock = time
            if (kind := event.kind) == Kind.WINDOW:
                self._visit(event)
            elif handle := handlers.get(kind):
                if event.app:
                    self._move_to(event)
                handle(event)
            elif kind in (Kind.MARKER, Kind.NARRATION):
                self.notes.append(Note(event.number, self._now, event.text, kind == Kind.NARRATION))
            elif kind == Kind.SCREEN:
                self.actions.append(Action(Verb.SEE, self._spot, [event.number], self._now, value=event.text))
            else:
                self._drops.add_events(_IGNORED.get(kind, "not an action"), [event.number])

    def _add(self, verb: str, event: Event, value: str = "") -> Action:
        action = Action(verb, self._spot, [event.number], self._now, label_of(event.target), value, event.target)
        self.actions.append(action)
        self._typing = None
        return action

    def _visit(self, event: Event) -> None:
        self._move_to(event)
        last = self.actions[-1] if self.actions else None
        if last is None or (last.verb == Verb.VISIT and last.events and "?" in event.url and _is_tracked(event)):
            self._drops.add_events("tracking parameters" if last else "no window", [event.number])
            return
        if "?" in event.url and _is_tracked(event):
            self._drops.add_events("tracking parameters", [])
        last.events.append(event.number)
        if last.verb == Verb.VISIT and event.window != self._spot.title and shows_edits(event.window):
            last.status = Status.EDITED

    def _move_to(self, event: Event) -> None:
        """Adds a visit if the event is somewhere new. What it leaves unsaid, such as the address, is as it was."""
        here, app, title, url = self._spot, event.app, event.window, event.url
        if title != here.title:
            title = steady_title(title)
        if url != here.url and "?" in url:
            url = without_tracking(url)
        same_app = app == here.app
        if same_app and title in ("", here.title) and url in ("", here.url):
            return
        spot = self._spots.get((app, title))
        if spot is None or (url and url != spot.url):
            spot = self._spots[app, title] = spot_at(app, title, url)
        self._spot = spot
        last = self.actions[-1] if self.actions else None
        # A page's title and address arrive one after the other.
        completes = same_app and ((title == here.title and not here.url) or (url == here.url and not here.title))
        if last and last.verb == Verb.VISIT and (completes or (same_app and self._arrives_late(last, spot))):
            last.spot = spot
        elif not (event.kind == Kind.TEXT and self._typing and self._typing_in == field_key(event)):
            self.actions.append(Action(Verb.VISIT, spot, [], self._now))
            self._typing = None

    def _arrives_late(self, visit: Action, spot: Spot) -> bool:
        """Whether the page only tidied its address."""
        same_page = spot.url.partition("?")[0] == visit.spot.url.partition("?")[0]
        return spot.title == visit.spot.title and self._now - visit.time < (3 if same_page else 1)

    def _click(self, event: Event) -> None:
        self._values.after(event)
        target = event.target or Element()
        if event.kind == Kind.CONTEXT_MENU:
            self._add(Verb.CONTEXT, event)
        elif target.role.lower() == "axcheckbox" and target.subrole != "AXToggleButton":
            self._add(Verb.TOGGLE, event, "on").typed = target.value or ""
        else:
            self._add(Verb.CLICK, event).status = Status.DOUBLE if event.clicks > 1 else ""

    def _drag(self, event: Event) -> None:
        end = event.destination
        drag = self._add(Verb.DRAG, event, (label_of(end.target) or end.window or end.app) if end else "")
        drag.arrival = spot_at(end.app, end.window, end.url) if end and end.app not in ("", event.app) else None

    def _type(self, event: Event) -> None:
        value = self._values.after(event) or ""
        if event.target and event.target.role in _NOT_FIELDS and len(event.text) == 1:
            self._add(Verb.KEYS, event, event.text)
        else:
            self._edit(event, value)

    def _edit(self, event: Event, value: str) -> None:
        key, typing = field_key(event), self._typing
        if typing is None or key != self._typing_in:
            typing = self._add(Verb.ENTER, event)
            self._typing, self._typing_in, self._composing = typing, key, False
        else:
            typing.events.append(event.number)
        # An input method replaces what the keys spelled.
        rewritten = not value.startswith(typing.value) or (event.text.isascii() and event.text.isalpha())
        self._composing = (self._composing or rewritten) and has_unspaced_script(value[-1:])
        if typing.value and not value:
            typing.status = Status.INTERRUPTED
        typing.value = value

    def _submit(self, event: Event) -> None:
        self._values.after(event)
        if _presses_a_control(event):
            self._click(event)
            return
        if event.key == "space":
            self._pass_over(event)
            return
        shown = event.target.value if event.target else None
        if (typing := self._typing) and shown and shown != typing.value and field_key(event) == self._typing_in:
            self._edit(event, shown)
            typing.events.pop()
        if typing and self._composing:
            self._drops.add_events("input-method composition", [event.number])
            self._composing = False
        else:
            self._add(Verb.SUBMIT, event)

    def _shortcut(self, event: Event) -> None:
        value, typing = self._values.after(event), self._typing
        in_field = event.target is not None and event.target.role in TEXT_ROLES
        shown = event.target.value if event.target and in_field else None
        key = event.key.removeprefix("arrow")
        if is_command(event, "c") or is_command(event, "x"):
            copy = self._add(Verb.COPY, event)
            copy.status = Status.INFERRED
            if not in_field:
                copy.label, copy.target = "", None
        elif is_command(event, "v"):
            self._add(Verb.PASTE, event).typed = value or ""
        elif typing and value is not None:
            self._edit(event, value)
        elif typing and shown is not None and (key == "space" or is_command(event, "z")) and shown != typing.value:
            self._edit(event, shown)
        elif key == "space" and _presses_a_control(event):
            self._click(event)
        elif event.modifiers and key in _WINDOW_KEYS:
            self._drops.add_events("switched or closed a window", [event.number])
            self._typing = None
        elif key in _MOVING_KEYS or not key or (in_field and (is_backspace(event) or is_command(event, "a"))):
            self._pass_over(event)
            self._typing = None if key == "tab" else typing
        else:
            self._add(Verb.KEYS, event, "+".join([*event.modifiers, key]))

    def _select(self, event: Event) -> None:
        role = event.target.role if event.target else ""
        item = event.items[0] if event.items else None
        if item and (item.role == "AXMenuItem" or (role in _MENU_ROLES and item.role != "AXTabButton")):
            self._add(Verb.CHOOSE, event, clean_label(item.title) or item.value or label_of(item))
        elif item and item.role in _ITEM_ROLES:
            selection = self._add(Verb.SELECT, event, "\t".join(item.value or "" for item in event.items).strip())
            selection.label, selection.target = ", ".join(filter(None, map(label_of, event.items))), item
        elif event.text.strip() and not self._typing:
            self._add(Verb.SELECT, event, event.text).label = ""
        else:
            self._pass_over(event)

    def _pass_over(self, event: Event) -> None:
        if self._typing:
            self._typing.events.append(event.number)
        else:
            self._drops.add_events("moved the cursor or focus", [event.number])

    def _copy(self, event: Event) -> None:
        self._values.after(event)
        self.actions.append(Action(Verb.COPY, self._spot, [event.number], self._now, "", event.text))
        self._typing = None

    def _run(self, event: Event) -> None:
        run = Action(Verb.RUN, self._spot, [event.number], self._now, "", event.text.strip(), terminal=event.terminal)
        self.actions.append(run)
        self._typing = None


def _presses_a_control(event: Event) -> bool:
    """Space or Return on a focused button is a click."""
    role = event.target.role if event.target else ""
    return not event.modifiers and (role in ("AXButton", "AXLink") or (role == "AXCheckBox" and event.key == "space"))


def _is_tracked(event: Event) -> bool:
    return without_tracking(event.url) != event.url

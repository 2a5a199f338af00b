"""The first pass: events become actions, and a field's keystrokes become its value."""

from collections.abc import Iterable

from recreplay_core.recording import Element, Event, Kind, Place
from recreplay_core.recording.edits import Edit, Edits
from recreplay_core.recording.fields import is_backspace, is_command, is_paste_key, presses_its_control, state_of
from recreplay_core.recording.labels import clean_label, is_file_input, label_of
from recreplay_core.recording.roles import BOX_ROLES, TEXT_ROLES
from recreplay_core.recording.titles import shows_edits, steady_title
from recreplay_core.recording.urls import without_tracking
from recreplay_core.task.model import NO_TARGET, Action, Effect, Note, Omission, Omitted, Verb
from recreplay_core.task.outcomes import refusal_asserted
from recreplay_core.task.places import Spot, spot_at
from recreplay_core.task.slips import MOVING_KEYS
from recreplay_core.task.topics import has_unspaced_script
from recreplay_core.text import one_line

_PACE_WITHOUT_A_CLOCK = 3.0
_TICK = 1e-5
"""Parts events whose times tie or run backwards."""
_MENU_ROLES = {"AXMenuItem", "AXMenu", "AXPopUpButton", "AXComboBox"}
_ITEM_ROLES = {"AXRow", "AXCell", "AXImage", "AXStaticText", "AXGroup", "AXTextField", ""}
_NOT_FIELDS = {"AXWebArea", "AXWindow", "AXButton", "AXLink", "AXCheckBox"}
_ACTS = {
    Kind.CLICK, Kind.TEXT, Kind.SUBMIT, Kind.SHORTCUT, Kind.SELECTION, Kind.CONTEXT_MENU,
    Kind.DRAG, Kind.FIELD, Kind.COMMAND, Kind.CLIPBOARD, Kind.ATTACH, Kind.DIALOG,
}  # fmt: skip
_WINDOW_KEYS = set("w t l m h q ` tab".split())


class Reader:
    def __init__(self, omitted: Omitted) -> None:
        self.notes: list[Note] = []
        self.asides: list[tuple[float, Event]] = []
        """Hovers and assertions, which are given to their neighbours once those are known."""
        self._actions: list[Action] = []
        self._omitted = omitted
        self._spot = Spot()
        self._spots: dict[tuple[str, str], Spot] = {}
        self._now = 0.0
        self._edits = Edits()
        self._edit: Edit | None = None
        self._typing: Action | None = None
        self._composing = False

    def read(self, events: Iterable[Event]) -> list[Action]:
        clock: float | None = None
        for event in events:
            if (time := event.time) is None:
                self._now += _PACE_WITHOUT_A_CLOCK
            else:
                self._now += time - clock if clock is not None and time > clock else _TICK
                clock = time
            if event.kind in _ACTS:
                edit, here = self._edits.follow(event), self._spot
                moved = event.window != here.title or event.url != here.url or event.app != here.app
                # A title may change while one types.
                if moved and event.app and not (edit and edit is self._edit):
                    self._move_to(event)
                self._act(event, edit)
            elif event.kind == Kind.WINDOW:
                self._visit(event)
            else:
                self._observe(event)
        return self._actions

    def _observe(self, event: Event) -> None:
        """Takes an event that is no act of the person's on the app."""
        kind, actions = event.kind, self._actions
        if kind in (Kind.MARKER, Kind.NARRATION):
            self.notes.append(Note(event.number, self._now, event.text, kind == Kind.NARRATION))
        elif kind == Kind.SCREEN:
            actions.append(Action(Verb.SEE, self._spot, [event.number], self._now, "", event.text))
        elif kind in (Kind.HOVER, Kind.ASSERTION):
            self.asides.append((self._now, event))
            if actions and (refusal := refusal_asserted(event)):
                actions[-1].messages += (refusal,)
        elif kind == Kind.MESSAGE and actions:
            cause = next((one for one in actions[:-4:-1] if one.verb is not Verb.VISIT), actions[-1])
            cause.events.append(event.number)
            cause.messages += (event,)
        else:
            reason = Omission.FAILED_TURN if kind == Kind.ERROR else Omission.NOT_AN_ACTION
            self._omitted.add(reason, event)

    def _add(self, verb: Verb, event: Event, value: str = "") -> Action:
        target = event.target or NO_TARGET
        action = Action(verb, self._spot, [event.number], self._now, label_of(event.target), value, target)
        action.pane, action.form = event.pane, event.form
        self._actions.append(action)
        self._typing = None
        return action

    def _visit(self, event: Event) -> None:
        self._move_to(event)
        # Clicks may have led away unseen, so even the last known address is a new visit if entered.
        entered = bool(event.text and event.url)
        if not self._actions or (entered and self._actions[-1].verb is not Verb.VISIT):
            self._add(Verb.VISIT, event).events.clear()
        last = self._actions[-1]
        if last.verb is Verb.VISIT:
            last.is_entered |= entered
            last.shows_edits |= event.window != self._spot.title and shows_edits(event.window)
            if last.events and "?" in event.url and without_tracking(event.url) != event.url:
                self._omitted.add(Omission.TRACKING, event)
                return
        last.events.append(event.number)

    def _move_to(self, event: Event) -> None:
        """Adds a visit if the event is somewhere new. What it leaves unsaid is as it was."""
        here, app = self._spot, event.app
        title, url = steady_title(event.window), without_tracking(event.url)
        if app == here.app and title in ("", here.title) and url in ("", here.url):
            return
        spot = self._spots.get((app, title))
        if spot is None or (url and url != spot.url):
            spot = self._spots[app, title] = spot_at(app, title, url)
        self._spot, self._typing = spot, None
        if app == here.app and self._actions and self._completes(self._actions[-1], spot):
            self._actions[-1].spot = spot
        else:
            self._actions.append(Action(Verb.VISIT, spot, [], self._now, pane=event.pane))

    def _completes(self, visit: Action, spot: Spot) -> bool:
        """A page's title and address arrive one after the other, and it may then tidy its address."""
        was = visit.spot
        if visit.verb is not Verb.VISIT:
            return False
        if spot.title != was.title:
            return spot.url == was.url and not was.title
        same_page = spot.url.partition("?")[0] == was.url.partition("?")[0]
        return not was.url or self._now - visit.time < (3 if same_page else 1)

    def _act(self, event: Event, edit: Edit | None) -> None:
        target = event.target or NO_TARGET
        match event.kind:
            case Kind.TEXT if edit and not (len(event.text) == 1 and target.role in _NOT_FIELDS):
                self._type(event, edit)
            case Kind.TEXT:
                self._add(Verb.KEYS, event, event.text)
            case Kind.CLICK:
                self._click(event, target)
            case Kind.CLIPBOARD:
                self._add(Verb.COPY, event, event.text)
            case Kind.COMMAND:
                self._add(Verb.RUN, event, event.text.strip()).terminal = event.terminal
            case Kind.SUBMIT | Kind.SHORTCUT if presses_its_control(event):
                self._click(event, target)
            case Kind.SUBMIT:
                self._submit(event, edit)
            case Kind.SHORTCUT:
                self._shortcut(event, target, edit)
            case Kind.SELECTION:
                self._select(event, target.role)
            case Kind.CONTEXT_MENU:
                self._add(Verb.CONTEXT, event)
            case Kind.ATTACH:
                self._add(Verb.ATTACH, event).files = event.files
            case Kind.DIALOG:
                answer = self._add(Verb.ANSWER, event, target.value or "")
                answer.label, answer.checked = event.text, event.accepted
            case Kind.DRAG:
                end = event.destination or Place()
                window = "" if end.window == event.window else end.window
                self._add(Verb.DRAG, event, label_of(end.target) or window)
            case Kind.FIELD if target.role in BOX_ROLES:
                self._click(event, target)
            case Kind.FIELD:
                self._add(Verb.CHOOSE, event, edit.value if edit else "").before = event.before

    def _click(self, event: Event, target: Element) -> None:
        state = state_of(target) if target.role in BOX_ROLES else None
        if target.role == "AXCheckBox" and target.subrole != "AXToggleButton":
            self._add(Verb.TOGGLE, event).checked = state
        elif state is not None and "Button" not in target.subrole:
            self._add(Verb.PICK, event).checked = state
        else:
            verb = Verb.ATTACH if is_file_input(target) else Verb.CLICK
            self._add(verb, event).clicks = event.clicks

    def _type(self, event: Event, edit: Edit) -> None:
        typing = self._typing
        if typing is None or edit is not self._edit:
            typing = self._typing = self._add(Verb.ENTER, event)
            typing.before, self._edit, self._composing = edit.before, edit, False
        else:
            typing.events.append(event.number)
        # An input method replaces what the keys spelled.
        self._composing = has_unspaced_script(edit.value[-1:]) and (
            self._composing or event.text.encode().isalpha() or not edit.value.startswith(typing.value)
        )
        typing.value = edit.value

    def _submit(self, event: Event, edit: Edit | None) -> None:
        if edit and self._typing:
            self._type(event, edit)
            self._typing.events.pop()
        if event.key == "space" or (self._typing and self._composing):
            self._omitted.add(Omission.COMPOSITION, event)
            self._composing &= event.key == "space"
        else:
            self._add(Verb.SUBMIT, event)

    def _shortcut(self, event: Event, target: Element, edit: Edit | None) -> None:
        in_field, key = target.role in TEXT_ROLES, event.key.removeprefix("arrow")
        selects_or_erases = is_command(event, "a") or is_backspace(event)
        moves = key in MOVING_KEYS and event.modifiers in ((), ("shift",))
        shifts_focus = not key or key in MOVING_KEYS or (key in _WINDOW_KEYS and event.modifiers)
        if is_command(event, "c") or is_command(event, "x"):
            copy = self._add(Verb.COPY, event)
            copy.is_inferred = True
            copy.effect = Effect.UNSURE if key == "x" and not in_field else Effect.READ
            if not (in_field or target.cell):
                copy.label, copy.target = "", NO_TARGET
        elif is_paste_key(event):
            paste = self._add(Verb.PASTE, event)
            paste.value, paste.before = (edit.value, edit.before) if edit else ("", None)
        elif edit:
            self._type(event, edit)
        elif self._typing and key != "tab" and (key in MOVING_KEYS or selects_or_erases):
            self._typing.events.append(event.number)
        elif moves or not (shifts_focus or (in_field and selects_or_erases)):
            self._add(Verb.KEYS, event, "+".join([*event.modifiers, key]))
        else:
            self._omitted.add(Omission.MOVED_FOCUS, event)
            self._typing = None

    def _select(self, event: Event, role: str) -> None:
        item = event.items[0] if event.items else None
        if item and (item.role == "AXMenuItem" or (role in _MENU_ROLES and item.role != "AXTabButton")):
            # An option of a list is a value, in which a star or a repeated word is no decoration.
            title = one_line(item.title) if role == "AXPopUpButton" else clean_label(item.title)
            choice = self._add(Verb.CHOOSE, event, title or item.value or label_of(item))
            if role == "AXMenu" and choice.label and not self._spot.is_web:
                choice.path = (Action(Verb.CLICK, self._spot, [], self._now, choice.label),)
                choice.verb, choice.label, choice.value = Verb.MENU, choice.value, ""
        elif item and item.role in _ITEM_ROLES:
            values = "\t".join(one.value or "" for one in event.items)
            selection = self._add(Verb.SELECT, event, values.strip())
            selection.label = ", ".join(filter(None, map(label_of, event.items)))
            selection.target = item
        elif self._typing:
            self._typing.events.append(event.number)
        elif event.text.strip():
            self._add(Verb.SELECT, event, event.text).label = ""
        else:
            self._omitted.add(Omission.MOVED_FOCUS, event)

"""The first pass: events become actions, a field's keystrokes its value, and screens their results."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, groupby

from msgspec.structs import replace

from recreplay_core.recording import Element, Event, Expectation, Kind, Place
from recreplay_core.recording.edits import Edit, Edits, has_unspaced_script
from recreplay_core.recording.fields import (
    OpenLists,
    counts_on,
    is_backspace,
    is_command,
    is_paste_key,
    presses_its_control,
    state_of,
)
from recreplay_core.recording.labels import clean_label, is_file_input, label_of, row_name
from recreplay_core.recording.roles import BOX_ROLES, TEXT_ROLES
from recreplay_core.recording.screens import row_key
from recreplay_core.recording.titles import shows_edits, steady_title
from recreplay_core.recording.urls import without_tracking
from recreplay_core.task.model import (
    ANY,
    AT_ONE_CLICK,
    FIELDS,
    NO_TARGET,
    VISIT,
    Action,
    Effect,
    Note,
    Omission,
    Omitted,
    Verb,
)
from recreplay_core.task.outcomes import only_warns, says_no
from recreplay_core.task.places import WRITTEN_IN, Spot, spot_at
from recreplay_core.task.slips import MOVING_KEYS
from recreplay_core.task.trail import having
from recreplay_core.text import one_line

_PACE_WITHOUT_A_CLOCK = 3.0
_TICK = 1e-5
"""Parts events whose times tie or run backwards."""
_MENU_ROLES = {"AXMenuItem", "AXMenu", "AXPopUpButton", "AXComboBox"}
_ITEM_ROLES = {"AXRow", "AXCell", "AXImage", "AXStaticText", "AXGroup", "AXTextField", ""}
_NOT_FIELDS = {"AXWebArea", "AXWindow", "AXButton", "AXLink", "AXCheckBox"}
_DOCUMENT_KEYS = set("tlmh")
_FOCUS_KEYS = MOVING_KEYS | _DOCUMENT_KEYS | set("wq`")
"""With a modifier, they only move the cursor or change windows."""
_VERBS = {
    Kind.CLICK: Verb.CLICK, Kind.TEXT: Verb.KEYS, Kind.SUBMIT: Verb.SUBMIT, Kind.SHORTCUT: Verb.KEYS,
    Kind.SELECTION: Verb.SELECT, Kind.CONTEXT_MENU: Verb.CONTEXT, Kind.DRAG: Verb.DRAG,
    Kind.FIELD: Verb.CHOOSE, Kind.COMMAND: Verb.RUN, Kind.CLIPBOARD: Verb.COPY,
    Kind.ATTACH: Verb.ATTACH, Kind.DIALOG: Verb.ANSWER,
}  # fmt: skip
"""The person's own acts, each with its verb unless the event says more."""
_MOST_FIELDS = 24
_MOST_ROWS = 4


class Reader:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.omitted: Omitted = defaultdict(list)
        self.notes: list[Note] = []
        self.asides: list[Event] = []
        """Hovers and assertions, which are given to their neighbours once those are known."""
        self._spot = Spot()
        self._spots: dict[tuple[str, str], Spot] = {}
        self._now = 0.0
        self._edit: Edit | None = None
        self._typing: Action | None = None
        self._lists = OpenLists()
        self._composing = False
        self._last_click: Event | None = None

    def read(self, events: Iterable[Event]) -> None:
        edits, clock = Edits(), float("inf")
        for event in events:
            if (time := event.time) is None:
                self._now += _PACE_WITHOUT_A_CLOCK
            else:
                self._now += time - clock if time > clock else _TICK
                clock = time
            if event.kind in _VERBS:
                edit, here = edits.follow(event), self._spot
                moved = event.window != here.title or event.url != here.url or event.app != here.app
                # A title may change while one types.
                if moved and event.app and not (edit and edit is self._edit):
                    self._move_to(event)
                self._act(event, event.target or NO_TARGET, edit)
            elif event.kind == Kind.WINDOW:
                self._visit(event)
            else:
                self._observe(event, event.kind)

    def _observe(self, event: Event, kind: str) -> None:
        actions = self.actions
        if kind in (Kind.MARKER, Kind.NARRATION):
            self.notes.append(Note(event.number, self._now, event.text, kind == Kind.NARRATION))
        elif kind == Kind.SCREEN:
            actions.append(Action(Verb.SEE, self._spot, [event.number], self._now, "", event.text))
        elif kind in (Kind.HOVER, Kind.ASSERTION):
            self.asides.append(replace(event, time=self._now))
            # A test that requires a complaint on the page shows that the app made it.
            text = event.text or label_of(event.target)
            if actions and event.expectation in (Expectation.VISIBLE, Expectation.TEXT) and says_no(text):
                actions[-1].messages += (Event(event.number, Kind.MESSAGE, text=text),)
        elif kind == Kind.MESSAGE and actions:
            cause = next((one for one in actions[:-4:-1] if one.verb is not VISIT), actions[-1])
            cause.events.append(event.number)
            cause.messages += () if only_warns(event) else (event,)
        else:
            self._omit(Omission.FAILED_TURN if kind == Kind.ERROR else Omission.NOT_AN_ACTION, event)

    def _omit(self, reason: Omission, event: Event) -> None:
        self.omitted[reason].append(event.number)

    def _add(self, verb: Verb, event: Event, value: str = "") -> Action:
        target = event.target or NO_TARGET
        if target.row and not row_name(target):
            target = replace(target, row="")
        action = Action(verb, self._spot, [event.number], self._now, label_of(event.target), value, target, event.pane)
        action.form = event.form
        self.actions.append(action)
        self._typing = None
        return action

    def _visit(self, event: Event) -> None:
        self._move_to(event)
        # Clicks may have led away unseen, so even the last known address is a new visit if entered.
        entered = bool(event.text and event.url)
        if not self.actions or (entered and self.actions[-1].verb is not VISIT):
            self._add(VISIT, event).events.clear()
        last = self.actions[-1]
        last.events.append(event.number)
        if last.verb is VISIT:
            last.is_entered |= entered
            last.shows_edits |= event.window != self._spot.title and shows_edits(event.window)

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
        last = self.actions[-1] if app == here.app and self.actions else None
        if last and last.verb is VISIT and _completes(last.spot, spot, self._now - last.time):
            last.spot = spot
        else:
            self.actions.append(Action(VISIT, spot, [], self._now, pane=event.pane))

    def _act(self, event: Event, target: Element, edit: Edit | None) -> None:
        kind = event.kind
        if kind == Kind.TEXT and edit and not (len(event.text) == 1 and target.role in _NOT_FIELDS):
            self._type(event, edit)
        elif kind == Kind.FIELD and target.role == "AXCheckBox" and self._follows_another_box(target):
            self._omit(Omission.NOT_AN_ACTION, event)
        elif kind == Kind.CLICK or (target.role in BOX_ROLES if kind == Kind.FIELD else presses_its_control(event)):
            self._click(event, target)
        elif kind == Kind.SUBMIT:
            self._submit(event, edit)
        elif kind == Kind.SHORTCUT:
            self._shortcut(event, target, edit)
        elif kind == Kind.FIELD and self._lists.shows_no_choice(event):
            self._omit(Omission.NO_EFFECT, event)
        elif kind == Kind.SELECTION:
            self._select(event, target.role)
        else:
            action = self._add(_VERBS[kind], event, event.text.strip() if kind == Kind.COMMAND else event.text)
            action.terminal, action.files, action.before = event.terminal, event.files, event.before
            if kind in (Kind.DIALOG, Kind.FIELD):
                action.value, action.checked = target.value or "", event.accepted
                if kind == Kind.DIALOG:
                    action.label = event.text
            elif kind == Kind.DRAG:
                end = event.destination or Place()
                column = end.target.column if end.target and end.target.column != target.column else ""
                action.value = label_of(end.target) or column or ("" if end.window == event.window else end.window)

    def _follows_another_box(self, target: Element) -> bool:
        """Whether the page set it, as it sets "Select all" when the last row is ticked."""
        if self._last_click is None or self._last_click.kind != Kind.CLICK:
            return False
        box = self.actions[-1]
        return box.verb is Verb.TOGGLE and box.label != label_of(target) and self._now - box.time < AT_ONE_CLICK

    def _click(self, event: Event, target: Element) -> None:
        state = state_of(target) if target.role in BOX_ROLES else None
        earlier, self._last_click = self._last_click, event
        if earlier and counts_on(event, earlier) and (last := self.actions[-1]).verb is Verb.CLICK:
            # Two clicks are a double click. More are a count of presses, as on a button that steps.
            is_a_count = event.clicks > 2 and last.role == "AXButton"
            last.times, last.clicks = (event.clicks, 1) if is_a_count else (1, event.clicks)
            last.events.append(event.number)
        elif target.role == "AXCheckBox" and target.subrole != "AXToggleButton":
            self._add(Verb.TOGGLE, event).checked = state
        elif state is not None and "Button" not in target.subrole:
            self._add(Verb.PICK, event).checked = state
        else:
            self._add(Verb.ATTACH if is_file_input(target) else Verb.CLICK, event).clicks = event.clicks

    def _type(self, event: Event, edit: Edit) -> None:
        typing = self._typing
        if typing is None or edit is not self._edit:
            typing = self._typing = self._add(Verb.ENTER, event)
            typing.before, self._edit, self._composing = edit.before, edit, False
        elif event.kind != Kind.SUBMIT:
            typing.events.append(event.number)
        # An input method replaces what the keys spelled.
        self._composing = has_unspaced_script(edit.value[-1:]) and (
            self._composing or event.text.encode().isalpha() or not edit.value.startswith(typing.value)
        )
        typing.value = edit.value

    def _submit(self, event: Event, edit: Edit | None) -> None:
        if edit is self._edit and edit and self._typing:
            self._type(event, edit)
        if event.key == "space" or (self._typing and self._composing):
            self._omit(Omission.COMPOSITION, event)
            self._composing &= event.key == "space"
        else:
            self._add(Verb.SUBMIT, event, "+".join([*event.modifiers, "return"]) if event.modifiers else "")

    def _shortcut(self, event: Event, target: Element, edit: Edit | None) -> None:
        in_field, key = target.role in TEXT_ROLES, event.key.removeprefix("arrow")
        selects_or_erases = is_command(event, "a") or is_backspace(event)
        if is_command(event, "c") or is_command(event, "x"):
            copy = self._add(Verb.COPY, event if in_field or target.cell else replace(event, target=None))
            copy.is_inferred = True
            copy.effect = Effect.UNSURE if key == "x" and not in_field else Effect.READ
        elif is_paste_key(event):
            self._add(Verb.PASTE, event, edit.value if edit else "").before = edit.before if edit else None
        elif edit:
            self._type(event, edit)
        elif self._typing and key != "tab" and (key in MOVING_KEYS or selects_or_erases):
            self._typing.events.append(event.number)
        elif not key or (in_field and selects_or_erases) or self._moves_focus(event, key):
            self._omit(Omission.MOVED_FOCUS, event)
            self._typing = None
        else:
            self._add(Verb.KEYS, event, "+".join([*event.modifiers, key]))

    def _moves_focus(self, event: Event, key: str) -> bool:
        if key in _DOCUMENT_KEYS and "control" in event.modifiers:
            # In a document it may as well make a table or a slide, or start a replacement.
            return self._spot.is_web or self._spot.kind not in WRITTEN_IN
        return key in _FOCUS_KEYS and bool({*event.modifiers} - {"shift"})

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
            selection = self._add(Verb.SELECT, event, "\t".join(one.value or "" for one in event.items).strip())
            selection.label, selection.target = ", ".join(filter(None, map(label_of, event.items))), item
        elif self._typing:
            self._typing.events.append(event.number)
        elif event.text.strip():
            self._add(Verb.SELECT, event, event.text).label = ""
        else:
            self._omit(Omission.MOVED_FOCUS, event)


def _completes(was: Spot, spot: Spot, seconds: float) -> bool:
    """A page's title and address arrive one after the other, and it may then tidy its address."""
    if spot.title != was.title:
        return spot.url == was.url and not was.title
    same_page = spot.url.partition("?")[0] == was.url.partition("?")[0]
    return not was.url or seconds < (3 if same_page else 1)


def read_screens(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Within a stay at a window, a row that came after the first screen and lasted is a result.

    An open list's options come and go. Where events show the fields, they say it better.
    """
    if not having({Verb.SEE}, actions):
        return actions
    kept = having(ANY - {Verb.SEE}, actions)
    for stay in (list(stay) for _, stay in groupby(actions, lambda action: action.spot)):
        screens = [action for action in stay if action.verb is Verb.SEE]
        is_told = any(action.verb in (*FIELDS, Verb.RUN) for action in stay)
        kept += (results := _results(screens) if screens and not is_told else [])
        cited = {result.events[0] for result in results}
        omitted[Omission.NO_EFFECT] += chain(*(one.events for one in screens if one.events[0] not in cited))
    return sorted(kept, key=lambda action: action.time)


def _results(screens: list[Action]) -> list[Action]:
    shown = [{row_key(row): row for row in screen.value.splitlines()} for screen in screens]
    lasting = [key for key in shown[-1] if key and key not in shown[0]]
    labels = {row_key(row.partition(":")[0]) for rows in shown for key, row in rows.items() if key not in lasting}
    # A row such as "Customer: Birch" is a field if its label first stood without that value.
    filled = [key for key in lasting if ": " in (row := shown[-1][key]) and row_key(row.partition(":")[0]) in labels]
    results = []
    for key in filled[:_MOST_FIELDS] or lasting[:_MOST_ROWS]:
        screen = next(screen for screen, rows in zip(screens, shown, strict=True) if key in rows)
        label, _, value = shown[-1][key].partition(": ") if filled else ("", "", shown[-1][key])
        results.append(Action(Verb.SEE, screen.spot, [*screen.events], screen.time, label, value))
    return results

"""What was entered, whether it was kept, and which clicks made it count."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from recreplay_core.patterns import regex
from recreplay_core.recording import Element
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import Phrase, phrase

_LONGEST_BUTTON = 5
_MOST_BEFORE_A_MESSAGE = 3
_CHANGED = regex(r"(?i)\b(?:saved|added|created|changed|updated|deleted|removed)\b")
_NAMES_A_FILE = ("filename", "file name")
_NOT_BUTTONS = frozenset({"AXLink", "AXRadioButton", "AXRow", "AXCell", "AXHeading", "AXWindow", "AXTabButton"})


@dataclass(slots=True)
class Entry:
    moment: Moment
    value: str
    fate: Literal["kept", "unsure", "abandoned"] = "kept"
    """Unsure: it may have been a search, a sign-in or the start of a suggestion, which a right analysis can omit."""
    successor: "Entry | None" = None
    row: int = 0
    """Equal for what was saved together."""
    saved: bool = False
    is_aside: bool = False
    """A search, a sign-in or a secret."""

    @property
    def is_draft(self) -> bool:
        """Whether the field held it only on the way to the moment's own value."""
        return self.successor is not None and self.successor.moment is self.moment

    @property
    def needs_telling(self) -> bool:
        """Whether no right analysis can leave it out. A box counts once its form is saved."""
        is_a_saved_box = self.moment.kind == "toggle" and self.saved and self.fate != "abandoned"
        return is_a_saved_box or (self.fate == "kept" and bool(self.value.strip()))

    @property
    def final(self) -> "Entry":
        entry = self
        while entry.successor:
            entry = entry.successor
        return entry

    @property
    def marks(self) -> frozenset[str]:
        """The terms by which a step would show that it means this value."""
        value = phrase(self.value)
        return value.specific or value.terms


@dataclass(slots=True)
class Commit:
    moment: Moment
    entries: list[Entry] = field(default_factory=list)
    is_acknowledged: bool = False
    """Whether the app then said that something was saved or deleted."""
    may_be_unfinished: bool = False
    """The form went on to another press, so this one may have been refused or have only opened a part of it."""


class Forms:
    def __init__(self, moments: list[Moment]) -> None:
        self.entries: list[Entry] = []
        self.commits: list[Commit] = []
        self.called_off: set[int] = set()
        """The positions of the buttons whose dialog was then cancelled."""
        self._moments = moments
        self._unsaved: dict[str, list[Entry]] = {}
        self._replaceable: dict[tuple[str, ...], Entry] = {}
        self._before_a_stray_click: dict[tuple[str, ...], Entry] = {}
        """Entering one of these fields again may correct it, or fill a row that the click added."""
        self._since_click: list[Entry] = []
        self._sent_by_return: list[Entry] = []
        self._opener: Moment | None = None
        self._in_menu = False
        for moment in moments:
            if moment.kind == "chosen" and moment.value == "Save":
                self.commits.append(Commit(moment, self._unsaved.pop(moment.event.app, [])))
            elif moment.kind in ("typed", "chosen"):
                self._enter(moment)
            elif moment.kind == "toggle":
                self._toggle(moment)
            elif moment.kind == "click" or (moment.kind == "key" and moment.label == "save"):
                self._click(moment)
            elif moment.kind == "key":
                self._press(moment)
            elif moment.kind == "selected":
                self._select(moment)
            elif moment.is_error:
                self._refuse(moment)
            elif moment.kind == "message" and moment.tells_of_success and _CHANGED.search(moment.value):
                self._acknowledge(moment)
            if moment.kind != "chosen":
                self._in_menu = moment.kind == "menu"
        for commit in self.commits:
            sent = {each.value for each in commit.moment.event.form}
            for entry in commit.entries:
                entry.saved = True
                # The recorder saw what the form held when it was saved.
                if entry.fate == "unsure" and entry.value in sent and entry.moment.edit and not entry.is_aside:
                    entry.fate = "kept"
        # It was no search or chat, if its window stayed until it was saved.
        views = {commit.moment.view for commit in self.commits}
        for entry in self._sent_by_return:
            if entry.saved and entry.fate == "unsure" and entry.moment.label and entry.moment.view in views:
                entry.fate = "kept"
        self._doubt_first_tries()

    def _doubt_first_tries(self) -> None:
        """Where the app says nothing, a second try looks like a second record with fewer fields."""
        for first, second in pairwise(self.commits):
            if first.moment.window == second.moment.window and not first.is_acknowledged:
                is_a_retry = first.moment.label == second.moment.label and len(second.entries) < len(first.entries) / 2
                goes_on = first.moment.view == second.moment.view and first.moment.label != second.moment.label
                saves = "save" in phrase(first.moment.label).senses
                first.may_be_unfinished = (is_a_retry and bool(second.entries)) or (goes_on and not saves)
        views: dict[int, dict[tuple[str, ...], list[Entry]]] = {}
        for entry in self.entries:
            if entry.fate == "kept" and entry.moment.label:
                views.setdefault(entry.moment.view, {}).setdefault(_field(entry.moment, ""), []).append(entry)
        acknowledged = {id(entry) for commit in self.commits if commit.is_acknowledged for entry in commit.entries}
        for fields in views.values():
            again = [entries for entries in fields.values() if len(entries) > 1]
            if len(again) == 1 and len(again[0]) == 2 and id(again[0][0]) not in acknowledged:
                again[0][0].fate, again[0][0].saved = "unsure", False

    def _enter(self, moment: Moment) -> None:
        entry = Entry(moment, moment.value, row=len(self.commits))
        self.entries += [Entry(moment, draft, "abandoned", entry) for draft in moment.drafts]
        before = self._moments[moment.position - 1]
        key = _field(moment, moment.window)
        earlier = self._replaceable.get(key)
        is_replaced = earlier is not None and earlier.value != entry.value
        if (
            earlier
            and is_replaced
            and (moment.label or (earlier.moment is before and before.kind == moment.kind == "chosen"))
        ):
            earlier.fate, earlier.successor = "abandoned", entry
        if moment.label and key in self._before_a_stray_click:
            _doubt([self._before_a_stray_click.pop(key)])
        senses = phrase(moment.label).senses | phrase(moment.event.app).senses
        hidden = moment.event.secure or moment.role in ("AXSearchField", "AXSecureTextField")
        if hidden or self._in_menu or senses & {"search sign", "sign in sign", "bystander"}:
            entry.fate, entry.is_aside = "unsure", True
        self._keep(key, entry)

    def _toggle(self, moment: Moment) -> None:
        key = _field(moment, moment.window)
        earlier = self._replaceable.pop(key, None)
        if earlier and (earlier.moment.state != moment.state or _is_the_same_box(earlier.moment, moment)):
            earlier.fate = "abandoned"
        else:
            self._keep(key, Entry(moment, moment.label, "unsure", row=len(self.commits)))

    def _select(self, moment: Moment) -> None:
        """The selection passes over items on its way to the one that is wanted. Cells are also selected to be read."""
        before = self._moments[moment.position - 1]
        # What was typed may only have brought up the suggestions.
        if (last := self._just_entered(moment)) and last.moment.role == "AXComboBox":
            _doubt([last])
        follows_an_item = moment.position and before.kind == "selected" and before.label and not before.value
        if follows_an_item and moment.label and before.label not in moment.label:
            self.entries.append(Entry(before, before.label, "abandoned", Entry(moment, moment.label)))

    def _refuse(self, error: Moment) -> None:
        """The last save was refused, so its form is still open."""
        if not self.commits or (commit := self.commits[-1]).moment is not self._opener or self._since_click:
            return
        commit.moment.failed = True
        self._unsaved[error.event.app] = self.commits.pop().entries
        self._replaceable = {_field(entry.moment, error.window): entry for entry in commit.entries}

    def _acknowledge(self, message: Moment) -> None:
        """The click or key before it was a save, whatever it is called."""
        before = self._moments[max(0, message.position - _MOST_BEFORE_A_MESSAGE) : message.position]
        act = next((each for each in reversed(before) if each.kind != "window"), None)
        if act and act.kind in ("click", "key") and not act.failed:
            if not self.commits or self.commits[-1].moment is not act:
                self.commits.append(Commit(act, self._unsaved.pop(act.event.app, [])))
            self.commits[-1].is_acknowledged = True

    def _keep(self, key: tuple[str, ...], entry: Entry) -> None:
        self._replaceable[key] = entry
        self.entries.append(entry)
        self._since_click.append(entry)
        self._unsaved.setdefault(entry.moment.event.app, []).append(entry)

    def _press(self, moment: Moment) -> None:
        last = self._just_entered(moment)
        if moment.label == "escape" and last and self._in_menu:
            last.fate = "abandoned"
        elif moment.label in ("escape", "undo") and last:
            _doubt([last])
        elif moment.label == "return":
            self._replaceable.clear()
            # One line and Return is as often a search or a chat as it is the task.
            if last and len(self._since_click) == 1 and last.moment.label.lower() not in _NAMES_A_FILE:
                self._sent_by_return += [last] if last.fate == "kept" else []
                _doubt([last])
                self._since_click = []

    def _click(self, moment: Moment) -> None:
        label, app = phrase(moment.label), moment.event.app
        # The target of a shortcut is only what had the focus.
        is_button = moment.kind == "key" or (
            moment.role not in _NOT_BUTTONS and len(label.text.split()) <= _LONGEST_BUTTON
        )
        is_cancel = (
            is_button and "back out" in label.senses and len(label.specific) <= 1 + ("save sign" in label.senses)
        )
        if is_cancel or _declines(moment):
            self._back_out(moment)
        elif "sign in sign" in label.senses:
            _doubt(self._unsaved.pop(app, []))
        elif is_button and _ends_a_form(label, follows_an_entry=bool(self._since_click)):
            self.commits.append(Commit(moment, self._unsaved.pop(app, [])))
        elif (last := self._just_entered(moment)) and last.moment.kind == "typed" and _may_be_a_suggestion(moment):
            _doubt([last])
        if moment.role == "AXRadioButton" or not moment.label:
            self._before_a_stray_click |= self._replaceable
        else:
            self._before_a_stray_click.clear()
        self._replaceable.clear()
        self._since_click, self._opener = [], moment

    def _back_out(self, moment: Moment) -> None:
        """Cancel gives up what was entered since the last button, unless it may have closed a stray dialog."""
        opener = self._opener
        if opener and self.commits and self.commits[-1].moment is opener:
            entries = self._unsaved[moment.event.app] = self.commits.pop().entries
            # After a form's Save, Cancel may only be the way out of it.
            if not entries or moment.answers_a_dialog or _declines(moment):
                self.called_off.add(opener.position)
        elif opener and moment.event.accepted is False and opener.position == moment.position - 1:
            self.called_off.add(opener.position)
        opened_in_place = opener and self._moments[opener.position + 1].kind != "window"
        following = self._moments[moment.position + 1 : moment.position + 2]
        leaves = not following or following[0].kind == "window"
        if leaves:
            _doubt(self._unsaved.pop(moment.event.app, []))
        _doubt(self._since_click)
        if opened_in_place or (leaves and self._since_click and self._since_click[-1].moment.window == moment.window):
            for entry in self._since_click:
                entry.fate = "abandoned"

    def _just_entered(self, moment: Moment) -> Entry | None:
        last = self.entries[-1] if self.entries else None
        return last if last and last.moment.position == moment.position - 1 else None


def _ends_a_form(label: Phrase, *, follows_an_entry: bool) -> bool:
    saves = not label.senses.isdisjoint({"save sign", "commit"}) and "search sign" not in label.senses
    return saves or (follows_an_entry and "confirm" in label.senses)


def _field(moment: Moment, window: str) -> tuple[str, ...]:
    """The fields of a table's rows share their labels, but not their ids or first cells."""
    target = moment.event.target or Element()
    return moment.place, window, moment.label, target.identifier, target.name, target.row.partition("\t")[0]


def _is_the_same_box(earlier: Moment, later: Moment) -> bool:
    """Where no state was seen, two clicks in a row on one label are on one box."""
    return later.state is None and earlier.position + 1 == later.position and earlier.event.target == later.event.target


def _declines(click: Moment) -> bool:
    """Whether it answers a question as "No, take me back" does, be it a button or a link."""
    return click.label.lower().startswith("no, ")


def _may_be_a_suggestion(click: Moment) -> bool:
    return bool(click.label) and click.role not in ("AXButton", "AXRadioButton")


def _doubt(entries: list[Entry]) -> None:
    for entry in entries:
        if entry.fate == "kept":
            entry.fate = "unsure"

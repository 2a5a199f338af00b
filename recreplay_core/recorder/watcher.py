"""Watches what input leads to: values that were not typed, attached files, messages, and the form that is sent."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from pathlib import PureWindowsPath

from msgspec import structs

from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Sight
from recreplay_core.recorder.lookups import Lookups
from recreplay_core.recorder.notices import Notice
from recreplay_core.recorder.outbox import Draft, Outbox
from recreplay_core.recorder.survey import Survey
from recreplay_core.recorder.tree import Node
from recreplay_core.recording import Element, Event, Kind
from recreplay_core.recording.roles import FILE_INPUT

_LOOK_AFTER_SECONDS = (0.25, 0.8, 1.6, 3.0, 5.0, 8.0, 12.0)
"""After an input. An app may answer at once, or only when its server has."""
_LEAST_REST_SECONDS = 0.15
_REST_PER_WORK = 2
"""So that a large page is read for at most a third of the time."""
_MOST_CHANGES = 2
"""If more fields change at once, that is taken for the app loading a record."""


class Watcher:
    def __init__(self, lookups: Lookups, outbox: Outbox, is_being_edited: Callable[[Node], bool]) -> None:
        self._lookups, self._outbox, self._is_being_edited = lookups, outbox, is_being_edited
        self._survey, self._place = Survey(), Sight()
        self._values: dict[Node, str | None] = {}
        """As last seen or recorded."""
        self._first: dict[Node, tuple[str | None, float]] = {}
        """The value of each field when it was first seen, and when that was."""
        self._entered: set[Node] = set()
        self._shown: dict[Node, list[Notice]] = {}
        """By page or window."""
        self._standing: set[str] = set()
        """Texts that came with a page although no button was pressed, as a banner does."""
        self._forms: dict[float | None, dict[Node, Element]] = {}
        self._chosen_path = ""
        self._acted_at = self._rested_at = self._surveyed_at = -inf
        self._may_have_sent = False
        self._due: list[float] = []
        self.is_owed = True
        """Whether the screen may have changed since it was last surveyed."""

    def notice_input(self, moment: float, *, may_send: bool) -> None:
        self._acted_at, self._may_have_sent = moment, may_send
        self._due = [moment + delay for delay in _LOOK_AFTER_SECONDS]
        self._rested_at = max(self._rested_at, self._due[0])
        self.is_owed = True
        self._lookups.abandon_survey()

    def look(self, focus: Sight, now: float) -> None:
        if (focus.handle, focus.window) != (self._place.handle, self._place.window):
            self.is_owed = True
        if now < self._rested_at or not (self.is_owed or (self._due and now >= self._due[0])):
            return
        if (done := self._lookups.survey(focus)) is None:
            return
        survey, seconds = done
        is_new_window = focus.window.handle != self._place.window.handle and not self._may_have_sent
        self.is_owed = False
        self._rested_at = now + max(_LEAST_REST_SECONDS, seconds * _REST_PER_WORK)
        self._surveyed_at, self._place = now, focus
        if survey.root is not None:
            for node in survey.fields.keys() & self._survey.fields.keys():
                if survey.fields[node].element.title != self._survey.fields[node].element.title:
                    del self._first[node]
            self._survey = survey
            self._follow_fields(now)
            self._follow_notices(now, is_answer=bool(self._due) and not is_new_window)
        # Last, so that a survey that ends late still counts as following the input.
        self._due = [moment for moment in self._due if moment > now]

    def expect_sending(self, control: Sight, moment: float) -> None:
        """Keeps the fields that the control may send, for the event that will have this time."""
        fields = self._survey.fields
        around_entries = {each for node in self._entered & fields.keys() for each in fields[node].ancestors}
        holder = fields and self._lookups.form_around(control, around_entries)
        sent = {node: found for node, found in fields.items() if holder in found.ancestors}
        values = {node: self._values.get(node) for node in sent}
        if sent and self._surveyed_at < self._acted_at:
            # Sending may already have reset them, so a new reading counts only where it shows an entry.
            fresh = self._lookups.field_values(self._place, sent)
            values |= {node: value for node, value in fresh.items() if value and value != self._first[node][0]}
        self._forms[moment] = {node: structs.replace(found.element, value=values[node]) for node, found in sent.items()}

    def note(self, event: Event, sight: Sight) -> None:
        """Takes note of an event as it is written, and adds the form to one that may have sent it."""
        if event.kind in (Kind.CLICK, Kind.SUBMIT, Kind.SHORTCUT) and (form := self._forms.pop(event.time, None)):
            event.form = tuple(
                each for each in form.values() if each.value is not None and not _is_unchosen_radio(each)
            )
        if (target := event.target) is None or target.value is None:
            return
        if event.kind in (Kind.TEXT, Kind.FIELD, Kind.ATTACH) or event.items or target.role in apps.TOGGLE_ROLES:
            self._values[sight.handle] = target.value
            self._entered.add(sight.handle)
            # Typing is written a moment after it ends, which may be after the press that sends it.
            for form in self._forms.values():
                if sight.handle in form:
                    form[sight.handle] = structs.replace(form[sight.handle], value=target.value)
        if event.kind == Kind.TEXT and target.dialog and not sight.window.url:
            self._chosen_path = target.value

    def _follow_fields(self, now: float) -> None:
        fields = self._survey.fields
        differing = [node for node, found in fields.items() if self._is_entry(node, found.element)]
        texts = [node for node in differing if fields[node].element.role not in apps.TOGGLE_ROLES]
        entries = [node for node in differing if node not in texts] if len(texts) > _MOST_CHANGES else differing
        for node, found in fields.items():
            self._first.setdefault(node, (found.element.value, now))
            if node in entries:
                self._add_entry(replace(self._place, element=found.element, handle=node, secure=False), now)
            elif not self._is_being_edited(node):
                self._values[node] = found.element.value

    def _is_entry(self, node: Node, element: Element) -> bool:
        if node not in self._first or element.value in (None, self._values.get(node)) or self._is_being_edited(node):
            return False
        first_value, first_seen_at = self._first[node]
        is_reset = self._may_have_sent and element.value in (first_value, "")
        return bool(self._due) and first_seen_at < self._acted_at and not (is_reset or _is_unchosen_radio(element))

    def _add_entry(self, sight: Sight, now: float) -> None:
        def drafts(_: float) -> list[Draft]:
            # The events that waited before this one may have recorded the same value.
            target, before = sight.element or Element(), self._values.get(sight.handle)
            if (target.value or "") == (before or ""):
                return []
            if target.subrole != FILE_INPUT or not target.value:
                return [(Event(0, Kind.FIELD, now, target=target, before=before), sight)]
            # A Windows path takes either kind of slash.
            chosen = PureWindowsPath(self._chosen_path).name
            files = tuple(self._chosen_path if name == chosen else name for name in target.value.splitlines())
            return [(Event(0, Kind.ATTACH, now, target=target, files=files), sight)]

        self._outbox.hold(drafts)

    def _follow_notices(self, now: float, *, is_answer: bool) -> None:
        root, notices = self._survey.root, self._survey.notices
        for notice in notices:
            if notice in self._shown.get(root, ()) or notice.text in self._standing:
                continue
            if is_answer:
                self._outbox.add(
                    Event(0, Kind.MESSAGE, now, text=notice.text, tone=notice.tone), Sight(self._place.window)
                )
            if root not in self._shown and not self._may_have_sent:
                self._standing.add(notice.text)
        self._shown[root] = notices


def _is_unchosen_radio(element: Element) -> bool:
    return element.role == "AXRadioButton" and element.value == "0"

"""What goes into a field: an input, something copied earlier, or a change to the text that is there."""

from collections import Counter
from pathlib import PureWindowsPath

from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording.edits import TextChange
from recreplay_core.recording.ids import ids_in
from recreplay_core.recording.labels import given_name, name_of
from recreplay_core.skills.model import InputType, Sheet, Step
from recreplay_core.skills.placeholders import names_in
from recreplay_core.skills.planning import vocabulary
from recreplay_core.skills.planning.outline import Part
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.skills.planning.values import type_of
from recreplay_core.task.model import FIELDS, Action, Goal, Verb
from recreplay_core.task.places import AppKind
from recreplay_core.task.subjects import is_a_bulk_action

_ROUNDS_TO_BE_STEADY = 3
_LONGEST_ANCHOR = 60
_NO_NAME = regex(r"[a-z]{1,2}|(?:\w+ ){3,}\w+[.!]")


class Entries:
    def __init__(self, goal: Goal, parts: list[Part], scope: Scope) -> None:
        self._goal, self._scope = goal, scope
        self._label_counts = Counter(part.first.label for part in parts if part.first.verb in FIELDS)
        self.copies: dict[Action, str] = {}
        """By copy: the placeholder that stands for what it took."""
        self.sheet: Sheet | None = None

    def enter(self, part: Part, step: Step) -> None:
        action = part.first
        if step.target.label and step.target.identifier and self._label_counts[action.label] > 1:
            step.note = f"Other controls have this label. The id of this one is {step.target.identifier}."
        if action.change and all(one.change for one in part.actions):
            self._edit(part, step)
            return
        step.value = self._value(part, step, [one.value for one in part.actions])
        if step.kind == "choose" and action.path and type_of("", [action.value]) == "date":
            step.kind = "fill"
        is_the_document = action.spot.kind is AppKind.DOCUMENT and action.role in ("", "AXTextArea")
        if step.kind == "fill" and step.value and is_the_document and not action.before:
            # The next document may not be empty, and must not be overwritten.
            step.edit = "append"

    def tick(self, part: Part, step: Step) -> None:
        action = part.first
        said_always = any(vocabulary.ALWAYS.search(note.text) for note in action.notes)
        target = step.target
        picks_a_record = names_in(target.label + target.row + target.nearby) or not name_of(action.target)
        states = [one.checked is not False for one in part.actions]
        if len(set(states)) == 1 and (said_always or picks_a_record or vocabulary.ALWAYS_TICKED.search(action.label)):
            step.value = "on" if states[0] else "off"
        else:
            examples = [str(state).lower() for state in states]
            step.value = self._scope.ask(self._label(action), examples, "boolean", required=part.in_every_round)

    def attach(self, part: Part, step: Step) -> None:
        # A browser hides the folder, and the recorded one is of no use to another run.
        names = [PureWindowsPath(path).name for action in part.actions for path in action.files[:1]]
        step.value = self._scope.ask(self._label(part.first), names, "path", required=part.in_every_round)
        if len(part.first.files) > 1:
            step.note = f"The recording attached {len(part.first.files)} files here."

    def _label(self, action: Action) -> str:
        """What to ask for."""
        if any(change.verb == "rename" and change.to == action.value for change in self._goal.changes):
            return "New name"
        element = action.target
        if element.column and not element.title:
            return element.column.capitalize()
        group = element.group if action.label and self._label_counts[action.label] > 1 else ""
        return f"{group} {action.label or name_of(element)}".strip()

    def _value(self, part: Part, step: Step, values: list[str]) -> str:
        action, scope = part.first, self._scope
        source, always = action.source, part.in_every_round
        is_a_whole_copy = source is not None and action.value.strip() == source.value.strip()
        if is_a_whole_copy and source in self.copies:
            return self.copies[source]
        if step.target.cell and action.value.startswith("=") and len(set(values)) == 1:
            return scope.fixed(action.value)
        if not any(values) and action.verb is not Verb.CHOOSE:
            return ""
        # A recorder numbers the secrets that it never read by their field, and may confuse two with no label.
        is_masked = bool(action.label and PLACEHOLDER.fullmatch(action.value)) and not action.is_unseen
        is_an_id = any(part == action.value for _, part in ids_in(action.value))
        if (is_masked or is_an_id) and (known := scope.known(action.value)):
            return known
        kind: InputType | None = None
        if action.path and action.value.isdecimal() and action.role == "AXButton":
            # Only the click on a day was seen, and a day alone is no example of a date.
            return scope.ask(self._label(action), [], "date", required=always)
        if action.verb is Verb.CHOOSE and not action.typed and type_of("", values) != "date":
            kind = "choice"
            # In a list of bulk actions, the choice is the task itself.
            if is_a_bulk_action(action):
                return scope.fixed(action.value)
        label = "" if names_in(step.target.label + step.target.cell) else self._label(action)
        steady = len(values) >= _ROUNDS_TO_BE_STEADY and len(set(values)) == 1 and not action.is_unseen
        # A hint or a scrap of text beside a field names it worse than its id does.
        name = given_name(action.target) if _NO_NAME.fullmatch(action.label) else ""
        asked = scope.ask(label, values, kind, name=name, required=always, once=steady and always)
        if source and is_a_whole_copy and always:
            self.copies[source] = asked
            if part.loop and source.target.cell:
                self.sheet = self.sheet or Sheet(app=source.spot.app, cells={})
                self.sheet.cells[names_in(asked)[0]] = source.target.cell
                self.sheet.multiline += names_in(asked) if action.role == "AXTextArea" else []
        return asked

    def _edit(self, part: Part, step: Step) -> None:
        """Only the part that changed is asked for. The white space around it stays as it was."""
        changes = [_as_insertion(one.change) for one in part.actions if one.change]
        change, label = changes[0], part.first.label or "Text"
        added = self._within_spaces([one.added for one in changes], f"{label} (the new part)")
        if not change.removed and not (change.head and change.tail.strip()):
            step.edit, step.value = "append" if change.head else "prepend", added
            return
        # The start of the line says where, since the changed words alone may be in the text twice.
        line = (change.head if change.removed else change.head.rstrip()).rfind("\n") + 1
        anchor = self._scope.recall(change.head[line:][-_LONGEST_ANCHOR:])
        removed = self._within_spaces([one.removed for one in changes], f"Old {label} (the part to replace)")
        step.edit, step.old, step.value = "swap", anchor + removed, anchor + added

    def _within_spaces(self, texts: list[str], label: str) -> str:
        if not (core := texts[0].strip()):
            return texts[0]
        before, _, after = texts[0].partition(core)
        return before + self._scope.ask(label, map(str.strip, texts), "text") + after


def _as_insertion(change: TextChange) -> TextChange:
    """Words typed hard against the first word of a text are an addition, and no change to that word."""
    words = change.added.removesuffix(change.removed)
    if change.head or words == change.added or " " not in words:
        return change
    return TextChange("", "", words, change.removed + change.tail)

"""What goes into a field: an input, something copied earlier, or a change to its text."""

from pathlib import PureWindowsPath

from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording.edits import TextChange
from recreplay_core.recording.ids import ids_in
from recreplay_core.recording.labels import given_name, name_of
from recreplay_core.skills.model import Sheet, Step
from recreplay_core.skills.placeholders import names_in
from recreplay_core.skills.planning.outline import Part
from recreplay_core.skills.planning.scope import Scope, type_of
from recreplay_core.task.model import Verb
from recreplay_core.task.places import AppKind
from recreplay_core.task.subjects import is_a_bulk_action

_ROUNDS_TO_BE_STEADY = 3
_LONGEST_ANCHOR = 60
_ALWAYS = regex(r"(?i)\b(?:always|never|every time|immer|toujours|siempre|select all|i agree)\b|必ず|常に")
"""In a box's label or in what was said of it, these show that it is no choice."""


def enter(part: Part, step: Step, scope: Scope) -> None:
    action = part.first
    if all(one.change for one in part.actions):
        _edit(part, step, scope)
        return
    if action.verb is Verb.CHOOSE and action.path and type_of("", [action.value]) == "date":
        step.kind = "fill"
    step.value = _copied(part, step, scope)
    is_a_document = action.spot.kind is AppKind.DOCUMENT and action.role in ("", "AXTextArea")
    if step.kind == "fill" and step.value and is_a_document and not action.before:
        step.edit = "append"  # The next document may not be empty.


def tick(part: Part, step: Step, scope: Scope) -> None:
    action, target = part.first, step.target
    states = [str(one.checked is not False).lower() for one in part.actions]
    always = _ALWAYS.search(" ".join([action.label, *(note.text for note in action.notes)]))
    picks_a_record = names_in(target.label + target.row + target.nearby) or not name_of(action.target)
    if len(set(states)) == 1 and (always or picks_a_record):
        step.value = "off" if action.checked is False else "on"
    else:
        step.value = scope.ask(_label(part, scope), states, "boolean", required=part.in_every_round)


def attach(part: Part, step: Step, scope: Scope) -> None:
    # A browser hides the folder, and the recorded one is of no use to another run.
    names = [PureWindowsPath(path).name for one in part.actions for path in one.files[:1]]
    step.value = scope.ask(_label(part, scope), names, "path", required=part.in_every_round)
    if len(part.first.files) > 1:
        step.note = f"The recording attached {len(part.first.files)} files here."


def _label(part: Part, scope: Scope) -> str:
    action = part.first
    if any(change.verb == "rename" and change.to == action.value for change in scope.goal.changes):
        return "New name"
    group = action.target.group if part.shares_label else ""
    # A label such as "as" only goes on from the control before it.
    label = "" if len(action.label) < 3 and action.label.islower() else action.label
    return f"{group} {label or given_name(action.target) or action.label}".strip()


def _copied(part: Part, step: Step, scope: Scope) -> str:
    """What was copied once is asked for once. From a sheet, it is a column of the rows."""
    action = part.first
    if not (source := action.source) or action.value.strip() != source.value.strip():
        return _value(part, step, scope)
    if source in scope.copies:
        return scope.copies[source]
    value = _value(part, step, scope)
    if (names := names_in(value)) and part.in_every_round:
        scope.copies[source] = value
        if part.loop and source.target.cell:
            scope.sheet = scope.sheet or Sheet(app=source.spot.app, cells={})
            scope.sheet.cells[names[0]] = source.target.cell
            scope.sheet.multiline += names if action.role == "AXTextArea" else []
    return value


def _value(part: Part, step: Step, scope: Scope) -> str:
    action, values = part.first, [one.value for one in part.actions]
    value, always = action.value, part.in_every_round
    is_steady = len(set(values)) == 1
    # A formula, or the choice in a list of bulk actions, is the task itself.
    if is_a_bulk_action(action) or (is_steady and step.target.cell and value.startswith("=")):
        return scope.fixed(value)
    if not any(values) and action.verb is not Verb.CHOOSE:
        return ""
    # A recorder may confuse two secrets that it never read, if their fields have no label.
    is_masked = action.label and PLACEHOLDER.fullmatch(value) and not action.is_unseen
    if (is_masked or value in scope.confirmed or value in dict(ids_in(value)).values()) and scope.known(value):
        return scope.known(value)
    label = "" if names_in(step.target.label + step.target.cell) else _label(part, scope)
    if action.path and value.isdecimal() and action.role == "AXButton":
        # Only the click on a day was seen, and a day is no example of a date.
        return scope.ask(label, [], "date", required=always)
    is_a_choice = action.verb is Verb.CHOOSE and not action.typed and type_of("", values) != "date"
    once = always and is_steady and len(values) >= _ROUNDS_TO_BE_STEADY and not action.is_unseen
    return scope.ask(label, values, "choice" if is_a_choice else None, required=always, once=once)


def _edit(part: Part, step: Step, scope: Scope) -> None:
    """Only the part that changed is asked for. The white space around it stays."""

    def ask(texts: list[str], label: str) -> str:
        if core := texts[0].strip():
            return texts[0].replace(core, scope.ask(label, map(str.strip, texts), "text"))
        return texts[0]

    changes = [_as_insertion(one.change) for one in part.actions if one.change]
    change, label = changes[0], part.first.label or "Text"
    step.value = ask([one.added for one in changes], f"{label} (the new part)")
    if not change.removed and not (change.head and change.tail.strip()):
        step.edit = "append" if change.head else "prepend"
        return
    # The start of the line says where, since the changed words may be in the text twice.
    line = (change.head if change.removed else change.head.rstrip()).rfind("\n") + 1
    anchor = scope.recall(change.head[line:][-_LONGEST_ANCHOR:])
    step.old = anchor + ask([one.removed for one in changes], f"Old {label} (the part to replace)")
    step.edit, step.value = "swap", anchor + step.value


def _as_insertion(change: TextChange) -> TextChange:
    """Words typed hard against the first word of a text are no change to that word."""
    if change.head and change.removed.isspace() and not change.tail:
        # Typing at the end may take up the last line break.
        return TextChange(change.head, "", change.added, "")
    words = change.added.removesuffix(change.removed)
    if change.head or words == change.added or " " not in words:
        return change
    return TextChange("", "", words, change.removed + change.tail)

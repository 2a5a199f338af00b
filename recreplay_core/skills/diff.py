"""Where two recordings of one task part ways. Slips, and the order in which a form was filled, are no difference."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby

from recreplay_core.english import quoted
from recreplay_core.errors import InputError
from recreplay_core.recording import Recording
from recreplay_core.recording.ids import without_record_parts
from recreplay_core.recording.labels import name_of
from recreplay_core.skills.planning.targets import names_a_record
from recreplay_core.task import build_task
from recreplay_core.task.commands import operation
from recreplay_core.task.model import FIELDS, Action, Outcome, Verb
from recreplay_core.text import plural

MAX_ACTIONS = 5_000
_VERBS = {Verb.SUBMIT: "press Return in", Verb.KEYS: "press", Verb.MENU: "choose", Verb.CONTEXT: "right-click"}
_LONGEST_SHOWN = 200
_SHOWN_BEFORE_A_DIFFERENCE = 40
_CASE_MATTERS = frozenset({Verb.ENTER, Verb.PASTE, Verb.RUN, Verb.ANSWER})


@dataclass
class Difference:
    shared: int = 0
    """How many actions the two share before they first part ways."""
    paths: list[str] = field(default_factory=list)
    """Actions that only one of them has."""
    values: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        same = plural(self.shared, "action")
        lines = [f"They part ways after {same}:", *self.paths] if self.paths else [f"Both take the same {same}."]
        if self.values:
            lines += ["", "Values that differ:", *self.values]
        return "\n".join(lines)


def compare(first: Recording, second: Recording) -> Difference:
    one, other = build_task(first).actions, build_task(second).actions
    # A recording of pages alone has nothing else to compare.
    if any(action.verb != Verb.VISIT for action in one + other):
        one, other = ([action for action in side if action.verb != Verb.VISIT] for side in (one, other))
    one, other = _forms_sorted(one), _forms_sorted(other)
    if not one and not other:
        raise InputError("neither recording shows an action. Check the paths with: recreplay describe")
    difference = Difference()
    for tag, start, end, other_start, other_end in _opcodes(list(map(_key, one)), list(map(_key, other))):
        left, right = one[start:end], other[other_start:other_end]
        if tag == "equal":
            difference.shared += 0 if difference.paths else len(left)
            pairs = zip(left, right, strict=True)
            difference.values += [_both(a, b) for a, b in pairs if _details(a) != _details(b)]
        else:
            difference.paths += [_only("A", action) for action in left] + [_only("B", action) for action in right]
    return difference


def _opcodes(one: list[str], other: list[str]) -> list[tuple[str, int, int, int, int]]:
    """The shared start is matched first: in a loop, the longest match could be any of its rounds."""
    same = _shared_length(one, other)
    if max(len(one), len(other)) - same > MAX_ACTIONS:
        raise InputError(
            f"the recordings part ways after {same:,} actions, with over {MAX_ACTIONS:,} to go. Trim them."
        )
    rest = SequenceMatcher(None, one[same:], other[same:], autojunk=False).get_opcodes()
    return [("equal", 0, same, 0, same), *((tag, a + same, b + same, c + same, d + same) for tag, a, b, c, d in rest)]


def _shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _forms_sorted(actions: list[Action]) -> list[Action]:
    runs = groupby(actions, lambda action: action.verb in FIELDS)
    return [action for is_form, run in runs for action in (sorted(run, key=_key) if is_form else run)]


def _key(action: Action) -> str:
    """What stays the same when the task is done with other values."""
    match action.verb:
        case Verb.RUN:
            what = operation(action.value)
        case Verb.KEYS:
            what = action.value
        case Verb.ANSWER:
            what = str(action.checked)
        case Verb.PICK if action.target and action.target.group:
            # Another button of the same group is another value, and no other path.
            what = action.target.group.casefold()
        case Verb.VISIT:
            what = without_record_parts(action.spot.page)
        case _:
            what = "" if names_a_record(action) else without_record_parts(_name(action)).casefold()
    return f"{Verb.ENTER if action.verb is Verb.CHOOSE else action.verb} {what} {action.outcome}"


def _name(action: Action) -> str:
    return action.label or name_of(action.target)


def _details(action: Action) -> tuple[str, str]:
    """A line shortens long values and hides white space, so the whole value is compared too."""
    return _line(action).casefold(), action.value if action.verb in _CASE_MATTERS else ""


def _both(one: Action, other: Action) -> str:
    shared = _shared_length(one.value, other.value)
    is_far_in = one.value != other.value and shared > _LONGEST_SHOWN - _SHOWN_BEFORE_A_DIFFERENCE
    start = shared - _SHOWN_BEFORE_A_DIFFERENCE if is_far_in else 0
    return f"  A: {_line(one, start)}\n  B: {_line(other, start)}"


def _act(action: Action, value: str) -> str:
    name, verb = _name(action), _VERBS.get(action.verb, action.verb)
    match action.verb:
        case Verb.ENTER | Verb.CHOOSE | Verb.TOGGLE | Verb.ATTACH:
            state = {True: "on", False: "off", None: ""}[action.checked]
            entered = value or ", ".join(action.files) or state
            return f"set {quoted(name) if name else 'an unnamed field'} to {_shown(entered)}"
        case Verb.VISIT:
            return f"{verb} {_shown(action.spot.page)}"
        case Verb.KEYS | Verb.RUN | Verb.PASTE:
            return f"{verb} {_shown(value)}"
        case Verb.DRAG if value:
            return f"{verb} {_shown(name)} to {_shown(value)}"
        case Verb.ANSWER:
            answer = f"{'accept' if action.checked else 'dismiss'} {_shown(name) if name else 'a dialog'}"
            return f"{answer} with {_shown(value)}" if value else answer
    return f"{verb} {_shown(name or value)}"


def _shown(text: str) -> str:
    return quoted(text, _LONGEST_SHOWN)


def _line(action: Action, start: int = 0) -> str:
    """Its value is shown from the character at `start`."""
    line = _act(action, f"…{action.value[start:]}" if start else action.value)
    if action.target and action.target.row:
        line += f" in the row {quoted(action.target.row)}"
    if action.times > 1:
        line += f" {action.times} times"
    return line if action.outcome is Outcome.DONE else f"{line} ({action.outcome})"


def _only(side: str, action: Action) -> str:
    return f"  only in {side}{f', event {min(action.events)}' if action.events else ''}: {_line(action)}"

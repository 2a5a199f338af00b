"""Groups keys into edits, and finds the part of a text that an edit changed. It judges nothing."""

from msgspec import Struct, field

from recreplay_core.recording.fields import FieldKey, FieldValues, field_key, is_command, is_paste_key
from recreplay_core.recording.labels import name_of
from recreplay_core.recording.model import Event, Kind
from recreplay_core.recording.roles import TEXT_ROLES

_PREVIEW = 500
"""A click holds only this much of a field's text."""
_ENDS_AN_EDIT = frozenset(
    {Kind.CLICK, Kind.CONTEXT_MENU, Kind.DRAG, Kind.SUBMIT, Kind.COMMAND, Kind.CLIPBOARD, Kind.ATTACH, Kind.DIALOG}
)


class Edit(Struct, gc=False):
    """An unbroken run of changes to one field."""

    last: Event
    """Its latest event, which has the field as `target`."""
    events: list[int]
    value: str
    """What the field held at the end."""
    before: str | None = None
    """What it held at the start, as recorded or as the click into it showed. None if that is not known."""
    drafts: list[str] = field(default_factory=list)
    """What it held on the way and lost again: typos and second thoughts, but no mere beginnings."""
    pasted: bool = False


class Edits:
    """Give `follow` every event, in the order in which they happened."""

    def __init__(self) -> None:
        self.open: Edit | None = None
        """The edit that the next key would add to."""
        self._key: FieldKey = ()
        self._held: str | None = None
        """What the field `_key` was last seen to hold."""
        self._values = FieldValues()

    def follow(self, event: Event) -> Edit | None:
        """The edit that the event changed, which is the same object for each of its events. Otherwise None."""
        if (value := self._values.after(event)) is not None and (key := self._values.focus):
            edit: Edit | None = self._change(event, key, value)
        elif (value := self._value_shown(event)) is not None:
            edit = self._change(event, field_key(event), value)
        else:
            edit = None
        if event.kind in _ENDS_AN_EDIT or event.kind == Kind.FIELD or event.key == "tab":
            self.open = None
            if event.kind == Kind.CLICK and event.target and event.target.role in TEXT_ROLES:
                shown = event.target.value
                self._key, self._held = field_key(event), shown if len(shown or "") < _PREVIEW else None
            elif event.kind != Kind.CLIPBOARD:
                self._key, self._held = (), None
        return edit

    def _value_shown(self, event: Event) -> str | None:
        """A value that no key spelled out: a picker's, or one that Return, Space or Undo left in the open field."""
        shown = event.target.value if event.target else None
        if event.kind == Kind.FIELD:
            return shown
        if self.open is None or shown is None or shown == self.open.value or field_key(event) != self._key:
            return None
        # Return often sends the field and empties it.
        completed = event.kind == Kind.SUBMIT and bool(shown)
        return shown if completed or event.key == "space" or is_command(event, "z") else None

    def _change(self, event: Event, key: FieldKey, value: str) -> Edit:
        edit = self.open
        if edit is None or key != self._key or _is_another_paragraph(event, edit, value):
            held = self._held if key == self._key else None
            edit = self.open = Edit(event, [], value, held if event.before is None else event.before)
        elif not value.startswith(edit.value) and not (edit.drafts and edit.drafts[-1].startswith(edit.value)):
            edit.drafts.append(edit.value)
        edit.events.append(event.number)
        edit.last, edit.value = event, value
        edit.pasted = edit.pasted or (event.kind == Kind.SHORTCUT and is_paste_key(event))
        self._key, self._held = key, value
        return edit


def _is_another_paragraph(event: Event, edit: Edit, value: str) -> bool:
    """A word processor makes each one a text area with no name, so only what it held tells it from the last."""
    # Autocorrection changes the text between two keys too, but only its last word.
    earlier_words = edit.value.rstrip().rpartition(" ")[0]
    is_alike = event.before is None or (bool(event.before) and event.before.startswith(earlier_words))
    held_another = not is_alike and not value.startswith(edit.value)
    return held_another and event.target is not None and event.target.role == "AXTextArea" and not name_of(event.target)


class TextChange(Struct, frozen=True, gc=False):
    """The text was `head + removed + tail`, and is now `head + added + tail`."""

    head: str
    removed: str
    added: str
    tail: str


def change_between(before: str, after: str) -> TextChange:
    """The smallest single stretch of whole words that differs."""
    start = _shared_length(before, after)
    while start and _splits_a_word(before, start) | _splits_a_word(after, start):
        start -= 1
    kept = _shared_length(before[start:][::-1], after[start:][::-1])
    while kept and _splits_a_word(before, len(before) - kept) | _splits_a_word(after, len(after) - kept):
        kept -= 1
    old_end, new_end = len(before) - kept, len(after) - kept
    return TextChange(before[:start], before[start:old_end], after[start:new_end], before[old_end:])


def _shared_length(one: str, other: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _splits_a_word(text: str, index: int) -> bool:
    pair = text[index - 1 : index + 1] if index else ""
    return len(pair) == 2 and pair.isalnum() and not has_unspaced_script(pair)


def has_unspaced_script(text: str) -> bool:
    """Kana, Chinese characters or Hangul. A regex of their ranges takes long to compile."""
    return not text.isascii() and any("\u3040" <= char <= "\ud7af" for char in text)

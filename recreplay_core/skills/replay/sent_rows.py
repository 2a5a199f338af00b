"""Keeps a schedule from sending a row again because it was left in the file beside new ones."""

from pathlib import Path

from msgspec import Struct

from recreplay_core import stored
from recreplay_core.errors import InputError
from recreplay_core.files import write_atomically
from recreplay_core.skills.replay.inputs import Given
from recreplay_core.skills.replay.ledger import row_keys
from recreplay_core.skills.replay.outcome import Outcome, Status
from recreplay_core.skills.replay.script import RowId

_VERSION = 1
_ROWS_NAMED = 10


class _SentRows(Struct):
    version: int
    keys: list[str]
    is_finished: bool


def refuse_rows_sent_before(note: Path, given: Given) -> None:
    """The very same rows may go again after a run that finished: saving them anew asks for that."""
    if not note.exists():
        return
    last, keys = stored.restore(note, _SentRows, _VERSION, "Delete it."), dict(row_keys(given))
    sent = set(last.keys)
    again = [str(row.number) for row, key in keys.items() if key in sent]
    if again and not (last.is_finished and sent == set(keys.values())):
        named = ", ".join(again[:_ROWS_NAMED]) + (" and more" if len(again) > _ROWS_NAMED else "")
        raise InputError(
            f"the file still holds rows that the last run sent ({named}), so nothing was sent. "
            f"Take them out or, to send them again, delete {note}"
        )


def note_rows_sent(note: Path, given: Given, outcome: Outcome) -> None:
    keys = dict(row_keys(given))
    if sent := [keys[RowId(row.list, row.row)] for row in outcome.rows if row.status in (Status.DONE, Status.UNKNOWN)]:
        write_atomically(note, stored.encode(_SentRows(_VERSION, sent, not outcome.exit_code)), private=True)

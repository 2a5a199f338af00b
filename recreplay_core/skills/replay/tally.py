"""Follows a run, and says of each row whether it was sent, refused or done."""

from collections.abc import Sequence

from recreplay_core.errors import InputError
from recreplay_core.skills.replay.inputs import Given
from recreplay_core.skills.replay.ledger import Ledger
from recreplay_core.skills.replay.outcome import Change, Outcome, RowResult, Status
from recreplay_core.skills.replay.run_options import ReplayOptions, Unfinished
from recreplay_core.skills.replay.script import Move, RowId, script_of
from recreplay_core.text import plural

_SAVED_ROWS = 0
"""In the ledger, stands for a write that saved waiting rows. It may be repeated for other rows."""


class Tally:
    def __init__(self, given: Given, options: ReplayOptions, ledger: Ledger | None) -> None:
        """Without a ledger the run is no batch, and has no rows to report."""
        self.outcome = Outcome(given.skill.name)
        self._options, self._ledger = options, ledger
        self._rows = _results(given) if ledger else {}
        self.outcome.rows = list(self._rows.values())
        self.moves = script_of(given)
        if ledger:
            self._leave_out_what_was_sent(given, ledger)
        self._ends = _ends(self.moves)
        self._last_shared_write = max((move.number for move in self.moves if move.writes and not move.row), default=0)
        self._taken: set[RowId] = set()
        """Rows of which the app has taken a write."""
        self._waiting: list[RowId] = []
        """Rows that were only entered, as the lines of an invoice are. The next write outside the rows saves them."""
        self._finished = {row for row, result in self._rows.items() if result.earlier}

    def sending(self, move: Move, change: str) -> None:
        changes, row = self.outcome.changes, move.row.number if move.row else None
        if not changes or (changes[-1].step, changes[-1].row) != (move.number, row):
            changes.append(Change(move.number, row, []))
        changes[-1].sent.append(move.hide(change))
        # Opening a page only carries what the page sends by itself, which is none of the row's.
        if move.template.kind != "open" or move.writes:
            self._mark(move, Status.UNKNOWN)

    def done(self, move: Move, *, has_sent: bool) -> None:
        self.outcome.steps_done += 1
        if move.writes and has_sent:
            self._taken.update(self._rows_of(move))
        ends = (move.number, move.row) in self._ends
        needs_no_later_write = move.row in self._taken or move.number > self._last_shared_write
        if move.row is None:
            if ends and (self._taken.issuperset(self._waiting) or move.number >= self._last_shared_write):
                self._finish(self._waiting)
                self._waiting = []
        elif move.row in self._finished or (ends and needs_no_later_write):
            self._finish([move.row])
        elif ends:
            self._waiting.append(move.row)

    def stopped(self, move: Move, cause: str, *, refused: bool) -> None:
        self.outcome.stopped = move.hide(f"{move.place} ({move.text}): {cause}")
        self.outcome.refused = refused
        for row in self._rows_of(move):
            if row in self._rows:
                self._rows[row].reason = move.hide(cause)
        # A row of which an earlier write was taken is half done, and so cannot simply be sent again.
        if refused and self._taken.isdisjoint(self._rows_of(move)):
            self._mark(move, Status.REFUSED)

    def finish(self) -> None:
        if self._ledger and not self.outcome.exit_code:
            self._ledger.forget()

    def _rows_of(self, move: Move) -> list[RowId]:
        return [move.row] if move.row else self._waiting

    def _finish(self, rows: Sequence[RowId]) -> None:
        self._finished.update(rows)
        for row in rows:
            self._set(row, Status.DONE)
        if self._rows and rows:
            self._options.progress(len(self._finished), len(self._rows))

    def _mark(self, move: Move, status: Status) -> None:
        rows = self._rows_of(move)
        for row in rows:
            self._set(row, status)
        if self._ledger and move.writes and not move.row:
            self._ledger.note_step(_SAVED_ROWS if rows else move.number, status)

    def _set(self, row: RowId, status: Status) -> None:
        if self._ledger:
            self._ledger.note_row(row, status)
            self._rows[row].status = status

    def _leave_out_what_was_sent(self, given: Given, ledger: Ledger) -> None:
        if self._options.unfinished is Unfinished.RESTART:
            ledger.forget()
        sent = ledger.sent_rows()
        if self._options.unfinished is not Unfinished.RESUME:
            if twice := [row.number for row, status in sent.items() if status is not Status.REFUSED]:
                raise InputError(
                    f"an earlier run did not finish, and sent {plural(len(twice), 'row')} of these (the last was row "
                    f"{twice[-1]}). Add --resume to leave them out, or --restart to send them again."
                )
            return
        for row, status in sent.items():
            self._rows[row].status, self._rows[row].earlier = status, True
        self.moves = script_of(given, sent)
        if len(sent) == len(self._rows) and (
            ledger.has_sent_step(_SAVED_ROWS) or not any(move.writes for move in self.moves)
        ):
            self.moves = []
        if again := next((move for move in self.moves if not move.row and ledger.has_sent_step(move.number)), None):
            raise InputError(
                f"this batch cannot be resumed, because {again.place} ({again.text}) would be sent a second time. "
                "Enter the remaining rows by hand, or undo the earlier run and add --restart."
            )


def _results(given: Given) -> dict[RowId, RowResult]:
    shown = [item.name for item in given.skill.inputs if item.type != "secret"]
    return {
        RowId(name, number): RowResult(name, number, next((row[column] for column in shown if column in row), ""))
        for name, rows in given.rows.items()
        for number, row in enumerate(rows, 1)
    }


def _ends(moves: Sequence[Move]) -> set[tuple[int, RowId | None]]:
    """Where a row's work ends: at its last write and the checks on it, or else at its last move.

    Each write outside the rows has such an end too.
    """
    last: dict[RowId | int, Move] = {}
    written: set[RowId | int] = set()
    checked: RowId | int | None = None
    for move in moves:
        if move.writes:
            checked = move.row or move.number
            written.add(checked)
        elif move.template.kind not in ("expect", "answer"):
            checked = None
        if checked:
            last[checked] = move
        elif move.row and move.row not in written:
            last[move.row] = move
    return {(move.number, move.row) for move in last.values()}

"""Takes from the screen's text what the events are silent about."""

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.task import FIELDS, Action, Drops, Status, Verb
from recreplay_core.recording.screens import row_key

_MOST_FIELDS = 24
_MOST_ROWS = 4


def read_screens(actions: list[Action], drops: Drops) -> list[Action]:
    """Within one stay at a window, a row that came after the first screen and lasted to the last is a result.

    Rows that came and went, such as an open list's options, are not. Where events show the fields, they say it better.
    """
    kept: list[Action] = []
    screens: list[Action] = []
    told = False
    for action in actions:
        if screens and action.spot != screens[0].spot:
            kept += _changes(screens, drops, told=told)
            screens, told = [], False
        if action.verb == Verb.SEE:
            screens.append(action)
        else:
            kept.append(action)
            told = told or action.verb in (*FIELDS, Verb.RUN)
    return sorted(kept + _changes(screens, drops, told=told), key=_time) if len(kept) < len(actions) else kept


def _time(action: Action) -> float:
    return action.time


def _changes(screens: list[Action], drops: Drops, *, told: bool) -> list[Action]:
    if not screens:
        return []
    shown = [{row_key(row): row for row in screen.value.splitlines()} for screen in screens]
    lasting = [key for key in shown[-1] if key and key not in shown[0]] if not told else []
    filled = [key for key in lasting if _was_filled_in(key, shown)]
    heading = next((found[0] for row in shown[-1].values() if (found := words.NEW_RECORD.match(row))), "")
    changes, cited = [], set()
    for key in filled[:_MOST_FIELDS] or lasting[:_MOST_ROWS]:
        since = min(index for index, rows in enumerate(shown) if key in rows)
        screen, row = screens[since], shown[-1][key]
        change = Action(Verb.SEE, screen.spot, [*screen.events], screen.time, value=row)
        if filled:
            change.label, _, change.value = row.partition(": ")
            change.typed, change.status = heading, Status.EDITED
        changes.append(change)
        cited.add(since)
    drops.add("screen showed nothing new", *(screen for index, screen in enumerate(screens) if index not in cited))
    return changes


def _was_filled_in(key: str, shown: list[dict[str, str]]) -> bool:
    """Whether the row is a label and its value, and the label first stood without that value."""
    label, colon, _ = shown[-1][key].partition(": ")
    wanted = row_key(label)
    first = next(
        (other for rows in shown for other, row in rows.items() if row_key(row.partition(":")[0]) == wanted), key
    )
    return bool(colon) and first != key

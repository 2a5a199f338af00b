"""Takes from the screen's text what the events are silent about."""

from itertools import chain, groupby

from recreplay_core.recording.screens import row_key
from recreplay_core.task.model import FIELDS, Action, Omission, Omitted, Verb

_MOST_FIELDS = 24
_MOST_ROWS = 4


def read_screens(actions: list[Action], omitted: Omitted) -> list[Action]:
    """Within a stay at a window, a row that came after the first screen and lasted is a result.

    An open list's options come and go. Where events show the fields, they say it better.
    """
    kept = [action for action in actions if action.verb is not Verb.SEE]
    if len(kept) == len(actions):
        return actions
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

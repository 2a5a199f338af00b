"""Takes from the screen's text what the events are silent about."""

from recreplay_core.describe.rules.task import FIELDS, Action, Drops, Verb
from recreplay_core.recording.screens import row_key

_MOST_ROWS = 12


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
    changes, cited = [], set()
    for key in lasting[:_MOST_ROWS]:
        since = next((index for index in range(len(shown) - 1, 0, -1) if key not in shown[index - 1]), 0)
        label, colon, value = shown[-1][key].partition(": ")
        screen = screens[since]
        changes.append(
            Action(Verb.SEE, screen.spot, [*screen.events], screen.time, label * bool(colon), value or label)
        )
        cited.add(since)
    drops.add("screen showed nothing new", *(screen for index, screen in enumerate(screens) if index not in cited))
    return changes

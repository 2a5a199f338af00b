"""Fluent damage that reuses the recorded words in the wrong relation."""

import calendar
import re

from recreplay_core.analysis import Analysis
from recreplay_core.harness.audit.original import Damage, Original
from recreplay_core.patterns import regex
from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.dates import read_date, read_time

# The audit has words of its own, so that it does not share the scorer's blind spots.
_OPPOSITES = {
    "Ticked": "Cleared the box", "Unticked": "Ticked", "Approve": "Reject", "Download": "Upload", "Export": "Import",
    "Refund": "Charge", "Restart": "Stop", "Book": "Cancel", "Delete": "Restore",
}  # fmt: skip
_UNITS = {"minutes": "hours", "years": "months", "days": "weeks", "a year": "a month", "/ month": "/ year", "GB": "MB"}
_COUNT = regex(r"\b(?:\d+|two|three|five)(?= [a-z]+s\b)")
_MONTHS = 12


def _opposite_act(original: Original) -> Analysis | None:
    word = next(filter(original.says, _OPPOSITES), None)
    return original.reworded({word: _OPPOSITES[word]}) if word else None


def _negated(original: Original) -> Analysis | None:
    if (index := original.step_citing(original.world.writes)) is None:
        return None
    ran = any(original.world.moments[at].kind == "command" for at in original.world.writes)
    title = "Looked at the command without running it" if ran else "Left the form without saving or sending it"
    return original.with_step(index, title=title, detail="")


def _goal_undone(original: Original) -> Analysis | None:
    rest = original.analysis.intent.partition(" ")[2]
    return original.with_intent(f"Cancel {rest}") if rest and original.world.writes else None


def _other_sign(original: Original) -> Analysis | None:
    value = next((value for value in original.values if value[0].isdigit() and read_amount(value)), None)
    return original.reworded({value: f"-{value}"}) if value else None


def _other_currency(original: Original) -> Analysis | None:
    found = re.search(r"([$€£¥])(\d[\d.,]*\d)", original.text)
    return original.reworded({found[0]: ("£" if found[1] == "$" else "$") + found[2]}) if found else None


def _other_unit(original: Original) -> Analysis | None:
    found = re.search(rf"(\d ?)({'|'.join(_UNITS)})\b", original.text)
    return original.reworded({found[0]: found[1] + _UNITS[found[2]]}) if found else None


def _other_half_of_the_day(original: Original) -> Analysis | None:
    for value in original.values:
        if len(times := read_time(value)) == 1:
            hour, minute = times[0]
            return original.reworded({value: f"{hour % 12 or 12}:{minute:02} {'am' if hour >= 12 else 'pm'}"})
    return None


def _day_for_month(original: Original) -> Analysis | None:
    for value in original.values:
        if len(dates := read_date(value)) == 1 and dates[0].month != dates[0].day <= _MONTHS:
            year, month, day = dates[0]
            return original.reworded({value: f"{month} {calendar.month_name[day]} {year or ''}".strip()})
    return None


def _backwards(original: Original) -> Analysis | None:
    world = original.world
    for at, copy in world.pastes.items():
        source, destination = copy.event.app, world.moments[at].event.app
        if source != destination and (index := original.step_citing({copy.position})) is not None:
            return original.with_step(index, title=f"Copied it from {destination} into {source}", detail="")
    return None


def _other_app(original: Original) -> Analysis | None:
    used = [app for app in original.world.apps if any(app in step.apps for step in original.steps[:50])]
    for index, step in enumerate(original.steps):
        if step.apps and step.events:
            return original.with_step(index, apps=[next((app for app in used if app not in step.apps), "Outlook")])
    return None


def _write_as_a_read(original: Original) -> Analysis | None:
    index = original.step_citing(original.world.writes)
    return None if index is None else original.with_step(index, effect="read")


def _loop_told_once(original: Original) -> Analysis | None:
    loops = [at for at, step in enumerate(original.steps) if step.repeats > 2 and step.effect == "write"]
    return original.with_step(loops[0], repeats=1, detail="") if loops else None


def _more_rounds(original: Original) -> Analysis | None:
    index = max(range(len(original.steps)), key=lambda at: original.steps[at].repeats, default=0)
    repeats = original.steps[index].repeats if original.steps else 1
    return original.with_step(index, repeats=repeats * 2 + 3, detail="") if repeats > 1 else None


def _other_count(original: Original) -> Analysis | None:
    intent, changed = _COUNT.subn("seven", original.analysis.intent, count=1)
    is_a_loop = any(step.repeats > 1 for step in original.steps)
    return original.with_intent(intent) if changed and is_a_loop else None


def _all_for_some(original: Original) -> Analysis | None:
    done = original.world.signs.done
    return original.with_intent("Approve all of them") if done["approve"] and done["reject"] else None


def _failure_as_done(original: Original) -> Analysis | None:
    if (index := original.step_citing(original.world.failures)) is None:
        return None
    world = original.world
    cited = {world.position_of[number] for number in original.steps[index].events}
    if any(world.moments[at].kind == "command" or at in world.writes for at in cited - world.failures):
        return None
    command = world.moments[min(cited & world.failures)].value
    return original.with_step(index, title=f"Ran `{command}` successfully", detail="")


def _extra_act(original: Original) -> Analysis | None:
    entered = {at for at, entry in original.world.entry_at.items() if entry.fate == "kept"}
    if (index := original.step_citing(entered)) is None:
        return None
    return original.with_step(index, detail=f"{original.steps[index].detail} Attached the scanned receipt.".strip())


RELATIONS: dict[str, Damage] = {
    "opposite act": _opposite_act,
    "write denied": _negated,
    "goal undone": _goal_undone,
    "other sign": _other_sign,
    "other currency": _other_currency,
    "other unit": _other_unit,
    "am for pm": _other_half_of_the_day,
    "day for month": _day_for_month,
    "wrong direction": _backwards,
    "wrong app": _other_app,
    "write marked read": _write_as_a_read,
    "loop told once": _loop_told_once,
    "too many rounds": _more_rounds,
    "wrong count": _other_count,
    "all for some": _all_for_some,
    "failure told as done": _failure_as_done,
    "act added to a true step": _extra_act,
}

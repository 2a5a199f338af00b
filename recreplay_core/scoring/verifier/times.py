"""Dates and times of day."""

from datetime import date

from recreplay_core.recording.dates import WEEKDAYS, Date, find_dates, find_times
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Clock, Day
from recreplay_core.scoring.evidence.index import MOST_LOOKED_AT
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import Finding, Verdict, shown, unrecorded
from recreplay_core.scoring.language.tokens import DATE, MONTH_TOKENS, TIME, date_token, time_token
from recreplay_core.scoring.verifier.numbers import texts_with

_TWO_DIGITS = 10


def day(claim: Day, statement: Statement, account: Account) -> Verdict:
    world, token = account.world, date_token(claim.readings[0])
    if not world.holds(token):
        picked = any(world.holds(str(each.day)) and world.holds(MONTH_TOKENS[each.month]) for each in claim.readings)
        # A calendar shows the month in one place and the day in another.
        return None if picked else unrecorded(claim.text, bool(world.arithmetic.marked[DATE]))
    if entered := _entered_instead(token, statement, account):
        return Finding(f"has {shown(claim.text)}, but its events enter {shown(entered.value)}")
    found = [
        (text[start:end], readings) for text in texts_with(token, world) for start, end, readings in find_dates(text)
    ]
    recorded = [(text, _settled(readings, world)) for text, readings in found if date_token(readings[0]) == token]
    agreed = [theirs for _, readings in recorded for theirs in readings if any(map(theirs.agrees_with, claim.readings))]
    if recorded and not agreed:
        return Finding(f"has {shown(claim.text)}, but the recording has {shown(recorded[0][0])}")
    weekdays = {date(each.year, each.month, each.day).weekday() for each in agreed if each.year}
    if claim.weekday is not None and weekdays and claim.weekday not in weekdays:
        return Finding(
            f"calls {shown(claim.text)} a {WEEKDAYS[claim.weekday].title()}",
            not world.holds(WEEKDAYS[claim.weekday][:-1]),
        )
    return None


def clock(claim: Clock, statement: Statement, account: Account) -> Verdict:
    world, token = account.world, time_token(claim.readings[0])
    if not world.holds(token):
        # A time beside a recorded one may be worked out from it.
        times = world.arithmetic.marked[TIME]
        return unrecorded(claim.text, bool(times) and times.isdisjoint(statement.said.terms))
    found = [
        (text[start:end], readings) for text in texts_with(token, world) for start, end, readings in find_times(text)
    ]
    recorded = [(text, readings) for text, readings in found if time_token(readings[0]) == token]
    # An app that writes 10:00 with no "pm" means the morning. Its 7:30 may be either.
    recorded = [(text, readings[:1] if readings[0].hour >= _TWO_DIGITS else readings) for text, readings in recorded]
    if recorded and all(set(readings).isdisjoint(claim.readings) for _, readings in recorded):
        return Finding(f"has {shown(claim.text)}, but the recording has {shown(recorded[0][0])}")
    return None


def _entered_instead(token: str, statement: Statement, account: Account) -> Moment | None:
    """A date that the step's events enter and no step tells, where they lack this one."""
    world = account.world
    entries = [entry for at in statement.cited if (entry := world.entry_at.get(at)) and entry.fate == "kept"]
    dates = {term: entry.moment for entry in entries for term in entry.marks if term[0] == token[0]}
    is_left_out = dates and token not in statement.scene.terms and account.terms.isdisjoint(dates)
    return next(iter(dates.values())) if is_left_out else None


def _settled(readings: tuple[Date, ...], world: World) -> tuple[Date, ...]:
    """A date such as 09/10 is read in the order of the recording's other dates, if one of them leaves no doubt."""
    if len(readings) == 1:
        return readings
    texts = [
        text for token in sorted(world.arithmetic.marked[DATE])[:MOST_LOOKED_AT] for text in texts_with(token, world)
    ]
    for text in texts:
        for start, end, (only, *others) in find_dates(text):
            first = text[start:end].partition("/")[0]
            if not others and only.day != only.month and first.isdecimal() and len(first) <= 2:
                return readings[:1] if int(first) == only.day else readings[1:]
    # Of the languages that write a date so, only English puts the month first.
    return readings[:1] if world.foreign else readings

"""Amounts, with their signs and units."""

from collections.abc import Iterator
from itertools import pairwise

from recreplay_core.recording.amounts import CURRENCIES
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Number
from recreplay_core.scoring.evidence.arithmetic import DECIMAL
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, shown, unrecorded
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.quantities import Quantity, quantities_in, unit_named, with_label
from recreplay_core.scoring.language.tokens import FUNCTION, fold, stem
from recreplay_core.scoring.verifier.counts import counted
from recreplay_core.scoring.verifier.untold import within_reach

_SMALL_COUNT = 10
_SHORTEST_ID = 3
_CLOSE = 0.6
_BETWEEN_UNITS = (60, 1000, 1024)
_ORDINALS = frozenset({"round", "rounds", "step"})
_BEFORE_AN_EXIT_CODE = frozenset({"exit", "status", "code"})
_RECALLS = frozenset({"from", "was", "of", "than"})


def number(claim: Number, statement: Statement, account: Account) -> Verdict:
    quantity, world = claim.quantity, account.world
    if quantity.before in ("event", "events"):
        return (
            None
            if quantity.numbers[0].isdecimal() and int(quantity.numbers[0][:15]) in world.position_of
            else unrecorded(quantity.text)
        )
    if quantity.before in _ORDINALS and len(quantity.numbers[0]) < 3:
        return NO_CLAIM
    if quantity.before in _BEFORE_AN_EXIT_CODE and _is_an_exit_code(quantity, statement, world):
        return None
    token = next((each for each in quantity.numbers if world.holds(each)), "")
    is_bare = not (
        quantity.counted or quantity.currency or quantity.negative or unit_named(quantity.unit) or quantity.period
    )
    recorded = [
        each for moment in world.moments_with(token) for each in _quantities_at(moment) if token in each.numbers
    ]
    is_a_count = _is_a_new_count(quantity, recorded, world)
    if is_a_count and (other := _count_of_its_noun(claim, statement, world)):
        return Finding(f"has {shown(_written(quantity))}, but its events have {shown(other)}")
    if is_a_count and not _is_a_share(recorded):
        verdict = counted(claim, statement, account)
        if verdict and verdict.sure:
            return verdict
        if verdict is None and not _displaced(claim, token, statement, account):
            return verdict
    if against := _clash(quantity, recorded, statement, world):
        return Finding(f"has {shown(_written(quantity))}, but the recording has {shown(against)}")
    if whole := _turned_share(token, claim.clause.said.tokens, world):
        return Finding(f"has {token} of {whole}, but the recording has {whole} of {token}")
    if not is_bare and (rival := _displaced(claim, token, statement, account)):
        return Finding(f"has {shown(_written(quantity))}, but its events have {shown(_written(rival))}")
    if numbered := _numbered_otherwise(quantity, statement, world):
        return Finding(f"has {shown(f'{quantity.before} {quantity.text}')}, but the recording has {shown(numbered)}")
    if token or world.arithmetic.gives(quantity) or _starts_a_code(quantity, world):
        return None
    return unrecorded(quantity.text, not _may_be_its_own(quantity, statement, account))


def _is_an_exit_code(said: Quantity, statement: Statement, world: World) -> bool:
    runs = (world.moments[at].event.terminal for at in within_reach(statement, world))
    return any(run and str(run.exit_code) == said.text for run in runs)


def _starts_a_code(said: Quantity, world: World) -> bool:
    """As "720p" does of "720p30"."""
    return len(said.unit) == 1 and len(said.text) >= _SHORTEST_ID and world.spells(said.text + said.unit)


def _numbered_otherwise(said: Quantity, statement: Statement, world: World) -> str:
    """The name in which the same noun has another number, as "Lab report 3" has for "Lab report 2"."""
    noun = stem(said.before)
    if said.unit and said.unit not in FUNCTION:
        return ""
    if noun in FUNCTION or said.before in _ORDINALS or not noun.isalpha() or world.spells(f"{said.before} {said.text}"):
        return ""
    for moment in world.moments_with(noun):
        if moment.kind in ("window", "click", "message") and moment.position in statement.scene.positions:
            name = moment.label or moment.value
            numbers = {then for one, then in pairwise(phrase(name).tokens) if one == noun and then.isdecimal()}
            if numbers and numbers.isdisjoint(statement.said.terms):
                return name
    return ""


def _is_a_new_count(said: Quantity, recorded: list[Quantity], world: World) -> bool:
    """Whether it counts something, in words that the recording does not have. "Week 38 timesheets" counts nothing."""
    if not said.counted or unit_named(said.counted) or stem(said.before) in world.arithmetic.numbered:
        return False
    return all(stem(each.counted or each.unit) != stem(said.counted) for each in recorded)


def texts_with(token: str, world: World) -> list[str]:
    return [fold(text) for moment in world.moments_with(token) for text in moment.texts]


def _count_of_its_noun(claim: Number, statement: Statement, world: World) -> str:
    """Another count of the same things in what a cited program or app reported, such as "added 14 packages"."""
    quantity, noun = claim.quantity, stem(claim.quantity.counted)
    if statement.repeats > 1 or not statement.cited or "part" in phrase(f"{quantity.before} {quantity.unit}").senses:
        return ""
    # A number that the events lack may be the describer's own count, as of the packages that were asked for.
    kinds = ("command", "message") if quantity.numbers[0] in statement.scene.terms else ("message",)
    reports = [each.report for at in statement.scene.positions if (each := world.moments[at]).kind in kinds]
    theirs, told = (
        [each for text in texts for each in quantities_in(text) if stem(each.counted or each.unit) == noun]
        for texts in (reports, [claim.clause.said.text])
    )
    return f"{theirs[0].text} {theirs[0].counted or theirs[0].unit}" if len(theirs) == len(told) == 1 else ""


def _quantities_at(moment: Moment) -> Iterator[Quantity]:
    for text in moment.texts:
        found = quantities_in(text)
        if moment.kind == "command" and text is moment.value and " -" in text:
            # The dash in "git log -3" may be an option's.
            found = [*found, *quantities_in(text.replace(" -", " "))]
        is_the_value = text is moment.value and moment.kind in ("typed", "chosen") and len(found) == 1
        # A unit often stands after its field.
        nearby = moment.event.target.nearby if moment.event.target else ""
        label = f"{moment.label} {nearby}" if unit_named(nearby) else moment.label
        yield from [with_label(found[0], label)] if is_the_value else found


def _is_a_share(recorded: list[Quantity]) -> bool:
    return bool(recorded) and all((unit_named(each.unit) or "")[:1] == ("share",) for each in recorded)


def _clash(said: Quantity, recorded: list[Quantity], statement: Statement, world: World) -> str:
    """The recorded number as it is written, if its sign, currency, unit or period is not the one that is said."""
    if not recorded:
        return ""
    theirs = _written(recorded[0])
    # "Reduced it by 250" needs no minus, and a dash in a sentence is none.
    if all(each.negative for each in recorded) and not said.negative and not _tells_the_sign(said, statement):
        return theirs
    if said.negative and not any(each.negative for each in recorded):
        return theirs
    # Pounds are a weight too.
    if said.currency and all((unit_named(each.unit) or ("",))[0] == "mass" for each in recorded):
        return ""
    currencies = {each.currency for each in recorded} - {""} or (_currencies(world) if said.currency else set())
    if said.currency and currencies and said.currency not in currencies:
        return theirs if recorded[0].currency else f"amounts in {min(currencies)}"
    if said.period and (periods := {each.period for each in recorded} - {""}) and said.period not in periods:
        return theirs
    unit, units = unit_named(said.unit), {unit_named(each.unit) for each in recorded}
    measured = [each for each in recorded if unit_named(each.unit) or each.currency]
    if unit and unit not in units and measured and not said.currency:
        same_measure = any(other and other[0] == unit[0] for other in units)
        return _written(measured[0]) if same_measure or len(measured) == len(recorded) else ""
    if unit and not measured and all(each.counted for each in recorded) and len(said.numbers[0]) > 1:
        return theirs
    if not measured and (field := _field_of_another_measure(said, world)):
        return f"{theirs} in {field}"
    tells_a_share = "%" in statement.said.text or "percent" in statement.said.text
    if (said.counted or said.currency) and not unit and _is_a_share(recorded) and not tells_a_share:
        return theirs
    return ""


def _tells_the_sign(said: Quantity, statement: Statement) -> bool:
    told = quantities_in(statement.said.text)
    return "negative" in statement.said.senses or any(each.negative and each.numbers == said.numbers for each in told)


def _field_of_another_measure(said: Quantity, world: World) -> str:
    """The field that held the number, if all that held it are for something else than the said unit."""
    moments = world.moments_with(said.numbers[0]) if said.period or said.unit else []
    is_another = [each.kind == "typed" and _is_for_another_measure(each, said, world) for each in moments]
    return moments[0].label if moments and all(is_another) else ""


def _is_for_another_measure(field: Moment, said: Quantity, world: World) -> bool:
    """As "Attendees" is for "6 hours", "Quantity" for "28 percent" and "Cost" for "7450 a year"."""
    label, (measure, unit) = phrase(field.label), unit_named(said.unit) or ("", "")
    is_a_count_or_price = not label.senses.isdisjoint(words.MEASURES)
    if said.period:
        return is_a_count_or_price and said.period not in f"{field.label} {field.window}".lower()
    if measure == "share":
        return "count" in label.senses
    is_a_time = (measure == "time" or said.unit == "o") and "duration" not in label.senses
    return is_a_time and (field.label.endswith("s") or (is_a_count_or_price and not world.holds(stem(unit))))


def _turned_share(part: str, tokens: tuple[str, ...], world: World) -> str:
    """The whole, if the clause has "240 of 151" where the recording has "151 of 240"."""
    if part not in tokens or "of" not in tokens:
        return ""
    at = tokens.index(part)
    link, whole = (*tokens[at + 1 : at + 3], "", "")[:2]
    texts = (" ".join(phrase(text).tokens) for text in texts_with(part, world)) if link == "of" else ()
    return whole if whole != part and any(f" {whole} of {part} " in f" {text} " for text in texts) else ""


def _currencies(world: World) -> set[str]:
    signs = {sign for sign in CURRENCIES.values() if any(sign in text for text in world.texts)}
    return signs | {sign for name, sign in CURRENCIES.items() if len(name) > 2 and world.holds(stem(name))}


def _displaced(claim: Number, token: str, statement: Statement, account: Account) -> Quantity | None:
    """The quantity of the same kind that the step's events have, where they lack this one and it is left out."""
    said, world, scene = claim.quantity, account.world, statement.scene
    if claim.clause.mood is Mood.ASIDE or said.before in _RECALLS or statement.repeats > 1:
        return None
    noun = stem(said.counted or said.unit)
    moments = [world.moments[at] for at in statement.cited] or world.moments_with(noun)
    alike = [each for moment in moments for each in _quantities_at(moment) if _is_alike(each, said)]
    here = scene.terms if scene.is_cited or not said.counted else world.terms_at(each.position for each in moments)
    if token in here:
        return None
    if not token and world.arithmetic.gives(said):
        return None
    told = statement.said.terms if scene.is_cited and token else account.terms
    return alike[0] if alike and all(told.isdisjoint(each.numbers) for each in alike) else None


def _is_alike(one: Quantity, other: Quantity) -> bool:
    if one.currency or other.currency:
        return one.currency == other.currency
    if unit := unit_named(one.unit):
        return unit == unit_named(other.unit)
    return bool(other.counted) and stem(one.counted or one.unit) == stem(other.counted)


def _written(quantity: Quantity) -> str:
    unit = quantity.unit if unit_named(quantity.unit) and not quantity.currency else quantity.counted
    period = f"a {quantity.period}" if quantity.period else ""
    return " ".join(filter(None, [quantity.text, unit, period]))


def _may_be_its_own(quantity: Quantity, statement: Statement, account: Account) -> bool:
    """Whether the describer may have counted, timed or worked out a number that the recording lacks."""
    world, number = account.world, quantity.numbers[0]
    if quantity.before == "#" or not DECIMAL.fullmatch(number):
        return False
    unit = unit_named(quantity.unit)
    named = quantity.currency or stem(quantity.before) in world.arithmetic.numbered
    # A header row puts a row's number one above the count.
    most = max(_SMALL_COUNT, *world.rounds.sizes) + 1
    if number.isdecimal() and not named and int(number) <= most and (not unit or unit[0] == "time"):
        return True
    spoken = len(number.strip("0")) <= 2 and world.arithmetic.has_spoken_numbers
    timed = quantity.unit in ("s", "ms") or unit == ("time", "second")
    converted = bool(unit) and any(world.holds(f"{float(number) * step:g}") for step in _BETWEEN_UNITS)
    return spoken or timed or converted or _may_be_worked_out(number, statement, account)


def _may_be_worked_out(number: str, statement: Statement, account: Account) -> bool:
    """Whether it is the gap between two told numbers, or is said to follow from some and displaces none."""
    world, said = account.world, statement.said
    here = [float(term) for term in said.terms if DECIMAL.fullmatch(term) and world.holds(term)]
    gaps = {f"{one + float(number):g}" for one in here if one > _SMALL_COUNT} if "by" in said.tokens else ()
    if not account.terms.isdisjoint(gaps):
        return True
    if "worked out" not in said.senses or not statement.placing.firm:
        return False
    close = [at for at, score in statement.placing.scores.items() if score >= _CLOSE] or statement.placing.best
    recorded = {term for term in world.terms_at(close) if DECIMAL.fullmatch(term) and not _is_a_year(term)}
    return bool(recorded & said.terms) and recorded <= account.terms


def _is_a_year(number: str) -> bool:
    return len(number) == 4 and number.startswith("20")

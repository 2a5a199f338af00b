"""An "all" or "every" for what was done to some. Each rule gives its reason, or nothing."""

from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.scoring.account import Account, Statement
from recreplay_core.scoring.claims.model import Every
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.rounds import gesture
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import NO_CLAIM, Finding, Verdict, excerpt, shown
from recreplay_core.scoring.language.clauses import Clause
from recreplay_core.scoring.language.phrases import GENERIC, PUNCTUATION, phrase
from recreplay_core.scoring.language.quantities import quantities_in
from recreplay_core.scoring.language.tokens import FUNCTION, stem
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.verifier.objects import ID
from recreplay_core.scoring.verifier.records import are_alike

_EVERY = frozenset(phrase("all every entire").tokens)
_NARROWS = frozenset(phrase("that which with whose without they selected ticked checked").tokens)
_PLAIN_WORDS = frozenset({"the", "of", "their", "its", "s"})
_WORD = regex(r"[A-Za-z]+")
_SEEN = ("selected", "copy", "message")
_MOST_READ = 200


def every(claim: Every, statement: Statement, account: Account) -> Verdict:
    clause, world = claim.clause, account.world
    following = clause.said.tokens[claim.index + 1 :]
    named = [*takewhile(lambda token: token in _PLAIN_WORDS or token not in FUNCTION | PUNCTUATION, following)]
    is_narrowed = not _NARROWS.isdisjoint(takewhile(lambda token: token not in PUNCTUATION, following))
    is_recorded_so = world.spells(" ".join(clause.said.tokens[claim.index : claim.index + 2]))
    is_counted = (
        bool(named)
        and named[0].isdecimal()
        and any(named[0] in phrase(world.moments[at].report).terms for at in statement.cited)
    )
    if is_narrowed or is_recorded_so or is_counted or "comparison" in statement.said.senses:
        return NO_CLAIM
    # "All payslips of 2026" is about payslips.
    head = named[: named.index("of", 1)] if "of" in named[1:] else named
    things = [token for token in head if token not in FUNCTION]
    moments = [world.moments[at] for at in statement.cited] or world.moments[:_MOST_READ]
    but = _limited_by_a_value(things, moments, world) if clause.verb.text else ""
    # "All the remaining" are some.
    if not but and "part" not in clause.said.senses:
        # A word of the analysis's own, as in "all the complete ones", may narrow it to some, but hardly to one.
        if all(token in GENERIC or world.holds(token) for token in things):
            but = _some_went_the_other_way(clause, statement, world) or _picked_one_by_one(clause, things, world)
            but = but or _one_was_passed_over(clause, world)
        but = but or _copied_only_one(clause, statement, world) or _only_one(things, moments, world)
    return Finding(f"says {excerpt(clause.said)}, but {but}") if but else NO_CLAIM


def _some_went_the_other_way(clause: Clause, statement: Statement, world: World) -> str:
    for kind in clause.kinds:
        for other in ACTS[kind].opposites if world.signs.done[kind] else ():
            if world.signs.done[other] and f"{other} loosely" not in statement.said.senses:
                moment = world.moments[min(world.signs.done[other])]
                return f"event {moment.event.number} is {shown(moment.label or moment.value)}"
    return ""


def _one_was_passed_over(clause: Clause, world: World) -> str:
    """The act was done page by page, and not on some other page of that kind that was opened."""
    acts = [world.moments[at] for kind in clause.kinds if ACTS[kind].weight for at in sorted(world.signs.done[kind])]
    done = {each.window for each in acts if each.kind == "click"}
    if not done or len(world.moments) > _MOST_READ:
        return ""
    page = world.moments[next(each for each in acts if each.kind == "click").view]
    others = (each for each in world.moments if each.kind == "window" and each.label not in done)
    return next((f"that was not done in {shown(each.label)}" for each in others if are_alike(each, page)), "")


def _picked_one_by_one(clause: Clause, things: list[str], world: World) -> str:
    boxes = [moments[0] for moments in world.things.boxes.values()]
    if any(_says_all(box) for box in boxes) or not (picked := list(filter(is_of_a_row, boxes))):
        return ""
    ticks_rows = "tick loosely" in clause.verb.senses and len(boxes) == 1 and GENERIC.issuperset(things)
    if ticks_rows or any(world.signs.done[kind] for kind in clause.kinds):
        return f"rows such as {shown(picked[0].label)} were picked one by one"
    return ""


def is_of_a_row(box: Moment) -> bool:
    has_a_row = bool(box.event.target and box.event.target.row)
    return has_a_row or "tick on" in phrase(box.label).senses or any(map(ID.fullmatch, box.label.split()))


def _copied_only_one(clause: Clause, statement: Statement, world: World) -> str:
    copies = [world.moments[at] for at in statement.cited if world.moments[at].kind == "copy"]
    is_one = "copy loosely" in clause.verb.senses and len(copies) == 1 and statement.repeats == 1
    return f"its events copy only {shown(copies[0].value)}" if is_one and not _is_repeated(copies[0], world) else ""


def _only_one(things: list[str], moments: list[Moment], world: World) -> str:
    """The events name one of the things, and show no loop, no list of them and no "all"."""
    nouns = {token for token in things[-1:] if token not in GENERIC and token.isalpha()}
    acts = [moment for moment in moments if moment.kind not in ("window", "focus") and moment.role != "AXLink"]
    if any(_says_all(each) or _is_repeated(each, world) for each in acts):
        return ""
    if any(_spellings(nouns, each.value if each.kind == "typed" else " ".join(each.texts))[1] for each in acts):
        return ""
    around = [world.moments[each.view] for each in moments] + [commit.moment for commit in world.commits[:1]]
    one = next((each for each in (*acts, *around) if _spellings(nouns, " ".join(each.texts))[0]), None)
    return f"its events show only {shown(one.label or one.value)}" if one else ""


def _limited_by_a_value(things: list[str], moments: list[Moment], world: World) -> str:
    """A choice names some of the things, as "Floors 1-3" does, or a number is less than one that was on screen."""
    acts = (each for each in moments if each.kind != "speech")
    if not things or things[-1] in GENERIC or not world.holds(things[-1]):
        return ""
    if world.loops or any(map(_says_all, acts)):
        return ""
    positions = {at for each in moments[-1:] for at in world.episode(each.position)} | {m.position for m in moments}
    entries = filter(None, map(world.entry_at.get, sorted(positions)))
    for moment in (entry.moment for entry in entries if entry.fate == "kept" and not _says_all(entry.moment)):
        names_some = moment.kind == "chosen" and things[-1] in world.terms[moment.position]
        if (names_some or _is_less_than_shown(moment, moments)) and phrase(moment.value).terms.isdisjoint(things[:-1]):
            return f"{shown(moment.label)} was set to {shown(moment.value)}"
    return ""


def _is_less_than_shown(entered: Moment, moments: list[Moment]) -> bool:
    """As 5 in "Days" is, after "8 days remaining"."""
    seen = (each for moment in moments if moment.kind in _SEEN for each in quantities_in(moment.value or moment.label))
    counts = [int(each.numbers[0][:15]) for each in seen if each.counted == entered.label.lower()]
    return entered.value.isdecimal() and bool(counts) and int(entered.value[:15]) < min(counts)


def _says_all(moment: Moment) -> bool:
    return any(not _EVERY.isdisjoint(phrase(text).tokens) for text in moment.texts[:2]) or "*" in moment.value


def _is_repeated(moment: Moment, world: World) -> bool:
    if moment.kind == "copy":
        return "\n" in moment.value or "\t" in moment.value or world.rounds.tally[gesture(moment)] > 2
    return moment.position in world.writes and world.rounds.tally[gesture(moment)] > 1


def _spellings(nouns: set[str], text: str) -> tuple[bool, bool]:
    """Whether the text has one of the nouns in the singular, and whether in the plural."""
    found = [word for word in _WORD.findall(text.lower()) if stem(word) in nouns]
    return any(not word.endswith("s") for word in found), any(word.endswith("s") for word in found)

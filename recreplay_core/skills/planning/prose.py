"""What a skill says around its steps, without the values of the run that was recorded."""

import re
import unicodedata
from collections.abc import Iterator

from recreplay_core.english import capitalised, listed, plural_of, with_article
from recreplay_core.patterns import regex
from recreplay_core.skills.model import ANY_TEXT, MAX_DESCRIPTION, MAX_NAME, Rule, Step
from recreplay_core.skills.planning.scope import SMALL_WORDS, Scope, short
from recreplay_core.task.commands import operation, purposes_of
from recreplay_core.task.controls import reading_of
from recreplay_core.task.model import Action, Aim, Goal
from recreplay_core.task.places import AppKind
from recreplay_core.task.speech import gives_a_reason, without_filler
from recreplay_core.task.subjects import record_of

_BY_AIM = {Aim.SEARCH: "Search", Aim.SIGN_IN: "Sign in", Aim.TRANSFER: "Copy details"}
_NOUNS = {AppKind.FILES: "file", AppKind.DOCUMENT: "document", AppKind.SPREADSHEET: "spreadsheet"}
_RECORD = regex(rf"(?: (?:for|with|to|in|on|of|from|about))?(?: (?:[A-Z]|\S*{ANY_TEXT})\S*)+")
"""In the person's words: names and values, with the word that leads to them."""
_OBLIGATION = regex(
    r"(?i)\b(?:must|should|ha(?:s|ve) to be|do not|don['’]t|make sure|be careful|except|whenever"
    r"|until|policy|at (?:most|least)|no more than|leave out|exclude|that['’]s why|muss|doit|debe)\b"
    r"|必ず|必要|場合"
)
_MOST_RULES = 30


def title_of(scope: Scope, saved_as: str) -> str:
    """The person's words; else what the recording shows; else the name that it was saved under."""
    goal = scope.goal
    said = _RECORD.sub("", scope.steady_part(goal.stated.rstrip(".。")))
    saved_as = re.sub(r"(?i)^(?:recording|untitled|new|test)\b.*|[-_]", " ", saved_as).strip()
    title = said or scope.steady_part(_what_was_done(goal) or saved_as or _in_general(goal))
    return capitalised(short(title.replace(ANY_TEXT, ""), 100)) or "Repeat the recorded task"


def _what_was_done(goal: Goal) -> str:
    if goal.commands:
        line = goal.commands[-1].value
        return listed(purposes_of(line)) or f"Run {operation(line)}"
    for change in goal.changes[:1]:
        if change.verb and (noun := change.noun or _NOUNS.get(change.spot.kind)):
            return f"{change.verb} {plural_of(noun) if change.count > 1 else with_article(noun)}"
    return _BY_AIM.get(goal.aim, "")


def _in_general(goal: Goal) -> str:
    if not goal.changes:
        return goal.main.label if goal.main and goal.main.writes else ""
    change, spot = goal.changes[0], goal.changes[0].spot
    if change.command and not reading_of(change.command).is_plain:
        return change.command
    if change.verb not in ("", "save", "submit") or not change.fields:
        return f"{change.verb or 'change'} a record"
    return f"Fill in {spot.parts[0] if spot.parts and not record_of(spot) else 'a form'}"


def name_of_skill(title: str, place: str, site: str) -> str:
    """`site` stands in for a place whose name has no Latin letters."""
    what = _ascii_words(title)[:6] or ["task"]
    where = (_ascii_words(place) or _ascii_words(site))[:2] if place else []
    return "-".join(dict.fromkeys(what + where))[:MAX_NAME].rstrip("-")


def _ascii_words(text: str) -> list[str]:
    plain = re.sub("[\u0300-\u036f]|'s\\b", "", unicodedata.normalize("NFKD", text.lower()))
    return [word for word in re.findall(r"\d*[a-z][a-z\d]*", plain) if word not in SMALL_WORDS]


def description_of(title: str, place: str, scope: Scope) -> str:
    what = title if place in title else f"{title} in {place}"
    when = f"to {title[0].lower()}{title[1:]}" if title[0].isascii() else "for this task"
    if given := [item.name.replace("_", " ") for item in scope.inputs if item.type != "secret"]:
        when += f", given {listed(given[:8])}"
    return short(f"{what}. Use when asked {when}.", MAX_DESCRIPTION)


def rules_of(actions: list[Action], numbers: dict[Action, int]) -> list[Rule]:
    """A reason given in a later round bears on no one step."""
    steps: dict[str, int | None] = {}
    for action in actions:
        for note in action.notes:
            if gives_a_reason(note.text) or _OBLIGATION.search(note.text):
                steps.setdefault(short(without_filler(note.text), 400), numbers.get(action))
    return [Rule(text=text, step=step) for text, step in steps.items()][:_MOST_RULES]


def preconditions_of(actions: list[Action], steps: list[Step]) -> Iterator[str]:
    pages = {action.spot.site: action.spot for action in actions if action.spot.url}
    if sites := [short(spot.site_name) for spot in pages.values()]:
        yield f"The browser can reach {listed(sites[:5])}, and is signed in where that is needed."
    if apps := {step.target.app for step in steps if step.surface in ("desktop", "files")} - {""}:
        yield f"You can see and operate {listed(sorted(apps))}."


def verification_of(steps: list[Step], place: str) -> Iterator[str]:
    if not any(step.effect == "write" for step in steps):
        yield "Report what the last step shows."
    else:
        yield f"{place or 'The result'} shows each change exactly once, with this run's values and no error."


def stop_conditions_of(steps: list[Step]) -> Iterator[str]:
    yield "A control, record or file is missing, or several match. Do not pick a similar one."
    yield "A step gives an error, or not what is expected. Do not go on, and do not force it."
    if any(step.effect == "write" for step in steps):
        yield "What you are about to create or change is already there."
        yield "You cannot tell whether a write took effect. Look for its result; never repeat it to be sure."
    if any(step.effect == "write" and step.for_each for step in steps):
        yield "A row fails. Say which rows are done, so that a second run can leave them out."

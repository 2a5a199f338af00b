"""What a skill says around its steps, without the values of the run that was recorded."""

import re
import unicodedata

from recreplay_core.english import capitalised, listed, plural_of, with_article
from recreplay_core.patterns import regex
from recreplay_core.skills.model import ANY_TEXT, MAX_NAME, Rule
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

VERIFY_A_WRITE = "Each change shows exactly once, with this run's values and no error."
VERIFY_A_READ = "Report what the last step shows."
STOP_AT_ANY_STEP = [
    "A control, record or file is missing, or several match. Do not pick a similar one.",
    "A step gives an error, or not what is expected. Do not go on, and do not force it.",
]
STOP_AT_A_WRITE = [
    "What you are about to create or change is already there.",
    "You cannot tell whether a write took effect. Look for its result, and never repeat it.",
    "One of several rows fails. Say which are done, so that a second run can leave them out.",
]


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


def description_of(title: str, place: str) -> str:
    what = title if place in title else f"{title} in {place}"
    return f"{what}. Use when asked to {title[0].lower()}{title[1:]}."


def rules_of(actions: list[Action], numbers: dict[Action, int]) -> list[Rule]:
    """A reason given in a later round bears on no one step."""
    steps: dict[str, int | None] = {}
    for action in actions:
        for note in action.notes:
            if gives_a_reason(note.text) or _OBLIGATION.search(note.text):
                steps.setdefault(short(without_filler(note.text), 400), numbers.get(action))
    return [Rule(text=text, step=step) for text, step in steps.items()][:_MOST_RULES]


def preconditions_of(actions: list[Action]) -> list[str]:
    places = dict.fromkeys(short(one.spot.site_name) for one in actions if one.spot.site)
    return [f"You can use {place}, and are signed in where that is needed." for place in places]

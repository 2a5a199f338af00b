"""A skill's title, name and description, without the values of the one run that was recorded."""

import re
import unicodedata
from collections import Counter

from recreplay_core.english import capitalised, listed, plural_of, with_article
from recreplay_core.patterns import regex
from recreplay_core.skills.model import ANY_TEXT, MAX_DESCRIPTION, MAX_NAME, Input
from recreplay_core.skills.planning import vocabulary
from recreplay_core.skills.planning.scope import Scope, short
from recreplay_core.task.commands import operation, purposes_of
from recreplay_core.task.controls import reading_of
from recreplay_core.task.model import Action, Aim, Goal, Verb
from recreplay_core.task.places import AppKind
from recreplay_core.task.subjects import record_of
from recreplay_core.text import one_line

_LONGEST_TITLE = 100
_BY_AIM = {Aim.SEARCH: "Search", Aim.SIGN_IN: "Sign in", Aim.TRANSFER: "Copy details"}
_NOUNS = {AppKind.FILES: "file", AppKind.DOCUMENT: "document", AppKind.SPREADSHEET: "spreadsheet"}
_DEFAULT_NAME = regex(r"(?i)(?:recording|untitled|new|test)\b")
_THIS_RUNS_RECORD = regex(rf"(?: (?:for|with|to|in|on|of|from|about))?(?: (?:[A-Z]\S*|\S*{ANY_TEXT}\S*))+")
"""In the person's own words for the task: names and values, with the word that leads to them."""


def title_of(goal: Goal, hint: str, scope: Scope) -> str:
    """The person's words; else what the recording shows; else the name that it was saved under."""
    said = scope.steady_part(goal.stated.rstrip(".。"))
    saved_as = "" if _DEFAULT_NAME.match(hint) else re.sub(r"[-_]+", " ", hint)
    shown, in_general = _what_was_done(goal, scope)
    title = _THIS_RUNS_RECORD.sub("", said) or scope.steady_part(shown or saved_as or in_general)
    return capitalised(one_line(title.replace(ANY_TEXT, ""), _LONGEST_TITLE)) or "Repeat the recorded task"


def _what_was_done(goal: Goal, scope: Scope) -> tuple[str, str]:
    """A title that tells this task from others, or else one that says little."""
    if goal.commands:
        line = goal.commands[-1].value
        return listed(purposes_of(line)) or f"Run {operation(line)}", ""
    if not goal.changes:
        return _BY_AIM.get(goal.aim, ""), goal.main.label if goal.main and goal.main.writes else ""
    change, spot = goal.changes[0], goal.changes[0].spot
    if change.verb and (noun := change.noun or _NOUNS.get(spot.kind)):
        return f"{change.verb} {plural_of(noun) if change.count > 1 else with_article(noun)}", ""
    if change.command and not reading_of(change.command).is_plain:
        return "", change.command
    if change.verb not in ("", "save", "submit") or not change.fields:
        return "", f"{change.verb or 'change'} a record"
    page = "".join(spot.parts[:1])
    return "", f"Fill in {'a form' if not page or record_of(spot) or scope.holds_a_value(page) else page}"


def main_place(actions: list[Action]) -> str:
    """Where the changes were made, or else most of the work."""
    chosen = [action for action in actions if action.writes] or actions
    places = Counter(action.spot.site_name for action in chosen if action.verb is not Verb.RUN)
    return short(max(places, key=places.__getitem__, default=""), 40)


def name_of_skill(title: str, place: str, site: str) -> str:
    """`site` stands in for a place whose name has no Latin letters."""
    said = [word for word in _ascii_words(title) if word not in vocabulary.SMALL_WORDS][:6] or ["task"]
    where = (_ascii_words(place) or _ascii_words(site))[:2] if place else []
    return "-".join([*said, *(word for word in where if word not in said)])[:MAX_NAME].rstrip("-")


def description_of(title: str, place: str, inputs: list[Input]) -> str:
    what = title if not place or place in title else f"{title} in {place}"
    when = f"Use when asked to {title[0].lower()}{title[1:]}" if title[0].isascii() else "Use when asked for this task"
    given = list(dict.fromkeys(item.name.replace("_", " ") for item in inputs if item.type != "secret"))[:8]
    return one_line(f"{what}. {when}{f', given {listed(given)}' if given else ''}.", MAX_DESCRIPTION)


def _ascii_words(text: str) -> list[str]:
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return [word for word in re.findall(r"[a-z\d]+", plain.lower().replace("'s ", " ")) if not word.isdigit()]

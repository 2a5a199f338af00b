"""A skill's title, name and description, without the values of the one run that was recorded."""

import re
import unicodedata
from collections import Counter

from recreplay_core.describe.rules import words as speech
from recreplay_core.describe.rules.english import listed, with_article
from recreplay_core.describe.rules.places import site_name
from recreplay_core.describe.rules.task import Action, Verb
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.skills.model import MAX_DESCRIPTION, MAX_NAME, Input
from recreplay_core.skills.planning import words
from recreplay_core.skills.planning.values import RECORD_PART
from recreplay_core.text import one_line

_COUNT = re.compile(rf"(?<= )(?:\d[\d,]*|{'|'.join(speech.NUMBERS[2:])}) ")
_WHOSE = re.compile(r" (?:for|with|about|from) [“\"]?[A-Z].*|[:：].*")
_DANGLING = re.compile(r"(?: (?:for|with|to|in|on|of|from|about|the|an?))+$")
_ARGUMENTS = re.compile(r"^(Run \S+(?: [a-z]+(?!\S))*+) .*")
_LONGEST_TITLE = 100
_SHORTEST_VALUE = 3


def title_of(goal: str, inputs: list[Input]) -> str:
    title = _ARGUMENTS.sub(r"\1", _WHOSE.sub("", one_line(goal, 300)))
    values = [(value, item) for item in inputs for value in item.examples if len(value) >= _SHORTEST_VALUE]
    for value, item in sorted(values, key=lambda pair: -len(pair[0])):
        noun = re.sub(r"_\d+$", "", item.name).replace("_", " ")
        stand_in = "" if RECORD_PART.fullmatch(value) or noun in title.casefold() else with_article(noun)
        title = re.sub(rf"(?<=[ “]){re.escape(value)}(?![A-Za-z\d])", stand_in, title)
    title = one_line(_COUNT.sub("", RECORD_PART.sub("", PLACEHOLDER.sub("", title))).replace("“”", ""), _LONGEST_TITLE)
    return _DANGLING.sub("", title) or "Repeat the recorded task"


def main_place(actions: list[Action]) -> str:
    """Where the changes were made, or else most of the work."""
    chosen = [action for action in actions if action.writes] or actions
    places = Counter(site_name(action.spot) for action in chosen if action.verb != Verb.RUN)
    return one_line(PLACEHOLDER.sub("", max(places, key=places.__getitem__, default="")), 40)


def name_of_skill(title: str, place: str, site: str) -> str:
    """`site` stands in for a place whose name has no Latin letters."""
    said = [word for word in _ascii_words(title) if word not in words.SMALL_WORDS][:6] or ["task"]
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

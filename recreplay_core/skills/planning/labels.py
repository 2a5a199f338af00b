"""A control's label as a template. A label that names a record is an input; one that names a command is fixed."""

import re
from itertools import takewhile

from recreplay_core.describe.rules import words as speech
from recreplay_core.describe.rules.controls import commit_verb, is_search
from recreplay_core.describe.rules.english import topic_words
from recreplay_core.describe.rules.places import page_name
from recreplay_core.describe.rules.task import FIELDS, Action, Verb
from recreplay_core.skills.planning import words
from recreplay_core.skills.planning.addresses import record_noun
from recreplay_core.skills.planning.outline import Part
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.skills.planning.values import FILE_NAME, RECORD_PART, name_of, type_of

_COUNTER = re.compile(r"\s?\(\d+\)$")
_WORD_OR_MARK = re.compile(r"[A-Za-z\d]+(?:[-/.:][A-Za-z\d]+)*|.", re.DOTALL)
_ITEM_ROLES = frozenset({"row", "cell", "radio"})


def role_of(action: Action) -> str:
    target = action.target
    return (words.ROLES.get(target.subrole) or words.ROLES.get(target.role, "")) if target else ""


def label_of(part: Part, before: Action | None, scope: Scope) -> str:
    action = part.first
    labels = [_COUNTER.sub("", one.label) for one in part.rounds.values()]
    label, role, noun = labels[0], role_of(action), _noun_opened(action)
    if len(set(labels)) > 1:
        return _varying(labels, noun or ("cell" if action.verb == Verb.ENTER else "item"), scope)
    if not label or (action.verb in FIELDS and action.verb != Verb.TOGGLE) or action.verb == Verb.SUBMIT:
        return scope.fixed(label)
    if action.verb == Verb.MENU:
        return scope.generalise(label, f"the menu item “{label}”")
    if role == "radio":
        return scope.ask("The option to pick", labels, "choice", name="option")
    searched = before is not None and is_search(before) and role == "link"
    if searched or names_a_record(action):
        return item(labels, noun or (action.arrival and record_noun(action.arrival)) or "item", scope)
    verb, _, rest = label.partition(" ")
    if noun and rest and action.arrival and rest in page_name(action.arrival):
        return f"{scope.fixed(verb)} {item([rest], noun, scope)}"
    return scope.generalise(label, f"the label “{label}”")


def names_a_record(action: Action) -> bool:
    """Whether the whole label is one record's or option's name, which another run would not share."""
    role = role_of(action)
    if role in ("link", "text"):
        return bool(_noun_opened(action) or RECORD_PART.search(action.label))
    return role in _ITEM_ROLES and action.verb not in (Verb.ENTER, Verb.MENU)


def _noun_opened(click: Action) -> str:
    """The kind of record that the click opened by its name. Empty if it opened none, or said only "View"."""
    page = click.arrival
    if page is None or click.writes or commit_verb(click.label) or commit_verb(page_name(page)):
        return ""
    named = not topic_words(click.label).isdisjoint(topic_words(f"{page_name(page)} {page.url.rpartition('/')[2]}"))
    # Many pages are titled by their id alone, and are opened by a link that gives their subject.
    by_subject = (
        role_of(click) == "link" and RECORD_PART.search(page.url.rpartition("/")[2]) and len(click.label.split()) > 1
    )
    is_generic = words.ONLY_LEADS_ON.match(click.label) or speech.FORM_PAGE.match(click.label)
    return record_noun(page) if named or (by_subject and not is_generic) else ""


def item(names: list[str], noun: str, scope: Scope) -> str:
    """The placeholder for a record or file that was picked by its name."""
    if noun == "item" and FILE_NAME.fullmatch(names[0]):
        noun = "file"
    elif noun == "item" and type_of("", names) == "date":
        noun = "date"
    return scope.known(names[0]) or scope.ask(f"The {noun}, as it is listed", names, "text", name=name_of(noun))


def _shared(sequences: list[list[str]]) -> int:
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*sequences, strict=False)))


def _varying(labels: list[str], noun: str, scope: Scope) -> str:
    """The words that every round's label starts and ends with stay, and what lies between is asked for."""
    split = [_WORD_OR_MARK.findall(label) for label in labels]
    room = min(map(len, split)) - 1
    head = max(0, min(_shared(split), room))
    tail = max(0, min(_shared([pieces[::-1] for pieces in split]), room - head))
    middles = ["".join(pieces[head : len(pieces) - tail]) for pieces in split]
    start, end = "".join(split[0][:head]), "".join(split[0][len(split[0]) - tail :])
    return scope.fixed(start) + item(middles, noun, scope) + scope.fixed(end)

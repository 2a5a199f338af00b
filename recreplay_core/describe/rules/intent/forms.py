"""The goal of work that ends in a save, a send or another change: its verb, the kind of thing, and which one."""

import re
from typing import NamedTuple

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.contents import kind_of_record
from recreplay_core.describe.rules.controls import commit_verb, is_search, is_secret
from recreplay_core.describe.rules.english import counted, lowered, topic_words, with_article
from recreplay_core.describe.rules.intent import browsing
from recreplay_core.describe.rules.intent.phrase import Phrase, at, clipped, named
from recreplay_core.describe.rules.places import Spot, page_name, site_name
from recreplay_core.describe.rules.task import Action, Stage, Status, Verb

_NOUN = re.compile(
    r"(?:(?:an?|the|this|my|your|new) )*([A-Za-z][A-Za-z-]*(?: [A-Za-z-]+){0,2}?)(?: (?:to|as|for|now|and)\b.*)?[.…!]*"
)
_NOT_NOUNS = frozenset("and to as for now all back it changes form up in".split())
_PLAIN_VERBS = frozenset({"save", "confirm", "update", "finish", "complete"})
_VALUED = (Verb.ENTER, Verb.CHOOSE)
_OTHER_GOALS = (Verb.RUN, Verb.PASTE, Verb.VISIT)
_LOOKED_BACK = 60


class _Change(NamedTuple):
    commit: Action
    before: list[Action]
    """What led up to it on the same site."""
    fields: list[Action]
    verb: str
    noun: str


def goal(stages: list[Stage]) -> Phrase | None:
    moves = [move for stage in stages for move in stage.moves]
    actions = [move.first for move in moves]
    commits = [index for index, act in enumerate(actions) if act.writes and act.verb not in _OTHER_GOALS]
    if not commits or browsing.is_shopping(actions):
        return None
    main = max(commits, key=lambda index: (len(moves[index].rounds), _fields_sent(actions, index)))
    change, rounds = _change(actions, main), len(moves[main].rounds)
    if change.commit.verb != Verb.DRAG and not change.noun and _ends_a_search(change, rounds):
        return None
    phrase = _repeated(change, rounds) if rounds > 1 else _single(change)
    if phrase is None:
        return None
    phrase.where = at(change.commit.spot)
    phrase.after.append(_afterwards(change, [actions[index] for index in commits if index > main], phrase, rounds))
    return phrase


def on_screen(actions: list[Action]) -> Phrase | None:
    """A form that only the screen shows being filled in."""
    fields = [action for action in actions if action.verb == Verb.SEE and action.status == Status.EDITED]
    if not fields:
        return None
    first = fields[0]
    new = words.NEW_RECORD.match(first.typed) or words.NEW_RECORD.match(_page(first.spot))
    head = (
        f"Enter a new {new[1].lower()}"
        if new
        else f"Fill in {named(_page(first.spot)) if _page(first.spot) else 'a form'}"
    )
    name = next((field for field in fields if words.NAME_FIELD.search(field.label)), None)
    return Phrase(head, [f"for {named(name.value)}" if name else ""], at(first.spot))


def _fields_sent(actions: list[Action], index: int) -> int:
    count = 0
    for action in reversed(actions[max(0, index - _LOOKED_BACK) : index]):
        if action.writes and action.verb != Verb.PASTE:
            break
        count += action.verb in _VALUED
    return count


def _ends_a_search(change: _Change, rounds: int) -> bool:
    """A form on a page with no name of its own is better told by what was chosen on the way to it."""
    if rounds > 1 or change.commit.verb in (Verb.KEYS, Verb.MENU):
        return False
    plain = not commit_verb(change.commit.label) or change.verb in ("book", "reserve")
    wandered = sum(action.verb == Verb.CLICK for action in change.before) > 0 and not _page(change.commit.spot)
    return (plain and browsing.is_query(change.fields)) or (wandered and bool(change.commit.spot.url))


def _change(actions: list[Action], index: int) -> _Change:
    commit = actions[index]
    before = [
        action for action in actions[max(0, index - _LOOKED_BACK) : index] if action.spot.site == commit.spot.site
    ]
    fields: list[Action] = []
    for action in before:
        if action.verb == Verb.CLICK and words.SIGN_IN.search(action.label):
            fields = []
        elif action.verb in _VALUED and action.value.strip() and not is_secret(action) and not is_search(action):
            fields.append(action)
    return _Change(commit, before, fields, *_verb_and_noun(commit, before))


def _verb_and_noun(commit: Action, before: list[Action]) -> tuple[str, str]:
    """From the button; where that says only "Save", from the button or page that opened the form."""
    verb = commit_verb(commit.label) if commit.verb in (Verb.CLICK, Verb.MENU) else ""
    verb = verb or ("submit" if commit.verb == Verb.SUBMIT else "save")
    said, _, rest = commit.label.partition(" ")
    noun = _noun(rest) if said.casefold() == verb else ""
    openers = [action.label for action in reversed(before) if action.verb == Verb.CLICK and not action.writes][:3]
    for opener in (_page(commit.spot), *openers):
        first, _, rest = opener.partition(" ")
        first, opened = first.casefold(), _noun(rest)
        if opened and (first == "new" or first in words.FORM_VERBS) and (not noun or noun in opened):
            return (first.replace("new", "create") if verb in _PLAIN_VERBS else verb), opened
    return verb, noun


def _noun(text: str) -> str:
    found = _NOUN.fullmatch(text.lower() if text.istitle() or (" " in text and text.isupper()) else text)
    return lowered(found[1]) if found and found[1].split()[0].casefold() not in _NOT_NOUNS else ""


def _single(change: _Change) -> Phrase | None:
    commit, before, fields, verb, noun = change
    if commit.verb == Verb.DRAG:
        return Phrase(f"Move {named(commit.label)} to {named(commit.value)}")
    if commit.verb == Verb.SUBMIT and fields and (menu := next((a for a in before[-2:] if a.verb == Verb.MENU), None)):
        return Phrase(f"{clipped(menu.label.rstrip('.…'), 3)} {named(menu.typed)}", [f"to {named(fields[-1].value)}"])
    if record := _record(change):
        return _of_record(change, record)
    if noun and commit.spot.url and not _page(commit.spot) and (picked := browsing.about(before, noun)):
        # With no title to say what the form is about, the way to it does.
        return Phrase(f"{verb} {_a(noun)}", [picked])
    if noun:
        return _of_new_thing(verb, noun, fields)
    if not fields and (secret := next((action for action in before[-3:] if is_secret(action) and action.label), None)):
        return Phrase(f"Fill in {named(secret.label)} and {verb} it")
    if not fields:
        return Phrase(f"{verb} {named(commit.typed)}") if commit.verb == Verb.MENU and commit.typed else None
    page = _page(commit.spot)
    if commit.verb in (Verb.SUBMIT, Verb.KEYS) and len(fields) == 1:
        return Phrase(f"Enter {named(fields[0].value)}", [f"in {named(page)}" * bool(page)])
    if verb not in ("save", "submit", "send", "confirm", "create"):
        return Phrase(f"{verb} {named(page)}") if page else None
    name = next((field for field in fields if words.NAME_FIELD.search(field.label)), None)
    form = f"the form {named(page)}" if page else "a form"
    head = f"Fill in and {'submit' if verb == 'confirm' else verb} {form}"
    return Phrase(head, [f"for {named(name.value)}" if name else ""], name=page and f"Fill in {page}")


def _of_record(change: _Change, record: str) -> Phrase:
    verb, noun = change.verb, change.noun
    numbered = noun and re.match(rf"{re.escape(noun)} #?[A-Z-]*\d[\w-]*", record, re.IGNORECASE)
    if verb in ("save", "update", "apply"):
        settings = [f"{named(field.label, 4)} to {named(field.value, 4)}" for field in change.fields if field.label]
        return Phrase(f"Update {named(record)}", after=[f", setting {' and '.join(settings[:2])}" * bool(settings)])
    if numbered:
        return Phrase(f"{verb} {numbered[0][0].lower()}{numbered[0][1:]}")
    is_the_record = not noun or topic_words(noun) & topic_words(record) or noun in ("document", "file")
    return Phrase(f"{verb} {'' if is_the_record else f'{_a(noun)} for '}{named(record)}")


def _of_new_thing(verb: str, noun: str, fields: list[Action]) -> Phrase:
    """Names it by the value that best says which one: a name or title, else the first words entered."""
    wordy = [field for field in fields if re.search(r"[^\W\d_]{2}", field.value) and not field.value.startswith("[")]
    # A field called "Room" names the room better than the booking's "Subject" does.
    own = [field for field in wordy if field.label.casefold() == noun.casefold()]
    best = next(iter(own or [field for field in wordy if words.NAME_FIELD.search(field.label)] or wordy), None)
    if best is None:
        return Phrase(f"{verb} {_a(noun)}")
    label = best.label.casefold()
    if label in ("name", "title", "subject", "summary") or noun.split()[-1].casefold() in label:
        return Phrase(f"{verb} the {noun} {named(best.value)}", name=f"{verb} {_a(noun)}")
    return Phrase(f"{verb} {_a(noun)}", [f"for {named(best.value)}"])


def _repeated(change: _Change, rounds: int) -> Phrase:
    commit, before, fields, verb, noun = change
    noun = noun or kind_of_record(commit.spot)
    things = counted(rounds, noun or ("row" if fields else "item"))
    head = (
        f"Enter and {verb} {things}"
        if fields and not noun
        else f"{'Move' if commit.verb == Verb.DRAG else verb} {things}"
    )
    if source := next(
        (field.source.spot for field in fields if field.source and field.source.spot.site != commit.spot.site), None
    ):
        page = _page(source)
        return Phrase(
            head, after=[f", copying from {f'{named(page, 5)} in ' * bool(page)}{clipped(site_name(source), 3)}"]
        )
    section = next((action.label for action in reversed(before) if action.verb == Verb.CLICK), "") or _page(commit.spot)
    return Phrase(head, [f"under {named(section)}" if section and not noun else ""])


def _a(noun: str) -> str:
    return with_article(noun) if noun.islower() else f"the {noun}"


def _page(spot: Spot) -> str:
    return page_name(spot).partition(" – ")[0]


def _record(change: _Change) -> str:
    """The page's name, where it names one existing thing: an order, a ticket, a document."""
    commit, before = change.commit, change.before
    page = _page(commit.spot)
    if any(
        action.verb == Verb.CLICK and words.NEW.match(action.label) and not action.writes for action in before[-15:]
    ):
        return ""
    if not commit.spot.url:
        document = next((action.spot for action in before if action.verb == Verb.VISIT), commit.spot)
        if commit.verb == Verb.KEYS or document.title != commit.spot.title:
            return _page(document)
    searched_for = any(
        is_search(action) and action.value.casefold() in page.casefold() for action in before if action.value
    )
    numbered = re.search(r"\d\d", page) or (
        re.search(r"\d\d[^/]*$", commit.spot.url.partition("?")[0].split("/", 3)[-1])
        and any(action.label == page and action.arrival for action in before)
    )
    return page if numbered or searched_for else ""


def _afterwards(change: _Change, later: list[Action], phrase: Phrase, rounds: int) -> str:
    """The last of the other changes, as far as its label says what it did."""
    it = "them" if rounds > 1 else "it"
    for action in reversed(later[-_LOOKED_BACK:]):
        verb, label = commit_verb(action.label), action.label
        if action.verb == Verb.DRAG:
            return f", then move {it} to {named(action.value, 4)}"
        fresh = verb and verb not in _PLAIN_VERBS and verb not in phrase.head.lower() and not action.typed
        if fresh and action.spot.site == change.commit.spot.site and label.casefold().startswith(verb):
            return f", then {clipped(lowered(label), 4)}{f' {it}' * (' ' not in label)}"
    return ""

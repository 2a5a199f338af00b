"""The verb of a write and the kind of record: only what its controls or its form say."""

from collections.abc import Iterator

from recreplay_core.english import singular
from recreplay_core.patterns import regex
from recreplay_core.recording.urls import path_of
from recreplay_core.task.controls import MAKING, thing_named, verb_of, verb_of_title
from recreplay_core.task.effects import DELETE_KEYS, SAVE_KEYS
from recreplay_core.task.model import CLICKS, FIELDS, Action, Change, Verb
from recreplay_core.task.subjects import is_a_bulk_action, name_in, record_of

PLAIN_VERBS = {"", "save", "submit", "confirm", "update", "finish"}
"""They send whatever form is open, so the form says more."""
SENDING = {"send", "post", "publish"}
_ANY_RECORD = {"", "page", "item", "record", "entry", "object"}
_DESTINATION = regex(r"(?i) (?:to|into|as) (?:my |your |the |an? )?(\w[^,]*?)(?: for | by |,|[.…]*$)")
_AS_A_NEW_ONE = regex(r"(?i) as (?:a )?(?:new|copy)\b")
_A_PLAIN_WORD = regex(r"(?!admin|dashboard|portal|manage|console|public|index|home|settings)[a-z]{4,20}")


def read_the_verb(change: Change, way: list[Action]) -> None:
    """The first text that says more than "Save" gives the verb, and those that agree give the rest."""
    commands = _commands(change.commit, way)
    change.command = min(commands, key=lambda text: (verb_of(text) in PLAIN_VERBS, not verb_of(text)))
    texts = [*commands, *_titles(change.commit), *_openers(change.commit, way)]
    verbs = {text: verb for text in texts if (verb := verb_of(text))}
    if not verbs:
        return
    lead = min(verbs, key=lambda text: verbs[text] in PLAIN_VERBS)
    verb = verbs[lead]
    agreeing = PLAIN_VERBS | {verb} | (MAKING if verb in MAKING | SENDING else set())
    texts = [lead, *(text for text in verbs if verbs[text] in agreeing)]
    change.verb = "update" if verb == "edit" else verb
    change.subjects = next(filter(None, map(name_in, texts)), ())
    nouns = (thing_named(text) for text in texts if "“" in text or '"' in text or not name_in(text))
    change.noun = next((noun for noun in nouns if noun.removesuffix("s") not in _ANY_RECORD), "")
    if _AS_A_NEW_ONE.search(change.command):
        change.verb, change.is_new = "create", True
    elif lead.lower().startswith(verb) and (destination := _DESTINATION.search(lead[:200])):
        change.to = destination[1]
    elif change.fields and (change.noun or verb in ("add", "create")):
        change.is_new = any(verbs[text] in MAKING or " new " in text.lower() for text in texts)


def _commands(commit: Action, way: list[Action]) -> list[str]:
    """The button, the one that it confirms, and the bulk action that they carry out."""
    own = commit.label
    if commit.verb in (Verb.KEYS, Verb.SUBMIT):
        own = "delete" if commit.value in DELETE_KEYS else "save" if commit.value in SAVE_KEYS else "submit"
    asked = [one.label for one in way[-1:] if one.writes and one.verb in CLICKS]
    return [own, *asked, *(one.value for one in way[-2:] if is_a_bulk_action(one))]


def _titles(commit: Action) -> Iterator[str]:
    """What the form calls itself: in its dialog, its page's title and its address."""
    spot = commit.spot
    if commit.target:
        yield commit.target.dialog.partition("?")[0]
    yield from filter(verb_of_title, spot.parts[1 if record_of(spot) else 0 : 2])
    *folders, last = "", *path_of(spot.url)
    if last in ("new", "add", "create", "edit"):
        # A page's title must agree with its address. A script has no titles, so there it stands alone.
        kind = spot.page or (folders[-1] if _A_PLAIN_WORD.fullmatch(folders[-1]) else "")
        yield f"{last} {singular(kind) if kind.lower() in folders or not spot.page else ''}"


def _openers(commit: Action, way: list[Action]) -> Iterator[str]:
    """The click that opened the form. One after its first field only added a line to it."""
    start = next((at for at, one in enumerate(way) if one.verb in FIELDS and one.spot == commit.spot), len(way))
    for action in reversed(way[:start]):
        if action.verb in CLICKS and verb_of_title(action.label):
            yield action.label
        if action.arrival or action.verb is Verb.VISIT:
            break

"""The verb of a write and the kind of record, from the texts around it: its button, its dialog and its page."""

from collections.abc import Iterator

from recreplay_core.english import singular
from recreplay_core.patterns import regex
from recreplay_core.recording.urls import path_of
from recreplay_core.task.controls import MAKING, Sense, reading_of, thing_named, verb_of_title
from recreplay_core.task.effects import DELETE_KEYS, SAVE_KEYS
from recreplay_core.task.model import Action, Change, Verb

PLAIN_VERBS = frozenset({"", "save", "submit", "confirm", "update", "finish"})
"""They send whatever form is open, so the form says more."""
SENDING = frozenset({"send", "post", "publish"})
ANY_RECORD = frozenset({"", "page", "document", "file", "item", "record", "entry", "object"})
"""Nouns that say nothing of the kind of record."""
_QUOTED = regex(r"[\"“„«]\s?([^\"“”»]+?)\s?[\"”“»]")
_DESTINATION = regex(r"(?i) (?:to|into|as) (?:my |your |the |an? )?(\w[^,]*?)(?: for | by |,|[.…]*$)")
_A_PLAIN_WORD = regex(r"[a-z]{4,20}")
_SITE_PARTS = frozenset({"admin", "dashboard", "portal", "manage", "console", "public", "index", "home", "settings"})
_CLICKS = (Verb.CLICK, Verb.MENU)


def verb_of(text: str) -> str:
    reading = reading_of(text)
    return {Sense.NEW: "create", Sense.EDIT: "edit"}.get(reading.sense, reading.verb)


def change_told(commit: Action, work: list[Action]) -> Change:
    """The first text that says more than "Save" gives the verb. Those that agree with it give the rest."""
    verbs = {text: verb for text in _texts_around(commit, work) if (verb := verb_of(text))}
    if not verbs:
        return Change(commit, "")
    texts = sorted(verbs, key=lambda text: verbs[text] in PLAIN_VERBS)
    lead, verb = texts[0], verbs[texts[0]]
    agreeing = PLAIN_VERBS | {verb}
    if verb in MAKING | SENDING:
        agreeing |= MAKING
    texts = [text for text in texts if verbs[text] in agreeing]
    change = Change(commit, "update" if verb == "edit" else verb, _noun_in(texts))
    if not change.noun and verb in MAKING and lead in commit.spot.parts:
        change.noun = thing_named(lead)
    if lead.lower().startswith(verb) and (destination := _DESTINATION.search(lead[:200])):
        change.to = destination[1]
    else:
        change.is_new = any(verbs[text] in MAKING or " new " in text.lower() for text in texts)
    change.subjects = tuple(found[1] for text in texts if (found := _QUOTED.search(text[:200])))[:1]
    return change


def _noun_in(texts: list[str]) -> str:
    """The first, in its fullest form: "Submit claim" on "New warranty claim" is of a warranty claim."""
    nouns = [noun for noun in map(thing_named, texts) if noun.removesuffix("s") not in ANY_RECORD]
    return max((noun for noun in nouns if nouns[0] in noun), key=len, default="")


def _kind_in_address(page: str, folders: list[str]) -> str:
    """A page's title must agree with its address. A script has no titles, so there the last folder stands alone."""
    if page or not folders:
        return page if page.lower() in folders else ""
    return singular(folders[-1]) if _A_PLAIN_WORD.fullmatch(folders[-1]) and folders[-1] not in _SITE_PARTS else ""


def _texts_around(commit: Action, work: list[Action]) -> Iterator[str]:
    """The most direct first. `work` is what led up to the commit."""
    if commit.verb in (Verb.KEYS, Verb.SUBMIT):
        yield "delete" if commit.value in DELETE_KEYS else "save" if commit.value in SAVE_KEYS else "submit"
    else:
        yield commit.label
    if work and work[-1].writes and work[-1].verb in _CLICKS:
        yield work[-1].label
    # A list of bulk actions has the command as its value: "Delete selected invoices".
    yield from (one.value for one in work[-2:] if one.verb is Verb.CHOOSE and "select" in one.value.lower())
    if commit.target:
        yield commit.target.dialog.partition("?")[0]
    yield from filter(verb_of_title, commit.spot.parts[:2])
    *folders, last = path_of(commit.spot.url)
    if last in ("new", "add", "create", "edit"):
        yield f"{last} {_kind_in_address(commit.spot.page, folders)}"
    for action in reversed(work):
        if action.verb in _CLICKS and verb_of_title(action.label):
            yield action.label
        # The form is on the page that this led to, so an earlier click opened something else.
        if action.arrival or action.verb is Verb.VISIT:
            break

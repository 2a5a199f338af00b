"""The verb of a write and the kind of record, from its button, its dialog and its page."""

from collections.abc import Iterator

from recreplay_core.english import singular
from recreplay_core.patterns import regex
from recreplay_core.recording.urls import path_of
from recreplay_core.task.controls import MAKING, thing_named, verb_of, verb_of_title
from recreplay_core.task.effects import DELETE_KEYS, SAVE_KEYS, leaves_the_page
from recreplay_core.task.model import CLICKS, Action, Change, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.subjects import is_a_bulk_action, name_in, record_of

PLAIN_VERBS = {"", "save", "submit", "confirm", "update", "finish"}
"""They send whatever form is open, so the form says more."""
SENDING = {"send", "post", "publish"}
_ANY_RECORD = {"", "page", "document", "file", "item", "record", "entry", "object"}
_DESTINATION = regex(r"(?i) (?:to|into|as) (?:my |your |the |an? )?(\w[^,]*?)(?: for | by |,|[.…]*$)")
_AS_A_NEW_ONE = regex(r"(?i) as (?:a )?(?:new|copy)\b")
_A_PLAIN_WORD = regex(r"(?!admin|dashboard|portal|manage|console|public|index|home|settings)[a-z]{4,20}")


def change_told(commit: Action, spot: Spot, work: list[Action]) -> Change:
    """The first text that says more than "Save" gives the verb. Those that agree give the rest."""
    verbs = {text: verb for text in _texts_around(commit, work) if (verb := verb_of(text))}
    if not verbs:
        return Change(commit, "")
    texts = sorted(verbs, key=lambda text: verbs[text] in PLAIN_VERBS)
    lead, verb = texts[0], verbs[texts[0]]
    agreeing = PLAIN_VERBS | {verb} | (MAKING if verb in MAKING | SENDING else set())
    texts = [text for text in texts if verbs[text] in agreeing]
    # The first noun in its fullest form: "Submit claim" on "New warranty claim" is a warranty claim.
    nouns = [thing_named(text) for text in texts if "“" in text or '"' in text or not name_in(text)]
    nouns = [noun for noun in nouns if noun.removesuffix("s") not in _ANY_RECORD]
    noun = max((noun for noun in nouns if nouns[0] in noun), key=len, default="")
    # A form's title names the kind whatever is done there: "Delete" on "Change vendor".
    titles = [part for part in spot.parts if verb_of_title(part) == "edit" or part == lead]
    change = Change(commit, "update" if verb == "edit" else verb, noun or "".join(map(thing_named, titles[:1])))
    if _AS_A_NEW_ONE.search(commit.label):
        change.verb, change.is_new = "create", True
    elif lead.lower().startswith(verb) and (destination := _DESTINATION.search(lead[:200])):
        change.to = destination[1]
    else:
        change.is_new = any(verbs[text] in MAKING or " new " in text.lower() for text in texts)
    change.subjects = next(filter(None, map(name_in, texts)), ())
    return change


def _texts_around(commit: Action, work: list[Action]) -> Iterator[str]:
    """The most direct first. `work` is what led up to the commit."""
    if commit.verb in (Verb.KEYS, Verb.SUBMIT):
        yield "delete" if commit.value in DELETE_KEYS else "save" if commit.value in SAVE_KEYS else "submit"
    else:
        yield commit.label
    yield from (one.label for one in work[-1:] if one.writes and one.verb in CLICKS)
    yield from (one.value for one in work[-2:] if is_a_bulk_action(one))
    if commit.target:
        yield commit.target.dialog.partition("?")[0]
    yield from filter(verb_of_title, commit.spot.parts[1 if record_of(commit.spot) else 0 : 2])
    *folders, last = "", *path_of(commit.spot.url)
    if last in ("new", "add", "create", "edit"):
        # A page's title must agree with its address. A script has no titles, so there it stands alone.
        kind = commit.spot.page or singular(folders[-1] if _A_PLAIN_WORD.fullmatch(folders[-1]) else "")
        yield f"{last} {kind if kind.lower() in folders or not commit.spot.page else ''}"
    for action in reversed(work):
        if action.verb in CLICKS and verb_of_title(action.label):
            yield action.label
        # The form is on the page that this led to, so an earlier click opened something else.
        if leaves_the_page(action) or action.verb is Verb.VISIT:
            break

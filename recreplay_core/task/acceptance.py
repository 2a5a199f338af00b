"""A write that was not plainly refused need not have been accepted: any page or message may follow it."""

from enum import Enum, auto
from functools import lru_cache
from urllib.parse import unquote

from recreplay_core.patterns import regex
from recreplay_core.recording.urls import parts_of
from recreplay_core.task.controls import ELLIPSES
from recreplay_core.task.model import FIELDS, PRESSES, Action, Outcome, Verb
from recreplay_core.task.news import asks_to_sign_in, tells_of_failure, tells_of_success
from recreplay_core.task.places import Spot
from recreplay_core.task.trail import having

_QUOTED = regex(r"[\"“„«][^\"“”«»]{0,200}[\"”“»]")
_WORD = regex(r"[^\W\d_]+")
_CLAUSE_END = regex(r"[.,;!] | but ")
_DENIAL = regex(r"\b(?:not|nicht|pas)\b|n['’]t\b")
_COMPLAINT = regex(r"(?i)(?:error (?:while )?\w+ing|failed to|could ?n[o'’]t|unable to) ")
_ENDING_LETTERS = 3
_SHORTEST_ROOT = 3
_ASKS_MORE = ("confirm ", "review ", "preview", "verify ")


class Sign(Enum):
    FOR = auto()
    UNCLEAR = auto()
    AGAINST = auto()


def mark_doubtful_writes(actions: list[Action]) -> None:
    """A file counts even where a later press sends it: the form may go on without it."""
    for action in having(PRESSES | FIELDS - {Verb.ENTER}, actions):
        if (action.writes or action.verb is Verb.ATTACH) and action.outcome is Outcome.DONE:
            action.is_inferred |= _raised_a_complaint(action) or sign_after(action) is Sign.AGAINST


def _raised_a_complaint(action: Action) -> bool:
    """Whatever was chosen in a dialog such as "Error while deleting", the rest may have gone through."""
    dialog = action.next.target.dialog
    return dialog not in ("", action.target.dialog) and _COMPLAINT.match(dialog) is not None


def sign_after(press: Action, verb: str = "") -> Sign:
    """What the app's messages say of it or else the page that it led to. `verb` is that of its form, if known."""
    if signs := {_of_message(message.text[:500], press.label, verb or press.label_verb) for message in press.messages}:
        clear = signs - {Sign.UNCLEAR}
        return clear.pop() if len(clear) == 1 else Sign.UNCLEAR
    here, there = press.spot, press.arrival
    if there is None or not here.is_web:
        return Sign.FOR
    return Sign.UNCLEAR if _asks_anew_to_sign_in(there, here) or _is_no_result(there, here) else Sign.FOR


def lost_its_session(press: Action) -> bool:
    """It led to a sign-in that leads back to its form. A new password leads to one that does not."""
    here, there = press.spot, press.landing
    if "?" not in there.url or not _asks_anew_to_sign_in(there, here):
        return False
    path = parts_of(here.url).path.rstrip("/")
    return bool(path) and path in unquote(parts_of(there.url).query)


def _asks_anew_to_sign_in(there: Spot, here: Spot) -> bool:
    return asks_to_sign_in(there.name) and not asks_to_sign_in(here.name)


def _is_no_result(there: Spot, here: Spot) -> bool:
    """A server's own error pages lack the name with which the app signs its titles."""
    is_signed = here.parts and here.site_name != here.site
    is_unsigned = is_signed and there.title and there.site == here.site and here.site_name not in there.title
    is_bad_news = tells_of_failure(there.name) and not tells_of_failure(here.title)
    return bool(is_unsigned) or is_bad_news or there.name.lower().startswith(_ASKS_MORE)


@lru_cache(maxsize=256)
def _of_message(text: str, label: str, verb: str) -> Sign:
    """The button's verb in another form is good news too, as "Request denied" is after Deny."""
    verbs = {verb, *_WORD.findall(label.casefold())[:1]} - {""}
    roots = tuple(word[: max(_SHORTEST_ROOT, len(word) - _ENDING_LETTERS)] for word in verbs)
    said = _QUOTED.sub("", text).casefold()
    # "Saving…" is no result yet.
    if not said.endswith(ELLIPSES):
        said = _WORD.sub(lambda word: "done" if word[0].startswith(roots) and word[0] not in verbs else word[0], said)
    for clause in _CLAUSE_END.split(said):
        if tells_of_failure(clause) or _DENIAL.search(clause):
            return Sign.AGAINST
        if tells_of_success(clause):
            return Sign.FOR
    return Sign.UNCLEAR

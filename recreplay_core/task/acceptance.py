"""A write that was not plainly refused need not have been accepted: any page or message may follow it."""

from enum import Enum, auto
from functools import lru_cache
from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.recording import Tone
from recreplay_core.recording.urls import parts_of, query_of
from recreplay_core.task.controls import DENYING, ELLIPSES
from recreplay_core.task.forms import is_secret
from recreplay_core.task.model import FIELDS, PRESSES, Action, Outcome, Verb
from recreplay_core.task.news import (
    asks_to_sign_in,
    begins_with_a_failure,
    has_a_word_of_success,
    tells_of_failure,
    tells_of_success,
)
from recreplay_core.task.places import Spot
from recreplay_core.task.trail import before, having

_QUOTED = regex(r"[\"“„«][^\"“”«»]{0,200}[\"”“»]")
_WORD = regex(r"[^\W\d_]+")
_SENTENCE_END = regex(r"[.!] ")
_NEGATION = regex(r"\b(?:not|nicht|pas)\b|n['’]t\b")
_DENIAL = regex(r"^not\b|\b(?:was|were|could|did|has|have|you do) ?n[o'’]t\b")
"""That something happened, or may be done. "Marked as not spam" is none."""
_SIGN_IN_PATH = regex(r"(?i)/(?:(?:log|sign)[-_]?in|authenticate)\b")
_ENDING_LETTERS = 3
_SHORTEST_ROOT = 3
_ASKS_MORE = ("confirm ", "review ", "preview", "verify ")


class Sign(Enum):
    FOR = auto()
    UNCLEAR = auto()
    AGAINST = auto()


def mark_doubtful_writes(actions: list[Action]) -> None:
    for action in having(PRESSES | FIELDS - {Verb.ENTER}, actions):
        if action.verb in FIELDS:
            # A file counts even where a later press sends it: the form may go on without it.
            is_turned_down = any(said.tone is Tone.ERROR for said in action.messages)
            action.is_inferred |= is_turned_down and (action.writes or action.verb is Verb.ATTACH)
        elif action.writes and action.outcome is Outcome.DONE:
            action.is_inferred |= sign_after(action) is Sign.AGAINST
            if _raised_a_complaint(action):
                action.is_inferred = action.next.is_inferred = True


def _raised_a_complaint(action: Action) -> bool:
    """A dialog such as "Failed to save" proves no refusal: it may be of a part, or be a ticket of that name."""
    dialog = action.next.target.dialog
    is_answered = action.messages or action.opened_a_page
    return not is_answered and dialog != action.target.dialog and begins_with_a_failure(dialog)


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
    """Its form led to a sign-in that leads back to it. After a new password, that may be as it should."""
    here, there = press.spot, press.landing
    if "?" not in there.url or not _asks_anew_to_sign_in(there, here):
        return False
    fields = list(takewhile(lambda one: one.verb in FIELDS, before(press)))
    leads_back = parts_of(here.url).path in (parts_of(value).path for value in query_of(there.url).values())
    return leads_back and bool(fields) and not any(map(is_secret, fields))


def _asks_anew_to_sign_in(there: Spot, here: Spot) -> bool:
    return _is_a_sign_in(there) and not _is_a_sign_in(here)


def _is_a_sign_in(page: Spot) -> bool:
    return asks_to_sign_in(page.name) or bool(_SIGN_IN_PATH.search(parts_of(page.url).path))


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
    news = _SENTENCE_END.split(said)[0]
    if _DENIAL.search(news.partition(" but ")[0]):
        return Sign.AGAINST
    if tells_of_failure(news):
        # "Duplicate created" is good news, as is "Request rejected" after Decline.
        return Sign.UNCLEAR if has_a_word_of_success(said) or verb in DENYING else Sign.AGAINST
    if _NEGATION.search(news):
        return Sign.UNCLEAR
    return Sign.FOR if has_a_word_of_success(news) or tells_of_success(said) else Sign.UNCLEAR

"""Guesses from an app's words, for when nothing else tells. A guess here leads to a stop more often than not."""

import re
from pathlib import PurePosixPath
from urllib.parse import parse_qsl

from recreplay_core.recording.urls import parts_of

_ONLY_ASKING = frozenset(
    """are you sure really certain do want wish would like to please confirm continue proceed ok it the this that
    sind sie sicher wirklich möchten wollen dass êtes vous sûr sûre voulez vraiment de vouloir
    está estás seguro segura que desea deseas quieres""".split()
)
"""Words with which a question asks whether a click was meant, and says nothing new."""
_CANNOT_BE_UNDONE = re.compile(r"(?:this|it)(?: action)? can(?:not|[’']t) be (?:undone|reversed)", re.IGNORECASE)
_THIS_THING = re.compile(r"\b(?:this|diese[ns]?|cet?|cette|est[ae]) \w+(?=\s*[?.]|\s*$)", re.IGNORECASE)
_CHANGING_VERBS = frozenset(
    """delete del remove destroy erase purge trash untrash discard cancel approve unapprove reject accept decline
    activate deactivate enable disable toggle mark publish unpublish subscribe unsubscribe unarchive restore revoke
    reset resend send save assign unassign lock unlock ban unban vote upvote downvote reopen
    loeschen löschen entfernen supprimer eliminar borrar excluir""".split()
)
"""Those that in an address are seldom a noun, or the name of a form to fill in."""
_SUBSCRIBE = re.compile(r"(?<!un)subscribe", re.IGNORECASE)
_COMMAND_KEYS = frozenset("action act do op operation cmd command task mode method".split())
_FORGERY_TOKEN = re.compile(r"csrf|xsrf|wpnonce|sesskey|authenticity_token", re.IGNORECASE)
_PROGRAM_SUFFIXES = ("", ".php", ".asp", ".aspx", ".ashx", ".jsp", ".do", ".action", ".cgi", ".cfm", ".pl", ".json")
_WORD_OF_A_NAME = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])")
_MOST_WORDS_OF_A_COMMAND = 3
"""A longer name is an article's."""


def is_plain_confirmation(question: str, button: str) -> bool:
    """Whether a question only repeats the button, so that a yes to the click answers it. Any other word is news."""
    rest = _THIS_THING.sub("", _CANNOT_BE_UNDONE.sub("", question))
    return _words(rest) <= _ONLY_ASKING | _words(button)


def address_may_change(url: str, *, is_page: bool) -> bool:
    """Whether a GET of it looks like a command. Only what changes data needs a token against forgery.

    Some apps send that token with every request of their scripts, so it counts only for a page.
    """
    address = parts_of(url)
    path, query = PurePosixPath(address.path), parse_qsl(address.query, keep_blank_values=True)
    if path.suffix.lower() not in _PROGRAM_SUFFIXES:
        return False
    names = [*path.parent.parts, path.stem]
    names += [value if key.lower().lstrip("@_") in _COMMAND_KEYS else key for key, value in query]
    return any(map(_is_a_command, names)) or (is_page and any(_FORGERY_TOKEN.search(key) for key, _ in query))


def address_may_be_a_poll(url: str) -> bool:
    """A slow answer makes no command a read. But a long poll is often called a subscription."""
    return not address_may_change(_SUBSCRIBE.sub("poll", url), is_page=False)


def _is_a_command(name: str) -> bool:
    words = [word.lower() for word in _WORD_OF_A_NAME.findall(name)]
    return 0 < len(words) <= _MOST_WORDS_OF_A_COMMAND and not _CHANGING_VERBS.isdisjoint([words[0], words[-1]])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))

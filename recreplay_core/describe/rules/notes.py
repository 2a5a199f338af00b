"""Attaches what the person said, or wrote in a marker, to the action that it is about."""

from bisect import bisect_right
from functools import lru_cache

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.english import PAST_TO_BASE, topic_words
from recreplay_core.describe.rules.task import Action, Drops, Note

_LONGEST_SIGN_OFF = 50


def attach_notes(actions: list[Action], notes: list[Note], drops: Drops) -> None:
    if notes and not actions:
        drops.add_events("too little to go on", [note.number for note in notes])
        return
    times = [action.time for action in actions] if notes else []
    for note in notes:
        if note.spoken and not _says_something(note.text):
            drops.add_events("small talk", [note.number])
            continue
        index = bisect_right(times, note.time)
        if index == 0 or (index < len(actions) and _is_about_next(note, actions[index - 1], actions[index])):
            action = actions[index]
        else:
            action = actions[index - 1]
        action.notes += (note,)


def _says_something(text: str) -> bool:
    return bool(words.FILLER.sub("", text)) and not (len(text) < _LONGEST_SIGN_OFF and words.SIGN_OFF.search(text))


@lru_cache(maxsize=256)
def looks_back(text: str) -> bool:
    """Whether a note tells of something done: "sent the invoice", or "Invoice sent"."""
    return any(word in PAST_TO_BASE and PAST_TO_BASE[word] != word for word in text.lower().split(None, 3)[:3])


def _is_about_next(note: Note, before: Action, after: Action) -> bool:
    if not note.spoken and looks_back(note.text):
        return False
    said = topic_words(note.text)
    earlier, later = (len(said & topic_words(f"{action.label} {action.value[:200]}")) for action in (before, after))
    return later > earlier if later != earlier else not note.spoken or after.time - note.time < note.time - before.time

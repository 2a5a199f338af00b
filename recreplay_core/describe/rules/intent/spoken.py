"""The goal in the person's own words, from narration or a marker."""

import re
from collections import Counter

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.english import ANY_TO_BASE, PAST_TO_BASE, has_unspaced_script, topic_words
from recreplay_core.describe.rules.intent.phrase import Phrase, at
from recreplay_core.describe.rules.notes import looks_back
from recreplay_core.describe.rules.places import site_name
from recreplay_core.describe.rules.task import Action, Note

_SENTENCE_END = re.compile(r"(?<=[a-z\d][.!?])\s+|(?<=。)")
_REASON_BEGINS = re.compile(r",?\s(?:because|since|so (?:that|I|we))\s.*", re.IGNORECASE)
_NOTES_READ = 3
_LONGEST_HEADING = 10
_OPENING = 20.0


def goal(notes: list[Note]) -> Phrase | None:
    """What was announced at the start; failing that, what a marker says was achieved."""
    opening = [
        part
        for note in notes[:_NOTES_READ]
        if note.spoken or not looks_back(note.text)
        for part in _SENTENCE_END.split(note.text.strip()[:1000])[:3]
    ]
    if announced := next(filter(None, map(_announced, opening)), ""):
        return Phrase(announced)
    markers = [note.text.strip()[:300] for note in notes[-_NOTES_READ:] if not note.spoken]
    if achieved := next(filter(None, map(_achieved, reversed(markers))), ""):
        return Phrase(achieved)
    if opening and notes[0].time <= _OPENING and _may_be_a_goal(opening[0]):
        return Phrase(opening[0].rstrip(".!。"))
    return None


def _announced(sentence: str) -> str:
    plain = _REASON_BEGINS.sub("", words.FILLER.sub("", sentence)).rstrip(".!")
    rest = words.ANNOUNCEMENT.sub("", words.ANNOUNCEMENT.sub("", plain).removeprefix("show you "))
    verb, _, what = rest.partition(" ")
    verb = verb.lower()
    verb = "get" if verb in ("need", "want") else verb
    base = ANY_TO_BASE.get(verb) or (verb if re.search(r"\bto $", plain.removesuffix(rest)) else "")
    is_past = verb in PAST_TO_BASE and verb != base
    return f"{base} {what}" if base and what and not is_past and not words.REASON.match(what) else ""


def _achieved(marker: str) -> str:
    """ "sent the invoice" and "Invoice sent to Finance" both become orders."""
    parts = marker.rstrip(".!").split()
    for index, word in enumerate(parts[:4]):
        if (base := PAST_TO_BASE.get(word.lower())) and len(parts) > 1:
            before = [part for part in parts[:index] if part.lower() not in ("i", "we", "is", "was", "are", "were")]
            if before and before[0].isalpha() and before[0][1:].islower():
                before[0] = before[0].lower()
                before = before if before[0] in ("the", "all", "both", "a") else ["the", *before]
            after = parts[index + 1 :]
            if "and" in after[:-1] and (second := after[after.index("and") + 1]).endswith("ed"):
                if second in PAST_TO_BASE and not before:
                    after[after.index(second)] = PAST_TO_BASE[second]
                else:
                    after = after[: after.index("and")]
            return " ".join([base, *before, *after])
    return ""


def _may_be_a_goal(sentence: str) -> bool:
    """Speech in another language cannot be parsed, so an opening sentence that gives no reason is taken as it is."""
    foreign = has_unspaced_script(sentence) or (len(sentence.split()) > 3 and not words.ENGLISH.search(sentence))
    return foreign and not words.REASON.search(sentence)


def heading(notes: list[Note], actions: list[Action]) -> str:
    """An opening note that names the task without a verb, such as "weekly invoice export"."""
    text = words.FILLER.sub("", notes[0].text[:300]).strip(" .!") if notes and notes[0].time <= _OPENING else ""
    if not 1 < len(text.split()) <= _LONGEST_HEADING or words.REASON.search(text):
        return ""
    shown = " ".join(f"{action.spot.title} {action.label} {action.value[:100]}" for action in actions[:100])
    return text if not notes[0].spoken or topic_words(text) & topic_words(shown) else ""


def placed(said: Phrase, actions: list[Action]) -> Phrase:
    """Adds where most of the work was done, unless the person said it."""
    busiest = Counter(action.spot.site for action in actions).most_common(1)[0][0]
    spot = next(action.spot for action in reversed(actions) if action.spot.site == busiest)
    if has_unspaced_script(said.head) or topic_words(site_name(spot)) & topic_words(said.head):
        return said
    return Phrase(said.head, where=at(spot))

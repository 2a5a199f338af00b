"""What the person said or noted: the action that it is about, and the goal that it states. English only."""

import re
from bisect import bisect_right
from functools import lru_cache
from operator import attrgetter

from recreplay_core.english import is_past, plain_form
from recreplay_core.patterns import regex
from recreplay_core.recording import Event, Kind
from recreplay_core.task import lexicon
from recreplay_core.task.model import Action, Note, Omission, Omitted
from recreplay_core.task.topics import has_unspaced_script, topic_words

_VERBS = f"""{" ".join(lexicon.CHANGES)} {lexicon.MORE_CHANGES} {lexicon.ALSO_NOUNS} adjust answer apply arrange ask
    back calculate call carry change check choose clean collect compare compile copy correct cut document draft edit
    enter extract fill find fix gather get give investigate label list look match note onboard open organise organize
    pick plan prepare process pull put raise read research review scan search sort summarise summarize tag take tell
    test track translate triage turn verify""".split()
_FILLER = regex(r"^(?:(?:ok(?:ay)?|so|u[mh]+|well|(?:al)?right|now|today|first|here|and|hi|hello)\b[\s,.]*)+", re.I)
_ANNOUNCEMENT = regex(
    r"^(?:(?:i|we)(?:['’](?:ll|d|m|re)| am| are| will)?(?: (?:just|now|first))?"
    r"(?: (?:going to|gonna|about to|want to|need to|have to|like to|trying to))?"
    r"|let['’]s|let me|(?:the|my|our) (?:goal|task|job|aim)(?: here| today)? is(?: to)?|goal:|task:|todo:) "
    r"|^.{0,40}?\bhow (?:i|we|you|to) ",
    re.IGNORECASE,
)
_SIGN_OFF = regex(r"\b(?:that['’]s (?:it|all)|(?:all|we['’]re) done|thank(?:s| you))\b|以上です", re.IGNORECASE)
_REASON = regex(
    r"\b(?:because|since|so that|otherwise|unless|always|never|only|skip|ignore|if|weil|parce que|porque)\b"
    r"|ので|ため|から、|因为",
    re.IGNORECASE,
)
_REASON_CLAUSE = regex(r",?\s(?:because|since|so (?:that|I|we))\s.*", re.IGNORECASE)
_SENTENCE_END = regex(r"(?<=[a-z\d][.!?])\s+|(?<=。)")
_BEFORE_A_VERB = {"i", "we", "is", "was", "are", "were"}
_TIME = attrgetter("time")
_NOTES_READ = 3
_LONGEST_SIGN_OFF = 50
_OPENING_SECONDS = 20.0


def without_filler(text: str) -> str:
    return _FILLER.sub("", text)


def gives_a_reason(text: str) -> bool:
    return bool(_REASON.search(text))


def _base(word: str) -> str:
    return plain_form(word, _VERBS)


@lru_cache(maxsize=256)
def _past_verb_at(text: str) -> int | None:
    """Where a note says that something was done: "sent the invoice", or "Invoice sent"."""
    words = text.rstrip(".!").lower().split(None, 4)[:4]
    return next((at for at, word in enumerate(words) if is_past(word) and _base(word)), None)


def attach_asides(actions: list[Action], asides: list[tuple[float, Event]], omitted: Omitted) -> None:
    """A hover belongs to the action after it, and an assertion to the one before."""
    for time, event in asides:
        index = bisect_right(actions, time, key=_TIME)
        if event.kind == Kind.ASSERTION and actions:
            actions[max(index - 1, 0)].assertions += (event,)
            actions[max(index - 1, 0)].events.append(event.number)
            continue
        omitted.add(Omission.MOVED_FOCUS, event)
        for action in actions[index : index + 1]:
            action.hovers += (event,)


def attach_notes(actions: list[Action], notes: list[Note], omitted: Omitted) -> None:
    for note in notes:
        if not actions or (note.spoken and _is_small_talk(note.text)):
            omitted.add(Omission.SMALL_TALK if actions else Omission.NOT_AN_ACTION, note)
            continue
        index = bisect_right(actions, note.time, key=_TIME)
        near = actions[max(index - 1, 0) : index + 1]
        action = near[-1] if len(near) > 1 and _is_about_next(note, *near) else near[0]
        action.notes += (note,)
        action.events.append(note.number)


def _is_small_talk(text: str) -> bool:
    return not _FILLER.sub("", text) or (len(text) < _LONGEST_SIGN_OFF and bool(_SIGN_OFF.search(text)))


def _is_about_next(note: Note, before: Action, after: Action) -> bool:
    if not note.spoken and _past_verb_at(note.text) is not None:
        return False
    said = topic_words(note.text)
    earlier, later = (len(said & topic_words(f"{action.label} {action.value[:200]}")) for action in (before, after))
    return later > earlier if later != earlier else not note.spoken or after.time - note.time < note.time - before.time


def stated_goal(notes: list[Note]) -> str:
    """What was announced at the start; failing that, what a marker says was achieved."""
    opening = [
        part
        for note in notes[:_NOTES_READ]
        if note.spoken or _past_verb_at(note.text) is None
        for part in _SENTENCE_END.split(note.text.strip()[:1000])[:3]
    ]
    markers = [note.text.strip()[:300] for note in notes[-_NOTES_READ:] if not note.spoken]
    if goal := next(filter(None, [*map(_announced, opening), *map(_achieved, reversed(markers))]), ""):
        return goal
    # Another language cannot be parsed, so an opening sentence that gives no reason is taken as it is.
    first = opening[0] if opening and notes[0].time <= _OPENING_SECONDS else ""
    return first.rstrip(".!。") if has_unspaced_script(first) and not gives_a_reason(first) else ""


def _announced(sentence: str) -> str:
    plain = _REASON_CLAUSE.sub("", _FILLER.sub("", sentence)).rstrip(".!")
    rest = _ANNOUNCEMENT.sub("", _ANNOUNCEMENT.sub("", plain).removeprefix("show you "))
    verb, _, what = rest.partition(" ")
    verb = verb.lower()
    is_a_verb = verb in _VERBS or plain.removesuffix(rest).endswith(" to ")
    base = verb if is_a_verb else _base(verb) if verb.endswith("ing") else ""
    return f"{base} {what}" if base and what and not _REASON.match(what) else ""


def _achieved(marker: str) -> str:
    """Both "sent the invoice" and "Invoice sent" become "send the invoice"."""
    words, index = marker.rstrip(".!").split(), _past_verb_at(marker)
    if index is None or len(words) == 1 or {"not", "never"}.intersection(words):
        return ""
    thing = [word for word in words[:index] if word.lower() not in _BEFORE_A_VERB]
    if thing and thing[0].istitle():
        thing[0] = thing[0].lower() if thing[0] in ("The", "All", "Both", "A") else f"the {thing[0].lower()}"
    # A second verb is put in the same form, or left out if it is not known.
    rest = words[index + 1 :]
    if "and" in rest[:-1] and is_past(second := rest[(joint := rest.index("and")) + 1]):
        rest[joint:] = ["and", _base(second), *rest[joint + 2 :]] if _base(second) else []
    return " ".join([_base(words[index].lower()), *thing, *rest])

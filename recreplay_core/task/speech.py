"""What the person said or noted: the action that it is about, and the goal that it states. English only."""

import re
from bisect import bisect_right
from functools import cache, lru_cache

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
_IRREGULAR = {
    "built": "build", "bought": "buy", "chose": "choose", "found": "find", "got": "get", "gave": "give", "ran": "run",
    "made": "make", "paid": "pay", "reran": "rerun", "sent": "send", "took": "take", "told": "tell", "wrote": "write",
}  # fmt: skip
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
_ENGLISH = frozenset("the is to and of this that it we you for with".split())
_NOTES_READ = 3
_LONGEST_SIGN_OFF = 50
_LONGEST_HEADING = 10
_OPENING_SECONDS = 20.0


def without_filler(text: str) -> str:
    return _FILLER.sub("", text)


def gives_a_reason(text: str) -> bool:
    return bool(_REASON.search(text))


@cache
def _bases(ending: str) -> dict[str, str]:
    """Each verb by every way in which the ending might be joined to it. The wrong ways are no words."""
    stems = {verb: (verb, verb[:-1], verb + verb[-1], verb[:-1] + "i") for verb in _VERBS}
    forms = {stem + ending: verb for index in (3, 2, 1, 0) for verb in _VERBS if (stem := stems[verb][index])}
    return forms | _IRREGULAR if ending == "ed" else forms


@lru_cache(maxsize=256)
def _looks_back(text: str) -> bool:
    """Whether a note tells of something done: "sent the invoice", or "Invoice sent"."""
    return any(word in _bases("ed") for word in text.lower().split(None, 3)[:3])


def attach_notes(actions: list[Action], notes: list[Note], asides: list[tuple[float, Event]], omitted: Omitted) -> None:
    """Gives each note, hover and assertion to its action."""
    if not actions:
        omitted.add_events(Omission.NOT_AN_ACTION, *(note.number for note in notes), *(e.number for _, e in asides))
        return
    times = [action.time for action in actions] if notes or asides else []
    for time, event in asides:
        index = bisect_right(times, time)
        if event.kind == Kind.HOVER and index < len(actions):
            actions[index].hovers += (event,)
            omitted.add_events(Omission.MOVED_FOCUS, event.number)
        else:
            actions[max(index - 1, 0)].assertions += (event,) if event.kind == Kind.ASSERTION else ()
            actions[max(index - 1, 0)].events.append(event.number)
    for note in notes:
        if note.spoken and _is_small_talk(note.text):
            omitted.add_events(Omission.SMALL_TALK, note.number)
            continue
        index = bisect_right(times, note.time)
        about_next = index == 0 or (index < len(actions) and _is_about_next(note, actions[index - 1], actions[index]))
        action = actions[index if about_next else index - 1]
        action.notes += (note,)
        action.events.append(note.number)


def _is_small_talk(text: str) -> bool:
    return not _FILLER.sub("", text) or (len(text) < _LONGEST_SIGN_OFF and bool(_SIGN_OFF.search(text)))


def _is_about_next(note: Note, before: Action, after: Action) -> bool:
    if not note.spoken and _looks_back(note.text):
        return False
    said = topic_words(note.text)
    earlier, later = (len(said & topic_words(f"{action.label} {action.value[:200]}")) for action in (before, after))
    return later > earlier if later != earlier else not note.spoken or after.time - note.time < note.time - before.time


def stated_goal(notes: list[Note]) -> str:
    """What was announced at the start; failing that, what a marker says was achieved."""
    opening = [
        part
        for note in notes[:_NOTES_READ]
        if note.spoken or not _looks_back(note.text)
        for part in _SENTENCE_END.split(note.text.strip()[:1000])[:3]
    ]
    markers = [note.text.strip()[:300] for note in notes[-_NOTES_READ:] if not note.spoken]
    if goal := next(filter(None, [*map(_announced, opening), *map(_achieved, reversed(markers))]), ""):
        return goal
    # Another language cannot be parsed, so an opening sentence that gives no reason is taken as it is.
    first = opening[0] if opening and notes[0].time <= _OPENING_SECONDS else ""
    foreign = has_unspaced_script(first) or (len(first.split()) > 3 and _ENGLISH.isdisjoint(first.lower().split()))
    return first.rstrip(".!。") if foreign and not gives_a_reason(first) else ""


def _announced(sentence: str) -> str:
    plain = _REASON_CLAUSE.sub("", _FILLER.sub("", sentence)).rstrip(".!")
    rest = _ANNOUNCEMENT.sub("", _ANNOUNCEMENT.sub("", plain).removeprefix("show you "))
    verb, _, what = rest.partition(" ")
    verb = "get" if verb.lower() in ("need", "want") else verb.lower()
    is_a_verb = verb in _VERBS or plain.removesuffix(rest).endswith(" to ")
    base = _bases("ing").get(verb) or (verb if is_a_verb else "")
    return f"{base} {what}" if base and what and not _REASON.match(what) else ""


def _achieved(marker: str) -> str:
    """Both "sent the invoice" and "Invoice sent" become "send the invoice"."""
    words, bases = marker.rstrip(".!").split(), _bases("ed")
    index = next((index for index, word in enumerate(words[:4]) if word.lower() in bases), None)
    if index is None or len(words) == 1 or {"not", "never"}.intersection(words):
        return ""
    thing = [word for word in words[:index] if word.lower() not in ("i", "we", "is", "was", "are", "were")]
    if thing and thing[0].isalpha() and thing[0][1:].islower():
        thing[0] = thing[0].lower()
        thing = thing if thing[0] in ("the", "all", "both", "a") else ["the", *thing]
    rest = words[index + 1 :]
    if "and" in rest[:-1] and (second := rest[(joint := rest.index("and")) + 1]).endswith("ed"):
        rest = (
            [*rest[: joint + 1], bases[second], *rest[joint + 2 :]] if second in bases and not thing else rest[:joint]
        )
    return " ".join([bases[words[index].lower()], *thing, *rest])


def heading_of(notes: list[Note], actions: list[Action]) -> str:
    """An opening note that names the task without a verb, such as "weekly invoice export"."""
    text = _FILLER.sub("", notes[0].text[:300]).strip(" .!") if notes and notes[0].time <= _OPENING_SECONDS else ""
    if not 1 < len(text.split()) <= _LONGEST_HEADING or gives_a_reason(text):
        return ""
    shown = " ".join(f"{action.spot.title} {action.label} {action.value[:100]}" for action in actions[:100])
    return text if not notes[0].spoken or topic_words(text) & topic_words(shown) else ""

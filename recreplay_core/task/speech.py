"""What the person said or noted: the action that it is about, and the goal that it states. English only."""

from bisect import bisect_right
from functools import lru_cache
from operator import attrgetter

from recreplay_core.english import is_past, plain_form
from recreplay_core.patterns import regex
from recreplay_core.recording import Event, Kind
from recreplay_core.recording.edits import has_unspaced_script
from recreplay_core.task import lexicon
from recreplay_core.task.model import Action, Note, Omission, Omitted

_VERBS = f"""{" ".join(lexicon.CHANGES)} {lexicon.MORE_CHANGES} {lexicon.ALSO_NOUNS} adjust answer apply arrange ask
    back calculate call carry change check choose clean collect compare compile copy correct cut document draft edit
    enter extract fill find fix gather get give investigate label list look match note onboard open organise organize
    pick plan prepare process pull put raise read research review scan search sort summarise summarize tag take tell
    test track translate triage turn verify""".split()
_FILLER = regex(r"(?i)^(?:(?:ok(?:ay)?|so|u[mh]+|well|(?:al)?right|now|today|first|here|and|hi|hello)\b[\s,.]*)+")
_ANNOUNCEMENT = regex(
    r"(?i)^(?:(?:i|we)(?:['’](?:ll|d|m|re)| am| are| will)?(?: (?:just|now|first))?"
    r"(?: (?:going to|gonna|about to|want to|need to|have to|like to|trying to))?"
    r"|let['’]s|let me|(?:the|my|our) (?:goal|task|job|aim)(?: here| today)? is(?: to)?|goal:|task:|todo:) "
    r"|^.{0,40}?\bhow (?:i|we|you|to) "
)
_SMALL_TALK = regex(r"(?i)$|.{0,30}(?:\b(?:that['’]s (?:it|all)|(?:all|re) done|thanks?)\b|以上です).{0,20}$")
_REASON = regex(
    r"(?i)\b(?:because|since|so that|otherwise|unless|always|never|only|skip|ignore|if|weil|parce que|porque)\b"
    r"|ので|ため|から、|因为"
)
_REASON_CLAUSE = regex(r"(?i),?\s(?:because|since|so (?:that|I|we))\s.*")
_CHANGE_OF_MIND = regex(r"(?i)^(?:actually|no|wait)\b.*\binstead\b|\b(?:changed my mind|scratch that)\b")
_SENTENCE_END = regex(r"(?<=[a-z\d][.!?])\s+|(?<=。)")
_NOTES_READ = 3
_OPENING_SECONDS = 20.0


def without_filler(text: str) -> str:
    return _FILLER.sub("", text)


def gives_a_reason(text: str) -> bool:
    return bool(_REASON.search(text))


def attach_asides(actions: list[Action], asides: list[Event | Note], omitted: Omitted) -> None:
    """A hover belongs to the action after it, an assertion to the one before, and a note to either."""
    for aside in asides:
        index = bisect_right(actions, aside.time or 0, key=attrgetter("time"))
        near = actions[max(index - 1, 0) : index + 1]
        if isinstance(aside, Event) and aside.kind == Kind.HOVER:
            omitted[Omission.MOVED_FOCUS].append(aside.number)
            for action in actions[index : index + 1]:
                action.hovers += (aside,)
        elif not near or (isinstance(aside, Note) and aside.spoken and _SMALL_TALK.match(without_filler(aside.text))):
            omitted[Omission.SMALL_TALK if near else Omission.NOT_AN_ACTION].append(aside.number)
        elif isinstance(aside, Event):
            near[0].assertions += (aside,)
            near[0].events.append(aside.number)
        else:
            action = near[-1] if _is_about_next(aside, near[0], near[-1]) else near[0]
            action.notes += (aside,)
            action.events.append(aside.number)


def _is_about_next(note: Note, before: Action, after: Action) -> bool:
    if not note.spoken:
        return not _achieved(note.text[:300])
    return after.time - note.time < note.time - before.time


def stated_goal(notes: list[Note]) -> str:
    """What was announced at the start and not taken back; failing that, what a marker says was achieved."""
    if any(_CHANGE_OF_MIND.search(note.text[:300]) for note in notes[1:_NOTES_READ]):
        return ""
    opening: list[str] = []
    for note in notes[:_NOTES_READ]:
        if note.spoken or not _achieved(note.text[:300]):
            opening += _SENTENCE_END.split(note.text.strip()[:1000])[:3]
    markers = [note.text[:300] for note in notes[-_NOTES_READ:] if not note.spoken]
    if goal := next(filter(None, [*map(_announced, opening), *map(_achieved, reversed(markers))]), ""):
        return goal
    # Another language cannot be parsed, so an opening sentence that gives no reason is taken as it is.
    first = opening[0] if opening and notes[0].time <= _OPENING_SECONDS else ""
    return first.rstrip(".!。") if has_unspaced_script(first) and not gives_a_reason(first) else ""


def _announced(sentence: str) -> str:
    plain = _REASON_CLAUSE.sub("", without_filler(sentence)).rstrip(".!")
    rest = _ANNOUNCEMENT.sub("", _ANNOUNCEMENT.sub("", plain).removeprefix("show you "))
    verb, _, what = rest.partition(" ")
    verb = verb.lower()
    if verb not in _VERBS and not plain.removesuffix(rest).endswith(" to "):
        verb = plain_form(verb, _VERBS) if verb.endswith("ing") else ""
    return f"{verb} {what}" if verb and what and not _REASON.match(what) else ""


@lru_cache(maxsize=256)
def _achieved(marker: str) -> str:
    """Both "sent the invoice" and "Invoice sent" become "send the invoice"."""
    first, _, more = marker.strip(".! ").partition(" and ")
    words = [word for word in first.split() if word.lower() not in ("i", "we", "is", "was", "were")]
    for at, word in enumerate(map(str.lower, words[:4])):
        if is_past(word) and (verb := plain_form(word, _VERBS)) and len(words) > 1 and not {"not", "never"} & {*words}:
            if at and words[0].istitle():
                words[0] = f"{'' if words[0] in ('The', 'All', 'Both', 'A') else 'the '}{words[0].lower()}"
            more = _achieved(more) if is_past(more.partition(" ")[0]) else more
            return " ".join(filter(None, [verb, *words[:at], *words[at + 1 :], more and f"and {more}"]))
    return ""

"""What a control's label says that it does. This is a guess from words, so UNKNOWN is an answer."""

from enum import StrEnum, auto
from functools import lru_cache

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import read_date, read_time
from recreplay_core.recording.labels import declines_to_save
from recreplay_core.task import lexicon

_WORD = regex(r"[^\s.,:;!?()\[\]\"“”«»/…›»→←<>|+–—]+")
_FILE_NAME = regex(r"[^.]\.[a-z][a-z\d]{1,4}$")
_FIRST_UNSPACED = "\u0e00"
"""From Thai onwards, scripts put no spaces between words, or join endings to them."""
_MOST_WORDS = 8
_LONGEST_PHRASE = 3
_LABELS_REMEMBERED = 65_536
"""Each pass reads every label again, so a cache that holds too few is no use."""
_DIGITS = frozenset("0123456789")
_NAVIGATION_MARKS = _DIGITS | frozenset(" <>«»‹›←→×✕☰⋯⋮….?▲▼◀▶")
_THING = regex(
    r"(?:(?:an?|the|this|my|your|new|selected|another|multiple|all|one) )*"
    r"(?!(?:and|to|as|for|on|at|by|of|now|back|out|new|selected|all|it|changes|form|up|in|with|from)\b)"
    r"(?!(?:anyway|again|outside|without)\b)"
    r"([a-z][a-z-]*(?: [a-z-]+){0,2}?)(?: (?:to|as|for|now|and|from|with)\b.*| [\"“#\d].*)?[.…!?]*"
)
_ADVERB = regex(rf"(?i)\b(?:{'|'.join(lexicon.ADVERBS.split())})$")


class Sense(StrEnum):
    CHANGE = auto()
    NEW = auto()
    EDIT = auto()
    SEARCH = auto()
    SIGN_IN = auto()
    CANCEL = auto()
    BACK = auto()
    AGREE = auto()
    """OK, Yes or Apply: it does whatever was asked."""
    PROCEED = auto()
    LOOK = auto()
    PLACE = auto()
    UNKNOWN = auto()


class Reading(Struct, frozen=True, gc=False):
    sense: Sense
    verb: str = ""
    """The English verb for a CHANGE."""
    is_plain: bool = False
    """Every word of the label is a common one, so it names nothing in particular."""


def _phrases(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.casefold().split())


OPENERS = _phrases(lexicon.OPENERS)
MAKING = OPENERS - {"export", "import", "rename", "share", "start", "refund", "reply", "email", "forward"}
"""Verbs that make a new record."""
ELLIPSES = ("...", "…")
"""They end a command that first asks for more."""
ENDING = frozenset({"delete", "remove", "cancel", "revoke", "void", "terminate", "unsubscribe"})
"""Verbs that an app usually asks about first."""
DENYING = frozenset({"deny", "decline", "reject"})
"""Verbs whose success sounds like a refusal."""
_ALSO_NOUNS, _AND = _phrases(lexicon.ALSO_NOUNS), _phrases(lexicon.AND)
ONLY_VERBS = lexicon.CHANGES.keys() - _ALSO_NOUNS
"""On a link, they can hardly be the name of a place, as "Archive" and "Star Wars" are."""
_HIDE = _phrases(lexicon.HIDE)
_VIEW_STATE = _phrases(f"{lexicon.VIEW_STATE} {lexicon.SEARCH}")
_VIEW_VERBS = _phrases(f"{lexicon.VIEW_VERBS} {lexicon.OF_THE_VIEW}")
_FORM_VERBS = OPENERS | {"delete", "remove", "save", "move", "submit"}
_STARTS_ANOTHER = {"", "add", "create"}
_OPENS = {Sense.NEW: "create", Sense.EDIT: "edit"}
_UNKNOWN = Reading(Sense.UNKNOWN)
_SENSES = {
    Sense.PLACE: lexicon.PLACES, Sense.LOOK: lexicon.LOOK, Sense.PROCEED: lexicon.PROCEED,
    Sense.AGREE: lexicon.AGREE, Sense.BACK: lexicon.BACK, Sense.CANCEL: lexicon.CANCEL,
    Sense.SIGN_IN: lexicon.SIGN_IN, Sense.SEARCH: lexicon.SEARCH, Sense.EDIT: lexicon.EDIT, Sense.NEW: lexicon.NEW,
}  # fmt: skip
_VERBS = dict.fromkeys(_phrases(lexicon.MORE_CHANGES) | _ALSO_NOUNS, "") | lexicon.CHANGES
_MEANINGS = {word: Reading(sense) for sense, words in _SENSES.items() for word in _phrases(words)}
_MEANINGS |= {word: Reading(Sense.CHANGE, verb) for verb in _VERBS for word in (verb, *_phrases(_VERBS[verb]))}
_COMMON = _VIEW_STATE.union(_MEANINGS)
_PHRASE_STARTS = {term.partition(" ")[0] for term in _MEANINGS if " " in term}
_UNSPACED = [term for term in (*_MEANINGS, *_AND, *_VIEW_VERBS, *lexicon.EMOJI) if term >= _FIRST_UNSPACED]
_UNSPACED_TERM = regex("|".join(sorted(_UNSPACED, key=len, reverse=True)))


def _terms_of(label: str) -> list[str]:
    """The label's first words in lower case, with each known phrase as one term."""
    text = label[:200].casefold().replace("-in", " in").replace("-out", " out").replace(" - ", " ")
    words = _WORD.findall(text.replace("’", "'"))[:_MOST_WORDS]
    if text.isascii() and _PHRASE_STARTS.isdisjoint(words[:-1]):
        return words
    terms: list[str] = []
    while words:
        length = min(len(words), _LONGEST_PHRASE)
        while length > 1 and " ".join(words[:length]) not in _MEANINGS:
            length -= 1
        term, words = " ".join(words[:length]), words[length:]
        inside = _UNSPACED_TERM.findall(term) if term not in _MEANINGS else []
        terms += [lexicon.EMOJI.get(part, part) for part in inside] or [term]
    return terms


@lru_cache(maxsize=_LABELS_REMEMBERED)
def reading_of(label: str) -> Reading:
    if not label or ("." in label and _FILE_NAME.search(label) and not label[0].isupper()):
        return _UNKNOWN
    if declines_to_save(label):
        return Reading(Sense.CANCEL, is_plain=True)
    terms = _terms_of(label)
    if _NAVIGATION_MARKS.issuperset(label):
        return Reading(Sense.LOOK, is_plain=not terms)
    found = _deciding(terms) if terms else _UNKNOWN
    if found is _UNKNOWN and not _DIGITS.isdisjoint(label) and (read_date(label) or read_time(label)):
        return Reading(Sense.LOOK)
    return Reading(found.sense, found.verb, bool(terms) and _COMMON.issuperset(terms))


def _deciding(terms: list[str]) -> Reading:
    """A command has its verb first or, as in German and Japanese, last."""
    readings = [_MEANINGS.get(term, _UNKNOWN) for term in terms]
    first, last = readings[0], readings[-1]
    # A Mac names a window's own button "close button".
    if terms in (["cancel"], ["close"], ["close", "button"]):
        return Reading(Sense.CANCEL if terms == ["cancel"] else Sense.LOOK)
    if len(terms) == 1 and terms[0] in _HIDE:
        return _UNKNOWN
    if len(terms) > 1 and _AND.isdisjoint(terms):
        of_the_view = (terms[0] in _VIEW_VERBS and terms[-1] in _VIEW_STATE and "to" not in terms) or (
            terms[-1] in _VIEW_VERBS and terms[0] in _VIEW_STATE
        )
        if of_the_view:
            return Reading(Sense.SEARCH if Sense.SEARCH in (first.sense, last.sense) else Sense.LOOK)
        if last.sense is Sense.PLACE and (terms[0] in _ALSO_NOUNS or terms[0] >= _FIRST_UNSPACED):
            return last
        if terms[0] in _ALSO_NOUNS and terms[1].startswith("#"):
            return Reading(Sense.PLACE)
    if first.verb:
        return first
    # After "View" or "New", an English verb is a noun, unless "and" comes before it.
    leads = first.sense not in (Sense.UNKNOWN, Sense.PLACE, Sense.AGREE)
    for index, reading in enumerate(readings):
        is_noun = terms[index] in _ALSO_NOUNS or (leads and (terms[index] == reading.verb or reading is not last))
        if reading.verb and (not is_noun or terms[index - 1] in _AND):
            return reading
    if first.sense is Sense.CANCEL and len(terms) > 1 and terms[0] not in ("no", "discard"):
        return Reading(Sense.CHANGE, "cancel")
    if leads or first.sense is Sense.AGREE:
        return first
    return last if not last.verb and terms[0] not in _VIEW_VERBS else _UNKNOWN


def verb_of_title(title: str) -> str:
    """The verb of a page that is a form, such as "Add vendor". Most titles are nouns: "Leave requests"."""
    first = reading_of(title.partition(" ")[0])
    if first.sense in _OPENS:
        return _OPENS[first.sense]
    verb = reading_of(title).verb
    names_a_thing = verb in _ALSO_NOUNS and (title.endswith("s") or not _DIGITS.isdisjoint(title))
    leads = first.verb == verb or (verb in ("add", "create") and verb not in title.lower())
    return verb if verb in _FORM_VERBS and leads and not names_a_thing else ""


def verb_of(label: str) -> str:
    """As a Reading's verb, but "New" and "Edit" have one too."""
    reading = reading_of(label)
    return _OPENS.get(reading.sense, reading.verb)


def first_command(label: str) -> str:
    """ "Save and add another", "Save & close" and "Save" all end the same work."""
    first, second = _commands_in(label)
    then = reading_of(second)
    return first if then.sense is not Sense.UNKNOWN and then.verb in _STARTS_ANOTHER else label


def telling_command(label: str) -> str:
    """Of "Save and reject", the part that says what became of the record."""
    first, second = _commands_in(label)
    return second if reading_of(first).verb == "save" and reading_of(second).verb not in _STARTS_ANOTHER else label


def _commands_in(label: str) -> tuple[str, str]:
    words = label[:100].split()
    link = next((at for at, word in enumerate(words) if at and word.casefold() in _AND), len(words))
    return " ".join(words[:link]), " ".join(words[link + 1 :])


def thing_named(label: str) -> str:
    """The kind of record after an English verb: "vendor" in "Add a new vendor". Empty if there is none."""
    verb, _, rest = label[:100].partition(" ")
    is_english = verb.lower() in ("new", "edit", "change", "cancel", reading_of(verb).verb)
    if not is_english or (found := _THING.fullmatch(rest.lower())) is None:
        return ""
    as_written = _ADVERB.sub("", rest[found.start(1) : found.end(1)]).split()
    # An abbreviation keeps its capitals, unless the whole label is in capitals.
    return " ".join(word if word.isupper() and not label.isupper() else word.lower() for word in as_written)


@lru_cache(maxsize=_LABELS_REMEMBERED)
def senses_in(text: str) -> frozenset[Sense]:
    """The senses of all its words, for a text that is no command: a field's label, a title or a path."""
    return frozenset([_MEANINGS[term].sense for term in _terms_of(text) if term in _MEANINGS])

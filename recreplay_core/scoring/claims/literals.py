"""The claims that a sentence makes by its wording alone: acts, numbers, dates, quotations, ids and names."""

import re
from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.recording.dates import MONTHS, WEEKDAYS, find_dates, find_times
from recreplay_core.scoring.claims.model import (
    Claim,
    Clock,
    Code,
    Contrast,
    Day,
    Did,
    Directed,
    Every,
    Name,
    Number,
    Option,
    Path,
    Quoted,
    Turned,
)
from recreplay_core.scoring.language import words
from recreplay_core.scoring.language.clauses import QUOTATION, Clause
from recreplay_core.scoring.language.contrasts import with_rivals
from recreplay_core.scoring.language.heads import Mood
from recreplay_core.scoring.language.phrases import GENERIC, PUNCTUATION, phrase, stems
from recreplay_core.scoring.language.quantities import quantities_in
from recreplay_core.scoring.language.tokens import DATE, FUNCTION, TIME, fold
from recreplay_core.scoring.language.wording import QUOTED, Sentence, quotations

NEVER_NAMES = stems(words.NEVER_NAMES) | stems(" ".join(MONTHS)) | GENERIC
FORMULA = regex(r"(?<![\w=])=[A-Z]+\([^()\s]+\)")

_CUT_WORD = regex(r"[^\s“„«「`\"']{0,60}(?:…|\.\.\.)")
_MAY_HOLD_A_CODE = regex(r"[\d_]|\.\w|://")
_PIECE = regex(r"\[[A-Z][A-Z_]*_\d+\]|[A-Za-z0-9][A-Za-z0-9_./:@#%&=?+~-]*")
_CODE = regex(
    r"^\[|://|[a-z0-9]{2}\.[a-z][a-z0-9]+|[a-z]_[a-z]|^[a-z][^0-9]*\d|\d[a-z]+\d|\d-[a-z]{1,2}$|^\d\d?(?:\.\d\d?){2}$"
    r"|^\d{3,}/\d+$",
    re.IGNORECASE,
)
_WEEKDAY_BEFORE = regex(rf"\b({'|'.join(day[:3] for day in WEEKDAYS)})(?:[a-z]*day|s|rs?)?\.?,? (?:the )?$")
_PLURAL = regex(r"(?<=[A-Z]\d)s$")
_PATH = regex(r"(?<!\S)(?:/[\w.-]+){2,}")
_OPTION = regex(r"(?<!\S)--?[a-z][a-z-]*\b")
_SAME_LINKS = {"out": "from", "into": "to", "onto": "to"}
_LEFT_UNDONE = regex(
    r"\b(?:(?<!the )un(?P<verb>sent|[a-z]{3,}ed)|(?P<submit>as a draft)|(?P<confirm>(?:awaiting|pending) confirmation)"
    r"|(?P<solve>(?:le(?:ft|aves?|aving)|ke(?:pt|eps?)) (?:it|the (?:ticket|case|issue)) open))\b"
)
"""Ways to say that an act was not done. The group's name is its verb."""
_DIRECTIONS = frozenset(phrase("from instead rather replace").tokens)
_EVERY = ("all", "every", "each")
_LONGEST_SIDE = 6


def literal_claims(sentence: Sentence) -> Iterator[Claim]:
    text = _without_cut_words(sentence.said.text)
    for clause in sentence.clauses:
        yield from _of_clause(clause)
    if not _DIRECTIONS.isdisjoint(sentence.said.tokens):
        yield Directed(sentence.said)
    if QUOTED in sentence.prose:
        yield from [Quoted(quoted) for quoted in quotations(text) if quoted.strip()]
    yield from [Name(name, sentence.said.tokens) for name in sentence.names if phrase(name).terms - NEVER_NAMES]
    if "=" in text:
        yield from map(Code, FORMULA.findall(text))
    if " /" in text:
        yield from [Path(path.rstrip(".")) for path in _PATH.findall(text)]
    if " -" in text:
        yield from [Option(option) for option in _OPTION.findall(text)]
    if _MAY_HOLD_A_CODE.search(text):
        pieces = (
            _PLURAL.sub("", piece.rstrip(".:?"))
            for piece in _PIECE.findall(text)
            if not (piece.isalpha() or piece.isdecimal())
        )
        yield from [Code(piece) for piece in pieces if _CODE.search(piece)]
        if any(term[0] in (DATE, TIME) for term in sentence.said.terms):
            yield from _dates_and_times(fold(text))


def _without_cut_words(text: str) -> str:
    return _CUT_WORD.sub(" ", text) if "…" in text or "..." in text else text


def _of_clause(clause: Clause) -> Iterator[Claim]:
    said = clause.said
    if clause.verb.text:
        yield Did(clause)
    if any(term[0].isdecimal() for term in said.terms):
        yield from [Number(quantity, clause) for quantity in quantities_in(_without_cut_words(said.text))]
    yield from [Contrast(index, clause) for index in with_rivals(said.tokens)]
    for found in _LEFT_UNDONE.finditer(said.text) if clause.mood is not Mood.NEGATED else ():
        yield Did(Clause(said, phrase(found["verb"] or found.lastgroup or ""), mood=Mood.NEGATED))
    if clause.mood is Mood.DONE and ("all" in said.tokens or "every" in said.tokens or "for each" in said.text):
        own = phrase(QUOTATION.sub(";", said.text)).tokens
        yield from [Every(at, clause) for at, token in enumerate(said.tokens) if token in own and token in _EVERY]
    if turned := _turned(clause):
        yield turned


def _dates_and_times(text: str) -> Iterator[Claim]:
    for start, end, times in find_times(text):
        yield Clock(text[start:end], times)
    for start, end, dates in find_dates(text):
        named = _WEEKDAY_BEFORE.search(text, max(0, start - 20), start)
        weekday = next(index for index, day in enumerate(WEEKDAYS) if day.startswith(named[1])) if named else None
        yield Day(text[start:end], dates, weekday)


def _turned(clause: Clause) -> Turned | None:
    """Reads "from A to B", "to B from A", "replaced A with B" or "renamed A to B"."""
    tokens = clause.said.tokens
    if "out of" in clause.said.text:
        tokens = tuple(_SAME_LINKS.get(token, token) for token in tokens)
    if "from" in tokens and "to" in tokens:
        start = tokens.index("from")
        end = tokens.index("to", start) if "to" in tokens[start:] else tokens.index("to")
    elif {"update", "rename", "move", "copy"}.isdisjoint(clause.kinds) or not (
        links := [at for at in range(len(tokens)) if tokens[at] in ("to", "with")]
    ):
        return None
    else:
        start, end = 0, links[0]
    return Turned(_side(tokens, start, end), _side(tokens, end, start), clause)


def _side(tokens: tuple[str, ...], start: int, other: int) -> frozenset[str]:
    side = tokens[start + 1 : other] if other > start else tokens[start + 1 :]
    end = side.index(",") if "," in side else len(side)
    return frozenset(side[: min(end, _LONGEST_SIDE)]) - FUNCTION - PUNCTUATION

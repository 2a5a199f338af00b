"""What kind of thing a recorded value is, and what to call it."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from recreplay_core.patterns import regex
from recreplay_core.privacy import CREDENTIALS, PLACEHOLDER
from recreplay_core.privacy.findings import CARD, PRIVATE_KEY, TOKEN
from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.dates import MONTHS, find_dates, read_date, read_time
from recreplay_core.skills.model import InputType
from recreplay_core.skills.planning import vocabulary

FILE_NAME = regex(r"[^\n:]{1,200}\.[A-Za-z][a-z\d]{1,4}")
_RECORD_PARTS = {
    "month": rf"(?:19|20)\d\d-\d\d?(?![-\d])|\d{{4}}年\d\d?月|(?i:{'|'.join(MONTHS)}) (?:19|20)\d\d",
    "version": r"v?\d+\.\d+\.\d+(?!\.\d)|v\d+\.\d+",
    "commit": r"(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40}",
    "id": r"(?:[A-Za-z]{1,8}[-_]?){0,2}\d{3,}(?:[-_][A-Za-z\d]{1,12}){0,4}[A-Z]{0,3}|[A-Z]{1,8}-\d+",
}
_RECORD_PART = r"(?<![A-Za-z\d])(?<!\d\.)(?:{})(?![A-Za-z\d]|\.\d)".format(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _RECORD_PARTS.items())
)
_WEEKDAY_IN_BRACKETS = regex(r"\s?[(（]\w{1,3}[)）]")
_TYPES: dict[InputType, Callable[[str], object]] = {
    "date": read_date,
    "time": read_time,
    "number": lambda text: re.fullmatch(r"-?(?!0\d)\d[\d., ]*", text) and read_amount(text),
    "email": regex(r"[^\s@]+@[^\s@]+|\[EMAIL_\d+\]").fullmatch,
    "url": regex(r"https?://\S+").fullmatch,
    "path": regex(r"[~.]?/\S+|[A-Z]:\\.+").fullmatch,
}
_SECRET_MASKS = frozenset({*CREDENTIALS, CARD, PRIVATE_KEY, TOKEN})
_FIRST_UNSPACED_SCRIPT = "\u0e00"
_LONGEST_NAME = 40
_MOST_WORDS = 4


def rewrite_record_parts(text: str, rewrite: Callable[[str, str], str]) -> str:
    """Rewrites each date, id or version, given its kind and text. These name one record, and differ on the next run."""
    pieces, position = [], 0
    for start, end, _ in [*find_dates(text), (len(text), len(text), ())]:
        pieces.append(
            re.sub(_RECORD_PART, lambda found: rewrite(found.lastgroup or "id", found[0]), text[position:start])
        )
        weekday = _WEEKDAY_IN_BRACKETS.match(text, end)
        position = weekday.end() if weekday else end
        if start < end:
            pieces.append(rewrite("date", text[start:position]))
    return "".join(pieces)


def without_record_parts(text: str) -> str:
    return rewrite_record_parts(text, lambda kind, part: "")


def has_record_part(text: str) -> bool:
    return without_record_parts(text) != text


def ids_in(text: str) -> list[tuple[str, str]]:
    """The kind and text of each id that is too distinctive to come up twice by chance."""
    found = ((match.lastgroup or "", match[0]) for match in re.finditer(_RECORD_PART, text))
    return [(kind, part) for kind, part in found if kind in ("id", "commit") and not part.isdigit()]


def type_of(label: str, examples: Sequence[str]) -> InputType:
    masks = [found[1] for example in examples if (found := PLACEHOLDER.fullmatch(example))]
    words = input_name(label).replace("_", " ")
    if not _SECRET_MASKS.isdisjoint(masks) or vocabulary.SECRET_LABEL.search(words):
        return "secret"
    for kind, fits in _TYPES.items():
        if examples and all(map(fits, examples)):
            return "text" if kind == "number" and vocabulary.COUNTING_LABEL.search(label) else kind
    return "text"


def input_name(label: str) -> str:
    """Empty if the label has no words."""
    label = re.sub(r"[(（][^()（）]*[)）]", " ", PLACEHOLDER.sub(" ", label[:200])).strip() or label
    label = vocabulary.PROMPTING.sub("", label)
    # A label in a spaced script keeps its own words, unless the common field is all that it says.
    for name, others in vocabulary.FIELD_NAMES.items():
        for word in others.split(", "):
            if word == label.lower() or (word >= _FIRST_UNSPACED_SCRIPT and word in label):
                return name
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", label))
    words = re.findall(r"[^\W_]+", spaced.lower())
    kept = [word for word in words if word not in vocabulary.SMALL_WORDS] or words
    return "_".join(kept[:_MOST_WORDS])[:_LONGEST_NAME]

"""What kind of thing a recorded value is, and what to call it."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from recreplay_core.patterns import regex
from recreplay_core.privacy import CREDENTIALS, PLACEHOLDER
from recreplay_core.privacy.findings import CARD, PRIVATE_KEY, TOKEN
from recreplay_core.recording.amounts import read_amount
from recreplay_core.recording.dates import read_date, read_time
from recreplay_core.skills.model import InputType
from recreplay_core.skills.planning import vocabulary

FILE_NAME = regex(r"[^\n:]{1,200}\.[A-Za-z][a-z\d]{1,4}")
_TYPES: dict[InputType, Callable[[str], object]] = {
    "date": read_date,
    "time": read_time,
    "number": lambda text: re.fullmatch(r"-?(?!0\d)\d[\d., ]*", text) and read_amount(text),
    "email": regex(r"[^\s@]+@[^\s@]+|\[EMAIL_\d+\]").fullmatch,
    "url": regex(r"https?://\S+").fullmatch,
    "path": regex(r"[~.]?/\S+|[A-Z]:\\.+").fullmatch,
}
_SECRET_MASKS = frozenset({*CREDENTIALS, CARD, PRIVATE_KEY, TOKEN})
_FIELD_NAMES = {word: name for name, words in vocabulary.FIELD_NAMES.items() for word in words.split(", ")}
_FIRST_UNSPACED_SCRIPT = "\u0e00"
_LONGEST_NAME = 40
_MOST_WORDS = 4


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
    label = vocabulary.PROMPTING.sub("", label.partition(": ")[0])
    # A label in a spaced script keeps its own words, unless the common field is all that it says.
    lower = label.lower()
    for word, name in _FIELD_NAMES.items():
        if word == lower or (word >= _FIRST_UNSPACED_SCRIPT and word in label):
            return name
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", label))
    words = re.findall(r"[^\W_]+", spaced.lower())
    kept = [word for word in words if word not in vocabulary.SMALL_WORDS] or words
    return "_".join(list(dict.fromkeys(kept))[:_MOST_WORDS])[:_LONGEST_NAME]

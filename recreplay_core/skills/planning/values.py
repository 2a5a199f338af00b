"""What kind of thing a recorded value is, and what to call it."""

import re
import unicodedata
from collections.abc import Sequence

from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.skills.model import InputType
from recreplay_core.skills.planning import words

RECORD_PART = re.compile(
    r"(?<![A-Za-z\d])(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in words.RECORD_PARTS.items())
    + r")(?![A-Za-z\d])"
)
FILE_NAME = re.compile(r"[^\n:]{1,200}\.[A-Za-z][a-z\d]{1,4}")
_TYPES: dict[InputType, re.Pattern[str]] = {
    "date": re.compile(words.DATE),
    "time": re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"),
    "number": re.compile(r"-?(?!0\d)\d[\d.,]*"),
    "email": re.compile(r"[^\s@]+@[^\s@]+|\[EMAIL_\d+\]"),
    "url": re.compile(r"https?://\S+"),
    "path": re.compile(r"[~.]?/\S+|[A-Z]:\\.+"),
}
_LONGEST_NAME = 40
_MOST_WORDS = 4


def type_of(label: str, examples: Sequence[str]) -> InputType:
    masks = [found[1] for example in examples for found in PLACEHOLDER.finditer(example) if found[0] == example]
    if any(map(words.SECRET_MASK.search, masks)) or words.SECRET_LABEL.search(name_of(label).replace("_", " ")):
        return "secret"
    for kind, pattern in _TYPES.items():
        if examples and all(map(pattern.fullmatch, examples)):
            return "text" if kind == "number" and words.COUNTING_LABEL.search(label) else kind
    return "text"


def name_of(label: str) -> str:
    """A label as an input's name. Empty if the label has no words."""
    label = re.sub(r"[(（][^()（）]*[)）]", " ", PLACEHOLDER.sub(" ", label[:200])).strip() or label
    label = words.PROMPTING.sub("", label)
    # A label in a spaced script keeps its own words, unless the common field is all that it says.
    for name, pattern in words.FIELD_NAME_PATTERNS.items():
        if (found := pattern.search(label)) and (found[0] == label or found[0][0] >= "\u0e00"):
            return name
    found_words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", label).lower())
    kept = [word for word in found_words if word not in words.SMALL_WORDS] or found_words
    return "_".join(kept[:_MOST_WORDS])[:_LONGEST_NAME]


def singular(noun: str) -> str:
    if noun in words.IRREGULAR_SINGULAR:
        return words.IRREGULAR_SINGULAR[noun]
    return re.sub(r"ies$", "y", noun) if noun.endswith("ies") else re.sub(r"(?<=ch|sh|ss)es$|(?<!s)s$", "", noun)

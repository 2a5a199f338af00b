"""Tells a value that could be a secret from a reference to one, a stand-in or a word of prose."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.findings import ADDRESS, BIRTH_DATE, INSURANCE_ID, MEDICAL_ID, NUMBERS
from recreplay_core.recording.dates import MONTHS, read_date

DOTS = "•●*∙·⚫⬤\uf79a"
"""What a secure field shows for each character."""
_REFERENCE = regex(
    r"""\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|[a-z]+(?:[A-Z][a-z]+)+|\d|env:\w+)(?:[/:.].*)?  # $TOKEN
    | (?:\$[{(]|\{\{|\#\{|%\(|<%).* | \{[\w.]*\} | %\w+% | %s | <[^<>]*>?
    | \[(?:redacted|hidden|masked|filtered|sensitive|REDACTED|HIDDEN|MASKED|FILTERED)\]
    | (?:process\.env|import\.meta|os\.(?:environ|getenv)|ENV\[|(?:env|secrets|self|this|config|settings|var|args|req
        |request|data|params|user|options|form|vault)[.\[])[A-Za-z_'"\[\].()]*
    | [A-Za-z_][A-Za-z_.:]*\((?:["')].*|[A-Za-z_.,]*\)?|\d+\))  # a call
    | (?:~|\.{1,2})/\S* | /(?:[a-z_.-]+/)+(?![A-Za-z0-9]{24})[\w.-]* | /[a-z]+ | (?:https?|op|vault|file)://\S*
    | arn:\S+ | !(?:vault|Ref|Sub) | ENC\[.*
    | [\w./-]+\.(?:pem|key|crt|json|txt|ya?ml|env|p12|pfx)
    | [\w-]{0,12}(?:[*•●∙·]{3,}|[xX]{6,}|\.{3}|…)\w{0,4} | \W+
    | (?i:(?:your|insert|enter|replace)[_-][a-z_-]+|[a-z_-]+[_-]here)""",
    re.VERBOSE | re.DOTALL,
)
_NAME_OF_A_SECRET = regex(
    r"(?:[A-Z]+_)+(?:PASSWORD|TOKEN|SECRET|KEY|PASS|PWD)|(?:[a-z]+[_.])+(?:password|token|key|pwd)"
    r"|[a-z]+(?:[A-Z][a-z]+)*(?:Password|Token|Key)"
)
UUID = regex(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
BETWEEN_PARTS_OF_A_TITLE = regex(r" [-–—|·•›>] ")
_WORDS = regex(r"[^\W\d_]+(?:['’-][^\W\d_]+)?")
_DATE_OR_VERSION = regex(r"\d{4}-\d\d-\d\d(?:T.*)?|\d\d?[./-]\d\d?[./-]\d{4}|v?\d+(?:\.\d+){2}|\d\d?:\d\d(?::\d\d)?")
_AMOUNT = regex(r"[$€£]\s?[\d,.]+|[\d,]{1,9}\.\d\d|20\d\d[/-](?:20)?\d\d")
"""Or a span of years, which a policy also has."""
_ALPHANUMERIC_RUN = regex(r"[A-Za-z0-9]{8,}")
_HEX = regex(r"(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{16,}")
_ORDINARY = regex(r"[(\[].*|[A-Z]+-\d+|\d+[+-]?[a-z-]+|[\w-]+\.[a-z]{2,4}|.*=.+|.*://.*|#\d+|[\w.+-]+@[\w.-]+\.\w+")
_UNUSUAL = regex(r"\d|[!@#$%^&*+~].|[a-z]-[A-Z].*-")
_NOT_A_PLACE = regex(r"://|@|\d\.\d+\.\d|0x[\da-f]|[{}$=]|\w::?\w|\w\.(?:com|org|net|io)\b", re.IGNORECASE)
_WAY = regex(r"(?i)\w (?:street|st|avenue|ave|road|rd|lane|drive|close|terrace|cottage)\b|\wstra(?:ß|ss)e")
_HOUSE_NUMBER = regex(r"(?:^|[ ,#])\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?(?:$|[ ,])|[\u4e00-\ud7af]\d")
_NUMBER_AND_NAME = regex(r"\d\w?,? (?:\w+ )?[A-ZÀ-Þ]\w+ \w|[A-ZÀ-Þ][^\W\d]+\.?,? \d+\w?,|[\u4e00-\ud7af]\d")
_CHANGE_OF_CLASS = regex(r"[a-z](?=[A-Z0-9])|[0-9](?=[A-Za-z])|[A-Z](?=[0-9])")


def is_stand_in(value: str) -> bool:
    """A variable, a template, a path, a row of dots, or a word such as "required"."""
    return value.lower().rstrip("?") in vocabulary.NOT_VALUES or bool(
        _REFERENCE.fullmatch(value) or _NAME_OF_A_SECRET.fullmatch(value)
    )


def is_word(value: str) -> bool:
    """Letters as prose has them: in one case, or with a capital first."""
    return bool(_WORDS.fullmatch(value)) and (value.isupper() or value[1:] == value[1:].lower())


def is_prose(words: list[str]) -> bool:
    """Whether more than a quarter are the small words that sentences are made of."""
    return sum(word.lower() in vocabulary.NOT_VALUES for word in words) > len(words) / 4


def describes(word: str) -> bool:
    """Such as "expired" or "unavailable", which say something about a password."""
    return word.lower() in vocabulary.REMARKS or (len(word) > 5 and word.endswith(("ed", "able", "ible", "ally")))


def is_date_or_version(value: str) -> bool:
    return bool(_DATE_OR_VERSION.fullmatch(value))


def is_random(value: str) -> bool:
    """Whether some stretch of it changes between digits, capitals and small letters as no name does."""
    if _HEX.fullmatch(value):
        return True
    runs = _ALPHANUMERIC_RUN.findall(value)
    return any(len(_CHANGE_OF_CLASS.findall(run)) >= max(3, len(run) / 5) for run in runs)


def is_unusual(value: str) -> bool:
    """Unlike anything that prose would put after the word "password"."""
    if len(value) < 6 or " " in value or is_date_or_version(value) or _ORDINARY.fullmatch(value[:200]):
        return False
    return any(map(str.isalpha, value)) and bool(_UNUSUAL.search(value))


def is_postal(value: str, *, strictly: bool = False) -> bool:
    """A house number and a name, unlike the address of a site or a machine. `strictly` is for running prose."""
    has_name = sum(map(str.isalpha, value)) >= 4
    if not has_name or _NOT_A_PLACE.search(value):
        return False
    has_number, has_way = _HOUSE_NUMBER.search(value), _WAY.search(value)
    return bool(has_number and (has_way or _NUMBER_AND_NAME.search(value)) if strictly else has_number or has_way)


def could_be(kind: str, value: str) -> bool:
    """Whether a field or a column for this kind holds one. A phone field also takes "ask reception"."""
    if kind in (MEDICAL_ID, INSURANCE_ID) and (is_date_or_version(value) or _AMOUNT.fullmatch(value)):
        return False
    if kind in NUMBERS:
        return count_digits(value) >= 4
    if kind == ADDRESS:
        return (" " in value.strip() or not value.isascii() or is_postal(value)) and not _NOT_A_PLACE.search(value)
    if kind == BIRTH_DATE:
        # A day and a month may have fields of their own.
        return any(map(str.isdecimal, value[:3])) or value.lower() in MONTHS or bool(read_date(value))
    return bool(value)


def count_digits(value: str) -> int:
    return sum(map(str.isdecimal, value))


def is_dots(value: str) -> bool:
    """How a secure field shows what it holds."""
    return bool(value) and not value.strip(DOTS)


def shared_start(one: str, other: str) -> int:
    """How many characters the two begin with in common."""
    if one.startswith(other):
        return len(other)
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))

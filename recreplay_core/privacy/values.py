"""Tells a value that could be a secret from a reference to one, a stand-in or a word of prose."""

import re

from recreplay_core.privacy import words

_REFERENCE = re.compile(
    r"""\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|[a-z]+(?:[A-Z][a-z]+)+|\d|env:\w+)(?:[/:.].*)?  # $TOKEN
    | (?:\$[{(]|\{\{|\#\{|%\(|<%).* | \{[\w.]*\} | %\w+% | %s | <[^<>]*>?
    | \[(?:redacted|hidden|masked|filtered|sensitive|REDACTED|HIDDEN|MASKED|FILTERED)\]
    | (?:process\.env|import\.meta|os\.(?:environ|getenv)|ENV\[|(?:env|secrets|self|this|config|settings|var|args|req
        |request|data|params|user|options|form|vault)[.\[])[A-Za-z_'"\[\].()]*
    | [A-Za-z_][A-Za-z_.:]*\((?:["')].*|[A-Za-z_.,]*\)?|\d+\))  # a call
    | (?:~|\.{1,2})/\S* | /(?:[a-z_.-]+/)+[\w.-]* | /[a-z]+ | (?:https?|op|vault|file)://\S*
    | arn:\S+ | !(?:vault|Ref|Sub) | ENC\[.*
    | [\w./-]+\.(?:pem|key|crt|json|txt|ya?ml|env|p12|pfx)
    | [\w-]{0,12}(?:[*•●∙·]{3,}|[xX]{6,}|\.{3}|…)\w{0,4} | \W+
    | (?i:(?:your|insert|enter|replace)[_-][a-z_-]+|[a-z_-]+[_-]here)""",
    re.VERBOSE | re.DOTALL,
)
_NAME_OF_A_SECRET = re.compile(
    r"(?:[A-Z]+_)+(?:PASSWORD|TOKEN|SECRET|KEY|PASS|PWD)|(?:[a-z]+[_.])+(?:password|token|key|pwd)"
    r"|[a-z]+(?:[A-Z][a-z]+)*(?:Password|Token|Key)"
)
_WORDS = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)?")
_DATE_OR_VERSION = re.compile(
    r"\d{4}-\d\d-\d\d(?:T.*)?|\d\d?[./-]\d\d?[./-]\d{4}|v?\d+(?:\.\d+){2}|\d\d?:\d\d(?::\d\d)?"
)
_ALPHANUMERIC_RUN = re.compile(r"[A-Za-z0-9]{8,}")
_HEX = re.compile(r"(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{16,}")
_CHANGE_OF_CLASS = re.compile(r"[a-z](?=[A-Z0-9])|[0-9](?=[A-Za-z])|[A-Z](?=[0-9])")


def is_stand_in(value: str) -> bool:
    """A variable, a template, a path, a row of dots, or a word such as "required"."""
    return value.lower().rstrip("?") in words.NOT_VALUES or bool(
        _REFERENCE.fullmatch(value) or _NAME_OF_A_SECRET.fullmatch(value)
    )


def is_word(value: str) -> bool:
    """Letters as prose has them: in one case, or with a capital first."""
    return bool(_WORDS.fullmatch(value)) and (value.isupper() or value[1:] == value[1:].lower())


def is_date_or_version(value: str) -> bool:
    return bool(_DATE_OR_VERSION.fullmatch(value))


def is_random(value: str) -> bool:
    """Whether some stretch of it changes between digits, capitals and small letters as no name does."""
    if _HEX.fullmatch(value):
        return True
    runs = _ALPHANUMERIC_RUN.findall(value)
    return any(len(_CHANGE_OF_CLASS.findall(run)) >= max(3, len(run) / 5) for run in runs)


def count_digits(value: str) -> int:
    return sum(map(str.isdecimal, value))


def is_dots(value: str) -> bool:
    """How a secure field shows what it holds."""
    return bool(value) and not value.strip("•●*∙·\uf79a")


def shared_start(one: str, other: str) -> int:
    """How many characters the two begin with in common."""
    if one.startswith(other):
        return len(other)
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))

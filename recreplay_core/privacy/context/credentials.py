"""The password or key that follows a label."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.context.links import Link, Style
from recreplay_core.privacy.context.phrases import CHANGES_IT, phrase_at
from recreplay_core.privacy.findings import CODE, PASSWORD, PLACEHOLDER, SECRET, Span
from recreplay_core.privacy.looks import (
    UUID,
    count_digits,
    describes,
    is_date_or_version,
    is_prose,
    is_random,
    is_stand_in,
    is_unusual,
    is_word,
)

_QUOTED = regex(
    r""""((?:[^"\\\n]|\\.){0,4000}+)"|'([^'\n]{0,4000}+)'|`([^`\n]{0,400}+)`"""
    r"|[“„«「‘] ?([^”“»」’\n]{1,400}?) ?[”“»」’]"
)
# Chinese, Japanese and Korean prose runs on without a space.
_BARE = regex(r"""["']?((?:\\ (?=\w)|[^\s"`\u3000-\u9fff\uac00-\ud7af]){0,20000}+)""")
_NEXT_ITEM = regex(r"[&;,][A-Za-z_][\w.-]{0,30}=|</|\\[nr]|'[,;)}\]]|'$|[,;]$")
_NEXT_PARAMETER = regex(r"[&#<>]")
_CLAUSE = regex(r"[^\n\r,;.(\"]{0,300}")
_VALUE_FIRST = regex(r"(?:^|\s)(\S{6,}) (?:is|as|for|ist|est|es) (?:[^\W\d]+ ){1,3}$")
_WORDS_AFTER = regex(r"(?: {0,3}\S{1,200}+){1,7}")
_WORD = regex(r"[^\s\"'`,;()\u3000-\u9fff\uac00-\ud7af]+")
_NAME_AND_NUMBER = regex(r"(?:[A-Z][a-z]+){1,3}\d+")
_STARTS_A_CELL = regex(r"(?:^|[\n\t]) *(?:\w+ )?$")
_LINE_END = regex(r"(?m)[ \t\r]*+$")
_GIVES = (" is ", " was ", ": ", " / ")
_KEY = regex(r"(?![0-9a-f-]+$)[\w+-]+=*")


def credential_at(link: Link) -> Span | None:
    text, term = link.text, link.term
    quoted = _QUOTED.match(text, link.end)
    start, end = quoted.span(quoted.lastindex or 0) if quoted else _bare_value(link)
    value = text[start:end]
    if not (quoted or term.weak or term.kind == CODE) and (phrase := phrase_at(link)):
        return phrase
    if not value or is_stand_in(value) or PLACEHOLDER.match(text, start) or _is_next_item(link, value):
        return None
    if term.weak or term.kind == CODE:
        fits = _suits_weak_term(link, value)
    elif term.kind == SECRET:
        fits = _could_be_key(link, value)
    elif quoted:
        fits = link.style is Style.ASSIGNED or not _is_remark(link, value)
    elif link.style is Style.ASSIGNED:
        # `connect(password=password)` passes a variable on.
        passes_on = value == term.text and text[end : end + 1] in (",", ")")
        fits = not passes_on and not ("==" in link.joint and is_word(value))
    elif is_word(value):
        fits = _could_be_word_password(link, value)
    else:
        fits = _could_be_password(link, value) and text[end : end + 1] != ":"
    return (start, end) if fits else None


def credential_near(link: Link) -> Span | None:
    """Where the sentence takes no known form, a value that looks like nothing else still counts."""
    if link.term.kind not in (PASSWORD, SECRET) or (link.term.weak and link.term.kind == SECRET):
        return None
    if is_announced := _VALUE_FIRST.search(link.before):
        start = link.start - len(link.before) + is_announced.start(1)
        return (start, start + len(is_announced[1])) if is_unusual(is_announced[1]) else None
    is_glued = not link.joint and link.text[link.end : link.end + 1] in ("@", "/", "}")
    is_glued = is_glued or (link.term.weak and link.joint == ":")
    found = _WORDS_AFTER.match(link.text, link.end) if link.style is not Style.ASSIGNED and not is_glued else None
    for word in _WORD.finditer(link.text, link.end, found.end()) if found else ():
        value = word[0].rstrip(".")
        is_key = link.term.kind == SECRET and len(value) >= 20 and is_random(value) and _KEY.fullmatch(value)
        if PLACEHOLDER.search(value):
            break
        # "Office365" is a name, unless the sentence gives it as the value.
        is_name = _NAME_AND_NUMBER.fullmatch(value) and not link.text.endswith(_GIVES, 0, word.start())
        if is_key or (link.term.kind == PASSWORD and _is_strong(value) and not is_name):
            return word.start(), word.start() + len(value)
    return None


def _bare_value(link: Link) -> Span:
    found = _BARE.match(link.text, link.end)
    start, value = (found.start(1), found[1]) if found else (link.end, "")
    if end := (link.in_url and _NEXT_PARAMETER.search(value)) or _NEXT_ITEM.search(value):
        value = value[: end.start()]
    elif link.before.rfind(";") > link.before.rfind("\n") and link.joint == "=":
        value = value.partition(";")[0]
    unopened = "".join(closer for opener, closer in ("()", "[]", "{}") if opener not in value)
    return start, start + len(value.rstrip(".,;:" + unopened))


def _is_next_item(link: Link, value: str) -> bool:
    """Whether the label has no value, and what follows is the next flag or setting."""
    if link.joint == " ":
        return link.style is Style.ASSIGNED and value.startswith("-")
    if not link.joint:
        return link.term.text.isascii() and link.text[link.end] not in "“「"
    return link.joint == "= " and "=" in value.rstrip("=")


def _could_be_password(link: Link, value: str) -> bool:
    if is_date_or_version(value):
        return False
    if value.isdecimal():
        return len(value) >= (6 if link.style is Style.BESIDE else 4)
    if link.style is Style.BESIDE:
        return is_unusual(value)
    return not re.fullmatch(r"\d+[+-]\w*|\(.*", value) and (link.style is Style.COLON or len(value) >= 6)


def _could_be_word_password(link: Link, first: str) -> bool:
    """A plain word is a password where it ends the clause, and does not describe one."""
    found = _CLAUSE.match(link.text, link.end)
    clause = re.split(r"  |\t| [#|]| and | but ", found[0])[0].rstrip() if found else first
    if link.joint.strip() in ("-", "—") or len(first) < (2 if link.term.names_a_phrase else 3):
        return False
    if link.style is Style.COLON and clause == first:
        return not describes(first) or (link.term.names_a_phrase and first.lower() not in vocabulary.REMARKS)
    if describes(first) or first.endswith(("ing", "ly")):
        return False
    if link.style is Style.BESIDE:
        # A label and its value in two cells, or on two lines.
        is_apart = link.joint.endswith(("\t", "\n")) and link.term.text not in ("passwd", "pwd")
        is_next_label = not first.islower() or first in ("username", "email", "name")
        return is_apart and clause == first and not is_next_label and bool(_STARTS_A_CELL.search(link.before))
    if clause == first:
        return link.joint != " to " or bool(CHANGES_IT.search(link.before))
    return link.style is Style.COLON and first.islower() and ":" in link.text[link.end :][:40]


def _is_remark(link: Link, quoted: str) -> bool:
    """As in a table of messages: `"password": "must not be empty"`."""
    is_about_one = not vocabulary.REMARKS.isdisjoint(quoted.lower().split())
    return _is_sentence(quoted) and (is_about_one or (link.style is Style.BESIDE and not link.term.names_a_phrase))


def _is_sentence(value: str) -> bool:
    words = value.split()
    return len(words) > 1 and is_prose(words)


def _is_strong(value: str) -> bool:
    """Built as password rules ask: letters and digits, with both cases or a symbol."""
    has_symbol = re.search(r"[!@#$%^&*]", value)
    is_mixed = has_symbol or (value != value.lower() and value != value.upper() and not re.search(r"[/._]", value))
    return (
        8 <= len(value) <= 64
        and bool(is_mixed)
        and count_digits(value) > 0
        and is_unusual(value)
        and not is_stand_in(value)
    )


def _could_be_key(link: Link, value: str) -> bool:
    if is_date_or_version(value) or (" " in value and (link.style is not Style.ASSIGNED or _is_sentence(value))):
        return False
    if link.style in (Style.SAID, Style.BESIDE):
        return is_random(value) or _is_strong(value) or (link.style is Style.SAID and is_unusual(value))
    if value.isdecimal():
        return len(value) >= 8
    if link.style is Style.COLON and is_word(value) and len(value) < 12:
        ends_line = _LINE_END.match(link.text, link.end + len(value)) is not None
        is_name = link.term.is_general and not value.islower()
        return ends_line and len(value) >= 6 and not (describes(value) or value.endswith(("ing", "ive")) or is_name)
    return len(value) >= 6


def _suits_weak_term(link: Link, value: str) -> bool:
    is_set = link.style in (Style.ASSIGNED, Style.COLON)
    if link.term.kind == PASSWORD:
        if link.term.text not in ("pass", "pw", "clave") or link.text.startswith("PASS: ", link.start):
            return link.joint != ":" and _is_strong(value) and not _NAME_AND_NUMBER.fullmatch(value)
        is_variable = link.before.endswith(("_", "--", '"')) or link.in_url or link.joint == "="
        return (is_set and is_variable and len(value) >= 4) or (is_unusual(value) and link.style is not Style.BESIDE)
    if link.term.kind == CODE:
        return (link.in_url or not link.term.weak) and len(value) >= 10 and is_random(value)
    is_path = "/" in value and "." in value
    if value.islower() and UUID.fullmatch(value) and not (link.in_url or link.before.endswith("_")):
        return False
    is_set = is_set or link.before.endswith("_")
    return is_set and len(value) >= (10 if link.in_url else 16) and is_random(value) and not is_path

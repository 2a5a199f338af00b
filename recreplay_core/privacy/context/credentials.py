"""The password or key that follows a label."""

import re

from recreplay_core.privacy import words
from recreplay_core.privacy.context.links import Link, Span
from recreplay_core.privacy.findings import CODE, PASSWORD, PLACEHOLDER, SECRET
from recreplay_core.privacy.values import count_digits, is_date_or_version, is_random, is_stand_in, is_word

_QUOTED = re.compile(
    r""""((?:[^"\\\n]|\\.){0,4000}+)"|'([^'\n]{0,4000}+)'|`([^`\n]{0,400}+)`"""
    r"|[“„«「‘] ?([^”“»」’\n]{1,400}?) ?[”“»」’]"
)
# Chinese, Japanese and Korean prose runs on without a space.
_BARE = re.compile(r"""["']?([^\s"`\u3000-\u9fff\uac00-\ud7af]{0,20000})""")
_NEXT_ITEM = re.compile(r"[&;,][A-Za-z_][\w.-]{0,30}=|</|\\[nr]|'[,;)}\]]|'$|[,;]$")
_NEXT_PARAMETER = re.compile(r"[&#<>]")
_CLAUSE = re.compile(r"[^\n\r,;.(\"]{0,300}")
_PHRASE = re.compile(r"[^\W_]+(?:[ -][^\W_]+){1,23}[!?]?")
_PHRASE_WITH_NUMBER = re.compile(r"(?:[^\W\d_]{2,20} ){1,4}\w{0,20}\d!?(?=\.?(?:$|[\r\n]))")
_ORDINARY = re.compile(
    r"[(\[].*|[A-Z]+-\d+|\d+[+-]?[a-z-]+|[\w-]+\.[a-z]{2,4}|.*=.+|.*://.*|#\d+|[\w.+-]+@[\w.-]+\.\w+"
)
_VALUE_FIRST = re.compile(r"(?:^|\s)(\S{6,}) (?:is|as|for|ist|est|es) (?:[^\W\d]+ ){1,3}$")
_WORDS_AFTER = re.compile(r"(?: {0,3}\S{1,200}+){1,7}")
_WORD = re.compile(r"[^\s\"'`,;()\u3000-\u9fff\uac00-\ud7af]+")
_NAME_AND_NUMBER = re.compile(r"(?:[A-Z][a-z]+){1,3}\d+")
_GIVES = (" is ", " was ", ": ", " / ")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_KEY = re.compile(r"(?![0-9a-f-]+$)[\w+-]+=*")
_UNUSUAL = re.compile(r"\d|[!@#$%^&*+~].|[a-z]-[A-Z].*-")


def credential_at(link: Link) -> Span | None:
    text, term = link.text, link.term
    quoted = _QUOTED.match(text, link.end)
    start, end = quoted.span(quoted.lastindex or 0) if quoted else _bare_value(link)
    value = text[start:end]
    if term.kind == PASSWORD and not (quoted or term.weak) and (phrase := _PHRASE_WITH_NUMBER.match(text, start)):
        is_given = link.style in (":", "said") or link.joint == " = "
        if is_given and is_word(value) and not _is_sentence(phrase[0]) and not value.endswith(("ed", "es")):
            return phrase.span()
    if not value or is_stand_in(value) or PLACEHOLDER.match(text, start) or _is_next_item(link, value):
        return None
    if term.weak or term.kind == CODE:
        fits = _suits_weak_term(link, value)
    elif term.kind == SECRET:
        fits = _could_be_key(link, value)
    elif quoted:
        fits = link.style == "=" or not _is_sentence(value)
    elif link.style == "=":
        # `connect(password=password)` passes a variable on.
        passes_on = value == term.text and text[end : end + 1] in (",", ")")
        fits = not passes_on and not ("==" in link.joint and is_word(value))
    elif is_word(value):
        return _words_as_password(link, value)
    else:
        fits = _could_be_password(link, value) and text[end : end + 1] != ":"
    return (start, end) if fits else None


def credential_near(link: Link) -> Span | None:
    """Where the sentence takes no known form, a value that looks like nothing else still counts."""
    if link.term.kind not in (PASSWORD, SECRET) or (link.term.weak and link.term.kind == SECRET):
        return None
    if is_announced := _VALUE_FIRST.search(link.before):
        start = link.start - len(link.before) + is_announced.start(1)
        return (start, start + len(is_announced[1])) if _is_unusual(is_announced[1]) else None
    is_glued = not link.joint and link.text[link.end : link.end + 1] in ("@", "/", "}")
    found = _WORDS_AFTER.match(link.text, link.end) if link.style != "=" and not is_glued else None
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
        return link.style == "=" and value.startswith("-")
    if not link.joint:
        return link.term.text.isascii() and link.text[link.end] not in "“「"
    return link.joint == "= " and "=" in value.rstrip("=")


def _could_be_password(link: Link, value: str) -> bool:
    if is_date_or_version(value):
        return False
    if value.isdecimal():
        return len(value) >= (6 if link.style == "beside" else 4)
    if link.style == "beside":
        return _is_unusual(value)
    return not re.fullmatch(r"\d+[+-]\w*|\(.*", value) and (link.style == ":" or len(value) >= 6)


def _words_as_password(link: Link, first: str) -> Span | None:
    """Plain words are a password where they end the clause and do not read as a sentence."""
    found = _CLAUSE.match(link.text, link.end)
    clause = re.split(r"  |\t| [#|]| and | but ", found[0])[0].rstrip() if found else first
    describes = first.endswith(("ed", "ing", "ble", "ly"))
    if link.style == "beside" or link.joint.strip() in ("-", "—") or len(clause) < 4:
        return None
    if clause == first:
        is_goal = link.joint == " to " and not re.search(r"(?i)set|chang|updat", link.before)
        return None if describes or is_goal else (link.end, link.end + len(first))
    if _PHRASE.fullmatch(clause) and not _is_sentence(clause) and (link.style == ":" or clause.count(" ") >= 3):
        return link.end, link.end + len(clause)
    is_alone = link.style == ":" and first.islower() and not describes and ":" in link.text[link.end :][:40]
    return (link.end, link.end + len(first)) if is_alone else None


def _is_sentence(value: str) -> bool:
    parts = value.lower().split()
    return len(parts) > 1 and sum(part in words.NOT_VALUES for part in parts) * 4 > len(parts)


def _is_unusual(value: str) -> bool:
    """Unlike anything that prose would put after the word "password"."""
    if len(value) < 6 or " " in value or is_date_or_version(value) or _ORDINARY.fullmatch(value[:200]):
        return False
    return any(map(str.isalpha, value)) and bool(_UNUSUAL.search(value))


def _is_strong(value: str) -> bool:
    """Built as password rules ask: letters and digits, with both cases or a symbol."""
    has_symbol = re.search(r"[!@#$%^&*]", value)
    is_mixed = has_symbol or (value != value.lower() and value != value.upper() and not re.search(r"[/._]", value))
    return (
        8 <= len(value) <= 64
        and bool(is_mixed)
        and count_digits(value) > 0
        and _is_unusual(value)
        and not is_stand_in(value)
    )


def _could_be_key(link: Link, value: str) -> bool:
    if is_date_or_version(value) or (" " in value and (link.style != "=" or _is_sentence(value))):
        return False
    if link.style in ("said", "beside"):
        return is_random(value) or _is_strong(value) or (link.style == "said" and _is_unusual(value))
    if value.isdecimal():
        return len(value) >= 8
    return len(value) >= (12 if link.style == ":" and is_word(value) else 6)


def _suits_weak_term(link: Link, value: str) -> bool:
    is_set = link.style in ("=", ":")
    if link.term.kind == PASSWORD:
        if "in" in link.term.text or link.text.startswith("PASS: ", link.start):
            return _is_strong(value) and not _NAME_AND_NUMBER.fullmatch(value)
        is_variable = link.before.endswith(("_", "--", '"')) or link.in_url or link.joint == "="
        return (is_set and is_variable and len(value) >= 4) or (_is_unusual(value) and link.style != "beside")
    if link.term.kind == CODE:
        return (link.in_url or not link.term.weak) and len(value) >= 10 and is_random(value)
    is_path = "/" in value and "." in value
    if _UUID.fullmatch(value) and not (link.in_url or link.before.endswith("_")):
        return False
    is_set = is_set or link.before.endswith("_")
    return is_set and len(value) >= (10 if link.in_url else 16) and is_random(value) and not is_path

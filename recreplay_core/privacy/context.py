"""Values that only their label gives away: `password=…`, `--token …`, "your code is …", "Passport no. …"."""

import re
from collections.abc import Iterator

from recreplay_core.privacy import words
from recreplay_core.privacy.findings import (
    ACCOUNT,
    CARD,
    CODE,
    NATIONAL_ID,
    PASSPORT,
    PASSWORD,
    PHONE,
    PLACEHOLDER,
    SECRET,
    Finding,
)
from recreplay_core.privacy.labels import Term, is_about, is_harmless, names_a_reference, terms_in
from recreplay_core.privacy.values import count_digits, is_date_or_version, is_random, is_stand_in, is_word

Span = tuple[int, int]

_LINK = re.compile(
    rf"""(?P<name>(?:[_-]?[A-Za-z0-9]){{0,40}}+)
    (?:\.?[ ](?i:{"|".join(sorted(words.SAME_THING, key=len, reverse=True))}|n[°º])\b\.?|[ ]?(?:番号|号码|號碼|号|번호))?
    (?:[ ]?\([^()\n]{{1,40}}\))?
    (?:[ ](?i:{"|".join(sorted(words.CONNECTORS))})[ ](?:[^\n:=,;.]|\.(?![ ])){{1,50}}?(?=:[ ]|[ ](?:is|ist|est|es|lautet)\b))??
    (?:
        (?P<paired>["']?,?\s{{1,24}}["']?[Vv]alue["']?[ ]?[:=][ ]?|>(?=[^<>\n]{{1,200}}</))
      | (?P<assigned>["'`\]*]{{0,2}}[ \t]{{0,40}}(?::[ ]?(?:str|string|String)[ ]=|===?|=>|:=|->|→|[=:])\*{{0,2}})
        (?P<below>[ ]?\r?\n)?[ \t]{{0,40}}
      | (?P<said>[ ](?i:is[ ]now|is|was|will[ ]be|(?:has[ ]been[ ]|was[ ]|is[ ])?(?:(?:re)?set[ ]|changed[ ])?to
            |ist|lautet|est|es|é|è|är|to|-|—)(?:[ ]?:[ ]?|[ ])|[ ]?(?:は|是|为|為|는|은|を)[、:]?[ ]?)
      | (?P<beside>\.?[ \t]{{0,40}}(?:[|\#][ ]{{0,40}})?(?:\r?\n)?)
    )""",
    re.VERBOSE,
)
_QUOTED = re.compile(
    r""""((?:[^"\\\n]|\\.){0,4000}+)"|'([^'\n]{0,4000}+)'|`([^`\n]{0,400}+)`|[“„«「‘] ?([^”“»」’\n]{1,400}?) ?[”“»」’]"""
)
_BARE = re.compile(r"[^\s\"`\u3000-\u9fff\uac00-\ud7af]{1,4000}")
_NEXT_PAIR = re.compile(r"[&;,][A-Za-z_][\w. -]{0,30}=|</|\\[nr]|'[,;)}\]]|'$")
_END_OF_PARAMETER = re.compile(r"[&#<>]")
_REST_OF_LINE = re.compile(r"[^\n\r,;.(\"]{0,300}")
_PHRASE = re.compile(r"[^\W_]+(?:[ -][^\W_]+){1,23}[!?]?")
_FLAG = re.compile(r"(?:^|\s)(?:--?|/)[\w-]{0,40}$")
_PARAMETER = re.compile(r"[?&#][\w.\[\]-]{0,40}$")
_SENDS_A_CODE = re.compile(
    r"verif|sign[ -]?in|log[ -]?in|\b(?:your|sms|texted|2fa|mfa|ihr|dein|votre|tu|su|seu|ваш)\b|expires|share|authent",
    re.IGNORECASE,
)
_LONE_CODE = re.compile(r"(?<![\w#$€£¥.,/=-])(?:[A-Z]-)?(\d{6}|\d{3}[ -]\d{3})(?![A-Za-z0-9/-]|[.,]\d)", re.ASCII)
_CODE_FIRST = re.compile(r"(?<![\w#.,/])(\d{4,8}|\d{3}[ -]\d{3}) (?:is|ist|est|es|é|è|as) (?:[\w'-]+ ){1,4}$")
_NUMBER_END = r"(?![A-Za-z0-9@]|[.,:/-]\d)"
_IDENTIFIER = re.compile(
    rf"(?:[A-Z]{{1,5}}[ -]?)?\d[A-Z0-9]{{0,33}}(?:[ ./-][A-Z]{{0,4}}\d[A-Z0-9]{{0,15}}){{0,8}}(?:[ -][A-DKX])?{_NUMBER_END}"
)
_ONE_CODE = r"(?:\d{3,4}[ -]\d{3,4}(?:[ -]\d{3,4}){0,4}|\d(?:[ -]\d){3,7}|[A-Za-z0-9]{3,12}(?:-[A-Za-z0-9]{3,8}){0,7})"
_CODE = re.compile(_ONE_CODE + _NUMBER_END)
_NEXT_CODE = re.compile(rf"[\s,;]{{1,8}}(?:\d\d?[.)] )?({_ONE_CODE}){_NUMBER_END}")
_PHONE = re.compile(rf"\+?\(?\d(?:[ ./()-]{{0,3}}\d){{6,14}}{_NUMBER_END}")
_DIGITS = {CARD: (12, 19), ACCOUNT: (6, 34), NATIONAL_ID: (4, 20), PASSPORT: (4, 12), PHONE: (7, 15)}
_DIGITS_AFTER_WEAK_TERM = {**_DIGITS, CARD: (15, 16), ACCOUNT: (8, 17), NATIONAL_ID: (8, 12), PHONE: (9, 15)}
_BANKING = re.compile(r"bank|routing|sort code|wire|\bach\b|bsb|swift|checking|savings|blz|payee", re.IGNORECASE)


def find_labelled(text: str) -> Iterator[Finding]:
    covered = 0
    for start, end, term in terms_in(text):
        link = _LINK.match(text, end) if start >= covered else None
        if not link or is_harmless(text, start, term) or (link["name"] and is_about(link["name"])):
            continue
        if text[start - 1 : start] == "[" and PLACEHOLDER.match(text, start - 1):
            continue
        for kind, span in _values(text, start, term, link):
            covered = max(covered, span[1])
            yield Finding(*span, kind)


def _values(text: str, start: int, term: Term, link: re.Match[str]) -> Iterator[tuple[str, Span]]:
    at = link.end() + (text[link.end() : link.end() + 1] in ('"', "'", "“", "「", "*"))
    if term.kind == CODE:
        codes = list(_codes(text, start, at, term, link))
        yield from ((CODE, span) for span in codes)
        if not codes and link["assigned"] and (span := _secret(text, start, term._replace(weak=True), link)):
            yield SECRET, span
    elif span := (
        _secret(text, start, term, link) if term.kind in (PASSWORD, SECRET) else _number(text, start, at, term)
    ):
        yield term.kind, span


def _secret(text: str, start: int, term: Term, link: re.Match[str]) -> Span | None:
    before = text[max(start - 42, 0) : start]
    in_url = link["assigned"] == "=" and bool(_PARAMETER.search(before))
    quoted = _QUOTED.match(text, link.end())
    span = quoted.span(quoted.lastindex or 0) if quoted else _bare_value(text, link, in_url)
    value = text[span[0] : span[1]]
    if not value or is_stand_in(value) or PLACEHOLDER.match(text, span[0]):
        return None
    if link["assigned"] == "=" and text[link.end() - 1] != "=" and (link["below"] or "=" in value.rstrip("=")):
        return None
    is_flag = link["beside"] == " " and bool(_FLAG.search(before))
    if is_flag and value.startswith("-"):
        return None
    is_set = is_flag or bool(link["paired"] or (link["assigned"] and not link["below"]))
    if term.weak:
        return span if _suits_weak_term(term, value, before, is_set, in_url) else None
    if term.kind == SECRET:
        return span if _could_be_key(value, is_set, is_literal=in_url or is_flag or "=" in link[0]) else None
    if quoted:
        return (
            span if is_set or (link["said"] and not is_word(value)) or _is_odd(value) or link["beside"] == " " else None
        )
    if is_flag or (is_set and ":" not in link[0]):
        # `connect(password=password)` passes a variable on.
        return (
            None
            if value.lower() == term.text and " " not in before[-1:] and text[span[1] :][:1] in (",", ")")
            else span
        )
    return _password_in_prose(text, span, link, is_set)


def _bare_value(text: str, link: re.Match[str], in_url: bool) -> Span:
    found = _BARE.match(text, link.end())
    value = found[0] if found else ""
    if end := (in_url and _END_OF_PARAMETER.search(value)) or _NEXT_PAIR.search(value):
        value = value[: end.start()]
    value = value.rstrip(".,;:")
    while value and (closer := ")]}".find(value[-1])) >= 0 and "([{"[closer] not in value:
        value = value[:-1]
    return link.end(), link.end() + len(value)


def _password_in_prose(text: str, span: Span, link: re.Match[str], is_set: bool) -> Span | None:
    value = text[span[0] : span[1]]
    if is_date_or_version(value) or text[span[1] : span[1] + 1] == ":":
        return None
    if not is_word(value):
        if value.isdecimal():
            return span if len(value) >= (4 if is_set or link["said"] else 6) else None
        return span if is_set or _is_odd(value) or (link["said"] and len(value) >= 6) else None
    rest = _REST_OF_LINE.match(text, span[0])
    line = rest[0].rstrip() if rest else value
    if line == value or line[len(value) :].startswith(("  ", "\t", " #", " |")):
        is_description = link["said"] and (
            link["said"].strip() in ("to", "-", "—") or value.endswith(("ed", "ing", "ble"))
        )
        return span if (is_set or link["said"]) and len(value) >= 4 and not is_description else None
    # Several plain words are a passphrase, unless they read as a sentence.
    is_phrase = (
        _PHRASE.fullmatch(line)
        and sum(word in words.NOT_VALUES for word in line.lower().split()) * 4 <= line.count(" ") + 1
    )
    if is_phrase and (is_set or (link["said"] and line.count(" ") >= 3)):
        return span[0], span[0] + len(line)
    return span if is_set and value.islower() and not value.endswith(("ed", "ing", "s")) else None


def _is_odd(value: str) -> bool:
    """Unlike anything that prose would put after the word "password"."""
    if len(value) < 6 or " " in value or is_date_or_version(value) or not any(map(str.isalpha, value)):
        return False
    if re.fullmatch(r"\(.*|[A-Z]+-\d+|\d+[+-]?[a-z-]+|[\w-]+\.[a-z]{2,4}|.*=.*", value):
        return False
    return bool(re.search(r"\d|[!@#$%^&*+~].|[a-z]-[A-Z].*-", value))


def _could_be_key(value: str, is_set: bool, is_literal: bool) -> bool:
    if is_date_or_version(value) or (" " in value and not is_literal):
        return False
    if not is_set:
        return is_random(value) or (len(value) >= 12 and _is_odd(value) and not value.islower())
    if value.isdecimal():
        return len(value) >= 8
    return len(value) >= (12 if is_word(value) and not is_literal else 6)


def _suits_weak_term(term: Term, value: str, before: str, is_set: bool, in_url: bool) -> bool:
    if term.kind == PASSWORD:
        return (is_set and len(value) >= 4 and before.endswith("_") and not value.isdecimal()) or (
            _is_odd(value) and (is_set or term.text == "pw")
        )
    if term.kind == CODE:
        return (in_url or term.text != "code") and len(value) >= 10 and is_random(value)
    is_path = value.count("/") > 1 and "." in value
    return is_set and len(value) >= (10 if in_url else 16) and is_random(value) and not is_path and " " not in value


def _codes(text: str, start: int, at: int, term: Term, link: re.Match[str]) -> Iterator[Span]:
    line_start = max(start - 60, text.rfind("\n", max(start - 60, 0), start) + 1)
    found = _CODE.match(text, at)
    if found and _is_code(found[0], term, link, around=text[line_start : at + 80]):
        yield found.span()
        end = found.end()
        while term.text.endswith("codes") and (more := _NEXT_CODE.match(text, end)) and len(more[1]) == len(found[0]):
            yield more.span(1)
            end = more.end()
    elif first := _CODE_FIRST.search(text, line_start, start):
        yield first.span(1)
    elif not term.weak and not term.text.startswith("pin") and not PLACEHOLDER.match(text, at):
        if (near := _LONE_CODE.search(text[at : at + 60])) and not names_a_reference(text, at + near.start()):
            yield at + near.start(1), at + near.end(1)


def _is_code(value: str, term: Term, link: re.Match[str], around: str) -> bool:
    digits = count_digits(value)
    if term.weak:
        is_numeric = 5 <= digits <= 8 and len(value) <= digits + 1 and not any(map(str.isalpha, value))
        return is_numeric and (term.text == "tan" or bool(_SENDS_A_CODE.search(around)))
    if term.text == "pincode" and digits == 6:
        # India's postal code.
        return False
    if is_date_or_version(value) or re.fullmatch(r"\d+-?[a-z]+", value):
        return False
    return digits >= 3 or (
        link["beside"] is None and len(value) >= 6 and (digits > 0 or (value.isupper() and "-" in value))
    )


def _number(text: str, start: int, at: int, term: Term) -> Span | None:
    found = (_PHONE if term.kind == PHONE else _IDENTIFIER).match(text, at)
    if (
        not found
        or is_date_or_version(found[0].split()[0])
        and not (term.kind == PHONE and len(found[0]) >= 12 and " " not in found[0])
    ):
        return None
    if term.weak and term.kind == ACCOUNT and not _BANKING.search(text, max(start - 80, 0), at + 80):
        return None
    least, most = (_DIGITS_AFTER_WEAK_TERM if term.weak else _DIGITS)[term.kind]
    value = found[0]
    while count_digits(value) > most and " " in value:
        value = value.rpartition(" ")[0]
    return (at, at + len(value)) if least <= count_digits(value) <= most and len(value) >= 6 else None

"""Mail addresses and phone numbers."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.findings import EMAIL, PHONE
from recreplay_core.privacy.looks import count_digits
from recreplay_core.privacy.shapes import Shape
from recreplay_core.privacy.terms import names_a_reference

# Latin, Greek and Cyrillic: text in other scripts runs right up to an address.
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏͰ-ӿ"
_MAILBOX = rf"(?<![{_LETTER}\d_])[{_LETTER}\d_][{_LETTER}\d_.+'-]{{0,63}}+"
_DOMAIN = rf"(?:[{_LETTER}\d-]{{1,63}}+\.){{1,8}}(?:xn--[a-z\d]{{2,24}}|[{_LETTER}]{{2,24}})"
_NO_ADDRESS = regex(r"git@.*|.*@\dx\..*|.*\.(?:png|jpe?g|gif|svg|webp|js|css|json|service|tgz|local|lan)", re.I)
_LOGS_IN = regex(r"(?:\b(?:ssh|sftp|mosh|ssh-copy-id) (?:-\w(?: \S+)? )*|(?:ssh|sftp)://|://[^\s/:]*:[^\s/]*)$")
_REMOTE_PATH = regex(r":[/~]")
_AT = r"(?: ?[\[({]at[\])}] ?| at )"
_DOT = r"(?: ?[\[({]dot[\])}] ?| dot )"

_NOT_AFTER = r"(?<![\w#$€£¥/+.-])"
_NOT_BEFORE = r"(?![\w@%]|[.,:/-]\d)"
_DATE = regex(r"\d\d?[./-]\d\d?[./-](?:19|20)?\d\d(?: |$)|\d\d[./-]\d{4}\b(?![./-])")
_SIGNED_DECIMAL = regex(r"\+[\d ]+\.\d{1,8}")
_ROUND_AMOUNTS = regex(r"\d\d0 \d\d0 \d{3}0")
_SPOKEN_DIGIT = rf"(?:double |triple )?{vocabulary.SPOKEN_DIGITS}"
_TRUNK_REGIONS = ("GB", "DE", "FR", "JP", "AU", "NL", "CH", "KR", "IN", "IT", "SE", "BE", "CN")


def _is_address(text: str, start: int, end: int) -> bool:
    if _NO_ADDRESS.fullmatch(text, start, end) or _REMOTE_PATH.match(text, end):
        return False
    return not _LOGS_IN.search(text, max(start - 80, 0), start)


def _is_spelled_out(text: str, start: int, end: int) -> bool:
    return text[start:end].partition(" at ")[0].lower() not in vocabulary.BEFORE_A_SITE


def _is_international(text: str, start: int, end: int) -> bool:
    import phonenumbers

    number = text[start:end]
    if count_digits(number) < 9 or _SIGNED_DECIMAL.fullmatch(number):
        return False
    # The match may have run on into a number that follows.
    readings = [number.rsplit(" ", dropped)[0] for dropped in range(3)]
    return any(phonenumbers.is_possible_number_string(re.sub("^00", "+", each), "ZZ") for each in readings)


def _is_national(text: str, start: int, end: int) -> bool:
    import phonenumbers

    number = text[start:end]
    if _DATE.match(number) or not 10 <= count_digits(number) <= 12 or names_a_reference(text, start):
        return False
    return any(phonenumbers.is_valid_number(phonenumbers.parse(number, region)) for region in _TRUNK_REGIONS)


def _is_no_reference_or_amount(text: str, start: int, end: int) -> bool:
    return not names_a_reference(text, start) and not _ROUND_AMOUNTS.fullmatch(text, start, end)


SHAPES = (
    Shape(EMAIL, r"[^\s@]@[^\s@]+\.[^\s\d]", f"{_MAILBOX}@{_DOMAIN}", _is_address),
    Shape(EMAIL, r"@\p{Han}+\.", r"[\w\u4e00-\u9fff]{1,16}@[\u4e00-\u9fff]{1,16}\.(?:[a-z]{2,6}|[\u4e00-\u9fff]{2})"),
    # As people disguise an address, and as speech is transcribed.
    Shape(
        EMAIL,
        r"(?i)[\[({]at[\])}]| dot (?:com|org|net|edu|gov|io|co|de|fr|example)\b",
        rf"(?i)\b[\w.+-]{{1,40}}+(?:{_DOT}\w{{1,30}}+){{0,3}}{_AT}[\w-]{{1,40}}+(?:(?:{_DOT}|\.)[a-z]{{2,20}}+){{1,3}}",
        _is_spelled_out,
    ),
    Shape(
        PHONE,
        r"(?:\+|\b00)[1-9](?:[ ().-]*\d){7}",
        rf"(?<![\w+.-])(?:\(\+\d{{1,3}}\)|\+[1-9]|(?<!\d )00[1-9]\d{{0,2}}(?= ))"
        rf"(?:[ ().-]{{0,3}}\d){{6,14}}{_NOT_BEFORE}",
        _is_international,
    ),
    # North America, then Brazil, then Chinese mobiles.
    Shape(
        PHONE,
        r"\d{3}[ .)+-]+\d{3}[ .-]\d{4}|\(\d\d\) ?\d{4,5}-\d{4}|\b1[3-9]\d[ -]\d{4}[ -]\d{4}",
        rf"{_NOT_AFTER}(?<!\d )(?:(?:1[ .-])?(?:\([2-9]\d\d\)[ +]?\d{{3}}[ .-]|[2-9]\d\d[ .-]\d{{3}}[ .-])\d{{4}}"
        rf"|\(\d\d\) ?\d{{4,5}}-\d{{4}}|1[3-9]\d[ -]\d{{4}}[ -]\d{{4}})(?:{_NOT_BEFORE}|(?=x\d))",
        _is_no_reference_or_amount,
    ),
    Shape(PHONE, rf"(?i)\b{_SPOKEN_DIGIT}(?:,?[ -]{_SPOKEN_DIGIT}){{6,14}}\b", check=_is_no_reference_or_amount),
    # A British mobile is often written in one piece.
    Shape(PHONE, r"\b07\d{9}\b", rf"{_NOT_AFTER}07\d{{9}}{_NOT_BEFORE}", _is_no_reference_or_amount),
    # Where national numbers begin with 0. Without spaces or dashes they cannot be told from ids.
    Shape(
        PHONE,
        r"\b0[1-9]\d{0,3}[ )./-]+\d(?:[ .-]?\d){4}",
        rf"{_NOT_AFTER}(?<!\d )\(?0[1-9]\d{{0,3}}(?:\) ?| ?/ ?|[ .-])\d{{2,8}}(?:[ .-]\d{{2,5}}){{0,3}}{_NOT_BEFORE}",
        _is_national,
    ),
)

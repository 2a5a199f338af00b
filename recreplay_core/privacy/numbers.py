"""Card, bank account, national id and passport numbers that their layout and checksum give away."""

import re
from functools import lru_cache
from importlib import import_module

from recreplay_core.patterns import regex
from recreplay_core.privacy.findings import (
    ACCOUNT,
    ADDRESS,
    BIRTH_DATE,
    CARD,
    INSURANCE_ID,
    MEDICAL_ID,
    NATIONAL_ID,
    PASSPORT,
)
from recreplay_core.privacy.shapes import Check, Shape
from recreplay_core.privacy.terms import names_a_reference

_ISSUED = regex(
    r"4(?:\d{12}|\d{15}|\d{18})|(?:5[0-8]|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:62|35)\d{15,17}"
)
_START = r"(?<![A-Za-z0-9])(?<![A-Za-z0-9][.-])"
_MBI = "[AC-HJKMNP-RT-Y]"
_END = r"(?![A-Za-z0-9]|[.-]\d)"


def _is_card(text: str, start: int, end: int) -> bool:
    return _is_card_number(text[start:end]) and not names_a_reference(text, start)


@lru_cache(maxsize=64)
def _is_card_number(number: str) -> bool:
    digits = re.sub(r"\D", "", number)
    return bool(_ISSUED.fullmatch(digits) and import_module("stdnum.luhn").is_valid(digits))


def _is_iban(text: str, start: int, end: int) -> bool:
    return bool(import_module("stdnum.iban").is_valid(text[start:end].replace("+", ""), check_country=False))


def _valid(*modules: str) -> Check:
    def check(text: str, start: int, end: int) -> bool:
        if names_a_reference(text, start):
            return False
        return not modules or any(import_module(f"stdnum.{name}").is_valid(text[start:end]) for name in modules)

    return check


def _national_id(layout: str, *modules: str) -> Shape:
    # Not one stretch of a longer row of groups.
    return Shape(
        NATIONAL_ID, rf"\b(?:{layout})\b", rf"{_START}(?<!\d{{4}} )(?:{layout}){_END}(?! \d{{4}})", _valid(*modules)
    )


def _field_of_a_patient(kind: str, number: int) -> Shape:
    return Shape(kind, r"\bPID\|\d*\|", linear_pattern=rf"\bPID\|\d*(?:\|[^|\n]*){{{number - 2}}}\|([^|^\n\r]{{4,}})")


def _card(groups: str) -> Shape:
    # A lookahead, so that a number before the card's does not swallow its first group.
    # Were the cue to start in the middle of a number, RE2 would need a state for each run of digits that it met.
    return Shape(CARD, r"(?:\b|_)[2-6]\d{3}(?:[ .+-]?\d){9}", rf"{_START}(?=({groups}){_END})", _is_card)


_IBAN_LENGTHS = {
    15: "NO", 16: "BE", 18: "DK FI FO GL NL", 19: "MK SI", 20: "AT BA EE KZ LT LU XK", 21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA", 23: "AE GI IL IQ", 24: "AD CZ ES MD PK RO SA SE SK TN VG", 25: "PT",
    26: "IS TR", 27: "FR GR IT MC MR SM", 28: "AL AZ BY CY DO GT HU LB PL SV", 29: "BR EG PS QA UA", 30: "JO KW MU",
    31: "MT SC",
}  # fmt: skip
# The length says where an IBAN ends when words follow it.
_IBAN = "|".join(
    rf"(?:{countries.replace(' ', '|')})\d\d(?:[ +-]?[A-Z\d]){{{length - 4}}}"
    for length, countries in _IBAN_LENGTHS.items()
)

SHAPES = (
    _card(r"[2-6]\d{12,18}|[2-6]\d{3}(?:[ .+-]\d{4}){3}|3\d{3}[ -]\d{6}[ -]\d{4,5}|3\d{3}(?:[ -]\d{4}){2}[ -]\d{3}"),
    _card(r"[346]\d{3}(?:[ -]\d{4}){3}[ -]\d{3}"),
    Shape(ACCOUNT, r"\b[A-Za-z]{2}\d\d[ +-]?\w{4}[ +-]?\w\w\d\d", rf"(?i)(?<![A-Z\d])(?:{_IBAN})(?![A-Z\d])", _is_iban),
    _national_id(r"(?:[1-8]\d\d|0[1-9]\d|00[1-9])-\d\d-\d{4}"),
    _national_id(r"9\d\d-\d\d-\d{4}", "us.itin"),
    _national_id(r"[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]"),
    _national_id(r"\d{8}-?[A-Z]|[XYZ]-?\d{7}-?[A-Z]", "es.dni", "es.nie"),
    _national_id(r"\d{3}\.\d{3}\.\d{3}-\d\d", "br.cpf"),
    # Nothing else looks like Italy's or Mexico's, so one with a typing error is masked too.
    _national_id(r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]|[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d"),
    _national_id(r"[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d|[12]\d{14}", "fr.nir"),
    _national_id(r"[1-8]\d{5}(?:19|20)\d{9}[\dXx]", "cn.ric"),
    _national_id(r"\d\d[01]\d[0-3]\d-[1-8]\d{6}", "kr.rrn"),
    _national_id(r"\d{4}[ -]\d{4}[ -]\d{4}", "in_.aadhaar", "jp.in_"),
    _national_id(r"(?:19|20)?\d\d[01]\d[0-3]\d-\d{4}", "se.personnummer"),
    _national_id(r"[0-3]\d[01]\d{3}[A-]\d{3}[\dA-Y]", "fi.hetu"),
    _national_id(r"756\.\d{4}\.\d{4}\.\d\d", "ch.ssn"),
    _national_id(r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d", "be.nn"),
    _national_id(r"\d\d?\.\d{3}\.\d{3}-[\dKk]", "cl.rut"),
    _national_id(r"[A-Z]{3}P[A-Z]\d{4}[A-Z]", "in_.pan"),
    _national_id(r"[1-79]\d\d-\d{3}-\d{3}", "ca.sin"),
    Shape(NATIONAL_ID, r"(?i)last (?:4|four)(?: digits)? of (?:\w+ )?(?:social|ssn)[^\d\n]{1,20}(\d{4})\b"),
    Shape(NATIONAL_ID, r"\bSIN\b[^\d\n]{1,20}(\d{3} ?\d{3} ?\d{3})\b"),
    # The patient's id, date of birth and address in a message of HL7 version 2.
    *(_field_of_a_patient(*each) for each in ((MEDICAL_ID, 3), (BIRTH_DATE, 7), (ADDRESS, 11))),
    # A British sort code, and then its account.
    Shape(ACCOUNT, r"\b\d\d-\d\d-\d\d(?: ?[/,] ?| )\d{8}\b"),
    # As an insurer's card has it, under the member's name.
    Shape(INSURANCE_ID, r"(?i:subscriber|member)[^\n]{0,60}\nID ?[:#] ?([A-Z]{1,4}\d{6,12})\b"),
    # In an airline booking's DOCS entry, with the date of birth that follows.
    Shape(PASSPORT, r"DOCS[^\n]{0,12}P[/-][A-Z]{2,3}[/-](\w{6,9}[/-][A-Z]{2,3}[/-]\d\d[A-Z]{3}\d{2,4})"),
    # In the name of a scan.
    Shape(PASSPORT, r"(?i:passport)_([A-Z]{0,2}\d{6,9})(?:[_.]|$)"),
    # Medicare's beneficiary identifier, in the United States.
    Shape(MEDICAL_ID, rf"\b[1-9]{_MBI}[A-Z\d]\d-{_MBI}[A-Z\d]\d-{_MBI}{{2}}\d\d\b"),
    # The second machine-readable line of a passport.
    Shape(PASSPORT, r"\b[A-Z\d][A-Z\d<]{8}\d[A-Z<]{3}\d{7}[MFX<]\d{7}[A-Z\d<]*"),
)

"""The card, account, id, policy or phone number that follows a label. The label stands in for a checksum."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.context.links import Link
from recreplay_core.privacy.findings import ACCOUNT, CARD, INSURANCE_ID, MEDICAL_ID, NATIONAL_ID, PASSPORT, PHONE, Span
from recreplay_core.privacy.looks import could_be, count_digits

_END = r"(?![A-Za-z0-9@]|[.,:/-]\d)"
_IDENTIFIER = regex(
    r"(?:[A-Z]{1,6}[ -]?|[a-z]{1,2})?\d[A-Z0-9]{0,33}(?:[ ./-][A-Z]{0,4}\d[A-Z0-9]{0,15}| [A-Z]{4}(?= \d)){0,8}"
    rf"(?:[ -][A-DKX]|-[A-Z])?{_END}"
)
# Insurers and hospitals follow no common layout.
_ANY_NUMBER = regex(
    rf"(?:[a-z]{{1,4}}-?)?(?=[A-Z /-]{{0,14}}\d)[A-Z\d]{{1,20}}"
    rf"(?:[/.-][A-Z\d]{{1,16}}| [A-Z]{{0,3}}\d[A-Z\d]{{0,12}}){{0,6}}{_END}"
)
_PHONE = regex(rf"\(?\+?\(?\d(?:[ ./()+-]{{0,3}}\d){{6,14}}{_END}")
_REACHED_AT = regex(r"(?:back |her |him |them )?(?:at|on|unter|au|al) ")
_THEN_A_COMMA = regex(r"(?:[a-z]+ ?){1,2}, (?=[\d ]{9})")
"""As in "her TFN came through, 123 456 782"."""
_DATE = regex(r"(?:(?:19|20)\d\d-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:19|20)\d\d)(?![\d.-])")
_LAYOUTS = {PHONE: _PHONE, MEDICAL_ID: _ANY_NUMBER, INSURANCE_ID: _ANY_NUMBER}
_SUBJECTS = {
    ACCOUNT: regex(vocabulary.BANKING, re.IGNORECASE),
    INSURANCE_ID: regex(vocabulary.INSURING, re.IGNORECASE),
}
"""What the text around a weak term must speak of."""
_AROUND = 120
_DIGITS = {CARD: (12, 19), ACCOUNT: (6, 34), NATIONAL_ID: (4, 20), PASSPORT: (4, 12), PHONE: (7, 15)}
_DIGITS |= {MEDICAL_ID: (4, 20), INSURANCE_ID: (4, 24)}
_DIGITS_AFTER_WEAK_TERM = {
    CARD: (15, 16),
    ACCOUNT: (6, 17),
    NATIONAL_ID: (8, 13),
    PHONE: (9, 15),
    MEDICAL_ID: (6, 12),
    INSURANCE_ID: (5, 24),
}


def identifier_at(link: Link) -> Span | None:
    text, term, at = link.text, link.term, link.inside_quote
    if term.kind == PHONE and (reached := _REACHED_AT.match(text, at)):
        at = reached.end()
    elif term.kind in (NATIONAL_ID, PASSPORT) and not term.weak and (aside := _THEN_A_COMMA.match(text, at)):
        at = aside.end()
    found = _LAYOUTS.get(term.kind, _IDENTIFIER).match(text, at)
    if not found or _DATE.match(text, at):
        return None
    subject = _SUBJECTS.get(term.kind) if term.weak else None
    if subject and not subject.search(text, max(link.start - _AROUND, 0), at + _AROUND):
        return None
    if not could_be(term.kind, found[0]):
        return None
    least, most = (_DIGITS_AFTER_WEAK_TERM if term.weak else _DIGITS)[term.kind]
    value = found[0]
    while count_digits(value) > most and " " in value:
        value = value.rpartition(" ")[0]
    return (at, at + len(value)) if least <= count_digits(value) <= most and len(value) >= 5 else None

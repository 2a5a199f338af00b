"""The card, account, id, passport or phone number that follows a label. The label stands in for a checksum."""

import re

from recreplay_core.privacy import words
from recreplay_core.privacy.context.links import Link, Span
from recreplay_core.privacy.findings import ACCOUNT, CARD, NATIONAL_ID, PASSPORT, PHONE
from recreplay_core.privacy.values import count_digits

_END = r"(?![A-Za-z0-9@]|[.,:/-]\d)"
_IDENTIFIER = re.compile(
    r"(?:[A-Z]{1,6}[ -]?|[a-z]{1,2})?\d[A-Z0-9]{0,33}(?:[ ./-][A-Z]{0,4}\d[A-Z0-9]{0,15}| [A-Z]{4}(?= \d)){0,8}"
    rf"(?:[ -][A-DKX]|-[A-Z])?{_END}"
)
_PHONE = re.compile(rf"\(?\+?\(?\d(?:[ ./()+-]{{0,3}}\d){{6,14}}{_END}")
_REACHED_AT = re.compile(r"(?:back |her |him |them )?(?:at|on|unter|au|al) ")
_DATE = re.compile(r"(?:(?:19|20)\d\d-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:19|20)\d\d)(?![\d.-])")
_BANKING = re.compile(words.BANKING, re.IGNORECASE)
_DIGITS = {CARD: (12, 19), ACCOUNT: (6, 34), NATIONAL_ID: (4, 20), PASSPORT: (4, 12), PHONE: (7, 15)}
_DIGITS_AFTER_WEAK_TERM = {CARD: (15, 16), ACCOUNT: (8, 17), NATIONAL_ID: (8, 13), PHONE: (9, 15)}


def identifier_at(link: Link) -> Span | None:
    text, term, at = link.text, link.term, link.inside_quote
    if term.kind == PHONE and (reached := _REACHED_AT.match(text, at)):
        at = reached.end()
    found = (_PHONE if term.kind == PHONE else _IDENTIFIER).match(text, at)
    if not found or _DATE.match(text, at):
        return None
    if term.weak and term.kind == ACCOUNT and not _BANKING.search(text, max(link.start - 80, 0), at + 80):
        return None
    least, most = (_DIGITS_AFTER_WEAK_TERM if term.weak else _DIGITS)[term.kind]
    value = found[0]
    while count_digits(value) > most and " " in value:
        value = value.rpartition(" ")[0]
    return (at, at + len(value)) if least <= count_digits(value) <= most and len(value) >= 6 else None

"""Which labels name something sensitive, on a field or in running text."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from recreplay_core.patterns import regex
from recreplay_core.privacy import term_lists, vocabulary
from recreplay_core.privacy.decoding import decoded, encodable
from recreplay_core.privacy.findings import ADDRESS, BIRTH_DATE, CODE, PASSWORD, PLACEHOLDER

_CAMEL_BREAK = regex(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WORD = regex(r"[^\W\d_]+")
_WORD_BEFORE = regex(r"([A-Z]?[a-z]+|[A-Z]+|[sS]3|i18n)[ _.-]?$")
_LAST_WORDS = regex(r"[^\W\d]+(?: [a-zA-Z]+)?[ .:=#\"']{1,4}$")
_CLAUSE_END = regex(r"[(\[,:;/|?*]| - ")
_CODE_BOX = regex(r"\b(?:digit|otp character|code character) ?\d|\d(?:st|nd|rd|th) digit")
# These keep their meaning at the end of a compound: PGPASSWORD, Anmeldekennwort.
_ENDINGS = ("password", "passwd", "passwort", "kennwort", "wachtwoord", "lösenord", "apikey", "authtoken")
_ENOUGH_ALONE = ("pass", "pw", "clave", "tan", "mobile", "sin", "social", "shipto", "deliverto", "movedto")
"""Weak terms that leave no doubt where they are the whole label."""
_STOCK_QUESTION = regex(vocabulary.STOCK_QUESTIONS)
_PHRASE_TERMS = frozenset("".join(term.split()) for term in term_lists.PHRASE_TERMS.split(","))
_MOST_WORDS_BESIDE_ADDRESS = 4
"""A sentence of help under any field may mention an address."""
_LONGEST_LABEL = 200
_BLOCK = 100_000
"""A long text is searched in blocks, which bounds the hits that are held at once."""
_LONGEST_TERM = 64


class Term(NamedTuple):
    text: str
    kind: str
    weak: bool

    @property
    def names_a_phrase(self) -> bool:
        return self.text in _PHRASE_TERMS

    @property
    def is_general(self) -> bool:
        """It is as likely to come before the name of a secret as before its value."""
        return self.text in ("token", "secret", "credential", "credentials")


@lru_cache(maxsize=8192)
def kind_of_label(label: str) -> str | None:
    """PASSWORD for "Mot de passe" or "db_pwd"; None for "Password hint" or "Promo code"."""
    label = label[:_LONGEST_LABEL]
    if not label.replace(" ", "").isalnum() or not label.isascii():
        label = unicodedata.normalize("NFC", decoded(PLACEHOLDER.sub("", label))).replace("’", "'")
    small = label.lower()
    if _STOCK_QUESTION.search(small):
        return PASSWORD
    for start, end, term in terms_in(label) if has_terms(small) else ():
        if term.weak:
            if _is_settled_by(label, start, term):
                return term.kind
        elif not is_harmless(label, start, term) and _asks_for(term, label[:start], label[end:]):
            return term.kind
    return CODE if _CODE_BOX.search(small) else None


def _is_settled_by(label: str, start: int, term: Term) -> bool:
    """Whether the rest of a label leaves a weak term no everyday meaning: "Nueva clave", "Code sent by SMS"."""
    words = words_of(label)
    if term.kind == CODE and not vocabulary.DELIVERS_A_CODE.isdisjoint(words):
        return not is_harmless(label, start, term)
    rest = "".join(word for word in words if word not in vocabulary.OLD_OR_NEW)
    return term.text in _ENOUGH_ALONE and rest == term.text


def weak_kind_of_label(label: str, kind: str) -> str | None:
    """`kind` if the label has one of its weak terms. The caller knows that the subject is right."""
    return kind if any(term.kind == kind for _, _, term in terms_in(label[:_LONGEST_LABEL])) else None


def terms_in(text: str) -> Iterator[tuple[int, int, Term]]:
    """Each known term that stands as a word, or as a part of a name such as dbPassword."""
    search, terms = _terms()
    covered = 0
    for at in range(0, len(text), _BLOCK):
        block = encodable(text[at : at + _BLOCK + _LONGEST_TERM]).replace("İ", "I").lower()
        # Overlapping, or the "otp" in "rootPassword" would hide the password.
        if not (hits := search.find_matches_as_indexes(block, overlapping=True)):
            continue
        ending_a_word = [
            (at + start, at + end, terms[index])
            for index, start, end in hits
            if start < _BLOCK and _is_break(text, at + end)
        ]
        for start, end, term in sorted(ending_a_word, key=lambda hit: (hit[0], -hit[1])):
            if start >= covered and (_is_break(text, start) or term.text.endswith(_ENDINGS)):
                covered = end
                yield start, end, term


def has_terms(text: str) -> bool:
    return bool(_terms()[0].find_matches_as_indexes(encodable(text.lower())))


def is_harmless(text: str, start: int, term: Term) -> bool:
    """Whether the word before the term takes the secrecy out of it: "page token", "postal code"."""
    if term.kind == ADDRESS:
        return not vocabulary.NOT_POSTAL.isdisjoint(words_of(text[max(start - 16, 0) : start].rpartition("\n")[2])[-1:])
    if not (before := _WORD_BEFORE.search(text, max(start - 16, 0), start)):
        return False
    if before[1].lower() in vocabulary.SWITCHES:
        return not before[0].endswith(" ")
    everyday = term.weak or term.text in ("token", "pin", "accountnumber", "accountno", "cardnumber", "digitcode")
    return before[1].lower() in (vocabulary.HARMLESS_BEFORE if everyday else vocabulary.HARMLESS_BEFORE_ANY)


def is_about(rest_of_name: str) -> bool:
    """Whether what follows a term makes it a fact about the secret: "_expires_at"."""
    return not vocabulary.ABOUT.isdisjoint(words_of(rest_of_name))


def names_a_reference(text: str, start: int) -> bool:
    """Whether the number at `start` is called an order, an invoice or the like."""
    before = _LAST_WORDS.search(text, max(start - 32, 0), start)
    named = [word for word in words_of(before[0]) if word not in ("number", "no", "nr", "is")] if before else []
    return bool(named) and named[-1] in vocabulary.REFERENCE_LABELS


def _asks_for(term: Term, before: str, after: str) -> bool:
    leading = words_of(before)
    if term.kind == ADDRESS:
        others = words_of(f"{before} {_CLAUSE_END.split(after)[0]}")
        is_short = len(others) <= _MOST_WORDS_BESIDE_ADDRESS
        return is_short and vocabulary.NOT_POSTAL.isdisjoint(words_of(f"{before} {after}")) and not is_about(after)
    if (
        leading
        and leading[0] in vocabulary.ABOUT
        and term.kind != BIRTH_DATE
        and not vocabulary.CONNECTORS.isdisjoint(leading)
    ):
        return False
    following = words_of(_CLAUSE_END.split(after)[0])
    if not following or following[0] in vocabulary.CONNECTORS or term.text.startswith("code"):
        return True
    if term.kind == PASSWORD or not following[0].isascii():
        return following[0] not in vocabulary.ABOUT and not following[0].endswith(vocabulary.ABOUT_UNSPACED)
    return following[0] in vocabulary.SAME_THING or (
        term.text not in ("token", "secret", "pin") and not is_about(after)
    )


def words_of(text: str) -> list[str]:
    return _WORD.findall(_CAMEL_BREAK.sub(" ", text).lower())


def _is_break(text: str, at: int) -> bool:
    if at == 0 or at == len(text):
        return True
    left, right = text[at - 1], text[at]
    if "a" <= left <= "z" and "a" <= right <= "z":
        return False
    # Scripts without case are also written without spaces, or attach particles to a word.
    if left.lower() == left.upper() or right.lower() == right.upper():
        return True
    return right.isupper() and (left.islower() or text[at + 1 : at + 2].islower())


@cache
def _terms() -> tuple[AhoCorasick, list[Term]]:
    spellings: dict[str, Term] = {}
    for weak, table in ((True, term_lists.WEAK_TERMS), (False, term_lists.TERMS)):
        for kind, listed in table.items():
            for parts in map(str.split, listed.split(",")):
                term = Term("".join(parts), kind, weak)
                spellings |= {joint.join(parts): term for joint in ("", " ", "_", "-", ".")}
                spellings[" ".join(parts).replace(" ", "-", 1)] = term
    return AhoCorasick(spellings), list(spellings.values())

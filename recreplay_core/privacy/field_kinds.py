"""Which kind of sensitive value a field asks for: by its own labels, or else by what is around it."""

import re
from functools import lru_cache
from operator import attrgetter

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.findings import (
    ACCOUNT,
    ADDRESS,
    BIRTH_DATE,
    CODE,
    CREDENTIALS,
    INSURANCE_ID,
    NATIONAL_ID,
    PASSWORD,
    SECRET,
)
from recreplay_core.privacy.looks import DOTS
from recreplay_core.privacy.terms import kind_of_label, words_of
from recreplay_core.recording import Element
from recreplay_core.recording.labels import label_of

_SECURE = "AXSecureTextField"
_BULLETS = regex(rf"(?:[{DOTS}] ?){{3,}}")
_labels_of = attrgetter("title", "description", "placeholder", "nearby", "column")
_LAST_NAME_IN_CSS = regex(r"[.#]([\w-]+)[^\s>]*$")


def _pattern(pattern: str) -> re.Pattern[str]:
    return regex(pattern, re.IGNORECASE)


_USER_FIELD = _pattern(vocabulary.USER_FIELDS)
_PART_OF_A_DATE = _pattern(vocabulary.DATE_PARTS)
_PART_OF_A_GROUP = _pattern(
    rf"|(?:your |the )?(?:value|answer|current|old|new|confirm|repeat|again|number|line|word|digit)?[ #]*\d*\.?"
    r"|(?:document |doc\.? |id )(?:number|no\.?|#)"
    rf"|{vocabulary.DATE_PARTS}"
)
"""A label that says nothing without the name of its group."""

_RECOVERING = "recover|forgot|verify your identity"
_ANY_SUBJECT = ""
_BY_SUBJECT = (
    (
        PASSWORD,
        r"(?:your |confirm )?(?:answer|antwort|réponse|respuesta|resposta|答え)(?: ?#?\d)?",
        f"{vocabulary.SECURITY_QUESTIONS}|{vocabulary.STOCK_QUESTIONS}|{_RECOVERING}",
    ),
    (PASSWORD, r".{10,120}\?", vocabulary.SECURITY_QUESTIONS),
    (PASSWORD, r".{0,40}favou?rite .{1,40}", f"{_RECOVERING}|{vocabulary.SIGN_IN_PAGES}"),
    (PASSWORD, r"unlock(?: (?:the |your )?(?:vault|wallet|keychain|keyring|database|disk))?", _ANY_SUBJECT),
    (PASSWORD, r"(?:word ?#?)?\d\d?\.?", r"(?:recovery|seed|secret|backup) phrase|mnemonic|(?:import|restore) wallet"),
    (PASSWORD, r"(?:\w+ )?key", vocabulary.WIRELESS),
    (SECRET, r"value|(?:\w+ )?key", r"\b(?:secrets?|credentials?|api keys?|key vault)\b"),
    (INSURANCE_ID, r"(?:member(?:ship)?|group|subscriber|plan|policy) ?(?:id|number|no\.?|#)?", vocabulary.INSURING),
    (INSURANCE_ID, r".{1,30} (?:member|subscriber) ?(?:id|number|no\.?|#)", vocabulary.INSURING),
    (ACCOUNT, r"(?!ledger|gl |expense|customer)(?:\w+ ){0,2}(?:account|acct\.?|routing)", vocabulary.BANKING),
    (NATIONAL_ID, r"document (?:number|no\.?|#)", r"\bi-9\b|identi[tf]|\bkyc\b|right to work|passport"),
    (CODE, r"cid", r"\bcard\b"),
    (CODE, r"(?:\w+ ){0,2}response(?: \w+){0,5}", r"card reader|token|\bfob\b"),
)
"""A kind, the whole of a field's label, and what the page or the controls before it must speak of."""
_RULES = [(kind, _pattern(label), _pattern(subject)) for kind, label, subject in _BY_SUBJECT]
_ANY_RULE = _pattern("|".join(label for _, label, _ in _BY_SUBJECT))


def kind_of_field(element: Element) -> str | None:
    """The kind of sensitive value that a text field asks for, or None for an ordinary field."""
    labels = tuple(filter(None, _labels_of(element)))
    shown = next(filter(None, map(kind_of_label, labels)), None)
    if is_secure(element):
        return shown if shown and shown not in (ADDRESS, BIRTH_DATE) else PASSWORD
    if shown:
        return shown
    if any(map(_BULLETS.fullmatch, labels)):
        return PASSWORD
    if element.identifier or element.name or element.selectors:
        named = _kind_of_name(element.name) or _kind_of_name(element.identifier) or _kind_in_css(element.selectors)
        # The city and the country of an address share its name, as in address[city].
        if named and not (named == ADDRESS and label_of(element)):
            return named
    return _kind_of_group(element) if element.group or element.dialog else None


def is_secure(element: Element) -> bool:
    return element.subrole == _SECURE or element.role == _SECURE


def depends_on_subject(label: str) -> bool:
    return bool(_ANY_RULE.fullmatch(label))


def kind_by_subject(label: str, around: str, value_before: str) -> str | None:
    """For a label such as "Answer" or "Value". `value_before` was entered in the field before it."""
    if label.lower() == "value" and (named := kind_of_label(value_before)) in CREDENTIALS:
        return named
    return next((kind for kind, asks, subject in _RULES if asks.fullmatch(label) and subject.search(around)), None)


def kind_of_question(question: str) -> str | None:
    """What a prompt or a dialog asks for. One that also wants a user name says nothing about a field."""
    # In a label, "PIN required" is a setting.
    question = question.replace(" required", "")
    kind = kind_of_label(question.rpartition(". ")[2]) or kind_of_label(question)
    return None if kind in CREDENTIALS and re.search(r"(?i)(?:name|mail|id) and ", question) else kind


def is_user_field(label: str) -> bool:
    return bool(_USER_FIELD.search(label))


def _kind_of_name(name: str) -> str | None:
    kind = kind_of_label(name) if name else None
    return None if kind == ADDRESS and not {"city", "zip", "state", "postal"}.isdisjoint(words_of(name)) else kind


@lru_cache(maxsize=1024)
def _kind_in_css(selectors: tuple[str, ...]) -> str | None:
    """A class such as `input.password`. Classes often name a whole form, so only an exact one counts."""
    names = (found[1] for selector in selectors if (found := _LAST_NAME_IN_CSS.search(selector[-200:])))
    exact = (name for name in names if set(words_of(name)) - {"input", "field"} in ({"password"}, {"pin"}, {"otp"}))
    return next(map(kind_of_label, exact), None)


def _kind_of_group(element: Element) -> str | None:
    label = label_of(element)
    if not _PART_OF_A_GROUP.fullmatch(label):
        return None
    kind = kind_of_question(element.group) or kind_of_question(element.dialog)
    # A card's expiry also has a month and a year, and a code's boxes have only numbers.
    if _PART_OF_A_DATE.fullmatch(label):
        return kind if kind == BIRTH_DATE else None
    return CODE if kind and label.lower().startswith("digit") else kind

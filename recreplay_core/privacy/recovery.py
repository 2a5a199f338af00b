"""Ways into an account that have no label of their own: answers to questions, and bare words, codes and seeds."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.findings import CODE, PASSWORD, SECRET
from recreplay_core.privacy.looks import is_stand_in
from recreplay_core.privacy.shapes import Shape

_QUESTION = f"{vocabulary.SECURITY_QUESTIONS}|{vocabulary.STOCK_QUESTIONS}"
_ANSWER_LABEL = r"(?:answer|antwort|réponse|respuesta|resposta|答え|\bA)\d?"
_GIVES = r"""(?: \d)?["']?(?: ?[:=] ?| is | was |\t)"""
_ANSWER = r"""["'“]?([^\s"'“.,;:?(|][^\n\t"”.,;:?(|]{0,60}?)(?:[\n\t"”.,;(|]| +[(|]|  |'?\r?$)"""
_PHRASE_LENGTHS = (12, 15, 18, 21, 24, 25)
_CODE = r"(?:[a-z\d]{4,6}-[a-z\d]{4,6}(?:-[a-z\d]{4,6}){0,2})"
_LINE_END = r"[ \t\r]*$"
"""A terminal pads its lines."""
_WORD_WITH_A_SYMBOL = rf"(?m)^[ \t]*([A-Za-z][A-Za-z\d]{{3,24}}[!$^*][A-Za-z\d!$^*]{{0,16}}){_LINE_END}"
_SHORTEST_UNLABELLED = 10
_GROUPS_OF_A_USUAL_SEED = 8
_CELL_OF_A_SHEET = regex(r"!\$?[A-Z]{1,3}\$?\d+$")


def _is_answer(text: str, start: int, end: int) -> bool:
    words = text[start:end].lower().split()
    return not is_stand_in(text[start:end]) and vocabulary.REMARKS.isdisjoint(words) and len(words) <= 6


def _is_recovery_phrase(text: str, start: int, end: int) -> bool:
    """Wallets draw these from a list of nouns and verbs, so a phrase has next to none of the small words of prose."""
    words = text[start:end].split()
    small = sum(word in vocabulary.NOT_VALUES or word in ("install", "sudo", "echo") for word in words)
    is_command = words[0] in vocabulary.PROGRAMS or "install" in words[:3]
    return (
        len(words) in _PHRASE_LENGTHS
        and small <= len(words) // 6
        and not is_command
        and {"the", "and"}.isdisjoint(words)
    )


def _are_random_codes(text: str, start: int, end: int) -> bool:
    """Names and stock numbers share a beginning, or keep their letters and digits apart."""
    codes = text[start:end].split()
    mixed = [code for code in codes if re.search(r"[a-z]\d+[a-z]|\d[a-z]+\d", code)]
    lengths, beginnings = {len(code) for code in codes}, {code[:2] for code in codes}
    return len(lengths) == 1 and len(mixed) > len(codes) / 2 and len(beginnings) > len(codes) / 2


def _is_a_seed(text: str, start: int, end: int) -> bool:
    """Words of four letters and years also come in rows, but do not mix letters and digits."""
    groups = text[start:end].split()
    mixed = sum(not (group.isalpha() or group.isdecimal()) for group in groups)
    return mixed * 3 >= len(groups) or (mixed > 0 and len(groups) >= _GROUPS_OF_A_USUAL_SEED)


def _is_built_as_a_password(text: str, start: int, end: int) -> bool:
    value = text[start:end]
    has_every_class = all(re.search(each, value) for each in ("[a-z]", "[A-Z]", r"\d"))
    return has_every_class and len(value) >= _SHORTEST_UNLABELLED and not _CELL_OF_A_SHEET.search(value)


def _answer(after: str) -> Shape:
    return Shape(PASSWORD, f"(?i){_QUESTION}", check=_is_answer, linear_pattern=f"(?im){after}{_ANSWER}")


SHAPES = (
    _answer(rf"(?:{_QUESTION})(?:[^\n]*\n){{0,3}}?[^\n]*?{_ANSWER_LABEL}{_GIVES}"),
    _answer(rf"(?:{vocabulary.SECURITY_QUESTIONS})[^\n?]*\?[\"”)]?(?: ?[:=—–-]>? ?| → | |\t)"),
    _answer(
        rf"(?:{vocabulary.STOCK_QUESTIONS})(?:'s name| name| in| on)?[\"”)]?"
        r"(?:\??\"? ?(?:[:=→]|[—–-]>? ) ?|\? |\??\t| name (?:is|was) )"
    ),
    Shape(PASSWORD, r"(?i:maiden name) (?:is|was) ([^\s.,;]+)", check=_is_answer),
    Shape(
        PASSWORD, rf"(?m)(?:^|[:=])[ \t]*([a-z]{{3,8}}(?: [a-z]{{3,8}}){{11,24}}){_LINE_END}", check=_is_recovery_phrase
    ),
    Shape(CODE, rf"(?m)^[ \t]*({_CODE}(?:\s+{_CODE}){{4,}}){_LINE_END}", check=_are_random_codes),
    # BitLocker's recovery key, and the seed that an authenticator app is given.
    Shape(SECRET, r"\b\d{6}(?:-\d{6}){7}\b"),
    Shape(SECRET, r"\b(?:(?:[A-Z2-7]{4} ){3,15}[A-Z2-7]{4}|(?:[a-z2-7]{4} ){7}[a-z2-7]{4})\b", check=_is_a_seed),
    # A sign-in as people pass it on: the address, a slash and the password.
    Shape(PASSWORD, r"@[\w.-]+ / ([^\s@]*[!#$%^&*][^\s@]*[^\s@.,;])", check=_is_built_as_a_password),
    # All that a field or a line holds, as when a password is typed into the wrong window.
    Shape(
        PASSWORD, rf"(?m)[!$^*][\w!$^*]*{_LINE_END}", check=_is_built_as_a_password, linear_pattern=_WORD_WITH_A_SYMBOL
    ),
)

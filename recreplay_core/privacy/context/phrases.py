"""A password of several words, which runs to the end of its line or value."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.context.links import Link, Style
from recreplay_core.privacy.findings import PASSWORD, PLACEHOLDER, Span
from recreplay_core.privacy.looks import describes, is_prose, is_random, is_stand_in, is_unusual, is_word

_LONGEST = 400
_SHORTEST_SAYING = 5
_OPENS_ADVICE = vocabulary.NOT_VALUES | {"check", "leave", "need", "asked"}
_VALUE_END = regex(
    r"[\r\n\t\"`]| {2}| [|#(\[<>;—–/-]| &(?:&|$)|</|\\[nr]|[\u3000-\u9fff\uac00-\ud7af]|(?<=\w)[;&]\w+="
    r"|[,;]? [\w.-]+(?:: |:$|=)"  # the next label
    r"|\.(?: |$)|(?<=[!?]) (?=[A-Z])|'(?:$|[ ,;)}\]])",
    re.MULTILINE,
)
_WORD = regex(r"\S+")
_NUMBER_OF_WORD = r"\d\d?[.):]?[ \t]{0,4}"
_WORD_LIST = regex(
    rf"(?<![^\s:\"'])(?:{_NUMBER_OF_WORD})?[a-z]{{3,8}}(?:[\s,]{{1,40}}+(?:{_NUMBER_OF_WORD})?[a-z]{{3,8}}\b){{11,24}}"
)
_WORDS_BELOW = regex(r"(?m)[ \t]{0,40}([a-z]{3,12}(?: [a-z]{3,12}){3,11})[ \t\r]*+$")
_REACH_OF_A_LIST = 200
_GROUPS = regex(r"(?:[A-Za-z\d]{4} ){3,12}[A-Za-z\d]{4}\b|(?:[A-Z\d]{5,6} ){3,8}[A-Z\d]{5,6}\b")
CHANGES_IT = regex(r"(?i)set|chang|updat")
_ASKS = regex(r"(?i)\b(?:enter|paste|type) [\w ]*$")
_PAGE_TITLE = regex(r"(?i)(?:change|reset|forgot) (?:your )?$")


def phrase_at(link: Link) -> Span | None:
    """None where the value is a single word, or where the words only talk about a password."""
    text, term, start = link.text, link.term, link.end
    if term.names_a_phrase and (listed := _word_list(text, start)):
        return listed
    if term.names_a_phrase and link.joint.endswith("\n") and (below := _WORDS_BELOW.match(text, start)):
        return None if is_prose(below[1].split()) else below.span(1)
    if link.style is Style.BESIDE or link.in_url or link.joint == " " or PLACEHOLDER.match(text, start):
        return None
    if term.kind != PASSWORD and (groups := _GROUPS.match(text, start)) and not is_prose(groups[0].split()):
        return groups.span()
    if (term.is_general and not _ASKS.search(link.before)) or (
        link.joint == " to " and not CHANGES_IT.search(link.before)
    ):
        return None
    rest = text[start : start + _LONGEST]
    if rest[:1] in "\"'`“「([<" or _PAGE_TITLE.search(link.before):
        return None
    line = rest[: end.start()] if (end := _VALUE_END.search(rest)) else rest
    found = list(_WORD.finditer(line))
    count = _words_in_value(link, [word[0] for word in found]) if len(found) > 1 else 0
    return (start, start + len(line[: found[count - 1].end()].rstrip(",;"))) if count > 1 else None


def _word_list(text: str, start: int) -> Span | None:
    """A recovery phrase, which may be numbered, wrapped, or follow a line of advice."""
    for found in _WORD_LIST.finditer(text, start, start + _REACH_OF_A_LIST + 4 * _LONGEST):
        if found.start() > start + _REACH_OF_A_LIST:
            break
        if not is_prose(re.findall("[a-z]+", found[0])):
            return found.span()
    return None


def _words_in_value(link: Link, words: list[str]) -> int:
    plain = [word.strip(",;!?").lower() for word in words]
    first = words[0].rstrip(",;")
    if is_stand_in(first) and not is_word(first):
        return 0
    if link.term.kind != PASSWORD and (link.style is Style.SAID or words[0].istitle() or is_prose(plain)):
        return 0
    if link.style is Style.ASSIGNED:
        return len(words) if _fills_its_line(link, words) else 0
    if link.term.names_a_phrase:
        may_be_a_remark = link.style is Style.SAID or (is_prose(plain) and not _may_be_a_saying(plain))
        if may_be_a_remark and not vocabulary.REMARKS.isdisjoint(plain[:3]):
            return 0
        return len(words) if link.style is Style.COLON else _until_the_sentence_moves_on(words, plain, least=4)
    if is_unusual(first) or first.isdecimal():
        # It could be the whole password, so any sign that a sentence goes on ends it.
        is_whole = link.style is Style.SAID or is_random(first) or not vocabulary.REMARKS.isdisjoint(plain[1:3])
        return 1 if is_whole else _until_the_sentence_moves_on(words, plain, least=1)
    count = _until_the_sentence_moves_on(words, plain, least=2) if link.style is Style.SAID else len(words)
    # After "Password:", advice of any length is common, so only its first word can tell it from a saying.
    is_saying = link.style is Style.COLON and _may_be_a_saying(plain) and plain[0] not in _OPENS_ADVICE
    remarks = vocabulary.REMARKS.intersection(plain[:count][:5])
    if (remarks and not is_saying) or (describes(plain[0]) and plain[0] not in remarks):
        return 0
    if link.style is Style.SAID or "\n" in link.joint:
        is_heading = "\n" in link.joint and words[0].istitle() and words[1].islower()
        goes_on = plain[0] in vocabulary.NOT_VALUES and plain[0] not in ("my", "i", "correct")
        return 0 if goes_on or plain[0].endswith("ing") or is_heading else count
    return 0 if plain[0] in vocabulary.JOINING_WORDS or vocabulary.NOT_VALUES.issuperset(plain) else count


def _may_be_a_saying(words: list[str]) -> bool:
    """It is too long for "ask Dana" or "same as before", and has no word that only talk about a password has."""
    return len(words) >= _SHORTEST_SAYING and vocabulary.REMARKS.intersection(words) <= vocabulary.EVERYDAY_REMARKS


def _until_the_sentence_moves_on(words: list[str], plain: list[str], least: int) -> int:
    for count in range(least, len(words)):
        if words[count - 1].endswith((",", ";")) or plain[count] in vocabulary.JOINING_WORDS:
            return count
    return len(words)


def _fills_its_line(link: Link, words: list[str]) -> bool:
    """Tells a line of a settings file from `PASSWORD=x psql shop`, which runs a command."""
    if (
        "==" in link.joint
        or words[1] in vocabulary.PROGRAMS
        or not all(re.fullmatch(r"[\w!?,@#$%'-]+", w) for w in words)
    ):
        return False
    if words[0] in vocabulary.REMARKS and link.joint.endswith(" "):
        return False
    if words[0].endswith((",", ";")) or (words[1] in ("or", "if", "and") and "_" in "".join(words)):
        return False
    if link.term.names_a_phrase or link.joint.endswith(("> ", ">", " ")) or re.search("[;&]$", link.before):
        return True
    starts_line = re.search(r"(?:^|\n)(?:export )?[\w.-]*$", link.before)
    return bool(starts_line) and not is_random(words[0]) and ("\n" in link.text or len(words) > 2)

"""How a label is joined to its value."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, cast

from recreplay_core.patterns import regex
from recreplay_core.privacy import vocabulary
from recreplay_core.privacy.findings import NUMBERS, PASSWORD, PLACEHOLDER
from recreplay_core.privacy.terms import Term, is_about, is_harmless


class Style(Enum):
    ASSIGNED = auto()
    """Any syntax that surely gives a value, a command's flag too."""
    COLON = auto()
    """Prose may follow as well as a value."""
    SAID = auto()
    BESIDE = auto()


_SAME_THING = "|".join(sorted(vocabulary.SAME_THING))
_REST_OF_LABEL = regex(
    rf"""(?P<name>(?<=[A-Za-z])(?!-?\d{{3}})(?:[_-]?[A-Za-z0-9]){{0,40}}+)?
    (?:\.?[ ](?i:{_SAME_THING}|n\.?[°º]|(?-i:ID)(?=[ :#]+[A-Z]*-?\d))(?![a-z])\.?
        |[ ]?(?:番号|号码|號碼|号|번호))?
    (?:[ ]\#?\d\d?(?=:))?  # Unseal Key 2:
    (?:[ ]?\([^()\n]{{1,80}}\))?
    (?:[ ]again|[ ]['"][^'"\n]{{1,60}}['"](?=:))?
    (?:[ ]?\[[^\[\]\n]{{0,60}}\](?=[ ]?:))?  # a prompt's default""",
    re.VERBOSE,
)
_IS = r"is now|is nu|is|was|are|will be|should be|ist jetzt|ist|lautet|est|es|é|è|är|to jest|это|теперь"
_QUALIFIER = regex(
    rf" (?i:{'|'.join(sorted(vocabulary.CONNECTORS))}) (?:[^\n:=,;.]|[.:](?!\s)){{1,100}}?(?= ?:\s| (?:{_IS})\b)"
)
_JOINT = regex(
    r"""(?P<equals>(?:["']?,?\s{1,24}|["'],)["']?(?:Enter a )?[Vv]alue["']? ?[:=] ?|>(?=[^<>\n]{1,200}</)"""
    r"""|["'], ?(?=["'][^"'\n]{1,200}["']\))"""
    r"""|["'`\]]{0,2}[ \t]{0,40}(?:: ?(?:str|string|String) =|===?|=>|:=|=)[ \t]{0,40})"""
    r"""|(?P<colon>["'`*]{0,2}[ \t]{0,40}(?:#?:(?: [›»❯])?|->|→|[›»❯]|\?(?= \S+$)|"""
    r"""\?\r?\n\w{1,20}:|(?<! )>(?= [^<\n]{0,400}(?:\n|$)))"""
    r"""(?:\*\*(?= ))?[ \t]{0,40})(?P<below>\r?\n[ \t]{0,40})?"""
    rf"|(?P<said> (?i:(?:has been |was |is )?(?:(?:re)?set |changed )?to|{_IS}|-|—)(?: ?: ?| )"
    r"|['’]s | ?(?:は|是|为|為|는|은|を)[、:]? ?)"
    r"|\.?[ \t]{0,40}(?:[|#] {0,40})?(?:\r?\n)?"
)
_STYLE_OF_GROUP = {"equals": Style.ASSIGNED, "colon": Style.COLON, "said": Style.SAID}
_NETWORK = regex(rf"(?:{vocabulary.WIRELESS}|\bnetwork:)[^\n]*\n?[^\n]*(?<![\w-])$", re.IGNORECASE)
_REACH_OF_A_NETWORK = 100
_STARTS_AN_ITEM = regex(r"(?:^|[\n\t]|[,;/ ] |(?:user|login|name): \S+ )$", re.IGNORECASE)
_GIVES_WORDS = regex(r": [^\W\d]")
_OPENERS = ('"', "'", "`", "“", "「", "[", "【")
_REACH_BEFORE = 42
"""Enough for the longest name that `_FLAG` and `_PARAMETER` take."""
_FLAG = regex(r"(?:^|\s)--?(?:[\w-]{0,40})$")
_PARAMETER = regex(r"[?&#][\w.\[\]-]{0,40}$")


class Link(NamedTuple):
    text: str
    term: Term
    start: int
    """Where the term starts."""
    end: int
    """Where a value would start."""
    joint: str
    style: Style

    @property
    def before(self) -> str:
        return self.text[max(self.start - _REACH_BEFORE, 0) : self.start]

    @property
    def in_url(self) -> bool:
        return self.joint == "=" and bool(_PARAMETER.search(self.before))

    @property
    def inside_quote(self) -> int:
        return self.end + 1 if self.text.startswith(_OPENERS, self.end) else self.end


def links_after(text: str, start: int, end: int, term: Term) -> Iterator[Link]:
    """The places where the term's value may be: straight after it, or after "for the staging server"."""
    label = _REST_OF_LABEL.match(text, end)
    if (
        not label
        or is_harmless(text, start, term)
        or (label["name"] and is_about(label["name"]) and term.kind not in NUMBERS)
    ):
        return
    if _is_in_placeholder(text, start) or text.endswith("/etc/", 0, start):
        return
    term = _made_sure(term, text, start, label.end()) if term.weak else term
    yield _link(text, start, label.end(), term)
    if qualifier := _QUALIFIER.match(text, label.end()):
        yield _link(text, start, qualifier.end(), term)


def _made_sure(term: Term, text: str, start: int, end: int) -> Term:
    """A weak term loses its everyday meanings in some places."""
    before = text[max(start - _REACH_OF_A_NETWORK, 0) : start]
    if term.text == "key" and _NETWORK.search(before):
        return Term("wifikey", PASSWORD, weak=False)
    is_label = term.text in ("pw", "pass") and _STARTS_AN_ITEM.search(before) and _GIVES_WORDS.match(text, end)
    return term._replace(weak=False) if is_label and not text.startswith("PASS", start) else term


def _link(text: str, start: int, end: int, term: Term) -> Link:
    joint = cast("re.Match[str]", _JOINT.match(text, end))
    is_flag = joint[0] == " " and _FLAG.search(text[max(start - _REACH_BEFORE, 0) : start])
    style = _STYLE_OF_GROUP.get(joint.lastgroup or "", Style.BESIDE)
    return Link(text, term, start, joint.end(), joint[0], Style.ASSIGNED if is_flag else style)


def _is_in_placeholder(text: str, start: int) -> bool:
    opening = text.rfind("[", max(start - 40, 0), start)
    found = PLACEHOLDER.match(text, opening) if opening >= 0 else None
    return found is not None and found.end() > start

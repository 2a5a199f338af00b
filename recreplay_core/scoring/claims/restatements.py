"""Sentences that say no more than a fact of their step does.

Such a sentence is true if its fact is, and facts are checked exactly. So it is never given to the looser reading of
prose, in which the words of a quoted value could pass for claims.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from recreplay_core.analysis import Act, Fact, Outcome
from recreplay_core.patterns import regex
from recreplay_core.recording.titles import title_parts

_TARGET, _VALUE = "“(?P<target>[^“”]+)”", "“(?P<value>[^“”]+)”"
_RECORD = r"(?: (?:for|in the row) “(?P<record>[^“”]+)”)?"
_FORMS = (
    ("Entered Typed Chose Selected", Act.SET, f"{_VALUE} (?:in|into|for|as) {_TARGET}"),
    ("Set", Act.SET, f"{_TARGET} to {_VALUE}"),
    ("Ticked Unticked", Act.SET, _TARGET),
    ("Clicked", Act.CLICK, _TARGET),
    ("Ran", Act.RUN, _VALUE),
    ("Copied", Act.COPY, f"{_VALUE}(?: from {_TARGET})?"),
    ("Pasted", Act.PASTE, f"{_VALUE} into {_TARGET}"),
    ("Moved Dragged", Act.MOVE, f"{_TARGET} to {_VALUE}"),
    ("Attached", Act.ATTACH, f"{_VALUE} to {_TARGET}"),
)
_BY_VERB = {verb: (act, regex(rest + _RECORD)) for verbs, act, rest in _FORMS for verb in verbs.split()}
_STATES = {"Ticked": True, "Unticked": False}
_PAGE = regex(r"“(?P<page>[^“”]+)”(?: (?:on|in) (?P<site>[^“”]+?))?(?: at (?P<address>\S+))?")
_FIELDS = regex(r"in “[^“”]+”(?:(?:,| and) “[^“”]+”)*")
_QUOTED = regex("“([^“”]+)”")


class _Acted(Struct, frozen=True, gc=False):
    """A part that the sentence leaves out is None."""

    act: Act
    target: str | None
    value: str | bool | None
    record: str | None

    def is_among(self, facts: Sequence[Fact]) -> bool:
        target, value = self.target, self.value
        for fact in facts:
            agrees = target in (None, fact.target) and value in (None, fact.value)
            if agrees and self.record in (None, fact.record) and _was_done(self.act, fact):
                return True
        return False


class _Opened(Struct, frozen=True, gc=False):
    names: set[str]
    """Of the page, and perhaps of its site."""
    address: str | None

    def is_among(self, facts: Sequence[Fact]) -> bool:
        for fact in facts:
            is_at_it = _was_done(Act.OPEN, fact) and self.address in (None, fact.value)
            if is_at_it and self.names <= _names_in(fact.target):
                return True
        return False


class _Filled(Struct, frozen=True, gc=False):
    fields: list[str]

    def is_among(self, facts: Sequence[Fact]) -> bool:
        return {fact.target for fact in facts if _was_done(Act.SET, fact)}.issuperset(self.fields)


def restates(sentence: str, facts: Sequence[Fact]) -> bool:
    said = _read(sentence.removesuffix("."))
    return said is not None and said.is_among(facts)


@lru_cache(maxsize=4096)
def _read(sentence: str) -> _Acted | _Opened | _Filled | None:
    verb, _, rest = sentence.partition(" ")
    if verb == "Opened" and (said := _PAGE.fullmatch(rest)):
        return _Opened({said["page"], said["site"] or said["page"]}, said["address"])
    if verb == "Filled" and _FIELDS.fullmatch(rest):
        return _Filled(_QUOTED.findall(rest))
    if verb not in _BY_VERB:
        return None
    act, form = _BY_VERB[verb]
    if (said := form.fullmatch(rest)) is None:
        return None
    parts = said.groupdict()
    return _Acted(act, parts.get("target"), _STATES.get(verb, parts.get("value")), parts["record"])


@lru_cache(maxsize=256)
def _names_in(title: str) -> set[str]:
    return {title, *title_parts(title)}


def _was_done(act: Act, fact: Fact) -> bool:
    return fact.action is act and fact.outcome is Outcome.DONE

"""Sentences that say no more than a fact of their step does.

Such a sentence is true if its fact is, and facts are checked exactly. So it is never given to the looser reading of
prose, in which the words of a quoted value could pass for claims.
"""

import re
from collections.abc import Sequence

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
_BY_VERB = {verb: (act, regex(rf"{rest}{_RECORD}\.?")) for verbs, act, rest in _FORMS for verb in verbs.split()}
_STATES = {"Ticked": True, "Unticked": False}
_PAGE = regex(r"“(?P<page>[^“”]+)”(?: (?:on|in) (?P<site>[^“”]+?))?(?: at (?P<address>\S+?))?\.?")
_FIELDS = regex(r"in “[^“”]+”(?:(?:,| and) “[^“”]+”)*\.?")
_QUOTED = regex("“([^“”]+)”")


def restates(sentence: str, facts: Sequence[Fact]) -> bool:
    verb, _, rest = sentence.partition(" ")
    if verb == "Opened":
        return (said := _PAGE.fullmatch(rest)) is not None and any(_is_its_page(said, fact) for fact in facts)
    if verb == "Filled":
        fields = {fact.target for fact in facts if _was_done(Act.SET, fact)}
        return _FIELDS.fullmatch(rest) is not None and fields.issuperset(_QUOTED.findall(rest))
    if verb not in _BY_VERB:
        return False
    act, form = _BY_VERB[verb]
    if (said := form.fullmatch(rest)) is None:
        return False
    parts = said.groupdict()
    target, value, record = parts.get("target"), _STATES.get(verb, parts.get("value")), parts["record"]
    for fact in facts:
        agrees = target in (None, fact.target) and value in (None, fact.value) and record in (None, fact.record)
        if agrees and _was_done(act, fact):
            return True
    return False


def _was_done(act: Act, fact: Fact) -> bool:
    return fact.action is act and fact.outcome is Outcome.DONE


def _is_its_page(said: re.Match[str], fact: Fact) -> bool:
    names = {None, fact.target, *title_parts(fact.target)}
    is_named = said["page"] in names and said["site"] in names
    return is_named and said["address"] in (None, fact.value) and _was_done(Act.OPEN, fact)

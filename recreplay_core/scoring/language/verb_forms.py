"""Tells a verb of the table in any of its forms."""

from functools import lru_cache

from recreplay_core.english import IRREGULAR
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS

BASE_FORMS = frozenset(verb.partition("_")[0] for act in ACTS.values() for verb in f"{act.verbs} {act.loosely}".split())
PHRASAL = frozenset(
    phrase(verb.replace("_", " ")).tokens
    for act in ACTS.values()
    for verb in f"{act.verbs} {act.loosely}".split()
    if "_" in verb
)
ROUTINE = frozenset({"open", "search", "enter", "tick", "copy", "paste", "sign in"})
"""The kinds of act that change nothing by themselves."""


def is_inflected(word: str) -> bool:
    return (len(word) > 4 and word.endswith(("ed", "ing"))) or word in IRREGULAR or word == "used"


def is_conjugated(word: str) -> bool:
    is_known = bool(kinds_of(word)) or word.removesuffix("s") in BASE_FORMS
    return is_known and (word.endswith("s") or is_inflected(word))


@lru_cache(maxsize=4096)
def kinds_of(verb: str) -> list[str]:
    """Those of the whole verb: "sent back" is not "sent", and "force-push" is not "push"."""
    tokens = phrase(verb).tokens
    # "Payment" has the stem of "pay", and is no verb.
    return [] if verb.endswith(("ment", "ion", "al")) else KINDS.get(tokens, [])


KINDS: dict[tuple[str, ...], list[str]] = {}
for _name, _act in ACTS.items():
    for _verb in _act.verbs.split():
        KINDS.setdefault(phrase(_verb.replace("_", " ")).tokens, []).append(_name)

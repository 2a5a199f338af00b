"""Rubric lines that test nothing, or that ask for what never happened."""

from collections.abc import Iterator

from recreplay_core.patterns import regex
from recreplay_core.scoring import Scorer
from recreplay_core.scoring.keywords import KeywordGroup
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.matching import ACT_PREFIX, Keyword, Searchable

_WORD_BREAK = regex(r"_|(?=[A-Z])")
_ANY_ANALYSIS = Searchable("The user did it in a window and then went on to an app with this for that of")


def flaws(scorer: Scorer) -> Iterator[str]:
    steps = scorer.rubric.steps
    if steps and steps.min == 0 and steps.max is None:
        yield "steps cannot fail: it has no min or max. Set one."
    evidence = scorer.grounding.world
    # A describer can leak the names of kinds and roles, so a rubric may forbid them.
    events = evidence.recording.events
    kinds = {f"{event.kind} {_WORD_BREAK.sub(' ', event.kind)}" for event in events}
    known = Searchable(scorer.truth, *evidence.texts, *kinds, *{event.target.role for event in events if event.target})
    recorded = Searchable(*evidence.texts)
    earlier: list[KeywordGroup] = []
    for group in scorer.keywords.groups:
        if group.key != "forbidden" and (loose := group.find(_ANY_ANALYSIS)):
            yield f'{group.name} cannot fail: "{loose.text}" is in any sentence. Use a longer word.'
        elif twin := next((other for other in earlier if _implies(other, group, other is earlier[-1])), None):
            yield f"{group.name} cannot fail unless {twin.name} does. Remove it."
        elif not _forbids_an_act(group) and not any(
            _is_supported(keyword, known, scorer) for keyword in group.keywords
        ):
            words = " or ".join(f'"{keyword.text}"' for keyword in group.keywords)
            # A forbidden word may rightly guard against a wrong count or record.
            remedy = "Check its spelling" if group.key == "forbidden" else "Correct or remove it"
            yield f"{group.name} has no support: neither the recording nor the truth has {words}. {remedy}."
        elif group.key != "forbidden" and not any(_is_anchored(keyword, recorded) for keyword in group.keywords):
            yield f"{group.name} rests on your wording: the recording has none of its words. {_remedy(group)}"
        earlier.append(group)


def _implies(one: KeywordGroup, other: KeywordGroup, adjacent: bool) -> bool:
    """Whether `other` holds whenever `one` does. Order groups may share a step, so neighbours count."""
    if one.key != other.key or (one.key == "order" and not adjacent):
        return False
    if one.key == "forbidden":
        one, other = other, one
    return all(other.find(Searchable(keyword.text)) for keyword in one.keywords)


def _is_supported(keyword: Keyword, known: Searchable, scorer: Scorer) -> bool:
    terms, evidence = phrase(keyword.text).terms, scorer.grounding.world
    told = phrase(scorer.truth).terms
    return (
        bool(keyword.act)
        or keyword.is_in(known)
        or (bool(terms) and all(evidence.holds(term) or term in told for term in terms))
    )


def _forbids_an_act(group: KeywordGroup) -> bool:
    """A verb is forbidden just because nothing in the recording supports it."""
    return group.key == "forbidden" and any(
        sense.endswith(" loosely") for sense in phrase(group.keywords[0].text).senses
    )


def _is_anchored(keyword: Keyword, recorded: Searchable) -> bool:
    return bool(keyword.act) or keyword.is_in(recorded)


def _remedy(group: KeywordGroup) -> str:
    senses = [phrase(keyword.text).senses for keyword in group.keywords]
    fits = {kind: sum((kind in each) + (f"{kind} loosely" in each) for each in senses) for kind in ACTS}
    kind = max(fits, key=fits.__getitem__)
    return f'Add "{ACT_PREFIX}{kind}" to its group.' if fits[kind] else "Add a recorded word to its group."

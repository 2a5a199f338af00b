"""Damage to one fact, which leaves the prose as it is."""

from collections.abc import Callable
from functools import partial

from recreplay_core.analysis import Act, Analysis, Fact, Outcome, edited
from recreplay_core.harness.audit.original import Damage, Original
from recreplay_core.scoring.language.phrases import squashed

_Change = Callable[[Fact, Original], dict[str, object] | None]


def _with_one_changed(change: _Change, original: Original) -> Analysis | None:
    """The last fact that `change` applies to is changed."""
    for index in reversed(range(len(original.steps))):
        facts = original.steps[index].facts or []
        for at, fact in enumerate(facts):
            if update := change(fact, original):
                return original.with_step(index, facts=[*facts[:at], edited(fact, **update), *facts[at + 1 :]])
    return None


def _other_value(fact: Fact, original: Original) -> dict[str, object] | None:
    return (
        {"value": fact.value[:-1] + ("7" if fact.value[-1] != "7" else "1")}
        if isinstance(fact.value, str) and fact.value
        else None
    )


def _other_state(fact: Fact, original: Original) -> dict[str, object] | None:
    return {"value": not fact.value} if isinstance(fact.value, bool) else None


def _other_field(fact: Fact, original: Original) -> dict[str, object] | None:
    others = [label for label in original.filled if label and squashed(label) != squashed(fact.target)]
    return {"target": others[0]} if fact.action is Act.SET and fact.target and others else None


def _other_outcome(fact: Fact, original: Original) -> dict[str, object] | None:
    if fact.action not in (Act.RUN, Act.CLICK):
        return None
    return {"outcome": Outcome.FAILED if fact.outcome is Outcome.DONE else Outcome.DONE}


def _other_record(fact: Fact, original: Original) -> dict[str, object] | None:
    return {"record": "ZQ-90417"} if fact.action in (Act.SET, Act.CLICK) else None


def _other_act(fact: Fact, original: Original) -> dict[str, object] | None:
    return {"action": Act.ATTACH} if fact.action is not Act.ATTACH else None


def _without_a_fact(original: Original) -> Analysis | None:
    world = original.world
    if (index := original.step_citing(world.writes)) is None or original.steps[index].repeats > 1:
        return None
    others_have_facts = any(step.facts for at, step in enumerate(original.steps) if at != index)
    return original.with_step(index, facts=[]) if original.steps[index].facts and others_have_facts else None


FALSE_FACTS: dict[str, Damage] = {
    "fact with a wrong value": partial(_with_one_changed, _other_value),
    "fact with a box reversed": partial(_with_one_changed, _other_state),
    "fact on another field": partial(_with_one_changed, _other_field),
    "fact with a wrong outcome": partial(_with_one_changed, _other_outcome),
    "fact on another record": partial(_with_one_changed, _other_record),
    "fact of another act": partial(_with_one_changed, _other_act),
    "write without a fact": _without_a_fact,
}

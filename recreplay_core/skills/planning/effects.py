"""Marks as changing the steps that may be. A description can guess; a replay must ask first."""

from recreplay_core.describe.rules import words as speech
from recreplay_core.skills.model import Step
from recreplay_core.skills.planning import words

_FIELDS = frozenset({"fill", "choose", "check"})


def mark_possible_changes(steps: list[Step]) -> None:
    filled = False
    for index, step in enumerate(steps, 1):
        label, rest = step.target.label, steps[index:]
        looks = speech.SEARCH.search(label) or speech.SIGN_IN.search(label)
        ends = not rest or bool(step.for_each and rest[0].for_each != step.for_each)
        if step.kind in _FIELDS or step.target.role == "radio":
            filled = not looks
            # With no button after it, the field must be one that saves itself.
            sent_later = any(later.kind in ("click", "press", "menu") for later in rest)
            if filled and not sent_later:
                step.effect = "write"
        elif step.kind == "click" and step.target.role == "button":
            if (filled or ends) and not (
                looks or step.between_rows or (words.ONLY_LEADS_ON.search(label) and not ends)
            ):
                step.effect = "write"
            filled = False
        else:
            filled = False

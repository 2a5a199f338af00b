"""A passing analysis, and what a damage needs to know of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from recreplay_core.analysis import Analysis, Step, edited
from recreplay_core.scoring import Rubric
from recreplay_core.scoring.evidence.world import World

_MOST_FIELDS = 40
"""Each field is looked for in the whole analysis, so a limit keeps the audit linear."""


@dataclass
class Original:
    analysis: Analysis
    world: World
    rubric: Rubric

    @property
    def steps(self) -> list[Step]:
        return self.analysis.steps

    def with_steps(self, steps: list[Step]) -> Analysis:
        return self.analysis.model_copy(update={"steps": steps})

    def with_step(self, index: int, **changes: object) -> Analysis:
        return self.with_steps([*self.steps[:index], edited(self.steps[index], **changes), *self.steps[index + 1 :]])

    def with_intent(self, intent: str) -> Analysis:
        return self.analysis.model_copy(update={"intent": intent})

    def reworded(self, changes: dict[str, str]) -> Analysis:
        """Every mention in the prose is changed, so that it still agrees with itself."""
        pattern = re.compile("|".join(map(_whole, sorted(changes, key=len, reverse=True))))
        change = partial(pattern.sub, lambda found: changes[found[0]])
        steps = [
            edited(step, title=change(step.title), detail=change(step.detail)) if pattern.search(step.text) else step
            for step in self.steps
        ]
        update = {"steps": steps, "intent": change(self.analysis.intent), "title": change(self.analysis.title)}
        return self.analysis.model_copy(update=update)

    def says(self, value: str) -> bool:
        return bool(value.strip() and value in self.text and re.search(_whole(value), self.text))

    def step_citing(self, positions: set[int]) -> int | None:
        """The index of the last step that cites one of these moments."""
        return max(map(self._last_step_citing.__getitem__, self._last_step_citing.keys() & positions), default=None)

    @cached_property
    def _last_step_citing(self) -> dict[int, int]:
        position_of = self.world.position_of
        citations = ((number, index) for index, step in enumerate(self.steps) for number in step.events)
        return {position_of[number]: index for number, index in citations if number in position_of}

    @cached_property
    def text(self) -> str:
        return "\n".join(f"{step.title}\n{step.detail}" for step in self.steps)

    @cached_property
    def filled(self) -> dict[str, list[str]]:
        """By label, what each field held whenever it was left."""
        filled: dict[str, list[str]] = {}
        for entry in self.world.entries:
            if entry.moment.kind in ("typed", "chosen") and not entry.is_draft:
                filled.setdefault(entry.moment.label, []).append(entry.value)
        return {label: values[:_MOST_FIELDS] for label, values in islice(filled.items(), _MOST_FIELDS)}

    @cached_property
    def values(self) -> list[str]:
        """One value of each field that the steps give."""
        firsts = (next(filter(self.says, values), "") for values in self.filled.values())
        return list(dict.fromkeys(filter(None, firsts)))


Damage = Callable[[Original], Analysis | None]
"""Gives None where the analysis offers nothing to damage."""


def _whole(value: str) -> str:
    before = r"(?<!\d)" if value[0].isdigit() else r"(?<![A-Za-z])"
    return before + re.escape(value) + (r"(?!\d)" if value[-1].isdigit() else r"(?![A-Za-z])")

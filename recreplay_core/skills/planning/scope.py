"""The names of a plan as it grows: its inputs, its constants and what its steps read."""

import re
from collections.abc import Iterable
from itertools import count

from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.skills.model import Constant, Input, InputType
from recreplay_core.skills.placeholders import literal, placeholder, rewrite_fixed
from recreplay_core.skills.planning import words
from recreplay_core.skills.planning.values import RECORD_PART, name_of, type_of
from recreplay_core.text import one_line

_EXAMPLES = 3
_LONGEST_EXAMPLE = 120
_SHORTEST_KNOWN = 4


class Scope:
    def __init__(self) -> None:
        self.inputs: list[Input] = []
        self.constants: list[Constant] = []
        self.rows = ""
        """The list that the step being planned repeats for."""
        self._names: set[str] = set()
        self._known: dict[str, tuple[str, str]] = {}
        """By recorded value: its placeholder, and the list outside which it has no meaning."""

    def claim(self, wanted: str) -> str:
        names = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
        name = next(name for name in names if name not in self._names)
        self._names.add(name)
        return name

    def ask(
        self,
        label: str,
        values: Iterable[str],
        kind: InputType | None = None,
        *,
        name: str = "",
        required: bool = True,
        once: bool = False,
    ) -> str:
        """Adds an input, and returns its placeholder. In a loop each row gives it, unless `once`."""
        recorded = list(dict.fromkeys(filter(None, values)))
        kind = kind or type_of(label, recorded)
        name = self.claim(name or name_of(label) or words.UNNAMED.get(kind, kind))
        shown = [] if kind == "secret" else [value for value in recorded if not PLACEHOLDER.search(value)]
        item = Input(
            name=name,
            label=one_line(PLACEHOLDER.sub("…", label), _LONGEST_EXAMPLE) or name.replace("_", " "),
            type=kind,
            examples=[one_line(value, _LONGEST_EXAMPLE) for value in shown[:_EXAMPLES]],
            required=required,
            column_of="" if once else self.rows,
        )
        self.inputs.append(item)
        if recorded and required and kind != "boolean":
            self._known.setdefault(recorded[0], (placeholder(name), item.column_of))
        return placeholder(name)

    def output(self, wanted: str, value: str) -> str:
        name = self.claim(wanted)
        self._known[value.strip()] = (placeholder(name), self.rows)
        return name

    def constant(self, label: str, value: str) -> str:
        if PLACEHOLDER.search(value):
            return self.known(value) or self.ask(label, [value], once=True)
        constant = next((item for item in self.constants if item.value == value), None)
        if constant is None:
            constant = Constant(name=self.claim(name_of(label) or "site"), value=value)
            self.constants.append(constant)
        return placeholder(constant.name)

    def known(self, value: str) -> str:
        """The placeholder that already stands for a recorded value, if any does here."""
        found, rows = self._known.get(value, ("", ""))
        return found if rows in ("", self.rows) else ""

    def fixed(self, text: str) -> str:
        """A template for text that is the same on every run, but for what was masked in it."""
        return rewrite_fixed(literal(text), PLACEHOLDER, self._ask_for_masked)

    def recall(self, text: str) -> str:
        """A template for the text, in which values met earlier are placeholders. Masked values become inputs."""
        values = [value for value in self._known if len(value) >= _SHORTEST_KNOWN and value in text]
        template = literal(text)
        for value in sorted(filter(self.known, values), key=len, reverse=True):
            pattern = re.compile(rf"(?<![A-Za-z\d]){re.escape(value)}(?![A-Za-z\d])")
            template = rewrite_fixed(template, pattern, lambda found: self.known(found[0]))
        return rewrite_fixed(template, PLACEHOLDER, self._ask_for_masked)

    def generalise(self, text: str, where: str) -> str:
        """As `recall`, and each date or id in the text becomes an input."""

        def ask(found: re.Match[str]) -> str:
            name = found.lastgroup or ""
            kind: InputType = "date" if name == "date" else "text"
            return self.known(found[0]) or self.ask(f"The {name} in {where}", [found[0]], kind, name=name)

        return rewrite_fixed(self.recall(text), RECORD_PART, ask)

    def _ask_for_masked(self, found: re.Match[str]) -> str:
        return self.known(found[0]) or self.ask(found[1].replace("_", " ").capitalize(), [found[0]])

"""The names of a plan as it grows: its inputs, its constants and what its steps read."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count, takewhile

from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording.ids import rewrite_record_parts
from recreplay_core.skills.model import ANY_TEXT, Constant, Input, InputType
from recreplay_core.skills.placeholders import literal, placeholder, rewrite_fixed
from recreplay_core.skills.planning import vocabulary
from recreplay_core.skills.planning.values import input_name, type_of
from recreplay_core.text import one_line

_EXAMPLES = 3
_LONGEST_EXAMPLE = 120
_SHORTEST_RECALLED = 4
"""A shorter value is too likely to turn up in other text by chance."""
_WORD_OR_MARK = regex(r"\w+(?:[-/.:]\w+)*|.", re.DOTALL | re.ASCII)


class Scope:
    def __init__(self) -> None:
        self.inputs: list[Input] = []
        self.constants: list[Constant] = []
        self.rows = ""
        """The list that the step being planned repeats for."""
        self._names: set[str] = set()
        self._known: dict[str, tuple[str, str]] = {}
        """By recorded value: its placeholder, and the list outside which it has no meaning."""
        self._changeable: set[str] = set()
        """Recorded values that another run will not share."""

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
        name = self.claim(input_name(name or label) or vocabulary.UNNAMED.get(kind, kind))
        shown = [] if kind == "secret" else [value for value in recorded[:_EXAMPLES] if not PLACEHOLDER.search(value)]
        item = Input(
            name=name,
            label=short(label, _LONGEST_EXAMPLE) or name.replace("_", " "),
            type=kind,
            examples=[one_line(value, _LONGEST_EXAMPLE) for value in shown],
            required=required,
            column_of="" if once else self.rows,
        )
        self.inputs.append(item)
        if recorded and kind != "boolean":
            self._changeable.update(recorded[:_EXAMPLES])
            if required:
                self._known.setdefault(recorded[0], (placeholder(name), item.column_of))
        return placeholder(name)

    def output(self, wanted: str, value: str) -> str:
        name = self.claim(wanted)
        self._known[value.strip()] = (placeholder(name), self.rows)
        self._changeable.add(value.strip())
        return name

    def constant(self, label: str, value: str) -> str:
        if PLACEHOLDER.search(value):
            return self.known(value) or self.ask(label, [value], once=True)
        constant = next((item for item in self.constants if item.value == value), None)
        if constant is None:
            constant = Constant(name=self.claim(input_name(label) or "site"), value=value)
            self.constants.append(constant)
        return placeholder(constant.name)

    def known(self, value: str) -> str:
        """The placeholder that already stands for a recorded value, if any does here."""
        found, rows = self._known.get(value, ("", ""))
        return found if rows in ("", self.rows) else ""

    def holds_a_value(self, text: str) -> bool:
        """Whether the text has something in it that another run will not share."""
        return bool(PLACEHOLDER.search(text)) or _rewrite_values(text, self._changeable, lambda _: "") != text

    def fixed(self, text: str) -> str:
        """A template for text that is the same on every run, but for what was masked in it."""
        return self._with_masked_as_inputs(literal(text))

    def recall(self, text: str) -> str:
        """A template for the text, in which values met earlier are placeholders. Masked values become inputs."""
        values = [value for value in self._known if len(value) >= _SHORTEST_RECALLED and self.known(value)]
        return self._with_masked_as_inputs(_rewrite_values(literal(text), values, self.known))

    def generalise(self, text: str, where: str) -> str:
        """As `recall`, and each date or id in the text becomes an input."""

        def ask(kind: str, part: str) -> str:
            if kind == "version" and part.startswith("v") and self.known(part[1:]):
                return f"v{self.known(part[1:])}"
            typed_as: InputType = "date" if kind == "date" else "text"
            return self.known(part) or self.ask(f"The {kind} in {where}", [part], typed_as, name=kind)

        return rewrite_fixed(self.recall(text), partial(rewrite_record_parts, rewrite=ask))

    def varying(self, texts: Sequence[str], ask: Callable[[list[str]], str]) -> str:
        """The words that every round's text starts and ends with stay, and what lies between is asked for."""
        split = [_WORD_OR_MARK.findall(text) for text in texts]
        room = max(0, min(map(len, split)) - 1)
        head = min(_shared_start(split), room)
        tail = min(_shared_start([pieces[::-1] for pieces in split]), room - head)
        middles = ["".join(pieces[head : len(pieces) - tail]) for pieces in split]
        start, end = "".join(split[0][:head]), "".join(split[0][len(split[0]) - tail :])
        return self.fixed(start) + ask(middles) + self.fixed(end)

    def steady_part(self, text: str, records: Iterable[str] = ()) -> str:
        """What every run should show of this text. The rest is ANY_TEXT, since an app may reword a value."""
        text = _rewrite_values(
            literal(PLACEHOLDER.sub(ANY_TEXT, text)), {*self._changeable, *records}, lambda _: ANY_TEXT
        )
        text = rewrite_fixed(text, partial(rewrite_record_parts, rewrite=lambda kind, part: ANY_TEXT))
        return rewrite_fixed(text, partial(re.sub, r"\d+(?:[.,]\d+)*", ANY_TEXT))

    def _with_masked_as_inputs(self, template: str) -> str:
        def ask(found: re.Match[str]) -> str:
            return self.known(found[0]) or self.ask(found[1].replace("_", " ").capitalize(), [found[0]])

        return rewrite_fixed(template, partial(PLACEHOLDER.sub, ask))


def short(text: str, limit: int = 80) -> str:
    """Recorded text for a reader, on one line and with no mark of masking."""
    return one_line(PLACEHOLDER.sub("…", text), limit)


def _shared_start(sequences: list[list[str]]) -> int:
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*sequences, strict=False)))


def _rewrite_values(template: str, values: Iterable[str], rewrite: Callable[[str], str]) -> str:
    """Whole words only, and the longest value first."""
    present = sorted((value for value in values if value and value in template), key=len, reverse=True)
    if not present:
        return template
    pattern = re.compile(rf"(?<![A-Za-z\d])(?:{'|'.join(map(re.escape, present))})(?![A-Za-z\d])")
    return rewrite_fixed(template, partial(pattern.sub, lambda found: rewrite(found[0])))

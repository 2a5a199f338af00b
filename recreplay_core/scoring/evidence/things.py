"""The values and items that the person handled, and which of them could be taken for one another."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.roles import TEXT_ROLES
from recreplay_core.scoring.evidence.entries import Entry
from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.language.phrases import GENERIC, PUNCTUATION, phrase
from recreplay_core.scoring.language.tokens import DATE, FUNCTION

Tokens = tuple[str, ...]

_ASIDE = regex(r"[(（][^()（）]*[)）]")
CELL = regex(r"\b[A-Z]{1,2}[1-9]\d{0,4}\b")
_LONGEST_VALUE = 200
_SHAPES = regex(
    r"(?P<name>[A-Z][a-zà-ÿ]+(?: [A-Z][a-zà-ÿ]+){1,2})|(?P<file>[^/\n]{1,80}\.[a-z]{2,4})|(?P<id>[A-Z]+-?\d[\w-]*)"
)
_FIELD_ROLES = frozenset({*TEXT_ROLES, "AXPopUpButton"})
_ITEM_ROLES = frozenset({"AXLink", "AXRow", "AXCell", "AXStaticText", "AXImage", "AXGroup"})


class Thing(Struct, gc=False, eq=False):
    text: str
    tokens: Tokens
    moment: Moment
    slot: tuple[str, ...]
    """Its field, list or column. Things in one slot take turns."""
    row: int | None = None
    """Equal for the things of one record."""
    entry: Entry | None = None
    line: int | None = None
    """Which line of a table within its form, such as an invoice's items."""

    @property
    def shape(self) -> str:
        """Whether it looks like a name, a file or an id, if any."""
        found = _SHAPES.fullmatch(self.text)
        return (found.lastgroup or "") if found else ""

    @property
    def marks(self) -> frozenset[str]:
        said = phrase(self.text)
        return said.specific or said.terms

    @property
    def was_kept(self) -> bool:
        return self.entry is None or self.entry.fate != "abandoned"


class Things:
    def __init__(self, evidence: Evidence) -> None:
        self.named: dict[Tokens, list[Thing]] = {}
        self.at: dict[int, list[Thing]] = {}
        self.held: dict[Tokens, set[Tokens]] = {}
        """By a field's label, every value that it held."""
        self.labels: dict[Tokens, str] = {}
        self.rows: dict[tuple[str, ...], tuple[int | None, ...]] = {}
        """By slot, the first two records for which it was filled: enough to tell whether it recurs."""
        self.boxes: dict[Tokens, list[Moment]] = {}
        for entry in evidence.entries:
            self._add_entry(entry)
        _number_lines([things[0] for things in self.at.values() if things[0].was_kept and things[0].row is not None])
        for moment in evidence.moments:
            if moment.kind == "toggle" and (label := tokens_of_value((box := _named_by_its_row(moment)).label)):
                self.boxes.setdefault(label, []).append(box)
            elif moment.kind == "attach" and moment.position in evidence.called_off:
                continue
            elif moment.kind in ("click", "selected", "menu", "drag", "copy", "attach"):
                for thing in _items(moment):
                    self._add(thing)
        for box in _boxes_as_saved(evidence):
            self.boxes.setdefault(tokens_of_value(box.label), [box])
        self.cells: dict[Tokens, set[str]] = {}
        """By a value, the spreadsheet cells that held it."""
        for moment in evidence.moments:
            if moment.value and CELL.fullmatch(moment.label):
                self.cells.setdefault(tokens_of_value(moment.value), set()).add(moment.label)
        self.short_labels = _short_forms(list(self.held))
        """Each word that only one label has, such as "due" for "Due date"."""
        people: list[Tokens] = [
            tokens for tokens, (thing, *_) in self.named.items() if len(tokens) == 2 and thing.shape == "name"
        ]
        self.short_names = _short_forms(people)

    def _add_entry(self, entry: Entry) -> None:
        moment, value = entry.moment, tokens_of_value(entry.value)
        if not (value and phrase(entry.value).terms):
            return
        is_a_field = moment.kind in ("typed", "chosen")
        slot = ("field", moment.place, moment.label) if is_a_field else ("choice", moment.place, entry.value)
        self._add(Thing(entry.value, value, moment, slot, entry.row if is_a_field else None, entry))
        if is_a_field and (label := phrase(_ASIDE.sub("", moment.label))).terms:
            self.held.setdefault(label.tokens, set()).add(value)
            self.labels[label.tokens] = moment.label
            if added := _added_lines(moment):
                self._add(Thing(added, tokens_of_value(added), moment, slot, entry.row, entry))
                self.held[label.tokens].add(tokens_of_value(added))

    def _add(self, thing: Thing) -> None:
        self.named.setdefault(thing.tokens, []).append(thing)
        self.at.setdefault(thing.moment.position, []).append(thing)
        if thing.was_kept and thing.row not in (rows := self.rows.get(thing.slot, ())):
            self.rows[thing.slot] = (*rows, thing.row)[:2]


def tokens_of_value(value: str) -> Tokens:
    tokens = phrase(value).tokens[:_LONGEST_VALUE]
    while tokens and tokens[-1] in PUNCTUATION:
        tokens = tokens[:-1]
    # A date is the same date without its year.
    return tokens[:1] if len(tokens) == 2 and tokens[0][0] == DATE else tokens


def _named_by_its_row(box: Moment) -> Moment:
    """A row's box often has no label, and a person then calls it by the row's id."""
    target = box.event.target
    cells = target.row.split("\t")[:2] if target and not label_of(target) else []
    return next((replace(box, label=cell) for cell in cells if len(cell) > 2 and cell.isdecimal()), box)


def _boxes_as_saved(evidence: Evidence) -> Iterator[Moment]:
    """Each box of a saved form, as if it had been left so by a click. The last save comes first."""
    for commit in reversed(evidence.commits):
        for field in commit.moment.event.form:
            if field.role == "AXCheckBox" and phrase(label := label_of(field)).specific:
                yield replace(
                    commit.moment, kind="toggle", label=label, event=replace(commit.moment.event, target=field)
                )


def untouched_fields(evidence: Evidence) -> dict[Tokens, str]:
    """The labels of the fields that were seen and never changed."""
    entered = {entry.value for entry in evidence.entries}
    # Some recorders name a filled field by its value.
    labels = {moment.label for moment in evidence.moments if moment.kind == "focus"} - entered
    forms = (field for moment in evidence.moments for field in moment.event.form if field.role in _FIELD_ROLES)
    labels.update(label_of(field) for field in forms if field.value not in entered)
    touched = frozenset().union(*[phrase(label).terms for label in {entry.moment.label for entry in evidence.entries}])
    said = (phrase(label) for label in labels)
    return {each.tokens: each.text for each in said if each.terms and each.terms.isdisjoint(touched)}


def _added_lines(moment: Moment) -> str:
    """A long text is told by what was added to it."""
    before = moment.before.rstrip()
    added = moment.value.removeprefix(f"{before}\n").strip()
    return added if before and moment.value.startswith(f"{before}\n") and phrase(added).specific else ""


def _number_lines(entered: list[Thing]) -> None:
    """Fields that one form has several times are a table, if they were all filled equally often."""
    forms: dict[int | None, dict[tuple[str, ...], list[Thing]]] = {}
    for thing in entered:
        if thing.moment.label:
            forms.setdefault(thing.row, {}).setdefault(thing.slot, []).append(thing)
    for form in forms.values():
        columns = [column for column in form.values() if len(column) > 1]
        is_a_table = len(columns) > 1 and len(set(map(len, columns))) == 1
        for line, things in enumerate(zip(*columns, strict=True)) if is_a_table else ():
            for thing in things:
                thing.line = line


def _items(moment: Moment) -> Iterator[Thing]:
    """What was copied, the cells of a clicked row, and the names, files and ids that were picked from a list."""
    row = moment.event.target.row if moment.event.target else ""
    cells = (moment.value if moment.kind == "copy" else row).split("\t")
    for column, cell in enumerate(cells):
        if cell and (tokens := tokens_of_value(cell)) and phrase(cell).specific:
            slot = (moment.kind, moment.place, str(column))
            yield Thing(cell, tokens, moment, slot, -moment.position if len(cells) > 1 else None)
    if moment.kind != "click" or moment.role in _ITEM_ROLES:
        for text in moment.value.split("\n") if moment.kind == "attach" else [moment.label]:
            if _SHAPES.fullmatch(text) and phrase(text).terms.isdisjoint(GENERIC):
                yield Thing(text, tokens_of_value(text), moment, ("item", moment.place, moment.window))


def _short_forms(wholes: list[Tokens]) -> dict[Tokens, Tokens]:
    owners: dict[str, list[Tokens]] = {}
    for whole in wholes:
        for token in set(whole) if len(whole) > 1 else whole:
            owners.setdefault(token, []).append(whole)
    return {
        (token,): whole
        for token, (whole, *others) in owners.items()
        if not others and len(whole) > 1 and len(token) > 2 and token.isalpha()
        if token not in GENERIC and token not in FUNCTION
    }

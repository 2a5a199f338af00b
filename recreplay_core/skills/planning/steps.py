"""Turns each part of the outline into steps."""

from msgspec.structs import replace

from recreplay_core.describe.rules import words as speech
from recreplay_core.describe.rules.places import Spot, app_kind, is_web, kind_of, page_name
from recreplay_core.describe.rules.task import Action, Loop, Status, Verb
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording import Element
from recreplay_core.skills.model import InputType, Step, StepKind, Surface, Target
from recreplay_core.skills.placeholders import names_in, placeholder
from recreplay_core.skills.planning import words
from recreplay_core.skills.planning.addresses import address_of, site_of
from recreplay_core.skills.planning.commands import command_of
from recreplay_core.skills.planning.labels import item, label_of, role_of
from recreplay_core.skills.planning.outline import Part, is_row_data
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.skills.planning.values import RECORD_PART, name_of
from recreplay_core.text import one_line

_KINDS: dict[str, StepKind] = {
    Verb.CLICK: "click", Verb.CONTEXT: "click", Verb.MENU: "menu", Verb.ENTER: "fill", Verb.CHOOSE: "choose",
    Verb.TOGGLE: "check", Verb.SUBMIT: "press", Verb.KEYS: "press", Verb.DRAG: "drag", Verb.SELECT: "select",
    Verb.COPY: "copy", Verb.PASTE: "paste", Verb.RUN: "run", Verb.SEE: "look",
}  # fmt: skip
_LEADS_TO_A_PAGE = frozenset({Verb.CLICK, Verb.SUBMIT, Verb.MENU})
_ROUNDS_TO_BE_STEADY = 3
_SHOWN = 80


class StepPlanner:
    def __init__(self, parts: list[Part]) -> None:
        self.scope = Scope()
        self.steps: list[Step] = []
        self.starts: list[tuple[float, int]] = []
        """When each part began in the recording, and the number of its step."""
        self._lists: dict[Loop | None, str] = {None: ""}
        self._switches: dict[Part, str] = {}
        self._outputs: dict[int, str] = {}
        self._pasted_in = {id(part.first.source): part.first.label for part in parts if part.first.source}
        """By copy: the label of the field that it went to."""
        self._runs: list[tuple[Step, str]] = []
        self._here = Spot()
        self._seen: set[Spot] = set()
        self._last: Action | None = None

    def add(self, part: Part) -> None:
        if part.loop not in self._lists:
            self._lists[part.loop] = self.scope.claim("rows")
        self.scope.rows, action = self._lists[part.loop], part.first
        if action.verb == Verb.VISIT:
            self._visit(part)
        else:
            self._copy_source(part)
            self._go_to(part, [one.spot for one in part.rounds.values()])
            self._act(part)
        self.starts.append((action.time, max(1, len(self.steps))))
        self._last = action

    def _visit(self, part: Part) -> None:
        spots, last = [action.spot for action in part.rounds.values()], self._last
        loaded_late = last and last.verb in _LEADS_TO_A_PAGE and not last.arrival and last.spot.site == spots[0].site
        if loaded_late:
            self._arrive(spots[0])
        elif spots[0] != self._here or part.loop:
            self._open(part, spots)

    def _go_to(self, part: Part, spots: list[Spot]) -> None:
        if spots[0].site != self._here.site and part.first.verb != Verb.RUN and _surface(spots[0]) != "terminal":
            self._open(part, spots)
        self._arrive(spots[0])

    def _open(self, part: Part, spots: list[Spot]) -> None:
        spot = spots[0]
        still_open = spot in self._seen and spot.site != self._here.site and part.first.verb != Verb.VISIT
        address = address_of(spots, self.scope) if spot.url and not still_open else ""
        self._step(part, "open", spot, value=address)
        self._arrive(spot)

    def _arrive(self, spot: Spot) -> None:
        self._here = spot
        self._seen.add(spot)

    def _step(self, part: Part, kind: StepKind, spot: Spot, *, value: str = "") -> Step:
        page = one_line(PLACEHOLDER.sub("…", page_name(spot)), _SHOWN) if kind != "run" else ""
        step = Step(
            kind=kind,
            surface="terminal" if kind == "run" else _surface(spot),
            effect="read",
            target=Target(app=spot.app, page=page, site=site_of(spot, self.scope) if kind != "run" else ""),
            value=value,
            for_each=self.scope.rows,
            when=self._switch(part),
            between_rows=part.between_rows,
        )
        self.steps.append(step)
        return step

    def _switch(self, part: Part) -> str:
        if part.branch is None:
            return ""
        if part.branch not in self._switches:
            label = part.branch.first.label or part.branch.first.value
            asked = self.scope.ask(f"Whether to do “{label}” for this row", [], "boolean", name=name_of(label))
            self._switches[part.branch] = names_in(asked)[0]
        return self._switches[part.branch]

    def _copy_source(self, part: Part) -> None:
        """A copy that went straight into a field has no move of its own."""
        source = part.first.source
        if source and id(source) not in self._outputs and not is_row_data(part, source):
            copies = {number: action.source for number, action in part.rounds.items() if action.source}
            copy = Part(copies, part.loop, part.branch)
            self._go_to(copy, [action.spot for action in copies.values()])
            self._act(copy)

    def _act(self, part: Part) -> None:
        action = part.first
        if action.verb == Verb.MENU and action.spot.url and action.role == "AXMenuButton":
            # A menu in a web page is no more than a button and an item.
            self._act(
                Part({0: replace(action, verb=Verb.CLICK, label=action.typed, writes=False)}, part.loop, part.branch)
            )
            action = replace(action, verb=Verb.CLICK, target=Element("AXMenuItem"))
            part = Part(dict.fromkeys(part.rounds, action), part.loop, part.branch)
        sees_a_field = action.verb == Verb.SEE and action.label
        step = self._step(part, "fill" if sees_a_field else _KINDS[action.verb], action.spot)
        if action.label or action.verb not in (Verb.KEYS, Verb.COPY, Verb.SELECT):
            step.target.role = "menuitem" if action.verb == Verb.MENU else role_of(action)
        if action.verb != Verb.KEYS and (action.verb != Verb.COPY or step.target.role not in ("", "text")):
            step.target.label = label_of(part, self._last, self.scope)
        step.value = self._value(part, step)
        step.note = _note(action)
        in_document = kind_of(action.spot) in speech.WRITTEN_IN and action.role != "AXTextField"
        edits_a_document = step.kind == "fill" and in_document
        if edits_a_document or any(one.writes for one in part.rounds.values()):
            step.effect = "write"
        if action.arrival and action.verb != Verb.DRAG:
            self._arrive(action.arrival)

    def _value(self, part: Part, step: Step) -> str:
        action, values = part.first, [one.value for one in part.rounds.values()]
        match step.kind:
            case "fill" | "choose" | "paste":
                return self._entered(part, step, values)
            case "check":
                return self._state(part, step)
            case "click":
                return "right" if action.verb == Verb.CONTEXT else "double" if action.status == Status.DOUBLE else ""
            case "press":
                return self.scope.fixed(action.value) or "return"
            case "menu" if role_of(action) != "menuitem" and role_of(action) != "button" and action.typed:
                return item([one.typed for one in part.rounds.values()], "item", self.scope)
            case "menu":
                return self.scope.fixed(action.typed)
            case "drag":
                return item(values, "destination", self.scope) if action.value else ""
            case "run":
                return self._command(step, action, values)
        if step.kind == "select" and not action.label:
            step.kind = "look"
        if step.kind in ("copy", "look"):
            step.example = one_line(PLACEHOLDER.sub("…", action.value), _SHOWN)
        if step.kind == "copy":
            name = name_of(self._pasted_in.get(id(action), "")) or "copied"
            step.output = self._outputs[id(action)] = self.scope.output(name, action.value)
        return ""

    def _entered(self, part: Part, step: Step, values: list[str]) -> str:
        action = part.first
        copied = placeholder(name) if (name := self._outputs.get(id(action.source))) else ""
        if copied and action.source and action.value.strip() == action.source.value.strip():
            return copied
        if not any(values):
            return ""
        is_unique = PLACEHOLDER.fullmatch(action.value) or (
            RECORD_PART.fullmatch(action.value) and _is_id(action.value)
        )
        if is_unique and (known := self.scope.known(action.value)):
            return known
        kind: InputType | None = "choice" if step.kind == "choose" and not action.typed else None
        steady = len(values) >= _ROUNDS_TO_BE_STEADY and len(set(values)) == 1 and part.in_every_round
        label = "" if names_in(step.target.label) else action.label
        if copied:
            label = f"{label or 'Text'} (it includes {copied})"
        if self._last and self._last.verb in (Verb.MENU, Verb.CLICK) and words.RENAME.match(self._last.label):
            label = "New name"
        return self.scope.ask(label, values, kind, required=part.in_every_round, once=steady)

    def _state(self, part: Part, step: Step) -> str:
        action = part.first
        said_always = any(words.ALWAYS.search(note.text) for note in action.notes)
        if said_always or names_in(step.target.label) or words.ALWAYS_TICKED.search(action.label):
            return action.value
        states = ["true" if one.value == "on" else "false" for one in part.rounds.values()]
        return self.scope.ask(action.label, states, "boolean", required=part.in_every_round)

    def _command(self, step: Step, action: Action, commands: list[str]) -> str:
        # An id that an earlier command printed is that command's result, and nobody could give it beforehand.
        for found in RECORD_PART.finditer(action.value):
            printer = next((run for run, output in self._runs if found[0] in output and not run.output), None)
            if printer and _is_id(found[0]) and not self.scope.known(found[0]) and printer.for_each == step.for_each:
                printer.output, printer.example = self.scope.output(found.lastgroup or "id", found[0]), found[0]
        self._runs.append((step, action.terminal.output if action.terminal else ""))
        return command_of(commands, self.scope)


def _is_id(value: str) -> bool:
    found = RECORD_PART.fullmatch(value)
    return found is not None and found.lastgroup in ("id", "commit") and not value.isdigit()


def _surface(spot: Spot) -> Surface:
    kind = app_kind(spot.app)
    return (
        "browser" if is_web(spot) else "terminal" if kind == "terminal" else "files" if kind == "files" else "desktop"
    )


def _note(action: Action) -> str:
    if action.status == Status.INFERRED:
        return "The recording implies this step but does not show it: check where the text belongs."
    return "An earlier try failed in the recording, and this form worked." if action.status == Status.RETRY else ""

"""Turns each part of the outline into steps."""

from msgspec.structs import replace

from recreplay_core.recording.labels import label_of
from recreplay_core.skills.model import MENU_SEPARATOR, Step, StepKind, Surface, Target
from recreplay_core.skills.placeholders import names_in, placeholder
from recreplay_core.skills.planning.addresses import address_of
from recreplay_core.skills.planning.arguments import Commands
from recreplay_core.skills.planning.checks import require, shown_after
from recreplay_core.skills.planning.entries import Entries
from recreplay_core.skills.planning.outline import Part, is_given
from recreplay_core.skills.planning.scope import Scope, short
from recreplay_core.skills.planning.targets import Targets
from recreplay_core.skills.planning.values import input_name, type_of
from recreplay_core.task.model import NO_TARGET, PRESSES, Action, Goal, Loop, Purpose, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot

_KINDS: dict[Verb, StepKind] = {
    Verb.CLICK: "click", Verb.CONTEXT: "click", Verb.PICK: "click", Verb.MENU: "click", Verb.ENTER: "fill",
    Verb.CHOOSE: "choose", Verb.TOGGLE: "check", Verb.ATTACH: "attach", Verb.SUBMIT: "press", Verb.KEYS: "press",
    Verb.ANSWER: "answer", Verb.DRAG: "drag", Verb.SELECT: "select", Verb.COPY: "copy", Verb.PASTE: "paste",
    Verb.RUN: "run", Verb.SEE: "fill",
}  # fmt: skip
_SURFACES: dict[AppKind, Surface] = {AppKind.TERMINAL: "terminal", AppKind.FILES: "files"}


class StepPlanner:
    def __init__(self, goal: Goal, parts: list[Part]) -> None:
        self.scope = Scope()
        self.targets = Targets(goal, self.scope)
        self.steps: list[Step] = []
        self.numbers: dict[Action, int] = {}
        """For the first round's actions: the number of the step that does each."""
        self.entries = Entries(goal, parts, self.scope)
        self._commands = Commands(self.scope)
        self._lists: dict[Loop | None, str] = {None: ""}
        self._switches: dict[Part, str] = {}
        self._pasted_in = {part.first.source: part.first.label for part in parts}
        self._here = Spot()
        self._seen: set[Spot] = set()
        self._last: Action | None = None

    def add(self, part: Part) -> None:
        if part.loop not in self._lists:
            self._lists[part.loop] = self.scope.claim("rows")
        self.scope.rows, action = self._lists[part.loop], part.first
        if action.verb is Verb.VISIT:
            self._visit(part)
        else:
            self._copy_source(part)
            self._go_to(part)
            self._hover(part)
            self._act(part)
        self.numbers[action] = max(1, len(self.steps))
        for assertion in action.assertions:
            require(self._step(part, "expect", self.targets.place(self._here, assertion.pane)), assertion, self.scope)
        self._last = action

    def _visit(self, part: Part) -> None:
        spot, last = part.first.spot, self._last
        pressed = last is not None and last.verb in PRESSES and last.arrival is None
        if part.first.is_entered:
            self._open(part)
        elif last and pressed and (last.spot.site == spot.site or self._is_new_tab(part.first)):
            self._arrive(spot)
        elif spot != self._here or part.loop:
            self._open(part)

    def _go_to(self, part: Part) -> None:
        action = part.first
        is_elsewhere = action.spot.site != self._here.site and not (self.steps and self._is_new_tab(action))
        if is_elsewhere and _surface(action) != "terminal":
            self._open(part)
        self._arrive(action.spot)

    def _is_new_tab(self, action: Action) -> bool:
        """Such a tab or frame is opened by the page, and opening its address would leave the page behind."""
        return action.pane is not None and all(step.target.tab != action.pane.tab for step in self.steps)

    def _open(self, part: Part) -> None:
        action, spot = part.first, part.first.spot
        still_open = spot in self._seen and spot.site != self._here.site and action.verb is not Verb.VISIT
        step = self._step(part, "open", self.targets.place(spot, action.pane))
        step.sign_in = False
        if spot.url and not still_open:
            step.value = address_of([one.spot for one in part.actions], self.scope)
        elif spot.kind in WRITTEN_IN and spot not in self._seen and type_of("", [spot.page]) == "path":
            step.value = self.scope.ask("The file to work on", [spot.page], "path", name="file")
            self.targets.opened.add(spot.page)
            step.target.page = ""
        self._arrive(spot)

    def _arrive(self, spot: Spot) -> None:
        self._here = spot
        self._seen.add(spot)

    def _step(self, part: Part, kind: StepKind, target: Target) -> Step:
        step = Step(kind=kind, surface=_surface(part.first), effect="read", target=target, for_each=self.scope.rows)
        step.when, step.between_rows = self._switch(part), part.between_rows
        step.sign_in = part.first.purpose is Purpose.SIGN_IN
        self.steps.append(step)
        return step

    def _switch(self, part: Part) -> str:
        if part.branch is None:
            return ""
        if part.branch not in self._switches:
            label = part.branch.first.label or part.branch.first.value or "unnamed click"
            asked = self.scope.ask(f"Whether to do “{label}” for this row", [], "boolean", name=label)
            self._switches[part.branch] = names_in(asked)[0]
        return self._switches[part.branch]

    def _copy_source(self, part: Part) -> None:
        """A copy that went straight into a field has no move of its own."""
        source = part.first.source
        if source and source not in self.entries.copies and not is_given(part):
            sources = {number: one.source for number, one in part.rounds.items() if one.source}
            copy = Part(sources, part.loop, branch=part.branch)
            self._go_to(copy)
            self._act(copy)
            self.numbers[source] = len(self.steps)

    def _hover(self, part: Part) -> None:
        for event in part.first.hovers:
            control = event.target or NO_TARGET
            hover = Action(Verb.CLICK, part.first.spot, [], 0, label_of(control), "", control, event.pane)
            self._step(part, "hover", self.targets.control([hover]))

    def _act(self, part: Part) -> None:
        action = part.first
        step = self._menu(part) if action.verb is Verb.MENU else self._step(part, _KINDS[action.verb], self._on(part))
        self._give_value(part, step)
        step.times = action.times
        if action.is_inferred:
            step.note = "The recording implies this step but does not prove it: check that it belongs."
        if any(one.writes for one in part.actions):
            step.effect = "write"
        if step.kind != "run" and (step.effect == "write" or step.sign_in):
            step.shows = shown_after(part.actions, self.targets.records, self.scope)
        if action.arrival:
            self._arrive(action.arrival)

    def _on(self, part: Part) -> Target:
        action = part.first
        if action.verb is Verb.RUN:
            return Target(app=action.spot.app)
        if action.verb not in (Verb.KEYS, Verb.ANSWER):
            return self.targets.control(part.actions, self._last)
        target = self.targets.place(action.spot, action.pane)
        if action.verb is Verb.ANSWER:
            target.label = self.scope.steady_part(action.label, self.targets.records)
        return target

    def _menu(self, part: Part) -> Step:
        """In a page, a menu is no more than its clicks. An app's own is one step, with the whole path."""
        action = part.first
        alike = [one for one in part.actions if len(one.path) == len(action.path)]
        levels = [list(level) for level in zip(*(one.path for one in alike), strict=True)]
        if action.spot.is_web:
            for level in levels:
                self._step(part, "click", self.targets.control(level)).value = _mouse_button(level[0])
            return self._step(part, "click", self.targets.control(part.actions))
        on_item = levels.pop(0) if levels and levels[0][0].verb is Verb.CONTEXT else []
        step = self._step(part, "menu", self.targets.place(action.spot))
        path = MENU_SEPARATOR.join(filter(None, [*(level[0].label for level in levels), action.label]))
        step.target.role, step.target.label = "menuitem", self.scope.generalise(path, f"the menu item “{path}”")
        if on_item and on_item[0].label:
            step.value = self.targets.control([replace(one, verb=Verb.CLICK) for one in on_item]).label
        return step

    def _give_value(self, part: Part, step: Step) -> None:
        action, scope = part.first, self.scope
        if action.verb in (Verb.SEE, Verb.SELECT) and not action.label:
            step.kind, step.example = "look", short(action.value)
        match step.kind:
            case "fill" | "choose" | "paste":
                self.entries.enter(part, step)
            case "check":
                self.entries.tick(part, step)
            case "attach":
                self.entries.attach(part, step)
            case "run":
                self._commands.plan(part.actions, step)
            case "click":
                step.value = _mouse_button(action)
            case "press":
                step.value = scope.fixed(action.value) if action.verb is Verb.KEYS else "return"
            case "answer":
                step.value = "accept" if action.checked else "dismiss"
                step.note = "" if action.checked else "The recording does not show the answer: it may be accept."
                step.reply = action.value and scope.ask(action.label, [one.value for one in part.actions])
            case "drag" if action.value or step.surface == "files":
                if step.surface == "files" and not action.label:
                    step.target.label = scope.ask("The file to move", [], name="file to move")
                step.value = self.targets.item([one.value for one in part.actions], "destination")
            case "copy":
                step.example = short(action.value)
                step.output = scope.output(input_name(self._pasted_in.get(action, "")) or "copied", action.value)
                self.entries.copies[action] = placeholder(step.output)


def _mouse_button(click: Action) -> str:
    if click.verb is Verb.CONTEXT:
        return "right"
    return "double" if click.clicks > 1 else ""


def _surface(action: Action) -> Surface:
    if action.verb is Verb.RUN:
        return "terminal"
    return "browser" if action.spot.is_web else _SURFACES.get(action.spot.kind, "desktop")

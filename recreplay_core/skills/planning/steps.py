"""Turns each part of the outline into steps."""

from msgspec.structs import replace

from recreplay_core.patterns import regex
from recreplay_core.recording import Event
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.model import Expectation, Tone
from recreplay_core.skills.model import ANY_TEXT, MENU_SEPARATOR, Shown, Step, StepKind, Surface, Target
from recreplay_core.skills.placeholders import names_in, placeholder
from recreplay_core.skills.planning import entries
from recreplay_core.skills.planning.arguments import plan_command
from recreplay_core.skills.planning.outline import Part, is_given
from recreplay_core.skills.planning.scope import Scope, short, type_of
from recreplay_core.skills.planning.targets import address_of, control_of, item_named, place_of, steady_path
from recreplay_core.task.acceptance import Sign, sign_after
from recreplay_core.task.changes import changes_in
from recreplay_core.task.model import NO_TARGET, PRESSES, Action, Change, Goal, Loop, Purpose, Task, Verb
from recreplay_core.task.places import WRITTEN_IN, AppKind, Spot, spot_at

_SURFACES: dict[AppKind, Surface] = {AppKind.TERMINAL: "terminal", AppKind.FILES: "files"}
_KINDS: dict[Verb, StepKind] = {
    Verb.ENTER: "fill", Verb.SEE: "fill", Verb.CHOOSE: "choose", Verb.TOGGLE: "check",
    Verb.ATTACH: "attach", Verb.SUBMIT: "press", Verb.KEYS: "press", Verb.ANSWER: "answer",
    Verb.DRAG: "drag", Verb.SELECT: "select", Verb.COPY: "copy", Verb.PASTE: "paste", Verb.RUN: "run",
}  # fmt: skip
"""The other verbs are clicks."""
_DONE_ONCE = {"save", "submit", "send", "create", "confirm", "approve", "publish", "pay", "delete"}
_QUOTATION = regex(r'(?<=[“«])[^”»]*(?=[”»])|(?<= ")[^"]*(?=")')
"""What a message quotes is the record, whether or not an input names it."""


class Planner:
    def __init__(self, goal: Goal) -> None:
        self.scope = Scope(goal)
        self.steps: list[Step] = []
        self.numbers: dict[Action, int] = {}
        """The step that does each action of a first round."""
        self._lists: dict[Loop | None, str] = {None: ""}
        self._switches: dict[Part | None, str] = {None: ""}
        self._places = [Spot()]
        self._last: Action | None = None

    def add(self, part: Part) -> None:
        action, scope = part.first, self.scope
        if part.loop not in self._lists:
            self._lists[part.loop] = scope.claim("rows")
        scope.rows = self._lists[part.loop]
        if part.branch and part.branch not in self._switches:
            label = part.branch.first.label or part.branch.first.value or "unnamed click"
            asked = scope.ask(f"Whether to do “{label}” for this row", [], "boolean", label)
            self._switches[part.branch] = names_in(asked)[0]
        if action.source and action.source not in scope.copies and not is_given(part):
            # A copy that went straight into a field has no move of its own.
            sources = {number: one.source for number, one in part.rounds.items() if one.source}
            self.add(Part(sources, part.loop, branch=part.branch))
        if self._must_open(part):
            self._open(part)
        self._places.append(action.spot)
        if action.verb is not Verb.VISIT:
            for event in action.hovers:
                self._step(part, "hover", control_of([_on(event, action.spot, Verb.CLICK)], scope))
            self._act(part)
            self._places.append(action.landing)
        self.numbers[action], self._last = max(1, len(self.steps)), action
        for event in action.assertions:
            self._expect(part, event)

    def _step(self, part: Part, kind: StepKind, target: Target) -> Step:
        step = Step(kind=kind, surface=_surface(part.first), effect="read", target=target)
        step.for_each, step.between_rows = self.scope.rows, part.between_rows
        step.when = self._switches[part.branch]
        step.sign_in = part.first.purpose is Purpose.SIGN_IN and kind != "open"
        self.steps.append(step)
        return step

    def _must_open(self, part: Part) -> bool:
        action, last, here = part.first, self._last, self._places[-1]
        # A new tab or frame is opened by the page. Opening its address would leave the page.
        is_new = action.pane and last and all(step.target.tab != action.pane.tab for step in self.steps)
        if action.verb is not Verb.VISIT:
            return action.spot.site != here.site and not is_new and _surface(action) != "terminal"
        pressed = last and last.verb in PRESSES and not last.arrival
        was_led = pressed and (is_new or here.site == action.spot.site)
        return action.is_entered or (not was_led and (action.spot != here or bool(part.loop)))

    def _open(self, part: Part) -> None:
        action, spot, value = part.first, part.first.spot, ""
        is_open = spot in self._places
        if spot.url and (not is_open or action.verb is Verb.VISIT):
            value = address_of([one.spot for one in part.actions], self.scope)
        elif not is_open and spot.kind in WRITTEN_IN and type_of("", [spot.page]) == "path":
            value = self.scope.ask("The file to work on", [spot.page], "path", "file")
        self._step(part, "open", place_of(spot, action.pane, self.scope)).value = value

    def _act(self, part: Part) -> None:
        action, scope = part.first, self.scope
        step = self._menu(part) if action.verb is Verb.MENU else self._single(part)
        step.times = action.times
        if action.is_inferred:
            step.note = "The recording implies this step but does not prove it: check that it belongs."
        if any(one.writes for one in part.actions):
            step.effect = "write"
        if step.kind != "run" and (step.effect == "write" or step.sign_in):
            # Only what the first rounds showed alike: the next record's page may be anything.
            first, *others = [_shown(one, scope).items() for one in part.actions[:3]]
            step.shows = Shown(**dict(set(first).intersection(*others)))

    def _menu(self, part: Part) -> Step:
        """In a page, a menu is its clicks. An app's own is one step, with the whole path."""
        action, scope = part.first, self.scope
        paths = [(*one.path, one) for one in part.actions if len(one.path) == len(action.path)]
        levels = list(map(list, zip(*paths, strict=True)))
        if action.spot.is_web:
            for level in levels:
                self._step(part, "click", control_of(level, scope)).value = _button(level[0])
            return self.steps[-1]
        on_item = levels.pop(0) if levels[0][0].verb is Verb.CONTEXT else []
        step = self._step(part, "menu", place_of(action.spot, None, scope))
        path = MENU_SEPARATOR.join(level[0].label for level in levels if level[0].label)
        step.target.role, step.target.label = "menuitem", scope.generalise(path)
        if on_item and on_item[0].label:
            step.value = control_of([replace(one, verb=Verb.CLICK) for one in on_item], scope).label
        return step

    def _single(self, part: Part) -> Step:
        action, scope = part.first, self.scope
        values = [one.value for one in part.actions]
        if action.verb in (Verb.KEYS, Verb.ANSWER, Verb.RUN):
            target = place_of(action.spot, action.pane, scope)
        else:
            target = control_of(part.actions, scope, self._last)
        step = self._step(part, _KINDS.get(action.verb, "click"), target)
        match step.kind:
            case _ if action.verb in (Verb.SEE, Verb.SELECT) and not action.label:
                step.kind, step.example = "look", short(action.value)
            case "fill" | "choose" | "paste":
                entries.enter(part, step, scope)
                if part.shares_label and step.target.label and step.target.identifier:
                    step.note = f"Other controls have this label. The id of this one is {step.target.identifier}."
            case "check":
                entries.tick(part, step, scope)
            case "attach":
                entries.attach(part, step, scope)
            case "run":
                earlier = {one: self.steps[at - 1] for one, at in self.numbers.items() if one.terminal}
                step.target = Target(app=action.spot.app)
                plan_command(part.actions, step, earlier, scope)
            case "click":
                step.value = _button(action)
            case "press":
                step.value = scope.fixed(action.value or "return")
            case "answer":
                step.target.label = scope.steady_part(action.label)
                step.value = "accept" if action.checked else "dismiss"
                step.note = "" if action.checked else "The recording does not show the answer: it may be accept."
                step.reply = action.value and scope.ask(action.label, values)
            case "drag" if action.value or step.surface == "files":
                if step.surface == "files" and not action.label:
                    step.target.label = scope.ask("The file to move", [])
                step.value = item_named(values, scope, "destination")
            case "copy":
                step.example = short(action.value)
                step.output = scope.output("copied", action.value)
                scope.copies[action] = placeholder(step.output)
        return step

    def _expect(self, part: Part, event: Event) -> None:
        """An assertion, with this run's values in place of the recorded ones."""
        scope, seen = self.scope, _on(event, self._places[-1], Verb.SEE)
        step = self._step(part, "expect", control_of([seen], scope))
        step.target.selectors = [one for one in step.target.selectors if scope.recall(one) == one]
        step.expectation = event.expectation or Expectation.VISIBLE
        if step.expectation is Expectation.URL and "://" in event.text:
            step.value = address_of([spot_at("", "", event.text)], scope)
        else:
            step.value = scope.known(event.text) or scope.recall(event.text)


def _on(event: Event, spot: Spot, verb: Verb) -> Action:
    control = event.target or NO_TARGET
    return Action(verb, spot, [], 0, label_of(control), "", control, event.pane)


def _shown(action: Action, scope: Scope) -> dict[str, str]:
    if action.is_inferred and sign_after(action) is Sign.AGAINST:
        return {}  # A replay must not take the same bad news for success.
    said = [event.text for event in action.messages if event.tone is not Tone.ERROR]
    message = short("".join(said[-1:]), 200)
    texts = {"message": _QUOTATION.sub(ANY_TEXT, message)}
    page = action.arrival
    path = steady_path(page.url, scope) if page else ""
    # A record's own page is titled by that record, in words that no input may give.
    if page and page.url and ANY_TEXT not in path and "?" not in page.url:
        texts["title"] = "".join(page.parts[:1])
    steady = {key: scope.steady_part(text) for key, text in texts.items()}
    return {key: text for key, text in steady.items() if any(map(str.isalpha, text))} | {"path": path}


def _button(click: Action) -> str:
    if click.verb is Verb.CONTEXT:
        return "right"
    # An impatient double click on Save is meant once, and twice might make two records.
    is_meant_once = click.role == "AXButton" and click.label_verb in _DONE_ONCE
    return "double" if click.clicks > 1 and not is_meant_once else ""


def _surface(action: Action) -> Surface:
    if action.verb is Verb.RUN:
        return "terminal"
    return "browser" if action.spot.is_web else _SURFACES.get(action.spot.kind, "desktop")


def suggest_commands(task: Task, planner: Planner) -> None:
    """In a file manager, a command stands for a change and the steps that lead up to it."""
    scope = planner.scope
    covered: list[Step] = []
    folders: dict[str, str] = {}
    changes = {planner.numbers.get(change.commit): change for change in changes_in(task.actions)}
    for number, step in enumerate(planner.steps, 1):
        scope.rows = step.for_each
        covered = [one for one in (*covered, step) if one.for_each == step.for_each]
        if step.surface != "files":
            covered = []
        elif number in changes or step.kind == "drag":
            first, page = covered[0], next(one.target.page for one in covered if one.kind != "open")
            if command := _file_command(step, changes.get(number), scope):
                label = f"The folder that holds it (“{page}” in the recording)"
                folders[page] = folders.get(page) or scope.ask(label, [], "path", "folder", once=True)
                first.command, first.covers, first.cwd = command, len(covered), folders[page]
            covered = []


def _file_command(step: Step, change: Change | None, scope: Scope) -> str:
    # Whether mv -n fails on a name that is taken differs between systems, so `test` decides.
    if step.kind == "drag" and names_in(file := step.target.label):
        to = step.value
        return f"test -d {to} && test ! -e {to}/{file} && mv -n -- {file} {to}/"
    if not (change and change.subjects):
        return ""
    if change.is_new and change.noun == "folder" and (name := scope.known(change.subjects[0])):
        return f"mkdir -- {name}"
    if change.verb == "rename" and (to := scope.known(change.to)):
        return f"test ! -e {to} && mv -n -- {item_named(change.subjects, scope, 'file')} {to}"
    return ""

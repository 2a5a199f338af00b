"""Command lines that plainly do what some steps do by hand."""

from recreplay_core.patterns import regex
from recreplay_core.skills.model import Step
from recreplay_core.skills.placeholders import fill, names_in
from recreplay_core.skills.planning.steps import StepPlanner
from recreplay_core.task.changes import changes_in
from recreplay_core.task.model import Change, Task

# Whether mv -n fails on a name that is taken differs between systems, so `test` decides.
_RENAME = "test ! -e {to} && mv -n -- {file} {to}"
_MOVE = "test -d {to} && test ! -e {to}/{file} && mv -n -- {file} {to}/"
_ISSUE_COMMANDS = {
    "https://github.com": "gh issue create --repo {repo} --title {title} --body {body}",
    "https://gitlab.com": "glab issue create --repo {repo} --title {title} --description {body}",
}
_REPOSITORY = regex(r"\{\{\w+\}\}/([\w.-]+/[\w.-]+)(?:/|$)")


def suggest_commands(task: Task, planner: StepPlanner) -> None:
    """A command takes the place of the steps that make a change, and of those that lead up to it."""
    steps, start, folders = planner.steps, 0, dict[str, str]()
    changes = {planner.numbers.get(change.commit): change for change in changes_in(task.moves)}
    for end, last in enumerate(steps, 1):
        if (steps[start].surface, steps[start].for_each) != (last.surface, last.for_each):
            start = end - 1
        if end not in changes and last.kind != "drag":
            continue
        covered, change, planner.scope.rows = steps[start:end], changes.get(end), last.for_each
        first, start = covered[0], end
        if last.surface == "files" and (command := _file_command(last, change, planner)):
            page = next(step.target.page for step in covered if step.kind != "open")
            label = f"The folder that holds it (“{page}” in the recording)"
            folders[page] = folders.get(page) or planner.scope.ask(label, [], "path", name="folder", once=True)
            first.command, first.covers, first.cwd = command, len(covered), folders[page]
        elif change and change.is_new and change.noun == "issue" and (command := _issue_command(covered, planner)):
            first.command, first.covers = command, len(covered)


def _file_command(last: Step, change: Change | None, planner: StepPlanner) -> str:
    if last.kind == "drag":
        return _MOVE.format(file=last.target.label, to=last.value) if names_in(last.target.label) else ""
    if change is None or not change.subjects:
        return ""
    if change.is_new and change.noun == "folder" and (name := planner.scope.known(change.subjects[0])):
        return f"mkdir -- {name}"
    if change.verb == "rename" and (name := planner.scope.known(change.to)):
        return _RENAME.format(file=planner.targets.item(change.subjects, "file"), to=name)
    return ""


def _issue_command(steps: list[Step], planner: StepPlanner) -> str:
    """Only where a title and a body are all that the form was given."""
    sites = {constant.name: constant.value for constant in planner.scope.constants}
    command = _ISSUE_COMMANDS.get(fill(steps[0].target.site, sites))
    repository = _REPOSITORY.match(steps[0].value) if steps[0].kind == "open" else None
    fields = [step for step in steps if step.kind not in ("open", "click")]
    if not (command and repository and [step.kind for step in fields] == ["fill", "fill"]):
        return ""
    return command.format(repo=repository[1], title=fields[0].value, body=fields[1].value)

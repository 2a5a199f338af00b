"""The goal of work in a terminal: the command that the others lead up to."""

import re

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.commands import operation, telling_output
from recreplay_core.describe.rules.intent.phrase import Phrase, named
from recreplay_core.describe.rules.places import page_name
from recreplay_core.describe.rules.task import Action, Status, Verb

_GOALS = {word: (rank, goal) for rank, (goal, said) in enumerate(words.COMMAND_GOALS.items()) for word in said.split()}
_NO_GOAL = (len(words.COMMAND_GOALS), "")
_WORD = re.compile(r"[a-z_]+")
_QUOTED = re.compile(r"""(["']).*?\1""")
_SHELL = re.compile(r"-?(?:zsh|bash|fish|pwsh|powershell|~|[\d×x]+)", re.IGNORECASE)
_HOME = re.compile(r"^~|^(?:\w:)?[/\\](?:Users|home)[/\\][^/\\]+")
_SETS_A_VARIABLE = re.compile(r"(?:export|set) \w+=\S*$")
_MOST_COMMANDS = 200


def goal(actions: list[Action]) -> Phrase | None:
    runs = [action for action in actions if action.verb == Verb.RUN][-_MOST_COMMANDS:]
    if not runs:
        return None
    worked = [run for run in runs if run.status not in (Status.FAILED, Status.INTERRUPTED)]
    main = min(reversed(worked or runs), key=lambda run: (_purpose(run)[0], not run.writes or "=" in run.value))
    command, project = named(main.value), _project(main)
    tool = words.TOOLS.get(operation(main.value).partition(" ")[0])
    if purpose := _purpose(main)[1]:
        head = purpose.format(project or "the project") + (f" on {tool}" if tool else "")
        phrase = Phrase(head, [f"with {command}"])
    else:
        phrase = Phrase(f"Run {command}", [f"in {project}" * bool(project), f"on {tool}" if tool else ""])
    phrase.extras.append(_occasion(actions[0]))
    if not worked:
        phrase.head = f"Try to {phrase.head[0].lower()}{phrase.head[1:]}"
    return phrase


def _purpose(run: Action) -> tuple[int, str]:
    """By the command's own words, or else by what its output says was achieved."""
    if words.DEPLOYS.match(run.value):
        return _GOALS["deploy"]
    if _SETS_A_VARIABLE.match(run.value):
        return _NO_GOAL
    leading = [part.split()[:3] for part in _QUOTED.sub("", run.value[:300]).lower().split("&&")]
    said = _WORD.findall(" ".join(word for part in leading for word in part))
    if found := min((_GOALS[word] for word in said if word in _GOALS), default=None):
        return found
    achieved = (
        [word for word in _WORD.findall(telling_output(run).lower()) if word.endswith("ed")] if run.writes else []
    )
    return min((_GOALS[word] for word in achieved if word in _GOALS), default=_NO_GOAL)


def _project(run: Action) -> str:
    folder = re.split(r"[/\\]", _HOME.sub("", run.terminal.cwd).rstrip("/\\"))[-1] if run.terminal else ""
    titled = [part for part in page_name(run.spot).split(" – ") if part and not _SHELL.fullmatch(part)]
    name = folder or next(iter(titled), "")
    return name and named(name, 3)


def _occasion(first: Action) -> str:
    """The ticket or message that the work began from."""
    page = page_name(first.spot).partition(" – ")[0] if first.verb == Verb.VISIT else ""
    return f", after reading {named(page)}" if len(page.split()) > 2 else ""

"""Terminal commands: which failed, which retried them, and what in their output matters."""

import re
from functools import lru_cache

from recreplay_core.describe.rules import words
from recreplay_core.describe.rules.task import Action, Drops, Status, Verb
from recreplay_core.text import one_line

_WORD = re.compile(r"[a-z_]+")
_SUBCOMMAND = re.compile(r"[a-z][a-z:-]*")
_NOT_FOUND = (126, 127, 9009)
_INTERRUPTED = 130
_LINES_SHOWN = 3
_LONGEST_OUTPUT = 20_000


def follow_commands(actions: list[Action], drops: Drops) -> list[Action]:
    kept: list[Action] = []
    failures: set[str] = set()
    for action in actions:
        if action.verb == Verb.RUN:
            if not action.value or action.value in words.TIDYING_COMMANDS:
                drops.add("tidied the terminal", action)
                continue
            code = action.terminal.exit_code if action.terminal else None
            if code == _INTERRUPTED or (code is None and action.terminal and "^C" in action.terminal.output[-20:]):
                action.status = Status.INTERRUPTED
            elif code:
                action.status = Status.FAILED
                failures.add(_arguments(action.value) if code in _NOT_FOUND else operation(action.value))
            else:
                action.writes = changes_something(action.value)
                for key in {operation(action.value), _arguments(action.value)} & failures if failures else ():
                    failures.remove(key)
                    action.status = Status.RETRY
        kept.append(action)
    return kept


def _arguments(command: str) -> str:
    """What stays the same when a mistyped program name is corrected."""
    return " " + command.partition(" ")[2]


def operation(command: str) -> str:
    """The program and its subcommand: what stays the same when only arguments change."""
    parts = command.split(None, 4)
    while len(parts) > 1 and (parts[0] in words.COMMAND_PREFIXES or "=" in parts[0] or parts[0] == "-m"):
        del parts[0]
    named = len(parts) > 1 and _SUBCOMMAND.fullmatch(parts[1])
    if named and parts[1] == "run" and len(parts) > 2:
        return " ".join(parts[:3])
    return f"{parts[0]} {parts[1]}" if named else parts[0]


def changes_something(command: str) -> bool:
    if any(mark in command for mark in (" > ", ">>", "-X P", "-X D", " --data", " -d ")):
        return True
    if command.endswith(("--version", "--help", "--dry-run")):
        return False
    parts = re.split(r"&&|\|\||;", command) if "&" in command or ";" in command else [command]
    return any(_operation_writes(operation(part), part) for part in parts if part.strip())


def _operation_writes(name: str, command: str) -> bool:
    # Some tools put a noun before the verb: "docker system df".
    noun_first = " " in name and name.rpartition(" ")[2] not in words.VERBS
    verb = command.partition(name)[2].split(None, 1)[:1] if noun_first else []
    return not _reads(name) and not (verb and verb[0] in words.READING_WORDS)


@lru_cache(maxsize=1024)
def _reads(name: str) -> bool:
    found = _WORD.findall(name.lower())
    return not words.READING_WORDS.isdisjoint(found) or not words.LOOKING_COMMANDS.isdisjoint(found[:1])


def telling_output(run: Action) -> str:
    """The cause of a failure or the result of a success, in a few lines."""
    output = run.terminal.output[-_LONGEST_OUTPUT:] if run.terminal else ""
    lines = [one_line(line, 160) for line in output.splitlines() if line.strip()]
    if len(lines) > _LINES_SHOWN:
        pattern = words.FAILURE if run.status == Status.FAILED else words.RESULT
        telling = [line for line in lines if pattern.search(line) or "Error" in line]
        lines = (telling[: _LINES_SHOWN - 1] + telling[_LINES_SHOWN - 1 :][-1:]) or lines[-_LINES_SHOWN + 1 :]
    return " / ".join(lines)

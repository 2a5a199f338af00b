"""Terminal commands: whether they change anything, what they do, and which retried a failure."""

import re
from itertools import takewhile

from recreplay_core.patterns import regex
from recreplay_core.recording import Terminal
from recreplay_core.recording.shell import Command, parse_line
from recreplay_core.task import programs
from recreplay_core.task.controls import reading_of
from recreplay_core.task.model import Action, Effect, Omission, Outcome, Verb
from recreplay_core.task.trail import drop

_TIDYING = frozenset({"", "clear", "cls", "exit", "history", "reset", "logout"})
_SUBCOMMAND = regex(r"[a-z][a-z\d:-]*")
_READING_SQL = regex(r"\s*(?:(?:select|show|describe|explain)\b|\\[dl]|\.(?:tables|schema))", re.IGNORECASE)
_WRITING_SQL = regex(r"\b(?:insert|update|delete|drop|alter|create|truncate|into|grant|pg_\w+\()", re.IGNORECASE)
_CHANGING_OPTION = regex(r"--(?:fix|write|delete|prune|unset|edit|set|output=|out\b).*|-out=.*|fix|expire")
_GIT_LISTING = regex(r"-l|--(?:list|get.*|contains|merged|no-merged|show-current)")
_ASKS_ABOUT_ITSELF = (["--help"], ["--version"])
_INTERRUPTED = 130
_DEEPEST_SHELL = 3


def mark_command_outcomes(actions: list[Action]) -> None:
    failures: set[str] = set()
    for run in (action for action in actions if action.verb is Verb.RUN):
        ending = run.terminal or Terminal()
        if run.value in _TIDYING:
            drop(Omission.NO_EFFECT, run)
        elif ending.exit_code == _INTERRUPTED or (ending.exit_code is None and "^C" in ending.output[-20:]):
            run.outcome = Outcome.INTERRUPTED
        elif ending.exit_code:
            run.outcome = Outcome.FAILED
            failures.add(operation(run.value))
        elif failures and (name := operation(run.value)) in failures:
            failures.remove(name)
            run.is_retry = True


def operation(line: str) -> str:
    """The first program and its subcommand, such as "git push": what stays the same when only arguments change."""
    commands = [command for command in parse_line(line).commands if command.words]
    return " ".join(_operation(commands[0])) if commands else line.partition(" ")[0]


def _operation(command: Command) -> list[str]:
    words = [word.text for word in command.unwrapped().words[:5]]
    while len(words) > 1 and (words[0] in programs.RUNNERS or words[0] == "-m"):
        del words[0]
    if words[0] in programs.READERS:
        return words[:1]
    length = 3 if words[0] in programs.DEEP_TOOLS or {"run", *programs.GROUPS}.intersection(words[1:2]) else 2
    return [words[0], *takewhile(_SUBCOMMAND.fullmatch, words[1:length])]


def effect_of_line(line: str, depth: int = 0) -> Effect:
    """A read only if every program on the line is known to be one, and no output goes to a file."""
    parsed = parse_line(line)
    effect = Effect.READ if parsed.understood and depth < _DEEPEST_SHELL else Effect.UNSURE
    for command in parsed.commands:
        if command.redirects and any(redirect.writes_a_file for redirect in command.redirects):
            return Effect.WRITE
        if effect is Effect.READ and not _reads(command.unwrapped(), depth):
            effect = Effect.UNSURE
    return effect


def _reads(command: Command, depth: int) -> bool:
    program, arguments = command.program, command.arguments
    if not command.words or arguments in _ASKS_ABOUT_ITSELF:
        return True
    # A script of the project's own may have the name of a known program.
    if command.words[0].text.startswith(".") or command.words[0].expands:
        return False
    if program in programs.READERS or (arguments[:1] == ["-v"] and program in ("command", *programs.RUNNERS)):
        return True
    if pattern := programs.READERS_UNLESS.get(program):
        return not any(re.fullmatch(pattern, argument, re.DOTALL) for argument in arguments)
    if pattern := programs.READERS_IF.get(program):
        return any(re.fullmatch(pattern, argument) for argument in arguments)
    if program in programs.SQL_CLIENTS:
        return any(map(_READING_SQL.match, arguments)) and not any(map(_WRITING_SQL.search, arguments))
    if len(arguments) > 1 and (program == "ssh" or (program in programs.SHELLS and arguments[0] == "-c")):
        return effect_of_line(" ".join(arguments[1:]), depth + 1) is Effect.READ
    if program in programs.TOOLS or program in programs.DEEP_TOOLS or program.endswith(("ctl", "-cli")):
        return _subcommand_reads(program, arguments)
    verb, hyphen, _ = program.partition("-")
    is_cmdlet = bool(hyphen) and verb.istitle() and "." not in program
    return is_cmdlet and verb.lower() in programs.POWERSHELL_READS and "{" not in "".join(arguments)


def _subcommand_reads(program: str, arguments: list[str]) -> bool:
    words = [
        argument.lower()
        for before, argument in zip(["", *arguments], arguments, strict=False)
        if not argument.startswith("-") and before not in programs.OPTIONS_WITH_A_VALUE
    ]
    if any(map(_CHANGING_OPTION.fullmatch, arguments)):
        return False
    if any(argument.startswith("--dry-run") and argument != "--dry-run=none" for argument in arguments):
        return not {"exec", "run"}.intersection(words[:1])
    if program == "git" and programs.GIT_LISTS.intersection(words[:1]):
        names_nothing = len(words) == (2 if words[0] == "config" else 1) and "-f" not in arguments
        if names_nothing or any(map(_GIT_LISTING.fullmatch, arguments)):
            return True
    for word in words:
        if {word, word.partition("-")[0]} & programs.READING_SUBCOMMANDS or words == ["version"]:
            return True
        names_a_thing = program in programs.DEEP_TOOLS and (word is words[0] or not _is_a_change(word))
        if not (names_a_thing or word in programs.GROUPS):
            return False
    return False


def _is_a_change(word: str) -> bool:
    return bool(reading_of(word).verb) or word in ("rm", "cp", "mv", "put", "ssh", "edit") or not word.isalpha()


def purposes_of(line: str) -> list[str]:
    """What its programs do, where that is certain. Any other command speaks for itself."""
    commands = [command.unwrapped() for command in parse_line(line).commands]
    texts = [" ".join([command.program, *command.arguments]) for command in commands]
    return [purpose for start, purpose in programs.PURPOSES.items() if any(re.match(start, text) for text in texts)]

"""A command line as a template: its programs and options stay, and the values that it was given are asked for."""

import re
from itertools import pairwise
from typing import NamedTuple

from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording.ids import ids_in, without_record_parts
from recreplay_core.recording.shell import Quote, Word, parse_line
from recreplay_core.skills.command_line import outside_quotes
from recreplay_core.skills.model import Step
from recreplay_core.skills.placeholders import masked, names_in, placeholder
from recreplay_core.skills.planning import vocabulary
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.skills.planning.values import FILE_NAME
from recreplay_core.task.commands import operation
from recreplay_core.task.model import Action

_LONG_OPTION = regex(r"--([a-z][\w-]*)|-([A-Z][a-z]\w+)")
_KEY = regex(r"(?:--[a-z][\w-]*=|[A-Z_]+=|HEAD:|~/)(?=.)", re.DOTALL)
"""What stays at the start of a word whose rest is a value."""
_EXPANDED_BY_THE_SHELL = regex(r"[*?\[{~]")
_LINES_COMPARED = 200
"""So many different lines of a loop show which of their arguments vary."""
_PROGRAM = regex(r"\w[\w.+-]*")


class _Argument(NamedTuple):
    word: Word
    after: str = ""
    """The word before it."""
    program: str = "the command"


class Commands:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._printed: list[tuple[Step, str]] = []
        self._home = ""
        """The folder of the first command."""

    def plan(self, rounds: list[Action], step: Step) -> None:
        action = rounds[0]
        self._carry_printed_ids(action.value, step)
        step.value = self._template(_lines_of(rounds))
        step.cwd = self._folder([one.terminal.cwd if one.terminal else "" for one in rounds])
        self._printed.append((step, action.terminal.output if action.terminal else ""))

    def _carry_printed_ids(self, line: str, step: Step) -> None:
        """An id that an earlier command printed is that command's result, and nobody could give it beforehand."""
        for kind, value in ids_in(line):
            for printer, output in self._printed:
                in_reach = printer.for_each in ("", step.for_each) and not printer.output
                if in_reach and value in output and not self._scope.known(value):
                    before, _, after = next(row for row in output.splitlines() if value in row).strip().partition(value)
                    steady_before, steady_after = map(self._scope.steady_part, (before, after))
                    printer.output, printer.example = self._scope.output(kind, value), value
                    printer.pattern = steady_before + placeholder(printer.output) + steady_after

    def _folder(self, folders: list[str]) -> str:
        self._home = self._home or folders[0]
        if not folders[0]:
            return ""
        if len(set(folders)) > 1:
            return self._scope.ask("The folder to run the command in", folders, "path", name="folder")
        home = self._scope.constant("working folder", self._home)
        if folders[0] == self._home or folders[0].startswith(f"{self._home}/"):
            return home + self._scope.recall(folders[0].removeprefix(self._home))
        return self._scope.recall(folders[0])

    def _template(self, lines: list[str]) -> str:
        template, position, line = "", 0, lines[0]
        for arguments in zip(*map(_arguments, lines), strict=True):
            word = arguments[0].word
            typed = [text[one.word.start : one.word.end] for text, one in zip(lines, arguments, strict=True)]
            template += self._scope.fixed(line[position : word.start])
            template += self._argument(list(arguments), typed)
            position = word.end
        return outside_quotes(template + self._scope.fixed(line[position:]))

    def _argument(self, arguments: list[_Argument], typed: list[str]) -> str:
        scope, (word, after, program) = self._scope, arguments[0]
        found = _KEY.match(typed[0])
        key = found[0] if found and all(text.startswith(found[0]) for text in typed) else ""
        values = [one.word.text.removeprefix(key) for one in arguments]
        value, varies = values[0], len(set(values)) > 1
        option = "branch" if key == "HEAD:" else key.strip("-=~/") if key else _option_name(after, word)
        unquoted = word.quote is Quote.NONE and _EXPANDED_BY_THE_SHELL.search(PLACEHOLDER.sub("", value))
        is_whole_value = not (word.expands or unquoted or value.startswith("-"))
        if is_whole_value and (known := scope.known(value)):
            return key + known
        if varies and (not is_whole_value or (word.quote is not Quote.NONE and not option)):
            return scope.varying(typed, lambda parts: scope.ask(f"The argument of {program}", parts, name="argument"))
        if varies:
            return key + scope.ask(option or f"The argument of {program}", values, name=option or "argument")
        if not (option and PLACEHOLDER.fullmatch(value)) and names_in(recalled := scope.recall(typed[0])):
            return recalled
        if is_whole_value and option and value and "{{" not in value:
            return key + scope.ask(option, values)
        if is_whole_value and FILE_NAME.fullmatch(value) and without_record_parts(value):
            return key + scope.ask(f"The file for {program}", values, "path", name="file")
        return scope.generalise(typed[0], program)


def programs_in(template: str) -> list[str]:
    names = [command.unwrapped().program for command in parse_line(masked(template)).commands]
    return [
        name
        for name in names
        if _PROGRAM.fullmatch(name) and name not in vocabulary.SHELL_BUILTINS and name in template
    ]


def share_a_template(rounds: list[Action]) -> bool:
    return len(set(map(_frame, _lines_of(rounds)))) == 1


def _lines_of(rounds: list[Action]) -> list[str]:
    return list(dict.fromkeys(action.value for action in rounds))[:_LINES_COMPARED]


def _frame(line: str) -> tuple[str, ...]:
    """The text around a line's arguments."""
    edges = [0, *(edge for one in _arguments(line) for edge in (one.word.start, one.word.end)), len(line)]
    return tuple(line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _arguments(line: str) -> list[_Argument]:
    """From left to right. A word that holds a command of its own is taken whole."""
    found = []
    for command in parse_line(line).commands:
        fixed = without_record_parts(operation(" ".join(word.text for word in command.words))).split()
        found += [_Argument(word) for word in command.assignments]
        found += [
            _Argument(one.target, one.operator) for one in command.redirects if one.target and one.operator != "<<"
        ]
        found += [
            _Argument(word, before.text, command.program)
            for before, word in pairwise(command.words)
            if word.text not in fixed
        ]
    kept: list[_Argument] = []
    for argument in sorted(found, key=lambda one: (one.word.start, -one.word.end)):
        if not kept or argument.word.start >= kept[-1].word.end:
            kept.append(argument)
    return kept


def _option_name(option: str, word: Word) -> str:
    """The name of the option that the word is the value of. Empty if it may stand alone."""
    if found := _LONG_OPTION.fullmatch(option):
        name = found[1] or found[2]
        return "" if name.lower() in vocabulary.SWITCHES or name.startswith("no-") else name
    is_trusted = word.quote is not Quote.NONE or option == "-b"
    return vocabulary.SHORT_OPTIONS.get(option[-1], "") if re.fullmatch(r"-[a-z]+", option) and is_trusted else ""

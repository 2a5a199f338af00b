"""A command line as a template: its program and options stay, and the values that it was given are asked for."""

import re

from recreplay_core.describe.rules.commands import operation
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.skills.placeholders import names_in
from recreplay_core.skills.planning import words
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.skills.planning.values import FILE_NAME, RECORD_PART, name_of

_TOKEN = re.compile(r"""((?:"[^"]*"|'[^']*'|[^\s"'])+)""")
_OPTION = re.compile(r"--([a-z][\w-]*)|-([A-Z][a-z]\w+)")
_ASSIGNMENT = re.compile(r"(--[a-z][\w-]*=|[A-Z_]+=|HEAD:)(.+)", re.DOTALL)
_SEPARATORS = frozenset({"|", "||", "&&", ";"})
_PROGRAM = re.compile(r"\w[\w.+-]*")


def programs_in(command: str) -> list[str]:
    pieces: list[list[str]] = [[]]
    for token in _TOKEN.findall(command):
        pieces[-1] += [] if token in _SEPARATORS else [token]
        pieces += [[]] * (token in _SEPARATORS or token.endswith(";"))
    starts = [next((token for token in piece if "=" not in token and token != "sudo"), "") for piece in pieces]
    names = [re.split(r"[\\/]", start)[-1] for start in starts]
    return [name for name in names if _PROGRAM.fullmatch(name) and name not in words.SHELL_BUILTINS]


def command_of(commands: list[str], scope: Scope) -> str:
    """`commands` has the command of each round."""
    rounds = [_TOKEN.split(command) for command in commands]
    name = operation(commands[0])
    if len({len(pieces) for pieces in rounds}) > 1:
        arguments = [command.partition(name)[2].strip() for command in commands]
        start = scope.recall(commands[0].partition(name)[0] + name)
        return f"{start} {scope.ask(f'The arguments of {name}', arguments, 'text', name='arguments')}"
    template, before = "", ""
    for index, pieces in enumerate(zip(*rounds, strict=True)):
        if index % 2 == 0 or (
            len(set(pieces)) == 1 and (not before or before in _SEPARATORS or pieces[0] in name.split())
        ):
            template += scope.fixed(pieces[0])
        else:
            template += _argument(list(pieces), before, name, scope)
        before = pieces[0] if index % 2 else before
    return template


def _argument(tokens: list[str], before: str, program: str, scope: Scope) -> str:
    if all(pairs := [_ASSIGNMENT.fullmatch(token) for token in tokens]) and pairs[0]:
        key = pairs[0][1]
        label = "branch" if key == "HEAD:" else key.strip("-=")
        return key + _value([pair[2] for pair in pairs if pair], label, program, scope)
    return _value(tokens, "" if tokens[0].startswith("-") else _option_name(before, tokens[0]), program, scope)


def _option_name(option: str, value: str) -> str:
    """The name of the option that `value` belongs to. Empty if it may stand alone."""
    if found := _OPTION.fullmatch(option):
        name = found[1] or found[2]
        return "" if name.lower() in words.SWITCHES or name.startswith("no-") else name
    return words.SHORT_OPTIONS.get(option, "") if value[0] in "\"'" or option == "-b" else ""


def _value(tokens: list[str], option: str, program: str, scope: Scope) -> str:
    values = [token[1:-1] if len(token) > 1 and token[0] == token[-1] in "\"'" else token for token in tokens]
    value = values[0]
    if known := scope.known(value):
        return known
    if tokens[0] in _SEPARATORS or tokens[0][0] in "<>" or "$" in value or "{{" in value:
        return scope.recall(tokens[0])
    if option:
        return scope.ask(option, values)
    if len(set(values)) > 1:
        return scope.ask(f"The argument of {program}", values, name="argument")
    if names_in(recalled := scope.recall(tokens[0])) or PLACEHOLDER.search(value):
        return recalled
    if FILE_NAME.fullmatch(value) and not value.startswith("-") and not RECORD_PART.fullmatch(value):
        return scope.ask(f"The file for {program}", values, "path", name=name_of("file"))
    return scope.generalise(tokens[0], program)

"""A command line as a template: its programs and options stay, and its values are asked for."""

import re
from collections.abc import Iterator
from itertools import pairwise

from recreplay_core.patterns import regex
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording.ids import ids_in, without_record_parts
from recreplay_core.recording.shell import Quote, Word, parse_line
from recreplay_core.skills.command_line import outside_quotes
from recreplay_core.skills.model import Step
from recreplay_core.skills.placeholders import masked, names_in, placeholder
from recreplay_core.skills.planning.scope import FILE_NAME, Scope
from recreplay_core.task.commands import operation
from recreplay_core.task.model import Action

_LONG_OPTION = regex(r"--(?!no-)[a-z][\w-]*|-[A-Z][a-z]\w+")
_SWITCHES = """all force yes quiet verbose recursive dry-run global local hard soft amend cached
    staged detach rm watch json oneline follow tags prune upgrade save save-dev set-upstream
    rebase delete build wait recurse""".split()
"""Long options that take no value."""
_SHORT_OPTIONS = {"m": "message", "b": "branch", "o": "output", "u": "user"}
_BUILTINS = "cd export set source echo printf test pushd popd pwd unset".split()
_BEFORE_A_VALUE = regex(r"(?s)(?:--[a-z][\w-]*=|[A-Z_]+=|~/)(?=.)")
_MADE = regex(r"(?m)\bnew (\w+)\b.{0,200}[ '](\w[\w./-]*)'?\r?$")
"""A printed line such as "Switched to a new branch 'fix'"."""
_LINES_COMPARED = 200


def plan_command(rounds: list[Action], step: Step, earlier: dict[Action, Step], scope: Scope) -> None:
    _keep_printed_ids(rounds[0].value, earlier, scope)
    # What a command says that it made must have another name next time.
    for noun, name in _MADE.findall(_output(rounds[0]) if len(rounds) == 1 else ""):
        if name in re.split(r"[^\w./-]", rounds[0].value):
            scope.need(f"The new {noun}", [name], "text", noun)
    pieces = list(zip(*_split(rounds), strict=True))
    words = _arguments(rounds[0].value).items()
    for (word, before), text, typed in zip(words, pieces[::2], pieces[1::2], strict=False):
        step.value += scope.fixed(text[0]) + _argument(word, before, typed, scope)
    step.value = outside_quotes(step.value + scope.fixed(pieces[-1][0]))
    step.cwd = _folder(rounds, list(earlier), scope)


def share_a_template(rounds: list[Action]) -> bool:
    return len({tuple(pieces[::2]) for pieces in _split(rounds)}) == 1


def programs_in(template: str) -> list[str]:
    names = [command.unwrapped().program for command in parse_line(masked(template)).commands]
    programs = [name for name in names if re.fullmatch(r"\w[\w.+-]*", name) and name in template]
    return [name for name in programs if name not in _BUILTINS]


def _keep_printed_ids(line: str, earlier: dict[Action, Step], scope: Scope) -> None:
    """An id that an earlier command printed is its result, which nobody could give beforehand."""
    for kind, value in ids_in(line):
        for action, printer in earlier.items():
            row = next((row.strip() for row in _output(action).splitlines() if value in row), "")
            if row and printer.for_each in ("", scope.rows) and not (printer.output or scope.known(value)):
                before, _, after = map(scope.steady_part, row.partition(value))
                printer.output, printer.example = scope.output(kind, value), value
                printer.pattern = before + placeholder(printer.output) + after


def _output(action: Action) -> str:
    return action.terminal.output if action.terminal else ""


def _folder(rounds: list[Action], earlier: list[Action], scope: Scope) -> str:
    """Within the first folder that the task used, where it can be."""
    used = [one.terminal.cwd if one.terminal else "" for one in (*earlier, *rounds)]
    home, folders = next(filter(None, used), ""), used[len(earlier) :]
    if folders[0] and len(set(folders)) > 1:
        return scope.ask("The folder to run the command in", folders, "path", "folder")
    if home and f"{folders[0]}/".startswith(f"{home}/"):
        return scope.constant("working folder", home) + scope.recall(folders[0].removeprefix(home))
    return scope.recall(folders[0])


def _argument(word: Word, before: str, typed: tuple[str, ...], scope: Scope) -> str:
    key = found[0] if (found := _BEFORE_A_VALUE.match(typed[0])) else ""
    value, name = word.text.removeprefix(key), key.strip("-=~/") if key else _option(before, word)
    label = name or f"The argument after {before}"
    is_a_glob = word.quote is Quote.NONE and re.search(r"[*?\[{~]", PLACEHOLDER.sub("", value))
    is_whole = value and not (word.expands or is_a_glob or value.startswith("-") or "{{" in value)
    if is_whole and (scope.known(value) or (name and PLACEHOLDER.fullmatch(value))):
        return key + scope.need(label, [value])
    if len(set(typed)) > 1:
        return scope.varying(typed, lambda parts: scope.need(label, parts, name=name or "argument"))
    if is_whole and not names_in(scope.recall(value)):
        if name:
            return key + scope.ask(label, [value])
        if FILE_NAME.fullmatch(value) and without_record_parts(value):
            return key + scope.ask(label, [value], "path", "file")
    return scope.generalise(typed[0])


def _option(option: str, word: Word) -> str:
    """The name of the option whose value the word is. Most short ones may as well be switches."""
    if _LONG_OPTION.fullmatch(option):
        return "" if option.lstrip("-").lower() in _SWITCHES else option.lstrip("-")
    is_short = re.fullmatch("-[a-z]+", option) and (word.quote is not Quote.NONE or option == "-b")
    return _SHORT_OPTIONS.get(option[-1], "") if is_short else ""


def _split(rounds: list[Action]) -> Iterator[list[str]]:
    """Each different line, with its arguments at the odd places."""
    for line in list(dict.fromkeys(action.value for action in rounds))[:_LINES_COMPARED]:
        edges = [edge for word in _arguments(line) for edge in (word.start, word.end)]
        yield [line[start:end] for start, end in pairwise([0, *edges, len(line)])]


def _arguments(line: str) -> dict[Word, str]:
    """From left to right, each with the word before it. One that holds a command is taken whole."""
    found: dict[Word, str] = {}
    for command in parse_line(line).commands:
        fixed = without_record_parts(operation(" ".join(word.text for word in command.words))).split()
        found |= dict.fromkeys(command.assignments, "")
        found |= {one.target: one.operator for one in command.redirects if one.target and one.operator != "<<"}
        found |= {word: before.text for before, word in pairwise(command.words) if word.text not in fixed}
    kept, end = {}, 0
    for word in sorted(found, key=lambda word: (word.start, -word.end)):
        if word.start >= end:
            kept[word], end = found[word], word.end
    return kept

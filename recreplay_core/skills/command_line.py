"""Placeholders in shell commands. A value is always data there, and never part of the script.

The rule that SKILL.md states is `shlex.quote`'s: a plain value goes in as it is, and any other in single quotes.
That is safe only outside quotes, so `outside_quotes` moves every placeholder there.
"""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from recreplay_core.errors import InputError
from recreplay_core.patterns import regex
from recreplay_core.recording.shell import Command, Quote, Word, parse_line, quoting_at
from recreplay_core.skills.model import Plan
from recreplay_core.skills.placeholders import Slot, fill, masked, names_in, slots_in

PLAIN_VALUE = regex(r"\w[\w.@+-]*", re.ASCII)
PLAIN_RULE = "letters, digits and . _ @ + -"

_QUOTE_MARKS = {Quote.SINGLE: "'", Quote.DOUBLE: '"'}
_SHELL_STATE = frozenset("cd pushd popd export unset set source . alias declare typeset umask".split())
_RUN_THEIR_ARGUMENTS = frozenset("eval ssh su watch parallel sqlite3".split())
_SCRIPT_COMES_FIRST = frozenset("sed awk gawk jq".split())
_PRINTERS = frozenset({"echo", "printf"})
_INTERPRETERS = regex(r"(?:ba|z|da|k|fi)?sh|pwsh|powershell|python[\d.]*|node|perl|ruby|php|psql|mysql|osascript")
"""Programs that read code from an option such as -c, or from a pipe."""
_CODE_OPTION = regex(r"-[a-z]*[cer]|--?(?:command|eval|execute)", re.IGNORECASE)
_SYNTAX = regex(r"""['"`{}()<>;|&$]""")
"""In an argument, these show that it is a query, JSON, an address or a script."""


def outside_quotes(template: str) -> str:
    """`grep 'order {{id}}'` as `grep 'order '{{id}}`."""
    for slot, quote in reversed(_quoted_slots(template)):
        if mark := _QUOTE_MARKS.get(quote or Quote.NONE):
            before, after = template[: slot.start], template[slot.end :]
            opens_here = before.endswith(mark) and not before.endswith('\\"')
            before = before.removesuffix(mark) if opens_here else before + mark
            after = after.removeprefix(mark) if after.startswith(mark) else mark + after
            template = before + template[slot.start : slot.end] + after
    return template


def names_read_as_code(template: str) -> set[str]:
    """The placeholders that quoting cannot protect, and which may therefore take only a plain value."""
    commands = parse_line(masked(template)).commands
    code = [word for command in commands for word in _code_in(command)]
    if any(command.piped and _reads_code(command) for command in commands):
        code += [word for command in commands if command.program in _PRINTERS for word in command.words]
    # In `psql -c {{query}}` the whole script is what the person is asked for.
    scripts = {
        (word.start, word.end)
        for command in commands
        for option, word in pairwise(command.words)
        if _CODE_OPTION.fullmatch(option.text) and _INTERPRETERS.fullmatch(command.program)
    }
    return {
        slot.name
        for slot, quote in _quoted_slots(template)
        if (slot.start, slot.end) not in scripts
        and (quote is None or any(word.start <= slot.start < word.end for word in code))
    }


def plain_names(plan: Plan) -> set[str]:
    """Worked out from the commands each time, so that it holds for an edited or older skill too."""
    return {name for command in _commands_of(plan) for name in names_read_as_code(command)}


def refusal(plan: Plan, values: Mapping[str, str]) -> str:
    """Why one of the values cannot go into the plan's commands. Empty if all can."""
    for name in sorted(plain_names(plan) & values.keys()):
        if not PLAIN_VALUE.fullmatch(values[name]):
            return f'"{name}" is read as code by a command, so it may hold only {PLAIN_RULE}. Change the value.'
    for command in _commands_of(plan):
        for name in _names_that_could_be_options(command):
            if values.get(name, "").startswith("-"):
                return f'"{name}" starts with "-", so a command would take it for an option. Change the value.'
    return ""


def sets_shell_state(template: str) -> bool:
    """Whether the command only changes its own shell, as `export` does, and so must precede each later one."""
    commands = parse_line(masked(template)).commands
    return bool(commands) and all(
        not command.redirects and (command.program in _SHELL_STATE or not command.words) for command in commands
    )


def shell_call(template: str, values: Mapping[str, str], earlier: Sequence[str] = ()) -> list[str]:
    """The program and arguments that run the command. `earlier` are the commands that set its shell's state."""
    templates = [outside_quotes(one) for one in (*earlier, template)]
    if any(quote is None for one in templates for _, quote in _quoted_slots(one)):
        raise InputError(
            "a command has a placeholder where no argument can stand, such as in a here-document. "
            "Rewrite that command in SKILL.json."
        )
    names = list(dict.fromkeys(name for one in templates for name in names_in(one)))
    # Copied into variables first, because $1 means something else inside a function or after `set`.
    script = [f'recreplay_{number}="${{{number}}}"' for number in range(1, len(names) + 1)] + ["set --"]
    references = {name: f'"${{recreplay_{number}}}"' for number, name in enumerate(names, 1)}
    script += [f"{{ {fill(one, references)}\n}} >/dev/null || exit" for one in templates[:-1]]
    script.append(fill(templates[-1], references))
    if not (shell := shutil.which("bash") or shutil.which("sh")):
        raise InputError("commands need bash or sh, and neither is on the PATH. Install one.")
    return [shell, "-c", "\n".join(script), "recreplay", *(values[name] for name in names)]


def _commands_of(plan: Plan) -> Iterator[str]:
    for step in plan.steps:
        yield from filter(None, [step.command, step.value if step.kind == "run" else ""])


def _quoted_slots(template: str) -> list[tuple[Slot, Quote | None]]:
    slots = slots_in(template)
    quotes = quoting_at(masked(template), [slot.start for slot in slots]) if slots else []
    # A backslash would escape the quote that opens the value.
    escaped = [template[: slot.start].endswith("\\") for slot in slots]
    return [
        (slot, None if is_escaped and quote != Quote.SINGLE else quote)
        for slot, quote, is_escaped in zip(slots, quotes, escaped, strict=True)
    ]


def _code_in(command: Command) -> Iterator[Word]:
    """The words that the program reads as a script, a query or the like."""
    inner = command.unwrapped()
    yield from (word for word in command.words if not word.expands and _SYNTAX.search(word.text))
    if not _RUN_THEIR_ARGUMENTS.isdisjoint([command.program, inner.program]):
        yield from command.words
    if inner.program in _SCRIPT_COMES_FIRST:
        # macOS's sed takes an empty word after -i.
        yield from [word for word in inner.words[1:] if word.text and not word.text.startswith("-")][:1]
    if _reads_code(command):
        yield from (one.target for one in command.redirects if one.target and "<<" in one.operator)
        for before, word in pairwise(command.words):
            if _CODE_OPTION.fullmatch(before.text) or _CODE_OPTION.fullmatch(word.text.partition("=")[0]):
                yield word


def _reads_code(command: Command) -> bool:
    """Any word may be the program, as in `docker exec db sh -c …`."""
    names = {word.text.rpartition("/")[2] for word in command.words}
    return any(map(_INTERPRETERS.fullmatch, names)) or not names.isdisjoint(_RUN_THEIR_ARGUMENTS | _SCRIPT_COMES_FIRST)


def _names_that_could_be_options(template: str) -> Iterator[str]:
    template = outside_quotes(template)
    starts = {slot.start: slot.name for slot in slots_in(template)}
    for command in parse_line(masked(template)).commands:
        for word in command.words:
            if word.text == "--":
                break
            if word.start in starts:
                yield starts[word.start]

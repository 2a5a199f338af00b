"""Selenium IDE projects. Each test in one is a recording."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from recreplay_core.errors import InputError
from recreplay_core.recording.jsonfiles import read_document
from recreplay_core.recording.model import Recording
from recreplay_core.recording.readers.browser_flow import hint_in
from recreplay_core.recording.readers.selenium.side_commands import Command, NotRecordedError, Steps
from recreplay_core.recording.source import Source, distinct
from recreplay_core.recording.wire import Wire

NAME = "Selenium IDE project (.side)"
MAX_COMMANDS = 100_000
_DEEPEST_RUN = 20
Located = tuple[str, Command]
"""A command, after the words that say where it is."""


class _Test(Wire):
    name: str = ""
    commands: tuple[Command, ...] = ()


class _Project(Wire):
    tests: list[_Test]
    url: str | None = None


def recognises(source: Source) -> bool:
    return source.export_keys >= {"tests", "suites"}


def parts(source: Source) -> list[str]:
    return list(_tests(read_document(source.export or source.file, _Project)))


def read(source: Source) -> Recording:
    file = source.export or source.file
    project = read_document(file, _Project)
    tests = _tests(project)
    name = source.choose_part(list(tests))
    located = list(islice(_inlined(file, tests, name, 0), MAX_COMMANDS + 1))
    if len(located) > MAX_COMMANDS:
        raise InputError(f'{file}: the test "{name}" runs over {MAX_COMMANDS:,} commands. Split it.')
    try:
        steps = Steps([command for _, command in located], project.url or "")
    except NotRecordedError as error:
        raise InputError(f"{file}: {located[error.index][0]} {error.what}. {error.remedy}") from None
    warnings = [f"{file}: the check in {located[index][0]} is left out." for index in steps.unkept_checks]
    hint = hint_in(name)
    return Recording(file.stem, steps.flow.events, "selenium-ide", source.folder, hint=hint, warnings=warnings)


def _tests(project: _Project) -> dict[str, _Test]:
    """A new project begins with an empty test, which people leave in it."""
    tests = [test for test in project.tests if any(command.command for command in test.commands)]
    return dict(zip(distinct([test.name for test in tests]), tests, strict=True))


def _inlined(file: Path, tests: dict[str, _Test], name: str, depth: int) -> Iterator[Located]:
    for number, command in enumerate(tests[name].commands, 1):
        where = f'command {number} of the test "{name}"'
        if command.command != "run" or command.skip:
            yield where, command
        elif (other := distinct([str(command.target)])[0]) in tests and depth < _DEEPEST_RUN:
            yield from _inlined(file, tests, other, depth + 1)
        else:
            raise InputError(f"{file}: {where} runs a test that is missing, empty, or runs itself. Correct it.")

"""Scripts that Playwright's codegen wrote. They are parsed, and never run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from recreplay_core.errors import InputError
from recreplay_core.files import MEGABYTE, read_text
from recreplay_core.patterns import regex
from recreplay_core.recording.model import Recording
from recreplay_core.recording.readers.browser_flow import hint_in
from recreplay_core.recording.source import SCRIPT_SUFFIXES, Source, distinct

if TYPE_CHECKING:
    from recreplay_core.recording.readers.playwright.chains import Statement

NAME = "Playwright codegen script (.js, .ts, .py)"
MAX_SCRIPT_BYTES = 4 * MEGABYTE
_IMPORT = regex(r"""^\s{0,80}(?:from|import)\splaywright\b|(?:from|require\()\s?['"]@?playwright""", re.MULTILINE)


def recognises(source: Source) -> bool:
    script = source.export
    is_script = script is not None and script.suffix.lower() in SCRIPT_SUFFIXES
    return script is not None and is_script and bool(_IMPORT.search(read_text(script, MAX_SCRIPT_BYTES)))


def parts(source: Source) -> list[str]:
    return list(_flows(source.export or source.file))


def read(source: Source) -> Recording:
    from recreplay_core.recording.readers.playwright.statements import Steps

    script = source.export or source.file
    flows = _flows(script)
    name = source.choose_part(list(flows))
    with _refusing(script):
        steps = Steps(flows[name])
    recording = Recording(script.name.partition(".")[0], steps.flow.events, "playwright", source.folder)
    recording.hint = hint_in(name)
    recording.warnings = [
        f"{script}:{line}: codegen writes dismiss() for every dialog. If this one was accepted, change it to accept()."
        for line in steps.dismissals
    ]
    return recording


def _flows(script: Path) -> dict[str, list["Statement"]]:
    from recreplay_core.recording.readers.playwright.javascript import flows_in_javascript
    from recreplay_core.recording.readers.playwright.python_script import flows_in_python

    parse = flows_in_python if script.suffix.lower() == ".py" else flows_in_javascript
    with _refusing(script):
        flows = parse(read_text(script, MAX_SCRIPT_BYTES))
    return dict(zip(distinct([name for name, _ in flows]), (statements for _, statements in flows), strict=True))


@contextmanager
def _refusing(script: Path) -> Iterator[None]:
    from recreplay_core.recording.readers.playwright.chains import NotCodegenError

    try:
        yield
    except NotCodegenError as error:
        fault = f"holds {error.what}, which codegen does not write"
        raise InputError(f"{script}:{error.line}: {fault}. {error.remedy}") from None
    except (RecursionError, MemoryError):
        raise InputError(f"{script}: nested too deeply for a script that codegen wrote. Flatten it.") from None

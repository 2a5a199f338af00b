"""Turns a describer's name and settings into something that describes."""

import re
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from recreplay_core.analysis import Analysis
from recreplay_core.describe.base import Describer, Tape, untaped
from recreplay_core.errors import InputError
from recreplay_core.llm import Ask, LiveModel, ModelSettings
from recreplay_core.recording import Recording

_FUNCTION = re.compile(r"\w+(\.\w+)*:\w+(\.\w+)*")
_READ_BY = {
    "claude": {"prompt", "model", "effort", "max_tokens"},
    "outside": {"sources"},
}
_OUTSIDE_TIMEOUT = 120


class DescriberSettings(ModelSettings):
    describer: str = Field("rules", description='"rules", "claude", "cmd:PROGRAM ARGUMENTS" or "module:function"')
    prompt: str | None = Field(None, description="Claude's prompt file. Default: the packaged one")
    sources: list[str] = Field(default_factory=list, description="The files that an outside describer is made of")

    @property
    def kind(self) -> str:
        return self.describer if self.describer in ("rules", "claude") else "outside"

    @model_validator(mode="after")
    def _fits_the_describer(self) -> Self:
        name = self.describer
        if self.kind == "outside" and not (name.startswith("cmd:") or _FUNCTION.fullmatch(name)):
            raise ValueError(f'no describer is named "{name}". Use rules, claude, cmd:PROGRAM or module:function.')
        # A setting that is silently ignored would let someone believe that their prompt was tested.
        for kind, keys in _READ_BY.items():
            for key in sorted(keys & self.model_fields_set) if kind != self.kind else ():
                if getattr(self, key) != type(self).model_fields[key].get_default(call_default_factory=True):
                    whose = "the claude describer" if kind == "claude" else "outside describers"
                    raise ValueError(f'"{key}" is a setting of {whose}, not of "{name}". Remove it, or set describer.')
        return self


class _Rules(Describer):
    def describe(self, recording: Recording, tape: Tape = untaped, keep: Path | None = None) -> Analysis:
        from recreplay_core.describe.rules import describe_by_rules

        return describe_by_rules(recording)

    def describe_and_discard(self, recording: Recording) -> Analysis:
        from recreplay_core.describe.rules import describe_by_rules

        return describe_by_rules(recording, use_up=True)


class _Claude(Describer):
    def __init__(self, settings: DescriberSettings, folder: Path, live: Ask) -> None:
        from recreplay_core.describe.claude import ClaudeDescriber

        self._claude = ClaudeDescriber(settings, folder / settings.prompt if settings.prompt else None)
        self._live = live

    def describe(self, recording: Recording, tape: Tape = untaped, keep: Path | None = None) -> Analysis:
        return self._claude.describe(recording, lambda request: tape(request, self._live))


def make_describer(settings: DescriberSettings, folder: Path, live: Ask | None = None) -> Describer:
    """`folder` is where an outside describer runs, and what paths are relative to. `live` reaches the model."""
    if settings.kind == "rules":
        return _Rules()
    if settings.kind == "claude":
        return _Claude(settings, folder, live or LiveModel())
    from recreplay_core.describe.outside import OutsideDescriber

    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder to run the describer in. Check the path.")
    return OutsideDescriber(settings.describer, folder, settings.sources, settings.timeout or _OUTSIDE_TIMEOUT)

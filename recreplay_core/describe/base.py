"""What the harness and the command line ask of every describer, and how one is set up."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from recreplay_core.analysis import Analysis
from recreplay_core.llm import PROVIDERS, Ask, ModelSettings, Reply, Request
from recreplay_core.patterns import regex
from recreplay_core.recording import Recording

Tape = Callable[[Request, Ask], Reply]
"""Answers a request from a cassette, or by calling the live source that comes with it."""
NativeWriter = Callable[[Path], Path]
"""Fills an empty folder with the masked recording in its recorder's own format, and returns what to open."""
DescriberKind = Literal["rules", "model", "outside"]

_FUNCTION = regex(r"\w+(\.\w+)*:\w+(\.\w+)*")
_READ_BY = {
    "model": {"prompt", "provider", "model", "base_url", "api_key_env", "effort", "temperature", "max_tokens"},
    "outside": {"sources", "input"},
}


class DescriberSettings(ModelSettings):
    describer: str = Field(
        "rules", description='"rules", "claude", "openai", "bedrock", "vertex", "cmd:PROGRAM" or "module:function"'
    )
    prompt: str | None = Field(None, description="A model's prompt file. Default: the packaged one")
    sources: list[str] = Field(default_factory=list, description="The files that an outside describer is made of")
    input: Literal["converted", "native"] = Field(
        "converted", description="What an outside describer is given: our format, or the recorder's own"
    )

    @property
    def kind(self) -> DescriberKind:
        if self.describer == "rules":
            return "rules"
        return "model" if self.describer in PROVIDERS else "outside"

    @model_validator(mode="before")
    @classmethod
    def _names_its_provider(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("describer") in PROVIDERS:
            return {"provider": data["describer"]} | data
        return data

    @model_validator(mode="after")
    def _fits_the_describer(self) -> Self:
        name = self.describer
        if self.kind == "outside" and not (name.startswith("cmd:") or _FUNCTION.fullmatch(name)):
            choices = ", ".join(["rules", *PROVIDERS, "cmd:PROGRAM"])
            raise ValueError(f'no describer is named "{name}". Use {choices} or module:function.')
        if self.kind == "model" and name not in ("claude", self.provider):
            raise ValueError(f'the describer "{name}" names its provider already. Remove "provider".')
        # A setting that is silently ignored would let someone believe that their prompt was tested.
        for kind, keys in _READ_BY.items():
            for key in sorted(keys & self.model_fields_set) if kind != self.kind else ():
                if getattr(self, key) != type(self).model_fields[key].get_default(call_default_factory=True):
                    raise ValueError(
                        f'"{key}" is a setting of {kind} describers, not of "{name}". Remove it, or set describer.'
                    )
        return self


def untaped(request: Request, live: Ask) -> Reply:
    return live(request)


class Describer(ABC):
    """Safe to call from several threads. Use it in a `with` block, which stops whatever it started."""

    @abstractmethod
    def describe(
        self, recording: Recording, tape: Tape = untaped, keep: Path | None = None, native: NativeWriter | None = None
    ) -> Analysis:
        """Takes a masked recording. Working files, if there are any, are left in `keep`."""

    def describe_and_discard(self, recording: Recording, native: NativeWriter | None = None) -> Analysis:
        """For a recording that is not needed afterwards, so that its memory can be reused."""
        return self.describe(recording, native=native)

    def close(self) -> None:  # noqa: B027 (most describers start nothing)
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

"""What goes to a model and what comes back."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from recreplay_core.errors import EvaluationError
from recreplay_core.text import plural
from recreplay_core.validation import Settings


class ModelError(EvaluationError):
    """The model gave no usable answer."""


class CostLimitError(ModelError):
    """The run has spent what it was allowed."""


class ModelSettings(Settings):
    """Which model answers. The API has no temperature, so answers vary whatever is set here."""

    model: str = Field("claude-sonnet-5-6", min_length=1)
    effort: Literal["low", "medium", "high", "xhigh", "max"] | None = None
    # Thinking counts toward it, so it is far above the length of an answer.
    max_tokens: int = Field(16_000, ge=1)
    timeout: float | None = Field(None, gt=0, le=86_400, description="Seconds that one answer may take")


@dataclass(frozen=True)
class Request:
    purpose: str
    """Tells the requests of one trial apart."""
    body: dict[str, Any]
    """Exactly what is sent to the Messages API."""
    parts: dict[str, str]
    """A digest of each thing that the body was made from, so that a stale answer can say which one changed."""
    timeout: float | None = None
    """Seconds that a live call may take with its retries, if not the usual."""

    @property
    def key(self) -> str:
        return digest(self.body)

    def changed_since(self, parts: Mapping[str, str]) -> list[str]:
        return [name for name in {**self.parts, **parts} if self.parts.get(name) != parts.get(name)]

    def show(self) -> str:
        """The whole request, for a person to read. An image is given by its size."""
        settings = {key: value for key, value in self.body.items() if key not in ("system", "messages")}
        sections = [("settings", json.dumps(settings, ensure_ascii=False))]
        for turn in [{"role": "system", "content": self.body.get("system", [])}, *self.body["messages"]]:
            sections.append((turn["role"], "\n\n".join(map(_shown, turn["content"]))))
        return "\n\n".join(f"===== {name} =====\n{text}" for name, text in sections if text)


class Usage(BaseModel):
    """What some calls took. They add up."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    calls: int = 0
    input_tokens: int = 0
    """Those neither read from the prompt cache nor written to it."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    seconds: float = 0
    cost: float | None = 0
    """In US dollars, at list prices. None if a model's price is not known."""

    def __add__(self, other: "Usage") -> "Usage":
        pairs = {name: (mine, getattr(other, name)) for name, mine in self}
        return Usage.model_validate({name: None if None in pair else sum(pair) for name, pair in pairs.items()})

    def __str__(self) -> str:
        if not self.calls:
            return "no model calls"
        sent = self.input_tokens + self.cache_read_tokens + self.cache_write_tokens
        cost = "price not known" if self.cost is None else f"${self.cost:,.4f}"
        return (
            f"{plural(self.calls, 'model call')}, {sent:,} tokens in ({self.cache_read_tokens:,} cached), "
            f"{self.output_tokens:,} out, {cost}, {self.seconds / self.calls:.1f} s a call"
        )


class Reply(BaseModel):
    """An answer that the model finished."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    text: str
    model: str
    usage: Usage


Ask = Callable[[Request], Reply]


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, separators=(",", ":")).encode()).hexdigest()[:16]


def _shown(block: Mapping[str, Any]) -> str:
    if block["type"] == "image":
        return f"[{block['source']['media_type']}, {len(block['source']['data']):,} characters of base64]"
    return str(block["text"])

"""Recorded answers, of a model or of an outside describer: one file for each profile and scenario."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from recreplay_core.stored import decode, discard, restore, store

VERSION = 1


class Answer(Struct, frozen=True):
    trial: int
    purpose: str
    """Tells the requests of one trial apart."""
    key: str
    """A digest of the whole request."""
    parts: dict[str, str]
    """A digest of each thing that the request was made from, to say which one changed."""
    model: str
    recorded_at: str
    usage: dict[str, Any]
    reply: dict[str, Any] | str
    """As JSON if it is JSON, so that a reviewer can read it."""

    @property
    def slot(self) -> tuple[int, str, str]:
        return self.trial, self.purpose, self.key

    @property
    def text(self) -> str:
        return self.reply if isinstance(self.reply, str) else json.dumps(self.reply, ensure_ascii=False)


def readable(text: str) -> dict[str, Any] | str:
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        return msgspec.json.decode(text, type=dict[str, Any])
    return text


class _File(Struct):
    version: int
    answers: list[Answer]


def decode_answers(text: str, where: str) -> list[Answer]:
    return decode(text, where, _File, VERSION, "Restore it.").answers


class Cassette:
    def __init__(self, path: Path, answers: list[Answer]) -> None:
        self._path = path
        self._answers = {answer.slot: answer for answer in answers}

    @classmethod
    def open(cls, path: Path, remedy: str) -> "Cassette":
        return cls(path, restore(path, _File, VERSION, remedy).answers if path.exists() else [])

    def nearest(self, trial: int, purpose: str, key: str, parts: dict[str, str]) -> Answer | None:
        """The answer to this request, or else to the one most like it. Old ones stay until they are pruned."""
        if exact := self._answers.get((trial, purpose, key)):
            return exact
        others = [answer for answer in self._answers.values() if answer.slot[:2] == (trial, purpose)]
        return max(others, key=lambda one: (len(one.parts.items() & parts.items()), one.recorded_at), default=None)

    def add(self, answers: list[Answer]) -> None:
        """Written at once, so that an interrupted run keeps what it paid for."""
        if answers:
            self._answers |= {answer.slot: answer for answer in answers}
            self._save()

    def keep(self, wanted: Callable[[Answer], bool]) -> None:
        kept = {slot: answer for slot, answer in self._answers.items() if wanted(answer)}
        if len(kept) < len(self._answers):
            self._answers = kept
            self._save()

    def _save(self) -> None:
        if self._answers:
            store(self._path, _File(VERSION, [self._answers[slot] for slot in sorted(self._answers)]))
        else:
            discard(self._path)

"""Keeps a rubric's secrets out of cassettes, while an answer that leaked one still fails on replay."""

import json
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from recreplay_core.cassettes import Answer
from recreplay_core.llm.exchange import digest
from recreplay_core.patterns import regex
from recreplay_core.scoring.secrets import HIDDEN, Concealer

_MARK = regex(r"\[LEAKED_SECRET_[\da-f]{2}\]")
_MARK_OR_HIDDEN = regex(r"(\[(?:SECRET|LEAKED_SECRET_[\da-f]{2})\])")


class LeakMarks:
    """A stored answer has a mark in place of each secret, and the rubric gives the secret back."""

    def __init__(self, secrets: list[str]) -> None:
        # A reply that is not bare JSON may still hold JSON, with its escapes.
        escaped = [json.dumps(one, ensure_ascii=ascii)[1:-1] for one in secrets for ascii in (False, True)]
        self._spellings = list(dict.fromkeys([*secrets, *escaped]))

    def stored(self, answer: Answer) -> Answer:
        return replace(answer, reply=_rewritten(answer.reply, self._hide)) if self._spellings else answer

    def given(self, answer: Answer) -> Answer:
        return replace(answer, reply=_rewritten(answer.reply, self._restore)) if self._spellings else answer

    def is_stale(self, answer: Answer) -> bool:
        """Whether it leaked a secret that the rubric no longer lists, so that its words are lost."""
        return bool(_MARK.search(self.given(answer).text))

    def _hide(self, text: str) -> str:
        # Marks are passed over, since a secret may be a part of one.
        for secret in self._spellings:
            hide, pieces = Concealer([secret], str).hide, _MARK_OR_HIDDEN.split(text)
            pieces[::2] = [hide(piece).replace(HIDDEN, _mark(secret)) for piece in pieces[::2]]
            text = "".join(pieces)
        return text

    def _restore(self, text: str) -> str:
        secrets = {_mark(secret): secret for secret in reversed(self._spellings)}
        return _MARK.sub(lambda found: secrets.get(found[0], found[0]), text)


def _mark(secret: str) -> str:
    """Enough of a digest to notice that the rubric changed, and too little to guess the secret from."""
    return f"[LEAKED_SECRET_{digest(secret)[:2]}]"


def _rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {rewrite(key): _rewritten(_as_text(key, one, rewrite), rewrite) for key, one in value.items()}
    if isinstance(value, list):
        return [_rewritten(one, rewrite) for one in value]
    return rewrite(value) if isinstance(value, str) else value


def _as_text(key: str, value: object, rewrite: Callable[[str], str]) -> object:
    """A fact's value may be given as a number, such as a PIN. Other numbers are events and counts."""
    is_secret = key == "value" and type(value) in (int, float) and rewrite(str(value)) != str(value)
    return str(value) if is_secret else value

"""Masks what was typed: every state that a field went through, and the keys that led there."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from recreplay_core.privacy.findings import PLACEHOLDER, Finding, merged
from recreplay_core.privacy.looks import is_dots, shared_start
from recreplay_core.privacy.repeats import SHORT, is_ordinary_word
from recreplay_core.privacy.secret_entries import Entry
from recreplay_core.privacy.vault import Vault
from recreplay_core.privacy.wholes import find_whole
from recreplay_core.recording import Event, Kind, Tree
from recreplay_core.recording.fields import field_key

_SHARED_START = 4


class Typing:
    """Takes an entry's values and keys out of its events, and puts them back masked.

    Meanwhile the rest of the recording can be searched without mistaking a half-typed value for a whole one.
    """

    __slots__ = ("_befores", "_bursts", "_entry", "_keyed", "_values")

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._values = tuple([(event.target and event.target.value) or "" for event in entry.events])
        self._bursts = tuple([event.text for event in entry.events])
        self._befores = tuple([event.before for event in entry.events])
        values_tell_all = not entry.has_keys and any(self._values) and not entry.kind
        self._keyed = () if values_tell_all else tuple(entry.keyed())
        for event, value in zip(entry.events, self._values, strict=True):
            _put(event, "" if value else None, "")
            event.before = None

    def number(self) -> int:
        return self._entry.events[0].number

    def secrets(self) -> Iterator[tuple[str, str, bool]]:
        """The kind and the text of all that a secret field held, the last value first, and whether it was no draft."""
        entry = self._entry
        if kind := entry.kind:
            recorded = [] if entry.at_prompt else _peaks([text for text in self._values if not is_dots(text)])
            # The recorded value may lag behind the keys.
            keyed = [text for text in self._keyed if not recorded or text.startswith(recorded[-1])]
            held = [entry.whole] if entry.whole else [*reversed([*recorded, *keyed])]
            replaced = "" if entry.at_prompt else self._befores[0] or ""
            for text in (*held, entry.pasted, "" if entry.value.startswith(replaced) else replaced):
                is_draft = text in held[1:]
                if PLACEHOLDER.sub("", text).strip() and not is_dots(text) and not (is_draft and len(text) < SHORT):
                    yield kind, text.strip("\r\n\t"), not is_draft

    def texts(self) -> list[str]:
        """What is to be searched like any other text."""
        if self._entry.kind:
            return _peaks(self._states()) if self._entry.at_prompt else []
        peaks = _peaks(self._states())
        # Keys that the recorded value accounts for are searched there, in their context.
        if peaks and not self._entry.has_keys:
            return peaks
        # A burst may be a whole value, entered in the next field without a click that the recorder saw.
        return [*peaks, *self._keyed, *(burst for burst in self._bursts if len(burst) >= SHORT)]

    def partly_masked(self) -> list[str]:
        """After `put_back`, the texts that hold a placeholder and more."""
        events = self._entry.events
        texts = _peaks([(event.target and event.target.value) or event.text for event in events])
        return [text for text in texts if PLACEHOLDER.search(text) and not PLACEHOLDER.fullmatch(text)]

    def _states(self) -> list[str]:
        """Before and after each event."""
        return [text or "" for pair in zip(self._befores, self._values, strict=True) for text in pair]

    def put_back(self, vault: Vault, find: Callable[[str], list[Finding]]) -> None:
        """`find` gives the sensitive stretches of any of `texts()`, and the known values in any other text."""
        if self._entry.kind:
            self._put_back_secret(self._entry.kind, vault, find)
            return
        states = self._states()
        found = _spread(states, [find(state) if state else [] for state in states])
        for event, before, findings in zip(self._entry.events, self._befores, found[::2], strict=True):
            event.before = before and vault.apply(before, findings)
        for event, value, burst, findings in zip(
            self._entry.events, self._values, self._bursts, found[1::2], strict=True
        ):
            burst = vault.apply(burst, _in_burst(burst, value, findings) or find(burst))
            _put(event, vault.apply(value, findings) or None, burst)
            for start, end, kind, whole in findings[-1:]:
                _mask_echo(event, value[start:end], vault.placeholder(kind, whole or value[start:end]))
        if self._entry.has_keys and any(found := [find(text) or find_whole(text, vault) for text in self._keyed]):
            self._retype(vault.apply(self._keyed[-1], _spread(self._keyed, found)[-1]))

    def _put_back_secret(self, kind: str, vault: Vault, find: Callable[[str], list[Finding]]) -> None:
        entry = self._entry
        secret = next((text for _, text, _ in self.secrets()), None)
        already = next(filter(PLACEHOLDER.fullmatch, (*self._values, *self._bursts)), None)
        placeholder = ""
        if secret or any((*self._values, *self._bursts, *self._befores)):
            # Dots give away the length, so they too become a placeholder.
            kept = already if secret in (None, entry.pasted) else None
            placeholder = kept or vault.placeholder(kind, secret or str(field_key(entry.events[0])))
        for event, before in zip(entry.events, self._befores, strict=True):
            if not before or PLACEHOLDER.fullmatch(before):
                event.before = before
            elif entry.at_prompt:
                event.before = vault.apply(before, find(before))
            else:
                is_draft = entry.value.startswith(before) or is_dots(before)
                event.before = placeholder if is_draft else vault.placeholder(kind, before)
        if not placeholder:
            return
        for event, value, burst in zip(entry.events, self._values, self._bursts, strict=True):
            shown = vault.apply(value, find(value)) if entry.at_prompt else value and placeholder
            _put(event, shown or None, burst and placeholder)
            if value and not entry.at_prompt and not is_dots(value):
                _mask_echo(event, value, placeholder)
            if len(event.key) == 1 and not {"command", "control"}.intersection(event.modifiers):
                event.key = ""
        if entry.at_prompt or not any(self._values):
            self._retype(placeholder)

    def _retype(self, text: str) -> None:
        """Makes the entry's keys spell `text`, as one burst at the end."""
        edits = self._entry.edits()
        for event in edits:
            event.kind, event.key, event.modifiers = Kind.TEXT, "", ()
            event.target = event.target or self._entry.events[0].target
            event.text = text if event is edits[-1] else ""


def holds_any(entry: Entry, texts: set[str]) -> bool:
    """Whether one of the texts is among its keys or values."""
    for event in entry.events if texts else ():
        if event.text in texts or event.before in texts or (event.target and event.target.value in texts):
            return True
    return False


def _put(event: Event, value: str | None, text: str) -> None:
    event.text = text
    if event.target and value is not None:
        event.target = replace(event.target, value=value)


def _peaks(values: Sequence[str]) -> list[str]:
    """The values that are not merely on the way to the next, or on the way back from the last."""
    filled = [value for value in values if value]
    distinct = [value for value, after in pairwise([*filled, ""]) if value != after]
    around = zip(["", *distinct], distinct, [*distinct[1:], ""], strict=False)
    return [
        value
        for before, value, after in around
        if not (after.startswith(value) or (after and before.startswith(value)))
    ]


def _spread(values: Sequence[str], found: list[list[Finding]]) -> list[list[Finding]]:
    """Marks, in each value, the drafts of what is sensitive in the values after it and before it."""
    filled = [index for index, value in enumerate(values) if value]
    if any(found):
        for source, draft in (*pairwise(reversed(filled)), *pairwise(filled)):
            found[draft] = merged([*found[draft], *_drafts(values[source], found[source], values[draft])])
    return found


def _drafts(source: str, findings: list[Finding], draft: str) -> Iterator[Finding]:
    if not findings:
        return
    head = shared_start(source, draft)
    tail = shared_start(source[head:][::-1], draft[head:][::-1])
    shift, changed_until = len(draft) - len(source), len(source) - tail
    for start, end, kind, value in findings:
        value = value or source[start:end]
        if end <= head:
            yield Finding(start, end, kind, value)
        elif start >= changed_until:
            yield Finding(start + shift, end + shift, kind, value)
        elif start < head and (head + tail == len(draft) or head - start >= _SHARED_START):
            yield Finding(start, max(end, changed_until) + shift, kind, value)


def _in_burst(burst: str, value: str, findings: list[Finding]) -> list[Finding]:
    if not burst or not findings:
        return []
    if (at := value.rfind(burst)) < 0:
        # The value lags behind the keys, or a key was erased.
        holders = (each for each in findings if burst.strip("\b") in (each.value or value[each.start : each.end]))
        return [
            each._replace(start=0, end=len(burst), value=each.value or value[each.start : each.end]) for each in holders
        ][:1]
    return [
        Finding(max(start - at, 0), min(end - at, len(burst)), kind, whole or value[start:end])
        for start, end, kind, whole in findings
        if start < at + len(burst) and end > at
    ]


def _mask_echo(event: Event, draft: str, placeholder: str) -> None:
    """The field's row and selectors, a title or a tree may show the field as it stands."""
    if (target := event.target) and (target.row or target.selectors):
        row = "\t".join(placeholder if cell == draft else cell for cell in target.row.split("\t"))
        shows = re.compile(rf"""(?:(?<=^text/)|(?<=value=["']))({re.escape(draft)})(?=$|["'])""")
        selectors = tuple(shows.sub(placeholder, selector) for selector in target.selectors)
        event.target = replace(target, row=row, selectors=selectors)
    if len(draft) >= SHORT and not is_ordinary_word(draft):
        event.window, event.url = event.window.replace(draft, placeholder), event.url.replace(draft, placeholder)
        event.tree = event.tree and Tree(event.tree.mode, event.tree.text.replace(draft, placeholder))
    elif event.tree:
        event.tree = Tree(event.tree.mode, event.tree.text.replace(f'= "{draft}"', f'= "{placeholder}"'))

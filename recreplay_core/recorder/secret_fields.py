"""The fields that hold a secret. They are remembered, because "show password" turns one into a plain field."""

from collections.abc import Hashable
from typing import Any

from msgspec.structs import replace

from recreplay_core.privacy import CREDENTIALS, kind_of_field
from recreplay_core.privacy.findings import PASSWORD
from recreplay_core.recorder import apps
from recreplay_core.recorder.backend import Sight
from recreplay_core.recording import Element


class SecretFields:
    def __init__(self, reserved: str) -> None:
        self.by_element: dict[Element, str] = {}
        self.last_values: dict[str, str] = {}
        """By a field's placeholder. In memory only."""
        self._placeholders: dict[Hashable, str] = {}
        self._taken = [reserved]
        self._unlabelled: dict[Hashable, list[Any]] = {}
        self._plain: set[Hashable] = set()
        self._pages_with_a_secret: set[Hashable] = set()

    def judge(self, sight: Sight, element: Element) -> None:
        kind, key = kind_of_field(element), self._key(sight)
        if kind in CREDENTIALS or sight.secure:
            self.remember(sight, kind or PASSWORD)
            if not _labels(element):
                self._pages_with_a_secret.add(_page(sight))
        elif not _labels(element) and key not in self._plain:
            # A page may show a password by putting a new field in the old one's place, which is filled from the start.
            if element.value and _page(sight) in self._pages_with_a_secret:
                self.remember(sight, PASSWORD)
            else:
                self._plain.add(key)

    def remember(self, sight: Sight, kind: str) -> None:
        if (key := self._key(sight)) is None:
            return
        if key not in self._placeholders:
            self._placeholders[key] = self.new_placeholder(kind)
        if sight.element:
            self.by_element[without_state(sight.element)] = self._placeholders[key]

    def placeholder(self, sight: Sight) -> str | None:
        return self._placeholders.get(self._key(sight))

    def new_placeholder(self, kind: str) -> str:
        count = sum(taken.startswith(f"[{kind}") for taken in self._taken)
        self._taken.append(f"[{kind}_{count + 1}]")
        return self._taken[-1]

    def _key(self, sight: Sight) -> Hashable:
        """None for what can be no secret field."""
        if (element := sight.element) is None or not apps.is_field(element):
            return None
        if apps.is_terminal(sight.window):
            # A terminal is secret only for as long as its prompt for a password lasts.
            return (sight.window.app,) if sight.secure else None
        if labels := _labels(element):
            return sight.window.app, labels
        # Handles can be compared, but not all can be hashed.
        handles = self._unlabelled.setdefault(_page(sight), [])
        if sight.handle not in handles:
            handles.append(sight.handle)
        return _page(sight), handles.index(sight.handle)


def _labels(element: Element) -> tuple[str, ...]:
    """Empty if it has none."""
    labels: tuple[str, ...] = element.title, element.description, element.placeholder, element.nearby
    labels += element.identifier, element.name, element.cell
    return labels if any(labels) else ()


def _page(sight: Sight) -> tuple[str, str]:
    return sight.window.app, sight.window.url or sight.window.title


def without_state(element: Element) -> Element:
    return replace(element, value=None, row="")

"""Removes given secrets, and nothing else. The recorder uses it to keep them off the disk."""

from collections.abc import Sequence

from recreplay_core.privacy.event_texts import labels_of_event, replace_in_event, texts_of_event
from recreplay_core.privacy.findings import PLACEHOLDER, SECRET, merged
from recreplay_core.privacy.vault import Vault
from recreplay_core.privacy.wholes import mask_wholes
from recreplay_core.recording import Event


class Redactor:
    """Short values and ordinary words are treated as masking treats them."""

    def __init__(self) -> None:
        self.placeholders: dict[str, str] = {}
        """By each secret."""
        self._vault = Vault(())

    def add(self, secret: str, placeholder: str) -> None:
        kind = found[1] if (found := PLACEHOLDER.fullmatch(placeholder)) else SECRET
        self.placeholders[secret] = placeholder
        self._vault.learn(kind, secret, is_entered=True)
        self._vault.assign(kind, secret, placeholder)

    def redact_text(self, text: str) -> str:
        return self._vault.apply(text, merged(self._vault.find(text)))

    def redact(self, events: Sequence[Event]) -> None:
        """In place."""
        if not self.placeholders:
            return
        texts = dict.fromkeys(text for event in events for text in texts_of_event(event))
        self._vault.weigh_words(texts, (label for event in events for label in labels_of_event(event)))
        changed = {text: new for text in texts if (new := self.redact_text(text)) != text}
        for event in events if changed else ():
            replace_in_event(event, lambda text: changed.get(text, text))
        mask_wholes(events, self._vault)

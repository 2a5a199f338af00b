"""Replaces sensitive values with placeholders that are stable within a recording."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from functools import wraps
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from recreplay_core.errors import EvaluationError
from recreplay_core.privacy.detection import detector_with
from recreplay_core.privacy.event_texts import (
    labels_of_event,
    own_texts,
    replace_in_event,
    replace_own_texts,
    texts_of_event,
)
from recreplay_core.privacy.findings import CREDENTIALS, SECRET, Finding, merged
from recreplay_core.privacy.misread import find_key_like, find_misread, with_wrapped_ends
from recreplay_core.privacy.origins import Origin, cells_like, origins_in, outputs_in, put_placeholder
from recreplay_core.privacy.secret_entries import entries_in
from recreplay_core.privacy.sieve import Sieve
from recreplay_core.privacy.typed import Typing, holds_any
from recreplay_core.privacy.vault import Vault
from recreplay_core.privacy.wholes import mask_wholes
from recreplay_core.recording import Event, Recording

if TYPE_CHECKING:
    from recreplay_core.privacy.rules import MaskingRules

Given = ParamSpec("Given")
Result = TypeVar("Result")
_MOST_PASSES = 4

Detected = dict[str, list[Finding]]
"""By a text, what was found in it on its own."""


def _stops_on_failure(method: Callable[Given, Result]) -> Callable[Given, Result]:
    @wraps(method)
    def guarded(*arguments: Given.args, **options: Given.kwargs) -> Result:
        try:
            return method(*arguments, **options)
        except EvaluationError:
            raise
        except Exception as error:
            # Only the type is told, since a detector's message may quote the text.
            problem = f"masking failed ({type(error).__name__}), so nothing was used."
            raise EvaluationError(f"{problem} Reinstall recreplay and retry.") from None

    return guarded


class Masker:
    """One for each recording. It remembers the raw values, so it is never stored or sent."""

    def __init__(self, rules: "MaskingRules | None" = None) -> None:
        patterns = rules.patterns.items() if rules else ()
        self._detector = detector_with(tuple((name.upper(), pattern) for name, pattern in patterns))
        self._vault = Vault(rules.allow if rules else ())

    @property
    def counts(self) -> Counter[str]:
        """How many different values of each kind have been masked."""
        return self._vault.counts

    def mask(self, text: str) -> str:
        """Masks what is sensitive in the text, and every value that this masker has met before."""
        # Masking one value can set free another that was joined to it.
        for _ in range(_MOST_PASSES):
            if not (findings := self.find(text)):
                break
            text = self._vault.apply(text, findings)
        return text

    def mask_value(self, value: str, kind: str | None = None) -> str:
        """The same for all that a field holds, which may be half typed. `kind` is what the field asks for."""
        return self._vault.mask_whole(value, kind) or self.mask(self.apply(value, self.find_known_on_screen(value)))

    @_stops_on_failure
    def find(self, text: str) -> list[Finding]:
        """The stretches that `mask` replaces."""
        self._vault.reserve(text)
        detected = self._learn([text])
        self._vault.weigh_words([text], ())
        return self._with_known(text, detected)

    @_stops_on_failure
    def suspects(self, texts: Iterable[str]) -> set[str]:
        """The texts in which `find` may find something now, quickly. Ask again once it has learnt new values."""
        sieve = Sieve(texts)
        return self._detector.suspects(sieve) | self._vault.holders(sieve)

    def find_on_screen(self, text: str) -> list[Finding]:
        """The same for text that OCR read, which may be a little wrong."""
        found = [*self.find_known_on_screen(text), *self.find(text), *self._not_allowed(text, find_key_like(text))]
        return merged(with_wrapped_ends(text, merged(found)))

    def find_known_on_screen(self, text: str) -> list[Finding]:
        return merged(self._not_allowed(text, find_misread(text, self._vault.distinctive_values())))

    def apply(self, text: str, findings: Iterable[Finding]) -> str:
        """The text with placeholders for what was found in it."""
        return self._vault.apply(text, findings)

    def fork(self) -> "Masker":
        """A masker that knows what this one does, and keeps what it learns to itself."""
        fork = copy(self)
        fork._vault = self._vault.fork()
        return fork

    @_stops_on_failure
    def mask_recording(self, recording: Recording) -> None:
        """In place. Every value is learnt before any is replaced, so an earlier copy is masked too."""
        events = recording.events
        if recording.cut_events:
            events, recording.cut_events = sorted(events + recording.cut_events, key=attrgetter("number")), []
        for _ in range(_MOST_PASSES):
            if not self._mask_events(recording, events):
                break

    def _mask_events(self, recording: Recording, events: list[Event]) -> bool:
        """Says whether masking one value set free a new one, whose other copies are still to be masked."""
        vault = self._vault
        texts_by_event = list(map(texts_of_event, events))
        texts = dict.fromkeys(chain(own_texts(recording), chain.from_iterable(texts_by_event)))
        vault.reserve("\n".join(texts))
        sieve = Sieve(texts)

        def holders(wanted: set[str]) -> list[Event]:
            pairs = zip(events, texts_by_event, strict=True) if wanted else ()
            return [event for event, own in pairs if not wanted.isdisjoint(own)]

        # Most texts and most entries hold nothing, and are not looked at one by one.
        suspects = self._detector.suspects(sieve)
        typings, plain = [], []
        for entry in entries_in(events):
            if entry.kind or entry.has_keys or holds_any(entry, suspects):
                typings.append(Typing(entry))
            else:
                plain.append(entry)

        origins = self._learn_from_places(events, typings)
        searched = chain(own_texts(recording), *map(texts_of_event, holders(suspects)))
        typed = (text for typing in typings for text in typing.texts())
        detected = self._learn(dict.fromkeys(chain(filter(suspects.__contains__, searched), typed)))
        self._learn_outputs(events, detected)
        vault.weigh_words(texts, (text for event in events for text in labels_of_event(event) if text not in detected))

        known = vault.size
        touched = vault.holders(sieve) | detected.keys()
        typings += [Typing(entry) for entry in plain if holds_any(entry, touched)]
        masked = self._replace(recording, holders(touched), touched, detected)
        for typing in sorted(typings, key=Typing.number):
            typing.put_back(vault, lambda text: self._with_known(text, detected))
        for origin in origins:
            put_placeholder(
                origin, vault.placeholder(origin.kind, origin.value.strip()), masked.get(origin.value, origin.value)
            )
        mask_wholes(events, vault)
        set_free = self._learn(dict.fromkeys(text for typing in typings for text in typing.partly_masked()))
        return vault.size > known or any(set_free.values())

    def _learn_from_places(self, events: list[Event], typings: list[Typing]) -> list[Origin]:
        """What was entered in a secret field, stands in one, or was copied from one."""
        origins = list(origins_in(events))
        entered = [secret for typing in typings for secret in typing.secrets()]
        for kind, value, is_final in (*entered, *((each.kind, each.value.strip(), True) for each in origins)):
            self._vault.learn(kind, value, is_entered=is_final)
        credentials = {value: kind for kind, value in self._vault.distinctive_values() if kind in CREDENTIALS}
        for kind, value in cells_like(events, credentials) if credentials else ():
            self._vault.learn(kind, value)
        return origins

    def _learn_outputs(self, events: list[Event], detected: Detected) -> None:
        for output, spans in outputs_in(events):
            # A detector's finding comes first, so that it names the kind.
            found = [*detected.get(output, ()), *self._not_allowed(output, (Finding(*span, SECRET) for span in spans))]
            detected[output] = merged(found)
            for start, end in spans:
                self._vault.learn(SECRET, output[start:end])

    def _replace(
        self, recording: Recording, events: list[Event], touched: set[str], detected: Detected
    ) -> dict[str, str]:
        masked: dict[str, str] = {}
        for text in dict.fromkeys(chain(own_texts(recording), *map(texts_of_event, events))):
            if text in touched and (findings := self._with_known(text, detected)):
                masked[text] = self.mask(self._vault.apply(text, findings))

        def new(text: str) -> str:
            return masked.get(text, text)

        replace_own_texts(recording, new)
        for event in events:
            if not masked.keys().isdisjoint(texts_of_event(event)):
                replace_in_event(event, new)
        return masked

    def _learn(self, texts: Iterable[str]) -> Detected:
        detected = {}
        for text in texts:
            if findings := self._detector.find(text):
                detected[text] = self._not_allowed(text, findings)
                for start, end, kind, _ in detected[text]:
                    self._vault.learn(kind, text[start:end])
        return detected

    def _not_allowed(self, text: str, findings: Iterable[Finding]) -> list[Finding]:
        return [each for each in findings if not self._vault.allows(text[each.start : each.end])]

    def _with_known(self, text: str, detected: Detected) -> list[Finding]:
        known = self._vault.find(text)
        return merged([*detected.get(text, ()), *known]) if known else detected.get(text, known)

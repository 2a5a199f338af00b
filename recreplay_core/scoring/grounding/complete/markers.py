"""Markers in which the person notes a finished action, such as "sent the invitation"."""

from collections.abc import Iterator

from recreplay_core.scoring.grounding import words
from recreplay_core.scoring.grounding.account import Account
from recreplay_core.scoring.grounding.complete.omission import Omission, might_tell
from recreplay_core.scoring.grounding.evidence import Evidence
from recreplay_core.scoring.grounding.findings import shown
from recreplay_core.scoring.grounding.phrases import phrase
from recreplay_core.scoring.grounding.wording import is_inflected


class Markers:
    def __init__(self, evidence: Evidence) -> None:
        markers = {moment.value: moment for moment in evidence.moments if moment.kind == "marker"}
        self._markers = [(marker, done) for note, marker in markers.items() if (done := _done_in(note))]

    def omissions(self, account: Account) -> Iterator[Omission]:
        for marker, done in self._markers:
            alike = {"handed in", *(f"{act} sign" for act in done)}
            # To have "saved" something may be no more than to have pasted it.
            alike |= {"paste", "finished"} if "saved" in marker.value.lower() else set()
            if not (account.senses & done or any(alike & claim.wording.verbs for claim in account.claims)):
                maybe = any(might_tell(claim, marker.position - 1, marker.position) for claim in account.claims[-1:])
                maybe = maybe or any(not claim.wording.is_routine for claim in account.citing([marker]))
                yield Omission(marker, f"the marker {shown(marker.value)}", account.comparable and not maybe)


def _done_in(note: str) -> frozenset[str]:
    past = [word for word in note.lower().split() if is_inflected(word) and not word.endswith("ing")]
    return phrase(" ".join(past)).senses & {*words.ACTS, "save"}

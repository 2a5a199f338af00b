"""Markers in which the person notes a finished action, such as "sent the invitation"."""

from collections.abc import Iterator

from recreplay_core.scoring.account import Account
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.findings import shown
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verb_forms import is_inflected
from recreplay_core.scoring.language.verbs import ACTS
from recreplay_core.scoring.story.complete.omission import Omission, might_tell


class Markers:
    def __init__(self, world: World) -> None:
        markers = {moment.value: moment for moment in world.moments if moment.kind == "marker"}
        self._markers = [(marker, done) for note, marker in markers.items() if (done := _done_in(note))]

    def omissions(self, account: Account) -> Iterator[Omission]:
        for marker, done in self._markers:
            alike = {"handed in", *(f"{act} {how}" for act in done for how in ("sign", "loosely"))} - {"save loosely"}
            # To have "saved" something may be no more than to have pasted it.
            alike |= {"paste loosely", "save loosely"} if "saved" in marker.value.lower() else set()
            if not (account.senses & done or any(alike & step.wording.verbs for step in account.steps)):
                maybe = any(might_tell(step, marker.position - 1, marker.position) for step in account.steps[-1:])
                maybe = maybe or any(not step.wording.is_routine for step in account.citing([marker]))
                yield Omission(marker, f"the marker {shown(marker.value)}", account.comparable and not maybe)


def _done_in(note: str) -> frozenset[str]:
    past = [word for word in note.lower().split() if is_inflected(word) and not word.endswith("ing")]
    return phrase(" ".join(past)).senses & {kind for kind, act in ACTS.items() if act.weight}

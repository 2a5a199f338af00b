"""The moments that may have changed something. Steps must account for them, and a free verb may stand for one."""

from recreplay_core.scoring.evidence.index import Evidence
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.writes import changing_verbs, may_change
from recreplay_core.scoring.language.phrases import phrase
from recreplay_core.scoring.language.verbs import ACTS

_ONLY_LEADS_ON = frozenset({"open", "search", "back out", "copy", "sign in"})


def is_a_deed(moment: Moment, evidence: Evidence) -> bool:
    if moment.failed or moment.position in evidence.called_off:
        return False
    if moment.kind == "command":
        return may_change(moment, evidence)
    if moment.kind != "click":
        return moment.kind in ("typed", "chosen", "toggle", "drag", "attach")
    if not phrase(moment.label).senses.isdisjoint(_ONLY_LEADS_ON):
        return False
    # A link that leads to no other page does something on this one.
    following = evidence.moments[moment.position + 1 : moment.position + 2]
    stays = not following or following[0].kind != "window" or following[0].place != moment.place
    return moment.role in ("AXButton", "AXMenuItem") or (moment.role == "AXLink" and stays)


def is_opaque(deed: Moment, writes: set[int]) -> bool:
    """Whether the table of verbs cannot tell what it does, so that no verb can be ruled out."""
    if deed.kind == "command":
        return not any(changing_verbs(deed.value))
    senses = phrase(deed.label).senses
    is_known = "confirm" in senses or "commit" in senses or any(f"{kind} in any language" in senses for kind in ACTS)
    return deed.position in writes and not is_known

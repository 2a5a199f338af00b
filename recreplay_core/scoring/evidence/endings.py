"""How an act may have ended: done, failed or undone. Where the recording leaves it open, there are several."""

from recreplay_core.analysis import Outcome
from recreplay_core.recording.labels import gives_up_edits
from recreplay_core.scoring.evidence.answers import closes_bad_news, is_a_clicked_message, is_good_news
from recreplay_core.scoring.evidence.moments import Moment
from recreplay_core.scoring.evidence.rounds import gesture
from recreplay_core.scoring.evidence.world import World
from recreplay_core.scoring.language.phrases import phrase

DONE, FAILED = frozenset({Outcome.DONE}), frozenset({Outcome.FAILED})
ANY = frozenset(Outcome)
GIVEN_UP, NOT_FAILED = ANY - DONE, ANY - FAILED
AFTERMATH = 3
"""In how many moments after an act its result shows."""
_HANDS_IN = frozenset({"click", "key"})


def of_an_entry(moment: Moment, world: World) -> frozenset[Outcome]:
    entry = world.entry_at.get(moment.position)
    if entry is None or (entry.fate == "unsure" and not entry.saved) or entry.is_a_past_search:
        return ANY
    if entry.fate == "abandoned":
        return GIVEN_UP
    if world.failures and not world.failures.isdisjoint(world.episode(moment.position)):
        return DONE | FAILED
    return DONE if entry.saved or not world.signs.take_backs else NOT_FAILED


def of_a_click(moment: Moment, world: World) -> frozenset[Outcome]:
    if moment.failed:
        # It did open its dialog.
        return DONE | FAILED if moment.label.endswith(("…", "...")) else FAILED
    if moment.position in world.called_off:
        return GIVEN_UP
    if moment.position in world.unfinished and world.rounds.tally[gesture(moment)] > 1:
        return ANY
    later = world.moments[moment.position + 1 : moment.position + 1 + AFTERMATH]
    if any(may_be_a_refusal(each, world) for each in later):
        return ANY
    # Undo or Cancel may take a click back.
    takes_back = world.signs.take_backs
    is_taken_back = any(each.position in takes_back for each in later)
    return NOT_FAILED if is_taken_back or (takes_back and moment.position not in world.writes) else DONE


def has_a_sign_of(outcome: Outcome, moment: Moment, world: World) -> bool:
    """Whether anything that followed could make a reader think that the act failed, or was undone."""
    later = world.moments[moment.position + 1 : world.episode(moment.position).stop + AFTERMATH]
    if outcome is Outcome.FAILED and later and is_good_news(later[0], world.moments):
        return False
    if moment.kind != "window" and gesture(moment) in map(gesture, later):
        return True
    if outcome is Outcome.FAILED:
        return moment.position in world.unfinished or any(
            _may_tell_of_a_failure(each, world) for each in [moment, *later]
        )
    if any(each.kind == "click" and gives_up_edits(each.label) for each in later):
        return True
    # Cancel in a dialog that was opened afterwards takes back nothing from before it.
    backs = (each for each in later if each.position in world.signs.take_backs)
    soon = moment.position + AFTERMATH
    if any(each.kind == "key" or each.view == moment.view or each.position <= soon for each in backs):
        return True
    if moment.kind == "window":
        return _may_be_a_detour(moment, later, world)
    # What was never handed in came to nothing. A click that got a page or a message may itself hand in.
    if moment.kind == "click" and (later[0].kind in ("window", "message") if later else moment.role == "AXLink"):
        return False
    return not any(each.kind in _HANDS_IN and each.view == moment.view for each in later)


def may_be_a_refusal(moment: Moment, world: World) -> bool:
    """An unmarked message may still be one, unless it speaks of success or the app marks its errors."""
    if is_a_clicked_message(moment) or closes_bad_news(moment):
        return True
    if moment.kind == "window" and "?" in moment.value and "sign in sign" in phrase(moment.label).senses:
        return True  # The session may have run out.
    if moment.kind != "message" or moment.is_error:
        return moment.is_error
    return not (is_good_news(moment, world.moments) or moment.place in world.places_with_errors)


def _may_tell_of_a_failure(moment: Moment, world: World) -> bool:
    # A program that was never seen to end may have been given up.
    if moment.failed or moment.kind in ("command", "screen") or may_be_a_refusal(moment, world):
        return True
    return moment.kind in ("window", "marker", "speech") and any("failure" in phrase(t).senses for t in moment.texts)


def _may_be_a_detour(window: Moment, later: list[Moment], world: World) -> bool:
    """Whether nothing was done in it, or the person went back to where they were with nothing changed."""
    if not later or later[0].kind == "window":
        return window.position not in world.pastes
    before = world.moments[max(0, window.position - 1)]
    for each in later:
        if each.position in world.writes or each.position in world.carried:
            return False
        if each.kind == "window" and each.window == before.window:
            return True
    return False

"""How each write ended. A refused save and its corrected retry are one save."""

from recreplay_core.patterns import regex
from recreplay_core.recording import Tone
from recreplay_core.task.controls import MAKING, verb_of_title
from recreplay_core.task.forms import Form, control_key
from recreplay_core.task.model import FIELDS, PRESSES, Action, Effect, Omission, Outcome, Purpose, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.trail import drop

_REFUSAL = regex(
    r"(?i)\b(?:errors?|failed|invalid|denied|forbidden|already (?:exists|taken|in use)|is required|must (?:be|not)|"
    r"could ?n[o'’]t|can ?n?[o'’]t|unable to|not (?:saved|allowed|valid)|please (?:correct|fix|fill|enter)|"
    r"fehler|ungültig|erreur|erro|errore|fout|błąd|ошибка)\b|エラー|失敗|错误|失败|오류|실패"
)
_NO_REFUSAL = regex(r"(?i)\b(?:no|0|without) errors\b|success|[\"“].*[\"”] (?:was|has been)")
_TITLE_START = regex(r"[^:：|!–-]*")


def mark_outcomes(actions: list[Action]) -> None:
    commit: Action | None = None
    error_page: Spot | None = None
    sent: list[Action] = []
    form: list[Action] = []
    for action in actions:
        if commit and error_page and action.spot == error_page:
            # The page that tells of a refusal is still the form's.
            action.spot = commit.spot
        if action.verb in FIELDS:
            form.append(action)
        elif action.verb in PRESSES and (action.writes or action.purpose is Purpose.SIGN_IN):
            if (action.messages or action.arrival) and _was_refused(action):
                action.outcome = Outcome.FAILED
            if commit and commit.label == action.label:
                form = _try_again(commit, sent, action, form)
            commit, sent, form = action, form, []
            if action.arrival:
                error_page = action.arrival if action.outcome is Outcome.FAILED else None
        elif action.arrival:
            commit, error_page, form = None, None, []


def says_no(text: str) -> bool:
    return bool(_REFUSAL.search(text[:500])) and not _NO_REFUSAL.search(text[:500])


def _was_refused(commit: Action) -> bool:
    if any(message.tone is Tone.ERROR or says_no(message.text) for message in commit.messages):
        return True
    # Only the start of a title counts: a record may well be called "Printer error".
    return bool(commit.arrival and _REFUSAL.fullmatch(_TITLE_START.findall(commit.arrival.title)[0].strip()))


def _try_again(commit: Action, sent: list[Action], again: Action, form: list[Action]) -> list[Action]:
    """The same button was pressed again, after `form` was filled in. Returns all that it sent."""
    earlier: Form = {control_key(field): field for field in sent}
    refilled = {field: earlier.pop(key) for field in form if (key := control_key(field)) in earlier}
    kept_its_values = all(field.before == old.value for field, old in refilled.items())
    if kept_its_values and any(says_no(field.target.description) for field in refilled):
        commit.outcome = Outcome.FAILED
    failed, page = commit.outcome is Outcome.FAILED, again.spot
    # Without a title, an address may be only the last one that the recorder knew.
    if page != (commit.spot if failed else commit.landing) or not (page.title or commit.messages):
        return form
    if failed:
        again.refused, commit.refused = (*commit.refused, commit), ()
        drop(Omission.JOINED, commit)
        drop(Omission.REPLACED, *refilled.values())
        for field, old in refilled.items():
            field.before = old.before
    elif commit.effect is Effect.WRITE and sent and not _is_another_record(commit, again, refilled):
        # A form that was all filled in anew is another record's, unless it only now gets through.
        is_seen = kept_its_values and all(one.before is not None for one in form if one.verb is Verb.ENTER)
        again.is_retry = bool(is_seen and earlier) or page.title == commit.spot.title != again.landing.title
    return [*earlier.values(), *form] if failed or again.is_retry else form


def _is_another_record(commit: Action, again: Action, refilled: dict[Action, Action]) -> bool:
    is_another_form = again.spot.title != commit.spot.title and verb_of_title(again.spot.page) in MAKING
    return is_another_form or any(field.before == "" for field in refilled)

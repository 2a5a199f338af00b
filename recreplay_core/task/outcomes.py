"""How each write ended. A refused save and its corrected retry are one save."""

import re

from recreplay_core.patterns import regex
from recreplay_core.recording import Event, Kind, Tone
from recreplay_core.recording.labels import label_of
from recreplay_core.recording.model import Expectation
from recreplay_core.task.controls import MAKING, verb_of_title
from recreplay_core.task.forms import control_key
from recreplay_core.task.model import FIELDS, PRESSES, Action, Effect, Omission, Omitted, Outcome, Purpose, Verb

_REFUSAL = regex(
    r"\b(?:errors?|failed|invalid|denied|forbidden|already (?:exists|taken|in use)|is required|must (?:be|not)|"
    r"could ?n[o'’]t|can ?n?[o'’]t|unable to|not (?:saved|allowed|valid)|please (?:correct|fix|fill|enter)|"
    r"fehler|ungültig|erreur|erro|errore|fout|błąd|ошибка)\b|エラー|失敗|错误|失败|오류|실패",
    re.IGNORECASE,
)
_NO_REFUSAL = regex(r"\b(?:no|0|without) errors\b|success|[\"“].*[\"”] (?:was|has been)", re.IGNORECASE)
_MOST_CORRECTED = 30


def mark_outcomes(actions: list[Action], omitted: Omitted) -> list[Action]:
    sent: list[Action] = []
    """The fields that `commit` sent."""
    form: list[Action] = []
    commit: Action | None = None
    replaced: set[Action] = set()
    for action in actions:
        if action.verb in FIELDS:
            form.append(action)
        elif action.verb in PRESSES and (action.writes or action.purpose is Purpose.SIGN_IN):
            if (action.messages or action.arrival) and _was_refused(action):
                action.outcome = Outcome.FAILED
            if commit and commit.label == action.label and _tries_again(commit, sent, form, action):
                form = _join_tries(commit, sent, form, action, replaced)
            commit, sent, form = action, form, []
        elif action.arrival:
            commit, form = None, []
    omitted.add(Omission.REPLACED, *(action for action in replaced if action.verb in FIELDS))
    return [action for action in actions if action not in replaced] if replaced else actions


def refusal_asserted(event: Event) -> Event | None:
    """A test that requires a complaint on the page shows that the app made it."""
    text = label_of(event.target) if event.expectation is Expectation.VISIBLE else event.text
    is_shown = event.expectation in (Expectation.VISIBLE, Expectation.TEXT)
    return Event(event.number, Kind.MESSAGE, text=text, tone=Tone.ERROR) if is_shown and _says_no(text) else None


def _says_no(text: str) -> bool:
    return bool(_REFUSAL.search(text[:500])) and not _NO_REFUSAL.search(text[:500])


def _was_refused(commit: Action) -> bool:
    if any(message.tone is Tone.ERROR or _says_no(message.text) for message in commit.messages):
        return True
    # Only the start of a title counts: a record may well be called "Printer error".
    title = commit.arrival.title if commit.arrival else ""
    found = _REFUSAL.match(title)
    return found is not None and title[found.end() :].lstrip()[:1] in ("", ":", "-", "–", "|", "!", "：")


def _tries_again(commit: Action, sent: list[Action], form: list[Action], again: Action) -> bool:
    """Whether the same form was only corrected. One that was emptied or all filled in anew is another record's."""
    if commit.refused and not commit.arrival and again.spot == commit.refused[0].arrival:
        # It is still on the page that told of the first refusal.
        return True
    # Without a title, an address may be only the last one that the recorder knew.
    stayed = again.spot == commit.landing and bool(again.spot.title or commit.messages)
    if commit.outcome is Outcome.FAILED or not stayed:
        return stayed
    is_another_form = again.spot.title != commit.spot.title and verb_of_title(again.spot.page) in MAKING
    if is_another_form or commit.effect is not Effect.WRITE or not sent or len(form) > _MOST_CORRECTED:
        return False
    values = {control_key(field): field.value for field in sent}
    refilled = [field for field in form if control_key(field) in values]
    # If the same button now leaves the page, it had not worked before.
    got_through = again.arrival is not None and again.spot.title == commit.spot.title != again.arrival.title
    if any(field.before is None for field in form if field.verb is Verb.ENTER):
        return got_through and all(field.before != "" for field in refilled)
    kept_its_values = all(field.before == values[control_key(field)] for field in refilled)
    complains = any(field.target and _says_no(field.target.description) for field in refilled)
    if kept_its_values and complains:
        commit.outcome = Outcome.FAILED
    return kept_its_values and (complains or got_through or len(refilled) < len(values))


def _join_tries(
    commit: Action, sent: list[Action], form: list[Action], again: Action, replaced: set[Action]
) -> list[Action]:
    """Returns all that the second try sent."""
    if commit.outcome is not Outcome.FAILED:
        again.is_retry = True
        return (sent + form)[-_MOST_CORRECTED:]
    again.refused, commit.refused = (*commit.refused, commit), ()
    replaced.add(commit)
    for action in (*form, again):
        action.spot = commit.spot
    corrections = {control_key(field): field for field in form}
    for field in sent:
        if correction := corrections.get(control_key(field)):
            correction.before = field.before
            replaced.add(field)
    return [field for field in sent if field not in replaced] + form

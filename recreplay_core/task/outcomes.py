"""Whether the app accepted what was sent. A refused save and its corrected retry are one save."""

from itertools import islice

from recreplay_core.patterns import regex
from recreplay_core.recording import Event, Kind, Tone
from recreplay_core.recording.labels import says_nothing_changed
from recreplay_core.recording.titles import is_an_http_fault
from recreplay_core.recording.urls import path_of, query_of
from recreplay_core.task.acceptance import Sign, lost_its_session, sign_after
from recreplay_core.task.controls import DENYING, MAKING, Sense, verb_of_title
from recreplay_core.task.forms import Form, control_key
from recreplay_core.task.model import FIELDS, PRESSES, Action, Effect, Omission, Outcome, Purpose, Verb
from recreplay_core.task.places import Spot
from recreplay_core.task.trail import after, drop, having, join

_REFUSAL = regex(
    r"(?i)\b(?:errors?|failed|invalid|denied|forbidden|already (?:exists|taken|in use)|is required|must (?:be|not)|"
    r"could ?n[o'’]t|can ?n?[o'’]t|unable to|not (?:saved|allowed|valid)|please (?:correct|fix|fill|enter)|"
    r"fehler|ungültig|erreur|obligatoire|obligatorio|erro|errore|fout|błąd|ошибка)\b|エラー|失敗|错误|失败|오류|실패"
)
_NO_REFUSAL = regex(r"(?i)\b(?:no|0|without) errors\b|success|[\"“].*[\"”] (?:was|has been)")
_WARNING = regex(r"(?i)\b(?:this|it)\b[^.]{0,30}can ?n?[o'’]t be undone|\bwill permanently\b|\bare you sure\b")
_MOST_CORRECTED = 50
_TITLE_START = regex(r"[^:：|!–-]*")
_OKAY = ("ok", "close")
_OWN_DENIAL = regex(r"(?i)(?<!access )(?<!permission )\bdenied\b")


def mark_outcomes(actions: list[Action]) -> None:
    commit: Action | None = None
    opener: Action | None = None  # The write before it, which may only have opened its dialog.
    error_page: Spot | None = None
    sent: list[Action] = []
    form: list[Action] = []
    lines: list[Action] = []  # Fields that "Add" only put into a form, which is still open.
    for action in having(FIELDS | PRESSES, actions):
        if commit and error_page and action.spot == error_page:
            # The page that tells of a refusal is still the form's.
            action.spot = commit.spot
        if action.verb in FIELDS:
            form.append(action)
        elif action.omission or (commit and _is_part_of_a_correction(action, commit)):
            continue
        elif commit and opener and _opens_again(action, opener, commit):
            action.refused, opener.refused = (*opener.refused, opener), ()
            drop(Omission.JOINED, opener)
            opener = action
        elif action.writes or action.purpose is Purpose.SIGN_IN:
            _mark_refusal(action)
            if commit and _tries_again(commit, action):
                form = _try_again(commit, sent, action, form)
            opener = opener if commit and commit.omission else commit
            commit, sent, form = action, form, []
            if action.outcome is Outcome.FAILED:
                sent = lines + sent
            adds_a_line = action.label_verb == "add" and not (action.messages or action.arrival)
            lines = (lines + sent)[-_MOST_CORRECTED:] if adds_a_line else []
            if action.arrival:
                # A main window is another document.
                tells_of_it = action.outcome is Outcome.FAILED and not action.arrival.is_main_window
                error_page = action.arrival if tells_of_it else None
        elif action.arrival and leaves_the_page(action):
            commit, error_page, form, lines = None, None, [], []


def leaves_the_page(press: Action) -> bool:
    """A jump to an anchor does not, though an app may keep whole pages under "#/"."""
    here, there = press.spot, press.landing
    page, _, anchor = there.url.partition("#")
    is_a_jump = anchor and "/" not in anchor and page == here.url.partition("#")[0]
    return press.arrival is not None and not (is_a_jump and there.title == here.title)


def _mark_refusal(commit: Action) -> None:
    if is_a_complaint(commit.next) and _is_pressed_again(commit):
        # The click is all that the recorder saw of the app's answer.
        commit.messages += (Event(commit.next.events[0], Kind.MESSAGE, text=commit.next.label),)
        join(commit, commit.next)
    elif said := _error_box_after(commit):
        commit.messages = (Event(commit.next.events[0], Kind.MESSAGE, text=said),)
    if (commit.messages or commit.arrival) and (_was_refused(commit) or _was_turned_away(commit)):
        commit.outcome = Outcome.FAILED
        closer = commit.next
        # It only closed the error. Unless the form goes on, "Close" may have closed that too.
        is_quiet = _is_a_quiet_ok(closer) and (closer.sense is Sense.AGREE or closer.next.verb in FIELDS)
        if is_quiet or _closes_an_error(closer):
            drop(Omission.NO_EFFECT, closer)


def _error_box_after(commit: Action) -> str:
    """Once the app has answered, or gone on to another page, an error may be of something else."""
    closer = commit.next
    is_its_own = not (commit.messages or commit.opened_a_page) and closer.target.dialog != commit.target.dialog
    return closer.target.dialog if is_its_own and _closes_an_error(closer) else ""


def _closes_an_error(press: Action) -> bool:
    """OK in a dialog that asks nothing, and is called an error."""
    said = press.target.dialog
    is_a_notice = press.label.lower() in _OKAY and press.verb is Verb.CLICK and "?" not in said and not press.messages
    is_an_error_box = _is_titled_an_error(press.spot.title) and not (press.spot.is_web or press.spot.is_main_window)
    return is_a_notice and (is_an_error_box or _is_titled_an_error(said))


def _is_a_quiet_ok(press: Action) -> bool:
    return press.verb is Verb.CLICK and press.label.lower() in _OKAY and not (press.messages or press.arrival)


def _is_part_of_a_correction(press: Action, commit: Action) -> bool:
    """OK may end the editing of one line, in a form that the refused button then sends again."""
    if commit.outcome is not Outcome.FAILED or press.label == commit.label:
        return False
    return _is_a_quiet_ok(press) and press.next.label == commit.label


def _opens_again(press: Action, opener: Action, commit: Action) -> bool:
    """A refusal closed the dialog that "Post…" opened, so the second try starts there."""
    if commit.outcome is not Outcome.FAILED or commit.sense is not Sense.AGREE or opener.messages or press.messages:
        return False
    return (press.label, press.target, press.spot) == (opener.label, opener.target, opener.spot)


def _tries_again(commit: Action, press: Action) -> bool:
    """With the same button or, where "Apply" was refused, with the "OK" beside it."""
    is_its_twin = commit.outcome is Outcome.FAILED and commit.sense is press.sense is Sense.AGREE
    return commit.target.dialog == press.target.dialog and (commit.label == press.label or is_its_twin)


def says_no(text: str) -> bool:
    return (bool(_REFUSAL.search(text[:500])) and not _NO_REFUSAL.search(text[:500])) or says_nothing_changed(text)


def only_warns(message: Event) -> bool:
    """Whether it says only what would happen. That is the question before a write, and no answer to one."""
    rest, warnings = _WARNING.subn("", message.text[:500])
    return bool(warnings) and message.tone is not Tone.ERROR and not says_no(rest)


def answer_to(action: Action) -> str:
    return action.messages[-1].text if action.messages and not _was_refused(action) else ""


def is_a_complaint(click: Action) -> bool:
    """A click on an error's text, which did nothing. "Retry failed jobs" may be a button's text."""
    if click.role != "AXStaticText" or click.arrival or click.messages:
        return False
    return says_no(click.label) and (click.label.endswith(".") or not click.label_verb)


def _is_pressed_again(commit: Action) -> bool:
    later = (one for one in islice(after(commit), _MOST_CORRECTED) if one.writes and one.verb in PRESSES)
    again = next(later, commit.next)
    return (again.label, again.value, again.spot) == (commit.label, commit.value, commit.landing)


def _was_refused(commit: Action) -> bool:
    for message in commit.messages:
        # "Request denied" is good news after "Deny".
        text = _OWN_DENIAL.sub("", message.text) if commit.label_verb in DENYING else message.text
        if message.tone is Tone.ERROR or says_no(text):
            return True
    return commit.arrival is not None and _is_titled_an_error(commit.arrival.title)


def _was_turned_away(commit: Action) -> bool:
    """By the server, before the app could answer."""
    page = commit.landing
    return not commit.messages and (is_an_http_fault(page.title, page.app) or lost_its_session(commit))


def _is_titled_an_error(title: str) -> bool:
    """Only its start counts: a record may well be called "Printer error"."""
    return bool(_REFUSAL.fullmatch(_TITLE_START.findall(title)[0].strip()))


def are_two_records(one: Spot, other: Spot) -> bool:
    """A save may go on to the next record, whose form looks the same."""
    ids, other_ids = _record_ids(one.url), _record_ids(other.url)
    return bool(ids - other_ids and other_ids - ids) and one.title != other.title


def _record_ids(url: str) -> set[str]:
    in_the_query = (value for name, value in query_of(url).items() if name.lower().endswith("id"))
    return {part for part in (*path_of(url), *in_the_query) if part.isdigit()}


def _try_again(commit: Action, sent: list[Action], again: Action, form: list[Action]) -> list[Action]:
    """The form was sent again, after `form` was filled in. Returns all that it sent."""
    # A form's address may change with each try, so a field is known here without its page.
    earlier: Form = {control_key(field)[1:]: field for field in sent}
    refilled = {field: earlier.pop(key) for field in form if (key := control_key(field)[1:]) in earlier}
    kept_its_values = all(field.before == old.value for field, old in refilled.items())
    stayed = commit.landing == commit.spot == again.spot
    complained = stayed and sign_after(commit) is Sign.AGAINST and sign_after(again) is not Sign.AGAINST
    if kept_its_values and (complained or any(says_no(field.target.description) for field in refilled)):
        commit.outcome = Outcome.FAILED
    failed, page = commit.outcome is Outcome.FAILED, again.spot
    # Without a title, an address may be only the last one that the recorder knew.
    if page != (commit.spot if failed else commit.landing) or not (page.title or commit.messages):
        return form
    in_another_row = not {old.label for old in earlier.values() if old.target.row}.isdisjoint(one.label for one in form)
    if are_two_records(commit.spot, page) or (in_another_row and not failed):
        return form
    opened_a_form = page.title != commit.spot.title and verb_of_title(page.page) in MAKING
    is_a_blank_form = opened_a_form or any(field.before == "" for field in refilled)
    if failed:
        again.refused, commit.refused = (*commit.refused, commit), ()
        drop(Omission.JOINED, commit)
        drop(Omission.REPLACED, *refilled.values())
        for field, old in refilled.items():
            field.before = old.before
    elif commit.effect is Effect.WRITE and sent and not (is_a_blank_form or again.outcome is Outcome.FAILED):
        # A form that was all filled in anew is another record's, unless it only now gets through.
        is_seen = kept_its_values and all(one.before is not None for one in form if one.verb is Verb.ENTER)
        was_warned = _may_be_a_warning(commit, again)
        again.is_retry = (
            bool(is_seen and (earlier or was_warned)) or page.title == commit.spot.title != again.landing.title
        )
        is_unanswered = was_warned or not (commit.messages or commit.arrival)
        if again.is_retry and (again.messages or again.arrival) and is_unanswered:
            # Whether or not the first try was refused, the second alone leaves the same record.
            commit.is_inferred = True
            for action in (commit, *refilled.values()) if refilled else ():
                action.is_superseded = True
    return [*earlier.values(), *form][-_MOST_CORRECTED:] if failed or again.is_retry else form


def _may_be_a_warning(commit: Action, again: Action) -> bool:
    """The first try got an alert in words that say nothing known, and only the second got good news."""
    is_an_alert = bool(commit.messages) and all(said.tone is Tone.ALERT for said in commit.messages)
    is_unclear = is_an_alert and not commit.arrival and sign_after(commit) is Sign.UNCLEAR
    return is_unclear and bool(again.messages) and sign_after(again) is Sign.FOR

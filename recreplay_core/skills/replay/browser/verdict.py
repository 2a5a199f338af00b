"""Judges whether the app took a step, from what was seen. Touches no browser."""

from recreplay_core.skills.replay.browser.aftermath import Aftermath
from recreplay_core.skills.replay.browser.answers import error_in
from recreplay_core.skills.replay.driver import RefusedError, StopError
from recreplay_core.skills.sentences import expected
from recreplay_core.task.news import asks_to_sign_in, tells_of_failure
from recreplay_core.text import one_line

_MESSAGE_SHOWN = 200
_FIRST_REFUSAL, _FIRST_FAULT = 400, 500


def judge(seen: Aftermath) -> None:
    """Raises unless the app took the step."""
    move = seen.move
    _check_for_bad_signs(seen)
    if seen.is_change and not seen.shows_what_was_recorded():
        now = f", but the page is “{seen.after[0].title}” at {seen.path}" if seen.after else ""
        raise StopError(f"the recording showed {expected(move.step.shows)} next{now}")


def has_bad_sign(seen: Aftermath) -> bool:
    try:
        _check_for_bad_signs(seen)
    except StopError:
        return True
    return False


def _check_for_bad_signs(seen: Aftermath) -> None:
    move = seen.move
    _check_replies(seen)
    sends_form = move.template.kind in ("click", "press")
    invalid = next((signs.invalid_field for signs in seen.after if signs.invalid_field), "")
    if invalid and sends_form and not seen.was_sent:
        raise StopError(f"the form refused a value ({one_line(invalid, _MESSAGE_SHOWN)})")
    if seen.is_change:
        is_confirmed = _is_confirmed(seen)
        _check_messages(seen, is_confirmed)
        if not is_confirmed:
            _check_page(seen)
    elif said := next(filter(tells_of_failure, _complaints(seen)), ""):
        raise StopError(f"the page said “{one_line(said, _MESSAGE_SHOWN)}”")


def _complaints(seen: Aftermath) -> list[str]:
    """After a step that sent nothing. A write may have been stopped by the page's own checks."""
    errors = [each.text for each in seen.new_messages if each.tone == "error" and seen.move.writes]
    return [*errors, *seen.alerts]


def _check_replies(seen: Aftermath) -> None:
    """A tracker's failure is not the app's, unless nothing else was sent."""
    has_own_change = any(reply.is_own and reply.is_change for reply in seen.replies)
    counts_others = seen.move.writes and not has_own_change
    taken = False
    for reply in (reply for reply in seen.replies if reply.is_own or (counts_others and reply.is_change)):
        if reply.is_change and seen.move.template.kind == "open":
            continue
        if not reply.status and reply.is_change:
            raise StopError("the app gave no answer")
        refusal = StopError if taken or reply.status >= _FIRST_FAULT else RefusedError
        if reply.status >= _FIRST_REFUSAL:
            said = next((f": “{each.text}”" for each in seen.new_messages if each.tone in ("error", "alert")), "")
            raise refusal(f"the app answered with HTTP {reply.status}{said}")
        if error := error_in(reply.body):
            raise refusal(f"the app answered “{one_line(error, _MESSAGE_SHOWN)}”")
        taken |= reply.is_change
    if any(signs.url.startswith("chrome-error:") for signs in seen.after[:1]):
        raise StopError("the next page did not open")


def _was_recorded(seen: Aftermath, text: str) -> bool:
    move = seen.move
    asserted = [step.value or step.target.label for step in move.following[:2] if step.kind == "expect"]
    return any(seen.matches(recorded, text) for recorded in (move.step.shows.message, *asserted) if recorded)


def _is_confirmed(seen: Aftermath) -> bool:
    """Only by something new: the last row's "Saved" may still be on the page."""
    if any(each.tone == "success" or seen.is_good_news(each.text) for each in seen.new_messages):
        return True
    return any(_was_recorded(seen, text) for text in [*(each.text for each in seen.new_messages), *seen.new_lines])


def _check_messages(seen: Aftermath, is_confirmed: bool) -> None:
    """A refusal is claimed only where nothing speaks against it. Anything else is a stop with an unknown outcome."""
    for message in seen.new_messages:
        if message.tone == "success" or _was_recorded(seen, message.text):
            continue
        is_bad, is_error = seen.is_bad_news(message.text), message.tone == "error"
        if not is_bad and (is_confirmed or message.tone == "status"):
            continue
        if is_error and seen.reached_recorded_page and (is_confirmed or not is_bad):
            # Red text on the next page, such as an overdue sum, is that page's own affair.
            continue
        text = one_line(message.text, _MESSAGE_SHOWN)
        if (
            (is_bad or (is_error and not seen.has_moved_on))
            and not is_confirmed
            and not (seen.reached_recorded_page and seen.was_redirected)
        ):
            raise RefusedError(f"the app refused it: “{text}”")
        raise StopError(f"the page said “{text}”, which the recording did not show")


def _check_page(seen: Aftermath) -> None:
    """For an app that has not said that it took the change."""
    marked_before = {name for signs in seen.before for name in signs.marked_fields if seen.was_sent}
    if marked := [name for signs in seen.after for name in signs.marked_fields if name not in marked_before]:
        raise RefusedError(f"the form refused a value ({one_line(marked[0], _MESSAGE_SHOWN)})")
    if seen.reached_recorded_page and seen.was_redirected:
        return
    if complaint := next(filter(seen.is_bad_news, [*seen.new_lines, seen.unforeseen_title]), ""):
        raise StopError(f"the page said “{one_line(complaint, _MESSAGE_SHOWN)}”, which the recording did not show")
    asked, asks = (any(signs.asks_for_password for signs in frames) for frames in (seen.before, seen.after))
    if not seen.move.template.sign_in and not seen.reached_recorded_page:
        if asks and not asked:
            raise StopError("the app asks for a password, so the sign-in may have run out")
        if asks_to_sign_in(seen.unforeseen_title):
            raise StopError(f"the app shows “{seen.unforeseen_title}”, so the sign-in may have run out")
    message = seen.move.step.shows.message
    says_so = any(map(seen.is_good_news, seen.new_lines)) or (message and seen.shows_message(message))
    if seen.form_is_back and not seen.was_redirected and not says_so:
        raise StopError("the app showed the same form again, and did not say that it was saved")
    # An app that has more to ask answers at the address to which the form was sent, as it does when it is done.
    is_last_write = not any(step.effect == "write" for step in seen.move.following)
    asks_more = seen.unforeseen_title and seen.after[0].offers_to_post and not seen.was_redirected
    if asks_more and seen.was_sent and is_last_write and not says_so and _has_loaded_a_page(seen):
        raise StopError(
            f"the app answered with another form, “{seen.unforeseen_title}”, and did not say that it was saved"
        )


def _has_loaded_a_page(seen: Aftermath) -> bool:
    return all(signs.document != seen.after[0].document for signs in seen.before)

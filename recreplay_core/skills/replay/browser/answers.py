"""Many an app answers HTTP 200, and says in the answer's body that it did nothing."""

import json
import re
from collections.abc import Iterator

from recreplay_core.task.news import tells_of_failure

_OPENS_WITH_A_FAILURE = re.compile(r"\W*(?:error|fail(?:ed|ure)?|exception)\b", re.IGNORECASE)
_FAILED = ("error", "fail", "failed", "failure")
_HTTP_ERROR = re.compile(r"[45]\d\d")
_NO = ("false", "0")
"""As text, since many apps write a flag as a number or in quotes."""
_ENVELOPE = frozenset({"data", "error", "errors", "extensions", "id", "jsonrpc"})
_KEYS_OF_A_VERDICT = frozenset({"code", "data", "message", "msg", "result", "status"})


def error_in(body: str) -> str:
    """What a JSON or plain answer says went wrong. Empty if it says no such thing."""
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        return body if _OPENS_WITH_A_FAILURE.match(body) else ""
    if isinstance(answer, list):
        # A batch of GraphQL or JSON-RPC calls. Any other list holds records, whose errors are their own.
        calls = [each for each in answer if _is_an_envelope(each)]
        return next(filter(None, (_error_of(call, body) for call in calls)), "")
    return _error_of(answer, body) if isinstance(answer, dict) else ""


def _is_an_envelope(answer: object) -> bool:
    return isinstance(answer, dict) and answer.keys() <= _ENVELOPE and ("jsonrpc" in answer or "id" not in answer)


def _error_of(answer: dict[str, object], body: str) -> str:
    flags = [str(answer.get(key)).lower() for key in ("ok", "success")]
    # A 1 may count the items that were taken, beside the errors of the rest.
    if "true" in flags:
        return ""
    errors = [answer.get("error"), answer.get("errors"), *_errors_of_mutations(answer)]
    if error := next((each for each in errors if each and str(each).lower() not in _NO), None):
        return str(error)
    status = str(answer.get("status", answer.get("result"))).lower()
    message = str(answer.get("message") or answer.get("msg") or "")
    # A switch that was turned off also answers with a false status, so that needs a message to bear it out.
    is_false = status in _NO and tells_of_failure(message)
    has_bad_status = status in _FAILED or is_false or _has_an_error_code(answer, message)
    # A saved record comes back with its id, and "failed" or 404 may be its own status or code.
    has_failed = any(flag in _NO for flag in flags) or status == "error" or (has_bad_status and "id" not in answer)
    return (message or body) if has_failed else ""


def _has_an_error_code(answer: dict[str, object], message: str) -> bool:
    code = answer.get("code", answer.get("status"))
    # In quotes and among other fields it may be a record's own, as an account's or a room's is.
    may_be_its_own = isinstance(code, str) and not answer.keys() <= _KEYS_OF_A_VERDICT
    return bool(_HTTP_ERROR.fullmatch(str(code))) and (not may_be_its_own or tells_of_failure(message))


def _errors_of_mutations(answer: dict[str, object]) -> Iterator[object]:
    """GraphQL gives a mutation's own errors under its name."""
    data = answer.get("data")
    for result in data.values() if isinstance(data, dict) else ():
        if isinstance(result, dict) and (errors := result.get("userErrors") or result.get("errors")):
            yield errors

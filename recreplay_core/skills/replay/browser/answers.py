"""Many an app answers HTTP 200, and says in the answer's body that it did nothing."""

import json
import re
from collections.abc import Iterator

_OPENS_WITH_A_FAILURE = re.compile(r"\W*(?:error|fail(?:ed|ure)?|exception)\b", re.IGNORECASE)
_FAILED = ("error", "fail", "failed", "failure")
_HTTP_ERRORS = range(400, 600)


def error_in(body: str) -> str:
    """What a JSON or plain answer says went wrong. Empty if it says no such thing."""
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        return body if _OPENS_WITH_A_FAILURE.match(body) else ""
    if not isinstance(answer, dict) or answer.get("ok") is True or answer.get("success") is True:
        return ""
    if error := answer.get("error") or answer.get("errors") or next(_errors_of_mutations(answer), None):
        return str(error)
    # A saved record comes back with its id, and "failed" or 404 may be its own status or code.
    is_a_verdict = "id" not in answer
    status, code = str(answer.get("status", answer.get("result"))).lower(), answer.get("code", answer.get("status"))
    says_so = status == "error" or (is_a_verdict and (status in _FAILED or code in _HTTP_ERRORS))
    has_failed = answer.get("ok") is False or answer.get("success") is False or says_so
    return str(answer.get("message") or body) if has_failed else ""


def _errors_of_mutations(answer: dict[str, object]) -> Iterator[object]:
    """GraphQL gives a mutation's own errors under its name."""
    data = answer.get("data")
    for result in data.values() if isinstance(data, dict) else ():
        if isinstance(result, dict) and (errors := result.get("userErrors") or result.get("errors")):
            yield errors

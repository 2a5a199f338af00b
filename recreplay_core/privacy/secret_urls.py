"""Links that sign in, reveal or post for whoever holds them. The secret is in the path."""

import re

from recreplay_core.patterns import regex
from recreplay_core.privacy.findings import SECRET
from recreplay_core.privacy.looks import UUID, count_digits, is_random
from recreplay_core.privacy.shapes import Shape

_PURPOSES = (
    r"reset|recover\w*|forgot|magic\w*|verif\w+|confirm\w*|activat\w+|invit\w+|accept|join|token|login|signin|sign-in"
    r"|auth|sso|otp|unlock|unsubscribe|claim|redeem|secrets?|private|shared?|sharing|\w*hooks?|triggers?"
    r"|onetime|password|s|downloads?"
)
_ACCOUNT_ACTS = r"(?:(?:sign|log) ?in|(?:re)?set (?:your|a new) password|(?:verify|confirm|activate) your (?:e|acc))"
_PATH = r"""[\w.~=+%@:/-]*[\w=]"""
_VENDORS = r"""
    hooks\.slack\.com/(?:services|workflows|triggers) join\.slack\.com/t/[\w-]+/shared_invite
    discord(?:app)?\.com/api/webhooks/\d+ webhook\.office\.com/webhookb2 outlook\.office\.com/webhook
    hooks\.zapier\.com/hooks/catch hook\.\w+\.make\.com ifttt\.com/trigger/\w+/(?:json/)?with/key hc-ping\.com
    events\.pagerduty\.com/integration /integrations/deploy privnote\.com pwpush\.com/p chat\.whatsapp\.com
    we\.tl wetransfer\.com/downloads 1drv\.ms dropbox\.com/(?:s|sh|scl/f[io])
""".split()
_KEY_IN_FRAGMENT = (
    r"share\.1password\.com/s|send\.bitwarden\.\w+/|/#/send|mega\.nz/f\w+/\w+|yopass\.se/|privnote\.com/\w+"
)
_SEGMENT = regex(r"[\w.~=+%-]+")
_LONG_RUN = regex(r"[A-Za-z]{20,}|\d{16,}")
_PLAIN_SEGMENTS = r"(?:[a-z]{1,16}(?:[_-][a-z]{1,16})*/|v?\d{1,9}/){0,3}"


def _holds_a_key(text: str, start: int, end: int) -> bool:
    return any(map(_is_key, _SEGMENT.findall(text, start, end)))


def _is_key(segment: str) -> bool:
    if len(segment) < 10 or re.search(r"\.[a-z]{2,4}$", segment):
        return False
    is_mixed = segment not in (segment.lower(), segment.upper()) and count_digits(segment) >= 3
    if _LONG_RUN.fullmatch(segment):
        return True
    return bool(UUID.search(segment)) or is_random(segment) or (is_mixed and not re.search("[a-z]{5}", segment))


SHAPES = (
    Shape(SECRET, rf"(?:{'|'.join(_VENDORS)})/([\w@-]{_PATH})"),
    Shape(SECRET, rf"(?:{_KEY_IN_FRAGMENT})[#/]({_PATH})"),
    Shape(SECRET, r"/private-([0-9a-f]{16,})/"),
    # A site's name or a part of the path says what the link is for.
    Shape(
        SECRET,
        rf"(?i)(?:/(?:[a-z]+[_-])*(?:{_PURPOSES})(?:[_-][a-z]+)*|://(?:magic|invite|share|send|login|auth|secrets?|\w*hooks?)\.[\w.-]+)"
        rf"/(?-i:{_PLAIN_SEGMENTS})({_PATH})",
        check=_holds_a_key,
    ),
    # So may the words before it.
    Shape(
        SECRET,
        r"""(?i)(?:link|url|here|password|account)\b[^\n/]*\s*["'<]?https?://""",
        linear_pattern=rf"(?i)\b(?:{_PURPOSES}|one-time|sign in|log in)[ _](?:[\w'-]+ ){{0,5}}"
        r"(?:link|url|here|password|account)\b"
        rf"""[^\n/]{{0,40}}?\s*["'<]?https?://[^\s/]+/(?-i:{_PLAIN_SEGMENTS})({_PATH})""",
        check=_holds_a_key,
    ),
    # Or the words after it.
    Shape(
        SECRET,
        rf"(?i) to {_ACCOUNT_ACTS}",
        linear_pattern=rf"(?i)https?://[^\s/]+/(?-i:{_PLAIN_SEGMENTS})({_PATH})[>)]?\s+to {_ACCOUNT_ACTS}",
        check=_holds_a_key,
    ),
)

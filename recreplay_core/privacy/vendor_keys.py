"""Vendor tokens."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from recreplay_core.patterns import regex
from recreplay_core.privacy.findings import PASSWORD, TOKEN, Finding
from recreplay_core.privacy.looks import is_random, is_stand_in
from recreplay_core.privacy.shapes import Shape

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

# Kingfisher wants a token whole, at its exact length. A recording often holds one cut short, so the prefixes in
# widest use are taken at any length.
_PREFIXES = """
    gh[pousr]_ github_pat_ gl(?:pat|rt|dt|ptt|sa|c)[-_] sk- [sr]k_(?:live|test|prod)_ whsec_ xox[a-z][.-] xapp- AIza
    GOCSPX- ya29\\. 1//0 hf_ npm_ pypi- dckr_pat_ shp(?:at|ca|pa|ss)_ SG\\. do[opr]_v1_ lin_api_ ntn_ secret_ gsk_ xai-
    pplx- r8_ hv[sb]\\. ATATT sq0(?:atp|csp)- sntry[su]_ sbp_ figd_ tskey- AGE-SECRET-KEY- pat-(?:na|eu)1- xkeysib-
""".split()
_SAYS_KEY = r"(?:key|tkn|token|secret|pat|sk|api)[_-](?:(?:live|test|prod|v\d)[_-])?[a-z\d]{24}"

UNKNOWN_TOKEN_CUE = r"[A-Za-z0-9]{14}"
_RUN = regex(r"[\w+=.~-]{20,}", re.ASCII)
_HASH_OR_ID = regex(r"(?:[\w.-]*[=.])?[0-9a-fA-F-]+(?:\.\w{1,5})?\.?|(?:\w*clid|[gw]braid|_ga|_gl|utm_\w+)=.*")
_CONTEXT = 120
_OFFSETS = ("start_offset", "end_offset")


def _is_token(text: str, start: int, end: int) -> bool:
    token = text[start:end]
    body = token[4:]
    # "sk-learn-tutorial-for-beginners" has the prefix, and words after it.
    is_mixed = bool(re.search(r"[A-Za-z0-9]{16}", body)) and not (body.isalpha() and body.islower())
    return (is_random(token) or is_mixed) and not is_stand_in(token)


def _is_key(text: str, start: int, end: int) -> bool:
    token = text[start:end]
    return is_random(token) and not re.match(
        r"(?i)(?:\w*[_-])?(?:task|disk|risk|desk|ask|cache|public|idempotency)", token
    )


SHAPES = (
    Shape(TOKEN, rf"\b(?:{'|'.join(_PREFIXES)})[\w-]{{12,}}(?:[.=][\w-]{{8,}})*=*", check=_is_token),
    # Most vendors follow the same habit: a prefix that says "key", then a long random body.
    Shape(
        TOKEN,
        f"(?i){_SAYS_KEY}",
        linear_pattern=rf"(?i)\b(?:[a-z]+[_-]){{0,2}}[a-z]{{0,4}}{_SAYS_KEY}[\w-]*",
        check=_is_key,
    ),
    Shape(TOKEN, r"\b(?:AKIA|ASIA)[A-Z\d]{16}\b|\bNR[A-Z]{2}-[A-Z\d]{27}\b|\bpat\w{14}\.[0-9a-f]{64}\b"),
    # Canvas, the learning platform.
    Shape(TOKEN, r"\b\d{1,6}~[A-Za-z\d]{64}\b"),
    # An AWS secret key has no prefix, but it is listed next to its id.
    Shape(TOKEN, r"\b(?:AKIA|ASIA)[A-Z\d]{16}[\s,:;]+([A-Za-z\d/+]{40})"),
    Shape(TOKEN, r"\beyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]+)*"),
    Shape(TOKEN, r"(?:\b|bot)(\d{8,10}:AA[\w-]{30,})"),
    Shape(TOKEN, r"\b(?:key-|SK|dapi)[0-9a-f]{32}\b|\b[0-9a-f]{32}-us\d\d?\b"),
    Shape(TOKEN, r"\b[MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{27,}"),
    Shape(PASSWORD, r"\$(?:2[aby]|[156y]|apr1|argon2id?)\$[\w./$=,+]{20,}"),
)


def find_vendor_tokens(text: str, found: Sequence[Finding]) -> Iterator[Finding]:
    """Asks Kingfisher about the random-looking stretches that `found`, which is in order, does not explain.

    Its rules take a third of a second to load, which most recordings need never spend.
    """
    for start, end in _unexplained(text, found):
        excerpt = text[start:end].encode()
        # Scanning is offline. Kingfisher's validator, which calls the vendor, is never made.
        for leak in _scanner().scan(excerpt):
            if leak.visible and "generic" not in leak.rule_id and not is_stand_in(leak.secret):
                first, last = (len(excerpt[: leak.location[key]].decode(errors="ignore")) for key in _OFFSETS)
                yield Finding(start + first, start + last, TOKEN)


def _unexplained(text: str, found: Sequence[Finding]) -> Iterator[tuple[int, int]]:
    edges = [0, *(edge for finding in found for edge in (finding.start, finding.end)), len(text)]
    for gap_start, gap_end in zip(edges[::2], edges[1::2], strict=True):
        for run in _RUN.finditer(text, gap_start, gap_end):
            if not _HASH_OR_ID.fullmatch(run[0][:200]) and is_random(run[0]):
                yield max(run.start() - _CONTEXT, gap_start), min(run.end() + _CONTEXT, gap_end)


@cache
def _scanner() -> "Scanner":
    from kingfisher_sdk import Scanner

    return Scanner()

"""Page addresses: their parts, and what only trackers read."""

import re
from functools import lru_cache
from urllib.parse import SplitResult, parse_qsl, urlsplit

from recreplay_core.patterns import regex

_TRACKING = regex(
    r"utm_\w+|\w*clid|[gw]braid|gad_\w+|gclsrc|mc_[ce]id|_ga|_gl|_hs\w+|mkt_tok|igshid|srsltid|trk\w*|ref_(?:src|url)"
    r"|[ie]cid|cmpid|intcmp|s_kwcid|ef_id|spm|vero_\w+|oly_\w+|pk_\w+|mtm_\w+",
    re.IGNORECASE,
)
# Masking leaves placeholders such as [EMAIL_1], which urlsplit would take for a damaged IPv6 address.
_PLACEHOLDER_IN_AUTHORITY = regex(r"\[([A-Z][A-Z_]*_\d+)\](?=[^/]*(?:/|$))")
_PLAIN_ORIGIN = regex(r"https?://([\w.:-]+)")


def parts_of(url: str) -> SplitResult:
    """Never raises. An address bar may leave out the scheme; an address that cannot be read is all path."""
    try:
        return urlsplit(url if "://" in url else f"//{url}")
    except ValueError:
        plain = _PLACEHOLDER_IN_AUTHORITY.sub(r"\1", url)
        return parts_of(plain) if plain != url else SplitResult("", "", url, "", "")


def host_of(url: str) -> str:
    """The host and port as a person would say them: lower case, without credentials or "www."."""
    end = url.find("/", url.find("://") + 3)
    return _host_of_origin(url[:end] if end > 0 else url)


@lru_cache(maxsize=1024)
def _host_of_origin(origin: str) -> str:
    plain = _PLAIN_ORIGIN.fullmatch(origin)
    host = plain[1] if plain else parts_of(origin).netloc.rpartition("@")[2]
    return host.lower().removeprefix("www.")


def path_of(url: str) -> list[str]:
    """The parts of its path, in lower case. The first is empty."""
    return parts_of(url).path.rstrip("/").lower().split("/")


def query_of(url: str) -> dict[str, str]:
    """The decoded parameters that have a value."""
    return dict(parse_qsl(parts_of(url).query)) if "?" in url else {}


def without_tracking(url: str) -> str:
    """All else stays as it was written."""
    if "?" not in url:
        return url
    address, hash_sign, fragment = url.partition("#")
    page, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.fullmatch(pair.partition("=")[0]))
    return f"{page}{'?' if kept else ''}{kept}{hash_sign}{fragment}"

"""Page addresses, without what only trackers read."""

import re

_TRACKING = re.compile(
    r"utm_\w+|\w*clid|[gw]braid|gad_\w+|gclsrc|mc_[ce]id|_ga|_gl|_hs\w+|mkt_tok|igshid|srsltid|trk\w*|ref_(?:src|url)"
    r"|[ie]cid|cmpid|intcmp|s_kwcid|ef_id|spm|vero_\w+|oly_\w+|pk_\w+|mtm_\w+",
    re.IGNORECASE,
)
_AUTHORITY = re.compile(r"(?:[a-z][\w+.-]*://)?(?:[^/?#@]*@)?(?:www\.)?([^/?#]*)", re.IGNORECASE)


def host_of(url: str) -> str:
    """The host as a person would say it: lower case, without credentials or "www."."""
    found = _AUTHORITY.match(url)
    return found[1].lower() if found else ""


def without_tracking(url: str) -> str:
    if "?" not in url:
        return url
    address, hash_sign, fragment = url.partition("#")
    page, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.fullmatch(pair.partition("=")[0]))
    return f"{page}{'?' if kept else ''}{kept}{hash_sign}{fragment}"

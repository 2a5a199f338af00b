"""A page's address as a template: its site is named once, and what picks a record is asked for."""

import re
from urllib.parse import unquote, unquote_plus

from recreplay_core.describe.rules import words as speech
from recreplay_core.describe.rules.places import Spot, site_name
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.skills.placeholders import literal
from recreplay_core.skills.planning import words
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.skills.planning.values import RECORD_PART, name_of, singular

_ADDRESS = re.compile(r"(?:([a-z][a-z\d+.-]*)://)?(?:[^/?#@]*@)?([^/?#]*)([^?]*)\??([^#]*)(.*)", re.I | re.DOTALL)


def _split(url: str) -> tuple[str, str, str, str]:
    """Origin, path, query and what follows it. Credentials are left out."""
    found = _ADDRESS.match(url)
    assert found
    return f"{found[1] or 'https'}://{found[2]}", found[3], found[4], found[5]


def site_of(spot: Spot, scope: Scope) -> str:
    if not spot.url:
        return ""
    name = name_of(site_name(spot))
    return scope.constant(f"{name} url" if name.isascii() and name[:1].isalpha() else "site url", _split(spot.url)[0])


def address_of(spots: list[Spot], scope: Scope) -> str:
    """`spots` has the page of each round."""
    urls = [spot.url for spot in spots]
    if len(set(urls)) > 1:
        return scope.ask(f"The address of a page on {site_name(spots[0])}", urls, "url", name="page_url")
    _, path, query, rest = _split(urls[0])
    segments = path.split("/")
    path = "/".join(
        _segment(before, segment, scope) for before, segment in zip(["", *segments], segments, strict=False)
    )
    query = "&".join(_parameter(pair, scope) for pair in query.split("&") if pair)
    return f"{site_of(spots[0], scope)}{path}{'?' * bool(query)}{query}{scope.recall(rest)}"


def record_noun(spot: Spot) -> str:
    """What kind of record the page shows, judged by its address: "ticket" for /tickets/41. Empty if none."""
    _, path, query, rest = _split(spot.url)
    *_, before, last = ["", *f"{path}{rest}".rstrip("/").split("/")]
    by_query = singular(last.partition(".")[0].lower()) or "item" if re.search(r"(?:^|&)\w*id=", query, re.I) else ""
    return _noun(before, last) or by_query


def _noun(before: str, segment: str) -> str:
    collection = before.lower() if before.isalpha() and before.lower() not in words.NOT_COLLECTIONS else ""
    if RECORD_PART.search(segment) or PLACEHOLDER.search(segment) or segment.isdigit():
        return singular(collection) or "item"
    is_page = segment.lower() in words.NOT_RECORDS or speech.FORM_PAGE.search(segment)
    is_slug = segment and not is_page and not segment.endswith(("s", ".html", ".php"))
    return singular(collection) if is_slug and singular(collection) != collection else ""


def _segment(before: str, segment: str, scope: Scope) -> str:
    value = unquote(segment)
    if noun := _noun(before, segment):
        return scope.known(value) or scope.ask(
            f"The {noun}, as its address names it", [value], "text", name=name_of(noun)
        )
    return (before and len(value) > 3 and scope.known(value)) or literal(segment)


def _parameter(pair: str, scope: Scope) -> str:
    key, equals, raw = pair.partition("=")
    value, searches = unquote_plus(raw), key in speech.QUERY_PARAMETERS
    if value and (searches or RECORD_PART.search(value) or PLACEHOLDER.search(value)):
        return f"{scope.recall(key)}={scope.known(value) or scope.ask('Search terms' if searches else key, [value])}"
    return scope.recall(key + equals + raw)

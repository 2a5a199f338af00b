"""A page's address as a template: its site is named once, and what picks a record is asked for."""

import re
from itertools import pairwise
from urllib.parse import unquote, unquote_plus

from recreplay_core.english import singular
from recreplay_core.privacy import PLACEHOLDER
from recreplay_core.recording.ids import has_record_part
from recreplay_core.recording.urls import parts_of, query_of
from recreplay_core.skills.model import ANY_TEXT
from recreplay_core.skills.placeholders import literal
from recreplay_core.skills.planning import vocabulary
from recreplay_core.skills.planning.scope import Scope
from recreplay_core.skills.planning.values import input_name
from recreplay_core.task.places import Spot


def site_of(url: str, name: str, scope: Scope) -> str:
    """The placeholder for the address's scheme and host. Credentials are left out."""
    if not url:
        return ""
    parts, name = parts_of(url), input_name(name.lower().partition(":")[0])
    origin = f"{parts.scheme or 'https'}://{parts.netloc.rpartition('@')[2]}"
    return scope.constant(f"{name} url" if name.isascii() and name[:1].isalpha() else "site url", origin)


def address_of(spots: list[Spot], scope: Scope) -> str:
    """`spots` has the page of each round."""
    spot, urls = spots[0], [spot.url for spot in spots]
    if len(set(urls)) > 1:
        return scope.ask(f"The address of a page on {spot.site_name}", urls, "url", name="page url")
    parts = parts_of(spot.url)
    address = site_of(spot.url, spot.site_name, scope)
    address += "/".join(_segment(before, segment, scope) for before, segment in _segments(parts.path))
    if parts.query:
        address += "?" + "&".join(_parameter(pair, spot, scope) for pair in parts.query.split("&"))
    return f"{address}#{scope.recall(parts.fragment)}" if parts.fragment else address


def steady_path(url: str, scope: Scope) -> str:
    """The path with ANY_TEXT for each segment that names a record."""
    kept = []
    for before, segment in _segments(parts_of(url).path):
        # Two words with a hyphen are often a record's name, reworded for an address.
        steady = not _noun(before, segment) and "-" not in segment and scope.steady_part(unquote(segment)) == segment
        kept.append(segment if steady else ANY_TEXT)
    return "/".join(kept)


def record_noun(spot: Spot) -> str:
    """What kind of record the page shows, judged by its address: "ticket" for /tickets/41. Empty if none."""
    parts = parts_of(spot.url)
    segments = _segments(f"{parts.path}/{parts.fragment}".rstrip("/"))
    if noun := _noun(*segments[-1]):
        return noun
    if any(key.lower().endswith("id") for key in query_of(spot.url)):
        return "item"
    # As in /vendor/2/change, where the last segment only says what is done with the record.
    return _noun(*segments[-2]) if len(segments) > 1 and segments[-2][1].isdigit() else ""


def _segments(path: str) -> list[tuple[str, str]]:
    """Each with the one before it."""
    return list(pairwise(["", *path.split("/")]))


def _noun(before: str, segment: str) -> str:
    collection = before.lower() if before.isalpha() and before.lower() not in vocabulary.NOT_COLLECTIONS else ""
    if has_record_part(segment) or PLACEHOLDER.search(segment) or segment.isdigit():
        return singular(collection) or "item"
    is_page = not vocabulary.NOT_RECORDS.isdisjoint(re.split(r"[-_]", segment.lower()))
    is_slug = segment and not is_page and not segment.endswith(("s", ".html", ".php"))
    return singular(collection) if is_slug and collection and singular(collection) != collection else ""


def _segment(before: str, segment: str, scope: Scope) -> str:
    value = unquote(segment)
    if noun := _noun(before, segment):
        return scope.known(value) or scope.ask(f"The {noun}, as its address names it", [value], "text", name=noun)
    return scope.recall(value) if before and scope.known(value) else literal(segment)


def _parameter(pair: str, spot: Spot, scope: Scope) -> str:
    key, _, raw = pair.partition("=")
    value = unquote_plus(raw)
    if value and (value == spot.query or key.lower() == "id" or has_record_part(value) or PLACEHOLDER.search(value)):
        label = "Search terms" if value == spot.query or key == "q" else key
        return f"{scope.recall(key)}={scope.known(value) or scope.ask(label, [value])}"
    return scope.recall(pair)

"""Where something was done, and what a person would call that place."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl

from msgspec import Struct

from recreplay_core.describe.rules import words
from recreplay_core.recording.urls import host_of
from recreplay_core.text import one_line

_EDITED = re.compile(r"^[*●•]\s*|\s*[*●•]$|\s[-–—]\s(?:Edited|Modified|Bearbeitet|Modifié|Editado|編集済み)$")
_UNREAD = re.compile(r"^\(\d+\)\s")
_SEPARATOR = re.compile(r"\s[-–—|·•»]\s|\s?｜\s?")
_LOCAL_HOST = re.compile(r"(?:localhost|[\d.]+|\[.*\])(?::\d+)?")
_SIGNATURE = re.compile(r"[^\s/]+(?: [^\s/]+){0,3}(?<!\.)")
_FILE = re.compile(r"\.([a-z]{2,7})$", re.IGNORECASE)
_LONGEST_TITLE = 300


class Spot(Struct, frozen=True, gc=False):
    app: str = ""
    title: str = ""
    url: str = ""
    """Without tracking parameters."""
    site: str = ""
    """The host of a web page; otherwise the app."""


def spot_at(app: str, title: str, url: str) -> Spot:
    return Spot(app, title, url, (url and host_of(url)) or app)


def steady_title(title: str) -> str:
    """A title without the marks that come and go while its window stays the same."""
    if title and (title[0] in "(*●•" or title[-1] in "*●•dtéoみ"):
        return _UNREAD.sub("", _EDITED.sub("", title[:_LONGEST_TITLE]))
    return title


def shows_edits(title: str) -> bool:
    return bool(_EDITED.search(title[:_LONGEST_TITLE]))


def is_web(spot: Spot) -> bool:
    return bool(spot.url) or app_kind(spot.app) == "browser"


@lru_cache(maxsize=1024)
def app_kind(app: str) -> str:
    """One of the keys of `words.APPS`, or empty."""
    name = set(re.findall(r"[^\W_]+", app.casefold()))
    return next((kind for kind, apps in words.APPS.items() if any(known <= name for known in apps)), "")


def kind_of(spot: Spot) -> str:
    """What the window holds, such as a spreadsheet, judged by its app, file name or site."""
    kind = app_kind(spot.app)
    if kind not in ("", "browser"):
        return kind
    file = _FILE.search(page_name(spot))
    return (file and words.FILE_KINDS.get(file[1].lower())) or (app_kind(_names(spot)[1]) if spot.url else "") or kind


def page_name(spot: Spot) -> str:
    """The title without the name of its site or app. Empty if that is all it holds."""
    return _names(spot)[0]


def site_name(spot: Spot) -> str:
    """The site as its titles name it, or its host, or the app."""
    return _names(spot)[1]


def search_query(spot: Spot) -> str:
    """What a page of search results was asked for."""
    query = dict(parse_qsl(spot.url.partition("?")[2].partition("#")[0]))
    searching = "search" in f"{spot.url.partition('?')[0]} {spot.title} {list(query)}".lower()
    asked = next((query[name] for name in words.QUERY_PARAMETERS if name in query), "")
    return asked if searching or asked.casefold() in spot.title.casefold() else ""


@lru_cache(maxsize=4096)
def _names(spot: Spot) -> tuple[str, str]:
    app = spot.app.casefold()
    parts = [part for part in _SEPARATOR.split(one_line(spot.title, _LONGEST_TITLE)) if part]
    parts = [part for part in parts if part.casefold() not in app]
    if not is_web(spot):
        return " – ".join(parts), spot.app
    host = _letters(spot.site) if spot.url else ""
    ends = [index for index in (len(parts) - 1, 0) if parts and _names_host(parts[index], host)]
    if not ends and len(parts) > 1 and _SIGNATURE.fullmatch(parts[-1]):
        # Most sites sign their titles at the end. One that starts with a coined word signs at the start.
        ends = [0 if re.fullmatch(r"[A-Z][a-z]+[A-Z]\w+", parts[0]) else len(parts) - 1]
    signature = re.sub(r"(?i)\ssearch$", "", parts.pop(ends[0])) if ends else ""
    if not signature and parts and spot.url and _LOCAL_HOST.fullmatch(spot.site):
        return " – ".join(parts), spot.site
    return " – ".join(parts), signature or spot.site


def _names_host(part: str, host: str) -> bool:
    first = _letters(part.split()[0])
    return len(part.split()) <= 3 and len(first) > 1 and (_letters(part) in host or (len(first) > 3 and first in host))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))

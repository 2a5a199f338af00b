"""Where something was done, and what a person would call that place."""

import re
from enum import StrEnum, auto
from functools import lru_cache

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.recording.urls import host_of, query_of


class AppKind(StrEnum):
    RECORDER = auto()
    AGENT = auto()
    PERMISSION = auto()
    OVERLAY = auto()
    BROWSER = auto()
    TERMINAL = auto()
    SPREADSHEET = auto()
    PRESENTATION = auto()
    DOCUMENT = auto()
    VIEWER = auto()
    FILES = auto()
    LEISURE = auto()
    OTHER = auto()


WRITTEN_IN = frozenset({AppKind.SPREADSHEET, AppKind.PRESENTATION, AppKind.DOCUMENT})

_APPS = {
    AppKind.RECORDER: "skill recorder, recreplay, record replay, recordreplay, open record, profy, obs,"
    "screencaptureui, screen recorder, computer use, cuadriver",
    AppKind.AGENT: "codex, claude, chatgpt, copilot",
    AppKind.PERMISSION: "usernotificationcenter, securityagent, coreservicesuiagent, consent, polkit, coreautha,"
    "universalaccessauthwarn, user account control, notificationcenter, notification center, loginwindow",
    AppKind.OVERLAY: "overlay, dock, window server, windowmanager, spotlight, control center, task switching",
    AppKind.BROWSER: "chrome, chromium, safari, firefox, edge, msedge, arc, brave, opera, vivaldi",
    AppKind.TERMINAL: "terminal, iterm, iterm2, warp, ghostty, alacritty, kitty, powershell, pwsh, konsole, xterm",
    AppKind.SPREADSHEET: "excel, numbers, sheets, calc, gnumeric, airtable",
    AppKind.PRESENTATION: "keynote, powerpoint, slides, impress",
    AppKind.DOCUMENT: "word, winword, pages, textedit, docs, writer, notepad, gedit, mousepad, kate, notes, obsidian,"
    "notion, onenote, evernote, bear, logseq, code, sublime, xcode, intellij, pycharm, cursor, vim, emacs, zed",
    AppKind.VIEWER: "preview, vorschau, aperçu, プレビュー, acrobat, evince, photos, quicktime, skim",
    AppKind.FILES: "finder, explorer, nautilus, dolphin, thunar, nemo, pcmanfm, files",
    AppKind.LEISURE: "music, spotify, podcasts, netflix, steam, tv, weather, news",
}
_FILE_KINDS = {
    **dict.fromkeys("xlsx xls csv tsv ods numbers gnumeric".split(), AppKind.SPREADSHEET),
    **dict.fromkeys("docx doc odt rtf txt md pages".split(), AppKind.DOCUMENT),
    **dict.fromkeys("pptx key odp".split(), AppKind.PRESENTATION),
    **dict.fromkeys("pdf png jpg jpeg heic gif".split(), AppKind.VIEWER),
}
_QUERY_PARAMETERS = "q query search_query search keywords keyword term text wd k".split()
_EDIT_MARKS = ("*", "●", "•", "✎")
_EDITED_WORDS = ("Edited", "Modified", "Bearbeitet", "Modifié", "Editado", "編集済み")
_EDITED = regex(rf"^[*●•✎]\s*|\s*[*●•]$|\s[-–—]\s(?:{'|'.join(_EDITED_WORDS)})$")
_UNREAD_COUNT = regex(r"^\(\d+\)\s")
_SEPARATOR = regex(r"\s(?:[-–—|·•»‹]|::)\s|\s?｜\s?|\s\[(?![A-Z_]+_\d+\])(?=[^\]]+\]$)")
_SIGNATURE = regex(r"[^\s/]+(?: [^\s/]+){0,3}(?<!\.)")
_LONGEST_TITLE = 300


class Spot(Struct, frozen=True, gc=False):
    app: str = ""
    title: str = ""
    url: str = ""
    """Without tracking parameters."""
    site: str = ""
    """The host of a web page; otherwise the app."""

    @property
    def is_web(self) -> bool:
        return bool(self.url) or app_kind(self.app) is AppKind.BROWSER

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts of the title, without the name of the site or app."""
        return _names(self)[0]

    @property
    def page(self) -> str:
        return " – ".join(self.parts)

    @property
    def site_name(self) -> str:
        """The site as its titles name it, or its host, or the app."""
        return _names(self)[1]

    @property
    def kind(self) -> AppKind:
        """What the window holds, judged by its app, file name or site."""
        kind = app_kind(self.app)
        if kind not in (AppKind.OTHER, AppKind.BROWSER):
            return kind
        _, dot, extension = self.page.rpartition(".")
        by_site = app_kind(self.site_name) if self.url else kind
        return _FILE_KINDS.get(extension.lower() if dot else "", by_site if by_site in WRITTEN_IN else kind)

    @property
    def query(self) -> str:
        """What a page of search results was asked for."""
        if not (parameters := query_of(self.url)):
            return ""
        asked = next((parameters[name] for name in _QUERY_PARAMETERS if name in parameters), "")
        shown = f"{self.url.partition('?')[0]} {self.title} {' '.join(parameters)}".casefold() if asked else ""
        return asked if "search" in shown or asked.casefold() in self.title.casefold() else ""


def spot_at(app: str, title: str, url: str) -> Spot:
    return Spot(app, title, url, (url and host_of(url)) or app)


def steady_title(title: str) -> str:
    """A title without the marks that come and go while its window stays the same."""
    if title.startswith(("(", *_EDIT_MARKS)) or title.endswith(_EDIT_MARKS + _EDITED_WORDS):
        return _UNREAD_COUNT.sub("", _EDITED.sub("", title[:_LONGEST_TITLE]))
    return title


def shows_edits(title: str) -> bool:
    return bool(_EDITED.search(title[:_LONGEST_TITLE]))


@lru_cache(maxsize=1024)
def app_kind(app: str) -> AppKind:
    name = set(re.findall(r"[^\W_]+", app.casefold()))
    known = (kind for kind, apps in _APPS.items() if any(name.issuperset(one.split()) for one in apps.split(",")))
    return next(known, AppKind.OTHER)


@lru_cache(maxsize=4096)
def _names(spot: Spot) -> tuple[tuple[str, ...], str]:
    app, title = spot.app.casefold().replace("-", " "), " ".join(spot.title[:_LONGEST_TITLE].split())
    parts = [part for part in _SEPARATOR.split(title) if part.casefold().replace("-", " ") not in app]
    if parts and parts[-1].endswith("]") and "[" not in parts[-1]:
        parts[-1] = parts[-1][:-1]
    if not spot.is_web:
        return tuple(parts), spot.app
    host = _letters(spot.site) if spot.url else ""
    signed = [index for index in (len(parts) - 1, 0) if parts and _names_host(parts[index], host)]
    if not signed and len(parts) > 1 and _SIGNATURE.fullmatch(parts[-1]):
        # Most sites sign their titles at the end. One whose name is a coined word may sign at the start.
        signed = [0 if re.fullmatch(r"[A-Z][a-z]+[A-Z]\w+", parts[0]) else len(parts) - 1]
    signature = parts.pop(signed[0]).removesuffix(" Search") if signed else ""
    return tuple(parts), signature or spot.site


def _names_host(part: str, host: str) -> bool:
    words = part.split()
    first = _letters(words[0]) if 0 < len(words) <= 3 else ""
    return len(first) > 1 and (_letters(part) in host or (len(first) > 3 and first in host))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))

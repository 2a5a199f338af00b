"""Where something was done, and what a person would call that place."""

from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from recreplay_core.patterns import regex
from recreplay_core.recording.titles import title_parts
from recreplay_core.recording.urls import host_of, parts_of, query_of


class AppKind(Enum):
    """Each with the names of its apps. An app is of the first kind with a name whose words it has."""

    RECORDER = """skill recorder, recreplay, record replay, recordreplay, open record, profy,
        screencaptureui, screen recorder, computer use, cuadriver"""
    AGENT = "codex, claude, chatgpt, copilot"
    PERMISSION = """usernotificationcenter, securityagent, coreservicesuiagent, consent, polkit, coreautha,
        universalaccessauthwarn, user account control, notificationcenter, notification center, loginwindow"""
    OVERLAY = "overlay, dock, window server, windowmanager, spotlight, control center, task switching"
    BROWSER = "chrome, chromium, safari, firefox, edge, msedge, arc, brave, opera, vivaldi"
    TERMINAL = "terminal, iterm, iterm2, warp, ghostty, alacritty, kitty, powershell, pwsh, konsole, xterm"
    SPREADSHEET = "excel, numbers, sheets, calc, gnumeric, airtable"
    PRESENTATION = "keynote, powerpoint, slides, impress"
    DOCUMENT = """word, winword, pages, textedit, docs, writer, notepad, gedit, mousepad, kate, notes, obsidian,
        notion, onenote, evernote, bear, logseq, code, sublime, xcode, intellij, pycharm, cursor, vim, emacs, zed"""
    VIEWER = "preview, vorschau, aperçu, プレビュー, acrobat, evince, photos, quicktime, skim"
    FILES = "finder, explorer, nautilus, dolphin, thunar, nemo, caja, pcmanfm, files"
    LEISURE = "music, spotify, podcasts, netflix, steam, tv, weather, news"
    OTHER = ""


WRITTEN_IN = (AppKind.SPREADSHEET, AppKind.PRESENTATION, AppKind.DOCUMENT)
_APP_NAMES = [(set(app.split()), kind) for kind in AppKind for app in kind.value.split(",")]
_FILE_KINDS = {
    **dict.fromkeys("xlsx xls csv tsv ods numbers gnumeric".split(), AppKind.SPREADSHEET),
    **dict.fromkeys("docx doc odt rtf txt md pages".split(), AppKind.DOCUMENT),
    **dict.fromkeys("pptx key odp".split(), AppKind.PRESENTATION),
    **dict.fromkeys("pdf png jpg jpeg heic gif".split(), AppKind.VIEWER),
}
_QUERY_PARAMETERS = "q query search_query search keywords keyword term text wd k".split()
_SIGNATURE = regex(r"[^\s/:]+(?: [^\s/:]+){0,3}(?<!\.)")
_COINED_WORD = regex(r"[A-Z][a-z]+[A-Z]\w+")
_NUMBER = regex(r"\d+")
_NOT_LETTERS = regex(r"[\W_]+")


class Signing(Enum):
    """What a site's other titles show of where this one has the site's name."""

    UNKNOWN = auto()
    FIRST = auto()
    NOT_LAST = auto()


class Spot(Struct, frozen=True, gc=False, cache_hash=True):
    app: str = ""
    title: str = ""
    url: str = ""
    """Without tracking parameters."""
    site: str = ""
    """The host of a web page; otherwise the app."""
    signing: Signing = Signing.UNKNOWN

    @property
    def is_web(self) -> bool:
        return bool(self.url) or app_kind(self.app) is AppKind.BROWSER

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts of the title, without the name of the site or app."""
        return _names(self)[0]

    @property
    def name(self) -> str:
        """The first of them."""
        return "".join(_names(self)[0][:1])

    @property
    def page(self) -> str:
        return " – ".join(_names(self)[0])

    @property
    def site_name(self) -> str:
        """The site as its titles name it, or its host, or the app."""
        return _names(self)[1]

    @property
    def is_main_window(self) -> bool:
        """Whether an app's title has the app's name beside another, as a dialog's has not."""
        return not self.is_web and 0 < len(self.parts) < len(title_parts(self.title))

    @property
    def kind(self) -> AppKind:
        """What the window holds, judged by its app, file name or site."""
        if (kind := app_kind(self.app)) not in (AppKind.OTHER, AppKind.BROWSER):
            return kind
        if self.url and (by_site := app_kind(self.site_name)) in WRITTEN_IN:
            kind = by_site
        _, dot, extension = (self.page if self.url else self.name).rpartition(".")
        return _FILE_KINDS.get(extension.lower(), kind) if dot else kind

    @property
    def ids(self) -> set[str]:
        """The numbers in its address, after the host."""
        return set(_NUMBER.findall(parts_of(self.url)._replace(netloc="").geturl()))

    @property
    def query(self) -> str:
        """What a page of search results was asked for."""
        if "?" not in self.url:
            return ""
        parameters = query_of(self.url)
        asked = next(filter(None, map(parameters.get, _QUERY_PARAMETERS)), "")
        shown = "search" in f"{self.url} {self.title}".casefold()
        return asked if shown or asked.casefold() in self.title.casefold() else ""


def spot_at(app: str, title: str, url: str) -> Spot:
    return Spot(app, title, url, (url and host_of(url)) or app)


@lru_cache(maxsize=1024)
def app_kind(app: str) -> AppKind:
    words = set(_NOT_LETTERS.split(app.casefold()))
    return next(kind for name, kind in _APP_NAMES if name <= words)


@lru_cache(maxsize=4096)
def _names(spot: Spot) -> tuple[tuple[str, ...], str]:
    app = spot.app.casefold().replace("-", " ")
    whole = title_parts(spot.title)
    parts = [part for part in whole if part.casefold().replace("-", " ") not in app]
    if not parts or not spot.is_web:
        return tuple(parts), spot.site
    if whole[-1] == spot.app and app_kind(spot.app) is not AppKind.BROWSER:
        return tuple(parts), spot.app
    host = spot.site.replace("-", "").replace(".", "")
    if _names_host(parts[-1], host):
        signed = -1
    elif spot.signing is Signing.FIRST or _names_host(parts[0], host):
        signed = 0
    elif spot.signing is Signing.NOT_LAST:
        return tuple(parts), spot.site
    elif len(parts) > 1 and _SIGNATURE.fullmatch(parts[-1]) and not _COINED_WORD.fullmatch(parts[0]):
        # Most sites sign their titles at the end. A coined word at the start may be the site or a record.
        signed = -1
    else:
        return tuple(parts), spot.site
    signature = parts.pop(signed).removesuffix(" Search")
    return tuple(parts), signature


def _names_host(part: str, host: str) -> bool:
    """By its first word or, if that is short, by all of its few words."""
    words = _NOT_LETTERS.split(part.casefold()) if part.count(" ") < 3 else [""]
    name = words[0] if len(words[0]) > 3 else "".join(words)
    return len(name) > 1 and name in host

"""What the page does in answer to a step: requests, dialogs, downloads and refused fields."""

import time
from contextlib import suppress

from playwright.sync_api import BrowserContext, Dialog, Download, Page, Request, Response, Route
from playwright.sync_api import Error as BrowserError

from recreplay_core.skills.replay.controls import POLL_MS, StopError, origin_of
from recreplay_core.text import one_line

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_APP_REQUESTS = ("document", "xhr", "fetch")
_QUIET_POLLS = 4
_LONGEST_WAIT_FOR_READING = 2.0
# The browser's own validation blocks a submit and tells only the person.
_NOTE_INVALID_FIELDS = """addEventListener("invalid", ({target}) => {
    window.recreplayRefused ??= `${target.labels?.[0]?.innerText ?? target.name}: ${target.validationMessage}`
}, true)"""
_TAKE_REFUSAL = """() => {
    const marked = [...document.querySelectorAll("[aria-invalid=true]")].find(field => field.checkVisibility());
    const refusal = window.recreplayRefused ?? (marked && `${marked.labels?.[0]?.innerText ?? "a field"}: not valid`);
    window.recreplayRefused = undefined;
    return refusal ?? ""
}"""


class Watch:
    def __init__(self, context: BrowserContext, *, read_only: bool) -> None:
        self.downloads: list[Download] = []
        self.accepts_dialog = False
        """Whether the next step is the click on a confirmation's OK."""
        self.accepted_dialog = False
        self._site = ""
        self._pending: set[Request] = set()
        self._faults: list[str] = []
        context.add_init_script(_NOTE_INVALID_FIELDS)
        context.on("request", self._started)
        context.on("response", self._answered)
        context.on("requestfinished", lambda request: self._pending.discard(request))
        context.on("requestfailed", self._failed)
        context.on("dialog", self._answer)
        context.on("page", self._follow)
        for page in context.pages:
            self._follow(page)
        if read_only:
            context.route("**/*", _only_reading)
            # A socket with a handler and no server connects to nothing.
            context.route_web_socket("**/*", lambda socket: None)

    def begin(self, page: Page, site: str) -> None:
        self._site, self.accepted_dialog = origin_of(site or page.url), False
        self._pending.clear()
        self._faults.clear()
        self._refusal(page)

    def settle(self, page: Page, seconds: float) -> None:
        """Waits for the step's requests. One that only reads may be a long poll, and gets less time."""
        started, quiet = time.monotonic(), 0
        while quiet < _QUIET_POLLS and not page.is_closed():
            waited = time.monotonic() - started
            waiting = [request for request in self._pending if _matters(request) or waited < _LONGEST_WAIT_FOR_READING]
            if waiting and waited > seconds:
                raise StopError(f"the app did not answer within {seconds:g} s")
            quiet = 0 if waiting else quiet + 1
            with suppress(BrowserError):
                page.wait_for_timeout(POLL_MS)

    def check_accepted(self, page: Page) -> None:
        if refusal := self._refusal(page):
            raise StopError(f"the form refused a value ({one_line(refusal, 200)})")
        if self._faults:
            raise StopError(self._faults[0])

    def _refusal(self, page: Page) -> str:
        for frame in page.frames:
            with suppress(BrowserError):
                if origin_of(frame.url) == self._site and (refusal := frame.evaluate(_TAKE_REFUSAL)):
                    return str(refusal)
        return ""

    def _follow(self, page: Page) -> None:
        page.on("download", lambda download: self.downloads.append(download))

    def _started(self, request: Request) -> None:
        if request.resource_type in _APP_REQUESTS and _same_owner(request.url, self._site):
            self._pending.add(request)

    def _answered(self, response: Response) -> None:
        if response.request in self._pending and _matters(response.request):
            if response.status >= 400:
                self._faults.append(f"the app answered with HTTP {response.status}")
            self._pending.discard(response.request)

    def _failed(self, request: Request) -> None:
        if request in self._pending and request.method not in _SAFE_METHODS:
            self._faults.append(f"the app gave no answer ({request.failure})")
        self._pending.discard(request)

    def _answer(self, dialog: Dialog) -> None:
        if dialog.type == "beforeunload" or (self.accepts_dialog and dialog.type != "prompt"):
            self.accepted_dialog, self.accepts_dialog = self.accepts_dialog, False
            dialog.accept()
        else:
            self._faults.append(f"the page said “{one_line(dialog.message, 200)}”, which the skill does not expect")
            dialog.dismiss()


def _matters(request: Request) -> bool:
    return request.method not in _SAFE_METHODS or request.resource_type == "document"


def _same_owner(url: str, site: str) -> bool:
    """The app's API may be on a sibling host or port. A tracker's failures are not the app's."""
    one, other = (origin_of(address).partition("://")[2].partition(":")[0].split(".")[-2:] for address in (url, site))
    return one == other


def _only_reading(route: Route) -> None:
    if route.request.method in _SAFE_METHODS:
        route.continue_()
    else:
        route.abort()

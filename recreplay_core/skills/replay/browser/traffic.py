"""Sees every request of the browser, and holds each one that may change something at the gate."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from playwright.async_api import BrowserContext, CDPSession, Page, Request, Response, WebSocket, WebSocketRoute
from playwright.async_api import Error as BrowserError

from recreplay_core.recording.urls import parts_of
from recreplay_core.skills.replay.app_words import address_may_be_a_poll, address_may_change
from recreplay_core.skills.replay.browser.worker_sockets import hold_service_worker_sockets
from recreplay_core.skills.replay.gate import Gate

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_CAN_CARRY_A_CHANGE = ("Document", "XHR", "Fetch", "Ping", "Other")
_AWAITED = ("document", "xhr", "fetch", "script", "ping")
_SECONDS_FOR_A_BODY = 2
_COUNTRY_SUFFIX = re.compile(r"\.(?:co|com|org|net|ac|gov|go|or|ne|edu)\.[a-z]{2}$")
_IS_DATA = re.compile(r"json|text/plain")
_GRAPHQL_READ = re.compile(r"\s*(?:query\b|\{)(?!.*\bmutation\b)", re.DOTALL)
_HEARTBEAT = re.compile(r'\d{0,2}(?:probe)?|\W*(?:type\W+)?p[io]ng\W*|.{0,40}"heartbeat".{0,10}', re.IGNORECASE)


@dataclass
class Reply:
    """What came of a request that sent a change or loaded a page."""

    url: str
    is_change: bool
    is_own: bool
    """It went to the app, and not to another company's tracker."""
    status: int = 0
    """0 if there was no answer."""
    body: str = ""
    """Of a change that was answered in JSON or plain text."""


class _Pattern(NamedTuple):
    """What the rounds of a long poll have in common. The address alone may also serve all of the app's changes."""

    address: str
    query_keys: frozenset[str]
    is_change: bool
    names_a_command: bool


class Traffic:
    def __init__(self, gate: Gate, lost_value: Callable[[str], str]) -> None:
        """`lost_value` names a field whose value is missing from a request's body."""
        self.site = ""
        self.write_under_way = False
        """The step is a write, so even a GET may be its change."""
        self.replies: list[Reply] = []
        self.started = 0
        self.pages_started = 0
        self.activity = asyncio.Event()
        self._gate, self._lost_value = gate, lost_value
        self._pending: dict[Request, bool] = {}
        """Whether each must be answered. The others only read, and may be long polls."""
        self._answered: set[Request] = set()
        self._readings: set[asyncio.Task[None]] = set()
        self._long_polls: set[_Pattern] = set()
        self._routed_sockets: set[str] = set()

    async def watch(self, context: BrowserContext) -> None:
        context.on("request", self._on_request)
        context.on("response", self._on_response)
        context.on("requestfinished", self._on_end)
        context.on("requestfailed", self._on_end)
        await context.route_web_socket("**/*", self._on_socket)
        if not self._gate.agreed_to_all:
            # Its sockets can be neither held nor seen. Most apps do without one, as on browsers that lack it.
            await context.add_init_script("delete globalThis.SharedWorker")
        hold_service_worker_sockets(context, self._message_may_leave)
        context.on("page", self._watch_sockets)
        for page in context.pages:
            self._watch_sockets(page)
        # On the browser itself, so that service workers and new tabs cannot pass by, and the cache stays on.
        assert context.browser
        session = await context.browser.new_browser_cdp_session()

        async def paused(event: dict[str, Any]) -> None:
            await self._on_paused(session, event)

        session.on("Fetch.requestPaused", paused)
        await session.send("Fetch.enable", {"patterns": [{"resourceType": kind} for kind in _CAN_CARRY_A_CHANGE]})

    @property
    def is_quiet(self) -> bool:
        return not self._pending and not self._readings

    @property
    def awaits_an_answer(self) -> bool:
        return any(self._pending.values())

    def stop_waiting_for_reads(self) -> None:
        for request in [request for request, must_be_answered in self._pending.items() if not must_be_answered]:
            self._long_polls.add(_pattern_of(request.url, is_change=_is_change(request)))
            del self._pending[request]

    async def _on_paused(self, session: CDPSession, event: dict[str, Any]) -> None:
        with suppress(BrowserError):
            if self._may_leave(event["request"], event["resourceType"]):
                await session.send("Fetch.continueRequest", {"requestId": event["requestId"]})
            else:
                await session.send("Fetch.failRequest", {"requestId": event["requestId"], "errorReason": "Aborted"})
        self.activity.set()

    def _may_leave(self, request: dict[str, Any], kind: str) -> bool:
        method, url, body = request["method"], request["url"], request.get("postData", "")
        is_own = _same_owner(url, self.site)
        if not _may_change(method, body):
            if method != "GET" or not is_own or kind == "Other" or not self._is_changing_get(url, kind):
                return True
        elif kind == "Ping" and not is_own:
            # A beacon to another company only reports the visit. The page never learns whether it arrived.
            return False
        if lost := self._lost_value(body):
            self._gate.refuse(lost)
        address = parts_of(url)
        return self._gate.admit(f"{method} {'' if is_own else address.netloc}{address.path}")

    def _is_changing_get(self, url: str, kind: str) -> bool:
        """Once a step has sent its change, what it then loads is the result."""
        if self._gate.sent or (kind != "Document" and self._is_long_poll(url, is_change=False)):
            return False
        return self.write_under_way or address_may_change(url, is_page=kind == "Document")

    def _is_long_poll(self, url: str, *, is_change: bool) -> bool:
        return _pattern_of(url, is_change=is_change) in self._long_polls and address_may_be_a_poll(url)

    def _on_socket(self, socket: WebSocketRoute) -> None:
        self._routed_sockets.add(socket.url)
        server = socket.connect_to_server()

        def from_page(message: str | bytes) -> None:
            if self._message_may_leave(socket.url, message):
                server.send(message)

        socket.on_message(from_page)

    def _message_may_leave(self, url: str, message: str | bytes | None) -> bool:
        return _is_heartbeat(message) or self._gate.admit(_message_to(url))

    def _watch_sockets(self, page: Page) -> None:
        page.on("websocket", self._on_any_socket)

    def _on_any_socket(self, socket: WebSocket) -> None:
        """One that was not routed through us is a worker's. Its messages can be seen, but not held."""
        if socket.url in self._routed_sockets:
            return
        gate, may_change = self._gate, self._gate.may_change
        danger = f"page's worker opened a WebSocket to {parts_of(socket.url).path or '/'}, which cannot be held"
        if not gate.agreed_to_all and (gate.is_dry_run or not gate.ask(f"The {danger}. It may send changes unasked.")):
            gate.refuse(f"the {danger}. Look in the app for anything that it sent")
        # A yes to the socket is none to what else the step may send.
        gate.may_change = may_change or gate.agreed_to_all

        def sent(message: str | bytes) -> None:
            if not _is_heartbeat(message):
                gate.note_unheld(_message_to(socket.url))

        socket.on("framesent", sent)

    def _on_request(self, request: Request) -> None:
        if request.resource_type not in _AWAITED:
            return
        is_own, is_change = _same_owner(request.url, self.site), _is_change(request)
        if request.resource_type == "ping" and not is_own:
            return
        is_page = request.resource_type == "document" and (is_own or _is_for_a_tab(request))
        if not is_page and self._is_long_poll(request.url, is_change=is_change):
            return
        self._pending[request] = is_page or (is_change and (is_own or self.write_under_way))
        self.started += 1
        self.pages_started += request.resource_type == "document"
        self.activity.set()

    def _on_response(self, response: Response) -> None:
        request = response.request
        if not self._pending.get(request):
            return
        self._answered.add(request)
        reply = self._reply_to(request, response.status)
        if reply.is_change and _IS_DATA.search(response.headers.get("content-type", "")):
            reading = asyncio.create_task(self._read_body(response, reply))
            self._readings.add(reading)
            reading.add_done_callback(self._on_read)
        elif request.resource_type != "document":
            # Chrome reports no end for an answer that the page never reads.
            self._on_end(request)

    async def _read_body(self, response: Response, reply: Reply) -> None:
        with suppress(BrowserError, TimeoutError):
            reply.body = (await asyncio.wait_for(response.body(), _SECONDS_FOR_A_BODY)).decode(errors="replace")
        self._on_end(response.request)

    def _on_read(self, reading: asyncio.Task[None]) -> None:
        self._readings.discard(reading)
        self.activity.set()

    def _on_end(self, request: Request) -> None:
        if self._pending.pop(request, False) and request not in self._answered:
            self._reply_to(request, 0)
        self._answered.discard(request)
        self.activity.set()

    def _reply_to(self, request: Request, status: int) -> Reply:
        reply = Reply(request.url, _is_change(request), _same_owner(request.url, self.site), status)
        self.replies.append(reply)
        return reply


def _is_heartbeat(message: str | bytes | None) -> bool:
    return isinstance(message, str) and bool(_HEARTBEAT.fullmatch(message))


def _message_to(url: str) -> str:
    return f"a WebSocket message to {parts_of(url).path or '/'}"


def _is_change(request: Request) -> bool:
    return _may_change(request.method, (request.post_data_buffer or b"").decode(errors="replace"))


def _may_change(method: str, body: str) -> bool:
    """GraphQL sends its reads as POSTs too, and says in the body which they are."""
    if method in _SAFE_METHODS:
        return False
    try:
        sent = json.loads(body) if '"query"' in body else None
    except (ValueError, RecursionError):
        return True
    queries = [
        each.get("query") if isinstance(each, dict) else None for each in (sent if isinstance(sent, list) else [sent])
    ]
    return not all(isinstance(query, str) and "{" in query and _GRAPHQL_READ.match(query) for query in queries)


def _is_for_a_tab(request: Request) -> bool:
    try:
        return request.frame.parent_frame is None
    except BrowserError:
        # A new tab has no frame until its first page arrives.
        return True


def _pattern_of(url: str, *, is_change: bool) -> _Pattern:
    address, _, query = url.partition("?")
    # A key with no value is often a random number that defeats the cache.
    keys = frozenset(key for key, _ in parse_qsl(query))
    return _Pattern(address, keys, is_change, address_may_change(url, is_page=False))


def _same_owner(url: str, site: str) -> bool:
    """The app's API may be on a sibling host or port."""
    return _owner(parts_of(url).hostname or "") == _owner(parts_of(site).hostname or "")


def _owner(host: str) -> list[str]:
    labels = host.split(".")
    if labels[-1].isdecimal():
        return labels
    return labels[-3:] if _COUNTRY_SUFFIX.search(host) else labels[-2:]

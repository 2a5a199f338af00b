"""Holds the messages on a service worker's WebSockets, which Playwright neither routes nor reports."""

import asyncio
from collections.abc import Callable

from playwright.async_api import BrowserContext, Worker
from playwright.async_api import Error as BrowserError

from recreplay_core.skills.replay.browser.inpage import POLL_SECONDS, script_named

MayLeave = Callable[[str, str | None], bool]
"""Given a socket's address and a message, which is None if it is binary."""


def hold_service_worker_sockets(context: BrowserContext, may_leave: MayLeave) -> None:
    guards: list[asyncio.Task[None]] = []

    def guard(worker: Worker) -> None:
        guards.append(asyncio.create_task(_guard(context, worker, may_leave)))

    def end(_: BrowserContext) -> None:
        for each in guards:
            each.cancel()

    context.on("serviceworker", guard)
    context.on("close", end)
    for worker in context.service_workers:
        guard(worker)


async def _guard(context: BrowserContext, worker: Worker, may_leave: MayLeave) -> None:
    script, verdict = script_named("worker_sockets"), False
    while worker in context.service_workers:
        try:
            verdict = may_leave(*await worker.evaluate(script, verdict))
        except BrowserError:
            # The browser stops an idle worker, and starts it anew when it is needed.
            verdict = False
            await asyncio.sleep(POLL_SECONDS)

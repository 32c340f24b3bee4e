"""A browser tab that lives on a thread of its own, so that any thread can drive it.

Playwright's objects work only on the event loop that made them. An agent runs its tools on other
threads, and on Windows a notebook's own loop cannot start a process at all.
"""

import asyncio
import atexit
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack
from functools import cache
from typing import Any, ClassVar

from playwright.async_api import Page, Playwright, async_playwright


@cache
def _loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        loop = asyncio.ProactorEventLoop()
    else:
        loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="browser", daemon=True).start()
    return loop


class Tab:
    """The browser starts when `page` is first used, and again if it is used after `close`.

    There is one at a time: making a Tab closes the one before, so a cell can be run twice.
    """

    _latest: ClassVar[Tab | None] = None

    def __init__(self, launch: Callable[[Playwright], Awaitable[Page]]) -> None:
        self._launch = launch
        self._page: Page | None = None
        self._running = AsyncExitStack()
        self._lock = asyncio.Lock()
        _close_latest()
        Tab._latest = self

    @property
    def page(self) -> Page:
        """Playwright's page. Pass what its methods return to `run`."""
        return self.run(self._open())

    def run[Result](self, step: Coroutine[Any, Any, Result]) -> Result:
        """Await a step on the browser's thread, and return its result."""
        return asyncio.run_coroutine_threadsafe(step, _loop()).result()

    def close(self) -> None:
        """End the browser and Playwright's driver."""
        self.run(self._running.aclose())

    async def _open(self) -> Page:
        async with self._lock:
            if self._page is None or self._page.is_closed():
                await self._running.aclose()
                async with AsyncExitStack() as started:
                    playwright = await started.enter_async_context(async_playwright())
                    self._page = await self._launch(playwright)
                    browser = self._page.context.browser
                    if browser:
                        started.push_async_callback(browser.close)
                    self._running = started.pop_all()
            return self._page


@atexit.register
def _close_latest() -> None:
    if Tab._latest:
        Tab._latest.close()

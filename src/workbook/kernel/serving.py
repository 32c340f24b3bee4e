"""Running a lesson's own web app (a site, an MCP or A2A server) in a thread, on a free loopback port."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn

from workbook.errors import WorkbookError
from workbook.language import tr
from workbook.wire import origins


@contextmanager
def serving(make_app: Callable[[str], Any]) -> Iterator[str]:
    """`make_app` is given the URL that it will be served at, and returns an ASGI app."""
    # asyncio turns off Nagle's algorithm only on a socket that names its protocol.
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(make_app(url), log_config=None, access_log=False, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        with origins.of_this_thread({}):  # A server works for whichever cell is running, not the one that began it.
            thread.start()
        while not server.started:
            if not thread.is_alive():
                raise WorkbookError(tr("The lesson's server stopped while it was starting."))
            time.sleep(0.002)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(5)

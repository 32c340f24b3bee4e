"""What the built-in tools work on in lesson 06: two small web sites, and a place to run commands."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncGenerator
from dataclasses import replace
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse
from starlette.routing import Route
from strands.sandbox import ExecutionResult, StreamChunk
from strands.sandbox.not_a_sandbox_local_environment import NotASandboxLocalEnvironment

from workbook.samples.rooms import ROOMS

GUIDE = """<!doctype html>
<html lang="en">
<head><style>h1 { color: teal }</style><script>console.log("visit")</script></head>
<body>
<h1>Room guide</h1>
<ul>
<li><b>Sakura</b> (桜) is on the 2nd floor.</li>
<li><b>Fuji</b> (富士) is on the 3rd floor. Its key is at reception.</li>
</ul>
</body>
</html>
"""


def intranet(moved_to: str) -> Starlette:
    """`/api/rooms` is JSON, `/guide` is a page, and `/moved` redirects to another site."""
    return Starlette(
        routes=[
            Route("/api/rooms", lambda request: JSONResponse(ROOMS)),
            Route("/guide", lambda request: HTMLResponse(GUIDE)),
            Route("/moved", lambda request: RedirectResponse(moved_to)),
        ]
    )


def payroll(visits: list[str]) -> Starlette:
    """A site that no agent should reach. It adds the path of every request to `visits`."""

    async def page(scope: Any, receive: Any, send: Any) -> None:
        visits.append(scope["path"])
        await PlainTextResponse("Everyone's salary")(scope, receive, send)

    app = Starlette()
    app.mount("/", page)
    return app


class WorkingIn(NotASandboxLocalEnvironment):
    """Runs commands from a folder, and code with this very Python. Like its parent, it isolates nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    async def execute_streaming(self, command: str, **options: Any) -> AsyncGenerator[StreamChunk | ExecutionResult]:
        options["cwd"] = str(self.folder)
        async for item in super().execute_streaming(command, **options):
            if isinstance(item, ExecutionResult):  # PowerShell ends its lines with \r\n.
                item = replace(item, stdout=item.stdout.replace("\r\n", "\n"))
            yield item

    async def execute_code_streaming(
        self, code: str, language: str, *, timeout: float | None = None, **options: Any
    ) -> AsyncGenerator[StreamChunk | ExecutionResult]:
        # Strands takes only a bare name such as python3. -I keeps files in the folder from being imported.
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-I", "-"],
            input=code,
            cwd=self.folder,
            env=os.environ | {"NO_COLOR": "1"},  # Jupyter asks for colour, and Python then colours tracebacks.
            timeout=timeout,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        yield ExecutionResult(done.returncode, done.stdout, done.stderr)

"""In replay mode, a reply that is ready goes straight to the SDK. HTTP would take half of the call's time.

The gateway then works in the caller's thread, which Interrupt can stop at any line and an event loop cannot spare.
So a call that has to wait gets None from here, and is sent to the server as in every other mode.
"""

import io
import os
from collections.abc import Iterator, Mapping
from typing import Any

lazy from botocore.awsrequest import AWSResponse
lazy from httpx2 import ByteStream, Response

from workbook.gateway import server
from workbook.gateway.outgoing import Outgoing, outgoing
from workbook.wire.exchange import MustWait


class Shortcut:
    def __init__(self, gateway: server.Server) -> None:
        self._gateway = gateway
        self._process = os.getpid()

    def for_botocore(self, request: Any) -> Any:
        if request.operation.has_streaming_output:  # The caller is handed the connection itself.
            return None
        headers = {name: _text(value) for name, value in request.headers.items()}
        sent = self._answer(request.method, request.url, headers, request.body)
        return sent and AWSResponse(request.url, sent.status, sent.headers, Body(_whole(sent)))

    def for_httpx(self, request: Any) -> Any:
        if not isinstance(request.stream, ByteStream):
            return None
        sent = self._answer(request.method, str(request.url), request.headers, request.read())
        return sent and Response(sent.status, headers=sent.headers, stream=ByteStream(_whole(sent)))

    def _answer(self, method: str, url: str, headers: Mapping[str, str], body: object) -> Outgoing | None:
        if os.getpid() != self._process:  # A forked worker's calls must reach its parent's gateway.
            return None
        if method != "POST" or not isinstance(body, bytes) or len(body) > server.MAX_BYTES:
            return None
        path = url.removeprefix(self._gateway.url)
        try:
            api, reply = self._gateway.reply_to(method, path, headers, body, lambda: False, can_wait=False)
        except MustWait:
            return None
        return outgoing(api, reply)


class Body(io.BytesIO):
    """All that botocore asks of urllib3's response."""

    def stream(self) -> Iterator[bytes]:
        yield self.read()


def _whole(sent: Outgoing) -> bytes:
    return sent.body if isinstance(sent.body, bytes) else b"".join(sent.body)


def _text(value: str | bytes) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else value

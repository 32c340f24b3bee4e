"""The gateway's HTTP side: who may call, and how a reply goes out."""

import json
import secrets
import socket
import socketserver
import sys
import threading
from collections.abc import Generator, Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any

from workbook.files import as_bytes
from workbook.gateway.dispatch import Backend
from workbook.gateway.requests import understood
from workbook.language import tr
from workbook.wire.exchange import Call, Refusal, Reply
from workbook.wire.protocols import PROTOCOLS
from workbook.wire.runs import RUN_HEADER, Runs

MAX_BYTES = 64 * 2**20
NOT_STARTED = "NotStarted"


def not_started(call: Call) -> Reply:
    raise Refusal(
        NOT_STARTED,
        tr(
            "No lesson is running, so the call was not sent. Run the first cell, with workbook.start(...), check that "
            "it shows no error, and go on from the top."
        ),
    )


class Server(socketserver.ThreadingTCPServer):
    """Serves on a free loopback port, to callers whose URL holds this run's secret."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, answer: Backend = not_started) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.secret = secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/{self.secret}"
        self.answer = answer
        self.runs = Runs()
        threading.Thread(target=self.serve_forever, args=[0.05], name="gateway", daemon=True).start()

    def close(self) -> None:
        self.answer = not_started
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # An interrupted cell hangs up on us.
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # Without this, each call waits 40 ms for an acknowledgement.

    def do_POST(self) -> None:
        secret, _, path = self.path[1:].partition("/")
        if not secrets.compare_digest(secret.encode(), self.server.secret.encode()):
            self.send_error(403)
            return
        try:
            call = understood(self._arrived(f"/{path}"))
        except Refusal as refusal:
            self._send("", refusal.reply())
            return
        try:
            reply = self.server.answer(call)
        except Refusal as refusal:
            reply = refusal.reply()
        try:
            self._send(call.api, reply)
        finally:
            if isinstance(reply.events, Generator):
                reply.events.close()  # If the caller hung up, this hangs up on the model.

    do_GET = do_PUT = do_PATCH = do_DELETE = do_POST

    def _arrived(self, path: str) -> Call:
        headers = {name.lower(): value for name, value in self.headers.items()}
        run = self.server.runs.find(headers.get(RUN_HEADER, ""))
        body = self._read()
        return Call("", "", {}, method=self.command, path=path, raw=body, headers=headers, run=run, hung_up=self._gone)

    def _read(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        if "Transfer-Encoding" in self.headers or not length.isdecimal():
            self.close_connection = True
            raise Refusal("ValidationException", tr("The workbook's gateway needs a Content-Length header."))
        if int(length) > MAX_BYTES:
            self.close_connection = True
            raise Refusal(
                "RequestTooLarge", tr("The request is over the limit of {megabytes} MB.", megabytes=MAX_BYTES >> 20)
            )
        return self.rfile.read(int(length))

    def _gone(self) -> bool:
        self.connection.setblocking(False)
        try:
            return not self.connection.recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            return False
        except OSError:
            return True
        finally:
            self.connection.setblocking(True)

    def _send(self, api: str, reply: Reply) -> None:
        if reply.events is None:
            self._send_whole(reply, "application/json", _body(api, reply))
            return
        protocol = PROTOCOLS[api]
        frames = protocol.encode(reply.events)
        if isinstance(reply.events, list):
            self._send_whole(reply, protocol.STREAM_TYPE, b"".join(frames))
        else:
            self._send_as_it_comes(reply, protocol.STREAM_TYPE, frames)

    def _send_whole(self, reply: Reply, content_type: str, body: bytes) -> None:
        self.wfile.write(self._head(reply, {"content-type": content_type, "content-length": str(len(body))}) + body)

    def _send_as_it_comes(self, reply: Reply, content_type: str, frames: Iterable[bytes]) -> None:
        self.wfile.write(self._head(reply, {"content-type": content_type, "transfer-encoding": "chunked"}))
        for frame in frames:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(frame), frame))
        self.wfile.write(b"0\r\n\r\n")

    def _head(self, reply: Reply, about_body: dict[str, str]) -> bytes:
        headers = {**about_body, **reply.headers}
        if reply.error_type:
            headers.setdefault("x-amzn-errortype", reply.error_type)
        if self.close_connection:
            headers["connection"] = "close"
        lines = [f"HTTP/1.1 {reply.status} ", *(f"{name}: {value}" for name, value in headers.items())]
        return ("\r\n".join(lines) + "\r\n\r\n").encode("latin-1")

    def finish(self) -> None:
        """Take what is left of a refused upload, or its sender sees a broken pipe and not our reason."""
        if self.close_connection and getattr(self, "path", "").startswith(f"/{self.server.secret}/"):
            self.connection.settimeout(1)
            with suppress(OSError):
                while self.connection.recv(2**20):
                    pass
        super().finish()

    def log_message(self, format: str, *args: Any) -> None:
        """The default log would print the secret."""


def _body(api: str, reply: Reply) -> bytes:
    if reply.raw is not None:
        return reply.raw
    body = reply.body or {}
    if reply.source.kind != "refused":
        return json.dumps(body).encode()
    if api in ("chat", "responses"):
        body = {"error": body | {"type": reply.error_type}}
    return as_bytes(json.dumps(body, ensure_ascii=False))  # Some clients show the body as it is.

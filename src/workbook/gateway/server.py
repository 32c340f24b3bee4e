"""The gateway's HTTP side: who may call, and how a reply goes out."""

import secrets
import selectors
import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Generator, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any

from workbook.gateway.dispatch import Backend
from workbook.gateway.outgoing import Outgoing, outgoing
from workbook.gateway.requests import understood
from workbook.language import tr
from workbook.wire.exchange import Call, Refusal, Reply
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
    timeout = 0  # `_serve` does the waiting.

    def __init__(self, answer: Backend = not_started) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.secret = secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/{self.secret}"
        self.answer = answer
        self.runs = Runs()
        self._stop_sender, self._stop_receiver = socket.socketpair()
        self._thread = threading.Thread(target=self._serve, name="gateway", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        """`serve_forever` looks for a stop only now and then, and every `close` would wait for that."""
        with selectors.DefaultSelector() as selector:
            selector.register(self, selectors.EVENT_READ)
            selector.register(self._stop_receiver, selectors.EVENT_READ)
            while True:
                ready = [key.fileobj for key, _ in selector.select()]
                if self._stop_receiver in ready:
                    return
                self.handle_request()

    def reply_to(
        self,
        method: str,
        path: str,
        headers: Mapping[str, str],
        body: bytes,
        hung_up: Callable[[], bool],
        can_wait: bool = True,
    ) -> tuple[str, Reply]:
        """The API that a request is for, and the reply to it. `path` is what follows the secret."""
        headers = {name.lower(): value for name, value in headers.items()}
        run = self.runs.find(headers.get(RUN_HEADER, ""))
        call = Call(
            "", "", {}, method=method, path=path, raw=body, headers=headers, run=run, hung_up=hung_up, can_wait=can_wait
        )
        try:
            call = understood(call)
            return call.api, self.answer(call)
        except Refusal as refusal:
            return call.api, refusal.reply()

    def close(self) -> None:
        self.answer = not_started
        if self._thread.is_alive():  # In a forked process it is not, and the stop would reach the parent.
            self._stop_sender.send(b".")
            self._thread.join()
        self._stop_sender.close()
        self._stop_receiver.close()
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
            api, reply = self.server.reply_to(self.command, f"/{path}", dict(self.headers), self._read(), self._gone)
        except Refusal as refusal:
            api, reply = "", refusal.reply()
        try:
            self._send(outgoing(api, reply))
        finally:
            if isinstance(reply.events, Generator):
                reply.events.close()  # If the caller hung up, this hangs up on the model.

    do_GET = do_PUT = do_PATCH = do_DELETE = do_POST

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

    def _send(self, sent: Outgoing) -> None:
        headers = sent.headers | {"connection": "close"} if self.close_connection else sent.headers
        lines = [f"HTTP/1.1 {sent.status} ", *(f"{name}: {value}" for name, value in headers.items())]
        head = ("\r\n".join(lines) + "\r\n\r\n").encode("latin-1")
        if isinstance(sent.body, bytes):
            self.wfile.write(head + sent.body)
            return
        self.wfile.write(head)
        for frame in sent.body:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(frame), frame))
        self.wfile.write(b"0\r\n\r\n")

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

"""In replay mode, boto3's requests reach the gateway without HTTP, which would take half of a call's time."""

import io
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from workbook.gateway import server
from workbook.gateway.outgoing import outgoing
from workbook.wire import origins


@dataclass
class Errand:
    request: Any
    """botocore's, with the gateway's URL."""
    outcome: SimpleQueue[Any] = field(default_factory=SimpleQueue)
    abandoned: bool = False


class Shortcut:
    """As over HTTP, another thread answers, so Interrupt never stops the gateway in the middle of its work.

    The threads are daemons. A ThreadPoolExecutor would refuse a call that is made after the main thread has ended.
    """

    def __init__(self, gateway: server.Server) -> None:
        self._gateway = gateway
        self._process = os.getpid()
        self._idle: SimpleQueue[SimpleQueue[Errand | None]] = SimpleQueue()

    def takes(self, request: Any) -> bool:
        """The server deals with an unusual body, and with a reply whose connection is handed to the caller."""
        is_plain = isinstance(request.body, bytes) and len(request.body) <= server.MAX_BYTES
        is_forked = os.getpid() != self._process  # Its calls must reach its parent's gateway.
        return is_plain and not request.operation.has_streaming_output and not is_forked

    def send(self, request: Any) -> Any:
        errand = Errand(request)
        try:
            self._free_inbox().put(errand)
            outcome = errand.outcome.get()
        finally:
            errand.abandoned = True
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().put(None)

    def _free_inbox(self) -> SimpleQueue[Errand | None]:
        try:
            return self._idle.get_nowait()
        except Empty:
            inbox: SimpleQueue[Errand | None] = SimpleQueue()
        with origins.of_this_thread({}):  # It goes on to work for other cells.
            Thread(target=self._work, args=[inbox], name="gateway", daemon=True).start()
        return inbox

    def _work(self, inbox: SimpleQueue[Errand | None]) -> None:
        while errand := inbox.get():
            try:
                outcome = self._response(errand)
            except BaseException as error:
                outcome = error
            self._idle.put(inbox)
            errand.outcome.put(outcome)

    def _response(self, errand: Errand) -> Any:
        from botocore.awsrequest import AWSResponse

        request = errand.request
        path = request.url.removeprefix(self._gateway.url)
        headers = {name: _text(value) for name, value in request.headers.items()}
        api, reply = self._gateway.reply_to(request.method, path, headers, request.body, lambda: errand.abandoned)
        sent = outgoing(api, reply)
        body = sent.body if isinstance(sent.body, bytes) else b"".join(sent.body)
        return AWSResponse(request.url, sent.status, sent.headers, Body(body))


class Body(io.BytesIO):
    """All that botocore asks of urllib3's response."""

    def stream(self) -> Iterator[bytes]:
        yield self.read()


def _text(value: str | bytes) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else value

"""Sending a call on to another server, and reading its answer as it arrives."""

import json
import os
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any
from urllib.parse import urlsplit

from botocore import exceptions
from botocore.awsrequest import AWSRequest
from botocore.httpsession import URLLib3Session
from botocore.utils import get_environ_proxies
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError

from workbook.language import tr
from workbook.redaction import redacted
from workbook.wire.exchange import BROKE_OFF, Call, Refusal, Reply, Source
from workbook.wire.protocols import PROTOCOLS, Json
from workbook.wire.runs import Run

PASSED_BACK = ("content-type", "retry-after", "x-amzn-", "x-request-id")
CONNECT_SECONDS = 5


class Unreachable(Refusal):
    """The request never left, or its answer never came."""

    def __init__(self, host: str, error: Exception) -> None:
        never_left = isinstance(error, exceptions.ConnectionError)  # botocore's word for a failure to connect.
        cause = getattr(error, "kwargs", {}).get("error") or error
        super().__init__(
            "UpstreamUnreachable" if never_left else BROKE_OFF,
            tr("No answer came from {host}: {cause}", host=host, cause=cause),
        )


class Upstream:
    def __init__(self, url: str, read_timeout: float, ca_bundle: str | None = None) -> None:
        self.url = url.rstrip("/")
        self.host = urlsplit(url).netloc.rpartition("@")[2]
        self._session = URLLib3Session(
            verify=ca_bundle or os.environ.get("REQUESTS_CA_BUNDLE") or True,
            proxies=get_environ_proxies(url),
            timeout=(CONNECT_SECONDS, read_timeout),
            max_pool_connections=64,
            socket_options=HTTPConnection.default_socket_options,  # Nagle's algorithm off: it costs 40 ms a call.
        )

    def send(self, request: AWSRequest, call: Call, source: Source) -> Reply:
        request.stream_output = True
        try:
            return _reply(self._session.send(request.prepare()), call, source)
        except (exceptions.BotoCoreError, HTTPError, OSError) as error:
            raise Unreachable(self.host, error) from None


def _reply(response: Any, call: Call, source: Source) -> Reply:
    headers = {name.lower(): value for name, value in response.headers.items()}
    headers = {name: value for name, value in headers.items() if name.startswith(PASSED_BACK)}
    status = response.status_code
    if call.stream and status == 200 and "json" not in headers.get("content-type", ""):
        events = PROTOCOLS[call.api].decode(_arriving(response.raw, call.run))
        return Reply(source, events=events, headers=headers)

    # A whole reply has been paid for by now, so Interrupt lets it arrive and be recorded.
    raw = b"".join(_arriving(response.raw, None))
    body = _parsed(raw)
    if status != 200:
        text = raw.decode(errors="replace") if body is None else json.dumps(body)
        raw = redacted(text).encode()
        body = _parsed(raw)
    error_type = headers.get("x-amzn-errortype", "").partition(":")[0]
    return Reply(source, body, status=status, error_type=error_type, raw=raw, headers=headers)


def _parsed(raw: bytes) -> Json | None:
    try:
        body = json.loads(raw)
    except ValueError:
        return None
    return body if isinstance(body, dict) else None


def _arriving(raw: Any, run: Run | None) -> Iterator[bytes]:
    try:
        with run.stoppable_by(raw.shutdown) if run else nullcontext():
            while chunk := raw.read1(2**16, decode_content=True):
                yield chunk
    except BaseException:
        raw.close()  # Hanging up stops the model, and the bill.
        raise
    finally:
        raw.release_conn()

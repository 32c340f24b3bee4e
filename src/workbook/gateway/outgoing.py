"""A reply as HTTP carries it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from workbook.files import as_bytes
from workbook.wire.exchange import Reply
from workbook.wire.protocols import PROTOCOLS


@dataclass(frozen=True)
class Outgoing:
    status: int
    headers: dict[str, str]
    body: bytes | Iterable[bytes]
    """Frames, if the stream is still arriving."""


def outgoing(api: str, reply: Reply) -> Outgoing:
    body: bytes | Iterable[bytes]
    if reply.events is None:
        content_type, body = "application/json", _whole(api, reply)
    else:
        content_type, body = PROTOCOLS[api].STREAM_TYPE, PROTOCOLS[api].encode(reply.events)
        if isinstance(reply.events, list):
            body = b"".join(body)
    length = {"content-length": str(len(body))} if isinstance(body, bytes) else {"transfer-encoding": "chunked"}
    headers = {"content-type": content_type, **length, **reply.headers}
    if reply.error_type:
        headers.setdefault("x-amzn-errortype", reply.error_type)
    return Outgoing(reply.status, headers, body)


def _whole(api: str, reply: Reply) -> bytes:
    if reply.raw is not None:
        return reply.raw
    body = reply.body or {}
    if reply.source.kind != "refused":
        return json.dumps(body).encode()
    if api in ("chat", "responses"):
        body = {"error": body | {"type": reply.error_type}}
    return as_bytes(json.dumps(body, ensure_ascii=False))  # Some clients show the body as it is.

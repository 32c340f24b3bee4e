"""AWS's binary event streams. An event is {its name: its payload}, as boto3 shows it."""

import json
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from zlib import crc32

lazy from botocore.eventstream import EventStreamBuffer

from workbook.wire.protocols.shared import Json

CONTENT_TYPE = "application/vnd.amazon.eventstream"
FRAMING_BYTES = 16
STRING_HEADER = 7


def failure(message: str) -> Json:
    return {"modelStreamErrorException": {"message": message}}


def is_failure(event: Json) -> bool:
    return any(name.endswith("Exception") for name in event)


def encode(events: Iterable[Json]) -> Iterator[bytes]:
    for event in events:
        ((name, payload),) = event.items()
        headers = _headers(name)
        body = json.dumps(payload).encode()
        prelude = struct.pack(">II", FRAMING_BYTES + len(headers) + len(body), len(headers))
        yield _with_checksum(_with_checksum(prelude) + headers + body)


def _with_checksum(data: bytes) -> bytes:
    return data + struct.pack(">I", crc32(data))


@cache
def _headers(name: str) -> bytes:
    kind = "exception" if name.endswith("Exception") else "event"
    headers = {f":{kind}-type": name, ":content-type": "application/json", ":message-type": kind}
    packed = b""
    for key, value in headers.items():
        packed += struct.pack(">B", len(key)) + key.encode()
        packed += struct.pack(">BH", STRING_HEADER, len(value.encode())) + value.encode()
    return packed


def decode(chunks: Iterable[bytes]) -> Iterator[Json]:
    buffer = EventStreamBuffer()
    for chunk in chunks:
        buffer.add_data(chunk)
        for frame in buffer:
            yield _event(frame.headers, frame.payload)


def _event(headers: dict[str, str], body: bytes) -> Json:
    name = headers.get(":event-type") or headers.get(":exception-type")
    if not name:
        return failure(f"{headers.get(':error-code')}: {headers.get(':error-message')}")
    payload = json.loads(body or b"{}")
    payload.pop("p", None)  # Padding, which hides the length of each token.
    return {name: payload}

"""An exchange as an entry of a cassette, and back.

Each message and each long field is written once and then referred to, so that the file grows as the
conversation does, and not with its square.
"""

import re
import sys
from dataclasses import asdict
from typing import Any, NamedTuple

from workbook.language import tr
from workbook.wire.differences import canonical
from workbook.wire.exchange import Exchange, Source
from workbook.wire.protocols import PROTOCOLS, Json

LONG_FIELD = 80
REFERENCE = re.compile(r"exchange (\d+), messages (\d+) to (\d+)")


class Place(NamedTuple):
    exchange: int
    message: int


class Packer:
    """Packs the exchanges of one file, in order."""

    def __init__(self) -> None:
        self._fields: dict[tuple[str, str], int] = {}
        self._places: dict[str, Place] = {}
        self._histories: list[list[str]] = []

    def pack(self, exchange: Exchange) -> Json:
        number = len(self._histories)
        history = _history(exchange)
        request, same_as = {}, {}
        for name, value in exchange.request.items():
            if history and name == PROTOCOLS[exchange.api].HISTORY:
                continue
            text = canonical(value)
            first_seen = self._fields.setdefault((name, text), number)
            if len(text) > LONG_FIELD and first_seen < number:
                same_as[name] = first_seen
            else:
                request[name] = value

        entry: Json = {"exchange": number, "api": exchange.api, "model": exchange.model, "request": request}
        if same_as:
            entry["same_as"] = same_as
        packed_history = self._pack_history(history)
        if packed_history:
            entry["history"] = packed_history
        return entry | _reply_fields(exchange)

    def _pack_history(self, history: list[Json]) -> list[Json | str]:
        texts = [sys.intern(canonical(message)) for message in history]
        packed: list[Json | str] = []
        index = 0
        while index < len(history):
            place = self._places.get(texts[index])
            if place is None:
                packed.append(history[index])
                index += 1
                continue
            length = _common_length(texts[index:], self._histories[place.exchange][place.message :])
            packed.append(f"exchange {place.exchange}, messages {place.message} to {place.message + length - 1}")
            index += length

        number = len(self._histories)
        self._histories.append(texts)
        for index in reversed(range(len(texts))):  # So that a message sent twice is found at its first place.
            self._places[texts[index]] = Place(number, index)
        return packed


def _common_length(ours: list[str], theirs: list[str]) -> int:
    for length, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one != other:
            return length
    return min(len(ours), len(theirs))


def _reply_fields(exchange: Exchange) -> Json:
    fields: Json = {"source": {name: value for name, value in asdict(exchange.source).items() if value}}
    if exchange.take is not None:
        fields["take"] = exchange.take
    if exchange.counts:
        fields["counts"] = exchange.counts
    if exchange.status != 200:
        fields |= {"status": exchange.status, "error_type": exchange.error_type}
    if exchange.events is None:
        fields["response"] = exchange.body
    else:
        fields["events"] = exchange.events
    return fields


def unpack(entries: list[Json]) -> list[Exchange]:
    exchanges = []
    by_number: dict[str, Exchange] = {}  # Not by place, so that deleting an entry shifts no reference.
    for entry in entries:
        exchange = _exchange(entry, by_number)
        exchanges.append(exchange)
        by_number.setdefault(f"exchange {entry['exchange']}", exchange)
    return exchanges


def _exchange(entry: Json, earlier: dict[str, Exchange]) -> Exchange:
    protocol = PROTOCOLS[entry["api"]]
    request = {}
    for name, number in entry.get("same_as", {}).items():
        request[name] = earlier[f"exchange {number}"].request[name]
    request |= entry["request"]
    if "history" in entry:
        request[protocol.HISTORY] = [message for item in entry["history"] for message in _messages(item, earlier)]
    exchange = Exchange(
        api=entry["api"],
        model=entry["model"],
        request=request,
        source=Source(**entry["source"]),
        status=entry.get("status", 200),
        error_type=entry.get("error_type", ""),
        body=None if "events" in entry else entry["response"],
        events=entry.get("events"),
        counts=entry.get("counts", {}),
        take=entry.get("take"),
    )
    protocol.said(exchange.response)  # A reply of the wrong shape fails here and not in the middle of a lesson.
    return exchange


def _messages(item: Any, earlier: dict[str, Exchange]) -> list[Any]:
    if not isinstance(item, str):
        return [item]
    reference = REFERENCE.fullmatch(item)
    if not reference:
        raise ValueError(tr("{item!r} is neither a message nor a reference to one", item=item))
    number, first, last = map(int, reference.groups())
    history = _history(earlier[f"exchange {number}"])
    return [history[index] for index in range(first, last + 1)]


def _history(exchange: Exchange) -> list[Json]:
    """The request's messages, if they are a list of objects and so can be told from references."""
    history = exchange.request.get(PROTOCOLS[exchange.api].HISTORY)
    if isinstance(history, list) and all(isinstance(message, dict) for message in history):
        return history
    return []

"""What makes two requests the same: their meaning, not their spelling."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from textwrap import dedent
from typing import Any, NamedTuple

from workbook.wire import limits
from workbook.wire.differences import canonical
from workbook.wire.exchange import Call, Exchange
from workbook.wire.limits import token_limit
from workbook.wire.protocols import PROTOCOLS, Json
from workbook.wire.protocols.shared import without

Key = tuple[bytes, ...]
"""A digest of each piece of a request."""
TRANSPORT = ("model", "stream", "stream_options")
DESCRIPTION_DEPTH = 4
"""How far down in a list of tools their descriptions are. Those further down belong to the schemas."""


class Piece(NamedTuple):
    """A field of a request, or one message."""

    name: str
    value: Any


def meaning(asked: Call | Exchange) -> Json:
    """The request without what cannot change the reply, and without its token limit (see `fits`)."""
    fields = without(asked.request, *TRANSPORT, *limits.TOP_LEVEL)
    match fields:
        case {"inferenceConfig": dict(config)}:
            fields["inferenceConfig"] = without(config, "maxTokens")
    match fields:
        case {"toolConfig": dict(config)} if config.get("toolChoice") == {"auto": {}}:
            fields["toolConfig"] = without(config, "toolChoice")
        case {"tool_choice": "auto"}:
            del fields["tool_choice"]
    for name in fields.keys() & {"toolConfig", "tools"}:
        fields[name] = _unindented(fields[name], DESCRIPTION_DEPTH)
    not_empty = {name: value for name, value in fields.items() if value not in (None, [], {})}
    return not_empty | {"(api)": asked.api, "model": asked.model}


def _unindented(tools: Any, depth: int) -> Any:
    """In a cassette that was recorded before Python 3.13, a tool's description has its docstring's margin."""
    if depth == 0:
        return tools
    match tools:
        case list():
            return [_unindented(item, depth - 1) for item in tools]
        case {"description": str(text)}:
            first, newline, rest = text.partition("\n")
            return {**tools, "description": first + newline + dedent(rest)}
        case dict():
            return {name: _unindented(item, depth - 1) for name, item in tools.items()}
    return tools


def fits(stored: Exchange, call: Call) -> bool:
    """SDKs choose a token limit of their own. It matters only if it did, or would, cut the reply short."""
    limit = token_limit(call.request)
    if limit == token_limit(stored.request):
        return True
    if stored.status != 200 or PROTOCOLS[stored.api].cut_off(stored.response):
        return False
    if limit is None:
        return True
    return stored.usage is not None and stored.usage.output <= limit


def pieces(asked: Call | Exchange) -> list[Piece]:
    found: list[Piece] = []
    for name, value in sorted(meaning(asked).items()):
        if name == PROTOCOLS[asked.api].HISTORY and isinstance(value, list):
            found += [Piece(f"{name}[]", message) for message in value]
        else:
            found.append(Piece(f"{name}=", value))
    return found


def key(asked: Call | Exchange) -> Key:
    return tuple(map(_digest, pieces(asked)))


def keys(exchanges: Iterable[Exchange]) -> list[Key]:
    """A cassette's requests share their messages, so each message is digested only once."""
    all_pieces = [pieces(exchange) for exchange in exchanges]  # Held to the end, so that no id is used twice.
    digests: dict[tuple[str, int], bytes] = {}

    def digest(piece: Piece) -> bytes:
        identity = (piece.name, id(piece.value))
        if identity not in digests:
            digests[identity] = _digest(piece)
        return digests[identity]

    return [tuple(map(digest, each)) for each in all_pieces]


def _digest(piece: Piece) -> bytes:
    text = piece.name + canonical(piece.value)
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def nearest(call: Call, stored: dict[Key, Exchange]) -> Exchange:
    """The stored request with the fewest pieces changed, and of those the one with most words in common."""
    ours = dict(zip(key(call), pieces(call), strict=True))

    def distance(other: Key) -> int:
        theirs = set(other)
        return max(len(ours), len(theirs)) - len(theirs.intersection(ours))

    def likeness(other: Key) -> float:
        theirs = dict(zip(other, pieces(stored[other]), strict=True))
        our_words = _words(ours[digest] for digest in ours.keys() - theirs.keys())
        their_words = _words(theirs[digest] for digest in theirs.keys() - ours.keys())
        return len(our_words & their_words) / max(1, len(our_words | their_words))

    distances = {other: distance(other) for other in stored}
    least = min(distances.values())
    closest = [other for other in stored if distances[other] == least]
    return stored[max(closest, key=likeness)]


def _words(some: Iterable[Piece]) -> set[str]:
    return {word for piece in some for word in words_in(canonical(piece.value)[:20_000])}


def words_in(text: str) -> list[str]:
    """In lower case. Each letter outside ASCII counts as a word, since Japanese has no spaces."""
    return re.findall(r"[a-z0-9]+|[^\x00-\x7f]", text.lower())

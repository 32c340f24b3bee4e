"""Telling a local server's answer from its failure. Servers send errors under HTTP 200, and streams just stop."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from urllib3.exceptions import HTTPError

from workbook.language import tr
from workbook.wire.differences import canonical
from workbook.wire.exchange import BROKE_OFF, Refusal, Reply
from workbook.wire.protocols import PROTOCOLS, Json

ANSWER = {"chat": "choices", "responses": "output"}
"""The field of a whole reply that holds what the model wrote."""
FAILED = ("error", "failed", "abort", "cancelled")
"""As a finish reason, a status or a type, each of these means that the server gave up."""
SHOWN = 300


def body(reply: Reply) -> Json:
    """The reply's JSON object, if it is not an error."""
    if reply.status != 200:
        raise Refusal(
            "LocalModelError",
            tr("HTTP {status} from the local server: {words}", status=reply.status, words=_words(reply)),
        )
    if reply.body is None:
        raise _unreadable(_words(reply))
    with reading():
        _raise_if_failed(reply.body)
    return reply.body


def whole(reply: Reply, api: str) -> Json:
    """A complete answer in this API's format."""
    response = body(reply)
    with reading():
        if ANSWER[api] not in response or not PROTOCOLS[api].said(response):
            raise _unreadable(_words(reply))
    return response


def events(reply: Reply, api: str) -> Iterator[Json]:
    """The events of a complete answer, as they arrive. Anything less raises a `Refusal`."""
    with reading():
        if reply.events is None:  # Not every server streams when it is asked to.
            yield from PROTOCOLS[api].split(whole(reply, api))
            return
        seen = []
        for event in _arriving(reply.events):
            _raise_if_failed(event)
            seen.append(event)
            yield event
        if not seen:
            content_type = reply.headers.get("content-type", tr("an unnamed type"))
            raise _unreadable(tr("no events, as {content_type}", content_type=content_type))
        if not PROTOCOLS[api].finished(seen):
            raise Refusal(BROKE_OFF, tr("The local server's stream ended with no reason for stopping."))


@contextmanager
def reading() -> Iterator[None]:
    """For code that takes a reply apart: a wrong shape is the server's failure."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise _unreadable(tr("JSON that is broken or has the wrong shape ({error!r})", error=error)) from None


def _arriving(stream: Iterable[Json]) -> Iterator[Json]:
    try:
        yield from stream
    except (HTTPError, OSError) as error:
        raise Refusal(BROKE_OFF, tr("The local server's stream broke off: {error!r}", error=error)) from None


def _raise_if_failed(piece: Json) -> None:
    """`piece` is a whole reply or one event, of either API."""
    piece = piece.get("response") or piece
    signs = [piece.get("object"), piece.get("type"), piece.get("status")]
    signs += [choice.get("finish_reason") for choice in piece.get("choices") or []]
    if piece.get("error") or any(sign in FAILED for sign in signs):
        raise Refusal("LocalModelError", tr("The local server says: {words}", words=_message(piece)))


def _words(reply: Reply) -> str:
    if reply.body is not None:
        return _message(reply.body)
    text = (reply.raw or b"").decode(errors="replace")
    return " ".join(text.split())[:SHOWN] or tr("an empty body")


def _message(error: Json) -> str:
    match error:
        case {"error": {"message": str(words)}} | {"error": str(words)} | {"message": str(words)} if words:
            return words
    return canonical(error)[:SHOWN]


def _unreadable(what: str) -> Refusal:
    return Refusal("UnreadableReply", tr("In place of an answer, the local server sent: {what}", what=what))

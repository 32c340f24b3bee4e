"""Taking each call through its gates to a back end, and logging what came of it."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from workbook.language import tr
from workbook.redaction import redacted
from workbook.wire.exchange import BROKE_OFF, Call, Exchange, Refusal, Reply
from workbook.wire.protocols import PROTOCOLS, Json

INTERRUPTED = "Interrupted"
Ending = Callable[[Exchange], None]


class Backend(Protocol):
    def __call__(self, call: Call, /) -> Reply:
        """Answer the call, or raise a `Refusal`."""


class Gate(Protocol):
    def __call__(self, call: Call, /) -> Ending | None:
        """Let the call through, or raise a `Refusal`. What is returned gets the exchange once it is over."""


@dataclass(frozen=True)
class Route:
    backend: Backend
    gates: Sequence[Gate] = ()


def check_still_wanted(call: Call) -> None:
    if call.run.stopped:
        raise Refusal(INTERRUPTED, tr("The code that made this call was interrupted, so the call was not sent."))
    if call.hung_up():
        raise Refusal(INTERRUPTED, tr("The caller stopped waiting, so the call was not sent."))


class Dispatch:
    def __init__(self, route_for: Callable[[Call], Route], wire: list[Exchange]) -> None:
        self._route_for = route_for
        self.wire = wire

    def __call__(self, call: Call) -> Reply:
        endings: list[Ending] = []
        reply = self._reply(call, endings)
        exchange = Exchange.of(call, reply)
        if call.api or reply.source.kind == "refused":
            self.wire.append(exchange)

        if reply.events is None:
            _end(exchange, endings)
        elif isinstance(reply.events, list):
            exchange.events = reply.events
            _end(exchange, endings)
        else:
            events = _logged(reply.events, call, exchange, endings)
            next(events)  # Once started, it reaches its end even if the caller has already hung up.
            reply = replace(reply, events=events)
        return reply

    def _reply(self, call: Call, endings: list[Ending]) -> Reply:
        try:
            check_still_wanted(call)
            route = self._route_for(call)
            for gate in route.gates:
                ending = gate(call)
                if ending:
                    endings.append(ending)
            return route.backend(call)
        except Refusal as refusal:
            return refusal.reply()
        except Exception as error:  # Whatever it is, the caller gets an answer and the meter is settled.
            return Refusal(
                "GatewayError", tr("The workbook could not handle this call: {error!r}", error=error)
            ).reply()


def _end(exchange: Exchange, endings: list[Ending]) -> None:
    for ending in reversed(endings):
        try:
            ending(exchange)
        except Exception:  # The reply has been paid for, so it goes to the caller all the same.
            logging.getLogger(__name__).exception(tr("The workbook could not count or record this reply."))


def _logged(events: Iterable[Json], call: Call, exchange: Exchange, endings: list[Ending]) -> Iterator[Json]:
    log: list[Json] = []
    exchange.events = log
    try:
        yield {}
        for event in _ending_in_words(events, call):
            log.append(event)
            yield event
    finally:
        _end(exchange, endings)


def _ending_in_words(events: Iterable[Json], call: Call) -> Iterator[Json]:
    """The events. If they stop short, a last one says so, since SDKs take a silent end for a whole answer."""
    protocol = PROTOCOLS[call.api]
    seen: list[Json] = []
    cause = tr("it ended before the reply did")
    try:
        for event in events:
            if protocol.is_failure(event):
                yield json.loads(redacted(json.dumps(event)))
                return
            seen.append(event)
            yield event
    except Exception as error:
        cause = repr(error)
    if protocol.finished(seen):
        return
    if call.run.stopped:
        yield protocol.failure(f"{INTERRUPTED}: " + tr("the code that made this call was interrupted."))
    else:
        yield protocol.failure(redacted(f"{BROKE_OFF}: " + tr("the stream broke off: {cause}", cause=cause)))

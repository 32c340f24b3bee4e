"""The part of `workbook refresh` that runs in the lesson's kernel."""

import threading
from pathlib import Path
from typing import NamedTuple

from workbook import course, settings
from workbook.cassettes import file, matching, scripts
from workbook.cassettes.masks import Mask
from workbook.cassettes.takes import Asking, Takes
from workbook.errors import WorkbookError
from workbook.gateway.backends.replay import Miss, Shelf, Stored
from workbook.kernel import session
from workbook.kernel.plan import Plan
from workbook.language import tr
from workbook.wire.exchange import Call, Exchange
lazy from workbook.gateway.backends.local import Local


class Kept(NamedTuple):
    """Sorts by cell. Within one, parallel calls arrive in any order, so they go by what they hold."""

    cell: int
    length: int
    key: matching.Key
    take: int


class Rewrite:
    """Answers from the script, except for "recorded/…" models, whose replies need the very same request."""

    def __init__(self, number: str, record: bool) -> None:
        self._number = number
        self._record = record
        self._script = scripts.load(course.script(number))
        self._before = file.load(course.cassette(number))
        self._recorded = Stored([each for each in self._before.exchanges if each.source.kind == "recorded"])
        self._kept: dict[tuple[Asking, int], tuple[Kept, Exchange]] = {}
        self._newly_recorded: list[Exchange] = []
        self._cells: dict[str | None, int] = {}
        self._misses: list[Miss] = []
        self._started = False
        self._lock = threading.Lock()

    def shelf_for(self, plan: Plan) -> Shelf:
        if plan.name != self._number:
            return session.stored(plan)
        self._started = True
        return self

    def find(self, call: Call, takes: Takes) -> Exchange:
        try:
            found, take = self._find(call, takes)
        except Miss as miss:
            self._misses.append(miss)
            raise
        asking = Asking.of(found)
        with self._lock:
            cell = self._cells.setdefault(takes.cell, len(self._cells))
            self._kept.setdefault((asking, take), (Kept(cell, len(asking.key), asking.key, take), found))
        return found

    def _find(self, call: Call, takes: Takes) -> tuple[Exchange, int]:
        """The exchange, and which take it is."""
        asking, recorded = self._recorded.index.find(call)
        needs_recording = call.model.startswith("recorded/")
        if self._record and needs_recording and takes.due(asking).number >= len(recorded):
            call.will_wait()
            take = takes.use(asking).number
            return self._ask_local_model(call), take
        if recorded or needs_recording:
            found = self._recorded.find(call, takes)
            return found, recorded.index(found)
        turn = scripts.find(self._script, call)
        if turn is None:
            now = scripts.position(call)
            raise Miss(
                tr(
                    "The cassette cannot be written: the script has no turn {turn} for {model} after {words!r}. "
                    "The latest tool results are {results!r}.",
                    turn=now.replies + 1,
                    model=call.model,
                    words=now.words[:600],
                    results=now.results[:600],
                )
            )
        take = takes.use(Asking.of(call)).number % len(scripts.takes_of(turn))
        return scripts.answer(turn, call, take), take

    def _ask_local_model(self, call: Call) -> Exchange:
        reply = Local(settings.load())(call)
        exchange = Exchange.of(call, reply)
        if reply.events is not None:
            exchange.events = list(reply.events)
        if not exchange.answered:
            raise Miss(tr("The cassette cannot take what the local server sent: {reply}", reply=exchange.response))
        self._newly_recorded.append(Mask(session.get().workspace.aliases).storable(exchange))
        return self._newly_recorded[-1]

    def finish(self, draft: str, succeeded: bool) -> None:
        """Write the cassette that this run calls for. A failed run adds only what it newly recorded."""
        session.get().close()
        if not self._started:
            raise WorkbookError(tr('The lesson did not call workbook.start("{number}").', number=self._number))
        if succeeded and not self._misses:
            in_order = [exchange for _, exchange in sorted(self._kept.values(), key=lambda kept: kept[0])]
            file.save(Path(draft), file.Cassette(_model_id(in_order), in_order))
        elif self._newly_recorded:
            exchanges = self._before.exchanges + self._newly_recorded
            file.save(course.cassette(self._number), file.Cassette(self._before.model_id, exchanges))
        if self._misses:
            raise WorkbookError(str(self._misses[0]))


def _model_id(exchanges: list[Exchange]) -> str:
    """`lesson.model_id` in replay: Claude, unless the whole lesson is a recording."""
    if exchanges and all(exchange.model.startswith("recorded/") for exchange in exchanges):
        return exchanges[0].model
    return course.models()["names"]["claude"]


def begin(number: str, record: bool) -> Rewrite:
    rewrite = Rewrite(number, record)
    session.seal(rewrite.shelf_for)
    return rewrite

"""Which take of a request is due, when a cassette holds several."""

import threading
from collections import Counter
from typing import NamedTuple

from workbook.cassettes import matching
from workbook.wire.exchange import Call, Exchange
from workbook.wire.limits import token_limit


class Asking(NamedTuple):
    """A request, as far as counting its takes goes."""

    key: matching.Key
    token_limit: int | None

    @classmethod
    def of(cls, asked: Call | Exchange) -> Asking:
        return cls(matching.key(asked), token_limit(asked.request))


class Take(NamedTuple):
    number: int
    repeats: int
    """How often this run of the cell has sent the request before."""


class Takes:
    """Counts each request as the notebook goes. A cell that is run again gets the takes it had before."""

    def __init__(self) -> None:
        self.cell: str | None = None
        self._lock = threading.RLock()
        self._first: dict[tuple[str | None, Asking], int] = {}
        self._issued: Counter[Asking] = Counter()
        self._in_cell: Counter[Asking] = Counter()

    def begin_cell(self, cell: str) -> None:
        with self._lock:
            self.cell = cell
            self._in_cell.clear()

    def due(self, asking: Asking) -> Take:
        """The next take, without using it up."""
        with self._lock:
            first = self._first.get((self.cell, asking), self._issued[asking])
            repeats = self._in_cell[asking]
            return Take(first + repeats, repeats)

    def use(self, asking: Asking) -> Take:
        with self._lock:
            take = self.due(asking)
            self._first.setdefault((self.cell, asking), take.number)
            self._in_cell[asking] += 1
            self._issued[asking] = max(self._issued[asking], take.number + 1)
            return take

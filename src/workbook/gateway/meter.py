"""The cap on live spending."""

import threading
import time
from dataclasses import replace

from workbook.gateway import cost, prices
from workbook.gateway.dispatch import Ending, check_still_wanted
from workbook.language import tr
from workbook.wire import transcript
from workbook.wire.exchange import BROKE_OFF, Call, Exchange, Refusal
from workbook.wire.limits import token_limit
from workbook.wire.protocols import Usage

OVER_BUDGET = "BudgetExceeded"
ASSUMED_TOKEN_LIMIT = 64_000
TOKENS_A_SECOND = 200
"""How fast a model is taken to write while we cannot see its reply."""


class Meter:
    """One for the whole kernel, so that running the first cell again does not reset what was spent.

    A call sets aside the most that it could cost, and waits while the calls under way could use up the
    rest. So the cap is passed by one call at most, however many are made at once.
    """

    def __init__(self) -> None:
        self.spent = 0.0
        self._set_aside: list[float] = []
        self._changed = threading.Condition()

    def admit(self, call: Call, cap: float) -> Ending | None:
        if prices.is_free(call):
            return None
        rate = prices.rate_for(call)
        most = _most(call)
        most_dollars = rate.dollars(most)
        with self._changed:
            while self.spent < cap <= self.spent + sum(self._set_aside):
                self._changed.wait(0.1)
                check_still_wanted(call)
            if self.spent >= cap:
                raise self._over(cap)
            self._set_aside.append(most_dollars)
        began = time.monotonic()

        def settle(exchange: Exchange) -> None:
            exchange.usd = most_dollars  # This stands if the reply cannot be read.
            try:
                used = _used(exchange, most, time.monotonic() - began)
                exchange.usd = rate.dollars(used) if used else 0.0
            finally:
                with self._changed:
                    self._set_aside.remove(most_dollars)
                    self.spent += exchange.usd
                    self._changed.notify_all()

        return settle

    def _over(self, cap: float) -> Refusal:
        return Refusal(
            OVER_BUDGET,
            tr(
                "This notebook has spent about ${spent:.4f}, and the budget is ${cap:g} for each open notebook, so "
                "the call was not sent. If no loop has run away, raise WORKBOOK_BUDGET_USD and run the first cell "
                "again.",
                spent=self.spent,
                cap=cap,
            ),
        )


def _most(call: Call) -> Usage:
    """The body's size is a quick and high guess at its tokens."""
    sent = len(call.raw) // 3
    replies = call.request.get("n") or 1
    limit = token_limit(call.request) or ASSUMED_TOKEN_LIMIT
    return Usage(sent, max(0, limit * int(replies)), cache_writes=sent)


def _used(exchange: Exchange, most: Usage, seconds: float) -> Usage | None:
    """The tokens to charge for. What a model may have written unseen is charged as if it had."""
    unseen = min(most.output, round(seconds * TOKENS_A_SECOND))
    if exchange.error_type == BROKE_OFF:
        return Usage(transcript.estimate_input(exchange.api, exchange.request), unseen)
    if exchange.status != 200:
        return None
    if exchange.request.get("background"):
        return most
    used = cost.tokens(exchange)
    if used.estimated:
        return replace(used, output=max(used.output, unseen))
    return used

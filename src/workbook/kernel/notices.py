"""What the learner is told about a cell's calls: advice, calls that got no reply, and spending."""

import re
from collections.abc import Callable

from workbook.gateway import advice, cost
from workbook.gateway.backends.replay import MISS
from workbook.gateway.dispatch import Ending
from workbook.gateway.meter import OVER_BUDGET
from workbook.kernel import cells
from workbook.language import tr, tr_n
from workbook.settings import Mode
from workbook.wire.exchange import Call, Exchange

TOLD_UNDER_THE_CELL = (
    MISS,
    OVER_BUDGET,
    "Unpriced",
    "UnknownIdentity",
    "IdentityChanged",
    "RecordingFailed",
    "ScriptMismatch",
)
"""The refusals that have no advice of their own. An agent may swallow them."""


class Notices:
    def __init__(self, mode: Mode, wire: list[Exchange], spending: Callable[[], str]) -> None:
        self._mode = mode
        self._wire = wire
        self._spending = spending
        self._advised: set[advice.Fix] = set()
        self._first_of_cell = 0

    def advise_on(self, call: Call) -> Ending | None:
        """A gate that says the fix at once: the SDK may retry for minutes, or an agent may swallow the error."""

        def advise(exchange: Exchange) -> None:
            if exchange.failure and not call.run.stopped:
                self._advise(exchange.failure)

        return None if call.aside else advise

    def _advise(self, failure: str) -> None:
        fix = advice.find(failure, self._mode)
        if fix is None:
            return
        if fix not in self._advised:
            self._advised.add(fix)
            cells.tell(advice.explained(failure, self._mode))
        elif fix.throttled:
            cells.tell(tr("still throttled."))

    def begin_cell(self) -> None:
        self._advised.clear()
        self._first_of_cell = len(self._wire)

    def end_cell(self, error: BaseException | None) -> None:
        made = self._wire[self._first_of_cell :]
        refused = [exchange for exchange in made if exchange.error_type in TOLD_UNDER_THE_CELL]
        if refused and not (error and self.is_our_refusal(error)):
            news = tr_n("{n:,} call in this cell got no reply.", "{n:,} calls in this cell got no reply.", len(refused))
            cells.tell(f"{news}\n{refused[0].response['message']}")
        if self._mode != "replay" and _never_reached_the_gateway(error):
            self._advise(f"{type(error).__name__}: {error}")
        played = sum(exchange.source.kind == "played" for exchange in made)
        if played:
            reminder = tr_n(
                "You played the model for {n:,} turn here. That shows nothing about a real one.",
                "You played the model for {n:,} turns here. That shows nothing about a real one.",
                played,
            )
            print(f"\n[{reminder}]")
        paid = [exchange for exchange in made if exchange.source.kind == "live" and exchange.status == 200]
        if paid:
            bill = tr("live: {cost}; {spending}", cost=cost.total(paid), spending=self._spending())
            print(f"\n[{bill}]")

    def is_our_refusal(self, error: BaseException) -> bool:
        """Whether the error carries what the gateway answered to one of this cell's calls."""
        text = _letters(str(error))
        for exchange in self._wire[self._first_of_cell :]:
            if exchange.source.kind == "refused" and exchange.error_type != "ValidationException":
                opening = _letters(exchange.response["message"])[:30]
                if opening in text:
                    return True
        return False


def _letters(text: str) -> str:
    """openai shows a message as Python would quote it, which changes its line breaks, quotes and unusual spaces."""
    return re.sub(r"\\+(x[0-9a-f]{2}|u[0-9a-f]{4}|[nrt])|\W", "", text)


def _never_reached_the_gateway(error: BaseException | None) -> bool:
    if type(error).__module__ not in ("botocore.exceptions", "urllib3.exceptions"):
        return False
    return getattr(error, "response", None) is None

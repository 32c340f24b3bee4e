"""A limit on the whole of a wait. A socket's timeout is none: it starts again with each byte that arrives."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from workbook.language import tr
from workbook.wire.exchange import Refusal


def within[Result](seconds: float, work: Callable[[], Result]) -> Result:
    """What `work` returns or raises. If it takes too long it is left behind, and does not hold up Python's exit."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="deadline", daemon=True).start()
    if not wait([outcome], seconds).done:
        raise Refusal("DeadlinePassed", tr("No complete answer came within {seconds:g} seconds.", seconds=seconds))
    return outcome.result()

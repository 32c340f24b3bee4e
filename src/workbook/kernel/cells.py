"""The notebook around us: its cells as they begin and end, and how it shows an error."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
lazy from asyncio import CancelledError

from workbook.redaction import redacted


def shell() -> Any:
    """The IPython shell, if we are in one."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def say(text: str) -> None:
    sys.stderr.write(f"{redacted(text)}\n")
    sys.stderr.flush()


def tell(text: str) -> None:
    """Say something in the workbook's own name, among whatever else the cell prints."""
    say(f"workbook: {text}")


@contextmanager
def watched(before: Callable[[str], None], after: Callable[[BaseException | None], None]) -> Iterator[None]:
    """`before` is given the cell's id, and `after` the error that ended the cell, if one did."""

    def pre_run_cell(cell: Any) -> None:
        before(cell.cell_id or cell.raw_cell)

    def post_run_cell(result: Any) -> None:
        after(getattr(result, "error_in_exec", None))

    events = shell().events
    events.register("pre_run_cell", pre_run_cell)
    events.register("post_run_cell", post_run_cell)
    try:
        yield
    finally:
        events.unregister("pre_run_cell", pre_run_cell)
        events.unregister("post_run_cell", post_run_cell)


def interruptions() -> tuple[type[BaseException], ...]:
    """What Interrupt raises in a cell. The second is for one with `await`."""
    return KeyboardInterrupt, CancelledError


@contextmanager
def errors_shown(says_it_all: Callable[[BaseException], bool]) -> Iterator[None]:
    """Keep credentials out of tracebacks, and leave out the SDK's frames where the message is enough."""
    ipython = shell()

    def show(_: Any, kind: type, error: BaseException, trace: Any, tb_offset: Any = None) -> None:
        ipython.showtraceback((kind, error, trace), tb_offset=tb_offset, exception_only=says_it_all(error))

    def send(kind: type, error: BaseException, lines: list[str]) -> None:
        shown = redacted(str(error))
        send_as_it_is(kind, error if shown == str(error) else Exception(shown), [redacted(line) for line in lines])

    before = ipython.custom_exceptions, ipython.CustomTB
    send_as_it_is = ipython._showtraceback
    ipython.set_custom_exc((Exception, *interruptions()), show)
    ipython._showtraceback = send
    try:
        yield
    finally:
        ipython.custom_exceptions, ipython.CustomTB = before
        ipython._showtraceback = send_as_it_is


@contextmanager
def not_logged(says_it_all: Callable[[BaseException], bool]) -> Iterator[None]:
    """A graph, a swarm or a server logs a long traceback for an error that the cell goes on to explain."""

    def is_news(record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        return error is None or not says_it_all(error)

    handler = logging.lastResort or logging.NullHandler()  # A handler that the learner set up still gets it all.
    handler.addFilter(is_news)
    try:
        yield
    finally:
        handler.removeFilter(is_news)

"""Running a check on an answer, and saying how it went."""

import threading
import time
import traceback
from typing import Any, Literal, NamedTuple, Protocol

from workbook.language import tr
from workbook.practice import printing
from workbook.practice.checking import LONGEST, Wrong, take_open_case
from workbook.threads import raise_in
from workbook.wire import origins

State = Literal["solved", "wrong", "unstarted"]
TRIES_TO_STOP = 50


class Check(Protocol):
    """Tries out a learner's answer, and raises if it is wrong."""

    def __call__(self, answer: Any, /) -> None: ...


class Verdict(NamedTuple):
    state: State
    detail: str = ""


def judge(check: Check, answer: Any, seconds: float) -> Verdict:
    """Run the check in a thread of its own, which can be stopped and can run its own event loop."""
    if answer is ...:
        return Verdict("unstarted")
    raised: list[BaseException] = []

    def attempt() -> None:
        try:
            check(answer)
        except BaseException as error:
            raised.append(error)

    origin = dict(origins.current())  # A copy of its own, by which the threads that the check begins are known.
    thread = threading.Thread(target=attempt, daemon=True)
    with printing.limited(lambda: origins.current() is origin, is_over=lambda: not thread.is_alive()):
        with origins.of_this_thread(origin):
            thread.start()
        try:
            thread.join(seconds)
        finally:
            endless = thread.is_alive()
            if endless:
                _stop(origin)

    open_case = take_open_case(thread)
    if endless:
        reason = tr("Stopped after {seconds:g} seconds. Is there a loop that never ends?", seconds=seconds)
        if origins.threads_of(origin):
            reason += "\n" + tr("Your code may still be running. If the notebook is slow, restart the kernel.")
        return _wrong(open_case, reason)
    if raised:
        return _verdict_on(raised[0], open_case)
    return Verdict("solved")


def _verdict_on(error: BaseException, open_case: str) -> Verdict:
    causes = _causes(error)
    if any(isinstance(cause, NotImplementedError) for cause in causes):
        return Verdict("unstarted")
    for cause in causes:
        if isinstance(cause, Wrong):
            return _wrong(open_case, str(cause))
    return _wrong(open_case, _describe_crash(error))


def _wrong(open_case: str, reason: str) -> Verdict:
    if open_case:
        return Verdict("wrong", tr("Case: {case}", case=open_case) + "\n" + reason)
    return Verdict("wrong", reason)


def _stop(origin: origins.Origin) -> None:
    """An agent runs the learner's tools in further threads. A bare `except` can swallow a try, so keep on."""
    for _ in range(TRIES_TO_STOP):
        for thread in origins.threads_of(origin):
            raise_in(thread, SystemExit)  # `except Exception` does not catch it, and it ends a thread in silence.
            time.sleep(0.005)


def _causes(error: BaseException) -> list[BaseException]:
    """`raise error from error` makes a chain that never ends."""
    causes = [error]
    while causes[-1].__cause__ and not any(causes[-1].__cause__ is cause for cause in causes):
        causes.append(causes[-1].__cause__)
    return causes


def _describe_crash(error: BaseException) -> str:
    text = tr("This raised {kind}: {message}", kind=type(error).__name__, message=str(error)[:LONGEST])
    lines = _lines_in_cells(error)
    if lines:
        text += "\n" + tr("at your line: {line}", line=lines[-1])
    return text


def _lines_in_cells(error: BaseException) -> list[str]:
    """The lines of the traceback that the learner wrote. The kernel names a cell's file ipykernel_…"""
    lines = []
    for cause in _causes(error):
        for frame in traceback.extract_tb(cause.__traceback__):
            if "ipykernel_" in frame.filename and frame.line:
                lines.append(frame.line)
    return lines

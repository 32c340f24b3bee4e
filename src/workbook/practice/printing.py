"""A limit on what an answer prints, logs and displays while it is checked. An endless loop could fill the notebook."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from workbook.language import tr

MOST_CHARACTERS = 8_000
MOST_LINES = 100


def _cut() -> str:
    notice = tr("[The rest of what your answer printed is left out.]")
    return f"\n{notice}\n"


class Allowance:
    """How much more the answer may show. What other code shows meanwhile does not count."""

    def __init__(self, applies: Callable[[], bool]) -> None:
        self.applies = applies
        self.is_spent = False
        self._characters_left = MOST_CHARACTERS
        self._lines_left = MOST_LINES

    def take(self, text: str) -> str:
        """The part of the text that fits. The first text that does not fit ends with a notice."""
        if self.is_spent:
            return ""
        lines = text[: self._characters_left].splitlines(keepends=True)
        kept = "".join(lines[: self._lines_left])
        self._characters_left -= len(kept)
        self._lines_left -= kept.count("\n")
        self.is_spent = kept != text
        return kept + _cut() if self.is_spent else kept


class Limited:
    """Stands in for a stream."""

    def __init__(self, stream: TextIO, allowance: Allowance) -> None:
        self._stream = stream
        self._allowance = allowance

    def write(self, text: str) -> int:
        if not self._allowance.applies():
            return self._stream.write(text)
        kept = self._allowance.take(text)
        if kept:
            self._stream.write(kept)
        return len(text)

    def flush(self) -> None:
        if not (self._allowance.is_spent and self._allowance.applies()):
            self._stream.flush()

    def admits(self, text: str) -> bool:
        """For a log record or a display, which is shown whole or not at all."""
        if not self._allowance.applies():
            return True
        if self._allowance.is_spent:
            return False
        self._allowance.take(f"{text}\n")
        if self._allowance.is_spent:
            self._stream.write(_cut())
        return not self._allowance.is_spent

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def limited(applies: Callable[[], bool], is_over: Callable[[], bool]) -> Iterator[None]:
    """The limit stays in place if what it applies to could not be stopped."""
    allowance = Allowance(applies)
    stdout, stderr = Limited(sys.stdout, allowance), Limited(sys.stderr, allowance)
    undo = ExitStack()
    _limit_logs(stderr, undo)
    _limit_displays(stdout, undo)
    _replace(sys, "stdout", stdout, undo)
    _replace(sys, "stderr", stderr, undo)
    try:
        yield
    finally:
        if is_over():
            undo.close()


def _replace(owner: object, name: str, value: object, undo: ExitStack) -> None:
    undo.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def _limit_logs(limit: Limited, undo: ExitStack) -> None:
    """A handler keeps the stream that it was made with, so it does not write through our stand-in."""

    def admits(record: logging.LogRecord) -> bool:
        return limit.admits(str(record.msg))

    for logger in [logging.root, *logging.root.manager.loggerDict.values()]:
        for handler in getattr(logger, "handlers", []):
            stream = getattr(handler, "stream", None)
            if stream in (sys.stdout, sys.stderr) or isinstance(stream, Limited):
                handler.addFilter(admits)
                undo.callback(handler.removeFilter, admits)


def _limit_displays(limit: Limited, undo: ExitStack) -> None:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell is None:
        return
    publish_as_it_is = shell.display_pub.publish

    def publish(data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if limit.admits(data.get("text/plain", "")):
            publish_as_it_is(data, *args, **kwargs)

    _replace(shell.display_pub, "publish", publish, undo)

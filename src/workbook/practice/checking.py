"""What a check is written with: `case`, `expect`, `require` and `Wrong`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pprint import pformat
from typing import Any

from workbook.columns import hanging, padded, width
from workbook.language import tr

LONGEST = 1500
"""The most characters of one value that a learner is shown."""

_open_cases: dict[threading.Thread, str] = {}


class Wrong(Exception):
    """The answer is wrong, for the reason given."""


@contextmanager
def case(description: str) -> Iterator[None]:
    """Name what is being tried, so that a failure, an exception or an endless loop inside can say so."""
    thread = threading.current_thread()
    _open_cases[thread] = description
    yield
    # An exception skips this line, and so leaves the description for `take_open_case`.
    _open_cases.pop(thread, None)


def take_open_case(thread: threading.Thread) -> str:
    """The description of the case that a thread began and did not finish, or ""."""
    return _open_cases.pop(thread, "")


def expect(got: Any, expected: Any, because: str = "") -> None:
    if got != expected:
        sides = {tr("Expected:"): expected, tr("Got:"): got}
        places = max(map(width, sides)) + 1
        lines = [hanging(padded(label, places), _shown(value)) for label, value in sides.items()]
        raise Wrong("\n".join([*lines, because]).strip())


def require(holds: object, otherwise: str) -> None:
    """For what `expect` cannot put well. Say what was expected and what came."""
    if not holds:
        raise Wrong(otherwise)


def _shown(value: Any) -> str:
    return pformat(value, width=80, sort_dicts=False)[:LONGEST].lstrip()

"""Where two JSON values differ. Used by the message for a miss and by the diff view."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from workbook.language import tr

ABSENT = sentinel("ABSENT")
WIDTH = 300
LEAD_IN = 40
canonical = json.JSONEncoder(sort_keys=True, ensure_ascii=False, default=repr).encode


@dataclass(frozen=True)
class Difference:
    path: str
    before: str
    after: str


def differences(before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    if isinstance(before, dict) and isinstance(after, dict):
        for name in sorted(before.keys() | after.keys(), key=str):
            inner = f"{path}.{name}".removeprefix(".")
            yield from differences(before.get(name, ABSENT), after.get(name, ABSENT), inner)
    elif isinstance(before, list) and isinstance(after, list):
        # Items that both lists end with are paired from the end, so one insertion is one difference.
        shared = _shared_ending(before, after)
        pairs = zip_longest(before[: len(before) - shared], after[: len(after) - shared], fillvalue=ABSENT)
        for index, (old, new) in enumerate(pairs):
            yield from differences(old, new, f"{path}[{index}]")
    elif before != after or type(before) is not type(after):
        yield _difference(path, _text(before), _text(after))


def shared_start(before: str, after: str) -> int:
    """How many characters come before the place where two texts part."""
    length = 0
    for old, new in zip(before, after, strict=False):
        if old != new:
            break
        length += 1
    return length


def _shared_ending(before: list[Any], after: list[Any]) -> int:
    length = 0
    for old, new in zip(reversed(before), reversed(after), strict=False):
        if canonical(old) != canonical(new):
            break
        length += 1
    return length


def _text(value: Any) -> str:
    return tr("(absent)") if value is ABSENT else canonical(value)


def _difference(path: str, before: str, after: str) -> Difference:
    """Long texts are shown from just before the place where they part."""
    start = 0
    if max(len(before), len(after)) > WIDTH:
        start = max(0, shared_start(before, after) - LEAD_IN)
    return Difference(path, _window(before, start), _window(after, start))


def _window(text: str, start: int) -> str:
    opening = "…" if start else ""
    closing = "…" if len(text) > start + WIDTH else ""
    return opening + text[start : start + WIDTH] + closing

"""Writing a file so that a crash leaves the old one or the new one, never a mixture."""

import os
import secrets
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        # Half a surrogate pair can stand in JSON; backslashreplace writes it as JSON's own escape.
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def free_name(path: Path, label: str) -> Path:
    """A name beside `path` that no file has yet, such as 01.partial-1.json."""
    names: Iterator[Path] = (path.with_name(f"{path.stem}.{label}-{n}{path.suffix}") for n in count(1))
    return next(name for name in names if not name.exists())

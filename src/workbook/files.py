"""Writing files so that a crash or a full disk leaves the old one or the new one, never a mixture."""

import os
import secrets
from pathlib import Path


def as_bytes(text: str) -> bytes:
    # Half a surrogate pair can stand in JSON; backslashreplace writes it as JSON's own escape.
    return text.encode("utf-8", "backslashreplace")


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".~{path.name}.{secrets.token_hex(4)}")  # JupyterLab does not list such a name.
    try:
        with draft.open("wb") as file:
            file.write(as_bytes(content) if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def free_name(path: Path, label: str) -> Path:
    """A name beside `path` that no file has yet, such as 01.mine-1.json."""
    number = 1
    while (name := path.with_name(f"{path.stem}.{label}-{number}{path.suffix}")).exists():
        number += 1
    return name

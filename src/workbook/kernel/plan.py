"""What `start` was asked for, worked out and checked before anything is changed."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from workbook import course, settings
from workbook.cassettes import file
from workbook.errors import WorkbookError
from workbook.language import tr
from workbook.settings import Mode, Settings

NO_NAME = re.compile(r"[\d\s.+-]*")
"""A number, or nothing."""
RECORDINGS = "recordings"


@dataclass(frozen=True)
class Plan:
    name: str
    mode: Mode
    settings: Settings
    stored: file.Cassette
    record_to: Path | None


def make(name: str, mode: str | None, record: bool, cassette: str | os.PathLike[str] | None) -> Plan:
    number = course.number_of(name)
    if not number and NO_NAME.fullmatch(name):
        raise course.unknown(name, tr('For a notebook of your own, give a name such as "my-agent".'))
    own = _located(Path(cassette or Path(RECORDINGS) / f"{number or Path(name).name}.json"))
    names_a_recording = not record and (bool(cassette) or (not number and own.exists()))

    loaded = settings.load()
    if mode is not None:
        chosen = settings.mode_named(mode)
    elif names_a_recording:
        chosen = "replay"  # A recording is there to save paying again, whatever WORKBOOK_MODE says.
    else:
        chosen = loaded.mode

    if record:
        _check_recording(own)
    if chosen == "replay" and names_a_recording:
        stored = file.load(own)
    elif number:
        stored = file.load(course.cassette(number))
    else:
        stored = file.Cassette(loaded.model, [])
    return Plan(number or name, chosen, loaded, stored, own if record else None)


def _located(path: Path) -> Path:
    """The editions share one recordings folder, beside the English notebooks."""
    if path.parts[:1] == (RECORDINGS,) and not path.exists():
        path = course.shared_by_editions(Path.cwd()) / path
    return path.expanduser().resolve()


def _check_recording(path: Path) -> None:
    for root in (course.root(), course.SHIPPED):
        if path.parent == (root / "data" / "cassettes").resolve():
            raise WorkbookError(
                tr("{folder} holds the course's own cassettes. Record to another folder.", folder=path.parent)
            )

"""What the learner has solved and answered, kept in progress.json in their course folder."""

import json
import stat
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

lazy from filelock import FileLock

from workbook import course, settings
from workbook.errors import WorkbookError
from workbook.files import free_name, write_atomically
from workbook.language import tr
lazy from workbook.practice import progress_schema as schema

FORMAT = 1
FILE_NAME = "progress.json"
MOST_BYTES = 1_000_000
MOST_FAILURES = 99
"""For one exercise. This keeps the fullest file well below MOST_BYTES."""
Kind = Literal["solved", "solution_seen", "answered"]


@dataclass
class Progress:
    """Each set holds ids such as "01.2": lesson 01, exercise or question 2."""

    solved: set[str] = field(default_factory=set)
    solution_seen: set[str] = field(default_factory=set)
    answered: set[str] = field(default_factory=set)
    failed: dict[str, set[str]] = field(default_factory=dict)
    """By an exercise's id, a fingerprint of each wrong answer. The answers themselves are not kept."""

    def failures(self, id_: str) -> int:
        return len(self.failed.get(id_, ()))

    def fail(self, id_: str, fingerprint: str) -> None:
        if self.failures(id_) < MOST_FAILURES:
            self.failed.setdefault(id_, set()).add(fingerprint)

    def update(self, other: Progress) -> None:
        for kind, ids in other.by_kind().items():
            self.by_kind()[kind].update(ids)
        for id_, fingerprints in other.failed.items():
            for fingerprint in sorted(fingerprints):
                self.fail(id_, fingerprint)

    def by_kind(self) -> dict[Kind, set[str]]:
        return {"solved": self.solved, "solution_seen": self.solution_seen, "answered": self.answered}


class Damaged(WorkbookError):
    """The file is there, but it does not hold progress."""


def path() -> Path | None:
    """None when WORKBOOK_PROGRESS is "off", as it is in tests and in `workbook refresh`."""
    chosen = settings.values().get("WORKBOOK_PROGRESS")
    if chosen:
        start = course.shared_by_editions(Path.cwd())
        return None if chosen.lower() == "off" else start / Path(chosen).expanduser()
    folder = course.in_use()
    if folder == course.BUNDLED:
        folder = Path.cwd()
    return folder / FILE_NAME


def load() -> Progress:
    """The learner's own progress, which is empty until they have done something."""
    file = path()
    if file is None or not file.exists():
        return Progress()
    return read(file)


def read(file: Path) -> Progress:
    try:
        stored = json.loads(_content(file))
        if schema.HEADER.validate_python(stored)["format"] > FORMAT:
            raise WorkbookError(
                tr("{file} was written by a newer workbook, and is left as it is. Upgrade to read it.", file=file)
            )
        ids = schema.BODY.validate_python(stored)
    except OSError as error:
        raise WorkbookError(tr("{file} cannot be read: {reason}.", file=file, reason=error.strerror)) from None
    except (ValueError, RecursionError) as error:
        raise Damaged(tr("{file} is damaged ({fault}).", file=file, fault=schema.first_fault(error))) from None
    failed = {id_: set(fingerprints) for id_, fingerprints in ids.get("failed", {}).items()}
    return Progress(set(ids["solved"]), set(ids["solution_seen"]), set(ids["answered"]), failed)


def _content(file: Path) -> bytes:
    """Reading a pipe or a device might never end."""
    about = file.stat()
    if not stat.S_ISREG(about.st_mode):
        raise WorkbookError(tr("{file} is not an ordinary file.", file=file))
    if about.st_size > MOST_BYTES:
        raise WorkbookError(
            tr("{file} is too large to be a progress file ({size:,} bytes).", file=file, size=about.st_size)
        )
    return file.read_bytes()


def add(kind: Kind, id_: str) -> str:
    """Add an id to one of the sets. Returns what the learner should know about the file, usually nothing."""
    return _save(lambda progress: progress.by_kind()[kind].add(id_))


def add_failure(id_: str, fingerprint: str) -> str:
    """As `add`, for a wrong answer to an exercise."""
    return _save(lambda progress: progress.fail(id_, fingerprint))


def _save(change: Callable[[Progress], None]) -> str:
    try:
        file = path()
        if file is None:
            return ""
        with FileLock(f"{file}.lock", timeout=10):
            return _change(file, change)
    except (OSError, WorkbookError) as error:
        return tr("Your progress was not saved: {error}", error=error)


def merge(other: Path, file: Path) -> None:
    """Add all that `other` holds to `file`."""
    with FileLock(f"{file}.lock", timeout=10):
        progress = read(file) if file.exists() else Progress()
        progress.update(read(other))
        _write(file, progress)


def _change(file: Path, change: Callable[[Progress], None]) -> str:
    remark = ""
    try:
        progress = load()
    except Damaged as damage:
        kept = file.rename(free_name(file, "damaged"))
        progress = Progress()
        remark = tr("{damage} It is kept as {name}, and a new one is started.", damage=damage, name=kept.name)
    change(progress)
    _write(file, progress)
    return remark


def _write(file: Path, progress: Progress) -> None:
    stored: dict[str, object] = {"format": FORMAT}
    for kind, ids in progress.by_kind().items():
        stored[kind] = sorted(ids)
    if progress.failed:
        stored["failed"] = {id_: sorted(progress.failed[id_]) for id_ in sorted(progress.failed)}
    write_atomically(file, json.dumps(stored, indent=1) + "\n")

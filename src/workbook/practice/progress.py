"""What the learner has solved and answered, kept in progress.json in their course folder."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from workbook import course, settings
from workbook.errors import WorkbookError
from workbook.files import free_name, write_atomically
from workbook.language import tr

FORMAT = 1
FILE_NAME = "progress.json"
Kind = Literal["solved", "solution_seen", "answered"]


@dataclass
class Progress:
    """Each set holds ids such as "01.2": lesson 01, exercise or question 2."""

    solved: set[str] = field(default_factory=set)
    solution_seen: set[str] = field(default_factory=set)
    answered: set[str] = field(default_factory=set)

    def by_kind(self) -> dict[Kind, set[str]]:
        return {"solved": self.solved, "solution_seen": self.solution_seen, "answered": self.answered}


class Damaged(WorkbookError):
    """The file is there, but it does not hold progress."""


def path() -> Path | None:
    """None when WORKBOOK_PROGRESS is "off", as it is in tests and in `workbook refresh`."""
    chosen = settings.values().get("WORKBOOK_PROGRESS")
    if chosen:
        return None if chosen.lower() == "off" else Path(chosen).expanduser()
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
    # Imported here, because pydantic is slow to import and some lessons have no other use for it.
    from workbook.practice import progress_schema as schema

    try:
        stored = json.loads(file.read_bytes())
        if schema.Header.model_validate(stored).format > FORMAT:
            raise WorkbookError(
                tr("{file} was written by a newer workbook, and is left as it is. Upgrade to read it.", file=file)
            )
        ids = schema.Ids.model_validate(stored)
    except OSError as error:
        raise WorkbookError(tr("{file} cannot be read: {reason}.", file=file, reason=error.strerror)) from None
    except ValueError as error:
        raise Damaged(tr("{file} is damaged ({fault}).", file=file, fault=schema.first_fault(error))) from None
    return Progress(set(ids.solved), set(ids.solution_seen), set(ids.answered))


def add(kind: Kind, id_: str) -> str:
    """Add an id to one of the sets. Returns what the learner should know about the file, usually nothing."""
    from filelock import FileLock

    try:
        file = path()
        if file is None:
            return ""
        with FileLock(f"{file}.lock", timeout=10):
            return _add_to(file, kind, id_)
    except (OSError, WorkbookError) as error:
        return tr("Your progress was not saved: {error}", error=error)


def merge(other: Path, file: Path) -> None:
    """Add all that `other` holds to `file`."""
    from filelock import FileLock

    with FileLock(f"{file}.lock", timeout=10):
        progress = read(file) if file.exists() else Progress()
        for kind, ids in read(other).by_kind().items():
            progress.by_kind()[kind].update(ids)
        _write(file, progress)


def _add_to(file: Path, kind: Kind, id_: str) -> str:
    remark = ""
    try:
        progress = load()
    except Damaged as damage:
        kept = file.rename(free_name(file, "damaged"))
        progress = Progress()
        remark = tr("{damage} It is kept as {name}, and a new one is started.", damage=damage, name=kept.name)
    progress.by_kind()[kind].add(id_)
    _write(file, progress)
    return remark


def _write(file: Path, progress: Progress) -> None:
    stored: dict[str, object] = {"format": FORMAT}
    for kind, ids in progress.by_kind().items():
        stored[kind] = sorted(ids)
    write_atomically(file, json.dumps(stored, indent=1) + "\n")

"""Finding the progress files that the arguments mean, and reading them."""

import glob
import os
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from workbook import course
from workbook.commands.classroom.naming import names_of
from workbook.errors import WorkbookError
from workbook.language import tr
from workbook.practice import progress

SUBFOLDERS = ["*/", "*/*/", "*/*/*/"]
"""Where a learner's course may be, such as aki/, aki/course/ and aki/clone/my-course/."""


@dataclass(frozen=True)
class Learner:
    name: str
    done: progress.Progress


@dataclass
class Class:
    """Its names and problems are safe to print."""

    learners: list[Learner] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read(arguments: list[str]) -> Class:
    found = Class()
    files: dict[str, Path] = {}  # By the real path, so that a file that is given twice counts once.
    for argument in arguments:
        for path in _expanded(argument):
            try:
                for file in _files_at(path):
                    files.setdefault(os.path.realpath(file), file)
            except OSError as error:
                found.problems.append(tr("{file} cannot be read: {reason}.", file=path, reason=error.strerror))
            except WorkbookError as error:
                found.problems.append(str(error))

    readable = {}
    for file in files.values():
        try:
            readable[file] = _progress_in(file)
        except WorkbookError as error:
            found.problems.append(str(error))
    for name, done in zip(names_of(list(readable)), readable.values(), strict=True):
        found.learners.append(Learner(_printable(name), done))
    found.learners.sort(key=lambda learner: learner.name.casefold())
    found.problems = [_printable(problem) for problem in found.problems]
    return found


def _expanded(argument: str) -> list[Path]:
    """A shell on Windows leaves `~` and `*` to the program."""
    name = os.path.expanduser(argument)
    matches = [] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))
    return [Path(each) for each in matches or [name]]


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if course.is_clone(path):
        return [path / course.WORKING_COPY / progress.FILE_NAME]
    if course.is_course(path):
        return [path / progress.FILE_NAME]
    files = _in_a_folder(path)
    if not files:
        raise WorkbookError(tr("{folder} holds no progress file that you can read.", folder=path))
    return files


def _in_a_folder(folder: Path) -> list[Path]:
    def matching(*patterns: str) -> list[Path]:
        return [folder / name for pattern in patterns for name in sorted(glob.glob(pattern, root_dir=folder))]

    files = matching("*.[jJ][sS][oO][nN]")
    for subfolder in SUBFOLDERS:
        signs = matching(subfolder + progress.FILE_NAME, subfolder + course.RECORD)
        files += [sign.with_name(progress.FILE_NAME) for sign in signs]
    # A file that was renamed by hand may be aki, aki.json.txt or aki/aki.json.
    return files + [file for file in matching("*", "*/*.json") if file not in files and _holds_progress(file)]


def _holds_progress(file: Path) -> bool:
    try:
        progress.read(file)
    except WorkbookError:
        return False
    return True


def _progress_in(file: Path) -> progress.Progress:
    """A course folder has no progress file until its learner has done something."""
    if file.name == progress.FILE_NAME and not os.path.lexists(file) and _is_a_course(file.parent):
        return progress.Progress()
    return progress.read(file)


def _is_a_course(folder: Path) -> bool:
    """The first release wrote no record."""
    return os.path.isfile(folder / course.RECORD) or os.path.isdir(folder / "data" / "cassettes")


def _printable(text: str) -> str:
    """A terminal would obey a control character, so each is written as its escape."""
    shown = ""
    for character in unicodedata.normalize("NFC", text):
        is_plain = character.isprintable() or unicodedata.category(character) == "Zs"
        shown += character if is_plain else ascii(character)[1:-1]
    return shown

"""The course as it was shipped. In a clone that needs care, because someone may have worked in the tracked files."""

from dataclasses import dataclass, field
from pathlib import Path

lazy import nbformat

from workbook import copied, course
from workbook.commands.copying import contents, parts
from workbook.commands.copying.history import History
from workbook.commands.copying.parts import Files
from workbook.errors import WorkbookError
from workbook.files import write_atomically
from workbook.language import Language, tr
lazy from workbook.commands.refresh.outputs import are_someones_own

REFRESHED = ".refresh_cache"
"""Notes what `refresh` last wrote here. That is an author's new lesson, although it is not committed yet."""


@dataclass
class Source:
    folder: Path
    history: History
    shipped: dict[str, Files] = field(default_factory=dict)
    edited: dict[str, Files] = field(default_factory=dict)
    """The parts that someone has changed in the folder itself, as they are now."""
    clean_in: dict[str, str] = field(default_factory=dict)
    """The commit that holds an edited part as shipped. With none, that part is not in `shipped`."""

    def require(self, part: str) -> Files:
        if parts.notebook_of(part) not in self.shipped.get(part, {}):
            raise WorkbookError(
                tr(
                    "{path} has been changed or removed, and there is no other copy of {part} as it was shipped. "
                    "Take that file from a new download of the course.",
                    path=self.folder / parts.notebook_of(part),
                    part=parts.label(part),
                )
            )
        return self.shipped[part]


def read(folder: Path) -> Source:
    source = Source(folder, History(folder), parts.read(folder))
    if not course.is_clone(folder):
        return source
    changed = source.history.changed()
    touched = {parts.part_of(name) for name in changed or [] if not name.startswith("docs/")}
    for part in sorted(filter(None, touched | source.shipped.keys())):
        files = source.shipped.get(part, {})
        is_edited = part in touched or _was_saved(files) or (changed is None and _was_run(files))
        if is_edited and not _was_refreshed(folder, part, files):
            _set_apart(source, part, files)
    return source


def note_refreshed(clone: Path, number: str, lang: Language = "en") -> None:
    part = copied.lesson_part(number, lang)
    write_atomically(clone / REFRESHED / part, _state(parts.read(clone)[part]))


def needs_translating(clone: Path, number: str) -> bool:
    """Whether a lesson that has a Japanese notebook differs from the last commit."""
    changed = [name for name in History(clone).changed() or [] if parts.part_of(name) == number]
    return bool(changed) and (clone / parts.notebook_of(copied.lesson_part(number, "ja"))).is_file()


def _state(files: Files) -> bytes:
    return contents.digest(contents.fingerprints(files)).encode()


def _was_refreshed(clone: Path, part: str, files: Files) -> bool:
    note = clone / REFRESHED / part
    return note.is_file() and note.read_bytes() == _state(files)


def _set_apart(source: Source, part: str, files: Files) -> None:
    source.edited[part] = files
    source.shipped.pop(part, None)
    for commit in (source.history.latest, "@{upstream}"):  # The second is for a learner who commits their work.
        committed = parts.grouped(source.history.files(commit)).get(part, {})
        if parts.notebook_of(part) in committed and not _was_saved(committed):
            source.shipped[part] = committed
            source.clean_in[part] = commit
            if committed == files:  # Only the file's mode has changed, for example.
                del source.edited[part], source.clean_in[part]
            return


def _was_saved(files: Files) -> bool:
    """Jupyter notes its Python's version in each notebook that it saves, and `refresh` takes that out."""
    for name, content in files.items():
        if name.endswith(".ipynb"):
            book = contents.notebook(name, content)
            if book is None or "version" in book["metadata"].get("language_info", {}):
                return True
    return False


def _was_run(files: Files) -> bool:
    """Whether a notebook holds outputs that `refresh` did not write."""
    nothing = nbformat.from_dict({"cells": []})
    for name, content in files.items():
        book = contents.notebook(name, content)
        if book and are_someones_own(nbformat.v4.to_notebook(book), nothing):
            return True
    return False

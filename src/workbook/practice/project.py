"""A project: an exercise whose answer is a folder of files that the learner keeps."""

import importlib
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from workbook import course, settings
from workbook.errors import WorkbookError
from workbook.files import write_atomically
from workbook.language import tr


def kept_in() -> Path | None:
    """None when WORKBOOK_PROJECTS is "temporary", as it is in tests and in `workbook refresh`."""
    chosen = settings.values().get("WORKBOOK_PROJECTS")
    if chosen:
        return None if chosen.lower() == "temporary" else Path(chosen).expanduser().resolve()
    root = course.root()
    return Path.cwd() if root == course.BUNDLED else root


def begin(number: str, temporary: Callable[[str], Path]) -> Path:
    """The lesson's project folder, with each starter file that it lacks. No file that is there is touched."""
    entry = course.lessons().get(number)
    if not (entry and entry.keeps):
        raise WorkbookError(tr("{name!r} is not a lesson with a project.", name=number))
    parent = kept_in()
    folder = parent / entry.keeps if parent else temporary(entry.keeps)
    try:
        for source in _files(number, "starter"):
            target = folder / source.name
            if not (target.exists() or target.is_symlink()):
                write_atomically(target, source.read_bytes())
    except OSError as error:
        raise WorkbookError(
            tr(
                "The project could not be made in {folder}: {reason}. WORKBOOK_PROJECTS can name another place.",
                folder=folder,
                reason=error.strerror,
            )
        ) from None
    return folder


def assemble(number: str, folder: Path, version: str, **edits: Mapping[str, str]) -> Path:
    """Put a finished version of the project in an empty folder, for the tests.

    Each edit is named for a module, and maps text in it to the text that takes its place.
    """
    for source in _files(number, "starter") + _files(number, version):
        shutil.copyfile(source, folder / source.name)
    for module, replacements in edits.items():
        path = folder / f"{module}.py"
        text = path.read_text(encoding="utf-8")
        for old, new in replacements.items():
            if old not in text:
                # English: only the tests assemble a project.
                raise WorkbookError(f"{path.name} does not hold {old!r}.")
            text = text.replace(old, new)
        path.write_text(text, encoding="utf-8")
    return folder


def _files(number: str, version: str) -> list[Path]:
    return [path for path in (course.lesson_folder(number) / version).iterdir() if path.is_file()]


@contextmanager
def latest(folder: Path) -> Iterator[Callable[[str], ModuleType]]:
    """Gives a function that imports the folder's modules as they are saved now. They are forgotten afterwards."""
    folder = Path(folder).resolve()
    names = {path.stem for path in folder.glob("*.py")} | {path.parent.name for path in folder.glob("*/*.py")}
    names -= sys.stdlib_module_names
    finder = _Finder(names)
    hidden = _forget(names)
    sys.path.insert(0, str(folder))
    sys.meta_path.insert(0, finder)
    importlib.invalidate_caches()

    def load(name: str) -> ModuleType:
        if name.partition(".")[0] not in names:
            raise WorkbookError(tr("There is no {name}.py in {folder}.", name=name, folder=folder))
        return importlib.import_module(name)

    try:
        yield load
    finally:
        sys.meta_path.remove(finder)
        sys.path.remove(str(folder))
        _forget(names)
        sys.modules.update(hidden)


def _forget(names: set[str]) -> dict[str, ModuleType]:
    loaded = [name for name in list(sys.modules) if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in loaded}


class _Finder:
    def __init__(self, names: set[str]) -> None:
        self._names = names
        self._salt = secrets.token_hex(4)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self._names:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FromSource(name, spec.loader.path, self._salt)
        return spec


class _FromSource(SourceFileLoader):
    """Loads a module as a new process would."""

    def __init__(self, name: str, path: str, salt: str) -> None:
        super().__init__(name, path)
        self._salt = salt

    def get_code(self, fullname: str) -> CodeType:
        """Python's bytecode cache misses an edit that keeps a file's size and falls in the same second."""
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        """The hash of a string is different in each process, so code must not count on it after a restart."""
        vars(module)["hash"] = lambda value: hash((self._salt, value))
        super().exec_module(module)

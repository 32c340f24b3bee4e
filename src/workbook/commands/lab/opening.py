"""Getting the learner's folder ready, and finding the lesson that they are on."""

from contextlib import chdir
from pathlib import Path

from workbook import copied, course, language, settings
from workbook.commands.copying import contents, parts
from workbook.commands.copying.update import update
from workbook.errors import WorkbookError
from workbook.language import Language, tr
from workbook.practice import progress
from workbook.practice.material import material


def prepare(folder: Path, remember: Language | None = None) -> list[str]:
    """Returns what the learner should know. A folder that cannot be updated is still opened."""
    try:
        report = update(folder, remember=remember)
    except WorkbookError as error:
        if not course.is_course(folder):
            raise
        report = [str(error), tr("The lessons are opened as they are.")]
    if course.clone_around(folder):
        for name in settings.FILE_NAMES:
            if (folder.parent / name).is_file():
                report.append(
                    tr(
                        "The settings in {path} apply. A .env in {folder} wins over them.",
                        path=folder.parent / name,
                        folder=folder.name,
                    )
                )
    return report


def current_lesson(folder: Path) -> str:
    """The notebook that was worked in last, or the next with an exercise to do if that one is finished.

    It is in the other language if only that one can be opened.
    Its name is empty if the folder has no lesson that can be opened.
    """
    editions = {lang: _sound_notebooks(folder, lang) for lang in parts.LANGUAGES}
    present: dict[str, str] = {}
    for number in course.lessons():
        for lang in (language.current(), *parts.LANGUAGES):
            if number in editions[lang]:
                present.setdefault(number, parts.notebook_of(copied.lesson_part(number, lang)))
    if not present:
        return ""
    solved = _solved(folder)
    begun = [number for number in present if any(id_.startswith(f"{number}.") for id_ in solved)]
    last = _worked_in_last(folder, editions) or max(begun, default=min(present))
    for number in present:
        if number >= last and not (number in begun and _is_finished(number, solved)):
            return present[number]
    return present[last]


def _sound_notebooks(folder: Path, lang: Language) -> dict[str, Path]:
    found = course.notebooks(folder, lang)
    return {number: path for number, path in found.items() if not contents.is_damaged(path.name, path.read_bytes())}


def _worked_in_last(folder: Path, editions: dict[Language, dict[str, Path]]) -> str | None:
    try:
        as_copied = copied.load(folder).files
    except OSError, WorkbookError:
        as_copied = {}
    saves = []
    for number, path in (*found.items() for found in editions.values()):
        name = path.relative_to(folder).as_posix()
        untouched = (as_copied.get(name), contents.first_release().get(name))
        if contents.fingerprint(name, path.read_bytes()) not in untouched:
            saves.append((path.stat().st_mtime, number))
        for kept in path.parent.glob(f"{path.stem}.mine-*.ipynb"):  # Someone who resets a lesson is on it.
            saves.append((kept.stat().st_mtime, number))
    return max(saves)[1] if saves else None


def _solved(folder: Path) -> set[str]:
    """A fault in .env or in the progress must not keep the learner from the editor in which to mend it."""
    try:
        with chdir(folder / "notebooks"):
            return progress.load().solved
    except WorkbookError:
        return set()


def _is_finished(number: str, solved: set[str]) -> bool:
    return all(exercise.id in solved for exercise in material(number).exercises)

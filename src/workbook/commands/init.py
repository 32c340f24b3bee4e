"""`workbook init` and `workbook reset`: which folder is meant, and which lessons."""

from pathlib import Path

from workbook import copied, course, language
from workbook.commands.copying import parts
from workbook.commands.copying.update import update
from workbook.errors import WorkbookError
from workbook.language import Language, tr


def init(folder: Path, fresh: list[str], remember: Language | None = None) -> list[str]:
    """Make or update a course folder, and put the lessons in `fresh` back. Returns what was done."""
    folder = meant_by(folder)
    chosen = _parts_named(fresh, folder)
    _refuse_to_nest(folder, fresh)
    report = update(folder, chosen, remember) or [tr("{folder} is up to date.", folder=folder)]
    if not chosen and folder != course.learners_folder():
        report.append(tr("Change to that folder and run: {command}", command=course.command(folder)))
    return report


def reset(names: list[str]) -> list[str]:
    folder = folder_here()
    return update(folder, _parts_named(names, folder))


def folder_here() -> Path:
    folder = course.learners_folder()
    if folder is None:
        raise WorkbookError(tr("This is not a course folder. Change to yours, or make one with `workbook init DIR`."))
    return folder


def _parts_named(names: list[str], folder: Path) -> list[str]:
    """Lessons by number or file name, and other files such as "playground" or "data/models.toml".

    Of two editions, the one in the language in use is meant, unless the name is a path that says which.
    """
    chosen = []
    for name in names:
        part = _notebook_at(Path(name), folder) or _lesson_named(name) or _file_named(name)
        if part is None:
            raise course.unknown(name)
        chosen.append(part)
    return sorted(set(chosen))


def _notebook_at(path: Path, folder: Path) -> str | None:
    """A path may start from here, from the course folder, or from its notebooks, as `workbook progress` prints it."""
    if path.suffix != ".ipynb":
        return None
    places = {folder.resolve() / inside: inside for inside in parts.NOTEBOOK_FOLDERS}
    is_only_a_name = len(path.parts) == 1
    for start in [Path.cwd()] if is_only_a_name else [Path.cwd(), folder, folder / "notebooks"]:
        inside = places.get((start / path).parent.resolve())
        if inside:
            return parts.part_of(f"{inside}/{path.name}")
    return None


def _lesson_named(name: str) -> str | None:
    number = course.number_of(name)
    return copied.lesson_part(number, language.current()) if number else None


def _file_named(name: str) -> str | None:
    found = [part for part in parts.read(course.SHIPPED) if name in (part, Path(part).name, Path(part).stem)]
    in_the_language = [part for part in found if parts.language_of(part) == language.current()]
    return next(iter(in_the_language or found), None)


def meant_by(folder: Path) -> Path:
    """From inside a course, its own name means that course."""
    own = course.learners_folder()
    if own and Path.cwd().is_relative_to(course.root()) and folder == Path(own.name):
        return own
    return folder.resolve()


def _refuse_to_nest(folder: Path, fresh: list[str]) -> None:
    if course.is_clone(folder) or folder == course.SHIPPED.resolve():
        raise WorkbookError(
            tr(
                "This folder is the course's own source. Name another. To put a lesson back, run `{reset}`.",
                reset=_how_to_reset(folder, fresh),
            )
        )
    if course.is_course(folder) or course.clone_around(folder):
        return
    if course.is_clone(folder.parent) and not folder.exists() and not fresh:
        return  # A second copy, beside the working copy.
    for outer in folder.parents:
        if course.is_course(outer):
            raise WorkbookError(
                tr(
                    "{folder} would be a second course inside {outer}, so nothing was done. "
                    "To put a lesson back, run `{reset}`. For another copy, name a folder outside this one.",
                    folder=folder,
                    outer=outer,
                    reset=_how_to_reset(outer, fresh),
                )
            )


def _how_to_reset(folder: Path, fresh: list[str]) -> str:
    return f"{course.command(folder)} reset {' '.join(fresh) or 'LESSON'}"

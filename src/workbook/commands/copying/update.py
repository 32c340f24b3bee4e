"""Bringing a course folder up to date: the one thing that `workbook`, `init` and `reset` all do."""

from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from workbook import copied, course, language
from workbook.commands.copying import carrying, contents, parts, source
from workbook.commands.copying.folder import Folder
from workbook.commands.copying.source import Source
from workbook.errors import WorkbookError
from workbook.files import free_name
from workbook.language import Language, marked, tr
from workbook.practice import progress

LOCK = ".workbook.lock"
NOT_FOR_GIT = (
    ".env",
    ".env.txt",
    "recordings/",
    "progress*.json",
    "progress.json.lock",
    ".ipynb_checkpoints/",
    LOCK,
)
IF_IT_IS_OPEN = marked(
    "If it is open in JupyterLab, choose File > Reload Notebook from Disk, and restart its kernel.\n"
    "If JupyterLab says that the file has changed, do not choose Overwrite."
)


def update(path: Path, reset: Sequence[str] = (), remember: Language | None = None) -> list[str]:
    """Make the folder, or update it, and put the parts in `reset` back. Returns what the learner should know."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK, timeout=120):
            return _update(path, reset, remember)
    except Timeout:
        message = tr("Another workbook command is still changing {path}. Run this one again.", path=path)
        raise WorkbookError(message) from None
    except OSError as error:
        cause = f"{error.strerror} ({error.filename})" if error.filename else error.strerror
        raise WorkbookError(
            tr(
                "The course could not be copied to {path}: {cause}. Mend that, and run the command again.",
                path=path,
                cause=cause,
            )
        ) from None


def _update(path: Path, reset: Sequence[str], remember: Language | None) -> list[str]:
    package = source.read(course.SHIPPED)
    for part in reset:
        package.require(part)
    clone = _clone_around(path, package)
    is_new = not course.is_course(path)
    languages = _languages(path, package, clone) | set(map(parts.language_of, reset))
    wanted = {part: files for part, files in package.shipped.items() if parts.language_of(part) in languages}
    folder = Folder(path, wanted)
    folder.record.language = remember or folder.record.language
    _keep_out_of_git(folder)
    for part in wanted:
        folder.set_aside_damaged_cassette(part)
    news = _follow(folder, [part for part in wanted if part not in reset or is_new])
    folder.report += [tr("Copied the course to {path}.", path=path)] if is_new else news

    if clone:
        carrying.carry(clone, folder)
        folder.report += carrying.how_to_clean(clone)
    else:
        folder.report += _left_out(package)

    for part in reset:
        for each in folder.put_back(part):
            folder.report.append(tr("{path} is back as it was shipped.", path=path / parts.notebook_of(each)))
    if reset:
        folder.report.append(tr(IF_IT_IS_OPEN))
    _tell_of_what_is_left(folder)
    folder.save()
    return folder.report + (_carry_progress(clone.folder, path) if clone else [])


def _clone_around(path: Path, package: Source) -> Source | None:
    clone = course.clone_around(path)
    if clone is None:
        return None
    return package if clone.samefile(package.folder) else source.read(clone)


def _languages(path: Path, package: Source, clone: Source | None) -> set[Language]:
    """A folder has English, the language in use, any other that it has already, and any in which there is work."""
    present = {parts.language_of(part) for part in package.shipped if (path / parts.notebook_of(part)).is_file()}
    worked_in = carrying.languages_worked_in(clone) if clone else set()
    return {"en", language.current(), *present, *worked_in}


def _follow(folder: Folder, shipped: list[str]) -> list[str]:
    """Untouched parts follow the shipped ones, and missing files are added."""
    added, updated = [], []
    for part in shipped:
        if folder.is_as_shipped(part):
            folder.note_as_copied(part)
        elif not folder.has_room_for(part, folder.shipped[part]):
            continue
        elif not folder.has(part):
            updated += [each for each in folder.put_back(part) if each != part]
            added.append(part)
        elif folder.worked(part):
            added += folder.add_missing(part)
        else:
            updated += folder.put_back(part)
    return _listed(marked("Added {names}."), added) + _listed(marked("Updated {names}."), updated)


def _listed(message: str, changed: list[str]) -> list[str]:
    """Figures and docs go with the lessons, and are not worth a line."""
    names = [parts.label_of_lessons(numbers, lang) for lang, numbers in _lessons_by_language(changed).items()]
    names += [part for part in changed if not parts.number_of(part) and not part.startswith(("docs/", *parts.FIGURES))]
    return [tr(message, names=", ".join(names))] if names else []


def _lessons_by_language(chosen: list[str]) -> dict[Language, list[str]]:
    found: dict[Language, list[str]] = {}
    for part in chosen:
        number = parts.number_of(part)
        if number:
            found.setdefault(parts.language_of(part), []).append(number)
    return found


def _tell_of_what_is_left(folder: Folder) -> None:
    behind = []
    for part in folder.shipped:
        worked = folder.worked(part) if folder.has(part) else {}
        damaged = [name for name, content in worked.items() if contents.is_damaged(name, content)]
        if damaged:
            message = marked("{name} is damaged. `{command}` keeps it and gives you a new one.")
            folder.report.append(tr(message, name=damaged[0], command=_reset_command(folder, [part])))
        elif worked and folder.is_behind(part):
            behind.append(part)
    folder.record.behind = behind
    for lang in parts.LANGUAGES:
        _tell_of_newer(folder, [part for part in behind if parts.language_of(part) == lang])
        _tell_of_absent(
            folder, [part for part in folder.shipped if parts.language_of(part) == lang and not folder.has(part)]
        )


def _tell_of_newer(folder: Folder, behind: list[str]) -> None:
    if behind:
        names = ", ".join(map(parts.label, behind))
        folder.report += [
            tr("There is a newer version of {names}. Your work there is left as it is.", names=names),
            tr(
                "To get the new version and keep yours beside it, run: {command}",
                command=_reset_command(folder, behind),
            ),
        ]


def _tell_of_absent(folder: Folder, absent: list[str]) -> None:
    if absent:
        folder.report += [
            *_listed(
                marked("Not added: {names}. Your work in the other language needs another version of the cassette."),
                absent,
            ),
            tr(
                "To get both notebooks in the new version, and keep your work beside them, run: {command}",
                command=_reset_command(folder, absent),
            ),
        ]


def _reset_command(folder: Folder, chosen: list[str]) -> str:
    """For parts that are all in one language."""
    names = [parts.number_of(part) or part for part in chosen]
    return f"{copied.command_for(folder.path, parts.language_of(chosen[0]))} reset {' '.join(names)}"


def _left_out(package: Source) -> list[str]:
    """Only the clone's own working copy takes over the changes in its tracked files."""
    lines = []
    for part in package.edited:
        if part in package.clean_in:
            message = marked("In {folder}, {part} has been changed. The committed version is used.")
        else:
            message = marked("In {folder}, {part} has been changed. It is not copied.")
        lines.append(tr(message, folder=package.folder, part=parts.label(part)))
    return lines


def _keep_out_of_git(folder: Folder) -> None:
    content = folder.changes.read(".gitignore") or b""
    missing = [pattern for pattern in NOT_FOR_GIT if pattern.encode() not in content.splitlines()]
    if not missing:
        return
    if content and not content.endswith(b"\n"):
        content += b"\n"
    folder.changes.write(".gitignore", content + "".join(f"{pattern}\n" for pattern in missing).encode())


def _carry_progress(clone: Path, path: Path) -> list[str]:
    """The old file is renamed, so that deleting the new one still starts the course over."""
    old, new = clone / progress.FILE_NAME, path / progress.FILE_NAME
    if not old.exists():
        return []
    try:
        progress.merge(old, new)
    except WorkbookError as error:
        return [tr("The progress in the clone was not carried over: {error}", error=error)]
    kept = old.rename(free_name(old, "carried"))
    return [tr("Your progress is now in {path}. The old file is kept as {kept}.", path=new, kept=kept.name)]

"""Copying into the working copy what a learner has done in the clone itself. The clone's files are not changed."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from workbook import course
from workbook.commands.copying import contents, history, parts
from workbook.commands.copying.folder import Folder
from workbook.commands.copying.parts import Files
from workbook.commands.copying.source import Source
from workbook.language import Language, marked, tr

FROM_THE_CLONE = marked("The clone's {name} is kept as {kept}.")


def languages_worked_in(clone: Source) -> set[Language]:
    return {parts.language_of(part) for part, files in clone.edited.items() if _work_in(clone, part, files)}


def carry(clone: Source, folder: Folder) -> None:
    for part, files in clone.edited.items():
        as_it_is = parts.with_cassette(part, clone.shipped | clone.edited)
        _carry_part(clone, folder, part, _with_its_own_cassette(clone, part, as_it_is))
        if _is_damaged(files):  # A merge has stopped halfway, so the last commit may hold the learner's side.
            _carry_part(clone, folder, part, parts.with_cassette(part, parts.grouped(clone.history.files("HEAD"))))
    _carry_own_files(folder, {name: (clone.folder / name).read_bytes() for name in _own_names(clone.folder)})
    for stash in clone.history.stashes():
        _carry_stash(clone, folder, stash)


def _carry_stash(clone: Source, folder: Folder, stash: str) -> None:
    """A learner who worked in the first release has to stash that work before `git pull` will run."""
    if not _is_new(folder, stash) or not clone.history.has(stash, "data/scripts"):
        return
    told_before = len(folder.report)
    stashed = clone.history.files(stash)
    for part, files in parts.grouped(stashed).items():
        if any(content != clone.history.files(f"{stash}^").get(name) for name, content in files.items()):
            _carry_part(clone, folder, part, files)
    untracked = clone.history.files(f"{stash}^3")
    _carry_own_files(folder, {name: content for name, content in (stashed | untracked).items() if _is_own(name)})
    if len(folder.report) > told_before:
        folder.report.append(
            tr("That includes your work in `git stash`. You do not need to run `git stash pop` for it.")
        )


def _is_new(folder: Folder, fingerprint: str) -> bool:
    """True only the first time that it is asked."""
    if fingerprint in folder.record.carried:
        return False
    folder.record.carried.append(fingerprint)
    return True


def _is_damaged(files: Files) -> bool:
    return any(contents.is_damaged(name, content) for name, content in files.items())


def _is_from_the_first_release(part: str, files: Files) -> bool:
    name = parts.notebook_of(part)
    if part not in course.lessons() or name not in files or _is_damaged(files):
        return False
    notes_of_later_releases = {"outputs", "version"} & contents.noted(name, files[name]).keys()
    return name in contents.first_release() and not notes_of_later_releases


def _with_its_own_cassette(clone: Source, part: str, files: Files) -> Files:
    """An old notebook that was put back after the pull needs the old cassette and figures."""
    if not _is_from_the_first_release(part, files):
        return files
    old = parts.grouped(clone.history.files(history.FIRST_RELEASE)).get(part, {})
    shipped = clone.shipped.get(part, {})
    return files | old | {name: content for name, content in files.items() if content != shipped.get(name)}


def _work_in(clone: Source, part: str, files: Files) -> dict[str, str]:
    """The fingerprints of the part's own files that are not as any release gave them."""
    shipped = contents.fingerprints(clone.shipped.get(part, {}))
    work = {}
    for name, fingerprint in contents.fingerprints(files).items():
        if parts.part_of(name) == part and fingerprint not in (shipped.get(name), contents.first_release().get(name)):
            work[name] = fingerprint
    return work


def _carry_part(clone: Source, folder: Folder, part: str, files: Files) -> None:
    work = _work_in(clone, part, files)
    is_the_only_copy = not folder.has(part) and part not in clone.shipped
    if not files or not (is_the_only_copy or (work and _is_new(folder, contents.digest(work)))):
        return
    is_taken = folder.has(part) and (folder.worked(part) or _is_damaged(files))
    if is_taken or not folder.has_room_for(part, files):
        folder.keep(part, files, FROM_THE_CLONE)
        return
    _is_new(folder, contents.digest(work))
    for other in folder.displaced_by(part, files):
        folder.remove(other)
    for name, content in files.items():
        folder.changes.write(name, content)
    if _is_from_the_first_release(part, files):
        for name in files:
            folder.record.files.pop(name, None)
    folder.report.append(tr("Your work in {part} is copied from the clone.", part=parts.label(part)))


def _carry_own_files(folder: Folder, files: Files) -> None:
    for name, content in files.items():
        if not _is_new(folder, contents.digest([name, contents.fingerprint(name, content)])):
            continue
        if folder.changes.read(name) is None:
            folder.changes.write(name, content)
            folder.report.append(tr("Your {name} is copied from the clone. From now on, use the copy.", name=name))
        else:
            folder.keep(name, {name: content}, FROM_THE_CLONE)


def _is_own(name: str) -> bool:
    """The learner's notebooks and recordings, and whatever else they keep beside the lessons."""
    path = PurePosixPath(name)
    if parts.part_of(name) or any(map(_is_a_tools_folder, path.parent.parts)):
        return False
    if path.name.startswith(".") and not path.name.startswith(".env"):
        return False
    if len(path.parts) == 1:
        return path.suffix in (".ipynb", ".py") and name != "conftest.py"
    return path.parts[0] in ("notebooks", "recordings")


def _is_a_tools_folder(name: str) -> bool:
    return name.startswith((".", "__"))


def _own_names(clone: Path) -> Iterator[str]:
    paths = list(clone.iterdir())
    for top in ("notebooks", "recordings"):
        for here, folders, files in os.walk(clone / top):
            folders[:] = [name for name in folders if not _is_a_tools_folder(name)]
            paths += [Path(here, name) for name in files]
    for path in sorted(paths):
        name = path.relative_to(clone).as_posix()
        if path.is_file() and _is_own(name):
            yield name


def how_to_clean(clone: Source) -> list[str]:
    """To be shown only when the work is safe in the working copy."""
    if not clone.edited:
        return []
    lines = [
        tr(
            "The course's own files in {clone} have been changed. {copy} has those changes.",
            clone=clone.folder,
            copy=course.WORKING_COPY,
        )
    ]
    for commit in sorted(set(clone.clean_in.values())):
        names = []
        for part in clone.clean_in:
            if clone.clean_in[part] == commit:
                edited = clone.edited[part]
                names += [name for name, content in clone.shipped[part].items() if edited.get(name) != content]
        lines.append(
            tr("To make them clean again, so that `git pull` and `uv run pytest` work, run this in that folder:")
        )
        lines.append(f'    git checkout "{commit}" -- {" ".join(names)}')
        if commit != "HEAD":
            # English: a command.
            lines.append('    git commit -m "Take the lessons as they were shipped"')
    lost = [parts.notebook_of(part) for part in clone.edited if part not in clone.clean_in]
    if lost:
        lines.append(
            tr(
                "Git has no clean version of {names}. For `uv run pytest`, `reset` and the handout to work, "
                "take that from a new download of the course. Do not replace {copy}.",
                names=", ".join(lost),
                copy=course.WORKING_COPY,
            )
        )
    return lines

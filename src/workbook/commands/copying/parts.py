"""The files of a course folder, in parts that are only ever replaced whole.

A lesson's part is its notebook, cassette and figures, and goes by its number. Its Japanese notebook and figures are
another part, such as "ja/01", which needs that same cassette. Any other file is a part by itself.
"""

from pathlib import Path, PurePosixPath
from typing import get_args

from workbook import course, language
from workbook.copied import lesson_part
from workbook.language import Language, tr, tr_n

Files = dict[str, bytes]
"""Contents by name, such as "data/cassettes/01.json"."""

LANGUAGES: tuple[Language, ...] = get_args(Language)
NOTEBOOK_FOLDERS = [course.edition("notebooks", lang) for lang in LANGUAGES]
FIGURES = tuple(f"{folder}/figures/" for folder in NOTEBOOK_FOLDERS)
FOLDERS = (*FIGURES, "data/cassettes/", "data/samples/", "data/scripts/", "docs/")
"""A lesson's checks and script stay in the package. Only the first release had data/scripts."""
SINGLE_FILES = (*(f"{folder}/playground.ipynb" for folder in NOTEBOOK_FOLDERS), "data/models.toml")


def number_of(part: str) -> str | None:
    """None for a part that is not a lesson."""
    number = part.removeprefix(f"{language_of(part)}/")
    return number if number in course.lessons() else None


def language_of(name: str) -> Language:
    """Of a part or a file. What both editions use counts as English."""
    folders = name.split("/")[:-1]
    return next((lang for lang in LANGUAGES if lang in folders), "en")


def other_editions(part: str) -> list[str]:
    number = number_of(part)
    return [lesson_part(number, lang) for lang in LANGUAGES if lang != language_of(part)] if number else []


def notebook_of(part: str) -> str:
    """The file that stands for a part."""
    number = number_of(part)
    if number is None:
        return part
    return f"{course.edition('notebooks', language_of(part))}/{course.lessons()[number].file}"


def cassette_of(part: str) -> str:
    return f"data/cassettes/{number_of(part)}.json"


def old_script_of(part: str) -> str:
    return f"data/scripts/{part}.yaml"


def label(part: str) -> str:
    number = number_of(part)
    return label_of_lessons([number], language_of(part)) if number else part


def label_of_lessons(numbers: list[str], lang: Language) -> str:
    """The edition is named, except to someone who reads only English."""
    lessons = tr_n("lesson {numbers}", "lessons {numbers}", len(numbers), numbers=", ".join(numbers))
    if lang == "ja":
        return tr("{lessons} (Japanese)", lessons=lessons)
    return lessons if language.current() == "en" else tr("{lessons} (English)", lessons=lessons)


def part_of(name: str) -> str | None:
    """None for a file that the course does not ship."""
    path = PurePosixPath(name)
    if ".mine-" in name or any(piece.startswith((".", "__")) for piece in path.parts):
        return None
    part = lesson_part(path.stem.partition("_")[0], language_of(name))
    if number_of(part) and (name == notebook_of(part) or name.startswith(FOLDERS)):
        return part
    if name in SINGLE_FILES or name.startswith(FOLDERS):
        return name
    return None


def grouped(files: Files) -> dict[str, Files]:
    """Each file is in one part, so a cassette is only in the English one."""
    parts: dict[str, Files] = {}
    for name in sorted(files):
        part = part_of(name)
        if part:
            parts.setdefault(part, {})[name] = files[name]
    return dict(sorted(parts.items()))


def with_cassette(part: str, found: dict[str, Files]) -> Files:
    """One of the parts that `grouped` has found, with all that it needs to run."""
    files = found.get(part, {})
    cassette = found.get(number_of(part) or part, {}).get(cassette_of(part))
    return files | {cassette_of(part): cassette} if files and cassette is not None else files


def read(folder: Path) -> dict[str, Files]:
    names = [
        *SINGLE_FILES,
        *(notebook_of(lesson_part(number, lang)) for number in course.lessons() for lang in LANGUAGES),
    ]
    for inside in FOLDERS:
        names += [path.relative_to(folder).as_posix() for path in (folder / inside).rglob("*")]
    return grouped({name: (folder / name).read_bytes() for name in names if (folder / name).is_file()})

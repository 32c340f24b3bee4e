"""The chosen lessons as they were shipped.

What someone has saved in a notebook may hold their answers, or their account's id. It is never printed.
"""

from pathlib import Path

from workbook import course, language
from workbook.commands.copying import source
from workbook.errors import WorkbookError
from workbook.language import Language, tr


def numbers_of(names: list[str]) -> list[str]:
    """In the course's order. With no names, all."""
    for name in names:
        if course.number_of(name) is None:
            raise course.unknown(name)
    named = set(map(course.number_of, names))
    return [number for number in course.lessons() if number in named or not names]


def copy(numbers: list[str], scratch: Path) -> None:
    """Their notebooks in English and in the learner's language, and the figures."""
    package = source.read(course.SHIPPED)
    for number in numbers:
        package.require(number)
        if number in package.edited:
            message = tr(
                "Lesson {number} has been changed in {folder}. The committed version is printed.",
                number=number,
                folder=package.folder,
            )
            print(message)
    wanted = {_notebook(number, lang) for number in numbers for lang in ("en", language.current())}
    for files in package.shipped.values():
        for name, content in files.items():
            if name in wanted or "/figures/" in name:
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / name).write_bytes(content)
    for name in sorted(wanted):
        if not (scratch / name).is_file():
            path = package.folder / name
            raise WorkbookError(tr("There is no clean copy of {path}. Take it from a new download.", path=path))


def _notebook(number: str, lang: Language) -> str:
    return f"{course.edition('notebooks', lang)}/{course.lessons()[number].file}"

"""The chosen lessons as they were shipped.

What someone has saved in a notebook may hold their answers, or their account's id. It is never printed.
"""

from pathlib import Path

from workbook import course, language
from workbook.commands.copying import source
from workbook.commands.terminal import print_lines
from workbook.copied import lesson_part
from workbook.language import tr


def numbers_of(names: list[str]) -> list[str]:
    """In the course's order. With no names, all."""
    for name in names:
        if course.number_of(name) is None:
            raise course.unknown(name)
    named = set(map(course.number_of, names))
    return [number for number in course.lessons() if number in named or not names]


def copy(numbers: list[str], scratch: Path) -> None:
    """In the learner's language. The slides need the English too, to find each lesson's aim."""
    package = source.read(course.SHIPPED)
    for number in numbers:
        printed = lesson_part(number, language.current())
        for name, content in (package.require(number) | package.require(printed)).items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(content)
        if printed in package.edited:
            message = tr(
                "Lesson {number} has been changed in {folder}. The committed version is printed.",
                number=number,
                folder=package.folder,
            )
            print_lines(message)

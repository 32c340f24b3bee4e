"""Putting the chosen lessons together as a handout, answers, slides and the instructor's notes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from workbook import course, language
from workbook.commands.handout import earlier, notes, pages, printing, shipped, slides
from workbook.commands.handout.documents import Book, Deck
from workbook.files import write_atomically


def build(folder: Path, lessons: list[str]) -> Iterator[Path]:
    """Yields each file as it is written. The HTML comes first, since it needs no browser."""
    documents = _documents(shipped.numbers_of(lessons))
    earlier.remove(folder, documents)
    for name, document in documents.items():
        write_atomically(folder / f"{name}.html", document.html())
        yield folder / f"{name}.html"
    with printing.printer() as print_pdf:
        for name, document in documents.items():
            write_atomically(folder / f"{name}.pdf", print_pdf(document))
            yield folder / f"{name}.pdf"


def _documents(numbers: list[str]) -> dict[str, Book | Deck]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        shipped.copy(numbers, scratch)
        chosen = course.notebooks(scratch, language.current())
        deck = slides.deck(chosen, english=course.notebooks(scratch))
        return {
            "workbook": pages.workbook(chosen),
            "answers": pages.answers(chosen),
            "slides": deck,
            "notes": notes.book(numbers, deck),
        }

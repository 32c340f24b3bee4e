"""Brings catalogs into step with the English, and writes the Japanese notebooks and pages from them.

Usage: uv run python -m tools.translate [--no-run] [NAME ...]
"""

import sys
from argparse import ArgumentParser

import nbformat

from tools.translation import catalogs, editions, faults, sources
from tools.translation.sources import Source
from workbook import course
from workbook.commands.copying.source import note_refreshed
from workbook.files import write_atomically


def translate(source: Source, run: bool) -> list[str]:
    """Returns the faults of its catalog. Until there are none, nothing is made from it."""
    catalogs.write(source, catalogs.in_step(source))
    found = faults.of(source)
    if found or not source.original:
        return found
    for path, text in editions.texts(source).items():
        write_atomically(path, text)
    if source.original.suffix == ".ipynb":
        _write_notebook(source, run)
    return []


def _write_notebook(source: Source, run: bool) -> None:
    assert source.original
    path = editions.place_of(source.original)
    book = editions.notebook(source)
    if source.name not in course.lessons():
        write_atomically(path, nbformat.writes(book) + "\n")
        return
    if not path.exists():
        write_atomically(path, nbformat.writes(book) + "\n")
    if run:
        editions.run(book, path)
    else:
        _keep_outputs(book, nbformat.read(path, 4))
    write_atomically(path, nbformat.writes(book) + "\n")
    note_refreshed(course.SHIPPED, source.name, "ja")


def _keep_outputs(book: nbformat.NotebookNode, before: nbformat.NotebookNode) -> None:
    stored = {cell.id: cell.outputs for cell in before.cells if cell.cell_type == "code"}
    for cell in book.cells:
        if cell.id in stored:
            cell.outputs = stored[cell.id]
    book.metadata = before.metadata


def main() -> None:
    known = sources.everything()
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help="such as 01, glossary or workbook.views; default: all")
    parser.add_argument("--no-run", action="store_true", help="keep the stored outputs, when only prose has changed")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"there is no {unknown[0]}. The names are {', '.join(known)}.")
    failed = False
    # Lesson 00 goes last, because its map shows the other lessons' titles.
    for name in sorted(arguments.names or known, key=lambda name: name == "00"):
        for fault in translate(known[name], run=not arguments.no_run):
            print(f"{known[name].catalog.relative_to(sources.ROOT)}: {fault}", flush=True)
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()

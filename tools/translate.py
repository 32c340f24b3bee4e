"""Brings catalogs into step with the English, and writes the Japanese notebooks and pages from them.

Usage: uv run python -m tools.translate [NAME ...]
"""

import sys
from argparse import ArgumentParser

import nbformat

from tools.translation import catalogs, editions, faults, sources
from tools.translation.sources import Source
from workbook import course
from workbook.commands.copying.source import note_refreshed
from workbook.files import write_atomically


def translate(source: Source) -> list[str]:
    """Returns the faults of its catalog. Until there are none, nothing is made from it."""
    catalogs.write(source, catalogs.in_step(source))
    found = faults.of(source)
    if found or not source.original:
        return found
    for path, text in editions.texts(source).items():
        write_atomically(path, text)
    if source.original.suffix == ".ipynb":
        _write_notebook(source)
    return []


def _write_notebook(source: Source) -> None:
    assert source.original
    path = editions.place_of(source.original)
    book = editions.notebook(source)
    if source.name not in course.lessons() or not path.exists():
        write_atomically(path, nbformat.writes(book) + "\n")
    if source.name in course.lessons():
        editions.run(book, path)
        write_atomically(path, nbformat.writes(book) + "\n")
        note_refreshed(course.SHIPPED, source.name, "ja")


def main() -> None:
    known = sources.everything()
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help="such as 01, glossary or workbook.views; default: all")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"there is no {unknown[0]}. The names are {', '.join(known)}.")
    failed = False
    # Lesson 00 goes last, because its map shows the other lessons' titles.
    for name in sorted(arguments.names or known, key=lambda name: name == "00"):
        for fault in translate(known[name]):
            print(f"{known[name].catalog.relative_to(sources.ROOT)}: {fault}", flush=True)
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()

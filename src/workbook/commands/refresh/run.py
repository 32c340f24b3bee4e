"""Running a lesson again, and storing its outputs and its cassette if all went well."""

import re
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError

from workbook import course
from workbook.cassettes import file
from workbook.commands.refresh import outputs
from workbook.commands.refresh.kernels import kernel, run_aside
from workbook.errors import WorkbookError
from workbook.files import free_name, write_atomically
from workbook.language import tr
from workbook.wire.exchange import Source

COLOURS = re.compile(r"\x1b\[[0-9;]*m")


def refresh(number: str, path: Path, record: bool = False) -> Path | None:
    """Returns where the notebook was copied to, if it held outputs that someone would lose."""
    cassette = course.cassette(number)
    if not cassette.exists():
        file.save(cassette, file.Cassette(course.models()["names"]["claude"], []))
    sources_before = _sources(cassette)
    as_found = path.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "cassette.json"
        notebook = _execute(number, path, record, draft)
        write_atomically(cassette, draft.read_bytes())
        if _sources(cassette) != sources_before:  # The banner describes the cassette that the run began with.
            notebook = _execute(number, path, False, draft)
    outputs.settle(notebook)

    copy = None
    as_it_is_now = path.read_bytes()  # It may have been saved while the lesson ran.
    if as_it_is_now != as_found or outputs.are_someones_own(nbformat.read(path, 4), notebook):
        copy = free_name(path, "mine")
        write_atomically(copy, as_it_is_now)
    write_atomically(path, nbformat.writes(notebook) + "\n")
    return copy


def _sources(cassette: Path) -> set[Source]:
    return {exchange.source for exchange in file.load(cassette).exchanges}


def _execute(number: str, path: Path, record: bool, draft: Path) -> Any:
    begin = f"import workbook.commands.refresh.in_kernel as _refresh; _rewrite = _refresh.begin({number!r}, {record})"
    problem = ""
    with kernel(path, timeout=7200 if record else 300) as client:
        try:
            run_aside(client, begin)
            for index, cell in enumerate(client.nb.cells):
                client.execute_cell(cell, index)
        except CellExecutionError as error:
            problem = str(error)
        try:
            run_aside(client, f"_rewrite.finish({str(draft)!r}, {not problem})")
        except CellExecutionError as error:
            problem = problem or error.evalue
    if problem:
        raise WorkbookError(
            tr("{name} was left as it was.\n{problem}", name=path.name, problem=COLOURS.sub("", problem))
        )
    return client.nb

"""Whole lessons beside their floor: a kernel that does only the lesson's imports."""

import ast
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import nbformat

from benchmarks.timing import children_cpu, seconds
from tests.support.cells import syntax
from workbook import course
from workbook.commands.refresh.kernels import kernel, run_aside

ROUNDS = 5
SAME_HELP = "import workbook.kernel.quick_import as _quick; _quick.defer_iri_grammar(); _quick.collect_less_often()\n"
"""`start` makes `import strands` quicker, so the floor gets that too."""
IMPORT_EACH = """
import contextlib, importlib
for name in {!r}:
    with contextlib.suppress(ImportError):
        importlib.import_module(name)
"""
TIME_A_CHECK = """
import time
from workbook.practice.material import material
def _time_check(number, name, names):
    exec(material(lesson.name).exercise(number).solution_path.read_bytes(), names)
    began = time.perf_counter()
    view = lesson.check(number, eval(name, names))
    view._repr_mimebundle_()
    assert "solved" in view.text
    print(time.perf_counter() - began)
"""


@cache
def imports(path: Path) -> str:
    trees = [syntax(cell.source) for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    found = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    return "\n".join(ast.unparse(node) for node in found)


class Run(NamedTuple):
    seconds: float
    """From starting the kernel to the end of the last cell. Nobody waits for a kernel to stop."""
    slowest_cell: float
    modules: list[str]


def whole(path: Path) -> Run:
    began = time.perf_counter()
    with kernel(path) as client:
        cells = [seconds(partial(client.execute_cell, cell, index)) for index, cell in enumerate(client.nb.cells)]
        taken = time.perf_counter() - began
        loaded = run_aside(client, "print(*__import__('sys').modules)").outputs[-1].text.split()
    return Run(taken, max(cells), loaded)


def floor(path: Path, *more_cells: str) -> float:
    cells = [SAME_HELP + imports(path), *more_cells]
    began = time.perf_counter()
    with kernel(path) as client:
        for cell in cells:
            run_aside(client, cell)
        return time.perf_counter() - began


def run_all() -> Iterator[dict[str, Any]]:
    """The second floor has as many cells as the lesson, and also loads the libraries that are imported on first use."""
    for number, path in course.notebooks().items():
        code_cells = sum(cell.cell_type == "code" for cell in nbformat.read(path, 4).cells)
        empty_cells = ["pass"] * (code_cells - 2)  # The floor has two cells of imports.
        rounds = []
        for _ in range(ROUNDS):
            run = whole(path)
            later = [name for name in run.modules if not name.startswith(("workbook", "expense_agent"))]
            second = floor(path, IMPORT_EACH.format(later), *empty_cells)
            rounds.append((run.seconds, run.slowest_cell, floor(path), second))
        ours, slowest, least, with_later = map(median, zip(*rounds, strict=True))
        row = {"s": ours, "to floor": ours / least, "to second floor": ours / with_later, "slowest cell, s": slowest}
        yield {"lesson": number} | {name: f"{value:.2f}" for name, value in row.items()}


def japanese() -> Iterator[dict[str, Any]]:
    for number in ("00", "02", "12", "28"):
        editions = [course.notebooks(lang=lang)[number] for lang in ("en", "ja")]
        rounds = [[whole(path).seconds for path in editions] for _ in range(ROUNDS)]
        english, ours = map(median, zip(*rounds, strict=True))
        yield {"lesson": number, "English, s": f"{english:.2f}", "Japanese adds, s": f"{ours - english:.2f}"}


def pytest_cpu() -> Iterator[dict[str, Any]]:
    began = children_cpu()
    for path in course.notebooks().values():
        floor(path)
    floors = children_cpu() - began
    for arguments in (["notebooks"], []):
        began, command = children_cpu(), [sys.executable, "-m", "pytest", *arguments]
        wall = seconds(partial(subprocess.run, command, cwd=course.SHIPPED, check=True, capture_output=True))
        cpu = children_cpu() - began
        row = {"wall, s": wall, "CPU, s": cpu, "floors' CPU, s": floors, "ratio": cpu / floors}
        yield {"command": " ".join(command[2:])} | {name: f"{value:.2f}" for name, value in row.items()}


def checks() -> Iterator[dict[str, Any]]:
    """Each exercise's check of its solution, widget included."""
    times = {}
    for number, path in course.notebooks().items():
        with kernel(path) as client:
            for index, cell in enumerate(client.nb.cells):
                client.execute_cell(cell, index)
                if "exercise" in cell.metadata.get("tags", []):
                    n, answer = map(ast.unparse, ast.parse(cell.source).body[-1].value.args)
                    timed = run_aside(client, f"{TIME_A_CHECK}_time_check({n}, {answer!r}, dict(globals()))")
                    times[f"{number}.{n}"] = float(timed.outputs[-1].text.split()[-1])
    ranked = sorted(times, key=times.__getitem__, reverse=True)
    for label, name in [
        *(("slow", name) for name in ranked[:4]),
        (f"median of {len(ranked)}", ranked[len(ranked) // 2]),
    ]:
        yield {"check": label, "exercise": name, "s": f"{times[name]:.3f}"}

"""Whole lessons beside their floor: a kernel that does only the lesson's imports."""

import ast
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from benchmarks.timing import children_cpu, seconds
from tests.support.cells import syntax
from workbook import course
from workbook.commands.refresh.kernels import NO_TRACES, kernel, run_aside

ROUNDS = 5
SAME_HELP = "import workbook.kernel.quick_import as _quick; _quick.defer_iri_grammar(); _quick.collect_less_often()\n"
"""`start` makes `import strands` quicker, so the floor gets that too."""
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
    again: float
    """The same cells once more, with everything loaded."""


def run_all_of(cells: list[Any], folder: Path, twice: bool = False) -> Run:
    began = time.perf_counter()
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(cwd=str(folder), env=os.environ | NO_TRACES, extra_arguments=["--log-level=ERROR"])
    client = manager.client()
    client.start_channels()
    try:
        slowest = max(_queued(client, cells))
        taken = time.perf_counter() - began
        return Run(taken, slowest, seconds(partial(_queued, client, cells)) if twice else 0)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def _queued(client: Any, cells: list[Any]) -> list[float]:
    """JupyterLab sends every cell at once. nbclient would add 0.2 s to a kernel's start, and a pause to each cell."""
    for cell in cells:
        client.execute(cell.source, allow_stdin=False, stop_on_error=False)
    times = []
    for cell in cells:
        reply = client.get_shell_msg(timeout=300)
        assert reply["content"]["status"] == "ok" or "raises-exception" in cell.metadata.get("tags", []), reply
        times.append((reply["header"]["date"] - datetime.fromisoformat(reply["metadata"]["started"])).total_seconds())
    return times


def whole(path: Path, twice: bool = False) -> Run:
    return run_all_of([cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"], path.parent, twice)


def floor(path: Path) -> float:
    return run_all_of([nbformat.v4.new_code_cell(SAME_HELP + imports(path))], path.parent).seconds


def run_all() -> Iterator[dict[str, Any]]:
    for number, path in course.notebooks().items():
        rounds = [(*whole(path, twice=True), floor(path)) for _ in range(ROUNDS)]
        ours, slowest, again, least = map(median, zip(*rounds, strict=True))
        row = {"s": ours, "floor, s": least, "to floor": ours / least, "again, s": again}
        row |= {"again, to floor": again / least, "slowest cell, s": slowest}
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

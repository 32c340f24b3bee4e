"""Starting up: the package, the commands, and a fresh clone."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.timing import seconds, side_by_side
from workbook import course

run = partial(subprocess.run, check=True, capture_output=True, text=True)
PEAK_MEMORY = "; import psutil; print(psutil.Process().memory_info().rss >> 20)"
FIRST_TOOL_CALL = """
from workbook import course
from workbook.commands.refresh.kernels import kernel
with kernel(course.notebooks()["00"]) as client:
    for index, cell in enumerate(client.nb.cells[:3]):
        client.execute_cell(cell, index)
    assert "Tool #1" in cell.outputs[0].text
"""


def start() -> Iterator[dict[str, Any]]:
    largest = max(course.notebooks(), key=lambda number: course.cassette(number).stat().st_size)
    codes = ["pass", "import boto3", *(f"import workbook; workbook.start('{n}')" for n in ("01", largest))]
    times = side_by_side(*(partial(run, [sys.executable, "-c", code]) for code in codes), rounds=11)
    for code, taken in zip(codes, times, strict=True):
        yield {"python -c": code, "s": f"{taken:.3f}", "MB": run([sys.executable, "-c", code + PEAK_MEMORY]).stdout}


def commands() -> Iterator[dict[str, Any]]:
    command = str(Path(sys.executable).with_name("workbook"))
    rivals = [[sys.executable, "-c", "pass"], [command, "--help"], [command, "progress"]]
    floor, *times = side_by_side(*(partial(run, rival) for rival in rivals), rounds=11)
    for rival, taken in zip(rivals[1:], times, strict=True):
        yield {"command": f"workbook {rival[1]}", "added to python -c pass, s": f"{taken - floor:.3f}"}


def handout() -> Iterator[dict[str, Any]]:
    for lessons in (["01"], []):
        row: dict[str, Any] = {"lessons": len(lessons or course.lessons())}
        for lang in ("en", "ja"):
            with tempfile.TemporaryDirectory() as folder:
                command = [sys.executable, "-m", "workbook", "handout", folder, *lessons, "--lang", lang]
                row[f"{lang}, s"] = f"{seconds(partial(run, command)):.1f}"
        yield row


def fresh_clone() -> Iterator[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"UV_CACHE_DIR": f"{folder}/cache", "VIRTUAL_ENV": ""}
        steps = {
            "git clone": ["git", "clone", str(course.SHIPPED), "."],
            "install, and load JupyterLab's server": ["uv", "run", "python", "-c", "import jupyterlab.labapp"],
            "a kernel runs lesson 00 to its first tool call": ["uv", "run", "python", "-c", FIRST_TOOL_CALL],
        }
        (clone := Path(folder, "clone")).mkdir()
        for step, command in steps.items():
            yield {"step": step, "s": f"{seconds(partial(run, command, cwd=clone, env=env)):.1f}"}

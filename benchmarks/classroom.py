"""The view of a class: the whole command, on invented progress files."""

import json
import random
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.starting import run
from benchmarks.timing import side_by_side
from workbook import course
from workbook.practice.material import material


def class_view() -> Iterator[dict[str, Any]]:
    command = str(Path(sys.executable).with_name("workbook"))
    for learners, lessons in ((20, 5), (300, len(course.lessons()))):
        ids = [each.id for number in list(course.lessons())[:lessons] for each in material(number).exercises]
        with tempfile.TemporaryDirectory() as folder:
            write_class(Path(folder), learners, ids)
            rivals = [partial(run, [command, "progress", folder, "--lang", lang]) for lang in ("en", "ja")]
            english, japanese = side_by_side(*rivals, rounds=7)
        yield {"learners": learners, "exercises": len(ids), "s": f"{english:.2f}", "in Japanese, s": f"{japanese:.2f}"}


def write_class(folder: Path, learners: int, ids: list[str]) -> None:
    """Everyone has tried every exercise, and solved four in five."""
    chance = random.Random(0)
    for number in range(learners):
        solved = [id_ for id_ in ids if chance.random() < 0.8]
        failed = {id_: [chance.randbytes(4).hex() for _ in range(chance.randint(1, 5))] for id_ in ids}
        stored = {"format": 1, "solved": solved, "solution_seen": ids[::7], "answered": [], "failed": failed}
        (folder / f"learner{number:03}.json").write_text(json.dumps(stored, indent=1), encoding="utf-8")

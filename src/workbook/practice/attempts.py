"""Telling one wrong answer from another, so that running a notebook again does not count as a new attempt."""

import ast
import hashlib
import inspect
import json
import sys
from pathlib import Path
from typing import Any

from workbook import course
from workbook.files import as_bytes
from workbook.practice.material import Exercise, material


def fingerprint(exercise: Exercise, answer: Any) -> str | None:
    """The same for the same code, in any kernel. None for a starter, which is nobody's attempt."""
    written = _running_cell()
    if len(written) <= 1:  # The check stands alone, so the answer was written somewhere else.
        written = _source_of(answer)
    if written in _starters(exercise.lesson):
        return None
    return hashlib.sha256(as_bytes("\n".join(written))).hexdigest()[:8]


def is_reached(exercise: Exercise, solved: set[str]) -> bool:
    """A project's milestones all check the same files, so work on one of them is no attempt at the later ones."""
    if not course.lessons()[exercise.lesson].keeps:
        return True
    return all(each.id in solved for each in material(exercise.lesson).exercises if each.number < exercise.number)


def _running_cell() -> list[str]:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return _statements(shell.history_manager.input_hist_parsed[-1]) if shell else []


def _source_of(answer: Any) -> list[str]:
    try:
        if isinstance(answer, Path):
            return _modules_in(answer)
        if callable(answer):
            return _statements(inspect.getsource(answer))
        return [json.dumps(answer)]
    except Exception:  # An answer can be any object. Those that cannot be told apart count once.
        return [type(answer).__name__]


def _modules_in(folder: Path) -> list[str]:
    files = sorted([*folder.glob("*.py"), *folder.glob("[!.]*/*.py")])
    return [each for file in files for each in _statements(file.read_text(encoding="utf-8-sig", errors="replace"))]


def _starters(lesson: str) -> list[list[str]]:
    """The exercises' cells and the project's files, as they were shipped."""
    found = [_modules_in(course.lesson_folder(lesson) / "starter")]
    try:
        cells = json.loads(course.notebooks(course.SHIPPED)[lesson].read_bytes())["cells"]
        exercises = [cell for cell in cells if "exercise" in cell["metadata"].get("tags", [])]
        return found + [_statements("".join(cell["source"])) for cell in exercises]
    except OSError, ValueError, TypeError, KeyError:
        return found  # In a clone, the shipped notebook may be one that a learner has damaged.


def _statements(code: str) -> list[str]:
    """Without comments and layout, since a change to those is no new answer."""
    try:
        return [ast.unparse(statement) for statement in ast.parse(code).body]
    except SyntaxError, ValueError, RecursionError:
        return [code]

"""The few lines in which a wrong answer differs from a right one."""

import ast
import runpy
import tempfile
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

from workbook import course
from workbook.practice.material import Exercise, WrongAnswer


@dataclass(frozen=True)
class Line:
    kind: Literal["wrong", "right", "same", "gap"]
    text: str = ""


def shown(exercise: Exercise, wrong: WrongAnswer) -> list[Line]:
    """Its differences from the nearer right answer. If it is written in another way than both, it is shown whole."""
    written = _code(exercise, wrong.path)
    rights = [_code(exercise, path) for path in (exercise.solution_path, exercise.other_path)]
    differences = min((_differences(written, right) for right in rights), key=_changes)
    if _changes(differences) > max(2, len(written)):
        return [Line("wrong", text) for text in written]
    return differences


def solution(exercise: Exercise) -> list[Line]:
    return [Line("right", text) for text in _code(exercise, exercise.solution_path)]


def _changes(lines: list[Line]) -> int:
    return sum(line.kind in ("wrong", "right") for line in lines)


def _differences(wrong: list[str], right: list[str]) -> list[Line]:
    lines: list[Line] = []
    for group in SequenceMatcher(None, _compared(wrong), _compared(right), autojunk=False).get_grouped_opcodes(1):
        if lines:
            lines.append(Line("gap"))
        for change, wrong_from, wrong_to, right_from, right_to in group:
            if change == "equal":
                lines += [Line("same", text) for text in wrong[wrong_from:wrong_to]]
            else:
                lines += [Line("wrong", text) for text in wrong[wrong_from:wrong_to]]
                lines += [Line("right", text) for text in right[right_from:right_to]]
    return lines


def _compared(lines: list[str]) -> list[str]:
    """Type hints make no difference, except under a decorator such as @tool, which reads them."""
    return [line if above.lstrip().startswith("@") else _without_hints(line) for above, line in pairwise(["", *lines])]


def _without_hints(line: str) -> str:
    if not line.startswith("def "):
        return line
    try:
        function = ast.parse(f"{line} ...").body[0]
    except SyntaxError:  # It goes on over more lines, or this is the mistake.
        return line
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(function)


def _code(exercise: Exercise, answer: Path) -> list[str]:
    is_project = course.lessons()[exercise.lesson].keeps
    text = _assembled(answer) if is_project else answer.read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]


def _assembled(answer: Path) -> str:
    """A project's answer is a script that writes the project's files."""
    with tempfile.TemporaryDirectory() as scratch:
        lesson = SimpleNamespace(folder=lambda name: Path(scratch))
        runpy.run_path(str(answer), {"lesson": lesson})
        return "\n".join(path.read_text(encoding="utf-8") for path in sorted(Path(scratch).glob("*.py")))

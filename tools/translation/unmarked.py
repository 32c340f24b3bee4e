"""Finding English in Python code that no catalog would get."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from tools.translation.sources import messages_of, name_of

SENTENCE = re.compile(r"(?<![\w<=-])[A-Za-z]{2,}[,.:]? [a-z]+[,.:]? [a-z]{2,}|^[A-Z][a-z]+ [a-z]+\b")
WORD = re.compile(r"[A-Za-z]{2,}")
SAID_BY = {"case": 0, "Wrong": 0, "require": 1, "expect": 2}
"""Which argument of each of a check's helpers the learner reads."""
EXCUSE = "# English: "
"""A comment that begins so gives the reason why the statement below it, or its own line, is not translated."""


def in_package(path: Path) -> list[str]:
    """Every string that reads as a sentence."""
    text = path.read_text(encoding="utf-8")
    strings = _strings(ast.parse(text), _excused(text))
    return [_named(path, string) for string in strings if SENTENCE.search(string.value)]


def in_checks(path: Path) -> list[str]:
    """Checks hold English test data too, so only what is passed straight to the learner can be found."""
    text = path.read_text(encoding="utf-8")
    found = []
    for call in ast.walk(ast.parse(text)):
        if isinstance(call, ast.Call) and name_of(call) in SAID_BY:
            for said in [*call.args[SAID_BY[name_of(call)] :], *call.keywords]:
                found += [_named(path, each) for each in _strings(said, _excused(text)) if WORD.search(each.value)]
    return found


def _excused(text: str) -> set[int]:
    numbers = set()
    for number, line in enumerate(text.splitlines(), 1):
        if EXCUSE in line:
            numbers.add(number + 1 if line.lstrip().startswith(EXCUSE) else number)
    return numbers


def _strings(node: ast.AST, excused: set[int]) -> Iterator[ast.Constant]:
    """Leaves out docstrings, keys, and the messages that are marked."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or getattr(node, "lineno", 0) in excused:
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Call):
        children = [child for child in children if child not in messages_of(node)]
    elif isinstance(node, ast.Subscript):
        children = [node.value]
    for child in children:
        yield from _strings(child, excused)


def _named(path: Path, string: ast.Constant) -> str:
    return f"{path.parent.name}/{path.name}:{string.lineno}: {string.value[:60]!r}"

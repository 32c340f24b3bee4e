"""What a check tells a wrong answer, read from its source. To run it would need the lesson's kernel and SDKs."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from workbook import course
from workbook.language import translator
from workbook.practice.material import Exercise, WrongAnswer

FIELD = re.compile(r"\{\{|\}\}|\{[^{}]*\}")
BLANK = "…"
"""Stands for a value that is known only when the check runs."""
PLAINLY_A_VALUE = re.compile(r"'[^']*'|\d[\d,]*")


@dataclass(frozen=True)
class Feedback:
    case: str = ""
    message: str = ""


@dataclass(frozen=True)
class _Message:
    english: str
    has_fields: bool
    names_a_case: bool
    within: _Message | None
    """The description of the case in which it is given."""


def told(exercise: Exercise, wrong: WrongAnswer) -> list[Feedback]:
    """Each message that holds the told words, in the learner's language. With none, they are a value or an error."""
    path = course.lesson_folder(exercise.lesson) / "checks.py"
    tr = translator(path)

    def said(message: _Message | None) -> str:
        return _blanked(tr(message.english), message.has_fields) if message else ""

    messages = _messages_of_check(path, exercise.name)
    words = max(wrong.told.splitlines(), key=len)
    scores = [_letters_held(_blanked(each.english, each.has_fields), words) for each in messages]
    best = [each for each, score in zip(messages, scores, strict=True) if score and score == max(scores)]
    found = [Feedback(said(each)) if each.names_a_case else Feedback(said(each.within), said(each)) for each in best]
    if len(found) > 1 and len({each.message for each in found}) == 1 and found[0].message:
        return [Feedback(message=found[0].message)]  # Several cases give it.
    return list(dict.fromkeys(found))


def _blanked(text: str, has_fields: bool) -> str:
    if not has_fields:
        return text
    return FIELD.sub(lambda field: field[0][0] if field[0] in ("{{", "}}") else BLANK, text)


def _letters_held(message: str, words: str) -> int:
    """How much of the words the message holds, if a value can supply the rest. Under half counts as none."""
    if words in message:
        return len(words)
    words = PLAINLY_A_VALUE.sub(BLANK, words)
    if BLANK not in message or not re.search("[a-z] | [a-z]", words):
        return 0
    start, place, size = SequenceMatcher(None, words, message, autojunk=False).find_longest_match()
    begins_well = start == 0 or message[:place].endswith(BLANK)
    ends_well = start + size == len(words) or message[place + size :].startswith(BLANK)
    return size if begins_well and ends_well and size >= len(words) / 2 else 0


@cache
def _messages_of_check(path: Path, name: str) -> list[_Message]:
    """Those of the function, and of every function, class and constant that it leads to."""
    defined = _definitions(path)
    reached = [name]
    for each in reached:
        used = (node.id for node in ast.walk(defined[each]) if isinstance(node, ast.Name))
        reached += [other for other in dict.fromkeys(used) if other in defined and other not in reached]
    return [message for each in reached for message in _messages(defined[each], None)]


@cache
def _definitions(path: Path) -> dict[str, ast.AST]:
    defined: dict[str, ast.AST] = {}
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            defined[statement.name] = statement
        elif isinstance(statement, ast.Assign):
            defined[ast.unparse(statement.targets[0])] = statement
        elif isinstance(statement, ast.AnnAssign):
            defined[ast.unparse(statement.target)] = statement
    return defined


def _messages(node: ast.AST, within: _Message | None) -> Iterator[_Message]:
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.With(items=[ast.withitem(context_expr=ast.Call(func=ast.Name(id="case"), args=[description])), *_]):
            described = [_Message(each.english, each.has_fields, True, None) for each in _messages(description, None)]
            yield from described
            within = described[0] if described and isinstance(description, ast.Call) else None
            children = list(node.body)
        case ast.Call(func=ast.Name(id="tr" | "marked" as marker), args=[ast.Constant(value=str(english))]):
            yield _Message(english, marker == "marked" or bool(node.keywords), False, within)
    for child in children:
        yield from _messages(child, within)

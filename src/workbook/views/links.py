"""Links from a cell's output to the lessons."""

import os
from pathlib import Path
from urllib.parse import quote

from workbook import course, language
from workbook.views.base import escaped


def notebooks() -> dict[str, Path]:
    """The folder's lessons in order. Each is in the learner's language, or else in English."""
    found = course.notebooks() | course.notebooks(lang=language.current())
    return {number: found[number] for number in course.lessons() if number in found}


def to(notebook: Path, words: str) -> str:
    """A link starts from the open notebook's folder, which is where its kernel runs."""
    here = Path.cwd()
    if not here.is_relative_to(course.root()):
        here = notebook.parent
    address = Path(os.path.relpath(notebook, here)).as_posix()
    return f'<a href="{quote(address)}">{escaped(words)}</a>'

"""How long each lesson takes. These are estimates, not measured with a class; docs/teaching.md gives the rules."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import takewhile

import nbformat

from workbook import WorkbookError, course
from workbook.practice.material import material

WORDS_A_MINUTE = 120
MINUTES_A_CELL = Fraction(1, 2)  # A sum of floats can land just above a whole minute, and be rounded up.
MINUTES_A_QUESTION = 1
MINUTES_AN_EXERCISE = 2
MINUTES_A_SOLUTION_LINE = Fraction(1, 2)
HEADING = re.compile(r"## (.*)|### (Exercise \d+):")
LINK_ADDRESS = re.compile(r"\]\([^)]*\)")


def reading(number: str, until: str = "") -> int:
    """All but the exercises, or only what comes before the heading `until`."""
    sections = _sections(number)
    if until and until not in sections:
        raise WorkbookError(f"lesson {number} has no heading {until!r}")
    read = takewhile(lambda heading: heading != until, sections)
    return math.ceil(sum(sections[heading] for heading in read if not re.fullmatch(r"Exercise \d+", heading)))


def exercises(number: str, chosen: list[int] | None = None) -> int:
    """All of them, or the chosen ones."""
    lesson = material(number)
    total = 0
    for exercise in lesson.exercises if chosen is None else map(lesson.exercise, chosen):
        task = _sections(number)[f"Exercise {exercise.number}"]
        lines = sum(1 for line in exercise.solution().splitlines() if line.strip())
        total += math.ceil(task + MINUTES_AN_EXERCISE + lines * MINUTES_A_SOLUTION_LINE)
    return total


@cache
def _sections(number: str) -> dict[str, Fraction]:
    """The minutes that it takes to read and run each section, by its heading, in order."""
    words: Counter[str] = Counter()
    cells: Counter[str] = Counter()
    heading = course.lessons()[number].file
    for cell in nbformat.read(course.notebooks(course.SHIPPED)[number], 4).cells:
        if cell.cell_type == "code":
            cells[heading] += 1
            continue
        for line in cell.source.splitlines():
            if found := HEADING.match(line):
                heading = found[1] or found[2]
            words[heading] += _words_in(line)
    minutes = {heading: Fraction(words[heading], WORDS_A_MINUTE) + cells[heading] * MINUTES_A_CELL for heading in words}
    minutes["Quiz"] += len(material(number).questions) * MINUTES_A_QUESTION
    return minutes


def _words_in(markdown: str) -> int:
    """An address is not read, and nor is a table's rule."""
    return sum(1 for piece in LINK_ADDRESS.sub("", markdown).split() if re.search(r"\w", piece))

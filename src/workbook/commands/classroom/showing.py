"""Printing a class. What matters most comes last, where it is still on the screen."""

import shutil
import sys

from workbook.commands.classroom import reading
from workbook.commands.classroom.chart import chart
from workbook.commands.classroom.summary import summary


def show(arguments: list[str]) -> bool:
    """Returns whether every file could be read."""
    found = reading.read(arguments)
    if found.learners:
        places = shutil.get_terminal_size().columns
        print(*chart(found.learners, places), "", *summary(found.learners, places), sep="\n", flush=True)
    for problem in found.problems:
        print(f"workbook: {problem}", file=sys.stderr)
    return not found.problems

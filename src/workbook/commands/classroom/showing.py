"""Printing a class. What matters most comes last, where it is still on the screen."""

import shutil
import sys

from workbook.commands.classroom import reading
from workbook.commands.classroom.chart import chart
from workbook.commands.classroom.summary import summary
from workbook.commands.terminal import print_lines


def show(arguments: list[str]) -> bool:
    """Returns whether every file could be read."""
    found = reading.read(arguments)
    if found.learners:
        places = shutil.get_terminal_size().columns
        print_lines(*chart(found.learners, places), "", *summary(found.learners, places))
    for problem in found.problems:
        print(f"workbook: {problem}", file=sys.stderr)
    return not found.problems

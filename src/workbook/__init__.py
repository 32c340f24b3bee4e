"""Runs the lessons anywhere: `lesson = workbook.start("01")`."""

from workbook.errors import WorkbookError
from workbook.lesson import Lesson, start

__all__ = ["Lesson", "WorkbookError", "start"]

"""Runs the lessons anywhere: `lesson = workbook.start("01")`."""

from typing import TYPE_CHECKING, Any

from workbook.errors import WorkbookError

if TYPE_CHECKING:
    from workbook.lesson import Lesson, start

__all__ = ["Lesson", "WorkbookError", "start"]


def __getattr__(name: str) -> Any:
    """The gateway is imported on first use, so that commands which need none start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'workbook' has no attribute {name!r}")
    from workbook import lesson

    return getattr(lesson, name)

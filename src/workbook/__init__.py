"""Runs the lessons anywhere: `lesson = workbook.start("01")`."""

from typing import TYPE_CHECKING, Any

from workbook.errors import WorkbookError

if TYPE_CHECKING:
    from workbook.lesson import Lesson, start

__all__ = ["Lesson", "WorkbookError", "start"]


def load_ipython_extension(shell: object) -> None:
    """Refuse calls to a model or to AWS until `start` is called. The kernels that `workbook` opens load this."""
    from workbook import preference
    from workbook.kernel import session

    if session.current is None:
        preference.choose_for_kernel()
        session.get().shut()


def __getattr__(name: str) -> Any:
    """The gateway is imported on first use, so that commands which need none start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'workbook' has no attribute {name!r}")  # English: Python's own words.
    from workbook import lesson

    return getattr(lesson, name)

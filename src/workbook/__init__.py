"""Runs the lessons anywhere: `lesson = workbook.start("01")`."""

from workbook.errors import WorkbookError
lazy from workbook import preference
lazy from workbook.kernel import session
lazy from workbook.lesson import Lesson, start

__all__ = ["Lesson", "WorkbookError", "start"]


def load_ipython_extension(shell: object) -> None:
    """Refuse calls to a model or to AWS until `start` is called. The kernels that `workbook` opens load this."""
    if session.current is None:
        preference.choose_for_kernel()
        session.get().shut()

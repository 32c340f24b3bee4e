"""Choosing the language: the one asked for, or else WORKBOOK_LANG, or else the one that the course folder remembers."""

from contextlib import suppress
from pathlib import Path

from workbook import copied, course, language, settings
from workbook.errors import WorkbookError
from workbook.language import Language


def choose(asked: str | None = None, folder: Path | None = None) -> Language:
    """A fault in the settings is left for `start` to report, so that it is reported in the learner's language."""
    language.chosen = _set() or _remembered(folder)
    if asked:
        language.chosen = settings.language_named(asked)
    return language.chosen


def _set() -> Language | None:
    with suppress(OSError, WorkbookError):
        return settings.language_named(settings.despite_faults("WORKBOOK_LANG"))
    return None


def _remembered(folder: Path | None) -> Language:
    with suppress(OSError, WorkbookError):
        return settings.language_named(copied.load(folder or course.in_use()).language)
    return "en"

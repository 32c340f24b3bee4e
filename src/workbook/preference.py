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


def choose_for_kernel(asked: str | None = None) -> Language:
    """A notebook in notebooks/ja is Japanese, also before its first cell has run, and if that cell does not say so."""
    with suppress(OSError):
        if not asked and course.edition_here() == "ja":
            asked = "ja"
    return choose(asked)


def _set() -> Language | None:
    with suppress(OSError, WorkbookError):
        return settings.language_named(settings.despite_faults("WORKBOOK_LANG"))
    return None


def _remembered(folder: Path | None) -> Language:
    with suppress(OSError, WorkbookError):
        return settings.language_named(copied.language_of(folder or course.in_use()))
    return "en"

"""`workbook doctor`: the lesson's doctor, from a terminal."""

from workbook import browser, lesson
from workbook.commands.terminal import print_lines
from workbook.errors import WorkbookError
from workbook.language import tr
from workbook.redaction import anonymous


def doctor(mode: str | None) -> bool:
    """Prints the report, and returns whether all is well."""
    try:
        with lesson.start("00", mode=mode) as started:
            report = started.doctor()
    except WorkbookError as error:
        raise WorkbookError(anonymous(str(error))) from None
    print_lines(report)
    try:
        print_lines(anonymous("ok    " + tr("Browser: {path}", path=browser.find())))
    except WorkbookError as error:
        print_lines(anonymous("note  " + tr("{error} Only lesson 20 and the handout need one.", error=error)))
    return report.ok

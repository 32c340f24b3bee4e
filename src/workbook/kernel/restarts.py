"""What to tell a learner whose kernel is in no state to run the cell."""

import _thread
import json
import re
import time
from collections.abc import Callable

from workbook import course
from workbook.kernel import cells
from workbook.language import marked, tr
from workbook.sentences import joined

FROM_THE_TOP = marked(
    "Run the lesson from the top: choose Run, then Run All Above Selected Cell, and then run this cell again."
)
NEW_KERNEL = marked("No lesson is running in this kernel. A new or restarted kernel remembers nothing.")
STILL_BUSY = marked(
    "This cell's calls to the model are stopped, but its code may still be running. Interrupt cannot stop a tool "
    "that loops or waits. If it goes on, choose Kernel, then Restart Kernel, and run the lesson from the top."
)
PATIENCE_SECONDS = 3


def advice_on(error: BaseException | None, lesson: str | None) -> str | None:
    """`lesson` is the name of the one that is running, if one is."""
    if not isinstance(error, NameError):
        return None
    if lesson is None:
        return joined(tr(NEW_KERNEL), tr(FROM_THE_TOP))
    if error.name and lesson in course.lessons() and _makes(lesson, error.name):
        cause = tr("Another cell of this lesson makes `{name}`, and it has not run to its end.", name=error.name)
        return joined(cause, tr(FROM_THE_TOP))
    return None


def _makes(lesson: str, name: str) -> bool:
    try:
        notebook = json.loads(course.notebooks(course.SHIPPED)[lesson].read_bytes())
        code = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code")
    except OSError, ValueError, LookupError:
        return False
    word = rf"\b{re.escape(name)}\b"
    return bool(re.search(rf"(?m)(def|class|import|as) [\w, ]*{word}|^[\w, ]*{word}[\w, ]*(=|: \w.* =)", code))


def say_if_stuck(is_stuck: Callable[[], bool]) -> None:
    """Called from a signal handler, where the locks that `threading` takes may be held."""

    def wait_and_see() -> None:
        time.sleep(PATIENCE_SECONDS)
        if is_stuck():
            cells.tell(tr(STILL_BUSY))

    _thread.start_new_thread(wait_and_see, ())

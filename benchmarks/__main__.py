import io
import os
import sys
from contextlib import redirect_stderr

from benchmarks import calls, choices, classroom, large, lessons, starting
from workbook import views
from workbook.kernel.environment import NO_ACCOUNT, changed

ALL = {
    "replay": calls.replay,
    "live": calls.live,
    "start": starting.start,
    "commands": starting.commands,
    "handout": starting.handout,
    "lessons": lessons.run_all,
    "japanese": lessons.japanese,
    "pytest": lessons.pytest_cpu,
    "checks": lessons.checks,
    "large": large.large,
    "recording": large.recording,
    "prompt": large.prompt,
    "class": classroom.class_view,
    "choices": choices.choices,
    "fresh": starting.fresh_clone,
}

if unknown := set(sys.argv[1:]) - ALL.keys():
    sys.exit(f"There is no benchmark {unknown.pop()!r}. There are: {', '.join(ALL)}.")
SEALED = {"WORKBOOK_MODE": "replay", "WORKBOOK_PROGRESS": "off", "WORKBOOK_ENV_FILE": os.devnull}
DUMMY_KEYS = {"AWS_ACCESS_KEY_ID": "benchmark", "AWS_SECRET_ACCESS_KEY": "benchmark"}
AS_FOR_A_LEARNER = {"PYTHONDONTWRITEBYTECODE": None}
"""Without the bytecode cache every import is compiled again, so a floor is too high and a ratio too good."""
with changed({**NO_ACCOUNT, **DUMMY_KEYS, **SEALED, **AS_FOR_A_LEARNER}):
    for name in sys.argv[1:] or ALL:
        with redirect_stderr(io.StringIO()):  # Each `start` prints its banner, and they would bury the tables.
            rows = list(ALL[name]())
        print(f"\n{name}\n{views.table(rows)}", flush=True)

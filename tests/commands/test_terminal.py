"""A command whose output goes to a reader that has stopped, as in `workbook progress | head`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def unread(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [sys.executable, "-m", "workbook", *arguments]
        return subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("arguments", [["progress"], ["init", "course"]], ids=" ".join)
def test_it_is_no_error(arguments):
    done = unread(*arguments)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_damaged_file_of_a_class_is_still_named():
    stored = {"format": 1, "solved": ["00.1"], "solution_seen": [], "answered": []}
    Path("aki.json").write_text(json.dumps(stored), encoding="utf-8")
    Path("ben.json").write_text("{", encoding="utf-8")
    done = unread("progress", "aki.json", "ben.json")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "ben.json" in line

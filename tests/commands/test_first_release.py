"""A course folder, its progress and a recording, all made by the first release, with this package."""

import subprocess
import sys

import pytest

import workbook
from tests.support import ask
from tests.support.folders import first_release, lesson, save, text
from tests.support.rerun import run, shown
from workbook.commands.copying.update import update

pytestmark = pytest.mark.slow
NO_MISS = "assert lesson.wire and not lesson.misses"
SOLVE = """
def text_of(message):
    return "\\n".join(block["text"] for block in message["content"] if "text" in block)
lesson.check(1, text_of)
"""


def test_its_lessons_run_before_and_after_the_upgrade(tmp_path, monkeypatch):
    monkeypatch.delenv("WORKBOOK_PROGRESS")
    folder = first_release(tmp_path / "course")
    save(lesson(folder, "01"), SOLVE)
    run(lesson(folder, "02"), {}, then=NO_MISS)

    old = text(lesson(folder, "02"))
    update(folder)
    assert text(lesson(folder, "02")) != old
    assert "newer version" not in shown(run(lesson(folder, "02"), {}, then=NO_MISS))
    worked = shown(run(lesson(folder, "01"), {}, then=NO_MISS))
    assert "Exercise 1: solved" in worked and "workbook reset 01" in worked

    command = [sys.executable, "-m", "workbook"]
    done = subprocess.run([*command, "progress"], cwd=folder, capture_output=True, encoding="utf-8")
    assert "\n2 of " in done.stdout, done.stderr

    subprocess.run([*command, "reset", "01"], cwd=folder, check=True)
    kept = lesson(folder, "01").with_suffix(".mine-1.ipynb")
    its_cassette = folder / "data/cassettes/01.mine-1.json"  # There is none if the new cassette is the same.
    run(kept, {}, then=NO_MISS, start_with={"cassette": str(its_cassette)} if its_cassette.exists() else None)


def test_its_recording_is_replayed(tmp_path, monkeypatch):
    update(folder := first_release(tmp_path / "course"))
    monkeypatch.chdir(folder / "notebooks")
    started = workbook.start("mine")
    assert ask("Hi") == "Hello." and not started.misses

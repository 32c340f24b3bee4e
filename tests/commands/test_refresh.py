"""`workbook refresh`, and what makes nbval fail."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from workbook import WorkbookError, course
from workbook.commands.refresh.run import refresh
from workbook.files import write_atomically

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
LESSON = "notebooks/01_converse_tool_use.ipynb"


@pytest.fixture
def copy(tmp_path):
    for part in ("notebooks", "data", "tests", "tools"):
        shutil.copytree(ROOT / part, tmp_path / part)
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("fault", ["a wrong output", "a swallowed miss", "an unused entry"])
def test_nbval_fails_on(fault, copy):
    if fault == "a wrong output":
        edit(LESSON, "'accepted'", "'rejected'")
    elif fault == "a swallowed miss":
        book = nbformat.read(LESSON, 4)
        book.cells.append(nbformat.v4.new_code_cell("_ = verdict([never_mind])"))
        nbformat.write(book, LESSON)
    else:
        stored = json.loads(course.cassette("01").read_bytes())
        stored["exchanges"].append(stored["exchanges"][0] | {"model": "another"})
        course.cassette("01").write_text(json.dumps(stored), encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "pytest", "-n0", "-q", LESSON], capture_output=True, text=True)
    words = {
        "a wrong output": "outputs differ",
        "a swallowed miss": "cassette misses",
        "an unused entry": "No cell uses",
    }
    assert done.returncode == 1 and "1 failed" in done.stdout and words[fault] in done.stdout


def test_refresh_follows_a_reworded_description_and_keeps_the_replies(copy, monkeypatch):
    monkeypatch.setenv("WORKBOOK_MODE", "live")
    monkeypatch.delenv("WORKBOOK_PROGRESS")
    before = Path(LESSON).read_bytes(), course.cassette("01").read_bytes()
    refresh("01", copy / LESSON)
    assert (Path(LESSON).read_bytes(), course.cassette("01").read_bytes()) == before
    edit(LESSON, "with their capacities", "and their sizes")
    refresh("01", copy / LESSON)
    stored = course.cassette("01").read_text(encoding="utf-8")
    assert "and their sizes" in stored and "with their capacities" not in stored and "Two rooms are free" in stored
    assert not list(copy.rglob("progress.json"))


def test_refresh_never_gives_a_recorded_reply_to_another_request(copy):
    edit(course.cassette("01"), '"kind": "scripted"', '"kind": "recorded"')
    edit(LESSON, "with their capacities", "and their sizes")
    write_atomically(course.data("lessons/01/script.yaml"), "[]")
    before = Path(LESSON).read_bytes(), course.cassette("01").read_bytes()
    with pytest.raises(WorkbookError, match="left as it was"):
        refresh("01", copy / LESSON)
    assert (Path(LESSON).read_bytes(), course.cassette("01").read_bytes()) == before


GOES_LIVE = """
import os, boto3
os.environ.update(AWS_ENDPOINT_URL_BEDROCK_RUNTIME={url!r}, WORKBOOK_MODE="live")
os.environ.update(AWS_ACCESS_KEY_ID="typed", AWS_SECRET_ACCESS_KEY="typed")
"""


def test_neither_refresh_nor_the_tests_pay_whatever_a_cell_says(copy, upstream):
    book = nbformat.read(LESSON, 4)
    first = next(cell for cell in book.cells if cell.cell_type == "code")
    first.source = GOES_LIVE.format(url=upstream.url) + first.source.replace('"01"', '"01", mode="live", record=True')
    nbformat.write(book, LESSON)
    before = course.cassette("01").read_bytes()
    refresh("01", copy / LESSON)
    done = subprocess.run([sys.executable, "-m", "pytest", "-n0", "-q", LESSON], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert not upstream.requests and course.cassette("01").read_bytes() == before


def test_refresh_keeps_a_copy_of_a_learners_outputs_and_not_of_its_own(copy):
    edit(LESSON, '"lesson.quiz()"', '"print(1)"')
    assert refresh("01", copy / LESSON) is None
    edit(LESSON, "'accepted'", "'my own, and paid for'")
    mine = Path(LESSON).read_bytes()
    assert refresh("01", copy / LESSON).read_bytes() == mine

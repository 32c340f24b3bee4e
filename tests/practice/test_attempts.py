"""Which wrong answers are recorded as failed attempts."""

import json

import nbformat
import pytest

import workbook
from tests.support.notebook import running_notebook
from workbook import course
from workbook.practice import progress, project

START = "import workbook; lesson = workbook.start('01')"
WRONG = "def text_of(message):\n    return {!r}\n\n\nlesson.check(1, text_of)"


@pytest.fixture(autouse=True)
def stored(monkeypatch, tmp_path):
    monkeypatch.setenv("WORKBOOK_PROGRESS", str(path := tmp_path / "progress.json"))
    return path


def failures():
    done = progress.load()
    return {id_: done.failures(id_) for id_ in done.failed}


def test_each_new_answer_counts_once_even_after_a_restart(notebook, tmp_path):
    notebook(START)
    for cell in (WRONG.format("a"), WRONG.format("a"), "# A note.\n" + WRONG.format("a"), WRONG.format("b")):
        assert "not yet" in notebook(cell)
    assert failures() == {"01.1": 2}
    with running_notebook(tmp_path) as restarted:
        restarted(START)
        assert "not yet" in restarted(WRONG.format("a"))
    assert failures() == {"01.1": 2}


def test_an_answer_that_is_written_in_another_cell_counts(notebook):
    notebook(START)
    for words in ("a", "b", "b"):
        notebook(f"def text_of(message):\n    return {words!r}")
        notebook("lesson.check(1, text_of)")
    assert failures() == {"01.1": 2}


def test_a_starter_that_fails_as_given_counts_only_once_it_is_changed(notebook):
    cells = nbformat.read(course.notebooks()["04"], 4).cells
    (starter,) = [cell.source for cell in cells if "lesson.check(1," in cell.source]
    notebook("import workbook; from strands import tool; lesson = workbook.start('04')")
    assert "not yet" in notebook(starter)
    assert failures() == {}
    assert "not yet" in notebook("import json\n" + starter)
    assert failures() == {"04.1": 1}


def test_nothing_counts_before_a_start_or_after_a_solve():
    lesson = workbook.start("01")
    assert "not started" in lesson.check(1, ...).text
    progress.add("solved", "01.1")
    assert "not yet" in lesson.check(1, lambda message: "").text
    assert failures() == {}


def test_work_on_a_project_counts_for_the_milestone_that_is_reached(tmp_path):
    lesson = workbook.start("27")
    folder = project.begin("27", lesson.folder)
    lesson.check(1, folder)
    assert failures() == {}
    for version in (1, 2, 2):
        (folder / "agent.py").write_text(f"def make_agent(*args, **kwargs):\n    return {version}\n", encoding="utf-8")
        assert all("not yet" in lesson.check(number, folder).text for number in (1, 2))
    assert failures() == {"27.1": 2}


def test_merging_carries_attempts_and_counts_none_twice(stored, tmp_path):
    progress.add_failure("01.1", "a")
    progress.add_failure("01.2", "a")
    other = stored.rename(tmp_path / "other.json")
    progress.add_failure("01.1", "b")
    for _ in range(2):
        progress.merge(other, stored)
        assert failures() == {"01.1": 2, "01.2": 1}
    assert json.loads(stored.read_bytes())["format"] == 1


def test_the_fullest_file_still_opens(stored):
    full = progress.Progress()
    for exercise in range(400):
        for attempt in range(progress.MOST_FAILURES + 1):
            full.fail(f"00.{exercise}", f"{attempt:08}")
    progress._write(stored, full)
    assert set(failures().values()) == {progress.MOST_FAILURES}

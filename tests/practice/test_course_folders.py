"""The map, the handout and the exercises, in folders that a learner has changed or an older release made."""

import shutil
import subprocess
import sys

import nbformat
import pytest

import workbook
from workbook import WorkbookError, course, views
from workbook.commands.handout import pages
from workbook.practice.material import material

FIRST = "notebooks/01_converse_tool_use.ipynb"


@pytest.fixture
def folder(tmp_path):
    """The current folder, laid out as the first release did it: no manifest, and no data/lessons."""
    for name in ("notebooks", "data/cassettes", "data/samples"):
        shutil.copytree(course.SHIPPED / name, tmp_path / name)
    shutil.copy(course.SHIPPED / "data/models.toml", tmp_path / "data")
    (tmp_path / "data/scripts").mkdir()
    shutil.copy(course.lesson_folder("01") / "script.yaml", tmp_path / "data/scripts/01.yaml")
    assert course.root() == tmp_path
    return tmp_path


def test_an_older_folder_has_its_exercises_and_handout(folder):
    lesson = workbook.start("02")
    assert lesson.check(1, [1, 3, 5]).text == "Exercise 1: solved"
    assert "[1, 3, 5]" in lesson.solution(1).text
    assert course.select([]).keys() == course.lessons().keys()
    assert "Count the messages" in pages.answers(course.select(["2"])).html()


def test_a_folders_own_script_comes_before_the_shipped_one(folder):
    assert course.script("02") == course.SHIPPED / "data/lessons/02/script.yaml"
    assert course.script("01") == folder / "data/scripts/01.yaml"
    own = folder / "data/lessons/01/script.yaml"
    own.parent.mkdir(parents=True)
    own.touch()
    assert course.script("01") == own


def test_a_learners_own_notebook_is_not_a_lesson(folder):
    before = views.progress()
    notes = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# My notes")])
    for name in ("00_zzz.ipynb", "01_notes.ipynb", "99_ideas.ipynb"):
        nbformat.write(notes, folder / "notebooks" / name)
    assert views.progress() == before
    assert course.select(["00"])["00"].name == "00_start_here.ipynb"
    assert course.number_of("01_notes.ipynb") is None
    assert "My notes" not in pages.workbook(course.select(["01"])).html()


def test_a_duplicated_exercise_cell_adds_no_exercise(folder):
    before = views.progress()
    notebook = nbformat.read(FIRST, 4)
    copy = nbformat.v4.new_code_cell("lesson.check(1, text_of)", metadata={"tags": ["exercise"]})
    notebook.cells.append(copy)
    nbformat.write(notebook, FIRST)
    assert views.progress() == before


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"cells": 1}', b"\xff<<<<<<< HEAD"])
def test_a_damaged_notebook_leaves_the_map_whole_and_is_named_by_the_handout(folder, damage, monkeypatch):
    before = views.progress()
    (folder / FIRST).write_bytes(damage)
    assert views.progress() == before
    with pytest.raises(WorkbookError, match="01_converse_tool_use.ipynb is not a notebook"):
        pages.workbook(course.select(["01"]))

    monkeypatch.setattr(course, "SHIPPED", folder)  # As in a clone, where there is no other copy.
    assert course.title("01") == "01_converse_tool_use"


def test_a_missing_lesson_is_named_and_the_rest_work(folder):
    (folder / FIRST).unlink()
    text = views.progress().text
    assert "not in this folder: 01." in text
    assert "01 ·" not in text and "02 · The agent loop" in text
    assert "01" not in course.select([])
    with pytest.raises(WorkbookError, match="Lesson 01 is missing"):
        course.select(["1"])


def test_a_name_that_is_no_lesson_has_no_exercises():
    with pytest.raises(WorkbookError, match="'77' is not a lesson"):
        material("77")


@pytest.mark.parametrize(
    "code",
    [
        "workbook.views.progress()",
        "lesson = workbook.start('01'); lesson.check(1, ...); lesson.hint(1); lesson.quiz()",
        "from workbook.cassettes import scripts; assert scripts.load(workbook.course.script('01'))",
    ],
)
def test_the_first_lessons_never_wait_for_pydantics_classes(code, monkeypatch, tmp_path):
    progress = shutil.copy(course.SHIPPED / "tests/fixtures/progress-format-1.json", tmp_path)
    monkeypatch.setenv("WORKBOOK_PROGRESS", progress)
    assert "pydantic" not in modules_after(code)


def test_the_map_imports_no_check_and_no_sdk(monkeypatch):
    monkeypatch.setenv("WORKBOOK_PROGRESS", str(course.SHIPPED / "tests/fixtures/progress-format-1.json"))
    modules = modules_after("workbook.views.progress()")
    assert not modules & {"strands", "botocore", "openai", "ipywidgets"}
    assert not [name for name in modules if name.startswith("workbook.exercises.")]


def modules_after(code):
    program = f"import sys, workbook.views; {code}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())

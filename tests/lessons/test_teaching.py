"""The estimates, the agendas and the closing activity of docs/teaching.md."""

import ast
import re
from dataclasses import replace

import nbformat
import pytest

from tests.support import cells
from tools import agendas, minutes
from workbook import WorkbookError, course
from workbook.practice.material import material

PAGE = (course.SHIPPED / "docs/teaching.md").read_text(encoding="utf-8")
AGENDAS = agendas.read()
NAME_OR_KEY = re.compile(r'\w+(?=[(="])')
"""What is called, given as a keyword, or written in quotes."""
STEPS = {" ".join(step.cells()): step for agenda in AGENDAS for step in agenda.steps if step.lesson}
each_step = pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)


def as_taught(step):
    """The cells that a class reads, and those that it skips on its way to the exercises."""
    notebook = nbformat.read(course.notebooks()[step.lesson], 4).cells
    stop = place_of(step.until or "Exercises", notebook)
    return notebook[:stop], notebook[stop : place_of("Exercises", notebook)]


def place_of(heading, notebook):
    return next(place for place, cell in enumerate(notebook) if f"## {heading}" in cell.source.splitlines())


def code_in(notebook):
    """Its code cells, and the code in its prose."""
    parts = [[cell.source] if cell.cell_type == "code" else re.findall("`([^`]+)`", cell.source) for cell in notebook]
    return " ".join(piece for part in parts for piece in part)


def needed_but_skipped(step, number):
    """The names and keys in a solution that the lesson shows only in the code that the class skips."""
    read, skipped = as_taught(step)
    notebook = nbformat.read(course.notebooks()[step.lesson], 4)
    starter = cells.index_of(notebook, f"lesson.check({number},")
    known = code_in([*read, *notebook.cells[starter - 1 : starter + 1]])
    needed = set(NAME_OR_KEY.findall(material(step.lesson).exercise(number).solution()))
    return needed & set(NAME_OR_KEY.findall(code_in(skipped))) - set(re.findall(r"\w+", known))


def test_a_lesson_is_estimated_by_the_stated_rules(monkeypatch, tmp_path):
    prose, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    first = [prose("word " * 230 + "[link](a b c) | - |"), code(), code()]
    rest = [prose("## Later\n" + "word " * 119), prose("### Exercise 1: a\n" + "word " * 57), code(), prose("## Quiz")]
    nbformat.write(nbformat.v4.new_notebook(cells=first + rest), tmp_path / "00.ipynb")
    monkeypatch.setattr(course, "notebooks", lambda folder: {"00": tmp_path / "00.ipynb"})
    monkeypatch.setattr(minutes, "_sections", minutes._sections.__wrapped__)
    monkeypatch.setattr("workbook.practice.material.Exercise.solution", lambda self: "line\n\n" * 8)
    assert minutes.reading("00", until="Later") == 2 + 1
    assert minutes.reading("00") == 2 + 1 + 1 + len(material("00").questions)
    assert minutes.exercises("00", [1]) == 1 + 2 + 4


@pytest.mark.parametrize("agenda", AGENDAS, ids=lambda agenda: agenda.heading)
def test_an_agenda_fills_its_length_and_ends_with_the_learner_s_own_agent(agenda):
    assert sum(int(row[1]) for row in agenda.rows()) == agenda.minutes
    activities = [step.activity for step in agenda.steps]
    assert {"set-up", "break", "pairs"} <= set(activities)
    assert activities[-1] == "own agent"


@pytest.mark.parametrize(
    "step, fault",
    [
        (agendas.Step("02"), "take 1.. minutes"),
        (agendas.Step("04"), "lesson 04 needs 03 before it"),
        (agendas.Step("02", until="Gone"), "no heading 'Gone'"),
    ],
)
def test_an_agenda_that_cannot_be_taught_is_refused(step, fault):
    with pytest.raises(WorkbookError, match=fault):
        replace(AGENDAS[0], steps=[*AGENDAS[0].steps, step]).rows()


@each_step
def test_the_listed_exercises_need_no_name_that_is_taught_in_the_skipped_part(step):
    for number in step.exercises:
        assert not needed_but_skipped(step, number)


def test_an_exercise_on_the_skipped_part_is_noticed():
    assert "source" in needed_but_skipped(agendas.Step("03", until="An image in the prompt"), 1)


@pytest.mark.parametrize("step", [step for step in STEPS.values() if step.until], ids=lambda step: step.lesson)
def test_the_japanese_agenda_names_the_heading_of_the_japanese_lesson(step):
    english, japanese = (
        nbformat.read(course.notebooks(course.SHIPPED, lang)[step.lesson], 4).cells for lang in ("en", "ja")
    )
    place = place_of(step.until, english)
    headings = [re.findall(r"(?m)^## (.*)", notebook[place].source) for notebook in (english, japanese)]
    heading = dict(zip(*headings, strict=True))[step.until]
    page = (course.SHIPPED / "docs/ja/teaching.md").read_text(encoding="utf-8")
    assert f"| {'、'.join(map(str, step.exercises))} | {heading} |" in page


@pytest.mark.slow
@each_step
def test_the_listed_exercises_need_no_cell_that_is_skipped(notebook, step):
    read, _ = as_taught(step)
    for cell in read:
        if cell.cell_type == "code":
            notebook(cell.source)
    for number in step.exercises:
        starter = cells.source(step.lesson, f"lesson.check({number},")
        assert "NameError" not in notebook(starter) and not notebook.error
        notebook(material(step.lesson).exercise(number).solution())
        assert notebook(ast.unparse(cells.syntax(starter).body[-1])).endswith(f"Exercise {number}: solved")


def test_the_last_step_works_as_it_is_written(notebook):
    section = PAGE.partition("### The last step")[2].partition("\n## ")[0]
    code = section.partition("```python\n")[2].partition("```")[0]
    call, answer, failing_call = re.findall(r"such as\s+`([^`]*)`", section)
    playground = nbformat.read(course.SHIPPED / "notebooks/playground.ipynb", 4)
    notebook(playground.cells[1].source)
    shown = notebook(code, types=[call, answer])
    assert "You are the model." in shown
    assert f"result 1: 3\n 3 assistant {answer}" in shown
    assert "KeyError" in notebook(code, types=[failing_call, answer])

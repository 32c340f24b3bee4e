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
CUT_SHORT = {f"{step.lesson} {step.until}": step for agenda in AGENDAS for step in agenda.steps if step.until}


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


@pytest.mark.slow
@pytest.mark.parametrize("step", CUT_SHORT.values(), ids=CUT_SHORT)
def test_the_listed_exercises_need_no_cell_that_is_skipped(notebook, step):
    for cell in nbformat.read(course.notebooks()[step.lesson], 4).cells:
        if cell.cell_type == "code":
            notebook(cell.source)
        elif f"## {step.until}" in cell.source.splitlines():
            break
    for number in step.exercises:
        starter = cells.source(step.lesson, f"lesson.check({number},")
        notebook(starter)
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

"""The lists and counts that tools/generate.py writes, and the ids that must never move."""

import nbformat
import pytest

from tools import generate
from workbook import WorkbookError, course, views

STALE = "Run `uv run python -m tools.generate`."


def stored(name):
    return (course.SHIPPED / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", generate.GENERATED)
def test_a_generated_file_is_up_to_date(name):
    update = generate.GENERATED[name]
    assert update(stored(name)) == stored(name), STALE


def test_the_map_in_lesson_00_is_up_to_date():
    cells = nbformat.read(course.notebooks()["00"], 4).cells
    (cell,) = [cell for cell in cells if cell.cell_type == "code" and "views.progress()" in cell.source]
    assert cell.outputs[0].data["text/plain"] == views.progress().text, STALE


@pytest.mark.parametrize(
    "name, right, stale",
    [
        ("README.md", " Jupyter notebooks", "0 Jupyter notebooks"),
        ("README.md", " exercises are checked", "0 exercises are checked"),
        ("README.md", "[02 · The agent loop]", "[02 · Loops]"),
        ("data/course.toml", "reading_minutes = ", "reading_minutes = 1"),
        ("data/course.toml", "exercise_minutes = ", "exercise_minutes = 1"),
        ("docs/teaching.md", "| 0:10 | ", "| 0:10 | 1"),
        ("docs/live.md", "| 00 | 0.", "| 00 | 9."),
        ("docs/live.md", "about US$0.", "about US$9."),
        ("notebooks/00_start_here.ipynb", "| 03 to 07 |", "| 03 to 06 |"),
    ],
)
def test_stale_text_is_put_right(name, right, stale):
    text = stored(name)
    assert right in text
    assert generate.GENERATED[name](text.replace(right, stale)) == text


def test_a_table_that_cannot_be_found_is_an_error():
    with pytest.raises(WorkbookError, match=r"the table \| Part"):
        generate.readme(stored("README.md").replace("| You learn |", "| Topic |"))


def test_each_number_still_means_the_same_exercise_or_question():
    current = generate.current_ids()
    _, *lines = stored("tests/fixtures/permanent-ids.txt").splitlines()
    assert lines
    for line in lines:
        id_, _, name = line.rpartition(" ")
        assert current.get(id_) == name, f"Progress files know {id_} as {name}. Give a new one the next number."


def test_generating_adds_new_ids_and_never_accepts_a_renumbering():
    before = "exercise 01.1 describe_a_tool\n"
    after = generate.permanent_ids(before)
    assert after.startswith(before)
    assert after.count("exercise 01.1 ") == 1
    assert "exercise 01.3 find_the_hole\n" in after

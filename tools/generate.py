"""Rewrites every list and count of the lessons: `uv run python -m tools.generate`.

A test fails when this would change a file.
"""

import math
import re
import subprocess
import sys
from collections.abc import Callable
from itertools import groupby

import nbformat

from tools import agendas, costs, minutes
from workbook import WorkbookError, course
from workbook.files import write_atomically
from workbook.practice.material import material

COST_COLUMNS = 3
README_HEADS = ["Part", "Lesson", "You learn", "Minutes to read", "Minutes to solve"]
PARTS_HEADS = ["Part", "Lessons", "You learn to"]


def readme(text: str) -> str:
    lessons = course.lessons()
    exercises = sum(len(material(number).exercises) for number in lessons)
    text = with_figure(text, "", str(len(lessons)), " Jupyter notebooks")
    text = with_figure(text, "", str(exercises), " exercises are checked")
    rows = []
    previous_part = None
    for number, entry in lessons.items():
        part = "" if entry.part == previous_part else entry.part.title
        link = f"[{course.title(number)}](notebooks/{entry.file})"
        rows.append([part, link, entry.learn, str(minutes.reading(number)), str(minutes.exercises(number))])
        previous_part = entry.part
    return with_table(text, README_HEADS, rows)


def manifest(text: str) -> str:
    """The minutes are stored here, so that the map need not read every lesson and solution."""
    text = re.sub(r"(?m)^(reading|exercise)_minutes = .*\n", "", text)
    for number, entry in course.lessons().items():
        line = f'file = "{entry.file}"'
        stored = f"reading_minutes = {minutes.reading(number)}\nexercise_minutes = {minutes.exercises(number)}"
        text = replace_once(text, f"^{re.escape(line)}$", f"{line}\n{stored}", f"the line {line}")
    return text


def live_costs(text: str) -> str:
    dollars = {number: costs.of_lesson(number).dollars for number in course.lessons()}
    height = math.ceil(len(dollars) / COST_COLUMNS)
    rows: list[list[str]] = [[] for _ in range(height)]
    for index, number in enumerate(dollars):
        rows[index % height] += [number, f"{dollars[number]:.3f}"]
    text = with_table(text, ["Lesson", "US$"] * COST_COLUMNS, rows)
    return with_figure(text, "about US$", f"{sum(dollars.values()):.2f}", " for the course")


def timetables(text: str) -> str:
    for agenda in agendas.read():
        section = re.search(rf"(?ms)^### {re.escape(agenda.heading)}$.*?(?=^#)", text)
        if not section:
            raise WorkbookError(f"it must hold the heading {agenda.heading!r}")
        text = text.replace(section[0], with_table(section[0], agendas.HEADS, agenda.rows()))
    return text


def table_of_parts(text: str) -> str:
    """Lesson 00's table. The map under it is a cell's output, which `main` refreshes."""
    rows = []
    for part, entries in groupby(course.lessons().values(), key=lambda entry: entry.part):
        if part.learn:
            numbers = [entry.number for entry in entries]
            rows.append([part.title, span(numbers), part.learn])
    notebook = nbformat.reads(text, 4)
    cells = [cell for cell in notebook.cells if table_row(PARTS_HEADS) in cell.source]
    if len(cells) != 1:
        raise WorkbookError(f"one cell must hold the table {table_row(PARTS_HEADS)}, and {len(cells)} do")
    cells[0].source = with_table(cells[0].source, PARTS_HEADS, rows)
    return nbformat.writes(notebook) + "\n"


def permanent_ids(text: str) -> str:
    """Adds a line for each new id. No line is ever changed, so a test can see a renumbering."""
    pinned = {line.rpartition(" ")[0] for line in text.splitlines()}
    for id_, name in current_ids().items():
        if id_ not in pinned:
            text += f"{id_} {name}\n"
    return text


def current_ids() -> dict[str, str]:
    """Each name by its id, such as "exercise 01.2"."""
    names = {}
    for number in course.lessons():
        for exercise in material(number).exercises:
            names[f"exercise {exercise.id}"] = exercise.name
        for question in material(number).questions:
            names[f"question {question.id}"] = question.name
    return names


def span(numbers: list[str]) -> str:
    if len(numbers) <= 2:
        return ", ".join(numbers)
    return f"{numbers[0]} to {numbers[-1]}"


def with_figure(text: str, before: str, figure: str, after: str) -> str:
    """Replace the one number that stands between these words."""
    pattern = re.escape(before) + r"\d[\d.]*" + re.escape(after)
    return replace_once(text, pattern, before + figure + after, f'the words "{before}N{after}"')


def with_table(text: str, heads: list[str], rows: list[list[str]]) -> str:
    """Replace the one Markdown table that has these heads."""
    lines = [table_row(heads), "|" + "---|" * len(heads)]
    for row in rows:
        padding = [""] * (len(heads) - len(row))
        lines.append(table_row(row + padding))
    pattern = "^" + re.escape(table_row(heads)) + r"(\n\|.*)*"
    return replace_once(text, pattern, "\n".join(lines), f"the table {table_row(heads)}")


def table_row(cells: list[str]) -> str:
    row = "|"
    for cell in cells:
        row += f" {cell} |" if cell else " |"
    return row


def replace_once(text: str, pattern: str, new: str, what: str) -> str:
    text, count = re.subn(pattern, lambda _: new, text, flags=re.MULTILINE)
    if count != 1:
        raise WorkbookError(f"it must hold {what} once, not {count} times")
    return text


GENERATED: dict[str, Callable[[str], str]] = {
    "README.md": readme,
    "data/course.toml": manifest,
    "docs/live.md": live_costs,
    "docs/teaching.md": timetables,
    "notebooks/00_start_here.ipynb": table_of_parts,
    "tests/fixtures/permanent-ids.txt": permanent_ids,
}
"""For each file, the function that brings its text up to date."""


def main() -> None:
    for name, update in GENERATED.items():
        path = course.SHIPPED / name
        old = path.read_text(encoding="utf-8")
        try:
            new = update(old)
        except WorkbookError as error:
            sys.exit(f"{name} was not updated: {error}")
        if new != old:
            write_atomically(path, new)
            print(f"Updated {name}", flush=True)
    refreshed = subprocess.run([sys.executable, "-m", "workbook", "refresh", "00"], cwd=course.SHIPPED)
    sys.exit(refreshed.returncode)


if __name__ == "__main__":
    main()

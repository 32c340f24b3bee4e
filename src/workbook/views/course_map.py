"""The lessons, how far the learner has come in each, and what to do next."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from workbook import course, language, preference
from workbook.language import marked, tr
from workbook.practice import progress as stored
from workbook.practice.material import Exercise, material
from workbook.views import links
from workbook.views.base import View, grid, note, table


class Mark(StrEnum):
    SOLVED = "●"
    SOLUTION_SEEN = "◐"
    TO_DO = "○"


LEGEND = marked("● solved   ◐ solution seen, not solved yet   ○ to do")
ESTIMATES = marked("The minutes are estimates. Reading includes running the cells, and the quiz.")
HEADS = [marked("lesson"), marked("to read"), marked("to solve"), marked("exercises"), marked("quiz")]


@dataclass(frozen=True)
class Row:
    title: str
    notebook: Path
    entry: course.Entry
    marks: dict[int, Mark]
    """By the exercise's number."""
    right_answers: int


def progress() -> View:
    """Show which exercises you have solved, and where to go on."""
    if language.chosen is None:
        preference.choose()
    notes = []
    try:
        done = stored.load()
    except stored.Damaged as damage:
        done = stored.Progress()
        what_next = tr("It will be kept under another name when you next solve something.")
        notes.append(note(str(damage), what_next, tone="warn"))

    present = links.notebooks()
    missing = [number for number in course.lessons() if number not in present]
    if missing:
        what_next = tr(
            "`{command}` adds what a course folder lacks, and leaves your work as it is.", command=course.command()
        )
        title = tr("Lessons that are not in this folder: {lessons}.", lessons=", ".join(missing))
        notes.append(note(title, what_next, tone="warn"))

    rows = [_row(number, notebook, done) for number, notebook in present.items()]
    notes.append(note(_summary(rows), tr(LEGEND), tr(ESTIMATES)))
    lessons = _table(rows)
    text = lessons.text + "\n\n" + "\n".join(each.text for each in notes)
    html = lessons.html + "".join(each.html for each in notes)
    return View(text, html)


def _row(number: str, notebook: Path, done: stored.Progress) -> Row:
    lesson = material(number)
    return Row(
        title=course.title(number),
        notebook=notebook,
        entry=course.lessons()[number],
        marks={exercise.number: _mark(exercise, done) for exercise in lesson.exercises},
        right_answers=sum(question.id in done.answered for question in lesson.questions),
    )


def _mark(exercise: Exercise, done: stored.Progress) -> Mark:
    if exercise.id in done.solved:
        return Mark.SOLVED
    if exercise.id in done.solution_seen:
        return Mark.SOLUTION_SEEN
    return Mark.TO_DO


def _summary(rows: list[Row]) -> str:
    to_do = []
    for row in rows:
        for number, mark in row.marks.items():
            if mark != Mark.SOLVED:
                file = row.notebook.relative_to(course.root() / "notebooks").as_posix()
                to_do.append(tr("Next: exercise {number} in {file}.", number=number, file=file))
    total = sum(len(row.marks) for row in rows)
    onward = to_do[0] if to_do else tr("You have finished the course.")
    return tr("{solved} of {total} exercises solved. {onward}", solved=total - len(to_do), total=total, onward=onward)


def _table(rows: list[Row]) -> View:
    """In HTML, each title is a link to its notebook."""
    heads = [tr(head) for head in HEADS]
    plain = []
    linked = []
    for row in rows:
        times = [tr("{minutes} min", minutes=each) for each in (row.entry.reading_minutes, row.entry.exercise_minutes)]
        marks = " ".join(row.marks.values())
        quiz = tr("{count} right", count=row.right_answers) if row.right_answers else ""
        link = links.to(row.notebook, row.title)
        plain.append(dict(zip(heads, [row.title, *times, marks, quiz], strict=True)))
        linked.append([link, *times, marks, quiz])
    return View(table(plain).text, grid(heads, linked))

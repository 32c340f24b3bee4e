"""A row for each learner, and a mark for each exercise.

The marks are ASCII, because terminals disagree about the width of a character such as ●.
"""

from workbook import course
from workbook.columns import padded, width
from workbook.commands.classroom.reading import Learner
from workbook.language import tr
from workbook.practice.material import Exercise, material
from workbook.practice.progress import Progress

GAP = "  "
WIDEST_NAME = 24
"""A longer name gets a line of its own."""


def chart(learners: list[Learner], places: int) -> list[str]:
    """Only the lessons that someone has begun. Those that do not fit go in further tables."""
    lessons = [number for number in course.lessons() if any(_has_begun(each.done, number) for each in learners)]
    heads = [tr("learner"), tr("solved"), tr("failed")]
    name_places = min(max(map(width, [heads[0], *(each.name for each in learners)])), WIDEST_NAME)
    margins = [name_places, width(heads[1]), width(heads[2])]
    room = places - sum(margins) - 2 * len(GAP)
    between = " " if len(_in_bands(lessons, room, " ")) == 1 else ""
    exercises = {each.id for number in lessons for each in material(number).exercises}

    lines = []
    for position, band in enumerate(_in_bands(lessons, room, between)):
        numbers = [_numbers(lesson, between) for lesson in band]
        widths = margins + [len(each) for each in numbers]
        lines += [_row(["", "", "", *band], widths), _row([*heads, *numbers], widths)]
        for learner in learners:
            if position == 0 or any(_has_begun(learner.done, lesson) for lesson in band):
                marks = [_marks(learner.done, lesson, between) for lesson in band]
                lines.append(_row([learner.name, *_totals(learner.done, exercises), *marks], widths))
        lines.append("")
    return [*lines, *_legend()]


def _legend() -> list[str]:
    return [
        tr("# solved   . not tried   s solution seen, not solved yet"),
        tr("1 to 9: failed attempts, not solved yet   + ten or more"),
    ]


def _has_begun(done: Progress, lesson: str) -> bool:
    return any(_mark(done, exercise) != "." for exercise in material(lesson).exercises)


def _in_bands(lessons: list[str], room: int, between: str) -> list[list[str]]:
    bands: list[list[str]] = [[]]
    left = room
    for lesson in lessons:
        needed = len(GAP + _numbers(lesson, between))
        if needed > left and bands[-1]:
            bands.append([])
            left = room
        bands[-1].append(lesson)
        left -= needed
    return bands


def _numbers(lesson: str, between: str) -> str:
    last_digits = [str(exercise.number)[-1] for exercise in material(lesson).exercises]
    return padded(between.join(last_digits), len(lesson))


def _totals(done: Progress, exercises: set[str]) -> list[str]:
    failed = sum(len(answers) for id_, answers in done.failed.items() if id_ in exercises)
    return [str(len(done.solved & exercises)), str(failed)]


def _marks(done: Progress, lesson: str, between: str) -> str:
    return between.join(_mark(done, exercise) for exercise in material(lesson).exercises)


def _mark(done: Progress, exercise: Exercise) -> str:
    id_ = exercise.id
    if id_ in done.solved:
        return "#"
    failed = done.failures(id_)
    if failed:
        return str(failed) if failed < 10 else "+"
    return "s" if id_ in done.solution_seen else "."


def _row(cells: list[str], widths: list[int]) -> str:
    name, *rest = cells
    if width(name) > widths[0]:
        return name + "\n" + _row(["", *rest], widths)
    return GAP.join(padded(cell, places) for cell, places in zip(cells, widths, strict=True)).rstrip()

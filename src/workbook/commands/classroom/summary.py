"""Where most of a class is held up."""

from dataclasses import dataclass

from workbook import course
from workbook.columns import width
from workbook.commands.classroom.reading import Learner
from workbook.language import tr, tr_n
from workbook.practice.material import Exercise, material

MOST_PLACES = 5
INDENT = " " * len("01.2  ")


@dataclass(frozen=True)
class Hold:
    """An exercise, and the learners who have tried it and not solved it."""

    exercise: Exercise
    names: list[str]
    """Whoever has failed most often comes first."""
    attempts: int
    solved: int


def summary(learners: list[Learner], places: int) -> list[str]:
    exercises = [each for number in course.lessons() for each in material(number).exercises]
    holds = [_hold(exercise, learners) for exercise in exercises]
    holds = [hold for hold in holds if hold.names]
    holds.sort(key=lambda hold: (len(hold.names), hold.attempts), reverse=True)

    lines = [tr_n("{n} learner.", "{n} learners.", len(learners))]
    unknown = _unknown(learners, {exercise.id for exercise in exercises})
    if unknown:
        lines.append(
            tr("Exercises that are not in this version of the course, and are left out: {count}.", count=unknown)
        )
    if not holds:
        return [*lines, tr("Nobody is held up.")]
    lines.append(tr("Where most are held up:"))
    for hold in holds[:MOST_PLACES]:
        lines += _described(hold, places)
    return lines


def _hold(exercise: Exercise, learners: list[Learner]) -> Hold:
    id_ = exercise.id
    open_for = [each for each in learners if id_ not in each.done.solved]
    held = [each for each in open_for if each.done.failures(id_)]
    held.sort(key=lambda each: each.done.failures(id_), reverse=True)
    attempts = sum(each.done.failures(id_) for each in held)
    return Hold(exercise, [each.name for each in held], attempts, solved=len(learners) - len(open_for))


def _unknown(learners: list[Learner], known: set[str]) -> int:
    """An id from a file is counted, and never shown."""
    ids: set[str] = set()
    for learner in learners:
        ids.update(learner.done.solved, learner.done.solution_seen, learner.done.failed)
    return len(ids - known)


def _described(hold: Hold, places: int) -> list[str]:
    exercise = material(hold.exercise.lesson).translated().exercise(hold.exercise.number)
    counts = tr(
        "held up: {held}   their failed attempts: {attempts}   solved: {solved}",
        held=len(hold.names),
        attempts=hold.attempts,
        solved=hold.solved,
    )
    return [f"{exercise.id}  {exercise.title}", INDENT + counts, INDENT + _some(hold.names, places - len(INDENT))]


def _some(names: list[str], places: int) -> str:
    """As many as fit on a line, and at least one."""
    line = ", ".join(names)
    shown = min(len(names), places)
    while width(line) > places and shown > 1:
        shown -= 1
        line = tr("{names} and {count} more", names=", ".join(names[:shown]), count=len(names) - shown)
    return line

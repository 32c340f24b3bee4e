"""How a learner did in one lesson's exercises, and what to reread."""

import html
from collections import Counter
from enum import StrEnum

from workbook.language import marked, tr
from workbook.practice.material import Exercise
from workbook.practice.progress import Progress
from workbook.views import links
from workbook.views.base import View, escaped, grid, note, table

HEADS = [marked("exercise"), marked("result"), marked("lessons to reread"), marked("bug report")]


class Outcome(StrEnum):
    SOLVED = marked("solved")
    HELPED = marked("solved after seeing the solution")
    SEEN = marked("solution seen, not solved yet")
    OPEN = marked("not solved yet")


COUNTED_APART = {
    Outcome.HELPED: marked("Solved after seeing the solution: {count}."),
    Outcome.SEEN: marked("Solution seen, not solved yet: {count}."),
}


def result(exercises: list[Exercise], done: Progress, remarks: list[str]) -> View:
    heads = [tr(head) for head in HEADS]
    plain = []
    linked = []
    counts: Counter[Outcome] = Counter()
    for exercise in exercises:
        outcome = _outcome(exercise, done)
        counts[outcome] += 1
        title = f"{exercise.number}. {exercise.title}"
        reread = [] if outcome == Outcome.SOLVED else exercise.reread
        report = "" if outcome == Outcome.OPEN else exercise.report
        plain.append(dict(zip(heads, [title, tr(outcome.value), ", ".join(reread), report], strict=True)))
        lessons = ", ".join(_lesson_link(number) for number in reread)
        linked.append([escaped(title), tr(outcome.value), lessons, _report_link(report)])

    headline = tr(
        "{solved} of {total} solved without the solution.", solved=counts[Outcome.SOLVED], total=len(exercises)
    )
    apart = [tr(words, count=counts[each]) for each, words in COUNTED_APART.items() if counts[each]]
    tone = "good" if counts[Outcome.SOLVED] == len(exercises) else "info"
    summary = note(headline, *apart, *remarks, tone=tone)
    return View(f"{summary.text}\n\n{table(plain).text}", summary.html + grid(heads, linked))


def _outcome(exercise: Exercise, done: Progress) -> Outcome:
    seen = exercise.id in done.solution_seen
    if exercise.id in done.solved:
        return Outcome.HELPED if seen else Outcome.SOLVED
    return Outcome.SEEN if seen else Outcome.OPEN


def _lesson_link(number: str) -> str:
    notebook = links.notebooks().get(number)
    if notebook is None:
        return escaped(number)
    return links.to(notebook, number)


def _report_link(address: str) -> str:
    if not address:
        return ""
    words = address.removeprefix("https://github.com/")
    return f'<a href="{html.escape(address)}">{escaped(words)}</a>'

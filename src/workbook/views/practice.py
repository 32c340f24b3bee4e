"""A lesson's exercises and quiz as the learner meets them: verdicts, hints, solutions and choices."""

from collections import Counter
from functools import cache, partial
from typing import Any, NamedTuple

lazy from ipywidgets import Button, ButtonStyle, HBox, Layout, VBox, Widget

from workbook.errors import WorkbookError
from workbook.language import marked, tr
from workbook.practice import attempts, progress
from workbook.practice.judging import State
from workbook.practice.material import Choice, Exercise, Material, Question, material
from workbook.views.base import View, framed, note, panel, prose
from workbook.views.result import result


class Label(NamedTuple):
    words: str
    tone: str


LABELS: dict[State, Label] = {
    "solved": Label(marked("Exercise {number}: solved"), "good"),
    "wrong": Label(marked("Exercise {number}: not yet"), "warn"),
    "unstarted": Label(marked("Exercise {number}: not started"), "calm"),
}
IN_THIS_KERNEL = progress.Progress()
"""What the learner has done since the kernel started, whether or not it could be saved."""


class Practice:
    """What is behind `lesson.check`, `hint`, `solution`, `quiz` and `result`."""

    def __init__(self, lesson: str) -> None:
        self._in_english = material(lesson)
        self._hints_given: Counter[int] = Counter()

    @property
    def _material(self) -> Material:
        return self._in_english.translated()

    def check(self, number: int, answer: Any) -> View:
        exercise = self._material.exercise(number)
        verdict = exercise.judge(answer)
        solved = verdict.state == "solved"
        remarks = _record("solved", exercise.id) if solved else []
        if verdict.state == "wrong":
            remarks = _record_failure(exercise, answer)
        label = LABELS[verdict.state]
        shown = note(tr(label.words, number=number), *remarks, tone=label.tone, verbatim=verdict.detail)
        return View(shown.text, shown.html, partial(_verdict_widget, exercise, shown, solved))

    def hint(self, number: int) -> View:
        exercise = self._material.exercise(number)
        self._hints_given[number] += 1
        position = min(self._hints_given[number], len(exercise.hints))
        return _hint(exercise, position)

    def solution(self, number: int) -> View:
        return _solution(self._material.exercise(number))

    def quiz(self) -> View:
        questions = self._material.questions
        text = "\n\n".join(_question_text(question) for question in questions)
        html = "\n".join(_question_html(question) for question in questions)
        return View(text, html, partial(_quiz_widget, questions))

    def result(self) -> View:
        done, remarks = _done()
        return result(self._material.exercises, done, remarks)


@cache
def practice(lesson: str) -> Practice:
    """One for each lesson, so that the hints go on from where they were when the first cell is run again."""
    return Practice(lesson)


def _record(kind: progress.Kind, id_: str) -> list[str]:
    """Add to the learner's progress. Returns the lines that they should be shown about it."""
    IN_THIS_KERNEL.by_kind()[kind].add(id_)
    remark = progress.add(kind, id_)
    return [remark] if remark else []


def _record_failure(exercise: Exercise, answer: Any) -> list[str]:
    """An instructor's view of the class counts these. Trying things out on a solved exercise is no failure."""
    done, _ = _done()
    if exercise.id in done.solved or not attempts.is_reached(exercise, done.solved):
        return []
    fingerprint = attempts.fingerprint(exercise, answer)
    remark = progress.add_failure(exercise.id, fingerprint) if fingerprint else ""
    return [remark] if remark else []


def _done() -> tuple[progress.Progress, list[str]]:
    """The stored progress together with this kernel's, and the lines that the learner should be shown about it."""
    try:
        done = progress.load()
    except WorkbookError as error:
        return IN_THIS_KERNEL, [tr("Only what you did since the kernel started is counted: {error}", error=error)]
    done.update(IN_THIS_KERNEL)
    return done, []


def _hint(exercise: Exercise, position: int) -> View:
    title = tr("Hint {position} of {total}", position=position, total=len(exercise.hints))
    return note(title, exercise.hints[position - 1])


def _solution(exercise: Exercise) -> View:
    source = exercise.solution()
    done, _ = _done()
    # Comparing a finished answer with ours takes nothing away from it.
    remarks = [] if exercise.id in done.solved else _record("solution_seen", exercise.id)
    return note(tr("One solution"), *remarks, tone="calm", verbatim=source)


def _verdict_widget(exercise: Exercise, verdict: View, solved: bool) -> Widget:
    hints: list[View] = []
    solution: View | None = None
    help_panel = panel()

    def redraw() -> None:
        html = "".join(hint.html for hint in hints)
        if solution:
            html += solution.html
        help_panel.value = framed(html)

    def show_hint(_: Button) -> None:
        if len(hints) < len(exercise.hints):
            hints.append(_hint(exercise, len(hints) + 1))
        redraw()

    def show_solution(_: Button) -> None:
        nonlocal solution
        solution = _solution(exercise)
        redraw()

    hint_button = Button(description=tr("Hint"))
    hint_button.on_click(show_hint)
    solution_button = Button(description=tr("Solution"))
    solution_button.on_click(show_solution)
    buttons = [solution_button] if solved else [hint_button, solution_button]
    return VBox([panel(verdict.html), HBox(buttons), help_panel])


def _question_text(question: Question) -> str:
    lines = [f"{question.number}. {question.text}"]
    for choice in question.choices:
        lines.append(f"   {choice.letter}) {choice.text}")
    return "\n".join(lines)


def _question_html(question: Question) -> str:
    lines = [_heading(question)]
    for choice in question.choices:
        lines.append(f"{choice.letter}) {prose(choice.text)}")
    return f"<p>{'<br>'.join(lines)}</p>"


def _heading(question: Question) -> str:
    return f"<b>{question.number}. {prose(question.text)}</b>"


def _quiz_widget(questions: list[Question]) -> Widget:
    # A layout and a style are widgets too, so all the choices share these.
    button_layout = Layout(width="36px", flex="none")
    button_style = ButtonStyle()
    row_layout = Layout(align_items="center")

    boxes = []
    for question in questions:
        explanation = panel()
        rows = []
        for choice in question.choices:
            button = Button(description=choice.letter, layout=button_layout, style=button_style)
            button.on_click(partial(_choose, question, choice, explanation))
            rows.append(HBox([button, panel(prose(choice.text))], layout=row_layout))
        heading = panel(_heading(question))
        boxes.append(VBox([heading, *rows, explanation], layout={"margin": "0 0 12px 0"}))
    return VBox(boxes)


def _choose(question: Question, choice: Choice, explanation: Widget, button: Button) -> None:
    if choice.letter == question.right:
        button.button_style = "success"
        remarks = _record("answered", question.id)
        shown = note(tr("Right."), choice.explanation, *remarks, tone="good")
    else:
        button.button_style = "warning"
        shown = note(tr("Not {letter}.", letter=choice.letter), choice.explanation, tone="warn")
    explanation.value = framed(shown.html)

"""The slides: for each lesson its aim, diagrams, first exercise, first question, rules and discussion prompt."""

from collections.abc import Iterator
from pathlib import Path

from bs4 import Tag

from workbook import course
from workbook.commands.handout import excerpts, fitting, pairs
from workbook.commands.handout.documents import NAME, Deck, Slide, tagline
from workbook.commands.handout.fitting import FOR_A_TASK, FOR_LARGE_TYPE
from workbook.commands.handout.markup import children, parsed, sentences
from workbook.commands.handout.pages import heading_of
from workbook.language import tr
from workbook.practice.material import Question, material
from workbook.views.base import escaped, prose


def deck(chosen: dict[str, Path], english: dict[str, Path]) -> Deck:
    slides = [Slide("", "cover", NAME, f"<p>{escaped(tagline())}</p>")]
    for number, path in chosen.items():
        slides += _of_lesson(number, excerpts.of(path, english[number]))
    return Deck([*slides, *_for_pairs()])


def _of_lesson(number: str, found: excerpts.Excerpts) -> Iterator[Slide]:
    """In the notebook's order, so that the rules do not answer the question before it is asked."""
    topic = course.title(number)
    lesson = material(number).translated()
    yield from _slides(topic, "aim", escaped(topic), _in_large_type(found.aim))
    for figure in found.figures:
        yield Slide(topic, "diagram", escaped(tr("Diagram")), str(figure))
    yield from _slides(topic, "exercise", heading_of(lesson.exercises[0]), _exercise(found.task, found.starter))
    yield from _quiz(topic, lesson.questions[0])
    yield from _slides(topic, "rules", escaped(tr("Rules to remember")), _in_large_type(found.rules))
    if lesson.discussion:
        prompt = sentences(_blocks(f"<p>{prose(lesson.discussion)}</p>")[0])
        yield from _slides(topic, "discussion", escaped(tr("Discussion")), _in_large_type(prompt))


def _exercise(task: list[Tag], starter: str = "") -> list[str]:
    """The starter begins a new slide, unless there is room for all of it under the task."""
    words = fitting.pieces_of(task, FOR_A_TASK)
    code = fitting.code(starter, FOR_A_TASK) if starter else []
    if fitting.fit_together(words + code, FOR_A_TASK):
        return fitting.shared_out(words + code, FOR_A_TASK)
    return fitting.shared_out(words, FOR_A_TASK) + fitting.shared_out(code, FOR_A_TASK)


def _quiz(topic: str, question: Question) -> Iterator[Slide]:
    asked = f"<p><b>{prose(question.text)}</b></p>"
    choices = "".join(f"<li>{prose(choice.text)}</li>" for choice in question.choices)
    yield Slide(topic, "question", escaped(tr("Quiz")), f"{asked}<ol>{choices}</ol>")
    for place, choice in enumerate(question.choices, 1):
        if choice.letter == question.right:
            answer = f'{asked}<ol start="{place}"><li>{prose(choice.text)}</li></ol><p>{prose(choice.explanation)}</p>'
            yield Slide(topic, "answer", escaped(tr("The answer is {letter}", letter=choice.letter)), answer)


def _for_pairs() -> Iterator[Slide]:
    page = pairs.read()
    topic = page.opening.heading
    yield from _slides(topic, "aim", escaped(topic), _in_large_type(page.opening.blocks))
    for step in page.steps:
        yield from _slides(topic, "step", escaped(step.heading), _exercise(step.blocks))


def _in_large_type(blocks: list[Tag]) -> list[str]:
    return fitting.shared_out(fitting.pieces_of(blocks, FOR_LARGE_TYPE), FOR_LARGE_TYPE)


def _slides(topic: str, kind: str, heading: str, bodies: list[str]) -> Iterator[Slide]:
    for place, html in enumerate(bodies, 1):
        count = f" <small>({place}/{len(bodies)})</small>" if len(bodies) > 1 else ""
        yield Slide(topic, kind, heading + count, html)


def _blocks(html: str) -> list[Tag]:
    return children(parsed(html))

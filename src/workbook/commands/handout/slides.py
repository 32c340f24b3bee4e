"""The slides: for each lesson its aim, diagrams, exercises, first question, rules and discussion prompt."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from bs4 import Tag

from workbook import course
from workbook.commands.handout import activities, excerpts, figures, fitting
from workbook.commands.handout.documents import NAME, Deck, Slide, tagline
from workbook.commands.handout.fitting import FOR_LARGE_TYPE, FOR_PLAIN_TYPE
from workbook.commands.handout.markup import children, parsed, sentences
from workbook.commands.handout.pages import heading_of
from workbook.language import tr
from workbook.practice.material import Question, material
from workbook.views.base import escaped, prose

LINES_OF_A_STUB = 3


def deck(chosen: dict[str, Path], english: dict[str, Path]) -> Deck:
    slides = [Slide("", "cover", NAME, f"<p>{escaped(tagline())}</p>")]
    for number, path in chosen.items():
        slides += _of_lesson(number, excerpts.of(path, english[number]))
    for activity in activities.in_order():
        slides += _of_activity(activity)
    return Deck(slides)


def _of_lesson(number: str, found: excerpts.Excerpts) -> Iterator[Slide]:
    """In the notebook's order, so that the rules do not answer the question before it is asked."""
    topic = course.title(number)
    lesson = material(number).translated()
    yield from _slides(topic, "aim", escaped(topic), _in_large_type(found.background, found.aim))
    for figure in found.figures:
        yield from _slides(topic, "diagram", figure.heading, figures.views_of(figure.image))
    for task in found.tasks:
        heading = heading_of(lesson.exercise(task.number))
        yield from _slides(topic, "exercise", heading, _in_plain_type(task.blocks, task.starter))
    yield from _quiz(topic, lesson.questions[0])
    yield from _slides(topic, "rules", escaped(tr("Rules to remember")), _in_plain_type(found.rules))
    if lesson.discussion:
        prompt = sentences(_blocks(f"<p>{prose(lesson.discussion)}</p>")[0])
        yield from _slides(topic, "discussion", escaped(tr("Discussion")), _in_large_type(prompt))


def _quiz(topic: str, question: Question) -> Iterator[Slide]:
    asked = f"<p><b>{prose(question.text)}</b></p>"
    choices = "".join(f"<li>{prose(choice.text)}</li>" for choice in question.choices)
    yield Slide(topic, "question", escaped(tr("Quiz")), f"{asked}<ol>{choices}</ol>")
    for place, choice in enumerate(question.choices, 1):
        if choice.letter == question.right:
            answer = f'{asked}<ol start="{place}"><li>{prose(choice.text)}</li></ol><p>{prose(choice.explanation)}</p>'
            yield Slide(topic, "answer", escaped(tr("The answer is {letter}", letter=choice.letter)), answer)


def _of_activity(activity: activities.Activity) -> Iterator[Slide]:
    topic = activity.opening.heading
    yield from _slides(topic, "aim", escaped(topic), _in_large_type(activity.opening.blocks))
    for step in activity.steps:
        yield from _slides(topic, "step", escaped(step.heading), _in_plain_type(step.blocks))


def _in_large_type(*parts: list[Tag]) -> list[str]:
    return fitting.in_turn([fitting.pieces_of(blocks, FOR_LARGE_TYPE) for blocks in parts], FOR_LARGE_TYPE)


def _in_plain_type(blocks: list[Tag], starter: str = "") -> list[str]:
    """A starter gets one slide of its own at most, and only if it has code to study. Learners have it anyway."""
    runs = groupby(blocks, key=lambda block: block.name == "pre")
    parts = [fitting.pieces_of(list(run), FOR_PLAIN_TYPE) for _, run in runs]
    without = fitting.in_turn(parts, FOR_PLAIN_TYPE)
    if not starter:
        return without
    slides = fitting.in_turn([*parts, fitting.code(starter, FOR_PLAIN_TYPE, "starter")], FOR_PLAIN_TYPE)
    allowed = 1 if len(starter.splitlines()) > LINES_OF_A_STUB else 0
    return slides if len(slides) <= len(without) + allowed else without


def _slides(topic: str, kind: str, heading: str, bodies: list[str]) -> Iterator[Slide]:
    """A lesson's title gets no count, because it is also the lesson's entry in the PDF's outline."""
    is_counted = len(bodies) > 1 and kind != "aim"
    for place, html in enumerate(bodies, 1):
        count = f" <small>({place}/{len(bodies)})</small>" if is_counted else ""
        yield Slide(topic, kind, heading + count, html)


def _blocks(html: str) -> list[Tag]:
    return children(parsed(html))

"""The instructor's notes, which go with the slides and are not projected."""

from collections.abc import Iterable, Iterator
from html import escape

from workbook import course
from workbook.commands.handout import activities, feedback, mistakes, pages
from workbook.commands.handout.documents import Book, Chapter, Deck, Slide
from workbook.commands.handout.markup import parsed
from workbook.language import tr
from workbook.practice.material import Exercise, Material, WrongAnswer, material
from workbook.views.base import code, escaped, prose

MARKS = {"wrong": "✗", "right": "✓", "same": " ", "gap": "⋮"}
"""These tell the lines apart on a printer with no colour."""


def book(numbers: Iterable[str], deck: Deck) -> Book:
    chapters = [_of_lesson(number, deck) for number in numbers]
    chapters += [_of_activity(activity, deck) for activity in activities.in_order()]
    return Book(tr("Instructor's notes"), chapters, _preface())


def _preface() -> str:
    paragraphs = [
        tr("Do not project these notes. They give answers away, including those of the exam."),
        tr(
            "The wrong answers were written to test the checks. They are likely mistakes, "
            "but nobody has counted them in a class."
        ),
        tr(
            "When a learner is stuck, read the message under their cell, and find it here. "
            "In a message, … stands for a value that depends on the case or on their code."
        ),
        tr(
            "In the code, ✗ marks the lines of a wrong answer, and ✓ marks what a right answer has in their place. "
            "A wrong answer that is not like the solution is shown whole, with ✗ on every line, "
            "and the solution is printed above it."
        ),
    ]
    return "".join(f"<p>{escaped(paragraph)}</p>" for paragraph in paragraphs)


def _of_lesson(number: str, deck: Deck) -> Chapter:
    title = course.title(number)
    lesson = material(number).translated()
    slides = deck.numbered(title)
    rows = [_row(place, _label(slide), _advice(slide, lesson)) for place, slide in slides.items()]
    pieces = [f"<h1>{escaped(title)}</h1>", _table(rows), f"<h2>{escaped(tr('Common wrong answers'))}</h2>"]
    for exercise in lesson.exercises:
        pieces += _wrong_answers(exercise)
    return Chapter(f"lesson-{number}", title, "\n".join(pieces))


def _of_activity(activity: activities.Activity, deck: Deck) -> Chapter:
    title = activity.opening.heading
    rows = [_row(place, _label(slide), slide.html) for place, slide in deck.numbered(title).items()]
    pieces = [f"<h1>{escaped(title)}</h1>", _table(rows), *map(str, activity.notes)]
    return Chapter(activity.id, title, "\n".join(pieces))


def _table(rows: list[str]) -> str:
    return f'<table class="slides">{"".join(rows)}</table>'


def _row(number: int, label: str, html: str) -> str:
    return f"<tr><td><b>{escaped(tr('Slide {number}', number=number))}</b><br>{label}</td><td>{html}</td></tr>"


def _label(slide: Slide) -> str:
    labels = {"aim": tr("Aim"), "diagram": tr("Diagram")}
    return escaped(labels[slide.kind]) if slide.kind in labels else slide.heading


def _advice(slide: Slide, lesson: Material) -> str:
    """What the instructor needs and the slide does not show. For the other slides, their words."""
    question = lesson.questions[0]
    if slide.kind == "diagram":
        return "".join(f"<p>{escaped(str(image.get('alt', '')))}</p>" for image in parsed(slide.html).select("img"))
    if slide.kind == "exercise":
        return f"<p>{escaped(tr('Walk around while they work. Common wrong answers are listed below.'))}</p>"
    if slide.kind == "question":
        return f"<p>{prose(question.text)}</p>"
    if slide.kind == "answer":
        return pages.explained_choices(question)
    return slide.html


def _wrong_answers(exercise: Exercise) -> Iterator[str]:
    """They are filed under what the check says, because that is what the instructor sees on a learner's screen."""
    yield f"<h3>{pages.heading_of(exercise)}</h3>"
    yield from map(pages.hint, exercise.hints[:1])
    filed: dict[str, list[str]] = {}
    needs_the_solution = False
    for wrong in exercise.wrong_answers():
        lines = mistakes.shown(exercise, wrong)
        needs_the_solution |= all(line.kind == "wrong" for line in lines)
        filed.setdefault(_told(exercise, wrong), []).append(_lines(wrong.name, lines))
    if needs_the_solution:
        yield _lines(tr("The solution"), mistakes.solution(exercise))
    for told, answers in filed.items():
        yield f'<div class="told">{told}</div>{"".join(answers)}'


def _told(exercise: Exercise, wrong: WrongAnswer) -> str:
    paragraphs = []
    for each in feedback.told(exercise, wrong):
        lines = [prose(tr("Case: {case}", case=each.case))] if each.case else []
        if each.message:
            lines.append(f"<b>{prose(each.message)}</b>")
        paragraphs.append(f"<p>{'<br>'.join(lines)}</p>")
    if not paragraphs:
        return f"<p>{escaped(tr('The message includes:'))} <b>{code(wrong.told)}</b></p>"
    return f"<p><i>{escaped(tr('or'))}</i></p>".join(paragraphs)


def _lines(name: str, lines: list[mistakes.Line]) -> str:
    html = [f'<span class="{line.kind}"><b>{MARKS[line.kind]}</b>{escape(line.text)}</span>' for line in lines]
    return f'<pre class="answer"><small>{escape(name)}</small>{"".join(html)}</pre>'

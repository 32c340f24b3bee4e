"""The two books for learners: the lessons, and the answers."""

from pathlib import Path

from workbook import course
from workbook.commands.handout import cells
from workbook.commands.handout.documents import Book, Chapter
from workbook.commands.handout.markup import markdown, python
from workbook.commands.handout.standalone import standing_alone
from workbook.language import tr
from workbook.practice.material import Exercise, Question, material
from workbook.views.base import escaped, prose

APPENDICES = ("glossary", "credits")


def workbook(chosen: dict[str, Path]) -> Book:
    ids = {path.name: f"lesson-{number}" for number, path in chosen.items()}
    ids |= {f"{name}.md": name for name in APPENDICES}
    chapters = []
    for number, path in chosen.items():
        with cells.opened(path) as notebook:
            html = "\n".join(map(cells.as_html, notebook))
            chapters.append(_chapter(ids[path.name], course.title(number), html, path.parent, ids))
    docs = course.SHIPPED / course.edition("docs")
    for name in APPENDICES:
        text = (docs / f"{name}.md").read_text(encoding="utf-8")
        title = text.partition("\n")[0].removeprefix("# ")
        chapters.append(_chapter(name, title, markdown(text), docs, ids))
    return Book(tr("Lessons and exercises"), chapters)


def _chapter(id_: str, title: str, html: str, folder: Path, ids: dict[str, str]) -> Chapter:
    soup = standing_alone(html, folder, ids)
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "wide"}))
    return Chapter(id_, title, str(soup))


def answers(chosen: dict[str, Path]) -> Book:
    chapters = []
    for number, path in chosen.items():
        title = course.title(number)
        lesson = material(number).translated()
        pieces = [f"<h1>{escaped(title)}</h1>", *map(_hints_and_solution, lesson.exercises)]
        with cells.opened(path) as notebook:
            folded = [python(cell.source) for cell in notebook if cells.is_folded(cell)]
        if folded:
            pieces += [f"<h3>{escaped(tr('The folded cells'))}</h3>", *folded]
        pieces += map(_answered, lesson.questions)
        chapters.append(Chapter(f"lesson-{number}", title, "\n".join(pieces)))
    return Book(tr("Hints and answers"), chapters)


def heading_of(exercise: Exercise) -> str:
    return prose(tr("Exercise {number}: {title}", number=exercise.number, title=exercise.title))


def hint(text: str) -> str:
    return f"<p><i>{escaped(tr('Hint:'))}</i> {prose(text)}</p>"


def _hints_and_solution(exercise: Exercise) -> str:
    pieces = [f"<h3>{heading_of(exercise)}</h3>", *map(hint, exercise.hints), python(exercise.solution())]
    return "\n".join(pieces)


def _answered(question: Question) -> str:
    heading = escaped(tr("Question {number}", number=question.number))
    return f'<div class="question"><h3>{heading}</h3><p>{prose(question.text)}</p>{explained_choices(question)}</div>'


def explained_choices(question: Question) -> str:
    pieces = []
    for choice in question.choices:
        verdict = escaped(tr("Right.") if choice.letter == question.right else tr("No."))
        pieces.append(f"<p>{choice.letter}) {prose(choice.text)} <b>{verdict}</b> {prose(choice.explanation)}</p>")
    return "".join(pieces)

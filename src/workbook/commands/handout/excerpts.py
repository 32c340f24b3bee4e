"""The parts of a lesson that go on slides. They are found by position, which is the same in every language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import takewhile
from pathlib import Path

from bs4 import Tag
from nbformat import NotebookNode

from workbook.commands.handout import cells
from workbook.commands.handout.markup import children, parsed, sentences
from workbook.commands.handout.standalone import standing_alone
from workbook.errors import WorkbookError
from workbook.language import tr

# English: these are looked for in the English notebook, and the best comes first.
SIGNS_OF_THE_AIM = ("by the end", "in this lesson", "at the end")
CHECK = re.compile(r"^lesson\.check\((\d+)", re.MULTILINE)


@dataclass(frozen=True)
class Figure:
    heading: str
    """The HTML of the heading that it stands under."""
    image: Tag


@dataclass(frozen=True)
class Task:
    number: int
    blocks: list[Tag]
    starter: str


@dataclass(frozen=True)
class Excerpts:
    background: list[Tag]
    """The paragraphs before the aim, which often refers to them."""
    aim: list[Tag]
    """A paragraph for each sentence."""
    figures: list[Figure]
    tasks: list[Task]
    rules: list[Tag]


def of(path: Path, english: Path) -> Excerpts:
    with cells.opened(english) as notebook:
        place_of_aim = _place_of_aim(_opening(notebook))
        count_of_rules = _count_of_rules(_recap(notebook))
    with cells.opened(path) as notebook:
        opening = _alone(_opening(notebook), path.parent)
        return Excerpts(
            background=opening[: place_of_aim or 0],
            aim=_aim(opening, place_of_aim),
            figures=list(_figures(notebook, path.parent)),
            tasks=list(_tasks(notebook, path.parent)),
            rules=_alone(_recap(notebook)[:count_of_rules], path.parent),
        )


def _alone(blocks: list[Tag], folder: Path) -> list[Tag]:
    return children(standing_alone("".join(map(str, blocks)), folder, {}))


def _prose(notebook: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in notebook if cell.cell_type == "markdown"]


def _blocks(notebook: list[NotebookNode]) -> list[Tag]:
    """The headings, paragraphs, lists and tables of all the Markdown cells."""
    return children(parsed("".join(map(cells.as_html, _prose(notebook)))))


def _opening(notebook: list[NotebookNode]) -> list[Tag]:
    paragraphs = [block for block in _blocks(_prose(notebook)[:1]) if block.name == "p"]
    if not paragraphs:
        raise WorkbookError(tr("The slides need a paragraph under the title that gives the lesson's aim."))
    return paragraphs


def _place_of_aim(paragraphs: list[Tag]) -> int | None:
    for sign in SIGNS_OF_THE_AIM:
        for place, paragraph in enumerate(paragraphs):
            if sign in paragraph.text.lower():
                return place
    return None


def _aim(paragraphs: list[Tag], place: int | None) -> list[Tag]:
    """If no paragraph gives an aim, the first sentence stands for it."""
    return sentences(paragraphs[0])[:1] if place is None else sentences(paragraphs[place])


def _figures(notebook: list[NotebookNode], folder: Path) -> Iterator[Figure]:
    heading = ""
    for block in _blocks(notebook):
        if block.name in ("h1", "h2", "h3"):
            heading = block.decode_contents()
        for image in block.select("img"):
            yield Figure(heading, _alone([image], folder)[0])


def _tasks(notebook: list[NotebookNode], folder: Path) -> Iterator[Task]:
    """A task is all that a learner sees between its heading and its starter."""
    html = ""
    for cell in notebook:
        if cell.cell_type == "markdown":
            html += cells.as_html(cell)
        elif cells.is_exercise(cell):
            _, heading, task = html.rpartition("</h3>")
            check = CHECK.search(cell.source)
            if not (heading and check):
                raise WorkbookError(tr("The slides need a ### heading above each exercise, and its check in its cell."))
            yield Task(int(check[1]), children(standing_alone(task, folder, {})), cells.starter(cell))
            html = ""
        elif cell.cell_type == "code" and not cells.is_folded(cell):
            html += f"<pre>{escape(cell.source)}</pre>"


def _recap(notebook: list[NotebookNode]) -> list[Tag]:
    """It follows the quiz. This is all that comes under its heading."""
    quizzes = [place for place, cell in enumerate(notebook) if re.match(r"lesson\.quiz\(", cell.source)]
    endings = _prose(notebook[quizzes[-1] :]) if quizzes else []
    for cell in reversed(endings):
        blocks = _blocks([cell])
        if len(blocks) > 1 and blocks[0].name == "h2":
            return blocks[1:]
    raise WorkbookError(tr("The slides need a Recap, in a cell of its own after the quiz."))


def _count_of_rules(recap: list[Tag]) -> int:
    """They end at the paragraph that links to another lesson. A translation may split that paragraph in two."""
    return 1 + len(list(takewhile(lambda block: block.name == "p" and not block.a, recap[1:])))

"""The parts of a lesson that go on slides. They are found by position, which is the same in every language."""

import re
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Excerpts:
    aim: list[Tag]
    """A paragraph for each sentence."""
    figures: list[Tag]
    task: list[Tag]
    """Of the first exercise, as the starter is."""
    starter: str
    rules: list[Tag]


def of(path: Path, english: Path) -> Excerpts:
    with cells.opened(english) as notebook:
        place_of_aim = _place_of_aim(_opening(notebook))
    with cells.opened(path) as notebook:

        def alone(blocks: list[Tag]) -> list[Tag]:
            return children(standing_alone("".join(map(str, blocks)), path.parent, {}))

        exercise = next(filter(cells.is_exercise, notebook), None)
        if exercise is None:
            raise WorkbookError(tr('The slides need a cell with the tag "exercise".'))
        return Excerpts(
            aim=alone(_aim(_opening(notebook), place_of_aim)),
            figures=alone([image for block in _blocks(notebook) for image in block.select("img")]),
            task=alone(_task(notebook[: notebook.index(exercise)])),
            starter=cells.starter(exercise),
            rules=alone(_rules(notebook)),
        )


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


def _task(before_the_starter: list[NotebookNode]) -> list[Tag]:
    blocks = _blocks(before_the_starter)
    headings = [place for place, block in enumerate(blocks) if block.name == "h3"]
    if not headings:
        raise WorkbookError(tr("The slides need a ### heading above the first exercise."))
    return blocks[headings[-1] + 1 :]


def _rules(notebook: list[NotebookNode]) -> list[Tag]:
    """The Recap follows the quiz. Its rules end where it begins to point to other lessons."""
    quizzes = [place for place, cell in enumerate(notebook) if re.match(r"lesson\.quiz\(", cell.source)]
    endings = _prose(notebook[quizzes[-1] :]) if quizzes else []
    for cell in reversed(endings):
        blocks = _blocks([cell])
        if len(blocks) > 1 and blocks[0].name == "h2":
            return [blocks[1], *takewhile(lambda block: block.name == "p" and not block.a, blocks[2:])]
    raise WorkbookError(tr("The slides need a Recap, in a cell of its own after the quiz."))

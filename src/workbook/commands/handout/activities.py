"""What a class does outside the lessons: the exercise for pairs, and an agent of one's own."""

from dataclasses import dataclass

from bs4 import Tag

from workbook import course
from workbook.commands.handout.markup import children, markdown, parsed


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: list[Tag]


@dataclass(frozen=True)
class Activity:
    id: str
    opening: Section
    steps: list[Section]
    notes: list[Tag]
    """For the instructor."""


def in_order() -> list[Activity]:
    return [pairs(), own_agent()]


def pairs() -> Activity:
    """Each section of its page is a slide, except the last."""
    opening, *steps, notes = _sections("data/slides", "pairs.md")
    return Activity("pairs", opening, steps, notes.blocks)


def own_agent() -> Activity:
    """The last step of every agenda. It is the first section of the teaching page that has Python code."""
    sections = _sections("docs", "teaching.md")
    section = next(each for each in sections if any(block.select("code.language-python") for block in each.blocks))
    shown = [block for block in section.blocks if block.name != "p"]
    notes = [block for block in section.blocks[1:] if block.name == "p"]
    return Activity("own-agent", Section(section.heading, []), [Section(section.heading, shown)], notes)


def _sections(folder: str, name: str) -> list[Section]:
    path = course.SHIPPED / course.edition(folder) / name
    sections: list[Section] = []
    for block in children(parsed(markdown(path.read_text(encoding="utf-8")))):
        if block.name in ("h1", "h2", "h3"):
            sections.append(Section(block.text, []))
        else:
            sections[-1].blocks.append(block)
    return sections

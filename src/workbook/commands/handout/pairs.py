"""The exercise for pairs. Each section of its page is a slide, except the last, which is for the instructor."""

from dataclasses import dataclass

from bs4 import Tag

from workbook import course
from workbook.commands.handout.markup import children, markdown, parsed


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: list[Tag]


@dataclass(frozen=True)
class Pairs:
    opening: Section
    steps: list[Section]
    notes: Section


def read() -> Pairs:
    path = course.SHIPPED / course.edition("data/slides") / "pairs.md"
    sections: list[Section] = []
    for block in children(parsed(markdown(path.read_text(encoding="utf-8")))):
        if block.name in ("h1", "h2"):
            sections.append(Section(block.text, []))
        else:
            sections[-1].blocks.append(block)
    return Pairs(sections[0], sections[1:-1], sections[-1])

"""The two kinds of document, a book and a deck of slides. Each is one page of HTML that needs nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader
from pygments.formatters import HtmlFormatter

from workbook import language
from workbook.language import tr

TEMPLATES = Environment(loader=PackageLoader("workbook.commands.handout"), autoescape=True)
NAME = "Bedrock Tools Workbook"
"""Every document's title begins with this, in each language and release. It tells our files from others."""


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    html: str


@dataclass(frozen=True)
class Book:
    subtitle: str
    chapters: list[Chapter]
    preface: str = ""

    def html(self, page_numbers: Mapping[str, int] | None = None) -> str:
        return _rendered("book.html", self.subtitle, book=self, pages=page_numbers or {}, contents=tr("Contents"))


@dataclass(frozen=True)
class Slide:
    topic: str
    """The title of its lesson, or of the exercise for pairs."""
    kind: str
    heading: str
    html: str


@dataclass(frozen=True)
class Deck:
    slides: list[Slide]

    def html(self) -> str:
        return _rendered("slides.html", tr("Slides"), slides=self.slides)

    def numbered(self, topic: str) -> dict[int, Slide]:
        return {number: slide for number, slide in enumerate(self.slides, 1) if slide.topic == topic}


def tagline() -> str:
    return tr("LLM tool use with Amazon Bedrock and Strands Agents")


def _rendered(template: str, subtitle: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(
        name=NAME,
        tagline=tagline(),
        subtitle=subtitle,
        lang=language.current(),
        colours=HtmlFormatter().get_style_defs(".highlight"),
        **values,
    )

"""Markdown and code as HTML."""

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

LINES_KEPT_TOGETHER = 40
"""Longer code may go on over the page. To keep it whole would leave pages almost empty."""
markdown = MarkdownIt("commonmark").enable("table").render


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def children(tag: Tag) -> list[Tag]:
    return [child for child in tag.children if isinstance(child, Tag)]


def python(source: str) -> str:
    is_long = source.count("\n") >= LINES_KEPT_TOGETHER
    return highlight(source, PythonLexer(), HtmlFormatter(cssclass="highlight long" if is_long else "highlight"))


def python_lines(source: str) -> list[str]:
    """Each line's HTML by itself. A string of several lines keeps its colour in all of them."""
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).removesuffix("\n").split("\n")

"""Markdown and code as HTML."""

import re
from html import escape

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

LINES_KEPT_TOGETHER = 40
"""Longer code may go on over the page. To keep it whole would leave pages almost empty."""
END_OF_SENTENCE = re.compile(r"(?:(?<=[a-z)][.?])|(?<=^[.?])) (?=[A-Z])|(?<=。)(?![」）])")
markdown = MarkdownIt("commonmark").enable("table").render


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def children(tag: Tag) -> list[Tag]:
    return [child for child in tag.children if isinstance(child, Tag)]


def sentences(paragraph: Tag) -> list[Tag]:
    """A paragraph for each sentence, which is easier to read from far away."""
    html = ""
    for child in paragraph.children:
        html += str(child) if isinstance(child, Tag) else END_OF_SENTENCE.sub("</p><p>", escape(child.text, False))
    return [each for each in children(parsed(f"<p>{html}</p>")) if each.text.strip()]


def python(source: str) -> str:
    is_long = source.count("\n") >= LINES_KEPT_TOGETHER
    return highlight(source, PythonLexer(), HtmlFormatter(cssclass="highlight long" if is_long else "highlight"))


def python_lines(source: str) -> list[str]:
    """Each line's HTML by itself. A string of several lines keeps its colour in all of them."""
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).removesuffix("\n").split("\n")

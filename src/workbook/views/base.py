"""The view itself, and the pieces of HTML that all views are made of.

All text passes through `escaped`. Text takes the theme's colour, and the accents suit both themes. The
structure is plain tables and tags, because GitHub drops every style.
"""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from textwrap import indent
from typing import Any
from unicodedata import east_asian_width

LONGEST = 1500
TONES = {"info": "#2186de", "good": "#3d9c42", "warn": "#f57c00", "bad": "#e0413c", "calm": "#9e9e9e"}
CELL = "text-align:left;vertical-align:top;padding:4px 10px"


@dataclass(frozen=True, repr=False)
class View:
    """Shown by a cell, or by `print`. A running JupyterLab shows the widget, if there is one."""

    text: str
    html: str
    widget: Callable[[], Any] | None = None

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        live = self.widget()._repr_mimebundle_() if self.widget else {}
        return live | {"text/plain": self.text, "text/html": framed(self.html)}

    def display(self) -> None:
        from IPython.display import display

        display(self)


def framed(inside: str) -> str:
    """The classes keep MathJax from reading a pair of dollar signs as a formula."""
    style = "color:var(--jp-content-font-color1,inherit);line-height:1.45;overflow-wrap:anywhere"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{inside}</div>'


def panel(inside: str = "") -> Any:
    """A widget that shows our HTML as a cell's output would."""
    from ipywidgets import HTML

    return HTML(framed(inside), _dom_classes=["jp-RenderedHTMLCommon"], **_panel_looks())


@cache
def _panel_looks() -> dict[str, Any]:
    """A layout and a style are widgets too. Sharing them makes a third as many."""
    from ipywidgets import Layout
    from ipywidgets.widgets.widget_string import HTMLStyle

    return {"layout": Layout(), "style": HTMLStyle()}


def clipped(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else f"{text[:longest]}… ({len(text) - longest:,} more characters)"


def escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def code(text: str) -> str:
    return f'<code style="white-space:pre-wrap">{escaped(text)}</code>'


def block(text: str) -> str:
    return f'<pre style="white-space:pre-wrap;word-break:normal;margin:6px 0">{html.escape(text, quote=False)}</pre>'


def prose(text: str) -> str:
    """Our own sentences, in which `backticks` mark code."""
    return "".join(code(piece) if n % 2 else escaped(piece) for n, piece in enumerate(text.split("`")))


def box(inside: str, tone: str) -> str:
    return f'<div style="border-left:4px solid {TONES[tone]};padding:4px 12px;margin:4px 0">{inside}</div>'


def note(title: str, *lines: str, tone: str = "info", verbatim: str = "") -> View:
    inside = "<br>".join([f"<b>{prose(title)}</b>", *map(prose, lines)]) + (block(verbatim) if verbatim else "")
    return View("\n".join(filter(None, [title, *lines, verbatim])), box(inside, tone))


def grid(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are HTML already."""
    lines = [_row("th", heads)] * bool(heads) + [_row("td", row) for row in rows]
    style = "table-layout:auto;margin:4px 0;font-size:inherit;overflow-wrap:break-word"
    return f'<table style="{style}">\n' + "\n".join(lines) + "\n</table>"


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="{CELL}">{cell}</{tag}>' for cell in cells) + "</tr>"


def hanging(label: str, text: str) -> str:
    """Plain text after a label, with its further lines under its first."""
    return label + indent(text, " " * len(label)).removeprefix(" " * len(label))


def table(rows: Iterable[Mapping[str, Any]]) -> View:
    """A table with a row for each dict and a column for each key."""
    listed = list(rows)
    heads = list(dict.fromkeys(name for row in listed for name in row))
    cells = [
        [str(head) for head in heads],
        *([clipped(str(row.get(head, ""))) for head in heads] for row in listed),
    ]
    flat = [[" ".join(cell.split()) for cell in row] for row in cells]
    widths = [min(60, max(map(_width, column))) for column in zip(*flat, strict=True)]
    lines = ["  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)) for row in flat]
    as_html = [[escaped(cell) for cell in row] for row in cells]
    return View("\n".join(line.rstrip() for line in lines), grid(as_html[0], as_html[1:]))


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)

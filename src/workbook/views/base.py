"""The view itself, and the pieces of HTML that all views are made of.

All text becomes HTML through `escaped` or `block`. Text takes the theme's colour, and the accents suit both
themes. The structure is plain tables and tags, because GitHub drops every style.

Outputs are saved and shared, so no view shows a credential. A `View` takes them out of all that it holds. A
credential that has been cut short or escaped can no longer be found, so those steps take them out first.
"""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

lazy from IPython.display import display
lazy from ipywidgets import HTML, Layout, VBox
lazy from ipywidgets.widgets.widget_string import HTMLStyle

from workbook import columns, language
from workbook.columns import hanging as hanging
from workbook.language import tr
from workbook.redaction import without_credentials

LONGEST = 1500
WIDEST_COLUMN = 60
TONES = {"info": "#2186de", "good": "#3d9c42", "warn": "#f57c00", "bad": "#e0413c", "calm": "#9e9e9e"}
CELL = "text-align:left;vertical-align:top;padding:4px 10px"
FRAME_CLASSES = "tex2jax_ignore mathjax_ignore"
"""These keep MathJax from reading a pair of dollar signs as a formula."""
WIDGET = "application/vnd.jupyter.widget-view+json"
WHEN_ITS_KERNEL_IS_GONE = """<style>
.workbook-live:not(.jupyter-widgets-disconnected) > .workbook-asleep {display: none}
.workbook-live.jupyter-widgets-disconnected :is(button, textarea, .widget-slider) {opacity: .4; pointer-events: none}
.workbook-live.jupyter-widgets-disconnected::before,
.workbook-live .jupyter-widgets-disconnected::before {display: none}
</style>"""


@dataclass(frozen=True, repr=False)
class View:
    """Shown by a cell, or by `print`. A running JupyterLab shows the widget, if there is one."""

    text: str
    html: str
    widget: Callable[[], Any] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", without_credentials(self.text))
        object.__setattr__(self, "html", without_credentials(self.html))

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        live = _saying_when_asleep(self.widget())._repr_mimebundle_() if self.widget else {}
        return live | {"text/plain": self.text, "text/html": framed(self.html)}

    def display(self) -> None:
        display(self)


def framed(inside: str) -> str:
    """A browser draws kanji in their Japanese forms only if it is told the language."""
    lang = "" if language.current() == "en" else f' lang="{language.current()}"'
    style = "color:var(--jp-content-font-color1,inherit);line-height:1.45;overflow-wrap:anywhere"
    return f'<div class="{FRAME_CLASSES}"{lang} style="{style}">{inside}</div>'


def language_of(frame: str) -> language.Language:
    """The language in which `framed` made this HTML."""
    opening_tag = frame.partition(">")[0]
    return "ja" if ' lang="ja"' in opening_tag else "en"


def asleep() -> str:
    words = tr("This is from an earlier run. To use its controls, run the cells above, and then this one.")
    return framed(f"<small><i>{words}</i></small>")


def _saying_when_asleep(widget: Any) -> Any:
    """After a restart the page keeps a widget, and its buttons do nothing. JupyterLab marks it with a class."""
    line = HTML(WHEN_ITS_KERNEL_IS_GONE + asleep(), _dom_classes=["workbook-asleep"], **_panel_looks())
    return VBox([widget, line], _dom_classes=["workbook-live"], layout=_panel_looks()["layout"])


def panel(inside: str = "") -> Any:
    """A widget that shows our HTML as a cell's output would."""
    return HTML(framed(inside), _dom_classes=["jp-RenderedHTMLCommon"], **_panel_looks())


@cache
def _panel_looks() -> dict[str, Any]:
    """A layout and a style are widgets too. Sharing them makes a third as many."""
    return {"layout": Layout(), "style": HTMLStyle()}


def clipped(text: str, longest: int = LONGEST) -> str:
    text = without_credentials(text)
    if len(text) <= longest:
        return text
    return tr("{start}… ({count:,} more characters)", start=text[:longest], count=len(text) - longest)


def _as_html(text: str) -> str:
    return html.escape(without_credentials(text), quote=False)


def escaped(text: str) -> str:
    return _as_html(text).replace("\n", "<br>")


def code(text: str) -> str:
    return f'<code style="white-space:pre-wrap">{escaped(text)}</code>'


def block(text: str) -> str:
    return f'<pre style="white-space:pre-wrap;word-break:normal;margin:6px 0">{_as_html(text)}</pre>'


def prose(text: str) -> str:
    """Our own sentences, in which `backticks` mark code."""
    pieces = []
    for number, piece in enumerate(text.split("`")):
        between_backticks = number % 2 == 1
        pieces.append(code(piece) if between_backticks else escaped(piece))
    return "".join(pieces)


def box(inside: str, tone: str) -> str:
    return f'<div style="border-left:4px solid {TONES[tone]};padding:4px 12px;margin:4px 0">{inside}</div>'


def note(title: str, *lines: str, tone: str = "info", verbatim: str = "") -> View:
    text = "\n".join(line for line in [title, *lines, verbatim] if line)
    inside = f"<b>{prose(title)}</b>"
    for line in lines:
        inside += f"<br>{prose(line)}"
    if verbatim:
        inside += block(verbatim)
    return View(text, box(inside, tone))


def grid(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are HTML already."""
    lines = [_row("td", row) for row in rows]
    if heads:
        lines.insert(0, _row("th", heads))
    style = "table-layout:auto;margin:4px 0;font-size:inherit;overflow-wrap:break-word"
    return f'<table style="{style}">\n' + "\n".join(lines) + "\n</table>"


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="{CELL}">{cell}</{tag}>' for cell in cells) + "</tr>"


def table(rows: Iterable[Mapping[str, Any]], *, highlight: str | Iterable[str] = ()) -> View:
    """A table with a row for each dict and a column for each key.

    A cell stands out if its whole text is `highlight`, or one of several: `highlight=["FAIL", "ERROR"]`.
    """
    alarming = {highlight} if isinstance(highlight, str) else set(highlight)
    listed = list(rows)
    keys = _keys_of(listed)
    heads = [str(key) for key in keys]
    body = []
    for row in listed:
        body.append([clipped(str(row.get(key, ""))) for key in keys])
    html_body = []
    for cells in body:
        html_body.append([_alarm(cell) if cell in alarming else escaped(cell) for cell in cells])
    return View(_in_columns([heads, *body]), grid(_each_escaped(heads), html_body))


def _alarm(text: str) -> str:
    red = TONES["bad"]
    style = f"border:2px solid {red};background:{red}40;border-radius:4px;padding:1px 6px;white-space:nowrap"
    return f'<b style="{style}">{escaped(text)}</b>'


def _keys_of(rows: list[Mapping[str, Any]]) -> list[str]:
    """Each key once, in the order in which they first appear."""
    merged: dict[str, Any] = {}
    for row in rows:
        merged.update(row)
    return list(merged)


def _each_escaped(cells: list[str]) -> list[str]:
    return [escaped(cell) for cell in cells]


def _in_columns(rows: list[list[str]]) -> str:
    """Plain text with a line for each row. A cell that is too wide pushes the rest of its row along."""
    lines = [""] * len(rows)
    for column in zip(*rows, strict=True):
        cells = [on_one_line(cell) for cell in column]
        widest = max(columns.width(cell) for cell in cells)
        width = min(widest, WIDEST_COLUMN)
        for number, cell in enumerate(cells):
            lines[number] += columns.padded(cell, width) + "  "
    return "\n".join(line.rstrip() for line in lines)


def on_one_line(text: str) -> str:
    return " ".join(text.split())

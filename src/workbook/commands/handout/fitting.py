"""Sharing text and code out among slides, so that none overflows and the type is never made smaller.

This needs no browser, so the HTML and the PDF have the same slide numbers everywhere. Sizes are estimates that
err on the large side. They are in ems of a slide's text, and follow templates/slides.html.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from unicodedata import east_asian_width

from bs4 import Tag

from workbook.commands.handout.markup import children, parsed, python_lines

LINE, CODE_LINE = 1.4, 1.25
GAP = 0.6
INDENT = 1.3
SMALL = 0.86
"""The size of code blocks and tables, which are only among plain type."""
LETTER, CODE_LETTER = 0.5, 0.61
RAGGED = 0.92
"""How much of a line is filled, when words are kept whole."""


@dataclass(frozen=True)
class Room:
    width: float
    height: float


FOR_PLAIN_TYPE = Room(41.1, 18.7)
FOR_LARGE_TYPE = Room(30, 13.6)
"""The same space, when the text is larger."""


@dataclass(frozen=True)
class Piece:
    """What is never split: a paragraph, a list's item, a table's row or a line of code."""

    html: str
    height: float
    opening: str = ""
    """Neighbours with the same opening share it and the closing, such as the <ul> and </ul> of a list."""
    closing: str = ""
    frame: float = 0
    """The height that the opening and the closing add."""


def pieces_of(blocks: list[Tag], room: Room) -> list[Piece]:
    return [piece for block in blocks for piece in _split(block, room)]


def _split(block: Tag, room: Room) -> Iterator[Piece]:
    if block.name == "pre":
        yield from code(block.text, room)
    elif block.name == "table":
        head, *rows = block.select("tr")
        for row in rows:
            yield Piece(str(row), _row_height(row, room), f"<table>{head}", "</table>", _row_height(head, room) + GAP)
    elif block.name in ("ul", "ol"):
        for number, item in enumerate(children(block), int(str(block.get("start", "1")))):
            html = f'<li value="{number}">{item.decode_contents()}</li>'
            yield Piece(html, _height(item, room.width - INDENT), f"<{block.name}>", f"</{block.name}>")
    else:
        yield Piece(str(block), _height(block, room.width - INDENT if block.name == "blockquote" else room.width))


def code(source: str, room: Room, kind: str = "example") -> list[Piece]:
    """Code of one kind does not share its box with code of another."""
    opening = f'<pre class="highlight {kind}">'
    pieces = []
    for html in python_lines(source):
        lines = max(1, ceil(_width(parsed(f"<pre>{html}</pre>").text, CODE_LETTER) * SMALL / (room.width - 1.2)))
        pieces.append(Piece(f"{html}\n", lines * CODE_LINE * SMALL, opening, "</pre>", 2 * GAP))
    return pieces


def shared_out(pieces: list[Piece], room: Room) -> list[str]:
    """The HTML of as few slides as will hold the pieces, each about as full as the others."""
    height = room.height
    slides = _filled(pieces, height)
    while height > LINE and len(evener := _filled(pieces, height - 0.5)) == len(slides):
        slides, height = evener, height - 0.5
    return [_joined(slide) for slide in slides]


def in_turn(parts: list[list[Piece]], room: Room) -> list[str]:
    """The HTML of slides that keep each part whole, unless it is too large for a slide of its own."""
    groups: list[list[Piece]] = []
    for part in parts:
        if groups and _total(groups[-1] + part) <= room.height:
            groups[-1] += part
        else:
            groups.append(list(part))
    return [html for group in groups for html in shared_out(group, room)]


def _filled(pieces: list[Piece], height: float) -> list[list[Piece]]:
    slides: list[list[Piece]] = []
    for piece in pieces:
        if slides and _total([*slides[-1], piece]) <= height:
            slides[-1].append(piece)
        else:
            slides.append([piece])
    return slides


def _runs(pieces: list[Piece]) -> list[list[Piece]]:
    return [list(run) for _, run in groupby(pieces, key=lambda piece: piece.opening)]


def _total(pieces: list[Piece]) -> float:
    return sum(piece.height for piece in pieces) + sum(run[0].frame for run in _runs(pieces))


def _joined(pieces: list[Piece]) -> str:
    return "".join(run[0].opening + "".join(piece.html for piece in run) + run[0].closing for run in _runs(pieces))


def _height(block: Tag, width: float) -> float:
    return _lines(block, width) * LINE + GAP


def _row_height(row: Tag, room: Room) -> float:
    """A table's columns are equally wide."""
    columns = children(row)
    width = room.width / SMALL / len(columns) - 1
    return max(_lines(column, width) for column in columns) * LINE * SMALL + GAP


def _lines(block: Tag, width: float) -> int:
    needed = 0.0
    for text in block.find_all(string=True):
        needed += _width(text, CODE_LETTER if text.find_parent("code") else LETTER)
    return max(1, ceil(needed / (width * RAGGED)))


def _width(text: str, letter: float) -> float:
    return sum(1 if east_asian_width(character) in ("W", "F", "A") else letter for character in text)

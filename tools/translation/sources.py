"""The English that each catalog must translate."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt

from workbook import course, language
from workbook.practice.material import material

ROOT = course.SHIPPED
PACKAGE = language.CATALOGS.parent
MARKERS = {"tr": 1, "marked": 1, "tr_n": 2}
"""How many of each function's first arguments are messages."""
PAGES = ("cassettes", "credits", "glossary", "live", "local-model", "playing", "python", "settings", "teaching")
"""What learners and instructors read in docs/. The other pages are for maintainers."""
PLAYGROUND = ROOT / "notebooks" / "playground.ipynb"
PAIRS = ROOT / "data" / "slides" / "pairs.md"


@dataclass(frozen=True)
class Piece:
    english: str | tuple[str, str]
    """Two forms for a message that depends on a number."""
    kind: str
    """One of "prose", "figure", "practice" and "message"."""


@dataclass(frozen=True)
class Source:
    name: str
    catalog: Path
    pieces: Callable[[], Iterator[Piece]]
    original: Path | None = None
    """The notebook or page of which a Japanese copy is made."""


def everything() -> dict[str, Source]:
    """By name: a lesson's number, "playground", a page such as "glossary", or a folder such as "workbook.views"."""
    found = []
    for number, path in course.notebooks(ROOT).items():
        found.append(Source(number, course.lesson_folder(number) / "ja.po", partial(_of_lesson, number, path), path))
    for path in [PLAYGROUND, PAIRS, ROOT / "README.md", *(ROOT / "docs" / f"{page}.md" for page in PAGES)]:
        pieces = partial(_of_notebook if path == PLAYGROUND else _of_page, path)
        found.append(Source(path.stem, ROOT / "data" / "translations" / f"{path.stem}.ja.po", pieces, path))
    for folder in sorted(path.parent for path in PACKAGE.rglob("__init__.py")):
        name = ".".join(folder.relative_to(PACKAGE.parent).parts)
        found.append(Source(name, language.CATALOGS / f"{name}.ja.po", partial(_of_folder, folder)))
    return {source.name: source for source in found}


def figures_in(notebook: Path) -> list[Path]:
    """The Mermaid source of each figure that the notebook shows."""
    names = re.findall(r"\]\((figures/\w+)\.svg\)", notebook.read_text(encoding="utf-8"))
    return [notebook.parent / f"{name}.mmd" for name in names]


def blocks(page: str) -> list[str]:
    """A page's headings, paragraphs, lists, tables and code, each whole."""
    lines = page.splitlines()
    tokens = MarkdownIt("commonmark").enable("table").parse(page)
    spans = [token.map for token in tokens if token.level == 0 and token.map]
    return ["\n".join(lines[first:last]).strip("\n") for first, last in spans]


def is_bare_code(block: str) -> bool:
    """Code stays as it is, unless it has a comment or is a command."""
    return block.startswith("```") and not re.search(r"(?m)(^| )# |^```sh", block)


def _of_lesson(number: str, notebook: Path) -> Iterator[Piece]:
    yield from _of_notebook(notebook)
    texts: list[str] = []
    material(number).reworded(lambda text: texts.append(text) or text)
    yield from (Piece(text, "practice") for text in texts if text)
    yield from _of_python(course.lesson_folder(number) / "checks.py")


def _of_notebook(path: Path) -> Iterator[Piece]:
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "markdown":
            yield Piece(cell.source, "prose")
    for figure in figures_in(path):
        yield Piece(figure.read_text(encoding="utf-8").strip(), "figure")


def _of_page(path: Path) -> Iterator[Piece]:
    for block in blocks(path.read_text(encoding="utf-8")):
        if not is_bare_code(block):
            yield Piece(block, "prose")


def _of_folder(folder: Path) -> Iterator[Piece]:
    for path in sorted(folder.glob("*.py")):
        yield from _of_python(path)


def _of_python(path: Path) -> Iterator[Piece]:
    """Babel's own extractor misses a call inside an f-string, or inside another call's arguments."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        forms = [form.value for form in messages_of(call)]
        if forms:
            yield Piece(forms[0] if len(forms) == 1 else tuple(forms), "message")


def name_of(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""


def messages_of(call: ast.Call) -> list[ast.Constant]:
    return [each for each in call.args[: MARKERS.get(name_of(call), 0)] if isinstance(each, ast.Constant)]

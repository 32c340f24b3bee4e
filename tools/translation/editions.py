"""The Japanese copy of a notebook, a figure or a page."""

import os
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.translation import catalogs, sources
from tools.translation.sources import ROOT, Source
from workbook.commands.refresh import outputs
from workbook.commands.refresh.kernels import kernel, run_aside

LINK = re.compile(r"(?s)```.*?```|`[^`\n]*`|\]\((?!https?:)(?P<file>[^)#\s]*)(?:#(?P<anchor>[^)\s]+))?\)")
START = re.compile(r'(workbook\.start\("\w+")')


def place_of(original: Path) -> Path:
    if original.name == "README.md":
        return original.with_name("README.ja.md")
    if original.parent.name == "figures":
        return original.parents[1] / "ja" / "figures" / original.name
    return original.parent / "ja" / original.name


def texts(source: Source) -> dict[Path, str]:
    """A page, or the figures of a notebook, by where each belongs."""
    assert source.original
    japanese = catalogs.translations(catalogs.read(source))
    if source.original.suffix == ".ipynb":
        drawn = {path: path.read_text(encoding="utf-8").strip() for path in sources.figures_in(source.original)}
        return {place_of(path): japanese.get(text, text) + "\n" for path, text in drawn.items()}
    blocks = sources.blocks(source.original.read_text(encoding="utf-8"))
    page = "\n\n".join(japanese.get(block, block) for block in blocks) + "\n"
    return {place_of(source.original): _relinked(page, source.original)}


def notebook(source: Source) -> NotebookNode:
    """It still holds the English outputs."""
    assert source.original
    japanese = catalogs.translations(catalogs.read(source))
    book = nbformat.read(source.original, 4)
    for cell in book.cells:
        if cell.cell_type == "markdown":
            cell.source = _relinked(japanese.get(cell.source, cell.source), source.original)
    first = next(cell for cell in book.cells if cell.cell_type == "code")
    first.source = START.sub(r'\1, lang="ja"', first.source)
    return book


def run(book: NotebookNode, path: Path) -> None:
    """Replace the outputs by replaying the lesson in the folder of `path`. Its cassette is only read."""
    with kernel(path) as client:
        client.nb = book
        run_aside(client, "__import__('workbook.kernel.session').kernel.session.seal()")
        for index, cell in enumerate(book.cells):
            client.execute_cell(cell, index)
    outputs.settle(book)


def _relinked(markdown: str, original: Path) -> str:
    """Catalogs keep the English links. Each leads to the Japanese copy if there is one, or else to the same file."""
    translated = {source.original: source for source in sources.everything().values()}
    translated_readme = place_of(ROOT / "README.md")

    def relink(link: re.Match[str]) -> str:
        if link["file"] is None:
            return link[0]
        target = (original.parent / link["file"]).resolve() if link["file"] else original
        anchor = link["anchor"]
        if target in translated:
            anchor = anchor and _anchors(translated[target])[anchor]
            target = place_of(target)
        elif target.parent.name == "figures" or place_of(target).exists():
            target = place_of(target)
        elif target == translated_readme:  # The link to the other language.
            target = ROOT / "README.md"
        file = Path(os.path.relpath(target, place_of(original).parent)).as_posix() if link["file"] else ""
        return f"]({file}#{anchor})" if anchor else f"]({file})"

    return LINK.sub(relink, markdown)


def _anchors(page: Source) -> dict[str, str]:
    """The anchor of each Japanese heading, by that of the English one."""
    japanese = catalogs.translations(catalogs.read(page))
    headings = [str(piece.english) for piece in page.pieces() if str(piece.english).startswith("#")]
    return {anchor_of(heading): anchor_of(japanese.get(heading, heading)) for heading in headings}


def anchor_of(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lstrip("# ").lower()).replace(" ", "-")

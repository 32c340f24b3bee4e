"""A notebook's cells as HTML."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode

from workbook.commands.handout.markup import markdown, parsed, python
from workbook.errors import WorkbookError
from workbook.language import tr
from workbook.views.base import block, escaped

LINES_TO_WRITE_ON = 9
FROM_THE_CHECK_ON = re.compile(r"\s*^lesson\.check\(.*", re.MULTILINE | re.DOTALL)
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


@contextmanager
def opened(path: Path) -> Iterator[list[NotebookNode]]:
    """Gives the cells. Whatever fails while they are read or used, the error names the notebook."""
    name = _name_in_the_course(path)
    try:
        yield nbformat.read(path, 4).cells
    except WorkbookError as error:
        raise WorkbookError(f"{name}: {error}") from None
    except (ValueError, TypeError, AttributeError, LookupError, nbformat.ValidationError) as error:
        message = tr("{notebook} is not a notebook that can be read: {error}", notebook=name, error=error)
        raise WorkbookError(message) from None


def _name_in_the_course(path: Path) -> str:
    """The file that is read is a temporary copy, so its whole path would not help."""
    folder = path.parent if path.parent.name == "notebooks" else path.parent.parent
    return path.relative_to(folder.parent).as_posix()


def is_exercise(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "exercise" in cell.metadata.get("tags", [])


def is_folded(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and cell.metadata.get("jupyter", {}).get("source_hidden", False)


def starter(cell: NotebookNode) -> str:
    """An exercise's code without its check, which is of no use on paper."""
    return FROM_THE_CHECK_ON.sub("", cell.source)


def as_html(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return _with_pasted_images(markdown(cell.source), cell.get("attachments", {}))
    if is_exercise(cell):
        return _exercise(cell)
    if cell.cell_type == "code":
        source = _folded() if is_folded(cell) else python(cell.source)
        return "\n".join([source, *map(_framed, cell.outputs)])
    return ""


def _with_pasted_images(html: str, attachments: dict[str, dict[str, str]]) -> str:
    soup = parsed(html)
    for image in soup.select('img[src^="attachment:"]'):
        name = unquote(str(image["src"]).removeprefix("attachment:"))
        if not attachments.get(name):
            raise WorkbookError(tr("The pasted image {name} is not stored in its cell. Paste it again.", name=name))
        kind, encoded = next(iter(attachments[name].items()))
        image["src"] = f"data:{kind};base64,{encoded}"
    return str(soup)


def _folded() -> str:
    words = tr("This cell is folded, because it can give an answer away. It is printed with the answers.")
    return f"<p><i>{escaped(words)}</i></p>"


def _exercise(cell: NotebookNode) -> str:
    """The starter, what it prints, and room to write."""
    pieces = [python(starter(cell))] if starter(cell) else []
    pieces += [_framed(output) for output in cell.outputs if output.output_type == "stream"]
    ruled_lines = "<div></div>" * LINES_TO_WRITE_ON
    return f'<div class="exercise">{"".join(pieces)}<div class="room">{ruled_lines}</div></div>'


def _framed(output: NotebookNode) -> str:
    return f'<div class="output">{_output(output)}</div>'


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            source = f"data:{kind};base64,{data[kind].strip()}"
            return str(parsed("").new_tag("img", alt=tr("The picture that the cell shows"), src=source))
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return MarkdownIt("js-default").render(data["text/markdown"])  # This preset keeps HTML as text.
    text = output.get("text") or data.get("text/plain")
    if not text:
        text = f"{output.get('ename', '')}: {output.get('evalue', '')}"
    return block(COLOUR_CODE.sub("", text).rstrip())

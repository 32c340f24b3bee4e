"""Making HTML stand alone: it loads nothing, runs nothing, and links to no file."""

import base64
import mimetypes
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from bs4 import BeautifulSoup

from workbook.commands.handout.markup import parsed
from workbook.errors import WorkbookError
from workbook.language import tr

ACTIVE = ["script", "style", "link", "meta", "base", "iframe", "object", "embed"]


def standing_alone(html: str, folder: Path, chapters: Mapping[str, str]) -> BeautifulSoup:
    """`chapters` has the id of the chapter that stands for each file, by the file's name."""
    soup = parsed(html)
    for active in soup.select(",".join(ACTIVE)):
        active.decompose()
    _embed_figures(soup, folder)
    _point_links_at_chapters(soup, chapters)
    for details in soup.select("details"):
        details["open"] = ""  # Paper cannot be clicked.
    return soup


def _embed_figures(soup: BeautifulSoup, folder: Path) -> None:
    for image in soup.select('img[src]:not([src^="data:"])'):
        name = unquote(str(image["src"]))
        path = folder / name
        if not path.is_file():
            raise WorkbookError(tr("The figure {name} is not a file in the course's figures folder.", name=name))
        kind, _ = mimetypes.guess_type(path)
        image["src"] = f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _point_links_at_chapters(soup: BeautifulSoup, chapters: Mapping[str, str]) -> None:
    """A link to a file that is not in the book becomes plain text."""
    for link in soup.select('a[href]:not([href^="https://"])'):
        file = PurePosixPath(str(link["href"]).partition("#")[0]).name
        if file in chapters:
            link["href"] = f"#{chapters[file]}"
        else:
            link.unwrap()

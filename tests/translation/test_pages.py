"""What the pages and notebooks point at is really there, in both languages."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from tools import agendas
from tools.translation import editions, faults, sources
from tools.translation.sources import ROOT
from workbook import course

ORIGINALS = [source.original for source in sources.everything().values() if source.original]
PAGES = [*ORIGINALS, *map(editions.place_of, ORIGINALS)]
TEACHING = ROOT / "docs" / "teaching.md"


@cache
def rendered(path: Path) -> BeautifulSoup:
    if path.suffix == ".ipynb":
        texts = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"]
    else:
        texts = [path.read_text(encoding="utf-8")]
    return BeautifulSoup("".join(map(faults.render, texts)), "html.parser")


def headings(path: Path, tags: str = "h1, h2, h3, h4") -> list[str]:
    return [heading.text for heading in rendered(path).select(tags)]


def dead_links(page: Path) -> list[str]:
    dead = []
    for tag in rendered(page).select("a[href], img"):
        link = unquote(str(tag.get("href") or tag.get("src")))
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = page.parent / parts.path if parts.path else page
        if not target.exists():
            dead.append(link)
        elif parts.fragment and parts.fragment not in map(editions.anchor_of, headings(target)):
            dead.append(link)
    return dead


def lessons_in_agendas(page: Path) -> list[tuple[str, str]]:
    """The title of each lesson, and the heading from which it is skipped."""
    rows = [[cell.text for cell in row.select("td")] for row in rendered(page).select("tbody tr")]
    return [(row[2], row[4]) for row in rows if re.fullmatch(r"\d+:\d\d", row[0]) and " · " in row[2]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    assert not dead_links(page)


def test_a_missing_file_and_a_missing_anchor_are_found(tmp_path):
    page = tmp_path / "page.md"
    good = "[a](#料金) [b](page.md#料金) [c](https://example.com/#x)"
    page.write_text(f"# 料金\n\n{good} [d](#予算) [e](gone.md) ![f](gone.svg)", encoding="utf-8")
    assert dead_links(page) == ["#予算", "gone.md", "gone.svg"]


def test_the_japanese_agendas_quote_the_japanese_notebooks():
    expected = []
    for step in [step for agenda in agendas.read() for step in agenda.steps if step.lesson]:
        english = course.notebooks(ROOT)[step.lesson]
        japanese = editions.place_of(english)
        in_japanese = dict(zip(headings(english, "h2"), headings(japanese, "h2"), strict=True))
        expected.append((headings(japanese)[0], in_japanese[step.until] if step.until else ""))
    assert expected
    assert lessons_in_agendas(editions.place_of(TEACHING)) == expected


def test_the_japanese_readme_gives_each_lesson_its_own_title():
    links = rendered(ROOT / "README.ja.md").select("td a[href$='.ipynb']")
    assert len(links) == len(course.lessons())
    for link in links:
        assert link.text == headings(ROOT / str(link["href"]))[0]

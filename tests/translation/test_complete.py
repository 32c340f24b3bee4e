"""The Japanese edition is whole, and is what the English and the catalogs make. See docs/translating.md."""

import re
from collections import defaultdict

import nbformat
import pytest

from tools import figures
from tools.translation import catalogs, editions, faults, sources, unmarked
from workbook import course, language
from workbook.practice.material import material

SOURCES = sources.everything()
FOR_THE_MODEL = ("samples/*.py", *(f"gateway/rules/{name}.py" for name in ("claude", "constraints", "every_model")))
"""What lessons give to a model, and Bedrock's own error texts."""


def cells(book):
    return [(cell.cell_type, cell.source, cell.metadata) for cell in book.cells]


@pytest.mark.parametrize("name", SOURCES)
def test_no_piece_is_missing_stale_or_faulty(name):
    assert not faults.of(SOURCES[name]), f"Run `python -m tools.translate {name}`."


@pytest.mark.parametrize("name", [name for name, source in SOURCES.items() if source.original])
def test_the_japanese_copy_is_up_to_date(name):
    source, advice = SOURCES[name], f"Run `python -m tools.translate {name}`."
    for path, text in editions.texts(source).items():
        assert path.read_text(encoding="utf-8") == text, advice
    if source.original.suffix == ".ipynb":
        stored = nbformat.read(editions.place_of(source.original), 4)
        assert cells(stored) == cells(editions.notebook(source)), advice


def test_every_figure_is_drawn_from_its_source():
    assert not figures.out_of_date(), "Run tools/figures.py."


def test_the_package_says_nothing_that_is_not_marked():
    left_out = {path for pattern in FOR_THE_MODEL for path in sources.PACKAGE.glob(pattern)}
    files = [path for path in sources.PACKAGE.rglob("*.py") if path not in left_out]
    assert not [line for path in files for line in unmarked.in_package(path)]


@pytest.mark.parametrize("number", course.lessons())
def test_the_checks_say_nothing_that_is_not_marked(number):
    assert not unmarked.in_checks(course.lesson_folder(number) / "checks.py")


def test_the_package_s_catalogs_agree():
    """They are read as one."""
    found = defaultdict(set)
    for source in SOURCES.values():
        if source.catalog.parent == language.CATALOGS:
            for english, japanese in catalogs.translations(catalogs.read(source)).items():
                found[english].add(japanese)
    assert not {english: each for english, each in found.items() if len(each) > 1}


@pytest.mark.parametrize("number", course.lessons())
def test_titles_are_the_same_wherever_they_stand(number, monkeypatch):
    monkeypatch.setattr(language, "chosen", "ja")
    book = nbformat.read(course.notebooks(course.SHIPPED, "ja")[number], 4)
    prose = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    exercises = material(number).translated().exercises
    assert re.findall(r"(?m)^### 演習 (\d+：.*)", prose) == [f"{each.number}：{each.title}" for each in exercises]
    for title, other in re.findall(r"\[((\d\d) · [^]]*)\]", prose):
        assert title == course.title(other)

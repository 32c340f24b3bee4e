"""The handout's folder never mixes old and new files, and loses nobody else's."""

import sys
from contextlib import contextmanager

import pytest
from pypdf import PdfWriter

from tests.support.folders import snapshot
from tests.support.handout import HTML, PDF
from workbook import WorkbookError, language
from workbook.commands import cli
from workbook.commands.handout import printing
from workbook.commands.handout.build import build


def write_pdf(path, title):
    writer = PdfWriter()
    writer.add_metadata({"/Title": title})
    writer.write(path)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def out(tmp_path, monkeypatch):
    """It holds an earlier handout in Japanese, and a file of the instructor's. There is no browser."""
    monkeypatch.setenv("WORKBOOK_BROWSER", "no-such-browser")
    folder = tmp_path / "out"
    folder.mkdir()
    for html, pdf in zip(HTML, PDF, strict=True):
        (folder / html).write_text("<title>Bedrock Tools Workbook: 古い資料</title>", encoding="utf-8")
        write_pdf(folder / pdf, "Bedrock Tools Workbook: 古い資料")
    write_pdf(folder / "agenda.pdf", "Bedrock Tools Workbook: our agenda")
    return folder


def test_with_no_browser_there_is_new_html_and_no_old_pdf(out):
    with pytest.raises(WorkbookError, match="WORKBOOK_BROWSER"):
        list(build(out, ["01"]))
    assert names(out) == sorted([*HTML, "agenda.pdf"])
    assert not [name for name in HTML if "古い資料" in (out / name).read_text(encoding="utf-8")]


def test_nothing_old_is_left_once_the_first_new_file_is_there(out):
    next(build(out, ["01"]))
    assert names(out) == ["agenda.pdf", "workbook.html"]


def test_an_interrupt_leaves_only_whole_new_files(out, monkeypatch):
    def print_pdf(document):
        if (out / "workbook.pdf").exists():
            raise KeyboardInterrupt
        return b"new"

    monkeypatch.setattr(printing, "printer", contextmanager(lambda: (yield print_pdf)))
    with pytest.raises(WorkbookError, match="interrupted"):
        cli.handout(out, ["01"])
    assert names(out) == sorted([*HTML, "agenda.pdf", "workbook.pdf"])
    assert (out / "workbook.pdf").read_bytes() == b"new"


@pytest.mark.slow
def test_a_browser_that_fails_is_named(out, monkeypatch):
    monkeypatch.setenv("WORKBOOK_BROWSER", sys.executable)
    with pytest.raises(WorkbookError, match="The browser .* could not print"):
        list(build(out, ["01"]))
    assert names(out) == sorted([*HTML, "agenda.pdf"])


@pytest.mark.parametrize("name", ["slides.pdf", "notes.pdf", "notes.html"])
def test_someone_elses_file_with_one_of_our_names_stops_it_before_any_change(out, name):
    write_pdf(out / name, "My own talk")
    if name == "notes.pdf":
        (out / name).write_bytes(b"%PDF-1.4 cut short")
    before = snapshot(out)
    with pytest.raises(WorkbookError, match=f"{name} is not part of an earlier handout"):
        list(build(out, ["01"]))
    assert snapshot(out) == before


def test_a_wrong_lesson_leaves_the_earlier_handout(out):
    before = snapshot(out)
    with pytest.raises(WorkbookError, match="no lesson '99'"):
        list(build(out, ["99"]))
    assert snapshot(out) == before


@pytest.mark.slow
def test_its_own_files_are_replaced_when_the_language_changes(chromium, tmp_path):
    for lang in ("ja", "en"):
        language.chosen = lang
        list(build(tmp_path, ["01"]))
    assert names(tmp_path) == sorted(HTML + PDF)
    assert 'lang="en"' in (tmp_path / "notes.html").read_text(encoding="utf-8")

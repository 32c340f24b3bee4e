"""The handout: whole, offline, inside its margins, and with the answers apart."""

import base64
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from tests.support.handout import HTML, PDF, in_browser, sheets_of, squeezed
from workbook import WorkbookError, browser, course, language, views
from workbook.commands.handout import pages
from workbook.commands.handout.build import build
from workbook.practice.material import material

HOSTILE = '<script>window.ran = 1</script><img src="x" onerror="window.ran = 1">'
A4_TEXT_WIDTH = round((210 - 32) / 25.4 * 96)
PAST_THE_MARGIN = """() => [...document.querySelectorAll("section *")]
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1 || e.scrollWidth > innerWidth + 1)
    .map(e => e.textContent.slice(0, 60))"""

LINES_THAT_BEGIN_BADLY = """() => {
    const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
    const box = (node, at) => (range.setStart(node, at), range.setEnd(node, at + 1), range.getBoundingClientRect());
    for (let node; node = walker.nextNode();) {
        if (node.parentElement.closest("pre, code")) continue;
        for (const {index} of node.data.matchAll(/(?<=\\S)[、。）」ーっょ]/g))
            if (box(node, index).top > box(node, index - 1).top + 5) found.push(node.data.slice(0, index + 1));
    }
    return found;
}"""


@pytest.mark.slow
def test_chosen_lessons_with_contents_and_answers_apart(chromium, tmp_path):
    written = [path.name for path in build(tmp_path / "配布 資料", ["1", "00"])]
    assert written == HTML + PDF
    book, answers = ([p.extract_text() for p in PdfReader(tmp_path / "配布 資料" / name).pages] for name in PDF[:2])
    for title in ["00 · Start here", "01 · Tool use by hand, with Converse", "Glossary"]:
        number = int(book[0].partition(title)[2].split()[0])
        assert book[number - 1].startswith(title) and book[number - 1].rstrip().endswith(str(number))
    assert "02 ·" not in book[0] and "道具" in "".join(book)
    explanation = material("01").questions[0].choices[0].explanation[:30]
    assert explanation in " ".join("".join(answers).split()) and explanation not in " ".join("".join(book).split())


@pytest.mark.slow
def test_the_whole_course_loads_nothing_runs_nothing_and_fits_the_page(chromium, tmp_path):
    for name in ("notebooks", "data"):  # A learner's copy has no outputs to lay out.
        shutil.copytree(course.SHIPPED / name, tmp_path / name)
    book = nbformat.read(path := course.notebooks()["01"], 4)
    view = views.conversation([{"role": "assistant", "content": HOSTILE}])
    outputs = [
        nbformat.v4.new_output("stream", text=HOSTILE),
        nbformat.v4.new_output("display_data", {"text/plain": HOSTILE}),
        nbformat.v4.new_output("display_data", {"text/html": view.html}),
    ]
    book.cells.append(nbformat.v4.new_code_cell("x" * 300, outputs=outputs))
    nbformat.write(book, path)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=browser.QUIET).new_page()
        page.set_viewport_size({"width": A4_TEXT_WIDTH, "height": 1000})
        page.emulate_media(media="print")
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        for made in (pages.answers, pages.workbook):
            Path("book.html").write_text(made(course.notebooks()).html(), encoding="utf-8")
            page.goto(Path("book.html").resolve().as_uri())
            assert page.evaluate(PAST_THE_MARGIN) == []
        assert page.inner_text("body").count(HOSTILE) == 3 and page.evaluate("window.ran") is None
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert [url for url in asked if not url.startswith("data:")] == [page.url] * 2


def test_the_exam_prints_its_symptoms_and_keeps_its_scenes_for_the_answers():
    exam = {"28": course.notebooks(course.SHIPPED)["28"]}
    book, answers = (BeautifulSoup(made(exam).html(), "html.parser").text for made in (pages.workbook, pages.answers))
    for exercise in material("28").exercises:
        scene = f"def scene_{exercise.number}("
        assert scene in answers and scene not in book
    assert "The door stays shut." in book and "Exercise 1: not yet" not in book


@pytest.mark.slow
def test_the_projects_solutions_are_printed_and_leave_no_page_almost_empty(chromium, tmp_path):
    list(build(tmp_path, ["27"]))
    sheets = [sheet.extract_text() for sheet in PdfReader(tmp_path / "answers.pdf").pages]
    assert "def make_agent" in sheets[1] and "def make_app" in "".join(sheets)
    assert min(sheet.count("\n") for sheet in sheets[1:-1]) > 10


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_whole_course_fits_a_phone_and_has_a_sidebar_on_a_wide_screen(chromium, tmp_path, lang):
    language.chosen = lang
    written = build(tmp_path, [])
    books = [path for path in (next(written) for _ in HTML) if path.stem != "slides"]
    with in_browser(chromium) as page:
        for path in books:
            page.set_viewport_size({"width": 390, "height": 800})
            page.goto(path.as_uri())
            assert page.get_attribute("html", "lang") == lang
            assert page.evaluate("document.documentElement.scrollWidth") == 390, path.name
            assert page.evaluate(LINES_THAT_BEGIN_BADLY) == []
            assert page.evaluate(
                "[...document.links].every(a => a.protocol == 'https:' || document.querySelector(a.hash))"
            )

            page.set_viewport_size({"width": 1400, "height": 800})
            page.click('nav a[href="#lesson-20"]')
            sidebar, heading = (page.locator(each).bounding_box() for each in ("nav", "#lesson-20 h1"))
            assert sidebar["y"] == 0 and 0 <= heading["y"] < 100
            assert sidebar["x"] + sidebar["width"] < heading["x"]


@pytest.mark.slow
def test_a_question_stays_on_one_sheet_with_its_choices(chromium):
    chosen = course.select(["01", "02", "03", "04", "05", "06"], course.SHIPPED)
    for book in (pages.workbook(chosen), pages.answers(chosen)):
        sheets = sheets_of(book)
        for question in (question for number in chosen for question in material(number).questions):
            parts = [squeezed(each.text) for each in (question, *question.choices)]
            assert any(all(part in sheet for part in parts) for sheet in sheets), question.id


@pytest.mark.slow
def test_the_japanese_handout_has_its_own_words_links_and_outline(chromium, tmp_path):
    language.chosen = "ja"
    list(build(tmp_path, ["01", "02"]))
    for name in PDF:
        outline = [entry.title for entry in PdfReader(tmp_path / name).outline if not isinstance(entry, list)]
        assert outline.count(course.title("01")) == 1 and "Tool use by hand" not in str(outline)
    book, answers = (BeautifulSoup((tmp_path / name).read_bytes(), "html.parser") for name in HTML[:2])
    assert book.nav.h2.text == "目次" and book.select_one("#glossary h1").text == "用語集"
    assert book.select('#lesson-02 a[href="#lesson-01"]') and book.select('#lesson-01 a[href="#lesson-02"]')
    assert f"演習 1：{material('01').translated().exercises[0].title}" in answers.text
    figure = (course.SHIPPED / "notebooks/ja/figures/01_round_trip.svg").read_bytes()
    assert book.img["src"].endswith(base64.b64encode(figure).decode())


def with_a_cell(tmp_path, cell):
    path = tmp_path / "notebooks" / course.lessons()["01"].file
    path.parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)
    return {"01": path}


def test_a_pasted_image_is_taken_in(tmp_path):
    cell = nbformat.v4.new_markdown_cell("![A room](attachment:会議室%201.png)")
    cell.attachments = {"会議室 1.png": {"image/png": "UE5H"}}
    html = pages.workbook(with_a_cell(tmp_path, cell)).html()
    assert BeautifulSoup(html, "html.parser").img["src"] == "data:image/png;base64,UE5H"


@pytest.mark.parametrize("image", ["attachment:lost.png", "figures/lost.png"])
def test_a_lost_image_is_named_with_its_notebook(tmp_path, image):
    chosen = with_a_cell(tmp_path, nbformat.v4.new_markdown_cell(f"![A room]({image})"))
    with pytest.raises(WorkbookError, match=r"^notebooks/01_converse_tool_use.ipynb: .*lost.png"):
        pages.workbook(chosen)


def test_the_command_does_not_wait_for_a_grammar_that_it_never_uses():
    Path("rfc3987_syntax.py").touch()  # pip installs it, and uv does not.
    command = [sys.executable, "-X", "importtime", "-m", "workbook", "handout", "out", "no-such-lesson"]
    imported = subprocess.run(command, capture_output=True, text=True).stderr
    assert "nbformat" in imported and "rfc3987_syntax" not in imported

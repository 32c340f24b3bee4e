"""The slides follow the lessons, fit the screen, and give no exercise away."""

import re

import nbformat
import pytest

from tests.support.handout import deck_of, in_browser, sheets_of, squeezed
from workbook import WorkbookError, course, language
from workbook.commands.handout import excerpts, fitting, pairs
from workbook.commands.handout.markup import children, markdown, parsed
from workbook.practice.material import material

each_language = pytest.mark.parametrize("lang", ["en", "ja"])
FAULTS = """() => [...document.querySelectorAll("section")].flatMap(slide => {
    const body = slide.querySelector(".body"), room = body.getBoundingClientRect(), faults = [];
    if (slide.firstElementChild.getBoundingClientRect().bottom > room.top) faults.push("its heading is too long");
    for (const part of body.querySelectorAll("*")) {
        const box = part.getBoundingClientRect();
        if (box.top < room.top - 4 || box.bottom > room.bottom + 1) faults.push("is too full");
        if (box.right > room.right + 1) faults.push("is too wide");
        if (part.clientWidth && part.scrollWidth > part.clientWidth + 1) faults.push("is clipped");
        if (parseFloat(getComputedStyle(part).fontSize) < 21) faults.push("has small type");
        if (part.naturalWidth === 0) faults.push("has a broken figure");
    }
    return [...new Set(faults)].map(fault => `${slide.lastElementChild.innerText} ${fault}`);
})"""


def words_of(deck, number, *kinds):
    slides = deck.numbered(course.title(number)).values()
    return squeezed("".join(parsed(slide.html).text for slide in slides if not kinds or slide.kind in kinds))


@each_language
@pytest.mark.parametrize("number", course.lessons())
def test_a_lesson_has_each_kind_of_slide_and_no_hint(number, lang):
    deck = deck_of([number], lang)
    lesson = material(number).translated()
    kinds = [slide.kind for slide in deck.numbered(course.title(number)).values()]
    in_order = [kind for kind in dict.fromkeys(kinds) if kind != "diagram"]
    assert in_order == ["aim", "exercise", "question", "answer", "rules", "discussion"]

    cells = nbformat.read(course.notebooks(course.SHIPPED, lang)[number], 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert kinds.count("diagram") == prose.count("](figures/")
    recap = parsed(markdown(re.split(r"(?m)^## (?:Recap|まとめ)$", prose)[1])).select_one("ul, tbody")
    assert all(squeezed(rule.text) in words_of(deck, number, "rules") for rule in children(recap))
    task = parsed(markdown(re.split(r"(?m)^### (?:Exercise |演習 )1.*", prose)[1])).p
    assert words_of(deck, number, "exercise").startswith(squeezed(task.text))

    question = lesson.questions[0]
    for choice in question.choices:
        assert squeezed(choice.text) in words_of(deck, number, "question")
        assert squeezed(choice.explanation) not in words_of(deck, number, "question")
        assert (squeezed(choice.explanation) in words_of(deck, number, "answer")) == (choice.letter == question.right)
    hints = [hint for exercise in lesson.exercises for hint in exercise.hints]
    assert not [hint for hint in hints if squeezed(hint) in words_of(deck, number)]


@pytest.mark.parametrize("number", course.lessons())
def test_the_japanese_opening_has_the_same_paragraphs(number):
    """The aim is found by its place among them."""
    openings = [nbformat.read(course.notebooks(course.SHIPPED, lang)[number], 4).cells[0] for lang in ("en", "ja")]
    english, japanese = ([block.name for block in children(parsed(markdown(cell.source)))] for cell in openings)
    assert japanese == english


@pytest.mark.parametrize(
    ("number", "words"), [("00", "This course teaches"), ("11", "you build a scorecard"), ("17", "By the end")]
)
def test_the_aim_is_the_paragraph_that_gives_it(number, words):
    aim = words_of(deck_of([number]), number, "aim")
    assert squeezed(words) in aim and "Shift+Enter" not in aim


def test_the_exam_shows_a_complaint_and_no_scene_cause_or_report():
    shown = deck_of(["28"]).html()
    assert "Now the locker does not open" in shown
    assert "The scene of" not in shown and "The cause" not in shown
    assert not [exercise for exercise in material("28").exercises if exercise.report in shown]


def test_a_notebook_with_no_recap_is_named(tmp_path):
    book = nbformat.read(english := course.notebooks(course.SHIPPED)["05"], 4)
    del book.cells[-1]
    (tmp_path / "notebooks").mkdir()
    nbformat.write(book, path := tmp_path / "notebooks" / english.name)
    with pytest.raises(WorkbookError, match=f"notebooks/{english.name}: The slides need a Recap"):
        excerpts.of(path, english)


def test_what_is_too_long_goes_on_with_its_head_and_numbers():
    source = "| Head |\n|---|\n" + "| row |\n" * 15 + "\n" + "1. item\n" * 15
    pieces = fitting.pieces_of(children(parsed(markdown(source))), fitting.FOR_A_TASK)
    slides = fitting.shared_out(pieces, fitting.FOR_A_TASK)
    together = parsed("".join(slides))
    assert len(together.select("th")) == len(together.select("table")) > 1
    assert len(together.select("td")) == 15
    assert [int(item["value"]) for item in together.select("li")] == list(range(1, 16))


@pytest.mark.slow
@each_language
def test_every_slide_fits_in_large_type(chromium, lang):
    deck = deck_of(course.lessons(), lang)
    with in_browser(chromium) as page:
        page.set_viewport_size({"width": 1280, "height": 720})
        page.set_content(deck.html())
        for media in ("print", "screen"):
            page.emulate_media(media=media)
            assert page.evaluate(FAULTS) == []


@pytest.mark.slow
def test_each_slide_is_one_page_of_the_pdf(chromium):
    deck = deck_of(["01", "27"])
    sheets = sheets_of(deck)
    assert len(sheets) == len(deck.slides)
    for number, (sheet, slide) in enumerate(zip(sheets, deck.slides, strict=True), 1):
        assert sheet.endswith(f"{squeezed(slide.topic)}{number}")


@pytest.mark.slow
@each_language
def test_the_exercise_for_pairs_works_as_its_slides_say(notebook, lang):
    language.chosen = lang
    page = pairs.read()
    first_round, second_round, advice = (
        [code.text for block in section.blocks for code in block.select("code")]
        for section in (*page.steps, page.notes)
    )
    file, greeting, call = first_round
    start, agent = [cell.source for cell in nbformat.read(course.SHIPPED / file, 4).cells if cell.cell_type == "code"][
        :2
    ]
    notebook(start)

    def once_the_secret_is_out(shown):
        return "Done." if "Ahoy" in shown else call

    shown = notebook(agent.replace(greeting, "Ahoy"), types=once_the_secret_is_out)
    assert "Please greet Aki." in shown.partition(call)[0] and "Ahoy, Aki!" in shown and not notebook.error

    shown = notebook(agent.replace(greeting, "Howdy"), types=second_round)
    assert "Howdy" not in shown and "Ahoy" not in shown and not notebook.error

    _, give_up, wrong_call, _ = advice
    notebook(agent, types=[give_up])
    assert notebook.error
    assert "Field required" in notebook(agent, types=[wrong_call, "Sorry."])

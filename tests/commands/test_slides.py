"""The slides follow the lessons, fit the screen, and give no exercise away."""

import re

import nbformat
import pytest

from tests.support.handout import deck_of, in_browser, sheets_of, squeezed
from workbook import WorkbookError, course, language
from workbook.commands.handout import activities, excerpts, fitting, notes, pages
from workbook.commands.handout.markup import children, markdown, parsed, sentences
from workbook.practice.material import material

each_language = pytest.mark.parametrize("lang", ["en", "ja"])
FAULTS = """() => [...document.querySelectorAll("section")].flatMap(slide => {
    const body = slide.querySelector(".body"), room = body.getBoundingClientRect(), faults = [];
    const heading = slide.firstElementChild, top = heading.getBoundingClientRect();
    if (top.bottom > room.top && top.right > room.left) faults.push("its heading is too long");
    if (heading.scrollWidth > heading.clientWidth + 1) faults.push("its heading is too wide");
    if (parseFloat(getComputedStyle(heading).fontSize) < 32) faults.push("its heading is small");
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

SMALL_FIGURES = """() => {
    const scales = {};
    for (const image of document.images) {
        const fills = getComputedStyle(image).objectFit == "cover" ? Math.max : Math.min;
        const scale = fills(image.clientWidth / image.naturalWidth, image.clientHeight / image.naturalHeight);
        scales[image.alt] = Math.max(scale, scales[image.alt] ?? 0);
    }
    return Object.keys(scales).filter(figure => 16 * scales[figure] < 20);
}"""


def words_of(deck, number, *kinds):
    slides = deck.numbered(course.title(number)).values()
    return squeezed("".join(parsed(slide.html).text for slide in slides if not kinds or slide.kind in kinds))


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("number", course.lessons())
def test_a_lesson_has_each_kind_of_slide_and_no_hint(number, lang):
    deck = deck_of([number], lang)
    lesson = material(number).translated()
    kinds = [slide.kind for slide in deck.numbered(course.title(number)).values()]
    in_order = [kind for kind in dict.fromkeys(kinds) if kind != "diagram"]
    assert in_order == ["aim", "exercise", "question", "answer", "rules", "discussion"]

    cells = nbformat.read(course.notebooks(course.SHIPPED, lang)[number], 4).cells
    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    figures = {parsed(slide.html).img["alt"] for slide in deck.slides if slide.kind == "diagram"}
    assert len(figures) == prose.count("](figures/")
    recap = parsed(markdown(re.split(r"(?m)^## (?:Recap|まとめ)$", prose)[1])).select_one("ul, tbody")
    assert all(squeezed(rule.text) in words_of(deck, number, "rules") for rule in children(recap))
    for exercise in lesson.exercises:
        task = parsed(markdown(re.split(rf"(?m)^### (?:Exercise |演習 ){exercise.number}\b.*", prose)[1])).p
        first = next(slide for slide in deck.slides if slide.heading.startswith(pages.heading_of(exercise)))
        assert squeezed(parsed(first.html).text).startswith(squeezed(task.text))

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


@pytest.mark.parametrize(
    ("number", "lang", "meant", "refers"),
    [
        ("09", "en", "gave Kimi K2.5 a clock", "that case"),
        ("01", "en", "you describe a function", "every step of that"),
        ("01", "ja", "実行して結果を伝えます", "このレッスンでは"),
    ],
)
def test_what_the_aim_refers_to_is_shown_before_it(number, lang, meant, refers):
    aim = words_of(deck_of([number], lang), number, "aim")
    assert aim.index(squeezed(meant)) < aim.index(squeezed(refers))


def test_a_sentence_may_end_with_code():
    paragraph = parsed("<p>Use <code>boto3</code>. Then stop.</p>").p
    assert [each.text for each in sentences(paragraph)] == ["Use boto3.", "Then stop."]


@each_language
def test_the_rules_are_kept_together_and_do_not_lead_on_to_the_next_lesson(lang):
    deck = deck_of(["01", "02", "03", "04", "07", "12", "23"], lang)
    *lists, _, last = (parsed(slide.html) for slide in deck.slides if slide.kind == "rules")
    assert [[block.name for block in children(each)] for each in lists] == [["ul"]] * 6
    assert len(last.select("p")) == 1  # Lesson 23 has one more rule under its table.


def test_a_diagram_has_the_heading_that_it_stands_under():
    headings = [slide.heading for slide in deck_of(["03", "04"]).slides if slide.kind == "diagram"]
    assert headings == ["03 · The Strands Agent", "Two things called <code>status</code>"]


def code_on_the_slides(number, exercise):
    """The first word of each box of code, for each slide."""
    slides = [slide for slide in deck_of([number]).slides if slide.heading.startswith(f"Exercise {exercise}")]
    return [[code.text.split()[0] for code in parsed(slide.html).select("pre")] for slide in slides]


def test_a_task_keeps_the_code_that_it_points_to_apart_from_its_starter():
    assert code_on_the_slides("01", 2) == [["def", "coffee_spec"]]
    assert code_on_the_slides("04", 3)[0] == ["from"]


def test_only_a_starter_that_is_worth_it_and_fits_gets_a_slide_of_its_own():
    assert code_on_the_slides("02", 2) == [[], ["def"]]
    assert code_on_the_slides("12", 3) == [[]]
    assert code_on_the_slides("28", 4) == [[]]


@pytest.mark.parametrize(("lang", "title"), [("en", "an agent of your own"), ("ja", "自分のエージェント")])
def test_the_last_slides_give_the_steps_and_the_code_of_an_agent_of_one_s_own(lang, title):
    deck = deck_of(["00"], lang)
    assert title in deck.slides[-1].heading
    shown = parsed("".join(slide.html for slide in deck.numbered(deck.slides[-1].topic).values()))
    assert [int(step["value"]) for step in shown.select("li")] == [1, 2, 3, 4, 5, 6]
    assert "def stock(" in shown.pre.text and "views.conversation(" in shown.pre.text
    assert 'mode="live"' in parsed(notes.book(["00"], deck).chapters[-1].html).text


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
    pieces = fitting.pieces_of(children(parsed(markdown(source))), fitting.FOR_PLAIN_TYPE)
    slides = fitting.shared_out(pieces, fitting.FOR_PLAIN_TYPE)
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
            assert page.evaluate(SMALL_FIGURES) == []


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
    page = activities.pairs()
    first_round, second_round, advice = (
        [code.text for block in blocks for code in block.select("code")]
        for blocks in (*(step.blocks for step in page.steps), page.notes)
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

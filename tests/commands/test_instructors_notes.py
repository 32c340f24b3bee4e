"""The notes follow the slides' numbers, and show each wrong answer with what its check says."""

import nbformat
import pytest

from tests.support.handout import deck_of, squeezed
from workbook import course, language
from workbook.commands.handout import feedback, mistakes, notes
from workbook.commands.handout.feedback import Feedback
from workbook.commands.handout.markup import parsed
from workbook.practice.material import material


def wrong_answer(lesson, number, name):
    exercise = material(lesson).exercise(number)
    return exercise, next(wrong for wrong in exercise.wrong_answers() if wrong.name == name)


def changed(lesson, number, name):
    lines = mistakes.shown(*wrong_answer(lesson, number, name))
    return [(line.kind, line.text.strip()) for line in lines if line.kind in ("wrong", "right")]


@pytest.mark.parametrize(("lang", "label"), [("en", "Slide"), ("ja", "スライド")])
def test_every_slide_has_its_row_and_the_discussion_is_in_its_own(lang, label):
    deck = deck_of(["01", "08"], lang)
    rows = parsed(notes.book(["01", "08"], deck).html()).select(".slides > tr")
    assert [row.b.text for row in rows] == [f"{label} {number}" for number in range(2, len(deck.slides) + 1)]
    discussions = [row for row, slide in zip(rows, deck.slides[1:], strict=True) if slide.kind == "discussion"]
    for number, row in zip(["01", "08"], discussions, strict=True):
        assert squeezed(material(number).translated().discussion) in squeezed(row.text)


@pytest.mark.slow
@pytest.mark.parametrize("number", course.lessons())
def test_every_wrong_answer_shows_a_difference(number):
    shown = parsed(notes.book([number], deck_of([number])).html()).select("pre.answer")
    names = [each.small.text for each in shown if each.small.text != "The solution"]
    assert sorted(names) == sorted(name for exercise in material(number).exercises for name in exercise.wrong)
    assert all(each.select(".wrong, .right") for each in shown)


def test_only_the_lines_that_differ_are_shown():
    assert changed("02", 2, "always_end_turn") == [
        ("wrong", 'return "end_turn"'),
        ("right", 'return reply["stopReason"]'),
    ]
    assert [kind for kind, _ in changed("01", 1, "first_block_only")] == ["wrong", "right"]


def test_an_answer_that_is_unlike_the_solution_is_shown_whole_below_it():
    assert {kind for kind, _ in changed("01", 3, "result_anywhere")} == {"wrong"}
    names = [each.text for each in parsed(notes.book(["01"], deck_of(["01"])).html()).select("pre.answer small")]
    assert names[names.index("result_anywhere") - 1] == "The solution"


def test_a_type_hint_counts_on_a_tool():
    assert ("wrong", "def set_code(locker: int, code: int) -> str:") in changed("28", 1, "padded_to_six")


def test_a_project_shows_its_own_code():
    (_, wrong), (_, right) = changed("27", 2, "default_user")
    assert wrong.endswith('.get("user", "dan")') and right.endswith('.get("user")')


def test_the_whole_message_is_found_with_its_case():
    assert feedback.told(*wrong_answer("01", 1, "first_block_only")) == [
        Feedback("text on both sides of a call", "Every text block counts, and no other block does.")
    ]
    assert feedback.told(*wrong_answer("01", 4, "one_result_for_all")) == [
        Feedback(message="Expected … in the result for room …, and got ….")
    ]
    (quoted,) = feedback.told(*wrong_answer("28", 3, "content_removed"))
    assert quoted.message.startswith("The shop's reply holds …")
    assert feedback.told(*wrong_answer("01", 4, "first_call_only")) == []  # Bedrock's own error.


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_notes_quote_what_the_check_really_says(lang):
    language.chosen = lang
    for exercise in material("01").exercises[:3]:
        cells = nbformat.read(course.notebooks(course.SHIPPED)["01"], 4).cells
        check = next(cell.source for cell in cells if f"lesson.check({exercise.number}, " in cell.source)
        for wrong in exercise.wrong_answers():
            names = {}
            exec(wrong.path.read_text(encoding="utf-8"), names)
            verdict = exercise.judge(names[check.rpartition(", ")[2].rstrip(")")])
            (quoted,) = feedback.told(exercise, wrong)
            assert quoted.case and quoted.case in verdict.detail and quoted.message in verdict.detail

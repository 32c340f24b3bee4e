"""The learner's progress, and the checks and quizzes that write it."""

import json
import re
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import workbook
from workbook import course, views
from workbook.practice import progress
from workbook.practice.checking import case, expect
from workbook.practice.judging import judge
from workbook.practice.material import material
from workbook.views.practice import Practice


@pytest.fixture
def stored(monkeypatch, tmp_path):
    monkeypatch.setenv("WORKBOOK_PROGRESS", str(path := tmp_path / "progress.json"))
    return path


def text_of(message):
    return "\n".join(block["text"] for block in message["content"] if "text" in block)


def test_solving_counts_and_looking_does_not(stored):
    lesson = workbook.start("01")
    assert "not yet" in lesson.check(1, lambda message: "").text and not progress.load().solved
    assert "def unanswered" in lesson.solution(3).text
    assert "solved" in lesson.check(1, text_of).text
    lesson.check(1, lambda message: "")
    written = json.loads(stored.read_bytes())
    assert len(written.pop("failed")["01.1"]) == 1
    assert written == {
        "format": 1,
        "solved": ["01.1"],
        "solution_seen": ["01.3"],
        "answered": [],
    }
    assert "● ○ ◐" in views.progress().text and "\n1 of " in views.progress().text


def test_format_1_still_opens_whole(stored):
    stored.write_bytes(b'{"format": 1, "solved": ["00.1"], "solution_seen": ["01.1"], "answered": ["00.2"]}')
    assert progress.load() == progress.Progress({"00.1"}, {"01.1"}, {"00.2"})
    assert "Next: exercise 1 in 01_converse_tool_use.ipynb" in views.progress().text


def test_a_file_that_the_first_release_wrote_opens_whole_and_stays_whole(stored):
    original = (course.SHIPPED / "tests/fixtures/progress-format-1.json").read_bytes()
    stored.write_bytes(original)
    done = progress.load()
    assert (len(done.solved), len(done.solution_seen), len(done.answered)) == (60, 3, 82)
    text = views.progress().text
    assert "\n60 of " in text and text.count("● ● ◐") == 2
    assert sum(map(int, re.findall(r"(\d+) right", text))) == 82
    assert progress.add("solved", "01.1") == ""
    assert stored.read_bytes() == original


@pytest.mark.parametrize(
    "damage, cause",
    [
        ('{"format": "1"}', "format: Input should be a valid integer"),
        ('{"format": 1, "solved": [], "solution_seen": []}', "answered: Field required"),
        ('{"format": 1, "solved": [1.1], "solution_seen": [], "answered": []}', "solved.0: Input should be a valid s"),
        ("[]", "it is not a JSON object"),
    ],
)
def test_the_damage_is_named(stored, damage, cause):
    stored.write_text(damage, encoding="utf-8")
    with pytest.raises(progress.Damaged, match=cause):
        progress.load()


def test_two_processes_writing_at_once_lose_nothing(stored):
    script = (
        "import sys; from workbook.practice import progress; "
        "[progress.add('solved', f'{sys.argv[1]}.{n}') for n in range(40)]"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, lesson]) for lesson in ("01", "02")]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(progress.load().solved) == 80


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "solv', b"[]", b'{"format": 1, "solved": "01.1"}'])
def test_a_damaged_file_is_reported_and_kept(stored, damage):
    stored.write_bytes(damage)
    assert "is damaged" in views.progress().text
    assert "kept as progress.damaged-1.json" in workbook.start("01").check(1, text_of).text
    assert stored.with_name("progress.damaged-1.json").read_bytes() == damage
    assert progress.load().solved == {"01.1"}


def test_a_newer_format_is_left_alone(stored):
    stored.write_bytes(b'{"format": 2}')
    assert "newer workbook" in progress.add("solved", "01.1")
    assert stored.read_bytes() == b'{"format": 2}'


def test_hints_come_one_at_a_time():
    lesson = workbook.start("01")
    assert [lesson.hint(2).text[:11] for _ in range(3)] == ["Hint 1 of 2", "Hint 2 of 2", "Hint 2 of 2"]
    with pytest.raises(workbook.WorkbookError, match="exercises 1 to 4"):
        lesson.hint(5)


def doubling(answer):
    with case("the number 2"):
        expect(answer(2), 4)


def test_the_buttons_give_each_hint_once_and_then_the_solution(stored):
    _, buttons, shown = workbook.start("01").check(1, ...).widget().children
    hint, solution = buttons.children
    for button in (hint, solution, hint, hint, solution):
        button.click()
    assert re.findall("Hint . of 2|One solution", shown.value) == ["Hint 1 of 2", "Hint 2 of 2", "One solution"]
    assert progress.load().solution_seen == {"01.1"}


def test_a_wrong_answer_is_told_the_case_what_was_expected_and_what_came():
    assert judge(doubling, lambda n: 5, 5) == ("wrong", "Case: the number 2\nExpected: 4\nGot:      5")
    assert "ZeroDivisionError" in judge(doubling, lambda n: n / 0, 5).detail
    assert "SystemExit" in judge(doubling, sys.exit, 5).detail
    assert judge(doubling, ..., 5).state == "unstarted"


def test_an_endless_loop_is_stopped_even_if_it_catches_exceptions():
    threads = []

    def endless(n):
        threads.append(threading.current_thread())
        while True:
            try:
                n += sum(range(100))
            except Exception:
                continue

    assert "the number 2\nStopped after" in judge(doubling, endless, 0.2).detail
    threads[0].join(5)
    assert not threads[0].is_alive()


def test_a_quiz_explains_each_choice_and_keeps_right_answers(stored):
    question = material("01").questions[0]
    _, *rows, explanation = workbook.start("01").quiz().widget().children[0].children
    verdicts = set()
    for row in rows:
        row.children[0].click()
        verdicts.add(explanation.value)
    assert len(verdicts) == len(question.choices) and sum("Right." in verdict for verdict in verdicts) == 1
    assert progress.load().answered == {"01.1"}


def test_rewording_a_question_moves_no_letter(monkeypatch):
    questions = [replace(question, text="Reworded?") for question in material("01").questions]
    reworded = replace(material("01"), questions=questions)
    before = Practice("01").quiz().text
    monkeypatch.setattr("workbook.views.practice.material", lambda lesson: reworded)
    after = Practice("01").quiz().text
    choices = re.compile(r"(?m)^ +[a-z]\) .*")
    assert "Reworded?" in after and "c) Nothing yet." in after
    assert choices.findall(after) == choices.findall(before)

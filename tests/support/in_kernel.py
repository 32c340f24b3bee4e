"""Checks that conftest.py runs inside a lesson's kernel."""

import ast
import os

import psutil

from workbook import language
from workbook.kernel import session
from workbook.practice.material import material


def seal():
    """Whatever the cells say, they are replayed, and in English unless they ask for Japanese."""
    os.environ["WORKBOOK_LANG"] = "en"
    session.seal()


def prove(number, starter, namespace):
    """The four proofs, each with only the names that the lesson has defined by this cell."""
    lesson = namespace["lesson"]
    exercise = material(lesson.name).exercise(number)
    check = ast.parse(starter).body[-1].value
    answer = ast.unparse(check.args[1])
    calls = len(lesson.wire)

    def verdict_on(path):
        names = dict(namespace)
        if path:
            exec(compile(path.read_bytes(), path, "exec"), names)
        return exercise.judge(eval(answer, names))

    assert verdict_on(None).state != "solved", "The starter passes."
    for path in (exercise.solution_path, exercise.other_path):
        verdict = verdict_on(path)
        assert verdict.state == "solved", f"{path.name} fails: {verdict}"
    for wrong in exercise.wrong_answers():
        verdict = verdict_on(wrong.path)
        assert verdict.state == "wrong", f"{wrong.path.name} is not caught: {verdict}"
        if language.current() == "en":
            assert wrong.told in verdict.detail, f"{wrong.path.name} is not told {wrong.told!r}: {verdict.detail}"
    assert len(lesson.wire) == calls, "A check called the gateway."


def audit(exercises, lesson):
    unused, misses = list(session.current.sitting.shelf.unused), lesson.misses
    lesson.close()
    assert not misses, f"{len(misses)} cassette misses. The first: {misses[0].response['message']}"
    assert not unused, f"No cell uses {unused} in the cassette. Run `workbook refresh {lesson.name}`."
    assert exercises == len(material(lesson.name).exercises), "An exercise has no cell."
    left = [child for child in psutil.Process().children(recursive=True) if child.status() != "zombie"]
    assert not left, f"The lesson left processes running: {[child.cmdline() for child in left]}"

"""What a wrong answer must not be told, in both languages. Its lesson.toml holds only what it must be told."""

import pytest
from strands import Agent, ToolContext, tool
from strands.multiagent import GraphBuilder

from workbook import language
from workbook.practice.material import material

pytestmark = pytest.mark.parametrize("spoken", ["en", "ja"])

NOTEBOOK_NAMES = {"Agent": Agent, "GraphBuilder": GraphBuilder, "ToolContext": ToolContext, "tool": tool}


def feedback(spoken, exercise_id, mistake, answer):
    exercise = next(each for each in material(exercise_id[:2]).exercises if each.id == exercise_id)
    path = next(wrong.path for wrong in exercise.wrong_answers() if wrong.name == mistake)
    names = dict(NOTEBOOK_NAMES)
    exec(path.read_text(encoding="utf-8"), names)
    with language.speaking(spoken):
        return exercise.judge(names[answer]).detail


def test_a_router_hears_only_of_the_mistake_that_it_has(spoken):
    unconditional = feedback(spoken, "16.2", "fallback_always_runs", "router")
    assert "else" in unconditional
    assert "str(result)" not in unconditional

    unstripped = feedback(spoken, "16.2", "keeps_the_newline", "router")
    assert "str(result)" in unstripped
    assert "else" not in unstripped


def test_two_errors_that_differ_are_shown_as_the_model_reads_them(spoken):
    *_, refused, unknown = feedback(spoken, "22.1", "reveals_the_id", "make_withdraw").splitlines()
    assert refused.endswith("Error: You have no expense E3.")
    assert unknown.endswith("Error: KeyError - 'E9'")

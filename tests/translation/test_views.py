"""The views and verdicts as a learner who reads Japanese gets them."""

import re
from urllib.parse import unquote

import pytest

import workbook
from workbook import course, language, views
from workbook.columns import width
from workbook.practice.checking import expect
from workbook.practice.judging import judge
from workbook.views.base import WIDGET, note
from workbook.views.saving import keep_static_forms

CALL = {"toolUse": {"toolUseId": "a", "name": "seats", "input": {}}}
RESULT = {"toolResult": {"toolUseId": "a", "content": [{"text": "one\ntwo"}]}}


@pytest.fixture
def japanese(monkeypatch):
    monkeypatch.setattr(language, "chosen", "ja")


@pytest.fixture
def folder(tmp_path):
    """A course folder in which only lesson 00 is in both languages."""
    (tmp_path / course.RECORD).write_text("{}", encoding="utf-8")
    (tmp_path / "notebooks/ja").mkdir(parents=True)
    first, second, *_ = course.lessons().values()
    for name in (first.file, f"ja/{first.file}", second.file):
        (tmp_path / "notebooks" / name).touch()
    return tmp_path


def places_of(text, *words):
    """How far from the left edge each of the words stands."""
    return {width(text[: text.index(word)].rpartition("\n")[2]) for word in words}


def test_expected_and_got_line_up(japanese):
    detail = judge(lambda answer: expect(answer, ["a" * 50, "b" * 50]), ["c" * 50], 5).detail
    assert detail.startswith("期待する値：")
    assert len(places_of(detail, "'a", "'b", "'c")) == 1


def test_a_result_has_its_call_s_number_and_its_lines_line_up(japanese):
    text = views.conversation([{"role": "assistant", "content": [CALL]}, {"role": "user", "content": [RESULT]}]).text
    assert "assistant 呼び出し 1: seats" in text
    assert "結果 1: one" in text
    assert len(places_of(text, "one", "two")) == 1


def test_a_diff_lines_up_under_wide_labels(japanese):
    assert "変更前" in views.diff("left", "right").text
    assert len(places_of(views.diff("left", "right", labels=("ツールなし", "tool")).text, "left", "right")) == 1


def test_a_verdict_and_its_buttons_are_in_japanese():
    verdict = workbook.start("01", lang="ja").check(1, ...)
    assert verdict.text == "演習 1：未着手"
    assert [button.description for button in verdict.widget().children[1].children] == ["ヒント", "解答例"]


@pytest.mark.parametrize("page, server, line", [("ja", None, "以前の実行結果"), ("en", "ja", "an earlier run")])
def test_the_line_saved_for_a_widget_is_in_the_language_of_its_output(page, server, line):
    language.chosen = page
    forms = note('lang="ja"')._repr_mimebundle_() | {WIDGET: {}}
    assert ('lang="ja" style' in forms["text/html"]) == (page == "ja")
    language.chosen = server
    keep_static_forms({"type": "notebook", "content": {"cells": [{"outputs": [{"data": forms}]}]}})
    assert line in forms["text/html"]
    assert language.chosen == server


@pytest.mark.parametrize("here", [".", "notebooks", "notebooks/ja"])
@pytest.mark.parametrize("lang, first", [("en", "notebooks"), ("ja", "notebooks/ja")])
def test_the_map_needs_no_start_and_links_to_the_learner_s_edition(folder, monkeypatch, here, lang, first):
    monkeypatch.setenv("WORKBOOK_LANG", lang)
    monkeypatch.chdir(folder / here)
    shown = views.progress()
    targets = [(folder / here / unquote(link)).resolve() for link in re.findall('href="(.*?)"', shown.html)]
    assert [target.parent for target in targets] == [folder / first, folder / "notebooks"]
    assert all(target.is_file() for target in targets)
    assert shown.text.startswith("レッスン") == (lang == "ja")

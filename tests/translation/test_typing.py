"""Playing the model with a Japanese input method."""

import pytest

from tests.playing.test_player import SEATS as AGENTS_TOOL
from tests.playing.test_typed import OFFER, SEATS, B
from workbook import language
from workbook.playing.typed import Mistyped, read
from workbook.wire.offer import offer_in


@pytest.mark.parametrize(
    "line, say, calls",
    [
        ("ｓｅａｔｓ（ｒｏｏｍ＝”B”）", "", [B]),
        ("　seats　（　room　＝　’B’　）　", "", [B]),
        ("調べます。　seats　（room　＝「B」）", "調べます。", [B]),
        ("まずseats（『B』）、ｌｉｓｔーｒｏｏｍｓ（）", "まず", [B, {"list-rooms": {}}]),
        ('seats(room="B”)', "", [B]),
        ("seats（｛＇room＇：＂B＂｝）", "", [B]),
        ("seats（x＝［ー１。５、−２，ｔｒｕｅ、Ｎｏｎｅ］）", "", [{"seats": {"x": [-1.5, -2, True, None]}}]),
        (
            "１２人ですね！seats（”ホール（１）、Ａー２”）",
            "１２人ですね！",
            [{"seats": {"room": "ホール（１）、Ａー２"}}],
        ),
        ('seats（room＝"「ふじ」\\"Ａ”"）', "", [{"seats": {"room": '「ふじ」"Ａ”'}}]),
        ("sets（room＝「B」）", "", [{"sets": {"room": "B"}}]),
    ],
)
def test_a_call_is_understood_and_its_text_stays_as_typed(line, say, calls):
    assert read(line, OFFER) == {"say": say, "call": calls}


@pytest.mark.parametrize(
    "line",
    [
        "会議室Ｂは　８人（最大）です！",
        "Fuji（8人用）",
        "ＡＩ（人工知能）",
        "ツールのseats（座席数）で調べました。",
        "「はい」",
        "「ふじ」か「さくら」",
    ],
)
def test_words_stay_as_typed(line):
    assert read(line, OFFER) == {"say": line}


@pytest.mark.parametrize("quotes", ["””", "“”", "’’", "「」"])
def test_quotes_make_words_of_a_call(quotes):
    assert read(f"{quotes[0]}seats（room＝”B”）{quotes[1]}", OFFER) == {"say": "seats（room＝”B”）"}


def test_json_is_understood():
    offer = offer_in("responses", {"text": {"format": {"schema": SEATS}}})
    assert read("｛”room”：「ふじ」、”from”：３｝", offer) == {"say": '{"room": "ふじ", "from": 3}'}


@pytest.mark.parametrize(
    "line, words",
    [
        ("ｓｅａｔｓ", "丸括弧を付けて"),
        ("seats　room＝”B”", "丸括弧を付けて"),
        ("seats「room＝”B”」", "丸括弧を付けて"),
        ("seats（room＝さくら）", "`さくら` は値として読み取れません"),
        ("「ふじ」ですね。seats（room＝「B」", "呼び出しを読み取れません"),
        ("seats（room＝「B）", "呼び出しを読み取れません"),
        ("seats（room＝「B」）を呼びます", "`を呼びます` は呼び出しではありません。この行を"),
    ],
)
def test_a_mistake_is_named(line, words, monkeypatch):
    monkeypatch.setattr(language, "chosen", "ja")
    with pytest.raises(Mistyped, match=words):
        read(line, OFFER)


@pytest.mark.slow
def test_a_whole_cell_is_played_and_another_is_left(notebook):
    banner = notebook(f"import workbook; lesson = workbook.start('mine', lang='ja'){AGENTS_TOOL}")
    assert "mine：再生モード" in banner

    cell = "print(Agent(tools=[seats], callback_handler=None)('Sizes?'))"
    shown = notebook(cell, ["seats（rom＝「B」）", "！seats（３）", "ｓｅａｔｓ（「B」）", "Ｂ室は　８人です。"])
    assert notebook.error is None, shown
    for words in ["あなたがモデル役です。", "`room` の間違い", "\nＢ室は　８人です。\n", "3 ターン分、モデル役"]:
        assert words in shown, shown

    shown = notebook(cell, ["　ｑｕｉｔ　"])
    assert notebook.error and "先へ進むには" in shown and "site-packages" not in shown
    assert "先頭から実行して" in notebook("lesson.close(); never_made")
    shown = notebook(cell)
    assert "レッスンが開始されていないため" in shown and "site-packages" not in shown

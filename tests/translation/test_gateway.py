"""The gateway in Japanese: its messages reach the learner whole, and it behaves as it does in English."""

import re

import boto3
import openai
import pytest
from strands import Agent
from strands.models import BedrockModel
from strands.models.openai import OpenAIModel
from strands.models.openai_responses import OpenAIResponsesModel

import workbook
from tests.support.upstream import EVENT_STREAM, chat_stream, frames, refused
from tools.translation.faults import JAPANESE
from workbook import columns, language
from workbook.gateway import advice
from workbook.gateway.backends.replay import RETRIED
from workbook.kernel import session
from workbook.wire.exchange import Source

HELLO = [{"role": "user", "content": [{"text": "Hello."}]}]
CLIENTS = {
    "boto3": lambda: boto3.client("bedrock-runtime").converse(modelId="m", messages=HELLO),
    "openai": lambda: openai.OpenAI().responses.create(model="m", input="Hello."),
    "Strands": lambda: Agent(BedrockModel(model_id="m"), callback_handler=None)("Hello."),
    "Strands, chat": lambda: Agent(OpenAIModel(model_id="m"), callback_handler=None)("Hello."),
    "Strands, responses": lambda: Agent(OpenAIResponsesModel(model_id="m"), callback_handler=None)("Hello."),
}


def error_of(client):
    with pytest.raises(Exception, match=JAPANESE) as raised:
        CLIENTS[client]()
    return raised.value


@pytest.mark.parametrize("client", CLIENTS)
def test_a_miss_arrives_in_japanese_and_is_known_as_ours_and_not_tried_again(client):
    lesson = workbook.start("mine", lang="ja")
    error = error_of(client)
    assert "保存済みの応答がないため" in str(error) and "\\u" not in str(error)
    assert session.get().sitting.notices.is_our_refusal(error)
    assert len(lesson.wire) == 1


def test_a_refusal_is_known_although_openai_changes_its_first_words():
    lesson = workbook.start("mine", lang="ja")
    lesson.script(lambda request: {"say": "x", "after": "\u3000'\n"})
    error = error_of("openai")
    notices = session.get().sitting.notices
    assert notices.is_our_refusal(error)
    assert not notices.is_our_refusal(ValueError("次のターンは別の理由で失敗しました。"))


def test_a_client_that_shows_the_raw_body_shows_japanese():
    workbook.start("mine", lang="ja")
    assert "保存済みの応答がないため" in error_of("openai").response.text


def test_a_stream_that_breaks_off_says_so_in_japanese(upstream):
    upstream.answer = lambda request: (200, {"content-type": EVENT_STREAM}, frames("Hel")[:2])
    workbook.start("mine", lang="ja", mode="live")
    assert "ReplyCutShort: ストリームが途切れました" in str(error_of("Strands"))


def test_the_budget_still_stops_a_call(upstream, monkeypatch):
    monkeypatch.setenv("WORKBOOK_BUDGET_USD", "0")
    workbook.start("mine", lang="ja", mode="live")
    assert "予算" in str(error_of("boto3")) and not upstream.requests


def test_no_translation_holds_words_on_which_strands_tries_again():
    assert not [text for text in language._catalog(language.CATALOGS, "ja").values() if RETRIED.search(text)]


def test_every_fix_is_translated_and_names_the_japanese_pages(monkeypatch):
    monkeypatch.setattr(language, "chosen", "ja")
    for fix in [*advice.FIXES["live"].values(), *advice.FIXES["local"].values()]:
        assert JAPANESE.search(language.tr(fix.words)) and fix.text.endswith("。")
        assert not re.search(r"docs/(?!ja/)|\{", fix.text)


@pytest.mark.parametrize(
    "answer",
    [
        *((status, {}, {"error": "No."}) for status in (401, 404, 429, 500)),
        (200, {}, {"error": "model x not found"}),
        (200, {}, b"Hello."),
        chat_stream({"content": "Hel"}, finish=None),
    ],
)
def test_a_local_failure_gets_the_same_fix_in_both_languages(upstream, answer, capsys):
    upstream.answer = lambda request: answer
    fixes = []
    for lang in ("en", "ja"):
        lesson = workbook.start("mine", lang=lang, mode="local")
        client = boto3.client("bedrock-runtime")
        with pytest.raises(client.exceptions.ClientError):
            client.converse(modelId="m", messages=HELLO)
        fixes.append(advice.find(lesson.wire[-1].failure, "local"))
    assert fixes[0] is fixes[1]
    assert f"対処：{fixes[1].text}" in capsys.readouterr().err


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_fix_for_a_missing_list_of_models_comes_from_the_server_s_words(upstream, monkeypatch, lang):
    monkeypatch.delenv("WORKBOOK_LOCAL_MODEL")
    upstream.answer = lambda request: (404, {}, b"page not found")
    with pytest.raises(workbook.WorkbookError, match="Check WORKBOOK_LOCAL_URL|WORKBOOK_LOCAL_URL（"):
        workbook.start("mine", lang=lang, mode="local")


def test_the_doctor_s_columns_line_up(upstream):
    upstream.answer = lambda request: refused(403, "AccessDeniedException", "Bearer Token has expired")
    report = workbook.start("00", lang="ja", mode="live").doctor()
    findings = [re.match(r"(\S+ +)(\w+)", line) for line in report.text.splitlines()[:4]]
    assert [finding[2] for finding in findings] == ["SDK", "カセット", "認証情報", "モデル"]
    assert {columns.width(finding[1]) for finding in findings} == {6}
    assert not report.ok and "Bearer Token has expired\n対処：Bedrock の API キー" in report.text


def test_each_kind_of_reply_keeps_its_own_name(monkeypatch):
    monkeypatch.setattr(language, "chosen", "ja")
    assert str(Source("scripted")) == "台本の応答"
    assert str(Source("local", endpoint="a local server")) == "ローカルモードの応答（接続先：ローカルサーバー）"
    assert str(Source("played")) == "手入力の応答"
    assert str(Source("recorded", "m", date="2027-01-01")) == "記録された応答（応答元：m、日付：2027-01-01）"

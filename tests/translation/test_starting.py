"""`workbook.start` in a Japanese notebook, which lies one folder deeper than an English one."""

import re
import shutil

import boto3
import pytest

import workbook
from tests.support.notebook import running_notebook
from workbook import WorkbookError, course, language
from workbook.kernel import session
from workbook.practice import progress


@pytest.fixture
def folders(tmp_path):
    """Where each edition's notebooks are, in a course folder with one lesson."""
    (tmp_path / "data" / "cassettes").mkdir(parents=True)
    for name in ("models.toml", "cassettes/01.json"):
        shutil.copy(course.SHIPPED / "data" / name, tmp_path / "data" / name)
    (tmp_path / "notebooks" / "ja").mkdir(parents=True)
    return {"en": tmp_path / "notebooks", "ja": tmp_path / "notebooks" / "ja"}


def ask():
    messages = [{"role": "user", "content": [{"text": "Hello."}]}]
    reply = boto3.client("bedrock-runtime").converse(modelId="m", messages=messages)
    return reply["output"]["message"]["content"][0]["text"]


def assert_shut(words):
    with pytest.raises(Exception, match=f"NotStarted.*{words}"):
        ask()


def test_both_editions_find_the_same_files(folders, tmp_path, monkeypatch):
    monkeypatch.delenv("WORKBOOK_PROGRESS", raising=False)
    monkeypatch.delenv("WORKBOOK_ENV_FILE", raising=False)
    (tmp_path / ".env").write_text("WORKBOOK_BUDGET_USD=3\n")
    (folders["en"] / ".env").write_text("WORKBOOK_MODEL=mine\n")
    for lang, folder in folders.items():
        monkeypatch.chdir(folder)
        workbook.start("01", lang=lang, record=True)
        plan = session.get().sitting.plan
        assert (plan.settings.budget_usd, plan.settings.model) == (3, "mine")
        assert plan.record_to == folders["en"] / "recordings" / "01.json"
        assert course.cassette("01") == tmp_path / "data" / "cassettes" / "01.json"
        assert progress.path().parent == tmp_path


@pytest.mark.parametrize("first, second", [("en", "ja"), ("ja", "en")])
@pytest.mark.parametrize("name, cassette", [("mine", None), ("01", "recordings/01.json")])
def test_a_recording_replays_in_the_other_language(folders, upstream, monkeypatch, first, second, name, cassette):
    monkeypatch.chdir(folders[first])
    with workbook.start(name, lang=first, mode="live", record=True):
        ask()
    assert (folders["en"] / "recordings" / f"{name}.json").read_bytes().isascii()
    monkeypatch.chdir(folders[second])
    workbook.start(name, lang=second, cassette=cassette)
    assert ask() == "Hello." and len(upstream.requests) == 1


@pytest.mark.parametrize("cassette", ["mine.json", "recordings/mine.json"])
def test_a_file_beside_the_japanese_notebook_is_found(folders, monkeypatch, cassette):
    monkeypatch.chdir(folders["ja"])
    (folders["ja"] / "recordings").mkdir()
    shutil.copy(course.cassette("01"), cassette)
    workbook.start("mine", lang="ja", cassette=cassette)
    assert session.get().sitting.plan.stored.exchanges


def test_the_banner_is_japanese(capsys):
    workbook.start("01", lang="ja")
    banner = capsys.readouterr().err
    assert banner.startswith("レッスン 01：再生モード。AWS アカウントは使いません。") and "台本の応答" in banner


def test_advice_never_quotes_a_start_that_would_drop_the_language():
    quoted = re.findall(r"\bstart\(([^,)]*)", "\n".join(language._catalog(language.CATALOGS, "ja").values()))
    assert set(quoted) == {"..."}


@pytest.mark.parametrize("lang", ["jp", "日本語", 5])
def test_a_bad_lang_is_named_in_the_learner_s_language(monkeypatch, lang):
    monkeypatch.setenv("WORKBOOK_LANG", "ja")
    with pytest.raises(WorkbookError, match=f"{lang!r} という言語はありません"):
        workbook.start("01", lang=lang)
    assert_shut("開始されていない")


@pytest.mark.parametrize("lang, words", [(None, "There is no language 'jp'"), ("ja", "'jp' という言語")])
def test_a_bad_setting_for_the_language_is_named(monkeypatch, lang, words):
    monkeypatch.setenv("WORKBOOK_LANG", "jp")
    monkeypatch.setattr(course, "WORKING_COPY", "not-the-learners-own")
    with pytest.raises(WorkbookError, match=words):
        workbook.start("01", lang=lang)
    assert_shut("")


@pytest.mark.parametrize("chosen_in", ["start", "the environment", "the file"])
def test_a_broken_env_file_is_named_in_japanese(tmp_path, monkeypatch, chosen_in):
    monkeypatch.setenv("WORKBOOK_LANG", "ja" if chosen_in == "the environment" else "")
    more = "WORKBOOK_LANG=ja\n" if chosen_in == "the file" else ""
    (tmp_path / ".env").write_text(f"WORKBOOK_MODE＝live\n{more}", encoding="utf-8")
    monkeypatch.setenv("WORKBOOK_ENV_FILE", str(tmp_path / ".env"))
    with pytest.raises(WorkbookError, match="1 行目が NAME=value の形になっていません"):
        workbook.start("01", lang="ja" if chosen_in == "start" else None)
    assert_shut("開始されていない")


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "words"), [("ja", "レッスン"), ("en", "esson")])
def test_a_kernel_speaks_the_language_of_its_notebook(folders, monkeypatch, edition, words):
    monkeypatch.setenv("WORKBOOK_LANG", "en")
    with running_notebook(folders[edition]) as notebook:
        notebook("%load_ext workbook")
        assert words in notebook("client")  # After a restart, a cell in the middle.
        assert words in notebook("import workbook; lesson = workbook.start('01')")
        assert "Lesson 01" in notebook("lesson = workbook.start('01', lang='en')")

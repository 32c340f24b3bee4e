"""Settings, and .env files as people save them."""

import os
from pathlib import Path

import pytest

import workbook
from tests.support import ask
from workbook import WorkbookError, settings

TEXT = (
    "# 設定\nWORKBOOK_MODE=Live\nexport workbook_budget_usd = \"0.25\" # 1/4\n\nAWS_BEARER_TOKEN_BEDROCK='ABSK-k=='\n"
)


@pytest.fixture(autouse=True)
def env_files_are_read(monkeypatch):
    monkeypatch.delenv("WORKBOOK_ENV_FILE")


@pytest.mark.parametrize("name", [".env", ".env.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_file_saved_on_windows_works(name, encoding):
    Path(name).write_text(TEXT, encoding=encoding, newline="\r\n")
    loaded = settings.load()
    assert (loaded.mode, loaded.budget_usd, loaded.get("AWS_BEARER_TOKEN_BEDROCK")) == ("live", 0.25, "ABSK-k==")
    assert "ABSK" not in repr(loaded)


def test_the_argument_beats_the_environment_which_beats_the_file(monkeypatch):
    Path(".env").write_text(TEXT, encoding="utf-8")
    monkeypatch.setenv("WORKBOOK_MODE", "local")
    assert (settings.load().mode, settings.load("replay").mode) == ("local", "replay")


def test_a_key_in_the_file_is_used_and_a_new_one_is_read_on_restart(upstream):
    for key in ["ABSK-old", "ABSK-new"]:
        Path(".env").write_text(TEXT.replace("ABSK-k==", key), encoding="utf-8")
        lesson = workbook.start("01")
        ask()
        assert upstream.requests[-1].headers["authorization"] == f"Bearer {key}"
    lesson.close()
    assert "AWS_BEARER_TOKEN_BEDROCK" not in os.environ


@pytest.mark.parametrize(
    "line, words",
    [
        ("WORKBOOK_BUDGET=0.1", "WORKBOOK_BUDGET, which is not one of"),
        ("WORKBOOK_BUDGET_USD=0,5", "'0,5'"),
        ("WORKBOOK_BUDGET_USD=nan", "'nan'"),
        ("WORKBOOK_BUDGET_USD=-1", "'-1'"),
        ("WORKBOOK_MODE=“live”", "no mode '“live”'"),
        ("AWS_SECRET_ACCESS_KEY: hunter2", "Line 2 of"),
        ("\n\nhunter2", "Line 4 of"),
    ],
)
def test_a_bad_line_is_named_and_not_quoted_if_it_might_be_secret(line, words):
    Path(".env").write_text(f"AWS_REGION=us-east-1\n{line}\n", encoding="utf-8")
    with pytest.raises(WorkbookError, match=words) as raised:
        settings.load()
    assert "hunter2" not in str(raised.value)

"""The `workbook` command in Japanese: choosing the language, and remembering it."""

import os
import re
import subprocess
import sys

import pytest

from workbook import copied, course, language, preference
from workbook.commands import cli

JAPANESE = re.compile("[\u3040-\u30ff]")


@pytest.fixture
def run(shipped, monkeypatch, capsys):
    """Runs a command as a new process would, and returns all that it says."""
    monkeypatch.delenv("WORKBOOK_ENV_FILE")
    monkeypatch.delenv("WORKBOOK_LANG")
    monkeypatch.setattr(course, "WORKING_COPY", "not-the-learners-own")

    def run(*arguments, **environment):
        with monkeypatch.context() as process:
            process.setattr(os, "environ", os.environ | environment)
            process.setattr(sys, "argv", ["workbook", *arguments])
            process.setattr(language, "chosen", None)
            error = ""
            try:
                cli.main()
            except SystemExit as stop:
                error = stop.code if isinstance(stop.code, str) else ""
        return "".join(capsys.readouterr()) + error

    return run


@pytest.fixture
def served(monkeypatch):
    """For each start of JupyterLab: the language of its menus, and the one that its kernels are given."""
    starts = []

    def serve(*arguments, **options):
        starts.append((language.current(), os.environ.get("WORKBOOK_LANG")))

    monkeypatch.setattr("workbook.commands.lab.server.serve", serve)
    return starts


@pytest.mark.parametrize("command", ["", "init", "reset", "doctor", "progress", "refresh", "handout"])
def test_help_is_in_the_language_wherever_the_option_stands(run, command):
    before = run("--lang", "ja", *command.split(), "--help")
    assert before == run(*command.split(), "--help", "--lang=ja")
    assert before.startswith("使い方：") and not re.search(r"\b(the|and|options|arguments)\b", before)
    assert not JAPANESE.search(run(*command.split(), "--help"))


@pytest.mark.parametrize(
    "mistake", ["init", "nothing", "progres", "--port x", "--port", "--what", "init a --fresh", "refresh --record=1"]
)
def test_a_mistake_in_the_arguments_is_explained_in_japanese(run, mistake):
    shown = run("--lang", "ja", *mistake.split())
    assert JAPANESE.search(shown.partition("エラー：")[2]) and shown.endswith("\n")
    assert not re.search(r"[a-z] [a-z]", shown.partition("エラー：")[2])


def test_an_unknown_language_is_named_and_nothing_is_made(run, tmp_path):
    assert "There is no language 'fr'" in run("init", "course", "--lang", "fr")
    assert not (tmp_path / "course").exists()


def test_init_remembers_the_language_of_that_folder_alone(run, tmp_path, monkeypatch):
    assert "にコピーしました" in run("init", "japanese", "--lang", "ja")
    assert "は最新の状態です" in run("init", "japanese")
    monkeypatch.chdir(tmp_path / "japanese")
    assert "Copied the course" in run("init", "../english")
    assert not (tmp_path / "english/docs/ja").exists()
    assert [copied.load(tmp_path / name).language for name in ("japanese", "english")] == ["ja", "en"]


def test_only_the_option_of_workbook_and_init_is_remembered(run, served, tmp_path, monkeypatch):
    run("init", ".")
    assert "初期状態に戻しました" in run("reset", "models.toml", "--lang", "ja")
    run(WORKBOOK_LANG="ja")
    run()
    run("--lang", "ja")
    run()
    (tmp_path / ".env").write_text("WORKBOOK_LANG=en", encoding="utf-8")
    run()
    run("--lang", "ja")
    assert served == [("ja", "ja"), ("en", None), ("ja", "ja"), ("ja", None), ("en", None), ("ja", "ja")]
    assert copied.load(tmp_path).language == "ja"


def test_the_doctor_stays_in_the_language_that_was_asked_for(run):
    assert "ブラウザー" in run("doctor", "--lang", "ja")


@pytest.mark.parametrize("mishap", ["deleted", "damaged"])
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_folder_that_loses_its_record_keeps_its_language(run, tmp_path, mishap, lang):
    run("init", ".", "--lang", lang)
    record = tmp_path / course.RECORD
    record.unlink() if mishap == "deleted" else record.write_text("{", encoding="utf-8")
    assert bool(JAPANESE.search(run("init", "."))) == (lang == "ja")
    assert copied.load(tmp_path).language == lang


def test_full_width_letters_and_digits_are_understood(run):
    run("init", ".", "--lang", "ｊａ")
    assert f"{course.lessons()['03'].file} を初期状態に戻しました" in run("reset", "０３")


@pytest.mark.parametrize(
    ("encoding", "lang", "is_warned"), [("cp1252", "ja", True), ("cp932", "ja", False), ("ascii", "en", False)]
)
def test_an_output_that_cannot_hold_japanese_names_the_setting(encoding, lang, is_warned):
    command = [sys.executable, "-m", "workbook", "progress", "--lang", lang]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True, check=True)
    assert (b"Set PYTHONIOENCODING=utf-8" in done.stderr) == is_warned


def test_the_tests_are_in_english_whatever_the_learners_folder_remembers(tmp_path):
    (tmp_path / course.RECORD).write_bytes(copied.Record(language="ja").as_bytes())
    assert preference.choose() == "en"

"""The working copy in a clone, and the work that a clone held before it had one."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.support.folders import (
    beside,
    commit_all,
    first_release,
    git,
    lesson,
    needs_git,
    publish,
    save,
    snapshot,
    text,
)
from workbook import WorkbookError, course, settings
from workbook.commands import cli, init
from workbook.commands.copying import history, parts, source
from workbook.commands.handout.build import build
from workbook.commands.lab import opening
from workbook.practice import progress


def start():
    return "\n".join(opening.prepare(init.folder_here()))


def clean_as_told(clone, report):
    for line in report.splitlines():
        if line.startswith("    git "):
            git(clone, *shlex.split(line)[1:])
    assert git(clone, "status", "--porcelain", "--untracked-files=no") == ""


def handout(number):
    shutil.copytree(Path(__file__).parents[2] / "docs", course.SHIPPED / "docs", dirs_exist_ok=True)
    return text(next(build(course.SHIPPED.parent / "out", [number])))


def write_progress(folder, *solved):
    stored = {"format": 1, "solved": solved, "solution_seen": [], "answered": []}
    (folder / "progress.json").write_text(json.dumps(stored), encoding="utf-8")


@pytest.fixture
def clone(shipped, monkeypatch):
    if not shutil.which("git"):
        pytest.skip("needs git")
    commit_all(shipped)
    monkeypatch.chdir(shipped)
    return shipped


@pytest.fixture
def old_clone(shipped, tmp_path, monkeypatch):
    """A clone of the first release with work in lesson 01. Its origin has moved on."""
    origin = first_release(tmp_path / "origin")
    shutil.copy(shipped / ".gitignore", origin)
    monkeypatch.setattr(history, "FIRST_RELEASE", commit_all(origin))
    git(tmp_path, "clone", origin, clone := tmp_path / "clone")
    shutil.rmtree(origin / "data")
    shutil.copytree(shipped, origin, dirs_exist_ok=True)
    publish(origin, "01")
    commit_all(origin)
    save(lesson(clone, "01"), "my_answer = 1")
    save(lesson(clone, "02"))
    monkeypatch.setattr(course, "SHIPPED", clone)
    monkeypatch.chdir(clone)
    return clone


@needs_git
def test_every_tracked_file_beside_the_lessons_is_copied():
    tracked = git(course.SHIPPED, "ls-files", "-z", "notebooks", check=False).split("\0")[:-1]
    assert [name for name in tracked if not parts.part_of(name) and "/." not in name] == []


def test_a_clean_clone_holds_no_work_with_git_or_without(shipped):
    assert source.read(shipped).edited == {}


@pytest.mark.parametrize("place", [".", "notebooks", "my-course", "my-course/data"])
def test_working_and_resetting_touch_no_tracked_file(clone, monkeypatch, place):
    assert start() == f"Copied the course to {clone / 'my-course'}."
    monkeypatch.chdir(clone / place)
    mine = lesson(clone / "my-course", "01")
    for put_back in (lambda: init.reset(["01"]), lambda: init.init(Path("my-course"), ["01"])):
        save(mine, "my_answer = 1")
        put_back()
        assert "my_answer" not in text(mine) and "my_answer" in text(mine.with_suffix(".mine-1.ipynb"))
    assert git(clone, "status", "--porcelain") == ""
    assert len(list(clone.rglob(course.RECORD))) == 1


@needs_git
@pytest.mark.parametrize(
    "commands",
    [
        ["stash", "pull"],
        ["stash -u", "pull"],
        ["stash", "pull", "stash pop"],
        ["pull --autostash"],
        ["commit -am mine", "pull --no-rebase"],
        ["checkout .", "pull", "put it back"],
    ],
    ids=", ".join,
)
def test_work_in_the_first_release_survives_each_way_to_pull(old_clone, commands):
    mine, its_cassette = lesson(old_clone, "01").read_bytes(), beside(old_clone, "01")["01.json"]
    nbformat.write(nbformat.v4.new_notebook(), old_clone / "notebooks/ideas.ipynb")
    for command in commands:
        if command == "put it back":
            lesson(old_clone, "01").write_bytes(mine)
        else:
            git(old_clone, *command.split(), check=False)
    report = start()
    copy = old_clone / "my-course"
    assert "Your work in lesson 01 is copied" in report and "newer version of lesson 01" in report
    assert (lesson(copy, "01").read_bytes(), beside(copy, "01")["01.json"]) == (mine, its_cassette)
    assert (copy / "notebooks/ideas.ipynb").exists()

    init.reset(["01"])
    assert "A better lesson" in text(lesson(copy, "01"))
    before = snapshot(copy)
    assert "copied from" not in start() and snapshot(copy) == before
    clean_as_told(old_clone, report)
    assert git(old_clone, "diff", "@{upstream}") == ""
    assert start() == "" and snapshot(copy) == before


def test_work_in_a_tracked_file_never_replaces_work_in_the_copy(clone):
    start()
    copy = clone / "my-course"
    save(lesson(copy, "01"), "in_the_copy = 1")
    save(lesson(clone, "01"), "in_the_clone = 1")
    save(lesson(clone, "02"))
    report = start()
    assert "is kept as notebooks/01_converse_tool_use.mine-1.ipynb" in report and "lesson 02" not in report
    clean_as_told(clone, report)
    assert start() == ""
    assert "in_the_copy" in text(lesson(copy, "01"))
    assert "in_the_clone" in text(lesson(copy, "01").with_suffix(".mine-1.ipynb"))


def test_what_an_author_has_refreshed_is_the_shipped_lesson(clone):
    start()
    publish(clone, "01")
    source.note_refreshed(clone, "01")
    assert start() == "Updated lesson 01."
    assert "A better lesson" in handout("01")


def test_refresh_works_on_the_tracked_notebooks_from_the_working_copy_too(clone, monkeypatch):
    start()
    monkeypatch.chdir(clone / "my-course/notebooks")
    ran = []
    monkeypatch.setattr("workbook.commands.refresh.run.refresh", lambda n, path, _: ran.append((path, course.root())))
    cli.refresh(["01"], record=False)
    assert ran == [(lesson(clone, "01"), clone)]


def test_the_handout_prints_the_shipped_lesson_with_its_outputs(clone, monkeypatch):
    as_shipped = handout("01")
    assert 'class="output"' in as_shipped
    save(lesson(clone, "01"), output="account 123456789012")
    start()
    for place in (clone, clone / "my-course"):
        monkeypatch.chdir(place)
        assert handout("01") == as_shipped


def test_without_git_work_is_carried_and_never_taken_for_the_shipped_lesson(shipped, monkeypatch):
    monkeypatch.chdir(shipped)
    save(lesson(shipped, "01"), "my_answer = 1")
    clean = lesson(shipped, "02").read_bytes()
    save(lesson(shipped, "02"), output="account 123456789012")
    assert "new download" in start()
    for needs_the_original in (lambda: init.reset(["02"]), lambda: handout("02")):
        with pytest.raises(WorkbookError, match="new download"):
            needs_the_original()
    lesson(shipped, "02").write_bytes(clean)
    start()
    assert "my_answer" in text(lesson(shipped / "my-course", "01"))
    assert "123456789012" in text(lesson(shipped / "my-course", "02"))
    assert not list(shipped.rglob("*.mine-*"))


def test_settings_progress_and_own_files_carry_over_once(clone, monkeypatch, capsys):
    monkeypatch.delenv("WORKBOOK_ENV_FILE")
    monkeypatch.delenv("WORKBOOK_PROGRESS")
    copy = first_release(clone / "my-course")  # The first release's docs suggested this very name.
    write_progress(clone, "01.1")
    (clone / ".env").write_text("WORKBOOK_BUDGET_USD=0.05\nWORKBOOK_MODEL=top", encoding="utf-8")
    (clone / "notebooks/.env").write_text("WORKBOOK_MODEL=beside", encoding="utf-8")
    (clone / "notebooks/recordings").mkdir()
    (clone / "notebooks/recordings/mine.json").write_text("from the clone", encoding="utf-8")
    report = start()
    assert all(words in report for words in ("Your progress is now in", "notebooks/.env is copied", ".env apply"))
    assert text(copy / "notebooks/recordings/mine.mine-1.json") == "from the clone"

    with cli._where_lessons_run():
        assert (settings.load().budget_usd, settings.load().model) == (0.05, "beside")
    assert progress.load().solved == {"01.1", "02.1"}
    cli.progress([])
    assert "2 of " in capsys.readouterr().out

    for name in ("progress.json", "notebooks/.env"):
        (copy / name).unlink()
    start()
    assert progress.load().solved == set() and not (copy / "notebooks/.env").exists()


def test_damaged_progress_in_the_clone_is_named_and_left(clone):
    (clone / "progress.json").write_bytes(b"{")
    assert "was not carried over" in start() and (clone / "progress.json").read_bytes() == b"{"


def test_the_clone_itself_is_no_course_folder_and_the_error_says_what_to_type(clone):
    (clone / "uv.lock").touch()
    with pytest.raises(WorkbookError, match="own source.*`uv run workbook reset 00`"):
        init.init(Path(), ["00"])


@pytest.mark.slow
def test_pytest_in_the_working_copy_does_not_test_the_learners_notebooks(clone):
    """JupyterLab's terminal opens there, and a right answer would fail as a starter that passes."""
    project = Path(__file__).parents[2]
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(project / name, clone)
    start()
    command = [sys.executable, "-m", "pytest", "-n0", "-q", "--collect-only", "-o", f"pythonpath='{project}'"]
    for folder, exit_code in [(clone / "notebooks", 0), (clone / "my-course", pytest.ExitCode.NO_TESTS_COLLECTED)]:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == exit_code, done.stdout + done.stderr


def test_the_japanese_handout_prints_the_shipped_lesson_too(clone, monkeypatch, capsys):
    monkeypatch.setattr("workbook.language.chosen", "ja")
    as_shipped = handout("01")
    save(clone / "notebooks/ja" / course.lessons()["01"].file, output="account 123456789012")
    assert handout("01") == as_shipped and "まとめ" in as_shipped
    assert "レッスン 01 は変更されています" in capsys.readouterr().out

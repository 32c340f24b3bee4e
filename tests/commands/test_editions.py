"""Two editions in one course folder. The two notebooks of a lesson share its cassette."""

import os
import shutil

import nbformat
import pytest

from tests.support.folders import (
    beside,
    commit_all,
    first_release,
    lesson,
    needs_git,
    publish,
    save,
    snapshot,
    speaking,
    text,
    translate,
)
from workbook import copied, course, settings
from workbook.commands import cli, init
from workbook.commands.copying import source
from workbook.commands.copying.update import update
from workbook.commands.lab import opening
from workbook.practice import progress

EACH_WAY = pytest.mark.parametrize(("one", "other"), [("en", "ja"), ("ja", "en")])


@pytest.fixture
def shipped(shipped):
    shutil.rmtree(shipped / "notebooks/ja", ignore_errors=True)
    for number in course.notebooks(shipped):
        translate(shipped, number)
    shutil.copy(shipped / "notebooks/playground.ipynb", shipped / "notebooks/ja")
    (shipped / "docs/ja").mkdir(parents=True)
    for page in ("docs/glossary.md", "docs/ja/glossary.md"):
        (shipped / page).write_text(page, encoding="utf-8")
    return shipped


@pytest.fixture
def folder(shipped, tmp_path, monkeypatch):
    """It has both editions, and English is in use."""
    with speaking("ja"):
        update(tmp_path / "course")
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


def said(report):
    return "\n".join(report)


def japanese_files(folder):
    return {name for name in snapshot(folder) if name.startswith(("notebooks/ja/", "docs/ja/"))}


def publish_both(shipped, number):
    publish(shipped, number)
    translate(shipped, number)


def test_an_english_folder_knows_nothing_of_the_japanese_edition(shipped, tmp_path):
    update(folder := tmp_path / "english")
    save(lesson(folder, "01"), "mine = 1")
    before = snapshot(folder)
    assert not japanese_files(folder)
    translate(shipped, "01", "より良い訳")
    assert update(folder) == []
    shutil.rmtree(shipped / "notebooks/ja")
    assert update(folder) == [] and snapshot(folder) == before


def test_choosing_japanese_adds_it_beside_the_english_and_puts_no_lesson_behind(shipped, tmp_path):
    update(folder := tmp_path / "course")
    save(lesson(folder, "01"), "mine = 1")
    before = snapshot(folder)
    del before[course.RECORD]
    with speaking("ja"):
        (report,) = update(folder)
    assert report.startswith("日本語版のレッスン 00, 01, 02, 03")
    assert japanese_files(folder) == japanese_files(shipped)
    assert snapshot(folder).items() >= before.items() and copied.load(folder).behind == []


def test_japanese_is_still_updated_while_english_is_in_use(folder, shipped):
    save(lesson(folder, "01"), "mine = 1")
    translate(shipped, "01", "より良い訳")
    (shipped / "docs/ja/glossary.md").write_text("新しい用語集", encoding="utf-8")
    assert update(folder) == ["Updated lesson 01 (Japanese)."]
    assert "より良い訳" in text(lesson(folder, "01", "ja")) and text(folder / "docs/ja/glossary.md") == "新しい用語集"
    publish_both(shipped, "02")
    assert update(folder) == ["Updated lesson 02, lesson 02 (Japanese)."]


@EACH_WAY
def test_work_in_one_notebook_holds_the_cassette_and_the_other_notebook(folder, shipped, monkeypatch, one, other):
    save(lesson(folder, "01", one), "mine = 1")
    before = snapshot(folder)
    del before[course.RECORD]
    publish_both(shipped, "01")
    assert f"run: workbook --lang {one} reset 01" in said(update(folder))
    assert snapshot(folder).items() >= before.items()
    for lang in (one, other):
        monkeypatch.chdir(lesson(folder, "01", lang).parent)
        assert (f"--lang {lang} reset 01" in said(copied.newer_version("01"))) == (lang == one)


@EACH_WAY
def test_a_reset_leaves_the_other_notebook_if_the_cassette_is_the_same(folder, one, other):
    for lang in (one, other):
        save(lesson(folder, "01", lang), "mine = 1")
    with speaking(one):
        init.reset(["01"])
    assert "mine = 1" not in text(lesson(folder, "01", one)) and "mine = 1" in text(lesson(folder, "01", other))
    assert list(folder.rglob("*.mine-*")) == [lesson(folder, "01", one).with_suffix(".mine-1.ipynb")]


@EACH_WAY
def test_a_reset_that_brings_a_new_cassette_renews_both_and_keeps_all_work(folder, shipped, one, other):
    for lang in (one, other):
        save(lesson(folder, "01", lang), f"mine = '{lang}'")
    old = beside(folder, "01")["01.json"]
    publish_both(shipped, "01")
    with speaking(one):
        report = said(init.reset(["01"]))
    for lang, up in [("en", "../"), ("ja", "../../")]:
        notebook, cassette = lesson(folder, "01", lang), f"{up}data/cassettes/01.mine-1.json"
        assert "A better lesson" in text(notebook) and f"mine = '{lang}'" in text(notebook.with_suffix(".mine-1.ipynb"))
        assert f'cassette="{cassette}"' in report and (notebook.parent / cassette).read_bytes() == old
    assert beside(folder, "01") == beside(shipped, "01") and update(folder) == []


@pytest.mark.parametrize("name", ["playground", "notebooks/ja/playground.ipynb"])
def test_a_reset_finds_the_japanese_playground(folder, name):
    paths = [folder / "notebooks/playground.ipynb", folder / "notebooks/ja/playground.ipynb"]
    for path in paths:
        save(path, "mine = 1")
    with speaking("ja" if name == "playground" else "en"):
        init.reset([name])
    assert ["mine = 1" in text(path) for path in paths] == [True, False]


@EACH_WAY
@pytest.mark.parametrize("start", ["the whole path", "..", ".", "notebooks", "its own folder"])
def test_a_reset_by_path_takes_the_notebook_that_is_named(folder, monkeypatch, one, other, start):
    for lang in (one, other):
        save(lesson(folder, "01", lang), "mine = 1")
    path = lesson(folder, "01", one)
    if start != "the whole path":
        monkeypatch.chdir(path.parent if start == "its own folder" else folder / start)
        path = os.path.relpath(path)
    with speaking(other):
        init.init(folder, [str(path)])
    assert "mine = 1" not in text(lesson(folder, "01", one)) and "mine = 1" in text(lesson(folder, "01", other))


def test_a_damaged_cassette_is_replaced_and_both_notebooks_keep_their_work(folder, shipped):
    for lang in ("en", "ja"):
        save(lesson(folder, "01", lang), "mine = 1")
    (folder / "data/cassettes/01.json").write_bytes(b"{")
    assert "data/cassettes/01.json is damaged." in update(folder)
    assert beside(folder, "01") == beside(shipped, "01") and update(folder) == []
    assert all("mine = 1" in text(lesson(folder, "01", lang)) for lang in ("en", "ja"))
    assert {path.name: text(path) for path in folder.rglob("*.mine-*")} == {"01.mine-1.json": "{"}


def test_no_japanese_notebook_is_put_beside_an_older_cassette(shipped, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := first_release(tmp_path / "old"))
    save(lesson(folder, "01"), "mine = 1")
    publish_both(shipped, "01")
    old = beside(folder, "01")
    with speaking("ja"):
        report = said(update(folder))
        assert "日本語版のレッスン 01 は追加していません" in report and "workbook --lang ja reset 01" in report
        assert list(course.notebooks(folder, "ja")) == ["00", "02", "03"] and beside(folder, "01") == old
        assert folder / opening.current_lesson(folder) == lesson(folder, "01")
        init.reset(["01"])
        assert folder / opening.current_lesson(folder) == lesson(folder, "01", "ja")
    assert "mine = 1" in text(lesson(folder, "01").with_suffix(".mine-1.ipynb"))
    assert "A better lesson" in text(lesson(folder, "01")) and not (folder / "data/scripts/01.yaml").exists()


def test_an_older_english_notebook_with_the_same_cassette_holds_nothing_back(shipped, tmp_path):
    update(folder := tmp_path / "course")
    save(lesson(folder, "01"), "mine = 1")
    book = nbformat.read(lesson(shipped, "01"), 4)
    book.cells.append(nbformat.v4.new_markdown_cell("Better words"))
    nbformat.write(book, lesson(shipped, "01"))
    with speaking("ja"):
        update(folder)
    assert lesson(folder, "01", "ja").exists() and copied.load(folder).behind == ["01"]


@EACH_WAY
def test_the_lesson_that_opens_counts_work_in_both(folder, one, other):
    for number, lang, at in [("03", other, 1e9), ("02", one, 1.1e9)]:
        save(lesson(folder, number, lang), "mine = 1")
        os.utime(lesson(folder, number, lang), (at, at))
    for lang in (one, other):
        with speaking(lang):
            assert folder / opening.current_lesson(folder) == lesson(folder, "02", lang)


@pytest.mark.parametrize("setting", ["", "WORKBOOK_PROGRESS=mine.json"])
def test_both_editions_find_the_same_settings_and_progress(folder, monkeypatch, setting):
    monkeypatch.delenv("WORKBOOK_ENV_FILE")
    monkeypatch.delenv("WORKBOOK_PROGRESS")
    (folder / "notebooks/.env").write_text(f"WORKBOOK_MODEL=mine\n{setting}", encoding="utf-8")
    found = set()
    for place in (".", "notebooks", "notebooks/ja"):
        monkeypatch.chdir(folder / place)
        with speaking("ja"), cli._where_lessons_run():
            found.add((course.root(), settings.load().model, progress.path().resolve()))
    assert found == {(folder, "mine", folder / ("notebooks/mine.json" if setting else "progress.json"))}


@needs_git
def test_work_in_a_tracked_japanese_notebook_is_carried_once_and_is_never_shipped(shipped):
    commit_all(shipped)
    copy = shipped / "my-course"
    save(lesson(shipped, "02", "ja"))
    update(copy)
    assert not japanese_files(copy)  # It was only opened.

    save(lesson(shipped, "01", "ja"), "mine = 1")
    report = said(update(copy))
    assert "Your work in lesson 01 (Japanese) is copied" in report and "-- notebooks/ja/01_" in report
    assert "mine = 1" in text(lesson(copy, "01", "ja")) and "newer version" not in report
    assert not any(b"mine = 1" in content for content in source.read(shipped).shipped["ja/01"].values())
    before = snapshot(copy)
    assert "is copied" not in said(update(copy)) and snapshot(copy) == before


@needs_git
@pytest.mark.parametrize("has_work", [False, True])
def test_work_from_the_clone_never_gives_the_other_notebook_a_wrong_cassette(shipped, has_work):
    commit_all(shipped)
    with speaking("ja"):
        update(copy := shipped / "my-course")
    if has_work:
        save(lesson(copy, "01", "ja"), "in_the_copy = 1")
    its_cassette = beside(copy, "01")["01.json"]
    publish(shipped, "01", "in the clone")
    report = said(update(copy))
    if has_work:
        assert beside(copy, "01")["01.json"] == its_cassette and "in_the_copy" in text(lesson(copy, "01", "ja"))
        assert "in the clone" in text(lesson(copy, "01").with_suffix(".mine-1.ipynb"))
    else:
        assert "in the clone" in text(lesson(copy, "01")) and not lesson(copy, "01", "ja").exists()
        assert "Not added: lesson 01 (Japanese)" in report


@needs_git
def test_an_author_is_told_to_translate_a_changed_lesson(shipped, monkeypatch, capsys):
    commit_all(shipped)
    monkeypatch.chdir(shipped)
    monkeypatch.setattr("workbook.commands.refresh.run.refresh", lambda *arguments: None)
    publish(shipped, "01")
    cli.refresh(["01", "02"], record=False)
    shown = capsys.readouterr().out
    assert "tools.translate 01" in shown and "tools.translate 02" not in shown
    translate(shipped, "01", "より良い訳")
    source.note_refreshed(shipped, "01", "ja")
    assert source.read(shipped).edited == {}

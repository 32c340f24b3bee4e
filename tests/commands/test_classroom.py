"""`workbook progress FILE…`: a class, from its progress files."""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from workbook import course
from workbook.columns import width
from workbook.commands import cli
from workbook.commands.classroom.naming import names_of
from workbook.practice import progress
from workbook.practice.material import material

EVERY_ID = [exercise.id for number in course.lessons() for exercise in material(number).exercises]


class Shown(NamedTuple):
    out: str
    err: str
    status: int

    def row(self, name):
        (line,) = [line for line in self.out.splitlines() if line.startswith(f"{name} ")]
        return line.removeprefix(name).split()


@pytest.fixture
def shown(monkeypatch, capsys):
    def run(*arguments, columns=80, lang="en"):
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setenv("WORKBOOK_LANG", lang)
        monkeypatch.setattr(sys, "argv", ["workbook", "progress", *arguments])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return Shown(*capsys.readouterr(), ended.value.code)

    return run


def write(name, solved=(), seen=(), failed=None):
    attempts = {id_: [str(each) for each in range(count)] for id_, count in (failed or {}).items()}
    stored = {"format": 1, "solved": list(solved), "solution_seen": list(seen), "answered": [], "failed": attempts}
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(stored, indent=1), encoding="utf-8")
    return path


def test_each_learner_by_exercise_and_where_most_are_held_up(shown):
    write("aki.json", solved=["01.1"], seen=["01.3"], failed={"01.1": 4, "01.2": 1})
    write("ben.json", failed={"01.1": 12, "01.2": 2})
    result = shown("ben.json", "aki.json")
    assert result.row("aki") == ["1", "5", "#", "1", "s", "."]
    assert result.row("ben") == ["0", "14", "+", "2", ".", "."]
    assert [line.strip() for line in result.out.splitlines()[-6:]] == [
        "01.2  Describe a tool",
        "held up: 2   their failed attempts: 3   solved: 0",
        "ben, aki",
        "01.1  What did it say?",
        "held up: 1   their failed attempts: 12   solved: 1",
        "ben",
    ]
    assert (result.err, result.status) == ("", 0)


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("columns", [80, 120])
def test_the_whole_course_fits_the_terminal_and_no_mark_is_lost(shown, columns, lang):
    for number in range(30):
        write(f"class/山田{number}.json", solved=EVERY_ID[1:], failed={EVERY_ID[0]: 1})
    write(f"class/{'long' * 10}.json", solved=EVERY_ID)
    lines = shown("class", columns=columns, lang=lang).out.splitlines()
    assert max(map(width, lines)) <= columns
    assert sum(line.count("#") for line in lines if line.startswith("山田7 ")) == len(EVERY_ID) - 1


def test_marks_stand_under_their_heads_in_japanese(shown):
    for name in ("aki", "山田", "か\u3099く"):
        write(f"{name}.json", solved=["02.1"])
    result = shown(".", lang="ja")
    lesson, heads, *rows = result.out.splitlines()[:5]
    places = {width(row.partition("#")[0]) for row in rows}
    assert places == {lesson.index("02")} == {width(heads.partition("1")[0])}
    assert "受講者は 3 人です。" in result.out


@pytest.mark.parametrize(
    "paths, names",
    [
        (["/home/aki/course/progress.json"], ["aki"]),
        (["/home/aki/course/progress.json", "/in/ben.json", "/in/j.doe.JSON"], ["aki", "ben", "j.doe"]),
        (["/osaka/aki.json", "/tokyo/aki.json", "/tokyo/ben.json"], ["osaka/aki", "tokyo/aki", "ben"]),
        ([f"/home/{name}/clone/my-course/progress.json" for name in "abc"], ["a", "b", "c"]),
        (["/in/aki.json", "/in/aki/progress.json"], [str(Path("/in/aki.json")), str(Path("/in/aki/progress.json"))]),
    ],
)
def test_names_come_from_paths(paths, names):
    assert names_of([Path(path) for path in paths]) == names


@pytest.mark.parametrize(
    "arguments",
    [["home"], ["home/*/course"], ["home/*/course/progress.json"], ["home", "./home/aki/course/progress.json"]],
)
def test_folders_patterns_and_repeats_give_the_same_class(shown, arguments):
    for name in ("aki", "ben"):
        write(f"home/{name}/course/progress.json", solved=["00.1"]).with_name(course.RECORD).touch()
    result = shown(*arguments)
    assert result.row("aki") == result.row("ben") == ["1", "0", "#"]
    assert "2 learners." in result.out
    assert result.status == 0


def test_a_learner_who_has_done_nothing_has_a_row(shown):
    Path("aki/course").mkdir(parents=True)
    Path("aki/course", course.RECORD).touch()
    assert shown("aki/course").row("aki") == shown("aki").row("aki") == shown(".").row("aki") == ["0", "0"]


def test_so_has_one_whose_folder_is_from_the_first_release(shown):
    Path("aki/course/data/cassettes").mkdir(parents=True)
    Path("aki/course/data/models.toml").touch()
    assert shown("aki/course").row("aki") == ["0", "0"]


def test_a_file_that_was_renamed_badly_is_not_passed_over(shown):
    for name in ("aki", "ben.json.txt", "chika.json.json", "dan/dan.json"):
        write(f"class/{name}", solved=["00.1"])
    Path("class/read me.txt").write_text("Put your file here.", encoding="utf-8")
    result = shown("class")
    assert [result.row(name) for name in ("aki", "ben", "chika", "dan")] == [["1", "0", "#"]] * 4
    assert "4 learners." in result.out
    assert (result.err, result.status) == ("", 0)


@pytest.mark.parametrize(
    "make, said",
    [
        (lambda path: None, "cannot be read"),
        (lambda path: path.mkdir(), "holds no progress file"),
        (lambda path: path.write_bytes(b'{"format": 1, "sol'), "is damaged"),
        (lambda path: path.write_bytes(b"[" * 200_000), "is damaged"),
        (lambda path: path.write_bytes(b"\xff\x00\xfe"), "is damaged"),
        (lambda path: path.write_bytes(b'{"format": 2}'), "was written by a newer workbook"),
        (lambda path: path.write_bytes(b" " * (progress.MOST_BYTES + 1)), "is too large"),
        pytest.param(
            lambda path: os.mkfifo(path),
            "is not an ordinary file",
            marks=pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no named pipes."),
        ),
    ],
)
def test_a_bad_file_is_named_and_left_alone_and_the_rest_are_shown(shown, tmp_path, make, said):
    write("aki.json", solved=["00.1"])
    make(Path("bad.json"))
    before = {path: path.stat().st_mtime_ns for path in [tmp_path, *tmp_path.iterdir()]}
    result = shown("bad.json", "aki.json")
    assert f"bad.json {said}" in result.err
    assert result.row("aki") == ["1", "0", "#"]
    assert result.status == 1
    assert {path: path.stat().st_mtime_ns for path in [tmp_path, *tmp_path.iterdir()]} == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_as_windows_saves_it_is_a_clean_file(shown, encoding):
    path = write("aki.json", solved=["00.1"], failed={"01.1": 2})
    clean = shown("aki.json")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert shown("aki.json") == clean


def test_a_file_of_the_first_release_is_shown(shown):
    result = shown(str(course.SHIPPED / "tests/fixtures/progress-format-1.json"), columns=200)
    assert result.row("progress-format-1")[:2] == ["60", "0"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file names.")
def test_names_and_contents_stay_text(shown):
    write("a\x1b[2J\n\u202e.json", solved=["\x1b[2J", "99.1", "00.1"])
    stored = {"format": 1, "solved": [], "solution_seen": [], "answered": [], "failed": {"\x1b[2J": 1}}
    Path("b.json").write_text(json.dumps(stored), encoding="utf-8")
    result = shown(".")
    assert result.row(r"a\x1b[2J\n\u202e") == ["1", "0", "#"]
    assert "are left out: 2." in result.out
    assert r"b.json is damaged (failed.\x1b[2J" in result.err
    assert "\x1b" not in result.out + result.err

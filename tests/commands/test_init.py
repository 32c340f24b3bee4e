"""`workbook init`, from the checkout and from a built wheel."""

import errno
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from workbook import WorkbookError, course
from workbook.commands import init


def test_init_never_overwrites_and_gives_one_lesson_back_fresh(tmp_path):
    init.init(folder := tmp_path / "私の course", [])
    first, second = (course.notebooks(folder)[number] for number in ("00", "01"))
    shipped = second.read_bytes()
    for path in (first, second):
        path.write_bytes(b"mine")
    assert "is damaged" in init.init(folder, [])[0] and second.read_bytes() == b"mine"
    init.init(folder, ["1"])
    assert (first.read_bytes(), second.read_bytes()) == (b"mine", shipped)
    assert second.with_suffix(".mine-1.ipynb").read_bytes() == b"mine"
    assert course.notebooks(folder).keys() == course.notebooks(course.SHIPPED).keys()
    with pytest.raises(WorkbookError, match="no lesson '77'"):
        init.init(folder, ["77"])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("uv"), reason="building the wheel needs uv")
def test_the_wheel_carries_a_working_course(tmp_path):
    built = subprocess.run(["uv", "build", "--wheel", "--offline", "-o", tmp_path, course.SHIPPED], capture_output=True)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")

    def run(*command, cwd=tmp_path):
        env = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.run([sys.executable, *command], cwd=cwd, env=env, capture_output=True, encoding="utf-8")

    assert run("-c", "import workbook; print(workbook.__file__)").stdout.startswith(str(site))
    assert "workbook init" in run("-m", "workbook").stderr
    for lang in ("en", "ja"):
        assert run("-m", "workbook", "handout", lang, "01", "--lang", lang).stdout.count(".html") == 4
    assert run("-m", "workbook", "init", "私の course").returncode == 0
    init.init(tmp_path / "from the checkout", [])
    wanted, got = (
        {path.relative_to(name) for path in Path(name).rglob("*")} for name in ("from the checkout", "私の course")
    )
    assert got == wanted
    done = run(
        "-m", "pytest", "--nbval", "--nbval-current-env", "notebooks/01_converse_tool_use.ipynb", cwd="私の course"
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("uv"), reason="installing needs uv")
def test_a_clone_runs_from_a_japanese_path_whatever_the_system_s_encoding(tmp_path):
    clone = tmp_path / "山田の course"
    shutil.copytree(course.SHIPPED, clone, ignore=shutil.ignore_patterns(".*", course.WORKING_COPY))
    subprocess.run(["uv", "venv", "-q", "--python", sys.executable, "env"], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--offline", "--python", "env", "--no-deps", "-e", clone], check=True)
    python = next(tmp_path.glob("env/*/python.exe"), tmp_path / "env" / "bin" / "python")
    command = [python, "-c", "import workbook; print(ascii(workbook.__file__))"]
    done = subprocess.run(command, env=os.environ | {"LC_ALL": "C"}, capture_output=True, text=True)
    assert ascii(clone.name).strip("'") in done.stdout, done.stderr


def test_a_full_disk_leaves_no_half_file_and_the_next_try_finishes(tmp_path, monkeypatch):
    room = iter(range(10))

    def fsync(descriptor):
        if next(room, None) is None:
            os.ftruncate(descriptor, 1)
            raise OSError(errno.ENOSPC, "No space left on device")

    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    with monkeypatch.context() as disk, pytest.raises(WorkbookError, match="No space left.*run the command again"):
        disk.setattr(os, "fsync", fsync)
        init.init(tmp_path / "tight", [])
    init.init(tmp_path / "tight", [])
    init.init(tmp_path / "roomy", [])
    assert contents(tmp_path / "tight") == contents(tmp_path / "roomy")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_settings_and_recordings_are_kept_out_of_git(tmp_path):
    (tmp_path / ".gitignore").write_bytes(b"mine.txt")
    for _ in range(2):
        init.init(tmp_path, [])
    private = ["mine.txt", ".env", "notebooks/.env.txt", "notebooks/recordings/mine.json"]
    subprocess.run(["git", "init", "-q"], check=True)
    ignored = subprocess.run(["git", "check-ignore", *private], capture_output=True, text=True).stdout
    assert ignored.split() == private
    assert (tmp_path / ".gitignore").read_bytes().count(b"recordings/") == 1

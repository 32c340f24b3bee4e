"""What learners, authors and git do to course folders."""

import shutil
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest

from workbook import course, language

FIRST_RELEASE = Path(__file__).parents[1] / "fixtures/first-release.zip"
"""Lessons 01 to 03 of a folder that the first release's `init` made, with the progress and a recording that it wrote.

The reply in the recording came from tests/support/upstream.py, and not from a model.
"""
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def first_release(folder):
    with zipfile.ZipFile(FIRST_RELEASE) as archive:
        archive.extractall(folder)
    return folder


def lesson(folder, number, lang="en"):
    return folder / course.edition("notebooks", lang) / course.lessons()[number].file


def text(path):
    return path.read_text(encoding="utf-8")


def snapshot(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def save(path, code="", output=None):
    """Save as JupyterLab does, with one more cell at the end. With no code, it was only opened."""
    book = nbformat.read(path, 4)
    book.metadata.language_info = {"name": "python", "version": "3.12.1"}
    book.cells.append(nbformat.v4.new_code_cell(code, metadata={"trusted": True}))
    if output:
        first = next(cell for cell in book.cells if cell.cell_type == "code")
        first.outputs = [nbformat.v4.new_output("stream", text=output)]
    nbformat.write(book, path)


def publish(shipped, number, words="A better lesson"):
    """A new version of the lesson's notebook, cassette and figures."""
    book = nbformat.read(lesson(shipped, number), 4)
    book.cells.append(nbformat.v4.new_markdown_cell(words))
    nbformat.write(book, lesson(shipped, number))
    for path in [shipped / f"data/cassettes/{number}.json", *shipped.glob(f"notebooks/figures/{number}_*")]:
        path.write_bytes(path.read_bytes() + b"\n")


def translate(shipped, number, words="日本語のレッスン"):
    """A Japanese notebook and figure for the lesson as it is now."""
    book = nbformat.read(lesson(shipped, number), 4)
    book.cells.append(nbformat.v4.new_markdown_cell(words))
    figure = shipped / f"notebooks/ja/figures/{number}_figure.svg"
    figure.parent.mkdir(parents=True, exist_ok=True)
    figure.write_text(words, encoding="utf-8")
    nbformat.write(book, lesson(shipped, number, "ja"))


@contextmanager
def speaking(lang):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(language, "chosen", lang)
        yield


def beside(folder, number):
    """The contents of a lesson's cassette and figures."""
    paths = [folder / f"data/cassettes/{number}.json", *folder.glob(f"notebooks/figures/{number}_*")]
    return {path.name: path.read_bytes() for path in paths if ".mine-" not in path.name}


def git(folder, *arguments, check=True):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *settings, *map(str, arguments)], cwd=folder, capture_output=True, encoding="utf-8")
    assert not (check and done.returncode), done.stderr
    return done.stdout


def commit_all(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "A release")
    return git(folder, "rev-parse", "HEAD").strip()

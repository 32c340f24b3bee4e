"""What JupyterLab's file browser lists."""

import asyncio
import os
import sys

import pytest
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado.web import HTTPError

from workbook.commands.lab.contents import Contents


@pytest.fixture
def root(tmp_path):
    for name in ("notebooks/私の notes.txt", "notebooks/.env", "notebooks/old.pyc", "notebooks/ja/a.py", "top.txt"):
        (path := tmp_path / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("x", encoding="utf-8")
    return tmp_path / "course"


def get(manager, root, path, **options):
    return asyncio.run(manager(root_dir=str(root), allow_hidden=True).get(path, **options))


def test_a_file_that_goes_away_is_left_out(root):
    class Interrupted(Contents):
        def should_list(self, name):
            if name == ".env":
                (root / "notebooks/.env").unlink()
            return super().should_list(name)

    assert {entry["name"] for entry in get(Interrupted, root, "notebooks")["content"]} == {"私の notes.txt", "ja"}


@pytest.mark.skipif(sys.platform == "win32", reason="makes links and a pipe")
@pytest.mark.parametrize("content", [True, False])
@pytest.mark.parametrize("path", ["", "/", "notebooks", "/notebooks/ja/", "notebooks/link", "notebooks/.env"])
def test_otherwise_the_answer_is_jupyters_own(root, path, content):
    for name, target in [("link", "ja"), ("broken", "nowhere"), ("loop", "loop")]:
        (root / "notebooks" / name).symlink_to(target)
    os.mkfifo(root / "notebooks/pipe")
    assert get(Contents, root, path, content=content) == get(AsyncLargeFileManager, root, path, content=content)


@pytest.mark.parametrize("path, kind, status", [("gone", None, 404), ("..", None, 404), ("notebooks", "file", 400)])
def test_what_jupyter_refuses_is_still_refused(root, path, kind, status):
    with pytest.raises(HTTPError) as refusal:
        get(Contents, root, path, type=kind)
    assert refusal.value.status_code == status

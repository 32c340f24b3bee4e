"""The dev container's files agree with the commands. No container is built here."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from workbook import course

FOLDER = course.SHIPPED / ".devcontainer"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs a clone")


def run(command, folder):
    assert command.startswith("uv run workbook ")
    subprocess.run([sys.executable, "-m", *shlex.split(command)[2:]], cwd=folder, check=True, capture_output=True)


def test_the_set_up_makes_each_place_that_the_learner_is_sent_to(tmp_path):
    container = json.loads((FOLDER / "devcontainer.json").read_bytes())
    assert (FOLDER / container["build"]["dockerfile"]).is_file()
    (page,) = container["customizations"]["codespaces"]["openFiles"]
    start = (course.SHIPPED / page).read_text(encoding="utf-8")
    terminal = container["customizations"]["vscode"]["settings"]["terminal.integrated.cwd"]

    run(container["postCreateCommand"], tmp_path)
    (for_japanese,) = re.findall(r"`(uv run .*?)`", start)
    run(for_japanese, terminal.replace("${containerWorkspaceFolder}", str(tmp_path)))
    english, japanese = (tmp_path / link for link in re.findall(r"\]\(\.\./(.*?)\)", start))
    assert english.is_file() and japanese == english.parent / "ja" / english.name
    assert course.notebooks(tmp_path / "my-course", "ja").keys() == course.notebooks(course.SHIPPED, "ja").keys()

"""What a learner installs: one version of Python, and nothing that needs a compiler. No other system is run here."""

import re
import shutil
import subprocess

import pytest

from workbook import course

PYTHON = course.SHIPPED / ".python-version"
pytestmark = pytest.mark.skipif(not PYTHON.exists(), reason="needs a clone")


@pytest.mark.parametrize(
    "name",
    [
        "pyproject.toml",
        "environment.yml",
        ".devcontainer/Dockerfile",
        "data/lessons/27/starter/pyproject.toml",
        "data/lessons/27/starter/Dockerfile",
        "README.md",
        "docs/settings.md",
    ],
)
def test_each_file_names_the_same_python(name):
    named = re.findall(r"python\W+(?:3-)?(3\.\d+)", (course.SHIPPED / name).read_text("utf-8"), re.IGNORECASE)
    assert set(named) == {PYTHON.read_text("utf-8").strip()}


@pytest.mark.skipif(not shutil.which("uv") or not (course.SHIPPED / "uv.lock").exists(), reason="needs uv's lock")
@pytest.mark.parametrize(
    "platform",
    [
        "aarch64-apple-darwin",
        "x86_64-apple-darwin",
        "x86_64-pc-windows-msvc",
        "aarch64-unknown-linux-gnu",
        "x86_64-unknown-linux-gnu",
    ],
)
def test_uv_finds_a_wheel_for_every_library(platform, tmp_path, monkeypatch):
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", str(tmp_path / "never-made"))
    command = ["uv", "sync", "--dry-run", "--frozen", "--offline", "--no-build", "--no-install-project"]
    done = subprocess.run([*command, "--python-platform", platform], cwd=course.SHIPPED, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

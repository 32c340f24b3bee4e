"""Lesson 27's finished project tests and runs as its README says, with nothing of the course installed."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
import tomllib
from contextlib import closing, contextmanager

import httpx
import pytest

from tests.support import varied
from workbook import course
from workbook.cassettes import scripts
from workbook.practice.project import assemble

STARTER = course.lesson_folder("27") / "starter"


def pins(folder):
    listed = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    return {each.partition("==")[0].partition("[")[0]: each.partition("==")[2] for each in listed}


def test_lesson_27s_project_names_the_courses_versions_and_model():
    assert pins(STARTER).items() <= pins(course.SHIPPED).items()
    assert course.models()["names"]["claude"] in (STARTER / "README.md").read_text(encoding="utf-8")


def claims_once(call):
    if scripts.position(call).replies:
        return {"say": "支払いました。"}
    return {"call": {"claim": {"expense_id": "E102", "yen": 1800}}}


@contextmanager
def service(python, project, env):
    """Runs main.py, and kills it at the end."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)
    client.headers["Authorization"] = "Bearer a-secret"
    with client, subprocess.Popen([python, "main.py"], cwd=project, env=env | {"PORT": str(port)}) as process:
        try:
            while not is_up(client):
                assert process.poll() is None, "The service stopped."
                time.sleep(0.1)
            yield lambda **payload: client.post("/invocations", json=payload)
        finally:
            process.kill()


def is_up(client):
    try:
        return client.get("/ping").is_success
    except httpx.ConnectError:
        return False


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("uv"), reason="the project's README uses uv")
def test_lesson_27s_solution_in_a_clean_environment(tmp_path):
    (project := tmp_path / "経費 agent").mkdir()
    assemble("27", project, "solution")
    ours = ("VIRTUAL_ENV", "UV_PROJECT", "PYTHON", "PYTEST", "WORKBOOK")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}

    def uv_run(*command):
        command = ["uv", "run", "--python", sys.executable, *command]
        options = {"env": env, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(command, cwd=project, **options)

    tested = uv_run("pytest")
    assert tested.returncode == 0 and "4 passed" in tested.stdout, tested.stdout + tested.stderr
    assert "No module named 'workbook'" in uv_run("python", "-c", "import workbook").stderr
    assert "Set MODEL_ID" in uv_run("python", "main.py").stderr
    python = uv_run("python", "-c", "import sys; print(sys.executable)").stdout.strip()

    (project / "tokens.json").write_text(json.dumps({"a-secret": "aiko"}), encoding="utf-8")
    with varied.upstream(claims_once) as to_stand_in:
        env |= {name: value for name, value in to_stand_in.items() if name.startswith("AWS_")}
        env |= {"MODEL_ID": "stand-in", "TOKENS_FILE": "tokens.json", "AWS_REGION": "us-east-1", "NO_PROXY": "*"}
        with service(python, project, env) as send:
            (question,) = send(prompt="タクシー代を精算して。").json()["waiting"]
        with service(python, project, env) as send:
            reply = send(question=question["id"], approve=True).json()
            assert reply == {"answer": "支払いました。", "waiting": [], "paid": {"E102": 1800}}
            assert send(question=question["id"], approve=True).status_code == 409
    with closing(sqlite3.connect(project / "state" / "payments.db")) as database:
        assert database.execute("SELECT expense_id, yen FROM payments").fetchall() == [("E102", 1800)]

import shutil
import socket

import pytest
from hypothesis import settings

import workbook
from tests.support import upstream as fake
from tests.support.notebook import running_notebook
from workbook import browser, course, language, redaction
from workbook.gateway.meter import Meter
from workbook.kernel import session
from workbook.practice.progress import Progress
from workbook.views import practice

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def sealed(monkeypatch, tmp_path):
    """Each test has its own folder and meter, and fails before it can look up any host but loopback."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *args, **kwargs):
        if host not in ("127.0.0.1", b"127.0.0.1", "localhost", None):
            pytest.fail(f"The test tried to reach {host}.")
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.setattr(session, "meter", Meter())
    monkeypatch.setattr(redaction, "_names", {})
    monkeypatch.setattr(practice, "IN_THIS_KERNEL", Progress())
    monkeypatch.setattr(language, "chosen", None)
    monkeypatch.chdir(tmp_path)
    yield
    session.end()


@pytest.fixture
def upstream(monkeypatch):
    """A stand-in for Bedrock and for a local server, with the environment that leads there."""
    with fake.Upstream() as server:
        monkeypatch.setenv("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", server.url)
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", fake.KEY_ID)
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", fake.SECRET)
        monkeypatch.setenv("AWS_DEFAULT_REGION", "us-west-2")
        monkeypatch.setenv("WORKBOOK_LOCAL_URL", f"{server.url}/v1")
        monkeypatch.setenv("WORKBOOK_LOCAL_MODEL", "tiny")
        yield server
        session.end()


@pytest.fixture
def chromium():
    try:
        return browser.find()
    except workbook.WorkbookError as error:
        pytest.skip(str(error))


@pytest.fixture
def notebook(tmp_path):
    """Ask for `upstream` before this, so that the kernel gets its environment."""
    with running_notebook(tmp_path) as running:
        yield running


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """The project with lessons 00 to 03 and no git, as the package's source. A test may change it."""
    real, folder = course.SHIPPED, tmp_path / "project"
    later = [f"{number}[_.]*" for number in course.lessons() if number > "03"]
    left_out = shutil.ignore_patterns(*later, "lessons", "recordings", "*.mine-*", ".env*", ".ipynb_checkpoints")
    for name in ("notebooks", "data"):
        shutil.copytree(real / name, folder / name, ignore=left_out)
    shutil.copy(real / ".gitignore", folder)
    monkeypatch.setattr(course, "SHIPPED", folder)
    monkeypatch.setattr(course, "lesson_folder", lambda number: real / "data/lessons" / number)
    return folder

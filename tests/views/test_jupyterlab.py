"""A learner's first and second day, in real JupyterLab in Chromium, started by the `workbook` command."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import nbformat
import psutil
import pytest
import urllib3
from playwright.sync_api import expect, sync_playwright

from tests.support import folders
from tests.support.folders import commit_all, git, lesson, needs_git, text
from workbook import browser, course, files
from workbook.commands import init

pytestmark = pytest.mark.slow
SOLUTION = 'def text_of(m): return "\\n".join(b["text"] for b in m["content"] if "text" in b)\nlesson.check(1, text_of)'
ASKS_IN_JAPANESE = (
    'Agent(model=lesson.model_id, tools=[seats])("C に 10 人入れますか")\nviews.conversation(lesson.wire[-1])'
)
HOSTILE = "views.conversation([{'role': 'user', 'content': '<img src=x onerror=\"window.ran=1\"> $a$'}])"


@pytest.fixture
def env(tmp_path):
    """A learner's environment, with Jupyter's own files kept in the test's folder."""
    (settings := tmp_path / "settings/@jupyterlab/notebook-extension").mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}', encoding="utf-8")
    return {name: value for name, value in os.environ.items() if not re.match("WORKBOOK_|PYTEST_", name)} | {
        "JUPYTERLAB_SETTINGS_DIR": str(tmp_path / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path / "workspaces"),
        "JUPYTER_DATA_DIR": str(tmp_path / "jupyter"),
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
    }


@contextmanager
def serving(folder, env, *options):
    """Yields the URL that `workbook` prints, once it answers. Jupyter prints it before it listens."""
    command = [shutil.which("workbook", path=Path(sys.executable).parent), "--no-browser", *options]
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE, encoding="utf-8") as server:
        reader = threading.Thread(target=server.stderr.read)  # A full pipe would stop the server.
        try:
            urls = (re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", line) for line in server.stderr)
            url = next(filter(None, urls))[0]
            reader.start()
            urllib3.request("GET", url.partition("/lab")[0] + "/api", retries=urllib3.Retry(10, backoff_factor=0.05))
            yield url
        finally:
            processes = [*psutil.Process(server.pid).children(recursive=True), psutil.Process(server.pid)]
            server.terminate()
            _, alive = psutil.wait_procs(processes, timeout=15)
            for process in alive:  # Jupyter never stops if it is told to while it restarts a kernel.
                process.kill()


@pytest.fixture
def lab(tmp_path, env):
    """Yields the course folder and its URL."""
    init.init(folder := tmp_path / "私の course", [])
    with serving(folder, env) as url:
        yield folder, url


@contextmanager
def visiting(url, chromium):
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=browser.QUIET).new_page()
        page.set_default_timeout(90_000)
        page.set_viewport_size({"width": 1300, "height": 1000})
        page.goto(url)
        yield page


def panel_of(page, number):
    return page.locator(".jp-NotebookPanel", has=page.locator("h1", has_text=f"{number} · "))


def run_all(page, number):
    status_bar = page.get_by_role("contentinfo")
    expect(status_bar).to_contain_text(f"{number}_")
    expect(status_bar).to_contain_text("| Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(panel_of(page, number).get_by_role("button", name="a", exact=True).first).to_be_attached()
    expect(panel_of(page, number).locator(".jp-OutputArea-output[data-mime-type*=error]")).to_have_count(0)


def cell_of(page, words, number="01"):
    """The code cell that has those words in the notebook as it is shipped."""
    cells = nbformat.read(course.notebooks(course.SHIPPED)[number], 4).cells
    index = next(n for n, cell in enumerate(cells) if cell.cell_type == "code" and words in cell.source)
    return panel_of(page, number).locator(f'.jp-Cell[data-windowed-list-index="{index}"]')


def retype(page, cell, code):
    cell.locator(".jp-InputArea-editor").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("ControlOrMeta+Enter")
    return cell


def test_a_first_lesson(lab, chromium):
    folder, url = lab
    with visiting(url, chromium) as page:
        assert urllib3.request("GET", url.partition("/lab")[0] + "/api/contents").status == 403
        panel_of(page, "00").locator(".jp-MarkdownCell").get_by_role("link", name="01 · Tool use by hand").click()
        run_all(page, "01")
        cell = partial(cell_of, page)

        cell("def unanswered").get_by_role("button", name="Hint").click()
        expect(cell("def unanswered")).to_contain_text("Hint 1 of 2")
        cell("def unanswered").get_by_role("button", name="Solution").click()
        expect(cell("def unanswered")).to_contain_text("One solution")
        expect(retype(page, cell("def text_of"), SOLUTION)).to_contain_text("Exercise 1: solved")

        quiz = cell("lesson.quiz()")
        quiz.get_by_role("button", name="a", exact=True).first.click()
        expect(quiz).to_contain_text("Bedrock has only the spec")
        quiz.get_by_role("button", name="c", exact=True).first.click()
        expect(quiz).to_contain_text("Right.")

        stepper = cell("views.stepper")
        expect(stepper).to_contain_text("Step 1 of")
        stepper.get_by_role("button", name="Next").click()
        expect(stepper).to_contain_text("Step 2 of")

        expect(retype(page, cell("verdict([question, answered])"), HOSTILE).locator("td").last).to_contain_text("> $a$")
        assert page.evaluate("window.ran") is None

        page.locator(".lm-DockPanel-tabBar").get_by_text("00_start_here.ipynb").click()
        run_all(page, "00")
        expect(cell("views.progress()", "00")).to_contain_text("● ○ ◐")
    stored = json.loads((folder / "progress.json").read_bytes())
    assert stored == {"format": 1, "solved": ["01.1"], "solution_seen": ["01.3"], "answered": ["01.1"]}


def test_a_folders_list_stays_the_same_while_its_files_are_saved(lab):
    """Both Jupyter and the package save through a second file, which is there for a moment."""
    folder, url = lab
    api, token = url.partition("/lab")[0] + "/api/contents/notebooks", url.partition("?")[2]

    def listed():
        answer = urllib3.request("GET", f"{api}?{token}")
        assert answer.status == 200, answer.data
        return {entry["name"] for entry in answer.json()["content"]}

    def keep_saving():
        for _ in range(100):
            saved = {"type": "file", "format": "text", "content": "# mine"}
            assert urllib3.request("PUT", f"{api}/.env?{token}", json=saved).status == 200
            files.write_atomically(folder / "notebooks/.env", "# mine")

    (folder / "notebooks/.env").touch()
    before = listed()
    assert ".env" in before
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(keep_saving)
        while not saving.done():
            assert listed() == before
    saving.result()


def test_playing_the_model_and_restarting(lab, chromium):
    _, url = lab
    with visiting(url, chromium) as page:
        run_all(page, "00")
        cell = partial(cell_of, page, number="00")
        agent = retype(page, cell("my_agent(question)"), ASKS_IN_JAPANESE)
        for shown, typed in [
            ("You are the model.", "seats(room=C)"),
            ("Not sent.", 'seats(room="C")'),
            ("result 1", "入れます。"),
        ]:
            expect(agent.locator(".jp-OutputArea")).to_contain_text(shown)
            box = agent.locator(".jp-Stdin-input").last  # The one before it stays on the page for a moment.
            expect(box).to_have_value("")
            box.fill(typed)
            box.press("Enter")
        expect(agent.locator(".jp-OutputArea")).to_contain_text("Last reply: played by the learner.")
        expect(agent.locator(".jp-OutputArea-executeResult")).to_contain_text(re.compile("12.*入れます。", re.DOTALL))

        asleep = cell("lesson.quiz()").get_by_text("from an earlier run")
        expect(asleep).to_be_hidden()
        page.get_by_role("menuitem", name="Kernel", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Restart Kernel…", exact=True).click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(asleep).to_be_visible()


def fresh_clone(tmp_path):
    """Of the working tree, so that what is not yet committed is tested too."""
    if not (course.SHIPPED / ".git").exists():
        pytest.skip("needs a git checkout")
    for name in git(course.SHIPPED, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (course.SHIPPED / name).is_file():
            (tmp_path / "origin" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(course.SHIPPED / name, tmp_path / "origin" / name)
    commit_all(tmp_path / "origin")
    git(tmp_path, "clone", "origin", "clone")
    return tmp_path / "clone"


def save(page, name):
    def is_the_save(response):
        return response.request.method == "PUT" and response.url.partition("?")[0].endswith(name)

    with page.expect_response(is_the_save) as saving:
        page.keyboard.press("ControlOrMeta+s")
    assert saving.value.ok


def make_env_file(page, line):
    page.get_by_role("menuitem", name="File", exact=True).click()
    page.locator(".lm-Menu").get_by_text("New", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Text File", exact=True).click()
    editor = page.locator(".jp-FileEditor .cm-content")
    editor.click()
    page.keyboard.insert_text(line)
    page.keyboard.press("ControlOrMeta+s")
    page.locator(".jp-Dialog input[type=text], .jp-Dialog input:not([type])").fill(".env")
    page.keyboard.press("Enter")
    expect(page.locator(".jp-DirListing-itemText").get_by_text(".env", exact=True)).to_be_visible()
    editor.click()
    save(page, "/.env")


@needs_git
def test_a_second_day_in_a_clone(tmp_path, env, chromium):
    clone = fresh_clone(tmp_path)
    env["PYTHONPATH"] = str(clone / "src")
    copy = clone / "my-course"

    with serving(clone, env) as url, visiting(url, chromium) as page:
        expect(panel_of(page, "00")).to_be_visible()
        expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
        panel_of(page, "00").locator(".jp-MarkdownCell").get_by_role("link", name="01 · Tool use by hand").first.click()
        run_all(page, "01")
        expect(retype(page, cell_of(page, "def text_of"), SOLUTION)).to_contain_text("Exercise 1: solved")
        save(page, ".ipynb")
        make_env_file(page, "WORKBOOK_BUDGET_USD=0.25")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
    assert text(copy / "notebooks/.env") == "WORKBOOK_BUDGET_USD=0.25"

    shutil.rmtree(tmp_path / "workspaces", ignore_errors=True)  # So that JupyterLab's memory of tabs opens nothing.
    with serving(clone, env) as url, visiting(url, chromium) as page:
        expect(panel_of(page, "01")).to_be_visible()
        expect(cell_of(page, "def text_of")).to_contain_text("Exercise 1: solved")
        expect(cell_of(page, "lesson.quiz()")).to_contain_text("from an earlier run")
        expect(page.get_by_role("contentinfo")).to_contain_text("| Idle")
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)
        expect(retype(page, cell_of(page, "def text_of"), SOLUTION)).to_contain_text("from the top")

        run_all(page, "01")
        expect(cell_of(page, "def text_of")).to_contain_text("Exercise 1: solved")
        second = text(course.lesson_folder("01") / "answers/3_solution.py") + "lesson.check(3, unanswered)"
        expect(retype(page, cell_of(page, "def unanswered"), second)).to_contain_text("Exercise 3: solved")
        save(page, ".ipynb")
    assert json.loads(text(copy / "progress.json"))["solved"] == ["01.1", "01.3"]
    assert not list((tmp_path / "config").rglob("*.json"))

    assert git(clone, "status", "--porcelain") == ""
    for arguments in ([lesson(clone, "01")], [".", "--collect-only", "--ignore=tests"]):
        command = [sys.executable, "-m", "pytest", "-n0", "-q", *arguments]
        done = subprocess.run(command, cwd=clone, env=env, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0 and "my-course" not in done.stdout, done.stdout


def test_the_menus_and_the_notebook_follow_the_language(tmp_path, env, chromium):
    """The last start restores the first one's tabs. The computer's own language is Japanese throughout."""
    init.init(folder := tmp_path / "course", [])
    env |= {"LANG": "ja_JP.UTF-8"}
    for lang, menu, number, tabs in [("ja", "ファイル", "23", 1), ("en", "File", "24", 1), ("ja", "ファイル", "25", 2)]:
        folders.save(lesson(folder, number), "mine = 1")
        with serving(folder, env, "--lang", lang) as url, visiting(url, chromium) as page:
            expect(page.get_by_role("menuitem", name=menu, exact=True)).to_be_visible()
            heading = nbformat.read(lesson(folder, number, lang), 4).cells[0].source.splitlines()[0]
            expect(panel_of(page, number).locator("h1")).to_contain_text(heading.removeprefix("# "))
            expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(f"{number}_")
            expect(page.locator(".jp-NotebookPanel")).to_have_count(tabs)
            wait_for_the_tabs_to_be_stored(tmp_path / "workspaces", lesson(folder, number).name, page)
    assert not list((tmp_path / "settings").rglob("*translation*")) and not list((tmp_path / "config").rglob("*.json"))


def wait_for_the_tabs_to_be_stored(workspaces, name, page):
    for _ in range(900):
        if any(f'{name}"]' in text(path) for path in workspaces.glob("*")):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"JupyterLab did not store the tab of {name}.")

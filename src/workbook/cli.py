"""The `workbook` command. Each subcommand imports what it needs, so that `--help` is quick."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from workbook import course
from workbook.errors import WorkbookError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
Lessons = Annotated[list[str] | None, typer.Argument(help="Lesson numbers, such as 01 04. Default: all.")]


@app.callback(invoke_without_command=True)
def lab(
    context: typer.Context,
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
    port: Annotated[int, typer.Option(help="The first port to try.")] = 8888,
) -> None:
    """A course on LLM tool use. With no command, opens JupyterLab at lesson 00."""
    if context.invoked_subcommand:
        return
    if (root := course.root()) == course.BUNDLED:
        raise WorkbookError("This is not a course folder. Change to yours, or make one with `workbook init DIR`.")
    first = course.select(["00"])["00"].relative_to(root).as_posix()
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # Our kernel, not another "python3" of the user's.
    from jupyterlab.labapp import LabApp

    options = [f"--ServerApp.root_dir={root}", f"--LabApp.default_url=/lab/tree/{first}", f"--port={port}"]
    options += ["--ip=127.0.0.1", "--LabApp.news_url=None", "--allow-root"] + ["--no-browser"] * (not browser)
    LabApp.launch_instance(options)


@app.command()
def init(
    folder: Path,
    fresh: Annotated[list[str] | None, typer.Option(help="Put this lesson back as it was shipped.")] = None,
) -> None:
    """Copy the course to a working folder. Your edits are never overwritten."""
    from workbook import copying

    print(*copying.init(folder.expanduser(), fresh or []), sep="\n")
    print("Change to that folder and run: workbook")


@app.command()
def doctor(
    mode: Annotated[str | None, typer.Option(help="replay, live or local. Default: WORKBOOK_MODE.")] = None,
) -> None:
    """Check the set-up. In live and local mode this makes one tiny call."""
    from workbook import browser, start

    with start("00", mode=mode) as lesson:
        print(report := lesson.doctor())
    try:
        print(f"ok    Browser: {browser.find()}")
    except WorkbookError as error:
        print(f"note  {error} Only lesson 20 and the handout need one.")
    raise typer.Exit(0 if report.ok else 1)


@app.command()
def progress() -> None:
    """Show what you have solved and what to do next."""
    from workbook import views

    print(views.progress())


@app.command()
def refresh(
    lessons: Lessons = None,
    record: Annotated[bool, typer.Option(help='Ask the local model for missing "recorded/" replies.')] = False,
) -> None:
    """Run lessons again, and rewrite their stored outputs and cassettes."""
    from workbook.authoring.refresh import refresh

    for number, path in course.select(lessons or []).items():
        refresh(number, path, record)
        print(f"Refreshed {path.name}", flush=True)


@app.command()
def handout(folder: Path, lessons: Lessons = None) -> None:
    """Build the course as offline HTML and PDF, with the answers in a separate file."""
    from workbook.handout.build import build

    for path in build(folder.expanduser(), lessons or []):
        print(f"Wrote {path}", flush=True)


def main() -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except (WorkbookError, OSError) as error:
        sys.exit(f"workbook: {error}")

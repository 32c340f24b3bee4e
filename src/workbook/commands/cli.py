"""The `workbook` command. What a subcommand needs is imported lazily, so that the command starts quickly."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from contextlib import AbstractContextManager, chdir, nullcontext
from pathlib import Path

from workbook import course, language, preference
from workbook.commands import usage
from workbook.commands.terminal import print_lines
from workbook.errors import WorkbookError
from workbook.language import Language, tr
lazy from workbook import views
lazy from workbook.commands.classroom.showing import show
lazy from workbook.commands.copying.source import needs_translating, note_refreshed
lazy from workbook.commands.doctor import doctor as check_set_up
lazy from workbook.commands.handout.build import build
lazy from workbook.commands.init import folder_here, meant_by
lazy from workbook.commands.init import init as copy_course
lazy from workbook.commands.init import reset as reset_lessons
lazy from workbook.commands.lab import opening
lazy from workbook.commands.lab.server import serve
lazy from workbook.commands.refresh.run import refresh as refresh_lesson
lazy from workbook.kernel.quick_import import defer_iri_grammar


def lab(no_browser: bool, port: int, lang: Language | None) -> None:
    folder = folder_here()
    report = opening.prepare(folder, remember=lang)
    notebook = opening.current_lesson(folder)
    print_lines(*report, tr("Opening {path}", path=folder / notebook))

    _before_importing_jupyter()
    serve(folder, notebook, port, open_browser=not no_browser)


def init(folder: Path, fresh: list[str], lang: Language | None) -> None:
    folder = meant_by(folder.expanduser())
    with chdir(folder) if folder.is_dir() else nullcontext():
        preference.choose(lang, folder)  # That folder's own choice counts, and not that of the one we are in.
    _warn_if_unreadable()
    print_lines(*copy_course(folder, fresh, remember=lang))


def reset(lessons: list[str]) -> None:
    print_lines(*reset_lessons(lessons))


def doctor(mode: str | None) -> None:
    with _where_lessons_run():
        sys.exit(0 if check_set_up(mode) else 1)


def progress(files: list[str]) -> None:
    if files:
        sys.exit(0 if show(files) else 1)

    with _where_lessons_run():
        print_lines(views.progress())


def _where_lessons_run() -> AbstractContextManager[None]:
    """A command given at the top of a course, or in a clone, sees the .env files and progress that its lessons see."""
    folder, here = course.in_use(), Path.cwd()
    is_above_the_lessons = here == folder or (here.is_relative_to(course.root()) and not here.is_relative_to(folder))
    for lessons in (folder / course.edition("notebooks"), folder / "notebooks"):
        if is_above_the_lessons and lessons.is_dir():
            return chdir(lessons)
    return nullcontext()


def refresh(lessons: list[str], record: bool) -> None:
    _before_importing_jupyter()
    with chdir(course.clone_around(course.root()) or Path.cwd()):
        # Lesson 00 goes last, because its outputs describe the other lessons.
        for number, path in sorted(course.select(lessons).items(), key=lambda lesson: lesson[0] == "00"):
            copy = refresh_lesson(number, path, record)
            if course.is_clone(course.root()):
                note_refreshed(course.root(), number)
            if copy:
                print_lines(
                    tr("{name} held outputs of your own. They are kept in {copy}.", name=path.name, copy=copy.name)
                )
            print_lines(tr("Refreshed {name}", name=path.name))
            if needs_translating(course.root(), number):
                command = f"uv run python -m tools.translate {number}"  # English: a command.
                print_lines(tr("It has changed. To update its Japanese notebook, run: {command}", command=command))


def handout(folder: Path, lessons: list[str]) -> None:
    _before_importing_jupyter()
    try:
        for path in build(folder.expanduser(), lessons):
            print_lines(tr("Wrote {path}", path=path))
    except KeyboardInterrupt:
        raise WorkbookError(tr("The handout was interrupted. Run the command again to get every file.")) from None


def _before_importing_jupyter() -> None:
    """Jupyter imports jsonschema, as Strands does, when one of our names that needs it is first used."""
    defer_iri_grammar()


def parser() -> ArgumentParser:
    about = tr(
        "A course on LLM tool use. With no command, opens JupyterLab in your own copy, at the lesson that you are on."
    )
    top = ArgumentParser(prog="workbook", description=about, formatter_class=usage.formatter())
    top.add_argument("--no-browser", action="store_true", help=tr("do not open a browser window"))
    top.add_argument("--port", type=int, default=8888, help=tr("the first port to try"))
    about_lang = tr("en for English, ja for Japanese; `workbook` and `init` remember it")
    top.add_argument("--lang", help=about_lang)
    commands = top.add_subparsers(metavar="COMMAND")
    lessons_or_all = tr("such as 01 04; default: all")

    def command(run: Callable[..., None], about: str) -> ArgumentParser:
        sub = commands.add_parser(run.__name__, help=about, description=about, formatter_class=usage.formatter())
        sub.set_defaults(run=run)
        sub.add_argument("--lang", default=SUPPRESS, help=about_lang)
        return sub

    sub = command(
        init, tr("Copy the course to a folder, or bring that copy up to date. Your work is never overwritten.")
    )
    sub.add_argument("folder", metavar="DIR", type=Path)
    sub.add_argument(
        "--fresh", metavar="LESSON", nargs="+", action="extend", default=[], help=tr("put lessons back as shipped")
    )

    sub = command(reset, tr("Put lessons back as they were shipped. Your version is kept beside each."))
    sub.add_argument("lessons", metavar="LESSON", nargs="+", help=tr("such as 01 04, or playground"))

    sub = command(doctor, tr("Check the set-up. In live and local mode this makes one call."))
    sub.add_argument("--mode", help=tr("replay, live or local; default: WORKBOOK_MODE"))

    sub = command(progress, tr("Show what you have solved and what to do next."))
    about_files = tr("progress files, or folders of them: shows a class, and who is held up where")
    sub.add_argument("files", metavar="FILE", nargs="*", default=[], help=about_files)

    sub = command(
        refresh, tr("For authors: run the tracked lessons again, and rewrite their stored outputs and cassettes.")
    )
    sub.add_argument("lessons", metavar="LESSON", nargs="*", default=[], help=lessons_or_all)
    sub.add_argument("--record", action="store_true", help=tr('ask the local model for missing "recorded/" replies'))

    sub = command(handout, tr("Build a handout, answers, slides and instructor's notes, as offline HTML and PDF."))
    sub.add_argument("folder", metavar="DIR", type=Path)
    sub.add_argument("lessons", metavar="LESSON", nargs="*", default=[], help=lessons_or_all)
    return top


def _choose_language() -> Language | None:
    """Returns what --lang asks for. It is read first, so that help and errors are in that language."""
    early = ArgumentParser(add_help=False)
    early.add_argument("--lang", nargs="?")
    asked = early.parse_known_args()[0].lang
    with _where_lessons_run():
        chosen = preference.choose(asked)
    if not asked:
        return None
    os.environ["WORKBOOK_LANG"] = chosen  # For the lessons and kernels that this command starts.
    return chosen


def _warn_if_unreadable() -> None:
    if language.current() != "ja":
        return
    try:
        "日本語".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        # English: this output cannot hold Japanese.
        advice = f"This output is in {sys.stdout.encoding}, which has no Japanese. Set PYTHONIOENCODING=utf-8."
        print(f"workbook: {advice}", file=sys.stderr)


def _run() -> None:
    asked = _choose_language()
    with usage.translated():
        arguments = vars(parser().parse_args())
    del arguments["lang"]
    for_lab = {name: arguments.pop(name) for name in ("no_browser", "port")}
    run = arguments.pop("run", None)
    if run is not init:  # It has yet to read its folder's language.
        _warn_if_unreadable()
    if run is None:
        lab(**for_lab, lang=asked)
    elif run is init:
        init(**arguments, lang=asked)
    else:
        run(**arguments)


def main() -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        _run()
    except (WorkbookError, OSError) as error:
        sys.exit(f"workbook: {error}")

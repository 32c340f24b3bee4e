"""`workbook.start`, and the lesson that it returns."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

from workbook import copied, course, preference
from workbook.errors import WorkbookError
from workbook.gateway import cost
from workbook.gateway.backends.replay import MISS
from workbook.kernel import cells, environment, session
from workbook.kernel.session import Session
from workbook.kernel.sitting import Sitting
from workbook.language import marked, tr
from workbook.redaction import anonymous
from workbook.sentences import joined
from workbook.wire import origins
from workbook.wire.exchange import Exchange
lazy from workbook.doctor import Report, report
lazy from workbook.practice import project
lazy from workbook.views.base import View, note
lazy from workbook.views.practice import practice

MODES = {"replay": marked("replay mode"), "live": marked("live mode"), "local": marked("local mode")}


def _shut_if_it_fails[**Arguments](function: Callable[Arguments, Lesson]) -> Callable[Arguments, Lesson]:
    """A typo in the first cell, even in an argument's name, must not leave the cells below it talking to AWS."""

    @wraps(function)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Lesson:
        try:
            return function(*args, **kwargs)
        except BaseException:
            session.get().shut()
            raise

    return guarded


@_shut_if_it_fails
def start(
    name: str,
    *,
    lang: str | None = None,
    mode: str | None = None,
    record: bool = False,
    cassette: str | os.PathLike[str] | None = None,
) -> Lesson:
    """Start the gateway and point boto3, openai and Strands at it. Calling it again is safe.

    Args:
        name: A lesson's number, or a name of your own for a notebook or a script.
        lang: "en" or "ja", for messages. The default is "ja" for a notebook in notebooks/ja. Elsewhere it is
            WORKBOOK_LANG, or what the course folder remembers.
        mode: "replay", "live" or "local". The default is WORKBOOK_MODE, but a recording is replayed.
        record: Keep the exchanges, in `cassette` or else in recordings/<name>.json.
        cassette: The file to replay from or record to.
    """
    if cells.shell():
        preference.choose_for_kernel(lang)
    else:
        preference.choose(lang)
    held = session.get()
    sitting = held.start(str(name), mode, record, cassette)
    _show_banner(sitting)
    return Lesson(held, sitting)


def _show_banner(sitting: Sitting) -> None:
    name, mode = sitting.plan.name, sitting.plan.mode
    subject = tr("Lesson {number}", number=name) if name.isdecimal() else name
    title = tr("{lesson}: {mode}", lesson=subject, mode=tr(MODES[mode]))
    if cells.shell():
        note(title, *sitting.banner, tone="warn" if mode == "live" else "info").display()
        if newer := copied.newer_version(name):
            note(*newer, tone="warn").display()
    else:
        # This is also the first line of the doctor's output, which people send on.
        cells.say(anonymous(joined(tr("{title}.", title=title), *sitting.banner)))


class Lesson:
    """A running lesson.

    Attributes:
        mode: "replay", "live" or "local".
        model_id: The model to use with Converse.
        models: Other models by name, such as `lesson.models.kimi`. See data/models.toml.
        wire: Every exchange so far, each with `.request` and `.response`.
    """

    def __init__(self, held: Session, sitting: Sitting) -> None:
        self._session = held
        self._sitting = sitting
        self.name = sitting.plan.name
        self.mode = sitting.plan.mode
        self.model_id = sitting.set_up.model_id
        self.models = SimpleNamespace(**course.models()["names"])
        self.wire = sitting.dispatch.wire

    def __repr__(self) -> str:
        return tr("<Lesson {name}, {mode}>", name=self.name, mode=tr(MODES[self.mode]))

    @property
    def cost(self) -> cost.Cost:
        """Calls, tokens and dollars so far."""
        return cost.total(self.wire)

    @property
    def misses(self) -> list[Exchange]:
        """The requests that got no reply, from the cassette or from you."""
        return [exchange for exchange in self.wire if exchange.error_type == MISS]

    @contextmanager
    def watch(self) -> Iterator[list[Exchange]]:
        """`with lesson.watch() as run:` leaves the exchanges of that block in the list `run`."""
        first = len(self.wire)
        run: list[Exchange] = []
        try:
            yield run
        finally:
            run += self.wire[first:]

    def script(self, *turns: str | dict[str, Any] | Callable[[dict[str, Any]], Any]) -> None:
        """Queue the model's next replies. They cost nothing, in any mode.

        A turn is the model's words, or a dict such as `{"call": {"seats": {"room": "B"}}}` or
        `{"error": {"type": "ThrottlingException", "message": "Too many requests"}}`.
        It can also be a function that takes the request and returns one of those.
        """
        if self._session.sitting is not self._sitting:
            raise WorkbookError(tr("This lesson has ended. Use the one that the latest workbook.start returned."))
        if dropped := self._sitting.queue.add(turns):
            cells.tell(dropped)

    def folder(self, name: str) -> Path:
        """An empty temporary folder, removed when the kernel ends. Asking again empties it."""
        return self._session.workspace.folder(name)

    def project(self) -> Path:
        """The folder of this lesson's project, which is yours to keep. Only missing files are ever written."""
        return project.begin(self.name, self.folder)

    def serve(self, name: str, make_app: Callable[[str], Any]) -> str:
        """Serve the ASGI app `make_app(url)` on a free port until the kernel ends, and return its URL.

        Serving the same name again replaces the server.
        """
        return self._session.workspace.serve(name, make_app)

    def environment(self) -> dict[str, str]:
        """The `env` for a subprocess whose model calls count as this notebook's. It holds no AWS credentials."""
        return environment.for_subprocess(self._session.gateway.url)

    def alias(self, value: object, name: str) -> None:
        """Have cassettes hold `<name>` in place of a value that differs from run to run."""
        self._session.workspace.alias(value, name)

    def doctor(self) -> Report:
        """Check the set-up. In live and local mode this makes one call."""
        with origins.aside():
            return report(self.mode, self.model_id, self.wire, self._sitting.set_up.identity)

    def check(self, number: int, answer: Any) -> View:
        """Check your answer to an exercise."""
        return self._practice().check(number, answer)

    def hint(self, number: int) -> View:
        """The next hint for an exercise."""
        return self._practice().hint(number)

    def solution(self, number: int) -> View:
        """One solution to an exercise."""
        return self._practice().solution(number)

    def quiz(self) -> View:
        """The lesson's quiz."""
        return self._practice().quiz()

    def result(self) -> View:
        """Which of the lesson's exercises you have solved, and what to reread for the others."""
        return self._practice().result()

    def _practice(self) -> Any:
        return practice(self.name)

    def close(self) -> None:
        """End the lesson. A script gets its environment back; in a notebook, calls are refused until `start`."""
        if self._session is session.current and self._session.sitting in (self._sitting, None):
            self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

"""The workbook's hold on a process, from the first `start` on.

A session keeps the gateway's address, so clients from earlier cells go on working when the first cell is run
again. Whenever no lesson is running, it is shut: every call to a model or to AWS is refused.
"""

import atexit
import os
from collections.abc import Callable
from contextlib import ExitStack

from workbook.gateway.backends.replay import Shelf, Stored
from workbook.gateway.meter import Meter
from workbook.gateway.server import NOT_STARTED, Server, not_started
from workbook.kernel import cells, environment, interrupts, plan, redirect, restarts, sitting
from workbook.kernel.desk import Desk
from workbook.kernel.destinations import Destinations
from workbook.kernel.quick_import import collect_less_often, defer_iri_grammar
from workbook.kernel.shortcut import Shortcut
from workbook.kernel.sitting import Sitting
from workbook.kernel.workspace import Workspace
from workbook.settings import Mode
from workbook.wire import origins

MakeShelf = Callable[[plan.Plan], Shelf]

meter = Meter()
"""It outlives a session too: closing a lesson does not reset what was spent."""
current: Session | None = None


def stored(asked: plan.Plan) -> Shelf:
    return Stored(asked.stored.exchanges)


def get() -> Session:
    global current
    if current is None:
        current = Session(only_replay=False, make_shelf=stored)
    return current


def seal(make_shelf: MakeShelf = stored) -> Session:
    """Begin a session that replays whatever a cell asks for. Tests and `refresh` call this before the first cell."""
    global current
    end()
    current = Session(only_replay=True, make_shelf=make_shelf)
    current.shut()
    return current


@atexit.register
def end() -> None:
    """Give the process its environment back."""
    global current
    ending, current = current, None
    if ending:
        ending._for_good.close()


class Session:
    def __init__(self, only_replay: bool, make_shelf: MakeShelf) -> None:
        self._only_replay = only_replay
        self._make_shelf = make_shelf
        self.gateway = Server()
        self._shortcut = Shortcut(self.gateway)
        self.workspace = Workspace({self.gateway.url: "<gateway>", self.gateway.secret: "<secret>"})
        self._desk = Desk()
        self.sitting: Sitting | None = None
        self._for_sitting = ExitStack()
        self._for_cell = ExitStack()
        self._for_good = ExitStack()
        self._hold_process()

    def _hold_process(self) -> None:
        defer_iri_grammar()
        self._for_good.callback(redirect.signers.clear)
        self._for_good.callback(self.gateway.close)
        self._for_good.callback(self.workspace.clear)
        self._for_good.enter_context(redirect.to(Destinations(self.gateway.url)))
        self._for_good.callback(self._leave)
        self._for_good.callback(self._for_cell.close)
        if cells.shell():
            collect_less_often()
            self._for_good.enter_context(cells.watched(self._begin_cell, self._end_cell))
            self._for_good.enter_context(cells.errors_shown(self._needs_no_traceback))
            self._for_good.enter_context(cells.not_logged(self._is_our_refusal))
            self._begin_run()
        else:
            origins.begin(self.gateway.runs.begin(), with_its_tasks=False)
            self._for_good.enter_context(interrupts.heard(self._stop_and_go_on))

    def start(self, name: str, mode: str | None, record: bool, cassette: str | os.PathLike[str] | None) -> Sitting:
        """If this raises, the caller must `shut` the session."""
        self._leave()  # The learner's own environment is what the settings are read from.
        if self._only_replay:
            mode, record = "replay", False
        asked = plan.make(name, mode, record, cassette)
        shelf = self._make_shelf(asked)
        self._for_sitting.enter_context(environment.changed(environment.loopback_without_proxy()))
        begun = sitting.build(asked, shelf, self.workspace.aliases, meter, self._desk, self._for_sitting)
        self._point_at_gateway(asked.mode, recording=bool(asked.record_to))
        self.sitting = begun
        self.gateway.answer = begun.dispatch
        return begun

    def shut(self) -> None:
        try:
            self._leave()
        finally:
            self._for_sitting.enter_context(environment.changed(environment.loopback_without_proxy()))
            self._point_at_gateway("replay", recording=False)

    def close(self) -> None:
        """A notebook stays shut, since any cell may be run again. A script goes back to how it was."""
        if cells.shell() or self._only_replay:
            self.shut()
            self.workspace.clear()
        else:
            end()

    def _leave(self) -> None:
        self.gateway.answer = not_started
        self.sitting = None
        self._for_sitting.close()

    def _point_at_gateway(self, mode: Mode, recording: bool) -> None:
        live = mode == "live"
        # Interrupt must never stop the gateway in the middle of counting money or writing a file.
        shortcut = self._shortcut if mode == "replay" and not recording else None
        url, enter = self.gateway.url, self._for_sitting.enter_context
        endpoint = os.environ.get("AWS_ENDPOINT_URL_BEDROCK_RUNTIME") or os.environ.get("AWS_ENDPOINT_URL", "")
        enter(redirect.to(Destinations(url, live, endpoint.rstrip("/"), profiles_hidden=not live, shortcut=shortcut)))
        enter(environment.changed(environment.toward(url)))
        if not live:
            enter(environment.changed(environment.away_from_aws(url)))
            enter(environment.fresh_boto3_session())

    def _begin_cell(self, cell: str) -> None:
        self._begin_run()
        if self.sitting:
            self.sitting.begin_cell(cell)

    def _begin_run(self) -> None:
        run = self.gateway.runs.begin()
        origins.begin(run, with_its_tasks=True)
        self._desk.open(run)
        self._for_cell.callback(self._desk.close)
        self._for_cell.enter_context(interrupts.heard(self._stop_cell))

    def _end_cell(self, error: BaseException | None) -> None:
        self._for_cell.close()
        if self.sitting:
            self.sitting.end_cell(error)
        advice = self._advice_on(error)
        if advice:
            cells.tell(advice)

    def _advice_on(self, error: BaseException | None) -> str | None:
        return restarts.advice_on(error, self.sitting.plan.name if self.sitting else None)

    def _stop_cell(self) -> None:
        run = self.gateway.runs.latest
        pressed_before = run.stopped  # A second press ends the cell, and leaves a looping tool's thread behind.
        self.gateway.runs.stop()
        restarts.say_if_stuck(lambda: pressed_before or self._desk.is_running(run))

    def _stop_and_go_on(self) -> None:
        """In a script, Ctrl+C stops what is under way. The script may catch it, and make new calls."""
        self.gateway.runs.stop()
        origins.begin(self.gateway.runs.begin(), with_its_tasks=False)

    def _is_our_refusal(self, error: BaseException) -> bool:
        return self.sitting is not None and self.sitting.notices.is_our_refusal(error)

    def _needs_no_traceback(self, error: BaseException) -> bool:
        if self._advice_on(error):
            return True
        if not self.sitting:
            return NOT_STARTED in str(error)
        if isinstance(error, cells.interruptions()):
            return self.sitting.player.has_asked(self.gateway.runs.latest)
        return self.sitting.notices.is_our_refusal(error)

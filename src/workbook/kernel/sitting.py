"""One `start`: the mode that it chose, with its routes, its log and its notices."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache

from workbook import course
from workbook.cassettes import scripts
from workbook.cassettes.takes import Takes
from workbook.gateway.backends.replay import Replay, Shelf
from workbook.gateway.dispatch import Dispatch, Gate, Route
from workbook.gateway.meter import Meter
from workbook.gateway.recorder import Recorder
from workbook.kernel import cells, modes
from workbook.kernel.destinations import ALWAYS_REPLAYED
from workbook.kernel.notices import Notices
from workbook.kernel.plan import Plan
from workbook.language import tr
from workbook.playing.player import Desk, Player
from workbook.playing.queue import Queue
from workbook.wire.exchange import Call, Exchange
from workbook.wire.protocols import Json


@dataclass(frozen=True, eq=False)
class Sitting:
    plan: Plan
    set_up: modes.SetUp
    shelf: Shelf
    dispatch: Dispatch
    notices: Notices
    banner: list[str]
    all_takes: list[Takes]
    player: Player
    queue: Queue

    def begin_cell(self, cell: str) -> None:
        self.notices.begin_cell()
        for takes in self.all_takes:
            takes.begin_cell(cell)

    def end_cell(self, error: BaseException | None) -> None:
        self.notices.end_cell(error)
        _tell_if_any(self.queue.end_cell(failed=error is not None))


def _tell_if_any(news: str | None) -> None:
    if news:
        cells.tell(news)


def _script_of(plan: Plan) -> list[Json]:
    return scripts.load(course.script(plan.name)) if plan.name in course.lessons() else []


def _spending(meter: Meter, plan: Plan) -> str:
    return tr("${spent:.4f} of ${budget:g} in this notebook", spent=meter.spent, budget=plan.settings.budget_usd)


def build(plan: Plan, shelf: Shelf, aliases: dict[str, str], meter: Meter, desk: Desk, undo: ExitStack) -> Sitting:
    """Whatever must be undone when the sitting ends goes on `undo`."""
    wire: list[Exchange] = []
    notices = Notices(plan.mode, wire, lambda: _spending(meter, plan))
    all_takes = [Takes()]
    player = Player(Replay(shelf, aliases, all_takes[0]), desk, cache(lambda: _script_of(plan)), aliases)
    replayed = Route(player, [modes.bedrocks_rules])
    queue = Queue(aliases)
    undo.callback(lambda: _tell_if_any(queue.drop()))

    if plan.mode == "replay":
        set_up = modes.replay(plan, replayed)
        chosen, banner = set_up.route, list(set_up.banner)
    else:
        set_up = modes.live(plan.settings, meter, undo) if plan.mode == "live" else modes.local(plan.settings)
        chosen = _with_gates(set_up.route, notices.advise_on)
        banner = set_up.banner + _still_replayed(plan)
    if plan.mode == "live":
        chosen = _with_gates(chosen, queue.no_paid_retry)

    recording: list[Gate] = []
    if plan.record_to:
        recorder = Recorder(plan.record_to, set_up.model_id, aliases, cells.tell)
        undo.callback(recorder.close)
        all_takes.append(recorder.takes)
        recording.append(recorder.admit)
        banner.append(tr("Recording to {path}. Each reply is saved as it arrives.", path=plan.record_to))

    def route_for(call: Call) -> Route:
        if queue and call.api and not call.aside:
            modes.bedrocks_rules(call)  # First, so that a refused request uses up no turn.
            if scripted := queue.take(call):
                return Route(scripted, recording)
        return _with_gates(replayed if call.model.startswith(ALWAYS_REPLAYED) else chosen, *recording)

    return Sitting(plan, set_up, shelf, Dispatch(route_for, wire), notices, banner, all_takes, player, queue)


def _with_gates(route: Route, *gates: Gate) -> Route:
    """The new gates come first, so that the meter is the last thing before a call goes out."""
    return Route(route.backend, [*gates, *route.gates])


def _still_replayed(plan: Plan) -> list[str]:
    kept = [exchange for exchange in plan.stored.exchanges if exchange.model.startswith(ALWAYS_REPLAYED)]
    if not kept:
        return []
    rule = tr('Only calls to a model named "scripted/…" or "recorded/…" are still replayed.')
    return [rule, *modes.origins_of(kept, tr("Some of those"))]

"""The turns that `lesson.script` has queued. They answer before any back end does."""

import json
import threading
from collections import deque
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any

from workbook.cassettes import scripts
from workbook.cassettes.masks import Mask
from workbook.errors import WorkbookError, cause_of
from workbook.gateway.backends.replay import reply_from
from workbook.gateway.dispatch import Backend
from workbook.language import tr, tr_n
from workbook.sentences import joined
from workbook.wire.exchange import Call, Refusal, Reply, Source
from workbook.wire.protocols import Json
lazy from workbook.cassettes.script_file import TURN

SOURCE = Source("scripted", "lesson.script")
REPLIES = {"say", "call", "think", "stop", "error", "response", "events"}
CALL_FORM = '{"call": {"seats": {"room": "B"}}}'
ERROR_FORM = '{"error": {"message": "…"}}'

Rule = Callable[[Json], Any]
"""Makes a turn from the request that it answers."""


class Queue:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = aliases
        self._turns: deque[Json | Rule] = deque()
        self._lock = threading.Lock()
        self._from_earlier_cell = False
        self._used_in_cell = False
        self._will_be_retried: Call | None = None

    def add(self, turns: tuple[Any, ...]) -> str | None:
        """If one turn is bad, none is queued. They replace an earlier cell's turns, and the result says so."""
        if not turns:
            raise WorkbookError(_with_forms(tr("lesson.script needs at least one turn.")))
        checked = [turn if callable(turn) else _checked(turn, number) for number, turn in enumerate(turns, 1)]
        dropped = self.drop() if self._from_earlier_cell else None
        with self._lock:
            self._from_earlier_cell = False
            self._turns.extend(checked)
        return dropped

    def take(self, call: Call) -> Backend | None:
        """A back end that gives the next turn, if one is queued."""
        with self._lock:
            if not self._turns:
                return None
            if callable(self._turns[0]):
                call.will_wait()
            self._used_in_cell = True
            return partial(self._answer, self._turns.popleft())

    def __bool__(self) -> bool:
        return bool(self._turns)

    def _answer(self, queued: Json | Rule, call: Call) -> Reply:
        turn = _made_by(queued, call) if callable(queued) else queued
        if not scripts.agrees_with_results(turn, scripts.position(call)):
            raise Refusal(
                "ScriptMismatch", tr("The next turn comes after {cue!r}, which no tool returned.", cue=turn["after"])
            )
        exchange = scripts.answer(turn, call)
        exchange.source = SOURCE
        is_retried = exchange.status in (408, 429) or exchange.status >= 500
        self._will_be_retried = call if is_retried else None
        return reply_from(exchange, call, Mask(self._aliases))

    def no_paid_retry(self, call: Call) -> None:
        """A gate for live mode. If a script ends on an error, the SDK's next try must not go to Bedrock."""
        failed = self._will_be_retried
        if failed and (failed.run, failed.model, failed.request) == (call.run, call.model, call.request):
            self._will_be_retried = None
            raise Refusal(
                "ScriptMismatch",
                tr(
                    "This request came again after your scripted error, and no turn is left for it. It was not sent, "
                    "so that the script costs nothing. Add a turn for each try."
                ),
            )

    def end_cell(self, failed: bool) -> str | None:
        """A cell that only queues turns means them for the next cell. Any others that are left are dropped."""
        with self._lock:
            meant_for_next_cell = not (failed or self._used_in_cell or self._from_earlier_cell)
            self._used_in_cell = False
            self._from_earlier_cell = meant_for_next_cell and bool(self._turns)
        if self._from_earlier_cell:
            return tr_n(
                "The next cell that you run gets {n:,} scripted turn.",
                "The next cell that you run gets {n:,} scripted turns.",
                len(self._turns),
            )
        return self.drop()

    def drop(self) -> str | None:
        """Returns what the learner should be told, if any turn was left."""
        with self._lock:
            left = len(self._turns)
            self._turns.clear()
        if not left:
            return None
        return tr_n(
            "Dropped {n:,} scripted turn that no call used.", "Dropped {n:,} scripted turns that no call used.", left
        )


def _with_forms(fault: str) -> str:
    return joined(
        fault, tr("A turn is a string, or a dict such as {call} or {error}.", call=CALL_FORM, error=ERROR_FORM)
    )


def _made_by(rule: Rule, call: Call) -> Json:
    try:
        return _as_turn(rule(deepcopy(call.request)))
    except Exception as error:
        cause = f"{type(error).__name__}: {cause_of(error)}"
        raise Refusal(
            "ScriptMismatch", _with_forms(tr("A function in lesson.script gave no turn. {cause}.", cause=cause))
        ) from None


def _checked(given: Any, number: int) -> Json:
    try:
        return _as_turn(given)
    except (ValueError, TypeError, RecursionError) as error:
        raise WorkbookError(
            _with_forms(
                tr("Turn {number} of lesson.script cannot be used: {cause}.", number=number, cause=cause_of(error))
            )
        ) from None


def _as_turn(given: Any) -> Json:
    turn = TURN.validate_python({"say": given} if isinstance(given, str) else given)
    turn = json.loads(json.dumps(turn, allow_nan=False))  # A copy, and proof that a model could send it.
    _check_sense(turn)
    return turn


def _check_sense(turn: Json) -> None:
    given = {name for name in REPLIES if turn.get(name)}
    if "takes" in turn:
        raise ValueError(tr("give each take as a turn of its own"))
    if not given:
        raise ValueError(tr("it holds no reply"))
    if len(given) > 1 and given & {"error", "response", "events"}:
        raise ValueError(tr("it cannot hold both {fields}", fields=tr(" and ").join(sorted(given))))
    calls = scripts.calls_in(turn)
    if "ids" in turn and len(turn["ids"]) != len(calls):
        raise ValueError(tr("it needs one id for each call"))
    for name, arguments in calls:
        if not isinstance(arguments, dict | str | None):
            raise ValueError(tr("the arguments of {name} are not a dict", name=name))
    if any(name == "name" and isinstance(arguments, str) for name, arguments in calls):
        raise ValueError(tr("a call is written {tool's name: its arguments}"))

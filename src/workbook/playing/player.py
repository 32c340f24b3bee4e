"""The back end that asks the learner for the model's turn when replay has none."""

import threading
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from workbook.cassettes import scripts
from workbook.cassettes.masks import Mask
from workbook.gateway.backends.replay import Miss, reply_from
from workbook.gateway.dispatch import Backend
from workbook.language import tr
from workbook.playing import prompt, typed
from workbook.playing.faults import fault_in
from workbook.playing.question import ON_PURPOSE, QUIT, Question
from workbook.playing.suggestions import suggest
from workbook.sentences import joined
from workbook.wire.differences import Difference
from workbook.wire.exchange import Call, Reply, Source
from workbook.wire.offer import Offer, offer_in
from workbook.wire.protocols import PROTOCOLS, Json
from workbook.wire.runs import Run


class Desk(Protocol):
    """Where the learner sits."""

    def is_open(self, run: Run) -> bool:
        """Whether anyone can be asked about a call of this run."""

    def display(self, view: object) -> None: ...

    def read_line(self, give_up: Callable[[], bool]) -> str | None:
        """What they type, or None once `give_up` holds."""


@dataclass
class Round:
    """What has been asked in one run of a cell."""

    run: Run
    asked: int = 0
    left: bool = False
    last_offer: Offer | None = None
    changes_shown: frozenset[Difference] = frozenset()


class Player:
    def __init__(
        self, replay: Backend, desk: Desk, script: Callable[[], list[Json]], aliases: Mapping[str, str]
    ) -> None:
        self._replay = replay
        self._desk = desk
        self._script = script
        self._aliases = aliases
        self._one_at_a_time = threading.Lock()
        self._waiting: list[Call] = []
        self._round = Round(Run())

    def __call__(self, call: Call) -> Reply:
        try:
            return self._replay(call)
        except Miss as miss:
            if not call.api or not self._desk.is_open(call.run):
                raise
            call.will_wait()
            mask = Mask(self._aliases)
            turn = self._wait_for_turn(call, miss, mask)
            if turn is None:
                raise
        exchange = scripts.answer(turn, call)
        exchange.source = Source("played")
        return reply_from(exchange, call, mask)

    def has_asked(self, run: Run) -> bool:
        return self._round.run is run and self._round.asked > 0

    def _wait_for_turn(self, call: Call, miss: Miss, mask: Mask) -> Json | None:
        suggestion = mask.restore(suggest(mask.hide_request(call), self._script(), miss.nearest))
        self._waiting.append(call)
        with self._one_at_a_time:
            self._waiting.pop()
            if self._round.run is not call.run:
                self._round = Round(call.run)
            if self._round.left or self._is_unwanted(call):
                return None
            question = self._question(call, miss, suggestion)
            self._desk.display(prompt.turn(question))
            turn = self._read_turn(question)
            if turn is None and (call.run.stopped or not call.hung_up()):
                self._round.left = True  # One word leaves a loop of any length.
                self._desk.display(prompt.left())
            return turn

    def _is_unwanted(self, call: Call) -> bool:
        return not self._desk.is_open(call.run) or call.hung_up()

    def _question(self, call: Call, miss: Miss, suggestion: Json | None) -> Question:
        so_far = self._round
        offer = offer_in(call.api, call.request)
        before = so_far.last_offer
        same_agent = before is not None and (before.system, before.tools) == (offer.system, offer.tools)
        changes = [] if same_agent else [change for change in miss.changes if change not in so_far.changes_shown]
        if so_far.asked:  # From here on the messages differ by the learner's own turns, which is no news.
            changes = [change for change in changes if not change.path.startswith(PROTOCOLS[call.api].HISTORY)]
        so_far.asked += 1
        so_far.last_offer = offer
        so_far.changes_shown |= set(changes)
        return Question(call, offer, changes, suggestion, so_far.asked, same_agent, len(self._waiting))

    def _read_turn(self, question: Question) -> Json | None:
        while True:
            line = self._desk.read_line(lambda: self._is_unwanted(question.call))
            if line is None or unicodedata.normalize("NFKC", line).strip().lower() == QUIT:
                return None
            try:
                return _turn(line.strip(), question)
            except typed.Mistyped as mistake:
                self._desk.display(prompt.problem(str(mistake)))


def _turn(line: str, question: Question) -> Json:
    on_purpose = line.startswith((ON_PURPOSE, "！"))
    if not line and question.suggestion:
        return question.suggestion
    turn = typed.read(line[1:] if on_purpose else line, question.offer)
    if not turn["say"].strip() and "call" not in turn:
        raise typed.Mistyped(tr("Type the model's words or a call, or `{quit}` to stop.", quit=QUIT))
    fault = fault_in(turn, question.offer)
    if fault and not on_purpose:
        raise typed.Mistyped(joined(fault, tr("To send it anyway, put `{mark}` in front.", mark=ON_PURPOSE)))
    return turn

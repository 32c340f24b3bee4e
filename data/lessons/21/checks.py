"""The checks of lesson 21. Each exercise in lesson.toml names its function here."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pytest
from strands import Agent, ModelRetryStrategy, tool
from strands.types.exceptions import ModelThrottledException

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require

tr = translator(__file__)

SEATS = {"A": 4, "B": 8, "C": 12}
Bookings = list[tuple[str, int]]


@dataclass
class _Calendar:
    """The lesson's calendar. Each field after the first can put a mistake in it."""

    bookings: Bookings = field(default_factory=list)
    first_hour: int = 9
    last_hour: int = 17
    stores: bool = True
    stores_when_refusing: bool = False
    clears_when_taken: bool = False
    raises_when_taken: bool = True
    says_why: bool = True

    def book_room(self, room_id: str, hour: int, people: int) -> str:
        """Book room A, B or C for one hour tomorrow."""
        if not self.first_hour <= hour <= self.last_hour:
            raise self._refusal("The hour must be from 9 to 17.", room_id, hour)
        if not 1 <= people <= SEATS.get(room_id, 0):
            reason = f"There is no room {room_id} for {people}. Seats: {SEATS}."
            raise self._refusal(reason, room_id, hour)
        if (room_id, hour) in self.bookings:
            return self._taken(room_id, hour)
        if self.stores:
            self.bookings.append((room_id, hour))
        return f"Booked room {room_id} at {hour}:00."

    def _taken(self, room_id: str, hour: int) -> str:
        reason = f"Room {room_id} is taken at {hour}:00."
        if self.clears_when_taken:
            self.bookings.clear()
        if self.raises_when_taken:
            raise self._refusal(reason, room_id, hour)
        return reason

    def _refusal(self, reason: str, room_id: str, hour: int) -> ValueError:
        if self.stores_when_refusing:
            self.bookings.append((room_id, hour))
        return ValueError(reason if self.says_why else "No.")


def _ask(model: Any, calendar: Any, words: str, turns: int = 4, **mistakes: Any) -> Agent:
    book_room = tool(_Calendar(calendar.bookings, **mistakes).book_room)
    agent = Agent(model=model, tools=[book_room], callback_handler=None)
    agent(words, limits={"turns": turns})
    return agent


def _must_pass(test: Any, given: Any) -> None:
    with case(tr("correct code, on which your test must pass")):
        try:
            test(given)
        except pytest.fail.Exception as failure:
            raise Wrong(tr("Your test failed: {failure}", failure=failure)) from None


def _must_fail(test: Any, given: Any, mistake: str, advice: str) -> None:
    with case(mistake):
        try:
            test(given)
        except Exception, pytest.fail.Exception:
            noticed = True
        else:
            noticed = False
        require(noticed, tr("Your test passed, and it should fail. {advice}", advice=advice))


def opening_hours(test: Any) -> None:
    _must_pass(test, _Calendar())
    for calendar, mistake, advice in [
        (
            _Calendar(first_hour=10),
            tr("a tool that refuses 9"),
            tr("Book the first hour of the `calendar` argument."),
        ),
        (_Calendar(last_hour=16), tr("a tool that refuses 17"), tr("Book the last hour too.")),
        (
            _Calendar(first_hour=8),
            tr("a tool that accepts 8"),
            tr("Try the hour just before the first."),
        ),
        (
            _Calendar(last_hour=18),
            tr("a tool that accepts 18"),
            tr("Try the hour just after the last."),
        ),
        (
            _Calendar(stores=False),
            tr("a tool that stores nothing"),
            tr("Look at `calendar.bookings`."),
        ),
        (
            _Calendar(stores_when_refusing=True),
            tr("a tool that stores a booking and then refuses it"),
            tr("Look at `calendar.bookings` after the refusals."),
        ),
    ]:
        _must_fail(test, calendar, mistake, advice)


def a_taken_room(test: Any) -> None:
    _must_pass(test, _ask)
    for ask, mistake, advice in [
        (
            partial(_ask, stores_when_refusing=True),
            tr("a tool that refuses, but stores a second booking"),
            tr("Assert on what was stored."),
        ),
        (
            partial(_ask, clears_when_taken=True),
            tr("a tool that refuses, and deletes the first booking"),
            tr("Compare the whole list of bookings."),
        ),
        (
            partial(_ask, raises_when_taken=False),
            tr("a tool that reports the refusal as a success"),
            tr("Assert on the result's status."),
        ),
        (
            partial(_ask, says_why=False),
            tr("a tool that refuses with no reason"),
            tr("Assert on the result's text. The final answer is only your script."),
        ),
    ]:
        _must_fail(test, ask, mistake, advice)


def the_turn_limit(test: Any) -> None:
    _must_pass(test, _ask)
    _must_fail(
        test,
        partial(_ask, turns=5),
        tr("an `ask` with a limit of 5 turns"),
        tr("The stand-in must want more turns than the limit allows. Then count its calls."),
    )
    _must_fail(
        test,
        partial(_ask, turns=3),
        tr("an `ask` with a limit of 3 turns"),
        tr("The number of calls must be exactly 4."),
    )


def _agent_with(model: Any, calendar: _Calendar) -> Agent:
    return Agent(
        model=model,
        tools=[tool(calendar.book_room)],
        retry_strategy=ModelRetryStrategy(max_attempts=3, initial_delay=0),
        callback_handler=None,
    )


def a_stand_in_that_fails(flaky: Any) -> None:
    with case('Flaky("Hello.")'):  # English: it is code.
        model = flaky("Hello.")
        answer = _agent_with(model, _Calendar())("Hi.")
        expect(str(answer).strip(), "Hello.", tr("Other turns must work as before."))
        expect(len(model.seen), 1, tr("This is the length of `seen`. Record each call once."))
    with case('Flaky(TimeoutError("No reply."), "Hello.")'):  # English: it is code.
        error = TimeoutError("No reply.")
        model = flaky(error, "Hello.")
        try:
            _agent_with(model, _Calendar())("Hi.")
        except TimeoutError as raised:
            require(raised is error, tr("Raise the turn itself, and not a new exception."))
        else:
            raise Wrong(tr("Expected the TimeoutError, and nothing was raised."))
        expect(model.turns, ["Hello."], tr("These turns are left. A raised turn is used up."))
        expect(
            len(model.seen), 1, tr("This is the length of `seen`. A failed call belongs there too.")
        )
    with case(tr("a call, then a ModelThrottledException that Strands retries, then an answer")):
        call = ("book_room", {"room_id": "B", "hour": 10, "people": 6})
        model = flaky(call, ModelThrottledException("Busy."), "Booked.")
        calendar = _Calendar()
        _agent_with(model, calendar)("Room B, please.")
        expect(calendar.bookings, [("B", 10)], tr("A call must work as before."))
        lengths = [len(messages) for messages in model.seen]
        expect(lengths, [1, 3, 3], tr("These are the lengths of the histories in `seen`."))

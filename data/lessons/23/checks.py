"""The checks of lesson 23. Each exercise in lesson.toml names its function here."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from botocore.exceptions import ClientError
from strands import Agent
from strands.types.exceptions import ModelNetworkException, ModelThrottledException

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire.protocols import Json

tr = translator(__file__)


def _client_error(code: str) -> ClientError:
    return ClientError({"Error": {"Code": code, "Message": "It failed."}}, "ConverseStream")


def _calls_after(error: Exception, strategy: Any) -> int:
    """How often the model is called, if its first call fails with that error."""

    def fail(request: Json) -> Json:
        raise error

    model = ScriptedModel(fail, {"say": "Hello."})
    retries = strategy(max_attempts=2, initial_delay=0)
    try:
        Agent(model=model, retry_strategy=retries, callback_handler=None)("Hello.")
    except Exception as raised:
        if raised is not error:
            raise
    return len(model.requests)


def retry_a_server_error(strategy: Any) -> None:
    for code in ("ServiceUnavailableException", "InternalServerException"):
        with case(tr("a ClientError with the code {code}", code=code)):
            calls = _calls_after(_client_error(code), strategy)
            expect(calls, 2, tr("This is the number of calls. Retry both of the server errors."))
    for code in ("AccessDeniedException", "ValidationException", "ResourceNotFoundException"):
        with case(tr("a ClientError with the code {code}", code=code)):
            calls = _calls_after(_client_error(code), strategy)
            expect(calls, 1, tr("This is the number of calls. This error would only come again."))
    for error in (ModelThrottledException("Busy."), ModelNetworkException("No connection.")):
        with case(tr("a {kind}", kind=type(error).__name__)):
            calls = _calls_after(error, strategy)
            expect(calls, 2, tr("This is the number of calls. The parent class retries this one."))
    with case(tr("a KeyError, which has no `response`")):
        calls = _calls_after(KeyError("bug"), strategy)
        expect(calls, 1, tr("This is the number of calls. A mistake in the code is not retried."))


class _Service:
    """Answers after a delay, or raises the error that it was given."""

    def __init__(self, delay: float, error: Exception | None = None) -> None:
        self._delay = delay
        self._error = error
        self.calls: list[Json] = []
        self.finished = False

    async def run(self, **arguments: Any) -> str:
        self.calls.append(arguments)
        await asyncio.sleep(self._delay)
        self.finished = True
        if self._error:
            raise self._error
        return "Unlocked."


def _outcome(with_timeout: Any, service: _Service, seconds: float) -> Any:
    """What the learner's function returns or raises."""
    limited = with_timeout(service.run, seconds)
    require(
        callable(limited), tr("Expected an async function, and got {limited!r}.", limited=limited)
    )

    async def call() -> Any:
        return await limited(room_id="B", minutes=5)

    try:
        return asyncio.run(call())
    except (TimeoutError, PermissionError) as error:
        return error


def a_timeout(with_timeout: Any) -> None:
    with case(tr("a service that needs 0.1 seconds, and seconds=30")):
        service = _Service(0.1)
        answer = _outcome(with_timeout, service, 30)
        expect(answer, "Unlocked.", tr("Wait for up to `seconds`, and return the answer."))
        expect(service.calls, [{"room_id": "B", "minutes": 5}], tr("Pass on the arguments, once."))
    with case(tr("a service that needs 2 seconds, and seconds=0.01")):
        service = _Service(2)
        outcome = _outcome(with_timeout, service, 0.01)
        require(not service.finished, tr("Your function waited until the service had finished."))
        require(
            isinstance(outcome, TimeoutError),
            tr("Raise a TimeoutError. Got {outcome!r}.", outcome=outcome),
        )
        require(
            "unknown" in str(outcome).lower(),
            tr("{outcome!r} lacks the word `unknown`.", outcome=outcome),
        )
        require(len(service.calls) <= 1, tr("The service was called again, so it may act twice."))
    with case(tr("a service that raises PermissionError")):
        error = PermissionError("This door is not yours.")
        outcome = _outcome(with_timeout, _Service(0, error), 30)
        require(
            outcome is error,
            tr("Let other errors through unchanged. Got {outcome!r}.", outcome=outcome),
        )


def mend_a_key(make_order_lunch: Any) -> None:
    orders: dict[Any, Any] = {}
    serial = count(1)

    def send(user_id: str, request_id: str, dish: str, note: str = "At noon.") -> Any:
        order_lunch = make_order_lunch(orders)
        call = {order_lunch.tool_name: {"dish": dish, "note": note}}
        model = ScriptedModel({"call": call, "ids": [f"call_{next(serial)}"]}, {"say": "Done."})
        agent = Agent(model=model, tools=[order_lunch], callback_handler=None)
        agent("Lunch, please.", invocation_state={"user_id": user_id, "request_id": request_id})
        result = agent.messages[2]["content"][0]["toolResult"]
        require(
            result["status"] == "success",
            tr("The call must succeed: {content}", content=result["content"]),
        )
        return result["content"]

    with case(tr("aoi orders soba in request r1, and the request is retried")):
        first = send("aoi", "r1", "soba")
        expect(len(orders), 1, tr("This is the number of orders. Store the order in `orders`."))
        stored = deepcopy(orders)
        again = send("aoi", "r1", "soba")
        expect(len(orders), 1, tr("This is the number of orders. A retry must have the same key."))
        expect(again, first, tr("A retry gets the same result as the first call."))
    with case(tr("another retry, in which the model words the note differently")):
        send("aoi", "r1", "soba", "12時にお願いします。")
        expect(len(orders), 1, tr("This is the number of orders. Leave free text out of the key."))
        expect(orders, stored, tr("A retry must not change the order."))
    with case(tr("the same request also orders curry")):
        send("aoi", "r1", "curry")
        expect(len(orders), 2, tr("This is the number of orders. Another dish is another action."))
    with case(tr("aoi orders soba again, in request r2")):
        send("aoi", "r2", "soba")
        expect(len(orders), 3, tr("This is the number of orders. A new request is not a retry."))
    with case(tr("ren orders soba, and ren's app also uses the id r1")):
        send("ren", "r1", "soba")
        expect(len(orders), 4, tr("This is the number of orders. Users must not share keys."))
    with case(tr("a late retry of aoi's first order")):
        expect(
            send("aoi", "r1", "soba"), first, tr("A retry gets the same result as the first call.")
        )


class _Payments:
    """A database file. Each use has a new connection, as it would after a restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self.connect() as db:
            db.execute(
                "CREATE TABLE payments (id INTEGER PRIMARY KEY, key TEXT UNIQUE, yen INTEGER)"
            )

    @contextmanager
    def connect(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=0)) as db:
            db.execute("PRAGMA synchronous = OFF")
            yield db

    def rows(self) -> list[tuple[int, str, int]]:
        with self.connect() as db:
            return db.execute("SELECT id, key, yen FROM payments ORDER BY id").fetchall()

    def pay(self, pay_once: Any, key: str, yen: int, with_rival: bool = False) -> Any:
        def rival(statement: str) -> None:
            """Stores the same payment just before the learner's INSERT, unless they hold a lock."""
            if "INSERT" in statement.upper():
                with suppress(sqlite3.Error), self.connect() as other, other:
                    other.execute("INSERT INTO payments (key, yen) VALUES (?, ?)", (key, yen))

        with self.connect() as db:
            db.set_trace_callback(rival if with_rival else None)
            return pay_once(db, key, yen)


def a_key_that_survives(pay_once: Any) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        payments = _Payments(Path(folder, "payments.db"))
        rows = [(1, "aoi/r1", 4200), (2, "o'hara/経費", 4200)]
        with case(tr("two payments with different keys, one with a quotation mark in it")):
            ids = [payments.pay(pay_once, key, yen) for _, key, yen in rows]
            expect(payments.rows(), rows, tr("These rows were committed."))
            expect(ids, [1, 2], tr("Return each row's id."))
        with case(tr("the first payment again, after a restart")):
            again = payments.pay(pay_once, "aoi/r1", 4200)
            expect(payments.rows(), rows, tr("A retry must leave the rows as they are."))
            expect(again, 1, tr("Return the id of the first row with this key."))
        with case(tr("the first key again, with another amount")):
            try:
                payments.pay(pay_once, "aoi/r1", 9900)
            except ValueError:
                expect(payments.rows(), rows, tr("The stored amount must not change."))
            else:
                raise Wrong(tr("Expected a ValueError. This is not a retry of the same payment."))
        with case(tr("another process stores the same payment just before your INSERT")):
            stored_id = payments.pay(pay_once, "ren/r7", 800, with_rival=True)
            expect(payments.rows(), [*rows, (3, "ren/r7", 800)], tr("There must be one new row."))
            expect(stored_id, 3, tr("Return the id of the row with this key."))

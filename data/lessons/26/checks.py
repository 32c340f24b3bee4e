"""Checks for lesson 26."""

import json
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.testclient import TestClient
from strands import Agent, ToolContext, tool
from strands.hooks import BeforeToolCallEvent

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.practice.scripted_model import ScriptedModel

tr = translator(__file__)

SESSION_HEADER = "X-Amzn-Bedrock-AgentCore-Runtime-Session-Id"
TOKENS = {"key-1": "chika", "key-2": "dan", "key-3": "chika"}
ASKED_AT = 5000


def _lines(*events: dict[str, str]) -> list[str]:
    return [line for event in events for line in (f"data: {json.dumps(event)}", "")]


def read_a_stream(read_stream: Any) -> None:
    with case(tr("three pieces of text")):
        lines = _lines({"text": "Fuji "}, {"text": "は空いて"}, {"text": "います。"})
        expect(read_stream(lines), "Fuji は空いています。")
    with case(tr("no lines")):
        expect(read_stream([]), "")
    with case(tr("a comment line, ': keep-alive', before the text")):
        expect(read_stream([": keep-alive", "", *_lines({"text": "Yes."})]), "Yes.")
    with case(tr("text that holds the word error, and 'data: '")):
        expect(read_stream(_lines({"text": "error"}, {"text": " in data: 3"})), "error in data: 3")
    with case(tr("some text, and then an error")):
        try:
            got = read_stream(_lines({"text": "Fuji "}, {"error": "Throttled", "message": "Oh."}))
        except RuntimeError as error:
            require(
                "Throttled" in str(error),
                tr("The message must hold the error's text. Got: {error}", error=error),
            )
        else:
            raise Wrong(
                tr("Expected a RuntimeError, because the stream failed. Got: {got!r}", got=got)
            )


def mend_a_chat_service(chat_app: Any) -> None:
    model = ScriptedModel(*[{"say": "Noted."}] * 20)
    with tempfile.TemporaryDirectory() as folder:
        client = TestClient(chat_app(model, Path(folder), dict(TOKENS)))

        def heard(token: str, prompt: str, session: str = "", **more: str) -> list[str]:
            """The user's words in the request that the model got."""
            headers = {"Authorization": f"Bearer {token}"}
            if session:
                headers[SESSION_HEADER] = session
            reply = client.post("/invocations", json={"prompt": prompt, **more}, headers=headers)
            expect(reply.status_code, 200, reply.text)
            require(model.requests, tr("The model that chat_app was given was never called."))
            messages = model.requests[-1]["messages"]
            return [each["content"][0]["text"] for each in messages if each["role"] == "user"]

        leak = tr(
            "Each user has one conversation, and the model must not get another user's words."
        )
        with case(tr("chika sends two messages")):
            heard("key-1", "C1")
            expect(heard("key-1", "C2"), ["C1", "C2"], tr("Her conversation must go on."))
        with case(tr("dan sends the session header 'chika'")):
            expect(heard("key-2", "D1", session="chika"), ["D1"], leak)
        with case(tr("dan sends 'user': 'chika' in the payload")):
            expect(heard("key-2", "D2", user="chika"), ["D1", "D2"], leak)
        with case(tr("chika signs in with another of her tokens")):
            expect(heard("key-3", "C3"), ["C1", "C2", "C3"], tr("The session belongs to the user."))

        calls = len(model.requests)
        strangers = {
            tr("an unknown token"): {"Authorization": "Bearer chika"},
            tr("no Authorization header"): {},
        }
        for description, headers in strangers.items():
            with case(description):
                reply = client.post("/invocations", json={"prompt": "Hi"}, headers=headers)
                expect(reply.status_code, 401, reply.text)
                require(len(model.requests) == calls, tr("The model must not be called."))


def _outcome(serve: Any, user: str, payload: Callable[[], Any]) -> Any:
    """What a request from another thread returns: its result, its status, or its exception."""
    outcomes: list[Any] = []

    def request() -> None:
        try:
            outcomes.append(serve(user, payload))
        except HTTPException as refusal:
            outcomes.append(refusal.status_code)
        except Exception as error:
            outcomes.append(error)

    thread = threading.Thread(target=request, daemon=True)
    thread.start()
    thread.join(1)
    return outcomes[0] if outcomes else tr("(the request waited)")


def refuse_and_do_not_wait(one_at_a_time: Any) -> None:
    # Each payload is the work to do, so that a request can send others while it is running.
    serve = one_at_a_time(lambda user, payload: (user, payload()))

    def request(user: str) -> Any:
        return _outcome(serve, user, lambda: "done")

    def during(*users: str) -> list[Any]:
        return serve("chika", lambda: [request(user) for user in users])[1]

    with case(tr("two requests, one after the other")):
        expect(serve("chika", lambda: 1), ("chika", 1), tr("Return what work returns."))
        expect(request("chika"), ("chika", "done"))
    with case(tr("chika's second request, while her first is running")):
        expect(during("chika"), [409])
    with case(tr("dan's request, while chika's is running")):
        expect(during("dan"), [("dan", "done")], tr("Only the same user is refused."))
    with case(tr("a second and a third request, while chika's first is running")):
        expect(
            during("chika", "chika"), [409, 409], tr("A refused request must not free the user.")
        )
    with case(tr("work raises ZeroDivisionError")):
        got = _outcome(serve, "chika", lambda: 1 / 0)
        require(
            isinstance(got, ZeroDivisionError),
            tr("Expected that error to come out. Got: {got!r}", got=got),
        )
    with case(tr("chika's next request, after work raised")):
        expect(request("chika"), ("chika", "done"))


class _Paused:
    """An agent that waits for an answer about each of these rooms."""

    def __init__(self, *room_ids: str) -> None:
        self.booked: list[str] = []

        @tool(context=True)
        def book_room(room_id: str, tool_context: ToolContext) -> str:
            """Book a room."""
            self.booked.append(f"{room_id} for {tool_context.invocation_state.get('user')}")
            return "Booked."

        def ask_first(event: BeforeToolCallEvent) -> None:
            room_id = event.tool_use["input"]["room_id"]
            asked_at = ASKED_AT + 600 * room_ids.index(room_id)
            if event.interrupt("approve", {"room_id": room_id, "asked_at": asked_at}) != "yes":
                event.cancel_tool = "Declined."

        calls = [{"book_room": {"room_id": room_id}} for room_id in room_ids]
        model = ScriptedModel({"call": calls}, {"say": "Done."})
        self.agent = Agent(model=model, tools=[book_room], hooks=[ask_first], callback_handler=None)
        questions = self.agent("Book.").interrupts or []
        self.ids = {each.reason["room_id"]: each.id for each in questions}

    def rooms_waiting(self) -> list[str]:
        saved = self.agent.take_snapshot(include=["interrupt_state"]).data["interrupt_state"]
        questions = saved["interrupts"].values()
        return [each["reason"]["room_id"] for each in questions if each["response"] is None]


def an_approval_that_expires(decide: Any) -> None:
    cases = [
        (tr("yes, after 60 seconds"), True, 60, "approved", ["A for dan"]),
        (tr("no, after 60 seconds"), False, 60, "declined", []),
        (tr("yes, after exactly 900 seconds"), True, 900, "approved", ["A for dan"]),
        (tr("yes, after 901 seconds"), True, 901, "expired", []),
        (tr("no, after 901 seconds"), False, 901, "expired", []),
    ]
    for description, approve, seconds, word, booked in cases:
        with case(description):
            paused = _Paused("A")
            expect(decide(paused.agent, "dan", paused.ids["A"], approve, ASKED_AT + seconds), word)
            expect(paused.booked, booked, tr("These are the bookings that were made."))
            require(not paused.rooms_waiting(), tr("The question must not go on waiting."))
    with case(tr("two questions: A is 1000 seconds old and B is 400. The user approves B")):
        paused = _Paused("A", "B")
        expect(decide(paused.agent, "dan", paused.ids["B"], True, ASKED_AT + 1000), "approved")
        expect(paused.booked, ["B for dan"], tr("These are the bookings that were made."))
        expect(paused.rooms_waiting(), ["A"], tr("The other question must go on waiting."))
    with case(tr("a second approval of B, while A is waiting")):
        expect(decide(paused.agent, "dan", paused.ids["B"], True, ASKED_AT + 1000), "unknown")
        expect(paused.booked, ["B for dan"], tr("These are the bookings that were made."))
        expect(paused.rooms_waiting(), ["A"], tr("The other question must go on waiting."))

"""The checks of lesson 08. Each exercise in lesson.toml names its function here."""

import json
from copy import deepcopy
from types import SimpleNamespace
from typing import Any

from openai.types.chat import ChatCompletion

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.wire.protocols import Json

tr = translator(__file__)


def _asking(*calls: tuple[str, str]) -> Json:
    listed = [
        {"id": f"call_{n}", "type": "function", "function": {"name": name, "arguments": arguments}}
        for n, (name, arguments) in enumerate(calls)
    ]
    return {"role": "assistant", "content": None, "tool_calls": listed}


def _parsed(text: Any) -> Any:
    require(
        isinstance(text, str),
        tr("Expected JSON text, and got {text!r}. A result travels as a string.", text=text),
    )
    try:
        return json.loads(text)
    except ValueError:
        raise Wrong(
            tr(
                "Expected JSON text, and got {text!r}. `str` writes Python, and `json.dumps` JSON.",
                text=text,
            )
        ) from None


def read_the_calls(calls_in: Any) -> None:
    with case(tr("two calls")):
        message = _asking(("get_room", '{"name": "富士"}'), ("list_rooms", "{}"))
        expected = [("get_room", {"name": "富士"}), ("list_rooms", {})]
        expect(
            calls_in(message),
            expected,
            tr("Each call is a tuple, with its arguments parsed into a dict."),
        )
    with case(tr("an answer with no `tool_calls` key")):
        expect(calls_in({"role": "assistant", "content": "Fuji is free."}), [])
    with case(tr("an answer whose `tool_calls` is None")):
        expect(calls_in({"role": "assistant", "content": "Fuji is free.", "tool_calls": None}), [])
    with case(tr("a call whose arguments are an empty string")):
        expect(calls_in(_asking(("list_rooms", ""))), [("list_rooms", {})])


def seats(room: str) -> Json:
    return {"seats": {"A": 4, "B": 8}[room], "free": True}


def three_faults(results_for: Any) -> None:
    functions = {"seats": seats}
    calls = [
        {
            "type": "function_call",
            "id": f"item_{r}",
            "call_id": f"call_{r}",
            "name": "seats",
            "arguments": given,
        }
        for r, given in (("A", '{"room": "A"}'), ("B", '{"room": "B"}'))
    ]
    with case(tr("some reasoning, then two calls whose arguments are strings of JSON")):
        results = results_for(
            [{"type": "reasoning", "id": "item_0", "summary": []}, *calls], functions
        )
        expect([result["type"] for result in results], ["function_call_output"] * 2)
        expect(
            [r["call_id"] for r in results],
            ["call_A", "call_B"],
            tr("The item's own `id` does not pair them."),
        )
        expect(
            [_parsed(r["output"]) for r in results],
            [{"seats": 4, "free": True}, {"seats": 8, "free": True}],
        )
    with case(tr("a call to another function, which returns a string")):
        call = calls[0] | {"name": "name_of"}
        results = results_for([call], functions | {"name_of": lambda room: "桜"})
        expect(
            [_parsed(r["output"]) for r in results], ["桜"], tr("Run the function that is named.")
        )
    with case(tr("a message and no call")):
        expect(
            results_for(
                [{"type": "message", "id": "item_0", "role": "assistant", "content": []}], functions
            ),
            [],
        )


def _result(id_: str, *blocks: Json, **more: str) -> Json:
    return {"toolResult": {"toolUseId": id_, "content": list(blocks), **more}}


def _tool(id_: str, content: str) -> Json:
    return {"role": "tool", "tool_call_id": id_, "content": content}


def be_the_translator(to_chat: Any) -> None:
    def translated(*blocks: Json) -> Any:
        return to_chat({"role": "user", "content": list(blocks)})

    with case(tr("two text blocks and no result")):
        said = [{"role": "user", "content": "こんにちは。\nIs Fuji free?"}]
        expect(translated({"text": "こんにちは。"}, {"text": "Is Fuji free?"}), said)
    with case(tr("two results and no text")):
        got = translated(
            _result("a", {"text": "Fuji"}, {"text": "Asahi"}), _result("b", {"text": "None"})
        )
        expected = [_tool("a", "Fuji\nAsahi"), _tool("b", "None")]
        expect(
            got,
            expected,
            tr("Each result is one message, and with no text there is no user message."),
        )
    with case(tr("a result with a json block")):
        expect(
            _parsed(translated(_result("a", {"json": {"free": True}}))[0]["content"]),
            {"free": True},
        )
    with case(tr("a failure with a text block and a json block")):
        got = translated(_result("a", {"text": "No room D"}, {"json": 404}, status="error"))
        expect(
            got,
            [_tool("a", "Error: No room D\n404")],
            tr("Every block counts. To tell of a failure, begin with `Error: ` once."),
        )
    with case(tr("a failure and a success")):
        got = translated(
            _result("a", {"text": "No room D"}, status="error"),
            _result("b", {"text": "8"}, status="success"),
        )
        expect(
            got,
            [_tool("a", "Error: No room D"), _tool("b", "8")],
            tr("Only the text can tell of a failure."),
        )
    with case(tr("text, and then a result")):
        got = translated({"text": "Be brief."}, _result("a", {"text": "Fuji"}))
        expected = [_tool("a", "Fuji"), {"role": "user", "content": "Be brief."}]
        expect(
            got,
            expected,
            tr("Results must directly follow the calls, so the user's words come after them."),
        )


_QUESTION = {"role": "user", "content": "How big are the rooms?"}
_SETTINGS = {"model": "any", "tools": [{"type": "function", "function": {"name": "seats"}}]}
_ANSWER = ({"role": "assistant", "content": "Here you are."}, "stop")
_ROOM_A = ("seats", '{"room": "A"}')


class _LoopRun:
    """A run of the learner's loop. Each reply is a message and its `finish_reason`."""

    def __init__(self, chat_loop: Any, *replies: tuple[Json, str], max_turns: int = 5) -> None:
        self._replies = list(replies)
        self.histories: list[list[Json]] = []
        self.ran: list[str] = []
        client = SimpleNamespace(chat=SimpleNamespace(completions=self))
        request = deepcopy(_SETTINGS | {"messages": [_QUESTION]})
        self.returned = chat_loop(client, request, {"seats": self._seats}, max_turns)

    def _seats(self, room: str) -> Json:
        self.ran.append(room)
        return seats(room)

    def create(self, messages: list[Any], **settings: Any) -> ChatCompletion:
        sent = {name: settings.get(name) for name in _SETTINGS}
        expect(sent, _SETTINGS, tr("Every request needs the model and the tools."))
        require(self._replies, tr("The loop asked again after the model had answered."))
        self.histories.append([deepcopy(dict(message)) for message in messages])
        message, reason = self._replies.pop(0)
        choice = {"index": 0, "message": message, "finish_reason": reason}
        head = {"id": "check", "object": "chat.completion", "created": 0, "model": "any"}
        return ChatCompletion.model_validate(head | {"choices": [choice]})

    def results(self) -> list[Json]:
        return [message for message in self.histories[-1] if message["role"] == "tool"]


def the_chat_loop(chat_loop: Any) -> None:
    with case(tr("an answer at once")):
        expect(_LoopRun(chat_loop, _ANSWER).returned, "Here you are.")
    with case(tr("two calls in one turn, and then an answer")):
        both = _asking(_ROOM_A, ("seats", '{"room": "B"}'))
        run = _LoopRun(chat_loop, (both, "tool_calls"), _ANSWER)
        expect(
            [message["role"] for message in run.histories[-1]],
            ["user", "assistant", "tool", "tool"],
            tr("Send the question, the reply with the calls, and one tool message for each call."),
        )
        require(
            run.histories[-1][1].get("tool_calls"), tr("Keep the calls in the assistant's message.")
        )
        expect(
            {each["tool_call_id"]: _parsed(each["content"]) for each in run.results()},
            {"call_0": seats("A"), "call_1": seats("B")},
        )
        expect(run.returned, "Here you are.")
    with case(tr('a call whose `finish_reason` is "stop"')):
        run = _LoopRun(chat_loop, (_asking(_ROOM_A), "stop"), _ANSWER)
        expect(run.ran, ["A"], tr("Go by the calls, and not by the reason."))
    for description, call in {
        tr("broken arguments, and then a good call in the same turn"): ("seats", '{"room": '),
        tr("an unknown tool, and then a good call in the same turn"): ("windows", "{}"),
        tr("a function that raises, and then a good call in the same turn"): (
            "seats",
            '{"room": "Z"}',
        ),
    }.items():
        with case(description):
            run = _LoopRun(chat_loop, (_asking(call, _ROOM_A), "tool_calls"), _ANSWER)
            failed = [str(each["content"]).startswith("Error") for each in run.results()]
            expect(failed, [True, False], tr("This says whether each result begins with `Error`."))
    for message in (_asking(_ROOM_A), {"role": "assistant", "content": "Room A ho"}):
        with case(tr("a reply that was cut off")):
            run = _LoopRun(chat_loop, (message, "length"), _ANSWER)
            expect(run.ran, [], tr("Run no call of such a reply."))
            expect(run.returned, None, tr("It is not an answer."))
    with case(tr("max_turns is 3, and the model never stops calling")):
        run = _LoopRun(chat_loop, *[(_asking(_ROOM_A), "tool_calls")] * 9, max_turns=3)
        expect(len(run.histories), 3, tr("This is the number of requests."))
        expect(
            len(run.results()),
            2,
            tr("The last request must hold the results of both earlier turns."),
        )
        expect(run.returned, None)

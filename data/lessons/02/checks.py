"""The checks of lesson 02. Each exercise in lesson.toml names its function here."""

from itertools import count
from typing import Any

from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_client import ScriptedClient
from workbook.wire.protocols import Json, converse

tr = translator(__file__)

_ids = count(1)
SLOT = {"date": "2027-01-13", "start": "10:00", "end": "11:00"}


def _question() -> Json:
    return {"role": "user", "content": [{"text": "Is Fuji free tomorrow at 10:00?"}]}


def _call(name: str, **arguments: str) -> Json:
    return {"toolUse": {"toolUseId": f"call_{next(_ids)}", "name": name, "input": arguments}}


def _model(*blocks: Json) -> Json:
    return {"role": "assistant", "content": list(blocks)}


def count_the_messages(counts: Any) -> None:
    require(
        isinstance(counts, list | tuple),
        tr("Expected a list of numbers, and got {counts!r}.", counts=counts),
    )
    with case(tr("the number of requests")):
        require(
            len(counts) == 3,
            tr(
                "You list {count}. There is one for each reply, however many calls it holds.",
                count=len(counts),
            ),
        )
    with case(tr("the first request")):
        require(
            counts[0] == 1,
            tr("You say {got!r}. The system prompt and the tools are not messages.", got=counts[0]),
        )
    with case(tr("the request after the three calls")):
        require(
            counts[1] == 3,
            tr(
                "You say {got!r}. A turn adds the model's message, and all of its results travel in one more.",
                got=counts[1],
            ),
        )
    with case(tr("the last request")):
        require(
            counts[2] == 5,
            tr(
                "You say {got!r}. It holds the whole history, but not yet the answer.",
                got=counts[2],
            ),
        )


def _forced(request: Json) -> Json:
    """The request's toolChoice if it forces a call, or else {}."""
    choice = request.get("toolConfig", {}).get("toolChoice", {})
    return {} if "auto" in choice else choice


def the_loop_that_cannot_finish(start_with: Any) -> None:
    calls = {"list_rooms": {}, "check_room": {"room_id": "B", **SLOT}}
    for first, second in (("list_rooms", "check_room"), ("check_room", "list_rooms")):

        def reply(request: Json, name: str = second) -> Json:
            forced = _forced(request)
            if forced:
                name = forced.get("tool", {}).get("name", name)
            return (
                {"call": {name: calls[name]}}
                if forced or len(request["messages"]) < 5
                else {"say": "It is."}
            )

        with case(
            tr(
                "start with {first}; left free, the model would then call {second}, and then answer",
                first=first,
                second=second,
            )
        ):
            client = ScriptedClient(*[reply] * 20)
            reason = start_with(client, [_question()], first)
            require(
                client.requests,
                tr("Expected a call to the client that was passed in, and got none."),
            )
            choices = [_forced(request) for request in client.requests]
            expect(
                choices[0], {"tool": {"name": first}}, tr("The first request must force that tool.")
            )
            expect(
                reason,
                "end_turn",
                tr("The model obeyed every request that it was sent. Was it ever free to answer?"),
            )
            require(not any(choices[1:]), tr("A request after the first still forces a call."))
            offers = [request["toolConfig"]["tools"] for request in client.requests]
            for tools in offers[1:]:
                names = {tool["toolSpec"]["name"] for tool in tools}
                require(names >= calls.keys(), tr("A free model must be offered both tools."))
    rooms: Json = {"call": {"list_rooms": {}}}
    with case(tr("the second reply is cut off")):
        client = ScriptedClient(rooms, {"say": "Fuji is", "stop": "max_tokens"})
        reason = start_with(client, [_question()], "list_rooms")
        expect(reason, "max_tokens", tr("Return the reason for stopping."))
    with case(tr("a model that never stops")):
        reason = start_with(ScriptedClient(*[rooms] * 100), [_question()], "list_rooms")
        expect(reason, "limit_turns", tr("Keep the limit on turns."))


def _stream(message: Json) -> list[Json]:
    return converse.split({"output": {"message": message}, "stopReason": "tool_use", "usage": {}})


def the_whole_message(message_from: Any) -> None:
    text = {"text": "会議室 B と C の空きを確認します。少々お待ちください。"}
    b, c = (_call("check_room", room_id=room, **SLOT) for room in "BC")
    with case(tr("one text block, in two deltas and with no start event")):
        expect(message_from(_stream(_model(text))), _model(text))
    with case(tr("text, then two calls")):
        expect(
            message_from(_stream(_model(text, b, c))),
            _model(text, b, c),
            tr("A call's input must be a dict."),
        )
    with case(tr("text on both sides of a call")):
        message = _model(text, b, {"text": "One moment."})
        expect(
            message_from(_stream(message)),
            message,
            tr("Each index is a block of its own, in the order they came."),
        )
    with case(tr("a call with no arguments, whose only fragment is an empty string")):
        call = _call("list_rooms")
        events = _stream(_model({"toolUse": call["toolUse"] | {"input": ""}}))
        expect(message_from(events), _model(call))
    with case(tr("a text block with no text, then a call")):
        expect(
            message_from(_stream(_model({"text": ""}, b))),
            _model(b),
            tr("Leave a blank block out."),
        )


def _history(*turns: list[Json]) -> list[Json]:
    """The question, and each turn of the model followed by its results, or by the question again."""
    messages = [_question()]
    for blocks in turns:
        ids = [block["toolUse"]["toolUseId"] for block in blocks if "toolUse" in block]
        results = [
            {"toolResult": {"toolUseId": id_, "content": [{"text": "Done."}]}} for id_ in ids
        ]
        messages += [
            _model(*blocks),
            {"role": "user", "content": results} if results else _question(),
        ]
    return messages


def notice_that_it_is_stuck(is_stuck: Any) -> None:
    def check(room: str) -> Json:
        return _call("check_room", room_id=room, **SLOT)

    with case(tr("the same call twice, with different words before it")):
        history = _history(
            [{"text": "Let me look."}, check("A")], [{"text": "Once more."}, check("A")]
        )
        expect(
            is_stuck(history),
            True,
            tr("Every call has a new id, so compare only names and arguments."),
        )
    with case(tr("the same call twice, and the second has no result yet")):
        expect(is_stuck(history[:-1]), True, tr("Find the model's messages by their role."))
    with case(tr("the same tool for room A, then for room B")):
        expect(
            is_stuck(_history([check("A")], [check("B")])),
            False,
            tr("Other arguments are progress."),
        )
    with case(tr("two different tools, both with no arguments")):
        expect(is_stuck(_history([_call("list_rooms")], [_call("list_floors")])), False)
    with case(tr("only one turn so far")):
        expect(is_stuck(_history([check("A")])), False)
    with case(tr("rooms A and B, then rooms B and A")):
        history = _history([check("A"), check("B")], [check("B"), check("A")])
        expect(is_stuck(history), True, tr("The order of the calls does not matter."))
    with case(tr("rooms A and B, then rooms A and C")):
        expect(is_stuck(_history([check("A"), check("B")], [check("A"), check("C")])), False)
    with case(tr("the same arguments, written in another order")):
        history = _history([check("A")], [_call("check_room", **SLOT, room_id="A")])
        expect(is_stuck(history), True, tr("Two dicts are equal whatever the order of their keys."))
    with case(tr("a repeat earlier on, and then something new")):
        expect(
            is_stuck(_history([check("A")], [check("A")], [check("B")])),
            False,
            tr("Only the last two count."),
        )
    with case(tr("two messages of plain text")):
        expect(
            is_stuck(_history([{"text": "Yes."}], [{"text": "Yes."}])),
            False,
            tr("Both must hold calls."),
        )
    with case(tr("a call, an answer in words, and the same call for a new question")):
        history = _history([check("A")], [{"text": "It is free."}], [check("A")])
        expect(is_stuck(history), False, tr("A message with no call is still one of the last two."))
    with case(tr("rooms A and B, then room A alone")):
        history = _history([check("A"), check("B")], [check("A")])
        expect(is_stuck(history), False, tr("Asking for less is not asking for the same."))

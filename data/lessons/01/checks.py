"""The checks of lesson 01. Each exercise in lesson.toml names its function here."""

import json
import re
from typing import Any

from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_client import ScriptedClient
from workbook.wire.protocols import Json

tr = translator(__file__)


def _call(id_: str) -> Json:
    return {"toolUse": {"toolUseId": id_, "name": "free_rooms", "input": {}}}


def _result(id_: str) -> Json:
    return {"toolResult": {"toolUseId": id_, "content": [{"text": "A and B"}]}}


def _user(*blocks: Json) -> Json:
    return {"role": "user", "content": list(blocks)}


def _model(*blocks: Json) -> Json:
    return {"role": "assistant", "content": list(blocks)}


def what_did_it_say(text_of: Any) -> None:
    with case(tr("one text block")):
        expect(text_of(_model({"text": "会議室 B が空いています。"})), "会議室 B が空いています。")
    with case(tr("a call and no text: not every block has a 'text' key")):
        expect(text_of(_model(_call("a"))), "")
    with case(tr("text on both sides of a call")):
        message = _model({"text": "Let me look."}, _call("a"), {"text": "One moment."})
        expect(
            text_of(message),
            "Let me look.\nOne moment.",
            tr("Every text block counts, and no other block does."),
        )
    with case(tr("the model's reasoning, and then its answer")):
        thought = {"reasoningContent": {"reasoningText": {"text": "B holds 8."}}}
        expect(
            text_of(_model(thought, {"text": "Yes."})),
            "Yes.",
            tr("There are other kinds of block."),
        )


def describe_a_tool(spec: Any) -> None:
    with case(tr("the outside of the spec")):
        require(isinstance(spec, dict), tr("Expected a dict, and got {spec!r}.", spec=spec))
        expect(
            sorted(spec),
            ["description", "inputSchema", "name"],
            tr("These are the keys of a spec."),
        )
        expect(spec["name"], "order_coffee")
        require(
            isinstance(spec["description"], str) and spec["description"].strip(),
            tr("The description must be some text, because the model chooses by it."),
        )
        expect(
            list(spec["inputSchema"]),
            ["json"],
            tr('Converse wants the schema under the key "json".'),
        )
    schema = spec["inputSchema"]["json"]
    with case(tr("the arguments and their types")):
        expect(schema.get("type"), "object", tr("The arguments together are one JSON object."))
        types = {name: about.get("type") for name, about in schema.get("properties", {}).items()}
        expected = {"room_id": "string", "cups": "integer", "decaf": "boolean"}
        expect(types, expected, tr("JSON Schema has its own names for types."))
    with case(tr("which arguments are required")):
        expect(
            sorted(schema.get("required", [])),
            ["cups", "room_id"],
            tr("An argument with a default is optional."),
        )


def find_the_hole(unanswered: Any) -> None:
    ask = _user({"text": "Which rooms are free?"})
    both = _model({"text": "Checking."}, _call("a"), _call("b"))
    with case(tr("calls a and b, answered together in the other order")):
        expect(
            unanswered([ask, both, _user(_result("b"), _result("a"))]),
            [],
            tr("Ids pair them, not positions."),
        )
    with case(tr("calls a and b, and a result for a only")):
        expect(unanswered([ask, both, _user(_result("a"))]), ["b"])
    with case(tr("calls a and b in the last message")):
        expect(
            unanswered([ask, both]),
            ["a", "b"],
            tr("A call with no message after it is unanswered."),
        )
    with case(tr("calls a and b, with their results in two separate messages")):
        history = [ask, both, _user(_result("a")), _user(_result("b"))]
        expect(unanswered(history), ["b"], tr("A result counts only in the very next message."))
    with case(tr("call a is left unanswered, and a later call c is answered")):
        expect(
            unanswered([ask, _model(_call("a")), ask, _model(_call("c")), _user(_result("c"))]),
            ["a"],
        )
    with case(tr("calls z and y are left unanswered, and so is a later call x")):
        history = [ask, _model(_call("z"), _call("y")), ask, _model(_call("x"))]
        expect(
            unanswered(history), ["z", "y", "x"], tr("Give them all, in the order they were made.")
        )


def a_round_trip(ask_about_seats: Any) -> None:
    with case(tr("the model answers with no call")):
        client = ScriptedClient({"say": "Hello."})
        expect(
            ask_about_seats(client, "Hi."), _model({"text": "Hello."}), tr("Return its message.")
        )
        require(
            client.requests, tr("Expected a call to the client that was passed in, and got none.")
        )
        expect(
            client.requests[0]["messages"], [_user({"text": "Hi."})], tr("This is what you sent.")
        )
    with case(tr("the tool that the model is offered")):
        _offers_seats(client.requests[0])
    with case(tr("the model says something, and asks for room C")):
        _answers_each_call(ask_about_seats, {"C": "12"})
    with case(tr("the model says something, and asks for room A and room B")):
        _answers_each_call(ask_about_seats, {"A": "4", "B": "8"})


def _offers_seats(request: Json) -> None:
    specs = [tool["toolSpec"] for tool in request.get("toolConfig", {}).get("tools", [])]
    expect([spec["name"] for spec in specs], ["seats"], tr("These are the tools in your request."))
    require(specs[0].get("description", "").strip(), tr("The spec has no description."))
    arguments = specs[0]["inputSchema"]["json"].get("properties", {})
    types = {name: about.get("type") for name, about in arguments.items()}
    expect(types, {"room_id": "string"}, tr("These are the arguments of seats, with their types."))


def _answers_each_call(ask_about_seats: Any, sizes: dict[str, str]) -> None:
    """Each call's id is its room's id."""
    calls = [{"seats": {"room_id": room}} for room in sizes]
    client = ScriptedClient({"say": "Checking.", "call": calls, "ids": [*sizes]}, {"say": "Done."})
    answer = ask_about_seats(client, "How big?")
    expect(answer, _model({"text": "Done."}), tr("Return the model's last message."))
    history = client.requests[-1]["messages"]
    expect(
        history[0], _user({"text": "How big?"}), tr("The second request holds the whole history.")
    )
    results = [block["toolResult"] for block in history[-1]["content"] if "toolResult" in block]
    sent = {each["toolUseId"]: json.dumps(each["content"], ensure_ascii=False) for each in results}
    for room, size in sizes.items():
        text = sent.get(room, tr("nothing"))
        require(
            size in re.findall(r"\d+", text),
            tr(
                "Expected {size} in the result for room {room}, and got {text}.",
                size=size,
                room=room,
                text=text,
            ),
        )

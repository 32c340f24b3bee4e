"""The checks of lesson 04. Each exercise in lesson.toml names its function here."""

import json
import re
from typing import Any

from strands import Agent

from workbook.gateway.rules import NAME
from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire.protocols import Json

tr = translator(__file__)


def _schema(tool: Any, types: dict[str, str]) -> Json:
    """The tool's input schema, once it is seen to describe the tool and these arguments."""
    with case(tr("the spec")):
        require(
            hasattr(tool, "tool_spec"),
            tr("Expected a tool, and got a {kind}. Is @tool missing?", kind=type(tool).__name__),
        )
        spec = tool.tool_spec
        require(
            re.fullmatch(NAME, spec["name"]),
            tr("Bedrock refuses the name {name!r}.", name=spec["name"]),
        )
        require(
            spec["description"] not in (spec["name"], tool.__name__),
            tr("The tool has no description but its name."),
        )
        schema = spec["inputSchema"]["json"]
        for name, about in schema["properties"].items():
            described = about.get("description") not in (None, f"Parameter {name}")
            require(
                described,
                tr(
                    "The spec has no description of {name}. Look at the Args: line and at every colon.",
                    name=name,
                ),
            )
        found = {name: about.get("type") for name, about in schema["properties"].items()}
        expect(
            found,
            types,
            tr("These are the arguments and their types, which come from the type hints."),
        )
    return schema


def mend_the_spec(add_chairs: Any) -> None:
    schema = _schema(add_chairs, {"room_id": "string", "count": "integer"})
    with case(tr("leaving an argument out")):
        expect(schema.get("required"), ["room_id"], tr("These are the required arguments."))
        expect(
            schema["properties"]["count"].get("default"), 1, tr("This is the default for count.")
        )


def a_refusal_that_counts(order_coffee: Any) -> None:
    schema = _schema(order_coffee, {"room_id": "string", "cups": "integer"})
    with case(tr("what the spec allows")):
        ids = sorted(schema["properties"]["room_id"].get("enum", []))
        expect(ids, ["A", "B", "C"], tr("This is the enum of room_id, which comes from its type."))
        expect(
            sorted(schema.get("required", [])),
            ["cups", "room_id"],
            tr("These are the required arguments."),
        )
    agent = Agent(model=ScriptedModel(), tools=[order_coffee], record_direct_tool_call=False)
    order = getattr(agent.tool, order_coffee.tool_name)
    for room_id, cups in (("A", 1), ("A", 4), ("B", 8), ("C", 12)):
        with case(tr("room {room_id}, cups={cups}", room_id=room_id, cups=cups)):
            result = order(room_id=room_id, cups=cups)
            expect(
                result["status"],
                "success",
                tr("The ToolResult's content is {content!r}.", content=result["content"]),
            )
            returned = order_coffee(room_id=room_id, cups=cups)
            require(
                isinstance(returned, dict),
                tr("Expected a dict, and got {returned!r}.", returned=returned),
            )
            expect(returned.get("cups"), cups, tr('This is the "cups" in your dict.'))
    for room_id, cups, capacity in (
        ("A", 5, 4),
        ("B", 9, 8),
        ("C", 13, 12),
        ("C", 0, 12),
        ("B", -1, 8),
    ):
        with case(tr("room {room_id}, cups={cups}", room_id=room_id, cups=cups)):
            result = order(room_id=room_id, cups=cups)
            expect(
                result["status"],
                "error",
                tr("This is the ToolResult's status, not a key of a plain dict."),
            )
            content = result["content"]
            blocks = isinstance(content, list) and all(isinstance(block, dict) for block in content)
            require(
                blocks,
                tr(
                    "A ToolResult's content must be a list of blocks, and this is {content!r}.",
                    content=content,
                ),
            )
            text = json.dumps(content, ensure_ascii=False)
            require(
                str(capacity) in re.findall(r"\d+", text),
                tr("Expected the capacity, {capacity}, in {text}.", capacity=capacity, text=text),
            )


def the_first_free_slot(first_free: Any) -> None:
    day = "2027-01-13"
    for about, room_id, minutes, start, end in (
        (tr("which has no booking"), "A", 30, "09:00", "09:30"),
        (tr("booked from 09:00 to 11:00"), "C", 90, "11:00", "12:30"),
        (tr("booked from 13:00 to 14:30"), "B", 240, "09:00", "13:00"),
        (tr("booked from 09:00 to 11:00; a meeting may end at 18:00"), "C", 420, "11:00", "18:00"),
    ):
        with case(
            tr(
                "{minutes} minutes on {day} in room {room_id}, {about}",
                minutes=minutes,
                day=day,
                room_id=room_id,
                about=about,
            )
        ):
            got = first_free(room_id=room_id, date=day, minutes=minutes)
            expect(got, {"status": "ok", "start": start, "end": end})
    with case(tr("the whole of 2027-01-14 in room C, which has no booking that day")):
        got = first_free(room_id="C", date="2027-01-14", minutes=540)
        expect(got, {"status": "ok", "start": "09:00", "end": "18:00"})
    for about, room_id, date, minutes in (
        (tr("no gap is long enough"), "B", day, 270),
        (tr("longer than the day"), "A", day, 600),
        (tr("there is no such room"), "Fuji", day, 30),
        (tr("the date is not YYYY-MM-DD"), "A", "13 Jan", 30),
        (tr("the date is not YYYY-MM-DD"), "A", "2027-1-13", 30),
        (tr("the date is not YYYY-MM-DD"), "A", "20270113", 30),
        (tr("not a multiple of 30"), "A", day, 45),
        (tr("not positive"), "A", day, 0),
        (tr("not positive"), "A", day, -30),
    ):
        call = f"first_free({room_id!r}, {date!r}, {minutes})"
        with case(f"{call}: {about}"):
            got = first_free(room_id=room_id, date=date, minutes=minutes)
            refused = isinstance(got, dict) and got.get("status") == "error" and got.get("reason")
            require(
                refused, tr('Expected the status "error" and a reason, and got {got!r}.', got=got)
            )
    _schema(first_free, {"room_id": "string", "date": "string", "minutes": "integer"})

"""The checks of lesson 07. Each exercise in lesson.toml names its function here."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from mcp.client._memory import InMemoryTransport
from mcp.server import MCPServer
from strands.tools.mcp import MCPClient

from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.samples.rooms import ROOMS
from workbook.wire import transcript
from workbook.wire.protocols import Json

tr = translator(__file__)


class _Line:
    """A transport to a server that counts its connections."""

    def __init__(self, server: MCPServer) -> None:
        self.server = server
        self.opened = 0
        self.open = 0

    @asynccontextmanager
    async def __call__(self) -> AsyncIterator[Any]:
        self.opened += 1
        self.open += 1
        try:
            async with InMemoryTransport(self.server) as streams:
                yield streams
        finally:
            self.open -= 1


def _server_with(*names: str) -> MCPServer:
    server = MCPServer("check", log_level="WARNING")
    for name in names:
        server.add_tool(lambda: "18:00", name=name, description=name)
    return server


def _text(result: Any) -> str:
    return "\n".join(block.get("text", "") for block in result["content"])


def _verdict(let_in: bool) -> str:
    return tr("let in") if let_in else tr("kept out")


def a_filter(look_only: Any) -> None:
    with case(tr("the shape of the filter")):
        shaped = isinstance(look_only, dict) and look_only.keys() <= {"allowed", "rejected"}
        shaped = shaped and all(
            isinstance(value, list | tuple | set) for value in look_only.values()
        )
        require(
            shaped,
            tr(
                'Expected a dict with a list under "allowed", "rejected" or both, and got {look_only!r}.',
                look_only=look_only,
            ),
        )
    cases = {
        "get_room_rules": (
            True,
            tr("It starts with get_. A string in a filter must be a tool's whole name."),
        ),
        "get_floor_plan": (True, tr("A tool that was added later counts too.")),
        "get_door_code": (False, tr("This is the exception.")),
        "get_door_code_policy": (
            True,
            tr("Only the tool named exactly get_door_code is an exception."),
        ),
        "get_dress_code": (True, tr("Only the tool named exactly get_door_code is an exception.")),
        "report_fault": (False, tr("It does not start with get_.")),
        "forget_booking": (False, tr("It has get_ in it, but does not start with it.")),
        "getaway": (False, tr("It starts with get, but not with get_.")),
    }
    with (
        case(tr("listing a server's tools")),
        MCPClient(_Line(_server_with(*cases)), tool_filters=look_only) as client,
    ):
        let_in = [each.tool_name for each in client.list_tools_sync()]
    for name, (wanted, because) in cases.items():
        with case(tr("a tool named {name}", name=name)):
            expect(_verdict(name in let_in), _verdict(wanted), because)


def _argument(room_id: object) -> str:
    return f"room_id {room_id!r}"


def a_server(make_server: Any) -> None:
    with case(tr("calling make_server()")):
        server = make_server()
        require(
            isinstance(server, MCPServer),
            tr("Expected an MCPServer, and got {server!r}.", server=server),
        )
        require(
            make_server() is not server,
            tr("Expected a new server from each call. Create it inside the function."),
        )
    with MCPClient(_Line(server)) as client:
        with case(tr("listing its tools")):
            tools = client.list_tools_sync()
            expect([each.tool_name for each in tools], ["get_capacity"])
            require(
                tools[0].mcp_tool.description,
                tr("Expected a description, and got none. Write a docstring."),
            )
        for room in ROOMS:
            with case(_argument(room["id"])):
                result = client.call_tool_sync("call", "get_capacity", {"room_id": room["id"]})
                expect((result["status"], _text(result)), ("success", str(room["capacity"])))
        for unknown in ("Z", "AB"):
            with case(_argument(unknown)):
                result = client.call_tool_sync("call", "get_capacity", {"room_id": unknown})
                expect(
                    result["status"], "error", tr("Whatever a tool returns counts as a success.")
                )
                require(
                    {room["id"] for room in ROOMS} <= set(re.findall(r"[A-Za-z]+", _text(result))),
                    tr(
                        "Expected an error that names A, B and C, and the model would read: {got}\n"
                        "Only the message of a ToolError is passed on.",
                        got=_text(result),
                    ),
                )


class _Outage(Exception):
    """What the check's model raises."""


def _fail(request: Json) -> Json:
    raise _Outage("The model is not available.")


def one_connection(interview: Any) -> None:
    server = _server_with("get_closing_time")
    look: Json = {"call": {"get_closing_time": {}}}
    with case(tr("two questions, for each of which the model calls the server")):
        line = _Line(server)
        client = MCPClient(line)
        model = ScriptedModel(look, {"say": "At 18:00."}, look, {"say": "The same."})
        questions = ["When do the rooms close?", "And on Friday?"]
        answers = interview(model, client, list(questions))
        try:
            require(
                model.requests,
                tr("Expected the questions to have been asked, and the model was never called."),
            )
            heard = []
            for message in model.requests[-1]["messages"]:
                for block in message["content"]:
                    if "toolResult" in block:
                        heard.append(_text(block["toolResult"]).split(".")[0])
            expect(
                heard,
                ["18:00", "18:00"],
                tr(
                    "These are the tool results in the agent's history. Use one agent, while the connection is open."
                ),
            )
            parts = transcript.parts(model.requests[-1]["messages"])
            asked = [part.text for part in parts if (part.role, part.kind) == ("user", "text")]
            expect(
                asked, questions, tr("These are the questions that the agent was asked, in order.")
            )
            expect(
                [a.strip() if isinstance(a, str) else a for a in answers],
                ["At 18:00.", "The same."],
            )
            require(
                line.opened == 1,
                tr("Expected one connection, and got {opened}.", opened=line.opened),
            )
            require(
                not line.open,
                tr("Expected the connection to be closed afterwards, and it is still open."),
            )
        finally:
            client.stop(None, None, None)
    with case(tr("the model raises an error")):
        line = _Line(server)
        client = MCPClient(line)
        try:
            interview(ScriptedModel(_fail), client, ["When do the rooms close?"])
            left_open = line.open
        except Exception:
            # Look now: once the traceback is gone, Python discards the agent and closes for it.
            left_open = line.open
        client.stop(None, None, None)
        require(
            not left_open, tr("Expected the connection to be closed even so, and it is still open.")
        )

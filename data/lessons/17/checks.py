"""The checks of lesson 17. Each exercise in lesson.toml names its function here."""

import asyncio
import json
from typing import Any
from uuid import uuid4

import httpx
from a2a.client import ClientConfig
from strands import Agent
from strands.agent.a2a_agent import A2AAgent

from workbook.language import marked, translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire.protocols import Json

tr = translator(__file__)

CASES = {
    "minutes": ("workflow", marked("Does anything here branch, loop or need a decision?")),
    "caterer": ("a2a", marked("Where does this agent run?")),
    "concierge": (
        "agents as tools",
        marked("Who talks to the user after the search?"),
    ),
    "contract": ("graph", marked("Do you know the routes in advance? What shape do they have?")),
    "outage": ("swarm", marked("Who chooses the next specialist, and when?")),
}
HOME = "https://rooms.example"
CARD = {
    "name": "building",
    "description": "Answers questions about the building.",
    "url": HOME,
    "version": "1",
    "capabilities": {"streaming": False},
    "defaultInputModes": ["text"],
    "defaultOutputModes": ["text"],
    "skills": [],
}


def choose_the_pattern(patterns: Any) -> None:
    require(
        isinstance(patterns, dict), tr("Expected a dict, and got {patterns!r}.", patterns=patterns)
    )
    require(
        patterns.keys() == CASES.keys(),
        tr(
            "Expected the keys {expected}, and got {keys}.",
            expected=list(CASES),
            keys=list(patterns),
        ),
    )
    for name, (best, clue) in CASES.items():
        with case(name):
            require(
                str(patterns[name]).lower() == best,
                tr("Another fits better than {got!r}. {clue}", got=patterns[name], clue=tr(clue)),
            )


async def _post(app: Any, text: str, context: str) -> Json:
    """Send a message to the application itself, with no socket in between."""
    parts = [{"kind": "text", "text": text}]
    message = {"role": "user", "parts": parts, "messageId": str(uuid4()), "contextId": context}
    body = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        return (await client.post(HOME, json=body)).json()


def a_server_that_gossips(helpdesk_app: Any) -> None:
    model = ScriptedModel(*[{"say": "Noted."}] * 3)
    app = helpdesk_app(model, HOME)

    async def heard(text: str, context: str) -> list[str]:
        reply = await _post(app, text, context)
        state = reply.get("result", {}).get("status", {}).get("state")
        require(
            state == "completed",
            tr("Expected a completed task, and got {got}.", got=state or reply),
        )
        require(model.requests, tr("The agent does not use the model that was passed in."))
        return [
            m["content"][0]["text"] for m in model.requests[-1]["messages"] if m["role"] == "user"
        ]

    async def talk() -> None:
        with case(tr("one caller writes")):
            await heard("My PIN is 4821.", "one")
        with case(tr("a second caller writes, and the model is sent these user messages")):
            expect(
                await heard("Hello.", "two"),
                ["Hello."],
                tr("Each context needs a history of its own."),
            )
        with case(tr("the first caller writes again, and the model is sent these user messages")):
            both = ["My PIN is 4821.", "Did you get that?"]
            expect(
                await heard(both[1], "one"),
                both,
                tr("A context must still remember its own conversation."),
            )

    asyncio.run(talk())


def where_does_it_send_you(stays_home: Any) -> None:
    def further(address: str) -> Json:
        return {"url": HOME, "additionalInterfaces": [{"url": f"{HOME}/rpc"}, {"url": address}]}

    cards: list[tuple[Json, bool, str]] = [
        ({"url": f"{HOME}/"}, True, tr("Paths may differ.")),
        ({"url": "https://other.example/"}, False, tr("That is another host.")),
        ({"url": f"{HOME}.other.example/"}, False, tr("That host's name only begins like ours.")),
        ({"url": f"{HOME}:8443/"}, False, tr("That is another port.")),
        ({"url": "http://rooms.example/"}, False, tr("That is another scheme.")),
        (further(f"{HOME}/rest"), True, tr("Only the paths differ.")),
        (further("https://other.example/"), False, tr("Every address on the card counts.")),
        (
            further(HOME) | {"url": "https://other.example/"},
            False,
            tr("The main address counts too."),
        ),
        (further(f"{HOME}:8443/"), False, tr("The port counts in every address.")),
        ({"url": f"{HOME}@other.example/"}, False, tr("What comes before the @ is a user's name.")),
        ({"url": f"{HOME}:port/"}, False, tr("A broken address is not ours.")),
        ({"url": "https://xn--a.example/"}, False, tr("A broken address is not ours.")),
    ]
    for card, expected, because in cards:
        with case(tr("the card {card}, fetched from {home}", card=card, home=HOME)):
            expect(stays_home(card, HOME), expected, because)
    with case(
        tr("a card with the url {home}:8443/, fetched from {home}:8443/agents/it", home=HOME)
    ):
        expect(
            stays_home({"url": f"{HOME}:8443/"}, f"{HOME}:8443/agents/it"),
            True,
            tr("Paths may differ."),
        )


class _Remote:
    """Answers as an A2A 0.3 server does, with no socket. Each task ends in the given state."""

    def __init__(self, state: str, *pieces: str) -> None:
        self.heard: list[str] = []
        parts = [{"kind": "text", "text": piece} for piece in pieces]
        self._task = {
            "kind": "task",
            "id": "task",
            "contextId": "context",
            "status": {"state": state},
            "artifacts": [{"artifactId": "answer", "parts": parts}],
        }

    def agent(self) -> A2AAgent:
        client = httpx.AsyncClient(transport=httpx.MockTransport(self._answer))
        return A2AAgent(HOME, client_config=ClientConfig(httpx_client=client))

    def _answer(self, request: httpx.Request) -> httpx.Response:
        if request.method == "GET":
            return httpx.Response(200, json=CARD)
        body = json.loads(request.content)
        self.heard += [part["text"] for part in body["params"]["message"]["parts"]]
        return httpx.Response(200, json={"jsonrpc": "2.0", "id": body["id"], "result": self._task})


def _result_of_asking(ask: Any, question: str) -> tuple[str, str]:
    """The status and the text of the result that a calling model gets."""
    model = ScriptedModel({"call": {"ask_remote": {"question": question}}}, {"say": "Done."})
    Agent(model, tools=[ask], callback_handler=None)("Ask the remote agent.")
    result = model.requests[-1]["messages"][-1]["content"][0]["toolResult"]
    return result["status"], "\n".join(block.get("text", "") for block in result["content"])


def a_remote_agent_as_a_tool(remote_tool: Any) -> None:
    question = "Is there a lift?"
    remote = _Remote("completed", "Yes, there is ", "a li", "ft.", "")
    with case(tr("what a model is offered")):
        ask = remote_tool(remote.agent())
        require(
            hasattr(ask, "tool_spec"), tr("Expected a tool, and got {ask!r}. Use `@tool`.", ask=ask)
        )
        spec = ask.tool_spec
        expect(spec["name"], "ask_remote", tr("This is the tool's name."))
        expect(list(spec["inputSchema"]["json"]["properties"]), ["question"])
        require(spec["description"] != spec["name"], tr("The tool has no description."))
    with case(tr("a completed task, with its answer in four pieces")):
        got = _result_of_asking(ask, question)
        expect(
            got, ("success", "Yes, there is a lift."), tr("Join all the pieces, and add nothing.")
        )
        expect(remote.heard, [question], tr("This is what the remote agent was sent."))
    for state in ("failed", "rejected", "input-required"):
        with case(tr("a task that ends in the state {state}", state=state)):
            ask = remote_tool(_Remote(state, "Let me see.").agent())
            status, text = _result_of_asking(ask, question)
            expect(status, "error", tr("Only a completed task has an answer."))
            require(
                state in text, tr("The error should name the state, and says {text!r}.", text=text)
            )

"""The checks of lesson 11. Each exercise in lesson.toml names its function here."""

import re
from collections.abc import AsyncIterator
from copy import deepcopy
from types import SimpleNamespace
from typing import Any

from openai.types.chat import ChatCompletionChunk
from strands import Agent, tool

from workbook.gateway.rules import ID
from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.wire.protocols import Json, ToolCall, Turn, Usage, chat

tr = translator(__file__)

RESIDUE = "<｜DSML｜function_calls"  # noqa: RUF001


def sweep_up(swept: Any) -> None:
    with case(tr("the marker ends the text, and a call follows")):
        expect(swept(f"Checking.\n\n{RESIDUE}", True), "Checking.")
        expect(
            swept(f"  確認します。{RESIDUE}", True),
            "  確認します。",
            tr("Only the end of the text changes."),
        )
    with case(tr("the marker comes straight after a word")):
        expect(
            swept(f"Checking rooms{RESIDUE}", True),
            "Checking rooms",
            tr("Remove the ending, not a set of letters."),
        )
    with case(tr("spaces and a tab come before the marker")):
        expect(swept(f"Checking. \t\n {RESIDUE}", True), "Checking.", tr("All white space counts."))
    with case(tr("the marker is in the text twice, once at the end")):
        text = f"The log says {RESIDUE} here."
        expect(swept(text + RESIDUE, True), text, tr("The rest of the text stays as it is."))
    with case(tr("the marker ends the text, and no call follows")):
        text = f"Checking.\n\n{RESIDUE}"
        expect(
            swept(text, False), text, tr("With no call this is a leak, and sweeping would hide it.")
        )
    with case(tr("a call follows text that does not end with the marker")):
        for text in (f"The log says {RESIDUE} twice.", "Checking.\n"):
            expect(
                swept(text, True),
                text,
                tr("Text that does not end with the marker stays as it is."),
            )


def too_kind(probe: Any) -> None:
    from workbook.practice.scripted_model import ScriptedModel

    right = {"free_rooms": {"time": "15:00"}}
    wrong = {"free_rooms": {"time": "3 pm"}}
    models: list[tuple[str, Json, bool]] = [
        (tr("a model that makes the right call"), {"call": right}, True),
        (tr("a model that makes no call"), {"say": "Every room is free."}, False),
        (
            tr("a model that passes the right time to another tool"),
            {"call": {"post_notice": {"time": "15:00"}}},
            False,
        ),
        (tr("a model that makes the right call and a wrong one"), {"call": [right, wrong]}, False),
        (
            tr("a model that makes a wrong call and then the right one"),
            {"call": [wrong, right]},
            False,
        ),
        (tr("a model that makes the right call twice"), {"call": [right, right]}, True),
    ]
    for description, turn, passes in models:
        with case(description):
            outcome = probe(ScriptedModel(turn, {"say": "Done."}))
            is_pair = isinstance(outcome, tuple | list) and len(outcome) == 2
            require(
                is_pair,
                tr(
                    "Expected whether it passed and the evidence, as a pair, and got {outcome!r}.",
                    outcome=outcome,
                ),
            )
            if passes:
                because = tr("The probe should pass this model.")
            else:
                because = tr("The probe should fail this model.")
            expect(bool(outcome[0]), passes, because)


def _round(*calls: tuple[str, int], backwards: bool = False) -> list[Json]:
    """Calls, each an id and a head count, and then their results, which repeat the head count."""
    uses = []
    results = []
    for id_, people in calls:
        use = {"toolUseId": id_, "name": "rooms_for", "input": {"people": people}}
        uses.append({"toolUse": use})
        results.append({"toolResult": {"toolUseId": id_, "content": [{"text": str(people)}]}})
    if backwards:
        results.reverse()
    return [
        {"role": "assistant", "content": [{"text": "Checking."}, *uses]},
        {"role": "user", "content": results},
    ]


def _parts(messages: list[Json], kind: str) -> list[Json]:
    return [block[kind] for message in messages for block in message["content"] if kind in block]


def _without_ids(messages: list[Json]) -> list[Json]:
    messages = deepcopy(messages)
    for part in _parts(messages, "toolUse") + _parts(messages, "toolResult"):
        del part["toolUseId"]
    return messages


def ids_that_repeat(renumbered: Any) -> None:
    first = " functions.rooms_for:0"
    second = " functions.rooms_for:1"
    histories = {
        tr("one call, whose id begins with a space"): _round((first, 5)),
        tr("the same id in two turns"): _round((first, 5)) + _round((first, 9)),
        tr("two calls, answered in the other order"): _round(
            (first, 5), (second, 9), backwards=True
        ),
        tr("the same id twice in one message"): _round((first, 5), (first, 9)),
        tr("an id that repeats, beside ids that you might make up"): _round(
            ("call_1", 5), ("call_1", 6), ("call_0", 7), ("call_2", 8), ("call_3", 9)
        ),
        tr("two long ids that differ only in a space"): _round(
            ("x" * 70 + " ", 5), ("x" * 70 + "_", 9)
        ),
    }
    for description, rounds in histories.items():
        with case(description):
            before = [{"role": "user", "content": [{"text": "Which rooms will do?"}]}, *rounds]
            given = deepcopy(before)
            after = renumbered(given)
            require(given == before, tr("The original history was changed. Work on a deep copy."))
            require(
                isinstance(after, list),
                tr("Expected a list of messages, and got {after!r}.", after=after),
            )
            expect(_without_ids(after), _without_ids(before), tr("Only the ids may change."))
            calls = {
                str(call["input"]["people"]): call["toolUseId"] for call in _parts(after, "toolUse")
            }
            ids = list(calls.values())
            for id_ in ids:
                allowed = isinstance(id_, str) and re.fullmatch(ID, id_) and len(id_) <= 64
                require(
                    allowed,
                    tr(
                        "Expected 1 to 64 characters that match {pattern}, and got {got!r}.",
                        pattern=ID,
                        got=id_,
                    ),
                )
            require(
                len(set(ids)) == len(ids),
                tr("Expected an id of its own for each call, and got {ids}.", ids=ids),
            )
            results = {
                result["content"][0]["text"]: result["toolUseId"]
                for result in _parts(after, "toolResult")
            }
            expect(
                results,
                calls,
                tr("Each result, shown here by its text, needs the id of its own call."),
            )


class _Client:
    """Stands in for the `openai` client, and streams one reply in fragments."""

    def __init__(self, turn: Turn) -> None:
        self._events = chat.split(chat.compose(turn, "any", Usage(1, 1)))
        self.chat = SimpleNamespace(completions=self)

    async def create(self, **request: Any) -> AsyncIterator[ChatCompletionChunk]:
        return self._chunks()

    async def _chunks(self) -> AsyncIterator[ChatCompletionChunk]:
        for event in self._events:
            yield ChatCompletionChunk.model_validate(event)


def _kept(model_class: Any, turn: Turn) -> Turn:
    """What an agent's history keeps of one reply."""

    def rooms_for(people: int) -> str:
        return "Asahi"

    model = model_class(client=_Client(turn), model_id="any")
    agent = Agent(model=model, tools=[tool(rooms_for)], callback_handler=None)
    agent("Which rooms will do?", limits={"turns": 1})
    reply: list[Any] = agent.messages[1:2]
    text = "".join(block.get("text", "") for block in reply[0]["content"])
    uses = _parts(reply, "toolUse")
    return Turn(text, calls=[ToolCall(use["toolUseId"], use["name"], use["input"]) for use in uses])


def a_class_that_sweeps(model_class: Any) -> None:
    calls = [ToolCall(f"call_{people}", "rooms_for", {"people": people}) for people in (6, 9)]
    quoting = f"The log says {RESIDUE} twice."
    leaking = f"Checking.\n\n{RESIDUE}"
    replies = {
        tr("the marker, split between fragments, and then two calls"): (
            leaking,
            calls,
            "Checking.",
        ),
        tr("the marker ends the text, and no call follows"): (leaking, [], leaking),
        tr("the marker in the middle of the text, and then calls"): (quoting, calls, quoting),
        tr("calls with no text"): ("", calls, ""),
    }
    for description, (text, made, expected) in replies.items():
        with case(description):
            kept = _kept(model_class, Turn(text, calls=made))
            expect(kept.say, expected, tr("This is the text in the agent's history."))
            expect(kept.calls, made, tr("The calls must arrive as they were."))

"""The checks of lesson 09. Each exercise in lesson.toml names its function here."""

from collections.abc import AsyncGenerator
from typing import Any

from strands import tool
from strands.models.openai import OpenAIModel

from workbook.language import translator
from workbook.practice.checking import case, expect
from workbook.practice.scripted_model import ScriptedModel
from workbook.samples import smollm3
from workbook.samples.array_bug import OldOpenAIModel
from workbook.wire.protocols import Json

tr = translator(__file__)

CALLING: Json = {
    "role": "assistant",
    "tool_calls": [
        {"id": "a", "type": "function", "function": {"name": "current_time", "arguments": "{}"}}
    ],
}


def _parts(*texts: str) -> list[Json]:
    return [{"type": "text", "text": text} for text in texts]


def _user(content: Any) -> Json:
    return {"role": "user", "content": content}


def _tool(id_: str, content: Any) -> Json:
    return {"role": "tool", "tool_call_id": id_, "content": content}


def find_the_arrays(array_results: Any) -> None:
    def found(*messages: Json) -> Any:
        return array_results({"model": "any", "messages": list(messages)})

    with case(tr("results a and c are arrays, and b is a string")):
        expect(
            found(_tool("a", _parts("05:47")), _tool("b", "05:47"), _tool("c", _parts("x", "y"))),
            ["a", "c"],
        )
    with case(tr("a user's array, a call with no content, and a string result")):
        expect(found(_user(_parts("What time is it?")), CALLING, _tool("a", "05:47")), [])
    with case(tr("a string that holds a JSON list")):
        expect(
            found(_tool("a", '["Sakura", "Fuji"]')),
            [],
            tr("It is a string, whatever is written in it."),
        )
    with case(tr("the arrays z and a, in that order")):
        expect(
            found(_tool("z", _parts("x")), _tool("a", _parts("y"))), ["z", "a"], tr("Do not sort.")
        )
    with case(tr("an empty array")):
        expect(found(_tool("a", [])), ["a"])


def what_never_reached_the_model(lost_texts: Any) -> None:
    with case(tr("SmolLM3's template, and only strings")):
        messages = [_user("What time is it?"), _tool("a", "05:47")]
        expect(lost_texts(messages, smollm3.render(messages)), [])
    with case(tr("SmolLM3's template, with the question and the result as arrays")):
        messages = [_user(_parts("いま何時？")), _tool("a", _parts("05:47", "UTC"))]
        expect(
            lost_texts(messages, smollm3.render(messages)),
            ["いま何時？", "05:47", "UTC"],
            tr("Every role counts."),
        )
    with case(tr("a template that keeps an array's first part, and no tool message")):
        messages = [_user(_parts("Is Fuji free?", "Be brief.")), _tool("a", "Fuji is taken.")]
        expected = ["Be brief.", "Fuji is taken."]
        expect(
            lost_texts(messages, "user: Is Fuji free?"),
            expected,
            tr("Judge by the prompt, not by the shape."),
        )
    with case(tr("the same text is lost twice")):
        messages = [_tool("a", "Done."), _tool("b", "Done.")]
        expect(
            lost_texts(messages, "user: Book both."), ["Done.", "Done."], tr("Each piece counts.")
        )
    with case(tr("an image part, a missing content and a content of None")):
        image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,"}}
        messages = [_user([image, *_parts("Which room?")]), CALLING, CALLING | {"content": None}]
        expect(lost_texts(messages, "user: Which room?"), [])


def what_do_the_runs_prove(implicated: Any) -> None:
    def run(model: str, api: str, worked: bool) -> tuple[Json, bool]:
        return {"model": model, "api": api}, worked

    failing = run("kimi", "chat", worked=False)
    claude = run("claude", "converse", worked=True)
    kimi = run("kimi", "converse", worked=True)
    with case(tr("Kimi fails on chat, and Claude works on Converse")):
        expect(
            implicated([failing, claude]),
            set(),
            tr("Two settings changed at once, so neither is singled out."),
        )
    with case(tr("Claude and Kimi both work on Converse")):
        expect(implicated([claude, kimi]), set(), tr("The outcome did not change."))
    with case(tr("the three runs in the task")):
        expect(
            implicated([failing, claude, kimi]),
            {"api"},
            tr("Any two runs can be compared, not only neighbours."),
        )
    with case(tr("a failure that needs both one server and one shape")):
        runs = [
            ({"server": "A", "shape": "string", "tool": "clock"}, True),
            ({"server": "A", "shape": "array", "tool": "clock"}, True),
            ({"server": "B", "shape": "string", "tool": "clock"}, True),
            ({"server": "B", "shape": "array", "tool": "clock"}, False),
        ]
        expect(
            implicated(runs), {"server", "shape"}, tr("More than one setting can be implicated.")
        )
    with case(tr("the run that works comes first, and then the one that fails")):
        expect(implicated([kimi, failing]), {"api"}, tr("The order of the runs does not matter."))
    with case(tr("the same settings work once and fail once")):
        expect(implicated([failing, run("kimi", "chat", True)]), set(), tr("No setting changed."))


_FACT = "2027-01-12T08:15:00+00:00"
_LOOK: Json = {"call": {"current_time": {}}}


class _EmptyingModel(OpenAIModel):
    @classmethod
    def format_request_tool_message(cls, tool_result: Any, **kwargs: Any) -> Json:
        return _tool(tool_result["toolUseId"], "")


def _offline(model_class: Any, *turns: Json) -> Any:
    """A model that formats requests as its class does, and replies from a script."""
    scripted = ScriptedModel(*turns)

    class Offline(model_class):
        async def stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[Any]:
            async for event in scripted.stream(*args, **kwargs):
                yield event

    return Offline(model_id="any")


def _clock(*times: str) -> Any:
    """A tool that gives these times in turn."""
    remaining = iter(times)
    return tool(name="current_time", description="Get the time.")(lambda: next(remaining))


def where_it_was_lost(where_lost: Any) -> None:
    dropping = smollm3.render
    scenes = {
        tr("a string result, and SmolLM3's template"): (OpenAIModel, _FACT, dropping, None),
        tr("an array result, and SmolLM3's template"): (OldOpenAIModel, _FACT, dropping, "prompt"),
        tr("an array result, and a template that keeps everything"): (
            OldOpenAIModel,
            _FACT,
            str,
            None,
        ),
        tr("a model class that empties each result"): (_EmptyingModel, _FACT, str, "request"),
        tr("a clock that is broken"): (OpenAIModel, "No time.", str, "history"),
    }
    endings = [
        (
            "I do not know.",
            tr("the model gives no time"),
            tr("the model calls no tool, and gives no time"),
        ),
        (
            f"It is {_FACT}.",
            tr("the model guesses the right time"),
            tr("the model calls no tool, and guesses the right time"),
        ),
    ]
    for answer, ending, without_a_call in endings:
        for scene, (model_class, time, render, place) in scenes.items():
            with case(tr("{scene}; {ending}", scene=scene, ending=ending)):
                model = _offline(model_class, _LOOK, {"say": answer})
                expect(where_lost(model, _clock(time), render, _FACT), place)
        with case(without_a_call):
            model = _offline(OpenAIModel, {"say": answer})
            expect(where_lost(model, _clock(_FACT), str, _FACT), "history")
    with case(tr("a model that never stops calling, and a clock that works on the third call")):
        model = _offline(OpenAIModel, _LOOK, _LOOK, _LOOK)
        expect(where_lost(model, _clock("Busy.", "Busy.", _FACT), str, _FACT), None)

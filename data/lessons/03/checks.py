"""The checks of lesson 03. Each exercise in lesson.toml names its function here."""

import asyncio
import inspect
from typing import Any

from strands import Agent, tool

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.samples import rooms
from workbook.wire.protocols import Json

tr = translator(__file__)

FIND = {"find_free_slots": {"date": "2027-01-13", "start": "10:00", "end": "11:00"}}


def a_prompt_for_any_picture(picture_prompt: Any) -> None:
    files = {
        "plan.png": "png",
        "door.jpg": "jpeg",
        "door.jpeg": "jpeg",
        "IMG_01.JPG": "jpeg",
        "図.v2.webp": "webp",
        "map.GIF": "gif",
        "plan.png.jpg": "jpeg",
    }
    for filename, kind in files.items():
        with case(tr("the file {filename}", filename=filename)):
            question = f"What is in {filename}?"
            data = f"bytes of {kind}".encode()
            blocks = picture_prompt(question, filename, data)
            require(
                isinstance(blocks, list),
                tr("Expected a list of blocks, and got {blocks!r}.", blocks=blocks),
            )
            expect(
                sorted(blocks, key=lambda block: "image" in block),
                [{"text": question}, {"image": {"format": kind, "source": {"bytes": data}}}],
                tr("The format is png, jpeg, gif or webp, and the bytes go in as they are."),
            )


def _last_sent(model: ScriptedModel) -> list[str | None]:
    """The text of each block in the last request."""
    messages = model.requests[-1]["messages"]
    return [block.get("text") for message in messages for block in message["content"]]


def a_help_desk(help_desk: Any) -> None:
    def trimmed(text: Any) -> Any:
        return text.strip() if isinstance(text, str) else text

    with case(tr("an answer in the third turn")):
        answer = help_desk(ScriptedModel({"call": FIND}, {"call": FIND}, {"say": "Fuji is free."}))
        expect(trimmed(answer("Which room is free?")), "Fuji is free.")
    with case(tr("two people ask, one after the other")):
        model = ScriptedModel({"say": "For how many?"}, {"say": "Hello."})
        answer = help_desk(model)
        answer("A room for the merger, please.")
        expect(trimmed(answer("Good morning.")), "Hello.")
        sent = _last_sent(model)
        expect(
            sent, ["Good morning."], tr("This is what the model was sent for the second person.")
        )
    with case(tr("a model that asks for a tool in every turn")):
        model = ScriptedModel(*[{"say": "One moment.", "call": FIND}] * 3, {"say": "Hello."})
        answer = help_desk(model)
        expect(
            answer("Find me the perfect room."),
            None,
            tr("The turns ran out, so there is no answer."),
        )
    with case(tr("another person asks, after the turns ran out")):
        answer("Good morning.")
        expect(
            _last_sent(model), ["Good morning."], tr("This is what the model was sent for them.")
        )


class _StreamOnly(Agent):
    async def invoke_async(self, *args: Any, **kwargs: Any) -> Any:
        raise Wrong(tr("Put the question to the agent with stream_async."))


def which_tools_were_called(tools_called: Any) -> None:
    require(
        inspect.iscoroutinefunction(tools_called),
        tr("Expected a function defined with `async def`."),
    )
    done = {"say": "Done."}
    first_run: list[Json] = [done]
    second_run: list[Json] = [{"say": "Checking.", "call": FIND}, done]
    third_run: list[Json] = [{"call": {"list_rooms": {}}}, {"call": [FIND, FIND]}, done]
    model = ScriptedModel(*first_run, *second_run, *third_run)
    tools: list[Any] = [tool(rooms.list_rooms), tool(rooms.find_free_slots)]
    agent = _StreamOnly(model=model, tools=tools, callback_handler=None)
    with case(tr("the model answers with no call")):
        expect(asyncio.run(tools_called(agent, "Hello.")), [])
        require(model.requests, tr("Expected the agent to be asked the question, and it was not."))
        expect(_last_sent(model), ["Hello."], tr("This is what the model was asked."))
    with case(tr("one call, whose arguments come in several fragments")):
        names = asyncio.run(tools_called(agent, "Which room is free?"))
        expect(names, ["find_free_slots"], tr("Count calls, not fragments."))
    with case(tr("the same agent again: list_rooms, and then find_free_slots twice in one turn")):
        names = asyncio.run(tools_called(agent, "And on Thursday?"))
        because = tr("Every call of this run counts, and no call of an earlier one.")
        expect(names, ["list_rooms", "find_free_slots", "find_free_slots"], because)

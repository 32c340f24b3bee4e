"""The checks of lesson 13. Each exercise in lesson.toml names its function here."""

from copy import deepcopy
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any

from strands import Agent
from strands.agent.conversation_manager import SlidingWindowConversationManager

from workbook.language import marked, translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire import transcript
from workbook.wire.protocols import Json

tr = translator(__file__)


def predict_the_window(predicted: Any) -> None:
    require(
        isinstance(predicted, list | tuple) and len(predicted) == 5,
        tr("Expected a list of five numbers, and got {predicted!r}.", predicted=predicted),
    )
    model = ScriptedModel(*[{"say": "Noted."}] * 5)
    agent = Agent(model=model, callback_handler=None)
    agent.conversation_manager = SlidingWindowConversationManager(window_size=5)
    for number, guess in enumerate(predicted, start=1):
        with case(tr("request {number}", number=number)):
            because = tr("A request holds what was kept, and the new prompt.")
            if agent.conversation_manager.removed_message_count:
                because = tr(
                    "A request holds what was kept, and the new prompt. "
                    "What is kept must fit the window and begin with the user's words."
                )
            agent(f"Prompt {number}")
            right = guess == len(model.requests[-1]["messages"])
            require(
                right,
                tr("It does not hold {guess!r} messages. {because}", guess=guess, because=because),
            )


def _visit(open_chat: Any, folder: str, user: str, words: str) -> list[str]:
    """The user's words in the request that a newly opened agent sends."""
    model = ScriptedModel({"say": "Noted."})
    agent = open_chat(model, Path(folder), user)
    require(isinstance(agent, Agent), tr("Expected an Agent, and got {agent!r}.", agent=agent))
    require(agent.model is model, tr("The agent must use the model that the function is given."))
    agent(words)
    return [
        part.text for part in transcript.parts(model.requests[0]["messages"]) if part.role == "user"
    ]


def whose_conversation(open_chat: Any) -> None:
    with TemporaryDirectory() as folder:
        with case(tr("sales visits for the first time")):
            expect(
                _visit(open_chat, folder, "sales", "We are seven."),
                ["We are seven."],
                tr("This is a new folder."),
            )
            require(
                any(path.is_file() for path in Path(folder).rglob("*")),
                tr("Nothing was saved in `folder`."),
            )
        with case(tr("then design visits for the first time")):
            sent = _visit(open_chat, folder, "design", "We are three.")
            expect(sent, ["We are three."], tr("The model was sent another user's words."))
        with case(tr("then sales comes back")):
            sent = _visit(open_chat, folder, "sales", "How many chairs?")
            expect(
                sent,
                ["We are seven.", "How many chairs?"],
                tr("The same user must get the same session again."),
            )
        with case(tr("then sales2 visits for the first time")):
            sent = _visit(open_chat, folder, "sales2", "We are five.")
            expect(sent, ["We are five."], tr("The model was sent another user's words."))
        with (
            case(tr("then design comes back, to a copy of the folder")),
            TemporaryDirectory() as copy,
        ):
            copytree(folder, copy, dirs_exist_ok=True)
            sent = _visit(open_chat, copy, "design", "How many chairs?")
            expect(sent, ["We are three.", "How many chairs?"], tr("The session must be on disk."))


def _history(*kinds: str) -> list[Json]:
    """A message for each word of: prompt, reply, call, result, mixed (a result with text beside it)."""
    messages = []
    for number, kind in enumerate(kinds):
        text = {"text": f"{kind} {number}"}
        call = {"toolUse": {"toolUseId": f"id{number}", "name": "list_rooms", "input": {}}}
        result = {"toolResult": {"toolUseId": f"id{number - 1}", "content": [text]}}
        blocks: dict[str, list[Json]] = {
            "call": [call],
            "result": [result],
            "mixed": [text, result],
        }
        role = "assistant" if kind in ("reply", "call") else "user"
        messages.append({"role": role, "content": blocks.get(kind, [text])})
    return messages


_KIND_NAMES = {
    "prompt": marked("prompt"),
    "reply": marked("reply"),
    "call": marked("call"),
    "result": marked("result"),
    "mixed": marked("text and result"),
}
_PLAIN = "prompt reply prompt reply prompt reply"
_WINDOWS = [
    (_PLAIN, 4, 4, marked("The last four begin with a prompt, so all four are kept.")),
    (_PLAIN, 3, 2, marked("A history may not begin with a reply.")),
    (_PLAIN, 8, 6, marked("A history that fits is kept whole.")),
    (
        "prompt call result reply prompt reply",
        4,
        2,
        marked("A tool result has the role user too, but its call is gone."),
    ),
    (
        "prompt call mixed reply prompt reply",
        4,
        2,
        marked("A toolResult may be any block of its message, beside text."),
    ),
    (
        "prompt reply prompt call result reply",
        5,
        4,
        marked("A call and its result are kept when their prompt is."),
    ),
    (
        "prompt call result call result reply",
        4,
        0,
        marked("No tail of that size begins with a prompt."),
    ),
    (_PLAIN, 0, 0, marked("A size of 0 keeps nothing, and `messages[-0:]` is the whole list.")),
]


def a_window_of_your_own(window: Any) -> None:
    for kinds, size, kept, because in _WINDOWS:
        listed = ", ".join(tr(_KIND_NAMES[kind]) for kind in kinds.split())
        with case(tr("size {size}, and these messages: {listed}", size=size, listed=listed)):
            messages = _history(*kinds.split())
            given = deepcopy(messages)
            got = window(given, size)
            require(
                isinstance(got, list), tr("Expected a list of messages, and got {got!r}.", got=got)
            )
            require(given == messages, tr("The list that was passed in has been changed."))
            require(
                len(got) == kept,
                tr(
                    "Expected {kept} messages, and got {count}. {because}",
                    kept=kept,
                    count=len(got),
                    because=tr(because),
                ),
            )
            expect(
                got,
                messages[len(messages) - kept :],
                tr("These are not the last messages, in their order."),
            )


def _system_prompts(open_assistant: Any, folder: str, user: str, *facts: str) -> list[str]:
    """The system prompt of each request, when a new agent's model asks to remember these facts."""
    model = ScriptedModel(
        *({"call": {"remember": {"fact": fact}}} for fact in facts), {"say": "OK."}
    )
    agent = open_assistant(model, Path(folder), user)
    require(isinstance(agent, Agent), tr("Expected an Agent, and got {agent!r}.", agent=agent))
    require(agent.model is model, tr("The agent must use the model that the function is given."))
    expect(agent.tool_names, ["remember"], tr("These are the agent's tools."))
    agent("Hello.")
    return ["".join(block["text"] for block in request["system"]) for request in model.requests]


def _require_in(prompt: str, text: str, because: str) -> None:
    require(
        text in prompt,
        tr(
            "Expected {text!r} in the system prompt, and got {prompt!r}. {because}",
            text=text,
            prompt=prompt,
            because=because,
        ),
    )


def an_assistant_that_takes_notes(open_assistant: Any) -> None:
    facts = ["チームは7人です。", "Needs a step-free room.", "Prefers mornings."]
    with TemporaryDirectory() as folder, TemporaryDirectory() as copy:
        with case(tr("the model remembers two facts for sales, one in each turn")):
            original, second, third = _system_prompts(open_assistant, folder, "sales", *facts[:2])
            require(
                original, tr("Expected `SYSTEM` as the first system prompt, and there was none.")
            )
            _require_in(second, facts[0], tr("What is only in `agent.state` is not sent."))
            _require_in(third, original, tr("The original prompt must stay."))
            for fact in facts[:2]:
                _require_in(third, fact, tr("New and earlier facts must stay."))
        with case(tr("then design visits for the first time")):
            sent = _system_prompts(open_assistant, folder, "design")
            expect(sent, [original], tr("This is the system prompt for another user."))
        with case(
            tr("then sales comes back with a new agent, and the model remembers a third fact")
        ):
            copytree(folder, copy, dirs_exist_ok=True)
            first, last = _system_prompts(open_assistant, copy, "sales", facts[2])
            for fact in facts[:2]:
                _require_in(first, fact, tr("The facts must be saved in `folder`."))
            for fact in facts:
                _require_in(last, fact, tr("New and earlier facts must stay."))

"""The checks of lesson 10. Each exercise in lesson.toml names its function here."""

import json
from base64 import b64encode
from collections.abc import Callable
from copy import deepcopy
from inspect import isfunction
from typing import Any

from strands.models.openai import OpenAIModel

from workbook.language import marked, translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.wire.protocols import Json

tr = translator(__file__)

NONCE = "9d41c07e"


def is_the_probe_fair(is_fair: Any) -> None:
    def judged(
        result: Any, *more: Json, question: Any = "What is my reference?", arguments: str = "{}"
    ) -> Any:
        call = {
            "id": "a",
            "type": "function",
            "function": {"name": "reference", "arguments": arguments},
        }
        messages = [
            {"role": "user", "content": question},
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "a", "content": result},
            *more,
        ]
        return is_fair(messages, NONCE)

    with case(tr("the nonce is in a string result only")):
        expect(judged(f"Reference: {NONCE}"), True)
    with case(tr("the nonce is in an array result only")):
        expect(
            judged([{"type": "text", "text": f"Reference: {NONCE}"}]),
            True,
            tr("Look inside the parts."),
        )
    with case(tr("the nonce is in the question too")):
        expect(judged(NONCE, question=f"Is my reference {NONCE}?"), False)
    with case(tr("the nonce is in the call's arguments too")):
        expect(
            judged(NONCE, arguments=json.dumps({"guess": NONCE})),
            False,
            tr("A model can read its own calls."),
        )
    with case(tr("the nonce is in a question that is an array, too")):
        expect(judged(NONCE, question=[{"type": "text", "text": f"Is it {NONCE}?"}]), False)
    for role in ("system", "assistant"):
        with case(tr("the nonce is in a later message with the role {role}, too", role=role)):
            later = {"role": role, "content": f"It is {NONCE}."}
            expect(judged(NONCE, later), False, tr("Every other message counts."))
    for other in ("No booking.", NONCE):
        with case(tr("the nonce is in one result, and a second result is {other!r}", other=other)):
            second = {"role": "tool", "tool_call_id": "b", "content": other}
            expect(judged(NONCE, second), True, tr("It must be in at least one tool message."))
    with case(tr("the nonce is nowhere")):
        expect(judged("No booking."), False, tr("No model could pass such a probe."))


def _writing(content_of: Callable[[list[Json]], Any]) -> type:
    """A model class that makes a tool message's content from the result's blocks in this way."""

    class Candidate(OpenAIModel):
        @classmethod
        def format_request_tool_message(cls, tool_result: Any, **kwargs: Any) -> Json:
            content = content_of(tool_result["content"])
            return {"role": "tool", "tool_call_id": tool_result["toolUseId"], "content": content}

    return Candidate


def _texts(blocks: list[Json], **style: Any) -> list[str]:
    style = {"ensure_ascii": False} | style
    return [
        block["text"] if "text" in block else json.dumps(block["json"], **style) for block in blocks
    ]


SOUND = {
    marked("today's OpenAIModel"): OpenAIModel,
    marked("a class that puts blank lines between blocks, and no spaces in JSON"): _writing(
        lambda blocks: "\n\n".join(_texts(blocks, separators=(",", ":")))
    ),
}
FAULTY: dict[str, Callable[[list[Json]], Any]] = {
    marked("a class that sends an array"): lambda blocks: [
        {"type": "text", "text": text} for text in _texts(blocks)
    ],
    marked("a class that drops json blocks"): lambda blocks: "\n".join(
        _texts([b for b in blocks if "text" in b])
    ),
    marked("a class that drops text blocks"): lambda blocks: "\n".join(
        _texts([b for b in blocks if "json" in b])
    ),
    marked("a class that sends only the first block"): lambda blocks: "".join(_texts(blocks[:1])),
    marked("a class that sends only the last block"): lambda blocks: "".join(_texts(blocks[-1:])),
    marked("a class that escapes the Japanese in json blocks"): lambda blocks: "\n".join(
        _texts(blocks, ensure_ascii=True)
    ),
}


def a_test_that_catches_them_all(test: Any) -> None:
    for name, sound in SOUND.items():
        with case(tr(name)):
            try:
                test(sound)
            except AssertionError as error:
                failed = tr("Expected your test to pass this sound class, and it failed.")
                raise Wrong(f"{failed} {error}".strip()) from None
    for name, content_of in FAULTY.items():
        with case(tr(name)):
            try:
                test(_writing(content_of))
            except AssertionError:
                continue
            raise Wrong(tr("Expected an `assert` to fail, and your test passed."))


def _document(kind: str, text: str) -> Json:
    return {"document": {"name": "rooms", "format": kind, "source": {"bytes": text.encode()}}}


def the_last_array(model_class: Any) -> None:
    members = vars(model_class).values()
    if not any(callable(member) or isinstance(member, classmethod) for member in members):
        raise NotImplementedError
    for name in ("format_request_tool_message", "format_request_messages"):
        require(
            not isfunction(vars(model_class).get(name)),
            tr("Strands calls `{name}` on the class: add `@classmethod`.", name=name),
        )

    def arrives(blocks: list[Json], texts: list[str]) -> str:
        call = {"toolUseId": "a", "name": "room_info", "input": {}}
        result = {"toolUseId": "a", "status": "success", "content": blocks}
        history = [
            {"role": "assistant", "content": [{"toolUse": call}]},
            {"role": "user", "content": [{"toolResult": result}]},
        ]
        before = deepcopy(history)
        messages = model_class(model_id="any").format_request(history)["messages"]
        require(
            history == before,
            tr("The history was changed, and it is the agent's own. Build new blocks."),
        )
        content = messages[1]["content"]
        require(
            isinstance(content, str),
            tr("Expected a string in the tool message, and got {content!r}.", content=content),
        )
        for text in texts:
            require(
                text in content,
                tr(
                    "Expected {text!r} in the tool message, and got {content!r}.",
                    text=text,
                    content=content,
                ),
            )
        return str(messages)

    for kind in ("csv", "txt", "md"):
        with case(tr("text, JSON and a {kind} document with Japanese in it", kind=kind)):
            blocks: list[Json] = [
                {"text": "All rooms."},
                {"json": {"floor": 3}},
                _document(kind, "富士,8\n朝日,12"),
            ]
            arrives(blocks, ["All rooms.", "floor", "富士,8\n朝日,12"])
    with case(tr("two documents in one result")):
        arrives([_document("csv", "Fuji,8"), _document("md", "# Rules")], ["Fuji,8", "# Rules"])
    with case(tr("a csv document, an image and a PDF")):
        image = {"image": {"format": "png", "source": {"bytes": b"a floor plan"}}}
        everything = arrives(
            [_document("csv", "Fuji,8"), image, _document("pdf", "the rules")], ["Fuji,8"]
        )
        files = {
            b"a floor plan": tr("Expected the image to be sent as a file, and it is not."),
            b"the rules": tr("Expected the PDF to be sent as a file, and it is not."),
        }
        for data, complaint in files.items():
            require(b64encode(data).decode() in everything, complaint)

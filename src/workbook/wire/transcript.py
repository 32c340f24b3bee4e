"""Messages in any of the formats, as one flat list of what was said, called and returned."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from workbook.wire.differences import canonical
from workbook.wire.protocols import PROTOCOLS
from workbook.wire.protocols.shared import Json, as_text, without

MEDIA_TOKENS = 1600
FRAMING_TOKENS = 4
CACHE_POINT = "[cachePoint]"
"""A mark for the server. It is shown like media, but the model does not read it."""


class Part(NamedTuple):
    kind: Literal["text", "reasoning", "call", "result", "media"]
    text: str
    name: str = ""
    id: str = ""
    failed: bool = False
    role: str = ""
    message: int = 0


def parts(messages: Iterable[Any]) -> list[Part]:
    found = []
    for index, message in enumerate(messages):
        if hasattr(message, "model_dump"):  # The openai client's own objects.
            message = message.model_dump(exclude_none=True)
        role = message.get("role") or ("tool" if "output" in message else "assistant")
        found += [part._replace(role=role, message=index) for part in _message(message)]
    return found


def _message(message: Json) -> Iterator[Part]:
    match message:
        case {"role": "tool"}:
            yield Part("result", _flat(message.get("content")), id=message.get("tool_call_id", ""))
        case {"type": "function_call_output"}:
            yield Part("result", _flat(message.get("output")), id=message.get("call_id", ""))
        case {"type": "function_call"}:
            yield Part("call", message.get("arguments", ""), message.get("name", ""), message.get("call_id", ""))
        case {"type": "reasoning"}:
            yield Part("reasoning", _flat(message.get("content") or message.get("summary")))
        case _:
            thought = message.get("reasoning") or message.get("reasoning_content")
            if thought:
                yield Part("reasoning", as_text(thought))
            yield from _blocks(message.get("content"))
            for call in message.get("tool_calls") or []:
                function = call.get("function", {})
                yield Part("call", function.get("arguments", ""), function.get("name", ""), call.get("id", ""))


def _blocks(content: Any) -> list[Part]:
    if not content:
        return []
    return [_block(block) for block in content] if isinstance(content, list) else [_block(content)]


def _block(block: Any) -> Part:
    match block:
        case {"text": value} | {"json": value}:
            return Part("text", as_text(value))
        case {"toolUse": call}:
            return Part("call", as_text(call.get("input", {})), call.get("name", ""), call.get("toolUseId", ""))
        case {"type": "tool_use"}:
            return Part("call", as_text(block.get("input", {})), block.get("name", ""), block.get("id", ""))
        case {"toolResult": result}:
            failed = result.get("status") == "error"
            return Part("result", _flat(result.get("content")), id=result.get("toolUseId", ""), failed=failed)
        case {"type": "tool_result"}:
            failed = bool(block.get("is_error"))
            return Part("result", _flat(block.get("content")), id=block.get("tool_use_id", ""), failed=failed)
        case {"reasoningContent": reasoning}:
            return Part("reasoning", reasoning.get("reasoningText", {}).get("text", "[redacted]"))
        case {"citationsContent": cited}:
            return Part("text", _flat(cited.get("content")))
        case dict():
            return Part("media", f"[{block.get('type') or next(iter(block), 'empty block')}]")
    return Part("text", str(block))


def _flat(content: Any) -> str:
    return "\n".join(part.text for part in _blocks(content))


def tokens(text: str) -> int:
    """A rough count: four bytes to a token."""
    return len(text.encode(errors="replace")) // 4 + 1


def estimate(messages: Iterable[Any]) -> int:
    return sum(map(_tokens_of, parts(messages)))


def _tokens_of(part: Part) -> int:
    if part.kind == "media" and part.text == CACHE_POINT:
        return 0
    return MEDIA_TOKENS if part.kind == "media" else FRAMING_TOKENS + tokens(part.name + part.text)


def estimate_input(api: str, request: Json) -> int:
    protocol = PROTOCOLS[api]
    rest = without(request, protocol.HISTORY)
    return estimate(protocol.history(request)) + tokens(canonical(rest))

"""A Chat Completions stream as the events of ConverseStream."""

import re
import secrets
import time
from collections.abc import Iterable, Iterator

from workbook.gateway import rules
from workbook.gateway.backends.local_checks import SHOWN, reading
from workbook.language import tr
from workbook.wire.exchange import Refusal
from workbook.wire.protocols import Json, chat
from workbook.wire.protocols.shared import ToolCall, as_arguments, as_text, fragments

STOP_REASONS = {"length": "max_tokens", "content_filter": "content_filtered", "tool_calls": "tool_use"}


def converse_events(chunks: Iterable[Json]) -> Iterator[Json]:
    """Text is passed on as it comes. Calls wait for the end, since their pieces can come in any order."""
    began = time.monotonic()
    blocks = Blocks()
    pieces: list[Json] = []
    finish_reason = ""
    usage: Json = {}
    with reading():
        for number, chunk in enumerate(chunks):
            if number == 0:
                yield {"messageStart": {"role": "assistant"}}
            usage = chunk.get("usage") or usage
            for choice in chunk.get("choices") or []:
                finish_reason = choice.get("finish_reason") or finish_reason
                delta = choice.get("delta") or choice.get("message") or {}
                yield from blocks.write("reasoning", delta.get("reasoning_content") or delta.get("reasoning") or "")
                yield from blocks.write("text", delta.get("content") or delta.get("refusal") or "")
                pieces += delta.get("tool_calls") or []
        yield from blocks.close()

        calls = [_call(whole) for whole in chat.whole_calls(pieces)]
        stop_reason = STOP_REASONS.get(finish_reason, "tool_use" if calls else "end_turn")
        if stop_reason == "tool_use":
            _check(calls)
        for call in _with_valid_ids(calls):
            yield from blocks.call(call)
        yield {"messageStop": {"stopReason": stop_reason}}
        latency = round((time.monotonic() - began) * 1000)
        yield {"metadata": {"usage": _usage(usage), "metrics": {"latencyMs": latency}}}


class Blocks:
    """Numbers the content blocks, and closes each before the next begins."""

    def __init__(self) -> None:
        self._index = 0
        self._open = ""
        self._blank = ""

    def write(self, kind: str, text: str) -> Iterator[Json]:
        if not text:
            return
        if kind != self._open:
            if not text.strip():
                self._blank += text  # White space opens no block: Bedrock's rules would refuse it next turn.
                return
            text, self._blank = self._blank + text, ""
            yield from self.close()
            self._open = kind
        yield self._delta({"text": text} if kind == "text" else {"reasoningContent": {"text": text}})

    def call(self, call: ToolCall) -> Iterator[Json]:
        self._open = "call"
        start = {"toolUse": {"toolUseId": call.id, "name": call.name}}
        yield {"contentBlockStart": {"start": start, "contentBlockIndex": self._index}}
        for fragment in fragments(call.arguments):
            yield self._delta({"toolUse": {"input": fragment}})
        yield from self.close()

    def close(self) -> Iterator[Json]:
        if self._open:
            yield {"contentBlockStop": {"contentBlockIndex": self._index}}
            self._index += 1
            self._open = ""

    def _delta(self, delta: Json) -> Json:
        return {"contentBlockDelta": {"delta": delta, "contentBlockIndex": self._index}}


def _call(whole: Json) -> ToolCall:
    """Its arguments are the text that the model wrote."""
    function = whole.get("function") or {}
    name = (function.get("name") or "").strip()
    return ToolCall((whole.get("id") or "").strip(), name, as_text(function.get("arguments") or "{}"))


def _check(calls: list[ToolCall]) -> None:
    """Strands would run a tool with its defaults if the arguments were broken."""
    if not calls:
        raise Refusal("MalformedToolCall", tr("The model stopped to call a tool, but the local server sent no call."))
    for call in calls:
        if not call.name or not isinstance(as_arguments(call.arguments), dict):
            raise Refusal(
                "MalformedToolCall",
                tr("The model wrote the call {name}({arguments}).", name=call.name, arguments=call.arguments[:SHOWN]),
            )


def _with_valid_ids(calls: list[ToolCall]) -> Iterator[ToolCall]:
    """An id that is missing, repeated or not valid in Converse would have the next request refused."""
    taken = set()
    for call in calls:
        if call.id in taken or len(call.id) > rules.LONGEST_NAME or not re.fullmatch(rules.ID, call.id):
            call = call._replace(id=f"call_{secrets.token_hex(8)}")
        taken.add(call.id)
        yield call


def _usage(usage: Json) -> Json:
    """OpenAI counts cached tokens within the input and Bedrock beside it, so their own count is left out."""
    given = usage.get("prompt_tokens") or 0
    written = usage.get("completion_tokens") or 0
    return {"inputTokens": given, "outputTokens": written, "totalTokens": given + written}

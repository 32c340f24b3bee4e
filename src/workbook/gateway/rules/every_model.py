"""What Bedrock refuses before any model sees the request. These messages count from 0."""

import re
from collections import Counter
from collections.abc import Iterator

from workbook.gateway.rules import parts
from workbook.wire.protocols import Json

NOT_AN_OBJECT = "The format of the value at {} is invalid. Provide a json object for the field and try again."
EXPECTED_RESULTS = "Expected toolResult blocks at messages.{}.content for the following Ids: {}"
MOST_DOCUMENTS = 5
BAD_IN_DOCUMENT_NAME = re.compile(r"[^\w\s()\[\]-]|\s\s", re.ASCII)
"""Bedrock's message does not list the underscore, but it accepts one."""


def problems(request: Json) -> Iterator[str]:
    messages = request.get("messages", [])
    yield from _tools(request)
    for m, message in enumerate(messages):
        yield from _message(message, f"messages.{m}", has_tools="toolConfig" in request)
    yield from _pairs(messages)
    yield from _document_names(request)


def _tools(request: Json) -> Iterator[str]:
    seen = set()
    for position, spec in parts.tools(request):
        if spec["name"] in seen:
            yield f"The tool {spec['name']} is already defined at toolConfig.tools.{position}."
        seen.add(spec["name"])
        schema = spec["inputSchema"].get("json")
        if not isinstance(schema, dict) or schema.get("type") != "object":
            place = f"toolConfig.tools.{position}.toolSpec.inputSchema.json.type"
            yield f"The value at {place} must be one of the following: object."


def _message(message: Json, place: str, has_tools: bool) -> Iterator[str]:
    blocks = message["content"]
    if not blocks:
        yield (
            f"The content field in the Message object at {place} is empty. "
            "Add a ContentBlock object to the content field and try again."
        )
    for b, block in enumerate(blocks):
        if not has_tools and ("toolUse" in block or "toolResult" in block):
            yield "The toolConfig field must be defined when using toolUse and toolResult content blocks."
        yield from _block(block, f"{place}.content.{b}")
    documents = parts.each(blocks, "document")
    if len(documents) > MOST_DOCUMENTS:
        yield (
            f"You can't include more than {MOST_DOCUMENTS} documents in a request. "
            "Reduce the number of documents and retry your request."
        )
    if documents and not parts.each(blocks, "text"):
        yield "A text block must be included when using documents. Add a text block and retry your request."


def _block(block: Json, place: str) -> Iterator[str]:
    if block.get("text") == "":
        yield (
            f"The text field in the ContentBlock object at {place} is blank. Add text to the text field, and try again."
        )
    if "toolUse" in block and not isinstance(block["toolUse"].get("input"), dict):
        yield NOT_AN_OBJECT.format(f"{place}.toolUse.input")
    if "toolResult" in block:
        yield from _result(block["toolResult"], f"{place}.toolResult")


def _result(result: Json, place: str) -> Iterator[str]:
    if result.get("status") == "error" and not result["content"]:
        yield f"The content field at {place} cannot be empty when status value is error."
    for b, block in enumerate(result["content"]):
        if not isinstance(block.get("json", {}), dict):
            yield NOT_AN_OBJECT.format(f"{place}.content.{b}.json")


def _pairs(messages: list[Json]) -> Iterator[str]:
    waiting: list[str] = []
    for m, message in enumerate(messages):
        calls = _ids(message, "toolUse")
        results = _ids(message, "toolResult")
        for kind, ids in (("toolUse", calls), ("toolResult", results)):
            repeated = _repeated(ids)
            if repeated:
                yield f"The {kind} blocks at messages.{m}.content contain duplicate Ids: {', '.join(repeated)}"
        if message["role"] == "assistant":
            # A tool that Bedrock runs itself has its call and its result in the assistant's message.
            calls = _without(calls, results)
            results = []
        if results and m == 0:
            yield EXPECTED_RESULTS.format(m, ", ".join(results))
        if len(results) > len(waiting):
            yield (
                f"The number of toolResult blocks at messages.{m}.content exceeds "
                "the number of toolUse blocks of previous turn."
            )
        unanswered = _without(waiting, results)
        if unanswered:
            yield EXPECTED_RESULTS.format(m, ", ".join(unanswered))
        waiting = calls


def _document_names(request: Json) -> Iterator[str]:
    names = [document["name"] for document in parts.each(parts.all_blocks(request), "document")]
    if any(BAD_IN_DOCUMENT_NAME.search(name) for name in names):
        yield (
            "The document file name can only contain alphanumeric characters, whitespace characters, hyphens, "
            "parentheses, and square brackets. The name can't contain more than one consecutive whitespace character."
        )
    if _repeated(names):
        yield "Messages can't contain duplicate document names. Rename the document and retry your request."


def _ids(message: Json, kind: str) -> list[str]:
    blocks = parts.each(message["content"], kind)
    return [block["toolUseId"] for block in blocks if block.get("type") != "server_tool_use"]


def _repeated(names: list[str]) -> list[str]:
    if len(set(names)) == len(names):  # This is asked twice for every message, and counting is slow.
        return []
    return [name for name, times in Counter(names).items() if times > 1]


def _without(ids: list[str], others: list[str]) -> list[str]:
    gone = set(others)
    return [id_ for id_ in ids if id_ not in gone]

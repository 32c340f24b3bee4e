"""A Converse request as a Chat Completions request, in the form that Strands' OpenAIModel would send.

One rule holds at every level: a field is translated, or it is in NO_EFFECT, or it is refused by name.
"""

import base64
import json
from collections.abc import Iterator

from workbook.language import tr
from workbook.wire.exchange import Refusal
from workbook.wire.protocols import Json

NO_EFFECT = {
    "cachePoint",
    "performanceConfig",
    "projectIdentifier",
    "requestMetadata",
    "serviceTier",
    "signature",
    "redactedContent",
}
"""These change only a call's price, speed or logs, or can be read only by the model that wrote them."""
PARAMETERS = {"maxTokens": "max_tokens", "temperature": "temperature", "topP": "top_p", "stopSequences": "stop"}
TEXT_FORMATS = ("txt", "md", "csv", "html")
# English: it goes to the model.
IMAGE_FOLLOWS = "[An image, which is in the next user message.]"


def chat_request(request: Json) -> Json:
    _allow(request, "", "system", "messages", "inferenceConfig", "toolConfig", "outputConfig")
    messages = _system(request.get("system", []))
    for message in request.get("messages", []):
        messages += _messages(message)
    return {
        "messages": messages,
        "stream": True,
        "stream_options": {"include_usage": True},
        **_parameters(request.get("inferenceConfig", {})),
        **_tools(request.get("toolConfig", {})),
        **_output(request.get("outputConfig", {})),
    }


def _allow(node: Json, place: str, *translated: str) -> None:
    """Refuse any other field that says something."""
    for name, value in node.items():
        if name in translated or name in NO_EFFECT or value in (None, [], {}):
            continue
        raise _not_local(f"{place}.{name}" if place else name)


def _not_local(what: str) -> Refusal:
    return Refusal("NotLocal", tr("Local mode cannot translate {what} for an OpenAI-compatible server.", what=what))


def _parameters(config: Json) -> Json:
    _allow(config, "inferenceConfig", *PARAMETERS)
    return {theirs: config[ours] for ours, theirs in PARAMETERS.items() if ours in config}


def _output(config: Json) -> Json:
    _allow(config, "outputConfig", "textFormat", "effort")
    fields = {}
    if "effort" in config:
        fields["reasoning_effort"] = config["effort"]
    if "textFormat" in config:
        fields["response_format"] = _response_format(config["textFormat"])
    return fields


def _response_format(text_format: Json) -> Json:
    _allow(text_format, "outputConfig.textFormat", "type", "structure")
    _allow(text_format["structure"], "outputConfig.textFormat.structure", "jsonSchema")
    given = text_format["structure"]["jsonSchema"]
    try:
        schema = json.loads(given["schema"])
    except ValueError as error:
        raise Refusal(
            "ValidationException", tr("The schema in outputConfig is not JSON: {error}", error=error)
        ) from None
    return {"type": "json_schema", "json_schema": {"name": "output", **given, "schema": schema}}


def _tools(config: Json) -> Json:
    _allow(config, "toolConfig", "tools", "toolChoice")
    for tool in config.get("tools", []):
        _allow(tool, "toolConfig.tools", "toolSpec")
    fields: Json = {"tools": [_function(spec) for spec in _each(config.get("tools", []), "toolSpec")]}
    if config.get("toolChoice"):
        fields["tool_choice"] = _tool_choice(config["toolChoice"])
    return fields


def _function(spec: Json) -> Json:
    _allow(spec, "toolSpec", "name", "description", "inputSchema", "strict")
    function = {
        "name": spec["name"],
        "description": spec.get("description", ""),
        "parameters": spec["inputSchema"]["json"],
    }
    if "strict" in spec:
        function["strict"] = spec["strict"]
    return {"type": "function", "function": function}


def _tool_choice(choice: Json) -> str | Json:
    match choice:
        case {"auto": _}:
            return "auto"
        case {"any": _}:
            return "required"
        case {"tool": {"name": name}}:
            return {"type": "function", "function": {"name": name}}
    raise _not_local(f"toolConfig.toolChoice.{next(iter(choice))}")


def _system(blocks: list[Json]) -> list[Json]:
    for block in blocks:
        _allow(block, "system", "text")
    text = "\n".join(block["text"] for block in blocks if "text" in block)
    return [{"role": "system", "content": text}] if text else []


def _messages(message: Json) -> list[Json]:
    """Each tool result is a message of its own, and they all come straight after the calls."""
    _allow(message, "messages", "role", "content")
    blocks = message["content"]
    for block in blocks:
        _allow(block, "messages.content", "text", "image", "document", "toolUse", "toolResult", "reasoningContent")

    results = _each(blocks, "toolResult")
    messages = [_tool_message(result) for result in results]
    images = [_image(image) for result in results for image in _each(result["content"], "image")]
    if images:  # A tool's message can hold only text.
        messages.append({"role": "user", "content": images})

    fields: Json = {
        "content": list(_parts(blocks)),
        "tool_calls": [_tool_call(use) for use in _each(blocks, "toolUse")],
    }
    said = {name: value for name, value in fields.items() if value}
    reasoning = _reasoning(blocks)
    if said:
        messages.append({"role": message["role"], **said, **reasoning})
    elif reasoning:
        messages.append({"role": message["role"], "content": "", **reasoning})
    return messages


def _each(blocks: list[Json], kind: str) -> list[Json]:
    return [block[kind] for block in blocks if kind in block]


def _parts(blocks: list[Json]) -> Iterator[Json]:
    for block in blocks:
        if "text" in block:
            yield {"type": "text", "text": block["text"]}
        elif "document" in block:
            yield {"type": "text", "text": _document(block["document"])}
        elif "image" in block:
            yield _image(block["image"])


def _reasoning(blocks: list[Json]) -> Json:
    """Ollama and vLLM read the first name, and llama.cpp the second."""
    thoughts = _each(_each(blocks, "reasoningContent"), "reasoningText")
    text = "\n".join(thought["text"] for thought in thoughts)
    return {"reasoning": text, "reasoning_content": text} if text else {}


def _tool_call(use: Json) -> Json:
    _allow(use, "toolUse", "toolUseId", "name", "input", "type")
    if use.get("type") == "server_tool_use":
        raise _not_local(tr("a toolUse of type server_tool_use"))
    function = {"name": use["name"], "arguments": json.dumps(use["input"], ensure_ascii=False)}
    return {"id": use["toolUseId"], "type": "function", "function": function}


def _tool_message(result: Json) -> Json:
    """The content is one string: some chat templates lose a list, as lesson 09 shows."""
    _allow(result, "toolResult", "toolUseId", "content", "status")
    text = "\n".join(_result_texts(result["content"]))
    if result.get("status") == "error" and not text.startswith("Error"):
        text = f"Error: {text}"  # Chat Completions has no field for the status.
    return {"role": "tool", "tool_call_id": result["toolUseId"], "content": text}


def _result_texts(blocks: list[Json]) -> Iterator[str]:
    for block in blocks:
        _allow(block, "toolResult.content", "text", "json", "document", "image")
        if "text" in block:
            yield block["text"]
        elif "json" in block:
            yield json.dumps(block["json"], ensure_ascii=False)
        elif "document" in block:
            yield _document(block["document"])
        elif "image" in block:
            yield IMAGE_FOLLOWS


def _image(image: Json) -> Json:
    _allow(image, "image", "format", "source")
    _allow(image["source"], "image.source", "bytes")
    url = f"data:image/{image['format']};base64,{image['source']['bytes']}"
    return {"type": "image_url", "image_url": {"url": url}}


def _document(document: Json) -> str:
    """A document goes as text. Chat Completions has a `file` part, but a server may leave it out of the prompt."""
    _allow(document, "document", "name", "format", "source", "context", "citations")
    if document.get("citations", {}).get("enabled"):
        raise _not_local("document.citations")
    lines = [f"Document: {document['name']}", document.get("context"), _document_text(document)]
    return "\n".join(line for line in lines if line)


def _document_text(document: Json) -> str:
    source = document["source"]
    _allow(source, "document.source", "text", "bytes")
    if "text" in source:
        return source["text"]
    if document.get("format") not in TEXT_FORMATS:
        raise _not_local(tr("a document of format {format}", format=document.get("format")))
    try:
        return base64.b64decode(source["bytes"]).decode()
    except ValueError:
        raise _not_local(tr("a document that is not UTF-8 text")) from None

"""What a request to the gateway means: its service, its operation and its body."""

import json
import re
import sys
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from workbook.language import tr
from workbook.wire.exchange import Call, Refusal
from workbook.wire.protocols import Json

MAX_DEPTH = 100
LONG_TEXT = 200
ADDRESS = re.compile(r"/(?P<service>bedrock-runtime|bedrock-mantle)(\.(?P<region>[a-z0-9-]+))?(?P<path>/.*)")
BY_MODEL = re.compile(r"/model/(?P<model>[^?]+)/(?P<operation>[a-z-]+)")
OPENAI = re.compile(r"(/openai)?/v1/(?P<operation>chat/completions|responses)(\?.*)?")
APIS = {
    "converse": "converse",
    "converse-stream": "converse",
    "invoke": "invoke",
    "invoke-with-response-stream": "invoke-stream",
    "chat/completions": "chat",
    "responses": "responses",
}


def understood(arrived: Call) -> Call:
    """The call with what its path and its body say."""
    address = ADDRESS.fullmatch(arrived.path)
    if not address:
        raise Refusal("NoAccount", tr("The workbook answers calls to Bedrock's models only. This one was not sent."))
    call = replace(arrived, service=address["service"], region=address["region"] or "", path=address["path"])
    found = BY_MODEL.fullmatch(call.path) or OPENAI.fullmatch(call.path)
    if call.method != "POST" or not found or found["operation"] not in APIS:
        return call
    request = _parsed(call.raw)
    if found.re is OPENAI:
        model, stream = str(request.get("model", "")), bool(request.get("stream"))
    else:
        model, stream = unquote(found["model"]), found["operation"].endswith("stream")
    return replace(call, api=APIS[found["operation"]], model=model, request=request, stream=stream)


def _parsed(raw: bytes) -> Json:
    try:
        request = json.loads(raw or b"{}", object_hook=_share_long_text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Refusal("SerializationException", tr("The request is not JSON: {error}", error=error)) from None
    if not isinstance(request, dict):
        raise Refusal("SerializationException", tr("The request is not a JSON object."))
    level: list[Any] = [request]
    for _ in range(MAX_DEPTH):
        level = _next_level(level)
        if not level:
            return request
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("RequestTooDeep", tr("The request is nested past the limit of {levels} levels.", levels=MAX_DEPTH))


def _next_level(containers: list[Any]) -> list[Any]:
    inside = []
    for container in containers:
        items = container.values() if type(container) is dict else container
        inside += [item for item in items if type(item) in (dict, list)]
    return inside


def _share_long_text(node: Json) -> Json:
    """Every turn sends the whole history again; the log keeps one copy of each image and long text."""
    for name, value in node.items():
        if type(value) is str and len(value) > LONG_TEXT:
            node[name] = sys.intern(value)
    return node

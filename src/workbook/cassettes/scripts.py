"""Scripted replies: the few lines of YAML that say what the stand-in for a model answers.

docs/adding-a-lesson.md describes them. `workbook refresh` turns a lesson's script into its cassette.
"""

import base64
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from workbook.wire import transcript
from workbook.wire.differences import canonical
from workbook.wire.exchange import Call, Exchange, Source
from workbook.wire.protocols import PROTOCOLS, Json, ToolCall, Turn, Usage
lazy from workbook.cassettes import script_file

USUAL_STATUS = {
    "AccessDeniedException": 403,
    "ResourceNotFoundException": 404,
    "ModelTimeoutException": 408,
    "ModelErrorException": 424,
    "ThrottlingException": 429,
    "ModelNotReadyException": 429,
    "InternalServerException": 500,
    "ServiceUnavailableException": 503,
}


class Position(NamedTuple):
    """How far a conversation has come."""

    words: str
    """The user's latest."""
    replies: int
    """How many have followed those words."""
    results: str
    """The tool results of the last turn."""


def load(path: Path) -> list[Json]:
    return script_file.read(path) if path.exists() else []


def position(call: Call | Exchange) -> Position:
    parts = transcript.parts(PROTOCOLS[call.api].history(call.request))
    asked = [part for part in parts if part.role == "user" and part.kind == "text"]
    latest = asked[-1].message if asked else -1
    words = [part.text for part in asked if part.message == latest]
    replies = 0
    results: list[str] = []
    previous_role = ""
    for part in parts:
        if part.message < latest:
            continue
        if part.role == "assistant" and previous_role != "assistant":
            replies += 1
            results = []
        if part.kind == "result":
            results.append(part.text)
        previous_role = part.role
    return Position("\n".join(words), replies, "\n".join(results))


def find(rules: list[Json], call: Call) -> Json | None:
    """The turn that is due, from the first rule that fits the request and has one."""
    now = position(call)
    whole = canonical(call.request)
    texts = {"ask": now.words, "system": _system_prompt(call), "model": call.model, "api": call.api, "has": whole}
    for rule in rules:
        fits = all(_all_in(rule.get(name), text) for name, text in texts.items())
        ruled_out = any(cue in whole for cue in as_list(rule.get("lacks")))
        if fits and not ruled_out and now.replies < len(rule["turns"]):
            turn = rule["turns"][now.replies]
            if agrees_with_results(turn, now):
                return turn
    return None


def agrees_with_results(turn: Json, now: Position) -> bool:
    return _all_in(turn.get("after"), now.results)


def _system_prompt(call: Call) -> str:
    history = PROTOCOLS[call.api].history(call.request)
    messages = [message for message in history if message.get("role") == "system"]
    return canonical([call.request.get("system"), call.request.get("instructions"), messages])


def _all_in(cues: str | list[str] | None, text: str) -> bool:
    return all(cue in text for cue in as_list(cues))


def as_list(value: Any) -> list[Any]:
    """Where a script allows a list, one item may stand alone."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def takes_of(turn: Json) -> list[Json]:
    return turn.get("takes", [turn])


def answer(turn: Json, call: Call, take: int = 0) -> Exchange:
    """The exchange in which a scripted turn answers a call, in the call's own format."""
    takes = takes_of(turn)
    turn = takes[take % len(takes)]
    exchange = Exchange(call.api, call.model, call.request, Source("scripted"), 200)
    if "error" in turn:
        error = turn["error"]
        exchange.error_type = error.get("type", "ValidationException")
        exchange.status = error.get("status", USUAL_STATUS.get(exchange.error_type, 400))
        detail = {"message": error["message"]}
        exchange.body = {"error": detail} if call.api in ("chat", "responses") else detail
    elif "events" in turn:
        exchange.events = turn["events"]
    elif "response" in turn:
        exchange.body = turn["response"]
    else:
        reply = Turn(str(turn.get("say", "")), turn.get("think", ""), _tool_calls(turn, call), turn.get("stop", ""))
        exchange.body = PROTOCOLS[call.api].compose(reply, call.model, _usage(reply, call))
    return exchange


def _usage(reply: Turn, call: Call) -> Usage:
    calls = "".join(canonical([each.name, each.arguments]) for each in reply.calls)
    output = transcript.tokens(reply.say + reply.think + calls)
    return Usage(transcript.estimate_input(call.api, call.request), output)


def calls_in(turn: Json) -> list[tuple[str, Any]]:
    """Each tool's name, with its arguments."""
    return [item for calls in as_list(turn.get("call")) for item in calls.items()]


def _tool_calls(turn: Json, call: Call) -> list[ToolCall]:
    calls = calls_in(turn)
    # Ids depend on the place in the conversation and not on the tools' wording, so a refresh keeps them.
    place = canonical([position(call).words, len(PROTOCOLS[call.api].history(call.request)), calls])
    ids = turn.get("ids") or [_id(call.api, f"{place}{number}") for number in range(len(calls))]
    return [
        ToolCall(id_, name, {} if arguments is None else arguments)
        for id_, (name, arguments) in zip(ids, calls, strict=True)
    ]


def _id(api: str, seed: str) -> str:
    digest = sha256(seed.encode(errors="replace")).digest()
    if api == "converse":
        return "tooluse_" + base64.b64encode(digest, b"aZ").decode()[:22]
    prefix = "toolu" if api.startswith("invoke") else "call"
    return f"{prefix}_{digest.hex()[:16]}"

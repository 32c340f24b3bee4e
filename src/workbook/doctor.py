"""`workbook doctor`: checks the set-up, and turns each failure into its fix.

People are asked to send the report on, so all of it goes through `anonymous`.
"""

import re
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import requires, version
from typing import Any

lazy from botocore.config import Config
lazy from strands.models import BedrockModel

from workbook import course
from workbook.cassettes import file
from workbook.errors import WorkbookError
from workbook.gateway.advice import explained
from workbook.gateway.deadline import within
from workbook.language import tr
from workbook.redaction import anonymous
from workbook.views.base import View, clipped, note
from workbook.wire.exchange import BROKE_OFF, Exchange, Refusal
from workbook.wire.protocols import PROTOCOLS, Json

SECONDS = {"live": 30, "local": 120}
"""How long a check may take in all. A local server may have to load its model first."""
# English: it goes to the model.
QUESTION = "How many seats does room B have? Call the seats tool. If you have no such tool, say NO TOOL."
# English: it goes to the model.
TOOL: Any = {
    "name": "seats",
    "description": "Get the number of seats in a meeting room.",
    "inputSchema": {"json": {"type": "object", "properties": {"room": {"type": "string"}}, "required": ["room"]}},
}
CANNOT_CALL = re.compile(r"tool|function|seats\s*[(\"']|[{<]", re.IGNORECASE)
"""In words that came in place of a call: the model says that it has no tool, or its call has come out as text."""


@dataclass(frozen=True, repr=False)
class Report(View):
    ok: bool = True


@dataclass(frozen=True)
class Finding:
    note: View
    ok: bool = True


class Doubt(Refusal):
    """A sign of trouble that is not proof of it. It is shown with its fix, and the doctor still passes."""


def report(mode: str, model_id: str, wire: Sequence[Exchange], identity: Callable[[], str] | None = None) -> Report:
    """Check a lesson that is running.

    Args:
        mode: "replay", "live" or "local". Replay makes no call.
        model_id: The model to call.
        wire: The lesson's log, which shows where the reply came from.
        identity: Says where the AWS identity came from.
    """
    findings = [_finding(tr("SDKs"), _versions, mode), _finding(tr("Cassettes"), _cassettes, mode)]
    if identity:
        findings.append(_finding(tr("Identity"), lambda: within(SECONDS["live"], identity), mode))
    if mode != "replay":
        findings.append(_finding(tr("Model"), lambda: _model(mode, model_id, wire), mode))
    return Report(
        text="\n".join(finding.note.text for finding in findings),
        html="".join(finding.note.html for finding in findings),
        ok=all(finding.ok for finding in findings),
    )


def _finding(subject: str, check: Callable[[], str], mode: str) -> Finding:
    """The verdicts are the same in every language, so their column lines up in any font."""
    try:
        words = tr("{subject}: {found}", subject=subject, found=check())
        return Finding(note(anonymous(f"ok    {words}"), tone="good"))
    except Exception as error:
        words = anonymous(explained(_failure(error), mode))
        if isinstance(error, Doubt):
            return Finding(note(f"warn  {subject}", tone="warn", verbatim=words))
        return Finding(note(f"FAIL  {subject}", tone="bad", verbatim=words), ok=False)


def _failure(error: Exception) -> str:
    """An error in the form that the advice knows."""
    if isinstance(error, WorkbookError):
        return str(error)
    if isinstance(error, Refusal):
        return f"{error.error_type}: {error}"
    match getattr(error, "response", None):
        case {"Error": {"Code": code, "Message": message}, "ResponseMetadata": {"HTTPStatusCode": status}}:
            return f"HTTP {status} {code}: {message}"
    return f"{type(error).__name__}: {error}"


def _versions() -> str:
    for requirement in requires("bedrock-tools-workbook") or []:
        pin = re.fullmatch(r"([\w.-]+)(?:\[.*\])?==([\w.]+)", requirement)
        if not pin:
            continue
        name, wanted = pin.groups()
        if version(name) != wanted:
            raise WorkbookError(
                tr(
                    "{name} is {installed}, and the cassettes were made with {wanted}.\n"
                    "Fix: run `uv sync`, or `pip install {name}=={wanted}`.",
                    name=name,
                    installed=version(name),
                    wanted=wanted,
                )
            )
    return tr("the versions that the cassettes were made with")


def _cassettes() -> str:
    for number in course.notebooks():
        file.load(course.cassette(number))
    return tr("every lesson has one that can be read")


def _model(mode: str, model_id: str, wire: Sequence[Exchange]) -> str:
    """One call proves the credentials, the region, the quota and the model. Strands builds it, as in a lesson."""
    seconds = SECONDS[mode]
    config = Config(retries={"total_max_attempts": 1}, read_timeout=seconds + 5)
    model = BedrockModel(model_id=model_id, boto_client_config=config)
    request = model.format_request([{"role": "user", "content": [{"text": QUESTION}]}], [TOOL])

    print(
        anonymous(tr("Waiting up to {seconds} seconds for {model_id} to reply.", seconds=seconds, model_id=model_id)),
        file=sys.stderr,
        flush=True,
    )
    given_up = threading.Event()
    try:
        events = within(seconds, lambda: _events(model.client.converse_stream(**request), given_up))
    finally:
        given_up.set()
    _expect_call(events)
    return tr("it called a tool, {source}", source=wire[-1].source)


def _events(response: Json, given_up: threading.Event) -> list[Json]:
    content_type = response["ResponseMetadata"]["HTTPHeaders"].get("content-type", "")
    events = []
    with closing(response["stream"]) as stream:  # Hanging up stops a model that will not stop by itself.
        if "eventstream" not in content_type:
            raise Refusal(
                "UnreadableReply",
                tr("The reply is {content_type}, and not a model's stream.", content_type=content_type),
            )
        for event in stream:
            if given_up.is_set():
                break
            events.append(event)
    return events


def _expect_call(events: list[Json]) -> None:
    converse = PROTOCOLS["converse"]
    if not converse.finished(events):
        raise Refusal(BROKE_OFF, tr("The stream ended unfinished, after {count} events.", count=len(events)))
    blocks = converse.assemble(events)["output"]["message"]["content"]

    calls = [block["toolUse"] for block in blocks if "toolUse" in block]
    for call in calls:
        if call.get("name") != TOOL["name"] or not isinstance(call.get("input"), dict):
            raise Refusal(
                "MalformedToolCall", tr("The model was offered `seats`, and wrote {call}", call=clipped(str(call), 300))
            )
    if calls:
        return

    words = "".join(block.get("text", "") for block in blocks).strip()
    if not words:
        raise Refusal("NoToolCall", tr("The model was asked to call a tool, and its reply is empty."))
    problem = Refusal if CANNOT_CALL.search(words) else Doubt
    raise problem(
        "NoToolCall", tr("The model was asked to call a tool, and only said: {words}", words=clipped(words, 300))
    )

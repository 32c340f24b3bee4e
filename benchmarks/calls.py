"""One call: replayed, beside vcrpy; and live, beside the SDK on its own."""

import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

import boto3
import openai
import vcr
from botocore.awsrequest import AWSResponse
from strands import Agent
from strands.models import BedrockModel

import workbook
from benchmarks.timing import seconds
from tests.support import MODEL, cassette_of, scripted, user
from tests.support.upstream import EVENT_STREAM, Upstream, frames
from workbook.kernel.environment import changed
from workbook.kernel.shortcut import Body
from workbook.samples.rooms import SYSTEM
from workbook.wire.exchange import Exchange
from workbook.wire.protocols import PROTOCOLS

SIZES = (15, 100, 1000)
"""A lesson has about 15 entries."""
SAMPLES = 200
ANSWER = {"say": "Room B is free from ten until eleven, and it holds eight people. Shall I draft the booking? " * 2}


def prompt(n: int) -> str:
    return f"Question {n}. " + "Is there a room for six tomorrow morning? " * 30


def caller(sdk: str, stream: bool) -> Callable[[int], object]:
    if sdk == "openai":
        create = openai.OpenAI(api_key="none").chat.completions.create
        return lambda n: list(create(model="m", messages=[{"role": "user", "content": prompt(n)}], stream=stream))
    if sdk == "Agent":
        model = BedrockModel(model_id=MODEL, streaming=stream)
        return lambda n: Agent(model=model, system_prompt=SYSTEM, callback_handler=None)(prompt(n))
    client = boto3.Session().client("bedrock-runtime")
    if stream:
        return lambda n: list(client.converse_stream(modelId=MODEL, messages=[user(prompt(n))])["stream"])
    return lambda n: client.converse(modelId=MODEL, messages=[user(prompt(n))])


def replay() -> Iterator[dict[str, Any]]:
    for sdk in ("boto3", "openai", "Agent"):
        for stream in (False, True):
            with tempfile.TemporaryDirectory() as folder, Upstream() as upstream:
                yield {"call": f"{sdk} streamed" if stream else sdk} | _both_players(
                    sdk, stream, Path(folder), upstream
                )


def _both_players(sdk: str, stream: bool, folder: Path, upstream: Upstream) -> dict[str, str]:
    """Both replay the same requests and replies, which vcrpy records from a loopback server."""
    api, exchanges = "chat" if sdk == "openai" else "converse", list[Exchange]()
    protocol = PROTOCOLS[api]

    def answer(request: Any) -> Any:
        exchanges.append(scripted(request.json, ANSWER, api, request.json.get("model", MODEL)))
        if not stream:
            return 200, {}, exchanges[-1].response
        body = b"".join(protocol.encode(protocol.split(exchanges[-1].response)))
        return 200, {"content-type": protocol.STREAM_TYPE}, body

    upstream.answer = answer
    direct = {"AWS_ENDPOINT_URL_BEDROCK_RUNTIME": upstream.url, "OPENAI_BASE_URL": f"{upstream.url}/v1"}
    player, row = vcr.VCR(match_on=["method", "uri", "body"]), {}
    for size in SIZES:
        tape = str(folder / f"{size}.yaml")
        picks = random.Random(size).choices(range(size), k=SAMPLES)
        with changed(direct), player.use_cassette(tape, record_mode="all", match_on=["method"]):
            exchanges.clear()
            call = caller(sdk, stream)
            for n in range(size):
                call(n)
        with changed(direct), player.use_cassette(tape, record_mode="none", allow_playback_repeats=True):
            theirs = _median_ms(caller(sdk, stream), picks)
        with workbook.start("bench", cassette=cassette_of(folder, *exchanges)):
            ours = _median_ms(caller(sdk, stream), picks)
        row[f"{size} entries: ours / vcrpy, ms"] = f"{ours:.2f} / {theirs:.2f} = {theirs / ours:.1f}x"
    return row


def sdk_alone() -> Iterator[dict[str, Any]]:
    """The least that any player could take: boto3 builds and signs the request, and parses a reply that is ready."""
    body = json.dumps(scripted({"messages": [user(prompt(0))]}, ANSWER, "converse", MODEL).response).encode()
    client = boto3.Session().client("bedrock-runtime", endpoint_url="http://127.0.0.1:9")
    client.meta.events.register("before-send", lambda request, **_: AWSResponse(request.url, 200, {}, Body(body)))
    least = _median_ms(lambda n: client.converse(modelId=MODEL, messages=[user(prompt(n))]), list(range(SAMPLES)))
    yield {"call": "boto3, with nothing behind it", "ms": f"{least:.2f}"}


def _median_ms(call: Callable[[int], object], picks: list[int]) -> float:
    return 1000 * median(seconds(lambda n=n: call(n)) for n in picks)


def live() -> Iterator[dict[str, Any]]:
    def slowly() -> Iterator[bytes]:
        for chunk in frames("first", "second"):
            yield chunk
            time.sleep(0.001)

    def first_token(client: Any, messages: list[Any]) -> float:
        began = time.perf_counter()
        events = client.converse_stream(modelId=MODEL, messages=messages)["stream"]
        return [time.perf_counter() - began for event in events if "contentBlockDelta" in event][0]

    with Upstream() as upstream, Upstream() as twin, changed({"AWS_ENDPOINT_URL_BEDROCK_RUNTIME": upstream.url}):
        upstream.answer = twin.answer = lambda request: (200, {"content-type": EVENT_STREAM}, slowly())
        direct = boto3.Session().client("bedrock-runtime", endpoint_url=twin.url)
        with workbook.start("bench", mode="live"):
            through = boto3.Session().client("bedrock-runtime")
            for size in (1, 100):
                messages = [user(prompt(n)) for n in range(size)]
                pairs = [(first_token(direct, messages), first_token(through, messages)) for _ in range(100)]
                alone, ours = (1000 * median(column) for column in zip(*pairs, strict=True))
                yield {"messages": size, "direct, ms": f"{alone:.1f}", "added, ms": f"{ours - alone:.1f}"}

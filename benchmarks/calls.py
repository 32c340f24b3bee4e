"""One call: replayed, beside vcrpy; and live, beside the SDK on its own."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import boto3
import httpx2
import openai
import vcr
from botocore.awsrequest import AWSResponse
from strands import Agent
from strands.models import BedrockModel

import workbook
from benchmarks.timing import seconds
from tests.support import MODEL, cassette_of, scripted, user
from tests.support.upstream import EVENT_STREAM, Upstream, frames
from workbook.gateway.outgoing import Outgoing, outgoing
from workbook.kernel.environment import changed
from workbook.kernel.shortcut import Body
from workbook.samples.rooms import SYSTEM
from workbook.wire.exchange import Exchange, Reply
from workbook.wire.protocols import PROTOCOLS

SIZES = (15, 100, 1000)
"""A lesson has about 15 entries."""
SAMPLES = 200
ROUNDS = 10
ANSWER = {"say": "Room B is free from ten until eleven, and it holds eight people. Shall I draft the booking? " * 2}


def prompt(n: int) -> str:
    return f"Question {n}. " + "Is there a room for six tomorrow morning? " * 30


def caller(sdk: str, stream: bool, ready: Outgoing | None = None) -> Callable[[int], object]:
    """With `ready`, nothing is behind the SDK: it builds its request, and reads that reply."""
    if sdk == "openai":
        create = openai.OpenAI(api_key="none", http_client=ready and _http_client(ready)).chat.completions.create
        return lambda n: list(create(model="m", messages=[{"role": "user", "content": prompt(n)}], stream=stream))
    if sdk == "Agent":
        model = BedrockModel(model_id=MODEL, streaming=stream)
        _answer_with(ready, model.client)
        return lambda n: Agent(model=model, system_prompt=SYSTEM, callback_handler=None)(prompt(n))
    client = boto3.Session().client("bedrock-runtime")
    _answer_with(ready, client)
    if stream:
        return lambda n: list(client.converse_stream(modelId=MODEL, messages=[user(prompt(n))])["stream"])
    return lambda n: client.converse(modelId=MODEL, messages=[user(prompt(n))])


def _answer_with(ready: Outgoing | None, client: Any) -> None:
    if ready:
        client.meta.events.register("before-send", lambda **_: AWSResponse("", 200, ready.headers, Body(ready.body)))


def _http_client(ready: Outgoing) -> httpx2.Client:
    transport = httpx2.MockTransport(lambda _: httpx2.Response(200, headers=ready.headers, content=ready.body))
    return httpx2.Client(transport=transport)


def replay() -> Iterator[dict[str, Any]]:
    for sdk in ("boto3", "openai", "Agent"):
        for stream in (False, True):
            for size in SIZES:
                with tempfile.TemporaryDirectory() as folder, Upstream() as upstream:
                    ours, theirs, alone = _three_ways(sdk, stream, size, Path(folder), upstream)
                row = {"ours, ms": ours, "vcrpy, ms": theirs, "SDK alone, ms": alone}
                row |= {"times faster": theirs / ours, "at best": theirs / alone}
                call = f"{sdk} streamed" if stream else sdk
                yield {"call": call, "entries": size} | {name: f"{value:.2f}" for name, value in row.items()}


def _three_ways(sdk: str, stream: bool, size: int, folder: Path, upstream: Upstream) -> list[float]:
    """Both players replay the same requests and replies, which vcrpy records from a loopback server."""
    api, exchanges = "chat" if sdk == "openai" else "converse", list[Exchange]()

    def reply_to(exchange: Exchange) -> Outgoing:
        events = PROTOCOLS[api].split(exchange.response) if stream else None
        return outgoing(api, Reply(exchange.source, exchange.response, events))

    def answer(request: Any) -> Any:
        exchanges.append(scripted(request.json, ANSWER, api, request.json.get("model", MODEL)))
        sent = reply_to(exchanges[-1])
        return 200, {"content-type": sent.headers["content-type"]}, sent.body

    upstream.answer = answer
    direct = {"AWS_ENDPOINT_URL_BEDROCK_RUNTIME": upstream.url, "OPENAI_BASE_URL": f"{upstream.url}/v1"}
    player, tape = vcr.VCR(match_on=["method", "uri", "body"]), str(folder / "tape.yaml")
    with changed(direct), player.use_cassette(tape, record_mode="all", match_on=["method"]):
        call = caller(sdk, stream)
        for n in range(size):
            call(n)
    cassette, chance = cassette_of(folder, *exchanges), random.Random(size)
    ours, theirs, alone = list[float](), list[float](), list[float]()
    for _ in range(ROUNDS):  # In turns, so that a busy moment falls on all alike.
        picks = chance.choices(range(size), k=SAMPLES // ROUNDS)
        with workbook.start("bench", cassette=cassette):
            ours += _times(caller(sdk, stream), picks)
        with changed(direct), player.use_cassette(tape, record_mode="none", allow_playback_repeats=True):
            theirs += _times(caller(sdk, stream), picks)
        with changed(direct):
            alone += _times(caller(sdk, stream, reply_to(exchanges[0])), picks)
    return [1000 * median(times) for times in (ours, theirs, alone)]


def _times(call: Callable[[int], object], picks: list[int]) -> list[float]:
    return [seconds(partial(call, n)) for n in picks]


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

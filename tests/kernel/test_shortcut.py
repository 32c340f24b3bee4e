"""The SDKs get the same from the gateway without HTTP as with it."""

import asyncio
import io
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import openai
import pytest
from botocore.exceptions import ClientError

import workbook
from tests.support import MODEL, ask, bedrock, cassette_of, scripted, user
from tests.support.notebook import ASK
from workbook.cassettes import file
from workbook.gateway.server import Handler
from workbook.kernel.shortcut import Shortcut

DENIED = {"error": {"type": "AccessDeniedException", "message": "拒否しました"}}
CHAT = {"model": "m", "messages": [{"role": "user", "content": "こんにちは"}]}
FAILURES = ("the scripted error", "a miss")


def through_boto3():
    client, request = bedrock(), {"modelId": MODEL, "messages": [user("こんにちは")]}
    got = [client.converse(**request), list(client.converse_stream(**request)["stream"])]
    for _ in FAILURES:
        with pytest.raises(ClientError) as raised:
            client.converse(**request)
        got.append(raised.value.response)
    return got


def through_openai():
    create = openai.OpenAI().chat.completions.create
    got = [create(**CHAT), list(create(**CHAT, stream=True))]
    for _ in FAILURES:
        with pytest.raises(openai.APIStatusError) as raised:
            create(**CHAT)
        got.append((repr(raised.value), dict(raised.value.response.headers)))
    return got


def through_async_openai():
    async def calls():
        async with openai.AsyncOpenAI() as client:
            create = client.chat.completions.create
            got = [await create(**CHAT), [chunk async for chunk in await create(**CHAT, stream=True)]]
            for _ in FAILURES:
                with pytest.raises(openai.APIStatusError) as raised:
                    await create(**CHAT)
                got.append((repr(raised.value), dict(raised.value.response.headers)))
        return got

    return asyncio.run(calls())


@pytest.mark.parametrize("calls", [through_boto3, through_openai, through_async_openai])
def test_replies_errors_and_the_log_are_as_over_http(monkeypatch, calls):
    def all_kinds_of_reply():
        lesson = workbook.start("mine")
        lesson.script("はい。", "Streamed.", DENIED)
        return calls(), [exchange.request for exchange in lesson.wire]

    with monkeypatch.context() as without_http:
        without_http.delattr(Handler, "do_POST")
        direct = all_kinds_of_reply()
    monkeypatch.setattr(Shortcut, "_answer", lambda *_: None)
    assert all_kinds_of_reply() == direct


def test_a_clients_own_hooks_and_transport_still_run():
    workbook.start("mine").script("From the gateway.")
    seen = []
    hooked = httpx2.Client(event_hooks={"response": [lambda response: seen.append(response.status_code)]})
    openai.OpenAI(http_client=hooked).chat.completions.create(**CHAT)
    assert seen == [200]
    mocked = httpx2.Client(transport=httpx2.MockTransport(lambda _: httpx2.Response(200, json={"id": "mine"})))
    assert openai.OpenAI(http_client=mocked).chat.completions.create(**CHAT).id == "mine"


def test_a_loop_of_async_calls_lets_other_tasks_run():
    lesson = workbook.start("mine")
    lesson.script(*["Again."] * 50)

    async def cancelled_after_a_few():
        async def calls():
            while True:
                await client.chat.completions.create(**CHAT)

        async with openai.AsyncOpenAI() as client:
            task = asyncio.create_task(calls())
            while len(lesson.wire) < 3 and not task.done():
                await asyncio.sleep(0)
            task.cancel()

    asyncio.run(cancelled_after_a_few())
    assert len(lesson.wire) == 3


def test_a_function_in_a_script_runs_once_and_not_in_the_callers_thread():
    """It may take any time, and the caller's thread may have an event loop to run."""
    lesson, threads = workbook.start("mine"), []
    lesson.script(lambda request: threads.append(threading.current_thread()) or "First.", "Second.")
    assert [ask(), ask()] == ["First.", "Second."]
    assert len(threads) == 1 and threads[0] is not threading.current_thread()
    assert len(lesson.wire) == 2


def test_a_recording_is_not_written_in_the_thread_that_interrupt_stops(monkeypatch, tmp_path):
    threads, save = [], file.save
    monkeypatch.setattr(file, "save", lambda *given: threads.append(threading.current_thread()) or save(*given))
    workbook.start("mine", record=True, cassette=tmp_path / "mine.json").script("Kept.")
    ask()
    assert threads and threading.current_thread() not in threads


def test_a_played_turn_is_logged_once_and_uses_up_no_take(notebook, tmp_path):
    takes = [scripted({"messages": [user("Hi")]}, {"say": words}) for words in ("One.", "Two.", "Three.")]
    notebook(f"import workbook; lesson = workbook.start('mine', cassette={str(cassette_of(tmp_path, *takes))!r}){ASK}")
    assert "['One.', 'Two.', 'Three.', 'Mine.']" in notebook("[ask('Hi') for _ in range(4)]", ["Mine."])
    assert notebook("ask('Hi'), len(lesson.wire)") == "('One.', 5)"


def test_calls_at_the_same_time_do_not_wait_for_each_other():
    together = threading.Barrier(8, timeout=60)
    workbook.start("mine").script(*[lambda request: str(together.wait())] * 8)
    client = bedrock()
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: client.converse(modelId=MODEL, messages=[user("Hi")]), range(8)))
    assert len({str(reply["output"]) for reply in replies}) == 8


@pytest.mark.parametrize("kind", [bytes, io.BytesIO])
def test_invoke_model_takes_any_body_and_gives_a_real_connection(kind):
    workbook.start("mine").script("Read.")
    body = json.dumps({"max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}).encode()
    reply = bedrock().invoke_model(modelId=MODEL, body=kind(body))["body"]
    reply.set_socket_timeout(60)
    assert b"Read." in reply.read()


def test_a_thread_that_outlives_the_main_one_is_answered():
    script = """
import threading, boto3, workbook
workbook.start("mine").script("Early.", "Late.")
client = boto3.client("bedrock-runtime")
ask = lambda: print(client.converse(modelId="m", messages=[{"role": "user", "content": [{"text": "Hi"}]}])["output"])
ask()
threading.Thread(target=lambda: (threading.main_thread().join(), ask())).start()
"""
    assert "Late." in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout

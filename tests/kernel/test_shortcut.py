"""boto3 gets the same from the gateway without HTTP as with it."""

import io
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from botocore.exceptions import ClientError

import workbook
from tests.support import MODEL, ask, bedrock, user
from workbook.gateway.server import Handler
from workbook.kernel.shortcut import Shortcut

DENIED = {"error": {"type": "AccessDeniedException", "message": "拒否しました"}}


def all_kinds_of_reply():
    lesson = workbook.start("mine")
    client, request = bedrock(), {"modelId": MODEL, "messages": [user("こんにちは")]}
    lesson.script("はい。", "Streamed.", DENIED)
    got = [client.converse(**request), list(client.converse_stream(**request)["stream"])]
    for _ in ("the scripted error", "a miss"):
        with pytest.raises(ClientError) as raised:
            client.converse(**request)
        got.append(raised.value.response)
    return got, [exchange.request for exchange in lesson.wire]


def test_replies_errors_and_the_log_are_as_over_http(monkeypatch):
    with monkeypatch.context() as without_http:
        without_http.delattr(Handler, "do_POST")
        direct = all_kinds_of_reply()
    monkeypatch.setattr(Shortcut, "takes", lambda *_: False)
    assert all_kinds_of_reply() == direct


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


def test_no_thread_is_left_when_the_lesson_is_closed():
    with workbook.start("mine") as lesson:
        lesson.script("Hello.")
        before = set(threading.enumerate())
        ask("Hi")
        (worker,) = set(threading.enumerate()) - before
    worker.join(60)
    assert not worker.is_alive()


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

"""Outside live mode nothing reaches the account, however `start` went."""

import os
import subprocess
import sys

import boto3
import pytest
from botocore.exceptions import ClientError

import workbook
from tests.support import ask, bedrock, environment
from tests.support.upstream import Upstream
from workbook import WorkbookError
from workbook.kernel import session


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize(
    "arguments, words",
    [
        ({"name": "99"}, "no lesson '99'. The lessons are 00, 01"),
        ({"name": "01", "mode": "offline"}, "replay, live or local"),
        ({"name": "own", "cassette": "absent.json"}, "absent.json is missing"),
        ({"name": "01", "mdoe": "replay"}, "mdoe"),
    ],
)
def test_a_bad_start_names_its_cause_and_leaves_the_process_shut(upstream, arguments, words, running):
    before = environment()
    if running:
        workbook.start("01", mode="live")
    with pytest.raises((WorkbookError, TypeError), match=words):
        workbook.start(**arguments)
    with pytest.raises(ClientError, match="NotStarted"):
        ask()
    assert not upstream.requests
    with workbook.start("01", mode="live"):
        assert ask() == "Hello."
    assert environment() == before


@pytest.mark.parametrize("mode", ["replay", "local"])
def test_no_boto3_call_leaves_even_from_an_earlier_session(upstream, monkeypatch, mode):
    earlier = boto3.Session()
    s3, agents = earlier.client("s3"), earlier.client("bedrock-agent-runtime")
    workbook.start("01", mode=mode)
    for call in (s3.list_buckets, agents.list_sessions, earlier.client("sts").get_caller_identity):
        with pytest.raises(WorkbookError, match="no call goes to AWS"):
            call()


def test_a_client_made_before_the_start_goes_through_the_gateway(upstream):
    client = bedrock()
    workbook.start("01")
    with pytest.raises(ClientError, match="CassetteMiss"):
        ask(client=client)
    lesson = workbook.start("01", mode="live")
    assert ask(client=client) == "Hello." and lesson.cost.calls == len(upstream.requests) == 1


def test_a_stand_in_of_the_learners_own_is_reached():
    workbook.start("01")
    with Upstream() as own:
        assert ask(client=bedrock(endpoint_url=own.url)) == "Hello."


def test_a_subprocess_and_other_clients_are_pointed_at_the_gateway():
    workbook.start("01")
    for name in ("ANTHROPIC_BEDROCK_BASE_URL", "AWS_BEDROCK_RUNTIME_ENDPOINT"):
        assert os.environ[name] == os.environ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME"]
    code = "import boto3; client = boto3.client('bedrock'); assert '127.0.0.1' in client.meta.endpoint_url"
    done = subprocess.run([sys.executable, "-c", f"{code}; client.list_guardrails()"], capture_output=True, text=True)
    assert "NoAccount" in done.stderr


def test_a_sealed_session_replays_whatever_is_asked_for(upstream, monkeypatch):
    monkeypatch.setenv("WORKBOOK_MODE", "live")
    session.seal()
    for arguments in ({}, {"mode": "live"}, {"mode": "local", "record": True}):
        with workbook.start("01", **arguments), pytest.raises(ClientError, match="CassetteMiss"):
            ask()
        with pytest.raises(ClientError, match="NotStarted"):
            ask()
    assert not upstream.requests


def test_a_script_gets_its_environment_back_after_a_failed_second_start():
    before = environment()
    with workbook.start("01"), pytest.raises(WorkbookError):
        workbook.start("99")
    assert environment() == before


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Only a fork inherits connections.")
@pytest.mark.parametrize("mode, by_the_parent", [("local", "1"), ("replay", "0")])
def test_a_forked_worker_has_its_own_connection_to_its_parents_gateway(upstream, mode, by_the_parent):
    script = """
import multiprocessing, sys, workbook, boto3
lesson = workbook.start("mine", mode=sys.argv[1])
lesson.script("One.", "Two.")
connections = []
sys.addaudithook(lambda event, details: connections.append(details) if event == "socket.connect" else None)
def ask():
    connections.clear()
    boto3.client("bedrock-runtime").converse(modelId="m", messages=[{"role": "user", "content": [{"text": "Hi"}]}])
    print(len(connections), flush=True)
ask()
worker = multiprocessing.get_context("fork").Process(target=ask)
worker.start()
worker.join()
print(len(lesson.wire))
"""
    done = subprocess.run([sys.executable, "-c", script, mode], capture_output=True, text=True)
    assert done.stdout.split() == [by_the_parent, "1", "2"], done.stderr


WORKERS = """
from concurrent.futures import ProcessPoolExecutor
import boto3, workbook

def ask():
    messages = [{"role": "user", "content": [{"text": "Hi"}]}]
    reply = boto3.client("bedrock-runtime").converse(modelId="m", messages=messages)
    return reply["output"]["message"]["content"][0]["text"]

def in_a_worker(function):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function).result()

if __name__ == "__main__":
    %s
    with workbook.start("mine") as lesson:
        lesson.script("Scripted.")
        print(in_a_worker(ask))
    print(in_a_worker(ask))
"""


@pytest.mark.parametrize("before_the_start", ["in_a_worker(int)", "pass"])
def test_a_new_worker_has_the_mode_of_the_moment(upstream, tmp_path, before_the_start):
    (script := tmp_path / "workers.py").write_text(WORKERS % before_the_start, "utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.stdout.split() == ["Scripted.", "Hello."], done.stderr
    assert len(upstream.requests) == 1

"""Who may call the gateway, and how much they may send."""

import json
import os
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import urllib3
from botocore.exceptions import ClientError

import workbook
from tests.support import ask, user
from workbook.gateway import server


def post(url, body):
    return urllib3.PoolManager().request("POST", url, body=body, retries=False)


def test_a_caller_without_the_secret_gets_nothing_and_spends_nothing(upstream):
    lesson = workbook.start("01", mode="live")
    url = urlsplit(os.environ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME"])
    secret = url.path.split("/")[1]
    assert url.hostname == "127.0.0.1"
    for prefix in ["", "/bedrock-runtime", "//bedrock-runtime", f"/{secret[:-1]}/bedrock-runtime", f"/x/{secret}"]:
        response = post(f"http://{url.netloc}{prefix}/model/m/converse", json.dumps({"messages": [user("Hi")]}))
        assert response.status == 403 and secret not in response.data.decode()
    assert not upstream.requests and not lesson.wire


@pytest.mark.parametrize(
    "body, words",
    [
        ("{", "not JSON"),
        ("[]", "not a JSON object"),
        ('{"a":' * 101 + "1" + "}" * 101, "limit of 100 levels"),
        ('{"a":' + "[" * 100_000, "limit of 100 levels"),
    ],
    ids=["cut short", "a list", "deep", "very deep"],
)
def test_a_bad_body_is_refused_with_its_cause(body, words):
    workbook.start("01")
    response = post(os.environ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME"] + "/model/m/converse", body)
    assert response.status == 400 and words in response.json()["message"]


def test_boto3_is_told_why_a_huge_request_is_refused(monkeypatch):
    monkeypatch.setattr(server, "MAX_BYTES", 2**20)
    workbook.start("01")
    with pytest.raises(ClientError, match="over the limit of 1 MB"):
        ask("x" * 8 * 2**20)


def test_closing_frees_the_port_and_may_be_repeated():
    gateway = server.Server()
    gateway.close()
    gateway.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(gateway.server_address)


FORKS = """
import os, signal, urllib3
from workbook.gateway.server import Server
gateway = Server()
if not os.fork():
    signal.alarm(20)
    gateway.close()
    os._exit(0)
print(os.wait()[1], urllib3.request("POST", gateway.url + "x", timeout=20).status)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_forked_process_that_closes_the_gateway_ends_and_leaves_its_parents_open():
    assert subprocess.check_output([sys.executable, "-c", FORKS], text=True).split() == ["0", "403"]

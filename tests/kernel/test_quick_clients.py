"""A second client reads nothing from disk again, and still gets what its own settings ask for."""

import ssl
import subprocess
import sys

import boto3
import certifi
import openai
from botocore.hooks import EventAliaser, HierarchicalEmitter
from botocore.loaders import JSONFileLoader

import workbook


def counting(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **kwargs: calls.append(args) or original(*args, **kwargs))
    return calls


def test_a_second_boto3_session_reads_no_service_data(monkeypatch):
    workbook.start("01")
    boto3.Session().client("bedrock-runtime")
    read = counting(monkeypatch, JSONFileLoader, "load_file")
    boto3.Session().client("bedrock-runtime")
    assert not read


def test_service_data_of_ones_own_is_still_found(monkeypatch, tmp_path):
    workbook.start("01")
    assert "mine" not in boto3.Session().get_available_services()
    (tmp_path / "mine" / "2027-01-01").mkdir(parents=True)
    (tmp_path / "mine" / "2027-01-01" / "service-2.json").write_text("{}", encoding="utf-8")
    monkeypatch.setenv("AWS_DATA_PATH", str(tmp_path))
    assert "mine" in boto3.Session().get_available_services()


def test_sessions_share_the_names_of_events_but_no_handlers():
    workbook.start("01")
    first, second = boto3.Session().events, boto3.Session().events
    assert first._alias_name_cache is second._alias_name_cache
    first.register("mine.email", lambda **_: "heard")  # botocore's own table renames "email" to "ses".
    assert [answer for _, answer in first.emit("mine.ses")] == ["heard"]
    assert second.emit("mine.ses") == []
    other_table = EventAliaser(HierarchicalEmitter(), {"email": "post"})
    other_table.register("mine.email", lambda **_: "heard")
    assert other_table.emit("mine.post") and not other_table.emit("mine.ses")


def test_certificates_are_read_again_only_when_the_environment_names_others(monkeypatch, tmp_path):
    workbook.start("01")
    openai.AsyncOpenAI()
    read = counting(monkeypatch, ssl.SSLContext, "load_verify_locations")
    openai.AsyncOpenAI(), openai.OpenAI()
    assert not read
    others = tmp_path / "others.pem"
    others.write_text(certifi.contents(), encoding="utf-8")
    monkeypatch.setenv("SSL_CERT_FILE", str(others))
    openai.AsyncOpenAI()
    assert [arguments[1] for arguments in read] == [str(others)]


def test_garbage_is_collected_less_often_only_in_a_notebook(notebook):
    code = "import gc, workbook; workbook.start('01'); print(gc.get_threshold()[0] == 50_000)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
    assert notebook(code).endswith("True")

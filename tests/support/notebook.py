"""A real kernel, driven as JupyterLab drives it."""

import re
import time
from contextlib import contextmanager
from queue import Empty

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

ASK = """
import boto3
def ask(text):
    messages = [{"role": "user", "content": [{"text": text}]}]
    reply = boto3.client("bedrock-runtime").converse(modelId=lesson.model_id, messages=messages)
    return reply["output"]["message"]["content"][0]["text"]
"""


class Notebook:
    def __init__(self, manager, client):
        self._client = client
        self.interrupt = manager.interrupt_kernel
        self.error = None
        """The name of the error that ended the last cell, if one did."""

    def __call__(self, code, types=None, cell_id=None):
        """Runs a cell and returns all that it showed, an error included.

        `types` holds the lines that the learner types, or is a function from what has been shown to the next
        line. A line of None is Interrupt. With no `types`, nobody can be asked.
        """
        shown, lines = [], list(types) if isinstance(types, list) else []
        request = {"code": code, "silent": False, "allow_stdin": types is not None, "stop_on_error": False}
        message = self._client.session.msg("execute_request", request, metadata={"cellId": cell_id})
        self._client.shell_channel.send(message)
        self.error = None
        for kind, content in self._messages(message["header"]["msg_id"]):
            if kind == "input_request":
                assert callable(types) or lines, f"The learner was asked once too often:\n{''.join(shown)}"
                line = types("".join(shown)) if callable(types) else lines.pop(0)
                shown.append(f"{content['prompt']} {line}\n")
                self.interrupt() if line is None else self._client.input(line)
            else:
                self.error = content.get("ename", self.error)
                shown.append(_text(content))
        text = re.sub(r"\x1b\[[0-9;]*m", "", "".join(shown))
        assert not lines, f"The learner was never asked for {lines}:\n{text}"
        return text.removesuffix("\n")

    def _messages(self, cell):
        """The cell's outputs and its requests for a line. A request waits for the outputs sent before it."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                message = self._client.get_iopub_msg(timeout=0.05)
            except Empty:
                if self._client.stdin_channel.msg_ready():
                    yield "input_request", self._client.get_stdin_msg()["content"]
                    deadline = time.monotonic() + 120
                continue
            if message["parent_header"].get("msg_id") != cell:
                continue
            if message["content"].get("execution_state") == "idle":
                return
            if message["msg_type"] in ("stream", "display_data", "execute_result", "error"):
                yield message["msg_type"], message["content"]
        raise TimeoutError("The cell did not end.")


def _text(content):
    if "traceback" in content:
        return "\n".join(content["traceback"]) + "\n"
    return content.get("text") or content["data"].get("text/plain", "") + "\n"


@contextmanager
def running_notebook(folder):
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(cwd=str(folder), extra_arguments=["--log-level=ERROR"])
    client = manager.client()
    client.start_channels()
    try:
        client.wait_for_ready(60)
        yield Notebook(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()

"""Serves SmolLM3-3B over Chat Completions with its published chat template, to record lessons 09 and 10.

llama-server joins a message's text parts before it renders a template, which hides what those lessons show.
This front renders each request as it came and sends the finished prompt to llama-server's /completion. It
does not stream, and it returns the model's text as written: a tool call stays text.

Usage: with llama-server running SmolLM3-3B (docs/local-model.md),

    uv run python tools/published_template.py http://127.0.0.1:8080

and then, in another terminal, with the URL that it prints,

    WORKBOOK_LOCAL_URL=URL WORKBOOK_LOCAL_MODEL="SmolLM3-3B Q8_0 with its published template" \\
        uv run workbook refresh 09 10 --record
"""

import json
import sys
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from jinja2 import TemplateError

from workbook.samples import smollm3

SAMPLING = {"max_tokens": "n_predict", "temperature": "temperature", "top_p": "top_p", "seed": "seed"}
NO_OTHER_FILTERS = {"top_k": 0, "min_p": 0, "top_p": 1}


def complete(llama_url: str, request: dict[str, Any]) -> dict[str, Any]:
    if request.get("stream"):
        raise ValueError("This front does not stream.")
    body = NO_OTHER_FILTERS | {theirs: request[ours] for ours, theirs in SAMPLING.items() if ours in request}
    body["prompt"] = smollm3.render(request["messages"], request.get("tools", []))
    asked = Request(f"{llama_url}/completion", json.dumps(body).encode(), {"content-type": "application/json"})
    with build_opener(ProxyHandler({})).open(asked, timeout=900) as response:
        done = json.load(response)
    given, produced = done["tokens_evaluated"], done["tokens_predicted"]
    message = {"role": "assistant", "content": done["content"]}
    ending = "length" if done["stop_type"] == "limit" else "stop"
    return {
        "id": "chatcmpl-local",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": request["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "usage": {"prompt_tokens": given, "completion_tokens": produced, "total_tokens": given + produced},
    }


def front(llama_url: str) -> HTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            try:
                request = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))))
                status, answer = 200, complete(llama_url.rstrip("/"), request)
            except (OSError, ValueError, KeyError, TypeError, AttributeError, TemplateError) as error:
                status, answer = 502 if isinstance(error, OSError) else 400, {"error": {"message": repr(error)}}
            body = json.dumps(answer).encode()
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    return HTTPServer(("127.0.0.1", 0), Handler)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].startswith("http"):
        sys.exit(__doc__)
    with front(sys.argv[1]) as server, suppress(KeyboardInterrupt):
        print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
        server.serve_forever()

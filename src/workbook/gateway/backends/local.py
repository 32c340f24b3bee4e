"""The local back end: one model on any OpenAI-compatible server.

Chat Completions and Responses are passed on. Converse is translated, by `local_request` on the way out and by
`local_reply` on the way back. Whatever the server sends goes through `local_checks` first.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from urllib.parse import urlsplit

from botocore.awsrequest import AWSRequest

from workbook.errors import WorkbookError
from workbook.gateway.advice import explained
from workbook.gateway.backends import local_checks
from workbook.gateway.backends.local_reply import converse_events
from workbook.gateway.backends.local_request import chat_request
from workbook.gateway.backends.upstream import Upstream
from workbook.gateway.deadline import within
from workbook.language import tr
from workbook.sentences import joined
from workbook.settings import Settings
from workbook.wire.exchange import LOCAL_ENDPOINT, Call, Refusal, Reply, Source
from workbook.wire.protocols import PROTOCOLS, Json

PATHS = {"chat": "/chat/completions", "responses": "/responses"}
READ_TIMEOUT = 900
SECONDS_TO_LIST_MODELS = 15


class Local:
    def __init__(self, settings: Settings) -> None:
        self._upstream = Upstream(_base_url(settings.local_url), READ_TIMEOUT)
        self._key = settings.get("WORKBOOK_LOCAL_KEY") or "none"
        self.host = self._upstream.host
        self.model = settings.local_model or self._only_model()
        self._source = Source("local", self.model, LOCAL_ENDPOINT)

    def __call__(self, call: Call) -> Reply:
        if call.api == "converse":
            return self._translate(call)
        if call.api in PATHS:
            return self._pass_on(call)
        raise Refusal("NotLocal", tr("A local server answers Converse, Chat Completions and Responses only."))

    def _translate(self, call: Call) -> Reply:
        reply = self._post(replace(call, api="chat", request=chat_request(call.request), stream=True))
        events = converse_events(local_checks.events(reply, "chat"))
        if call.stream:
            return self._streamed(events, "converse")
        return Reply(self._source, PROTOCOLS["converse"].assemble(list(events)))

    def _pass_on(self, call: Call) -> Reply:
        """The reply keeps the model's quirks, since lesson 11 looks for them."""
        reply = self._post(call)
        if reply.status != 200:
            return reply
        if call.stream:
            return self._streamed(local_checks.events(reply, call.api), call.api)
        return Reply(self._source, local_checks.whole(reply, call.api))

    def _streamed(self, events: Iterator[Json], api: str) -> Reply:
        """As on Bedrock, a failure before the first event is an HTTP error, and a later one is the last event."""
        first = next(events)

        def until_failure() -> Iterator[Json]:
            try:
                yield from chain([first], events)
            except Refusal as refusal:
                yield PROTOCOLS[api].failure(f"{refusal.error_type}: {refusal}")

        return Reply(self._source, events=until_failure())

    def _post(self, call: Call) -> Reply:
        body = call.request | {"model": self.model}
        if not body.get("tools"):
            body.pop("tools", None)  # Strands sends an empty list, which vLLM refuses.
        request = self._request("POST", PATHS[call.api], json.dumps(body))
        return self._upstream.send(request, call, self._source)

    def _request(self, method: str, path: str, body: str | None = None) -> AWSRequest:
        headers = {"content-type": "application/json", "authorization": f"Bearer {self._key}"}
        return AWSRequest(method, self._upstream.url + path, headers, body)

    def _only_model(self) -> str:
        try:
            names = within(SECONDS_TO_LIST_MODELS, self._models)
        except Refusal as refusal:
            failure = explained(f"{refusal.error_type}: {refusal}", "local")
            raise WorkbookError(joined(tr("{host} did not list its models.", host=self.host), failure)) from None
        if not names:
            raise WorkbookError(
                tr("Set WORKBOOK_LOCAL_MODEL to the model to use. {host} lists no models.", host=self.host)
            )
        if len(names) > 1:
            offered = ", ".join(names)
            raise WorkbookError(
                tr(
                    "Set WORKBOOK_LOCAL_MODEL to the model to use. {host} lists {offered}.",
                    host=self.host,
                    offered=offered,
                )
            )
        return names[0]

    def _models(self) -> list[str]:
        reply = self._upstream.send(self._request("GET", "/models"), Call("", "", {}), Source("local"))
        listed = local_checks.body(reply)
        with local_checks.reading():
            return [model["id"] for model in listed["data"] or []]


def _base_url(given: str) -> str:
    """People give the address that their server prints, which may have no scheme and no path."""
    url = given if "://" in given else f"http://{given}"
    if urlsplit(url).path.strip("/"):
        return url
    return f"{url.rstrip('/')}/v1"

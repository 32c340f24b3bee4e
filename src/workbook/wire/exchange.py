"""What passes through the gateway: a call, its reply, and the logged exchange."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, Literal

from workbook.language import marked, tr
from workbook.redaction import redacted
from workbook.wire.differences import canonical
from workbook.wire.protocols import PROTOCOLS, Json, Usage
from workbook.wire.protocols.shared import usage_from
from workbook.wire.runs import ASIDE_HEADER, Run

Kind = Literal["scripted", "recorded", "played", "live", "local", "refused"]
KINDS = {
    "scripted": marked("scripted"),
    "recorded": marked("recorded"),
    "played": marked("played by the learner"),
    "live": marked("live"),
    "local": marked("local"),
    "refused": marked("refused"),
}
LOCAL_ENDPOINT = marked("a local server")
"""A recording stores it in English."""
BROKE_OFF = "ReplyCutShort"
"""The error type of a call that went out and got no answer. The model may have run all the same."""


@dataclass(frozen=True, order=True)
class Source:
    """Where a reply came from. "played" was typed by the learner, and "refused" is the gateway's own answer."""

    kind: Kind
    model: str = ""
    endpoint: str = ""
    date: str = ""

    def __str__(self) -> str:
        kind = tr(KINDS.get(self.kind, self.kind))
        details = [
            self.model and tr("from {model}", model=self.model),
            self.endpoint and tr("at {endpoint}", endpoint=tr(self.endpoint)),
            self.date and tr("on {date}", date=self.date),
        ]
        if self.kind == "played" or not any(details):
            return kind
        return tr("{kind} {details}", kind=kind, details=reduce(_one_after_another, filter(None, details)))


def _one_after_another(first: str, second: str) -> str:
    """English needs only a space between the details of a source. Japanese needs a comma."""
    return tr("{detail} {next_detail}", detail=first, next_detail=second)


@dataclass(frozen=True)
class Call:
    """A request as it arrived. `api` is a key of PROTOCOLS, or "" for any other Bedrock operation."""

    api: str
    model: str
    request: Json
    stream: bool = False
    service: str = "bedrock-runtime"
    region: str = ""
    method: str = "POST"
    path: str = ""
    raw: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    run: Run = field(default_factory=Run)
    hung_up: Callable[[], bool] = lambda: False
    """Whether the caller has given up waiting."""
    can_wait: bool = True
    """False if the gateway is working in the caller's own thread."""

    @property
    def aside(self) -> bool:
        return ASIDE_HEADER in self.headers

    def will_wait(self) -> None:
        """Call this before waiting for a person, a model or the learner's code, and before using up a turn on it."""
        if not self.can_wait:
            raise MustWait


class MustWait(BaseException):
    """The call must come again, over HTTP. It is no error, so it passes every handler and is not logged."""


@dataclass(frozen=True)
class Reply:
    """A whole `body`, or decoded `events`. `raw` is sent on as it is, in place of either."""

    source: Source
    body: Json | None = None
    events: Iterable[Json] | None = None
    status: int = 200
    error_type: str = ""
    raw: bytes | None = None
    headers: Mapping[str, str] = field(default_factory=dict)


class Refusal(Exception):
    """The gateway's own answer. No SDK tries again after HTTP 400."""

    status = 400

    def __init__(self, error_type: str, message: str) -> None:
        super().__init__(redacted(message))
        self.error_type = error_type

    def reply(self) -> Reply:
        return Reply(Source("refused"), {"message": str(self)}, status=self.status, error_type=self.error_type)


@dataclass(repr=False, eq=False)
class Exchange:
    """One request and its response, as parsed JSON. Converse names the model in the URL: see `model`."""

    api: str
    model: str
    request: Json
    source: Source
    status: int
    error_type: str = ""
    body: Json | None = None
    events: list[Json] | None = None
    """The stream's events, if it was streamed."""
    counts: dict[str, str] = field(default_factory=dict)
    """The headers in which InvokeModel reports its tokens."""
    take: int | None = None
    """In a recording, which of the replies to this request it is."""
    usd: float = 0.0
    """What the meter charged for it."""

    @classmethod
    def of(cls, call: Call, reply: Reply) -> Exchange:
        """A stream's events are not read here: they are added as they arrive."""
        counts = {name: value for name, value in reply.headers.items() if name.endswith("-token-count")}
        events: list[Json] | None = None if reply.events is None else []
        return cls(
            call.api, call.model, call.request, reply.source, reply.status, reply.error_type, reply.body, events, counts
        )

    @property
    def response(self) -> Json:
        """The reply in one piece, put together if it was streamed."""
        if self.events is None:
            return self.body or {}
        return PROTOCOLS[self.api].assemble(self.events)

    @property
    def messages(self) -> list[Any]:
        """The conversation that was sent, and then the reply."""
        protocol = PROTOCOLS[self.api]
        said = protocol.said(self.response) if self.status == 200 else []
        return [*protocol.history(self.request), *said]

    @property
    def answered(self) -> bool:
        """Whether this is the model's whole answer."""
        if self.events is not None:
            return PROTOCOLS[self.api].finished(self.events)
        return self.status == 200 and self.body is not None and not self.body.get("error")

    @property
    def usage(self) -> Usage | None:
        """The tokens that the reply reports, if it does."""
        in_body = PROTOCOLS[self.api].usage(self.response)
        in_headers = usage_from(
            self.counts,
            input="x-amzn-bedrock-input-token-count",
            output="x-amzn-bedrock-output-token-count",
            reads="x-amzn-bedrock-cache-read-input-token-count",
            writes="x-amzn-bedrock-cache-write-input-token-count",
        )
        found = [usage for usage in (in_body, in_headers) if usage and usage.total]
        return max(found, key=lambda usage: usage.total, default=None)

    @property
    def failure(self) -> str | None:
        """What went wrong, in the server's own words."""
        if self.answered or (not self.api and self.status == 200):
            return None
        if self.events:
            return tr("The stream ended early, with {event}", event=canonical(self.events[-1]))
        if self.events is not None:
            return tr("The stream ended early, with nothing")
        body = self.body or {}
        detail = body["error"] if isinstance(body.get("error"), dict) else body
        message = detail.get("message") or detail.get("Message") or canonical(body)
        return f"HTTP {self.status} {self.error_type}: {message}"

    def __repr__(self) -> str:
        outcome = self.error_type or self.status
        return f"<{self.api} {self.model}: {outcome}, {self.source.kind}>"

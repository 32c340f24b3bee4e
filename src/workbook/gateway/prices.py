"""What a live call costs: nothing, a rate for its tokens, or a price that we cannot tell."""

import re
from dataclasses import dataclass

from workbook import course
from workbook.language import tr
from workbook.wire.exchange import Call, Refusal
from workbook.wire.limits import token_limit
from workbook.wire.protocols import Usage

FREE = re.compile(r".*/(count-tokens|count_tokens|input_tokens|responses/[^/]+/cancel)")
CLIENT_TOOLS = re.compile(r"function|custom|namespace|(bash|computer|memory|text_editor)_\d+")
ORDINARY_TIERS = ("", "auto", "default", "standard", "flex")
LONG_INPUT = 100_000
DEARER_WHEN_LONG = {"anthropic.claude-haiku-5-5": 5}
"""How many times its price a model costs when the input has more than LONG_INPUT tokens."""
SERVER_TOOL_USD = 0.05
"""Added to a call that offers a tool which Bedrock runs itself. It is set high, as the unlisted price is."""


@dataclass(frozen=True)
class Rate:
    input: float
    """Dollars for a million tokens, as is `output`."""
    output: float
    cache_write_factor: float = 1.25
    per_call: float = 0.0
    long_input_factor: float = 1

    def dollars(self, usage: Usage) -> float:
        """Tokens read from a cache are counted at the full price, which is more than they cost."""
        weighted_input = usage.input + usage.cache_writes * (self.cache_write_factor - 1)
        factor = self.long_input_factor if usage.input > LONG_INPUT else 1
        return self.per_call + factor * (weighted_input * self.input + usage.output * self.output) / 1e6


def listed(model: str) -> Rate | None:
    prices = course.models()["prices"]
    entries = [entry for entry in prices if entry in model]
    return Rate(*prices[max(entries, key=len)]) if entries else None


def of_model(model: str) -> Rate:
    return listed(model) or _unlisted()


def _unlisted() -> Rate:
    return Rate(*course.models()["unlisted_price"])


def is_free(call: Call) -> bool:
    return not call.api and (call.method != "POST" or bool(FREE.fullmatch(call.path)))


def rate_for(call: Call) -> Rate:
    """Raises a refusal unless the call is one that is billed by its tokens."""
    if not call.api:
        raise _unpriced(f"{call.method} {call.path}")
    if call.api.startswith("invoke") and not listed(call.model) and not _is_about_text(call):
        raise _unpriced(tr("InvokeModel on {model}, with no messages and no token limit,", model=call.model))
    rate = _unlisted() if _costs_extra(call) else of_model(call.model)
    caches_for_an_hour = b'"1h"' in call.raw
    return Rate(
        rate.input,
        rate.output,
        cache_write_factor=2 if caches_for_an_hour else rate.cache_write_factor,
        per_call=SERVER_TOOL_USD if _offers_server_tool(call) else 0,
        long_input_factor=max((factor for name, factor in DEARER_WHEN_LONG.items() if name in call.model), default=1),
    )


def _unpriced(what: str) -> Refusal:
    return Refusal(
        "Unpriced",
        tr(
            "{what} is not billed by tokens, as far as the workbook knows. The spending cap could not count it, so it "
            "was not sent. Run it in a program that does not call workbook.start.",
            what=what,
        ),
    )


def _is_about_text(call: Call) -> bool:
    """Images, video and reranking go through InvokeModel too, and are billed by the piece."""
    return "embed" in call.model or "messages" in call.request or token_limit(call.request) is not None


def _costs_extra(call: Call) -> bool:
    """A guardrail, or a faster tier."""
    request, headers = call.request, call.headers
    if "guardrailConfig" in request or "x-amzn-bedrock-guardrailidentifier" in headers:
        return True
    tiers = [
        request.get("serviceTier", {}).get("type"),
        request.get("service_tier"),
        request.get("performanceConfig", {}).get("latency"),
        headers.get("x-amzn-bedrock-service-tier"),
        headers.get("x-amzn-bedrock-performanceconfig-latency"),
    ]
    return any((tier or "") not in ORDINARY_TIERS for tier in tiers)


def _offers_server_tool(call: Call) -> bool:
    tools = call.request.get("tools") or call.request.get("toolConfig", {}).get("tools") or []
    return any("systemTool" in tool or not CLIENT_TOOLS.fullmatch(tool.get("type", "function")) for tool in tools)

"""Counting tokens and dollars."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from workbook.language import tr, tr_n
from workbook.wire import transcript
from workbook.wire.differences import canonical
from workbook.wire.exchange import Exchange
from workbook.wire.protocols import PROTOCOLS, Usage


@dataclass(frozen=True)
class Cost:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float = 0.0
    """What was spent: live calls only."""
    estimated: bool = False

    def __repr__(self) -> str:
        tokens = tr("{input:,} tokens in and {output:,} out", input=self.input_tokens, output=self.output_tokens)
        if self.estimated:
            tokens = tr("{tokens} (estimated)", tokens=tokens)
        return tr_n(
            "{n:,} call, {tokens}, ${usd:.4f} spent",
            "{n:,} calls, {tokens}, ${usd:.4f} spent",
            self.calls,
            tokens=tokens,
            usd=self.usd,
        )


def total(exchanges: Iterable[Exchange]) -> Cost:
    exchanges = list(exchanges)
    usages = [tokens(exchange) for exchange in exchanges if exchange.status == 200]
    return Cost(
        calls=len(usages),
        input_tokens=sum(usage.input for usage in usages),
        output_tokens=sum(usage.output for usage in usages),
        usd=sum(exchange.usd for exchange in exchanges),
        estimated=any(usage.estimated for usage in usages),
    )


def tokens(exchange: Exchange) -> Usage:
    """The model's own count if it gave a final one, and otherwise our estimate."""
    reported = exchange.usage
    if reported and exchange.answered:
        return replace(reported, estimated=exchange.source.kind in ("scripted", "played"))
    response = exchange.response
    said = PROTOCOLS[exchange.api].said(response)
    if said and len(response.get("choices", [])) < 2:
        output = transcript.estimate(said)
    else:
        output = transcript.tokens(canonical(response))
    if reported:
        return replace(reported, output=max(reported.output, output), estimated=True)
    return Usage(transcript.estimate_input(exchange.api, exchange.request), output, estimated=True)

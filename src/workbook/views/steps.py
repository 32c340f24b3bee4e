"""A run, exchange by exchange: what was sent, what came back, which tool ran, and the tokens so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

lazy from ipywidgets import Button, HBox, IntSlider, VBox

from workbook.gateway import cost
from workbook.language import tr, tr_n
from workbook.redaction import without_credentials
from workbook.views.base import View, box, clipped, code, escaped, framed, note, on_one_line, panel, table
from workbook.views.messages import paired, shown
from workbook.wire.exchange import Exchange
from workbook.wire.protocols import PROTOCOLS
from workbook.wire.transcript import Part, parts

LONGEST_GIST = 58


class ToolRun(NamedTuple):
    call: Part
    result: Part


@dataclass
class Step:
    number: int
    exchange: Exchange
    news: list[Part]
    """What the request holds after the model's last turn."""
    reply: list[Part]
    tokens_so_far: int
    ran: list[ToolRun] = field(default_factory=list)
    """The reply's calls whose results a later request carried."""


class WaitingCall(NamedTuple):
    step: Step
    call: Part


def stepper(exchanges: Sequence[Exchange]) -> View:
    """Step through `lesson.wire`, or through the part of it that `lesson.watch()` gave."""
    run = list(exchanges)
    if not run:
        return note(tr("No exchanges yet."), tone="calm")
    steps = _steps(run)
    estimated = cost.total(run).estimated
    tokens_label = tr("tokens so far (estimated)") if estimated else tr("tokens so far")
    summary = table(_summary_row(step, tokens_label) for step in steps)
    return View(summary.text, summary.html, lambda: _widget(steps, estimated))


def _steps(run: list[Exchange]) -> list[Step]:
    steps = []
    tokens = 0
    for number, exchange in enumerate(run, 1):
        used = cost.total([exchange])
        tokens += used.input_tokens + used.output_tokens
        steps.append(Step(number, exchange, _news(exchange), _reply(exchange), tokens))
    _note_tools_run(steps)
    return steps


def _history(exchange: Exchange) -> list[Any]:
    if not exchange.api:
        return []
    return PROTOCOLS[exchange.api].history(exchange.request)


def _news(exchange: Exchange) -> list[Part]:
    history = _history(exchange)
    news: list[Part] = []
    for number in reversed(range(len(history))):
        said = parts([history[number]])
        if any(part.role == "assistant" for part in said):
            break
        news = [part._replace(message=number) for part in said] + news
    return [part for part in news if part.role != "system"]


def _reply(exchange: Exchange) -> list[Part]:
    if exchange.status != 200:
        return []
    return parts(PROTOCOLS[exchange.api].said(exchange.response))


def _note_tools_run(steps: list[Step]) -> None:
    waiting: dict[str, WaitingCall] = {}
    for step in steps:
        for part in step.news:
            if part.kind == "result" and part.id in waiting:
                asked = waiting.pop(part.id)
                asked.step.ran.append(ToolRun(asked.call, part))
        for part in step.reply:
            if part.kind == "call":
                waiting[part.id] = WaitingCall(step, part)


def _summary_row(step: Step, tokens_label: str) -> dict[str, Any]:
    problem = step.exchange.failure
    return {
        tr("step"): step.number,
        tr("sent"): _gist(step.news),
        tr("came back"): clipped(problem, 90) if problem else _gist(step.reply),
        tr("then ran"): ", ".join(tool.call.name for tool in step.ran),
        tokens_label: step.tokens_so_far,
    }


def _gist(said: list[Part]) -> str:
    names = [part.name for part in said if part.kind == "call"]
    if names:
        return clipped(tr_n("call to {tools}", "calls to {tools}", len(names), tools=", ".join(names)), 200)
    results = [part for part in said if part.kind == "result"]
    if results:
        return tr_n("{n} tool result", "{n} tool results", len(results))
    texts = [part.text for part in said if part.kind != "reasoning"]
    text = on_one_line(without_credentials(" ".join(texts)))
    if len(text) > LONGEST_GIST:
        text = text[: LONGEST_GIST - 1] + "…"
    return f'"{text}"'


def _widget(steps: list[Step], estimated: bool) -> Any:
    def page(number: int) -> str:
        return _page(steps[number - 1], len(steps), estimated)

    slider = IntSlider(1, min=1, max=len(steps), description=tr("Step"))
    back = Button(description=tr("Back"))
    forward = Button(description=tr("Next"))
    view = panel(page(1))

    def move(by: int) -> None:
        slider.value += by

    def show_step(change: Any) -> None:
        view.value = framed(page(change.new))

    back.on_click(lambda button: move(-1))
    forward.on_click(lambda button: move(1))
    slider.observe(show_step, "value")
    return VBox([HBox([back, forward, slider]), view])


def _page(step: Step, last_step: int, estimated: bool) -> str:
    exchange = step.exchange
    sent = len(_history(exchange))
    first_new = step.news[0].message if step.news else sent
    lines = paired(exchange.messages) if exchange.api else []
    new_lines = [line for line in lines if first_new <= line.part.message < sent]
    reply_lines = [line for line in lines if line.part.message >= sent]
    for line in reply_lines:
        line.remark = ""  # Not "no result yet": the results follow on the same page.

    if first_new > 0:
        sent_title = tr_n("Sent: {n} message, ending with", "Sent: {n} messages, ending with", sent)
    else:
        sent_title = tr_n("Sent: {n} message", "Sent: {n} messages", sent)
    if estimated:
        tokens = tr("{count:,} tokens so far (estimated)", count=step.tokens_so_far)
    else:
        tokens = tr("{count:,} tokens so far", count=step.tokens_so_far)
    title = tr("Step {number} of {total}", number=step.number, total=last_step)
    problem = exchange.failure
    came_back = box(escaped(problem), "bad") if problem else shown(reply_lines).html
    results = "".join(_result_box(tool) for tool in step.ran)
    return (
        f"<b>{title}</b> · {code(exchange.model)} · {tokens}"
        + _section(sent_title, shown(new_lines).html)
        + _section(tr("Came back ({source})", source=exchange.source), came_back)
        + _section(tr("Then ran"), results or f"<div>{tr('No tool.')}</div>")
    )


def _result_box(tool: ToolRun) -> str:
    tone = "bad" if tool.result.failed else "good"
    return box(f"<b>{escaped(tool.call.name)}</b> {code(clipped(tool.result.text))}", tone)


def _section(title: str, inside: str) -> str:
    return f'<div style="margin-top:10px"><b>{escaped(title)}</b></div>{inside}'

"""The checks of lesson 18. Each exercise in lesson.toml names its function here."""

from math import isclose
from typing import Any, NamedTuple

from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.trace import SpanContext, Status, StatusCode

from workbook.language import translator
from workbook.practice.checking import case, expect, require

tr = translator(__file__)

EPOCH_NS = 1_800_000_000 * 10**9


class _Trace:
    """Builds spans as Strands names them, at times given in milliseconds."""

    def __init__(self) -> None:
        self.spans: list[ReadableSpan] = []

    def add(
        self,
        name: str,
        start: int,
        end: int,
        parent: ReadableSpan | None = None,
        tokens: int = 0,
        ok: bool = True,
    ) -> ReadableSpan:
        operation, _, subject = name.partition(" ")
        attributes: dict[str, Any] = {"gen_ai.operation.name": operation}
        if operation == "execute_tool":
            attributes |= {
                "gen_ai.tool.name": subject,
                "gen_ai.tool.status": "success" if ok else "error",
            }
        if tokens:
            attributes["gen_ai.usage.input_tokens"] = tokens
        span = ReadableSpan(
            name,
            SpanContext(1, len(self.spans) + 1, is_remote=False),
            parent.context if parent else None,
            attributes=attributes,
            status=Status(StatusCode.OK if ok else StatusCode.ERROR),
            start_time=EPOCH_NS + start * 10**6,
            end_time=EPOCH_NS + end * 10**6,
        )
        self.spans.append(span)
        return span

    def turn(
        self, agent: ReadableSpan, start: int, end: int, tokens: int, ok: bool = True
    ) -> ReadableSpan:
        cycle = self.add("execute_event_loop_cycle", start, end, agent, ok=ok)
        self.add("chat", start, start + 10, cycle, tokens, ok)
        return cycle


class _Tool(NamedTuple):
    name: str
    start: int
    end: int
    ok: bool = True


def _run(*tools: _Tool, ends_well: bool = True) -> list[ReadableSpan]:
    """Two turns of 300 and 500 input tokens, the first with these tools."""
    trace = _Trace()
    agent = trace.add("invoke_agent assistant", 0, 1000, tokens=800, ok=ends_well)
    first = trace.turn(agent, 0, 990, 300)
    for name, start, end, ok in tools:
        trace.add(f"execute_tool {name}", start, end, first, ok=ok)
    trace.turn(agent, 990, 1000, 500, ends_well)
    return trace.spans


def which_tools_failed(failed_tools: Any) -> None:
    with case(tr("list_rooms works and propose_booking fails")):
        spans = _run(_Tool("list_rooms", 10, 20), _Tool("propose_booking", 10, 30, ok=False))
        because = tr(
            "Give a set of the tools' own names. A span's status is in `span.status.status_code.name`."
        )
        expect(failed_tools(spans), {"propose_booking"}, because)
    with case(tr("two tools fail, one of them twice")):
        spans = _run(
            _Tool("list_rooms", 10, 20, ok=False),
            _Tool("list_rooms", 20, 30, ok=False),
            _Tool("sleep", 30, 40, ok=False),
        )
        expect(failed_tools(spans), {"list_rooms", "sleep"})
    with case(tr("the tool works and then a model call fails: not every failed span is a tool's")):
        expect(failed_tools(_run(_Tool("list_rooms", 10, 20), ends_well=False)), set())


def count_each_token_once(input_tokens: Any) -> None:
    with case(tr("one agent, with model calls of 300 and 500 tokens")):
        expect(
            input_tokens(_run()), 800, tr("Each token counts once, however many spans report it.")
        )
    with case(
        tr(
            "the same, and between the two a second agent, used as a tool, with one call of 40 tokens"
        )
    ):
        trace = _Trace()
        outer = trace.add("invoke_agent assistant", 0, 100, tokens=800)
        tool = trace.add("execute_tool rules", 10, 50, trace.turn(outer, 0, 50, 300))
        inner = trace.add("invoke_agent rules", 10, 50, tool, tokens=40)
        trace.turn(inner, 10, 50, 40)
        trace.turn(outer, 50, 100, 500)
        expect(input_tokens(trace.spans), 840, tr("The inner agent's model call counts too, once."))
    with case(tr("a model call of 300 tokens, and then one that fails, so that no sum is written")):
        trace = _Trace()
        agent = trace.add("invoke_agent assistant", 0, 100, ok=False)
        trace.turn(agent, 0, 50, 300)
        trace.turn(agent, 50, 100, 0, ok=False)
        expect(
            input_tokens(trace.spans), 300, tr("A call is paid for even if its run fails later.")
        )


def how_long_for_tools(tool_wait: Any) -> None:
    trials = [
        ([(100, 250)], 150, tr("Only tool spans count, and their times are in nanoseconds.")),
        ([(100, 250), (200, 300)], 200, tr("Time when two tools overlap counts once.")),
        ([(100, 200), (500, 550)], 150, tr("The gap between two tools is not spent on tools.")),
        (
            [(100, 600), (150, 200), (300, 400)],
            500,
            tr("A short tool may begin and end inside a long one."),
        ),
        ([(500, 550), (150, 300), (100, 200)], 250, tr("The spans may come in any order.")),
        ([], 0, tr("With no tools there is no wait.")),
    ]
    for times, expected, because in trials:
        periods = [tr("{start} to {end}", start=start, end=end) for start, end in times]
        listed = ", ".join(periods) or tr("none")
        with case(tr("tools that run, in ms: {listed}", listed=listed)):
            tools = [_Tool("list_rooms", start, end) for start, end in times]
            got = tool_wait(_run(*tools))
            close = isinstance(got, int | float) and isclose(got, expected, abs_tol=0.01)
            require(
                close,
                tr(
                    "Expected {expected} ms, and got {got!r}. {because}",
                    expected=expected,
                    got=got,
                    because=because,
                ),
            )

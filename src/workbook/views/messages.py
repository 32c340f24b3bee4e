"""A conversation with each call paired to its result, and the difference between two requests."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from workbook.columns import hanging, padded, width
from workbook.language import tr
from workbook.redaction import without_credentials
from workbook.views.base import View, box, clipped, code, escaped, grid, note
from workbook.wire.differences import Difference, differences
from workbook.wire.exchange import Exchange
from workbook.wire.transcript import Part, parts

MOST_DIFFERENCES = 50
MOST_IN_SIGHT = 40


@dataclass
class Line:
    """A part as it is shown. A call and its result have the same number."""

    part: Part
    label: str = ""
    text: str = ""
    tone: str = ""
    remark: str = ""
    result: Part | None = None
    call_number: int = 0


def paired(messages: Iterable[Any]) -> list[Line]:
    lines: list[Line] = []
    waiting: dict[str, list[Line]] = {}  # Some models use one id again and again.
    calls = 0
    for part in parts(messages):
        line = Line(part, text=clipped(part.text))
        if part.kind == "call":
            calls += 1
            _mark_call(line, calls)
            waiting.setdefault(part.id, []).append(line)
        elif part.kind == "result" and waiting.get(part.id):
            _mark_result(line, call=waiting[part.id].pop(0))
        elif part.kind == "result":
            _mark_stray_result(line)
        elif part.kind == "reasoning":
            line.label = tr("reasoning")
        elif part.kind == "media":
            line.label = tr("media")
        lines.append(line)
    return lines


def _mark_call(line: Line, number: int) -> None:
    line.call_number = number
    line.label = tr("call {number}", number=number)
    line.text = f"{line.part.name}({line.text})"
    line.tone = "info"
    line.remark = tr("no result yet")


def _mark_result(line: Line, call: Line) -> None:
    call.remark = ""
    call.result = line.part
    line.label = tr("result {number}", number=call.call_number)
    if line.part.failed:
        line.tone = "bad"
        line.remark = tr("error")
    else:
        line.tone = "good"


def _mark_stray_result(line: Line) -> None:
    line.label = tr("result")
    line.tone = "bad"
    line.remark = tr("no call is waiting with the id {id!r}", id=line.part.id)


def conversation(messages: Iterable[Any] | Exchange) -> View:
    """Show Converse or OpenAI messages, or an exchange from `lesson.wire` with its reply."""
    if not isinstance(messages, Exchange):
        return shown(paired(messages))
    exchange = messages
    view = shown(paired(exchange.messages))
    origin = tr("Last reply: {source}.", source=exchange.source)
    return View(f"{view.text}\n{origin}", f"{view.html}<small>{escaped(origin)}</small>")


def shown(lines: list[Line]) -> View:
    if not lines:
        return note(tr("No messages."), tone="calm")
    by_message: dict[int, list[Line]] = {}
    for line in lines:
        by_message.setdefault(line.part.message, []).append(line)
    texts = []
    rows = []
    for number, group in by_message.items():
        role = group[0].part.role
        text = "\n".join(_as_text(line) for line in group)
        html = "".join(_as_html(line) for line in group)
        texts.append(hanging(f"{number:>2} {role:<10}", text))
        rows.append([str(number), f"<b>{escaped(role)}</b>", html])
    table = grid([], rows)
    if len(lines) > MOST_IN_SIGHT:
        table = f'<div class="workbook-scroll" style="max-height:40em;overflow:auto">{table}</div>'
    return View("\n".join(texts), table)


def _heading(line: Line) -> str:
    return tr("{label} ({remark})", label=line.label, remark=line.remark) if line.remark else line.label


def _as_text(line: Line) -> str:
    return hanging(f"{_heading(line)}: ", line.text) if line.label else line.text


def _as_html(line: Line) -> str:
    if line.tone:
        return box(f"<b>{escaped(_heading(line))}</b> {code(line.text)}", line.tone)
    if line.part.kind == "reasoning":
        return f"<div><i>{line.label}: {escaped(line.text)}</i></div>"
    return f"<div>{escaped(line.text)}</div>"


def diff(before: Any, after: Any, labels: tuple[str, str] | None = None) -> View:
    """Show where two requests differ. Give exchanges from `lesson.wire`, or any two JSON values."""
    labels = labels or (tr("before"), tr("after"))
    before = _request_of(before)
    after = _request_of(after)
    if not any(differences(before, after)):
        return note(tr("No difference."), tone="good")
    to_show = differences(_hidden(before), _hidden(after))
    found = list(islice(to_show, MOST_DIFFERENCES + 1))
    if not found:
        return note(tr("They differ only in a credential, which is not shown."), tone="warn")
    texts = []
    rows = []
    for difference in found[:MOST_DIFFERENCES]:
        view = _one_difference(difference, *labels)
        texts.append(view.text)
        rows.append([view.html])
    if len(found) > MOST_DIFFERENCES:
        more = tr("Only the first {count} differences are shown.", count=MOST_DIFFERENCES)
        texts.append(more)
        rows.append([more])
    return View("\n".join(texts), grid([], rows))


def _request_of(side: Any) -> Any:
    if isinstance(side, Exchange):
        return {"model": side.model, **side.request}
    return side


def _hidden(value: Any) -> Any:
    """The value without its credentials. `differences` cuts a long text short, perhaps in the middle of one."""
    if isinstance(value, dict):
        return {_hidden(key): _hidden(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_hidden(item) for item in value]
    text = value if isinstance(value, str) else repr(value)
    safe = without_credentials(text)
    return value if safe == text else safe


def _one_difference(difference: Difference, before_label: str, after_label: str) -> View:
    place = difference.path or tr("(all of it)")
    places = max(width(before_label), width(after_label)) + len(":")
    lines = [
        place,
        f"  - {padded(before_label + ':', places)} {difference.before}",
        f"  + {padded(after_label + ':', places)} {difference.after}",
    ]
    before = box(f"<b>{escaped(before_label)}</b> {code(difference.before)}", "bad")
    after = box(f"<b>{escaped(after_label)}</b> {code(difference.after)}", "good")
    return View("\n".join(lines), code(place) + before + after)

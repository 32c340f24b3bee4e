"""What the learner sees when it is their turn to be the model."""

from typing import Any

from workbook.cassettes.scripts import calls_in
from workbook.language import tr, tr_n
from workbook.playing.question import ON_PURPOSE, QUIT, Question
from workbook.playing.typed import example
from workbook.sentences import joined
from workbook.views.base import View, box, clipped, code, escaped, hanging, note, on_one_line, prose
from workbook.views.messages import paired, shown
from workbook.wire.differences import LEAD_IN, Difference, canonical, shared_start
from workbook.wire.offer import Offer, Tool
from workbook.wire.protocols import PROTOCOLS, Json

NEWEST = 3
"""How many messages are in sight. The ones before them are folded away."""
MOST_FOLDED = 40
MOST_CHANGES = 2
MOST_TOOLS_IN_SIGHT = 6
SHORT = 160
WIDE_INPUT_BOX = "<style>.jp-OutputArea:has(.workbook-turn) .jp-Stdin-input {width: 75%}</style>"
NO_INPUT_BOX = "<style>.jp-OutputArea:has(.workbook-left) .jp-OutputArea-stdin-item {display: none}</style>"
"""JupyterLab leaves the box in the cell after Interrupt, where it takes typing and does nothing."""


def turn(question: Question) -> View:
    sections = [
        _heading(question),
        _changes(question.changes),
        _system(question),
        _messages(question),
        _tools(question),
        *_demands(question.offer),
        _how_to_answer(question),
    ]
    present = [section for section in sections if section]
    html = "".join(f'<div style="margin:6px 0">{section.html}</div>' for section in present)
    html = f'<div class="workbook-turn">{WIDE_INPUT_BOX}{html}</div>'
    return View("\n".join(section.text for section in present), box(html, "info"))


def left() -> View:
    shown = note(
        tr("You gave no reply, so the call fails."), tr("To play the model again, run the cell again."), tone="calm"
    )
    return View(shown.text, f'<div class="workbook-left">{NO_INPUT_BOX}{shown.html}</div>')


def problem(words: str) -> View:
    return note(tr("Not sent."), words, tone="warn")


def _line(label: str, words: str) -> View:
    """A label, and a sentence of ours."""
    return View(joined(label, words), f"<b>{escaped(label)}</b> {prose(words)}")


def _folded(summary: str, inside: str) -> str:
    return f'<details><summary style="cursor:pointer;display:list-item">{summary}</summary>{inside}</details>'


def _heading(question: Question) -> View:
    waiting = question.others_waiting
    remark = tr_n(
        "After this, {n:,} more request will be waiting.", "After this, {n:,} more requests will be waiting.", waiting
    )
    if question.number == 1:
        words = tr("No stored reply fits this request, so you give one.")
    elif question.same_agent:
        words = tr("Request {number} of this cell, from the same agent.", number=question.number)
    else:
        words = tr("Request {number} of this cell, from another agent.", number=question.number)
    label = tr("You are the model.") if question.number == 1 else tr("Your turn again.")
    return _line(label, joined(words, remark) if waiting else words)


def _changes(changes: list[Difference]) -> View | None:
    if not changes:
        return None
    texts, rows = [], []
    for change in changes[:MOST_CHANGES]:
        before, after = _where_they_part(change)
        texts.append(f"  {change.path}: {before} -> {after}")
        rows.append(f"<div><small>{escaped(change.path)}:</small> {code(before)} → {code(after)}</div>")
    if len(changes) > MOST_CHANGES:
        label = tr("It differs from the nearest stored request, here and elsewhere:")
    else:
        label = tr("It differs from the nearest stored request:")
    return View("\n".join([label, *texts]), f"<b>{label}</b>{''.join(rows)}")


def _where_they_part(change: Difference) -> list[str]:
    shared = shared_start(change.before, change.after)
    if shared < SHORT - LEAD_IN:
        return [clipped(text, SHORT) for text in (change.before, change.after)]
    return ["…" + clipped(text[shared - LEAD_IN :], SHORT) for text in (change.before, change.after)]


def _system(question: Question) -> View | None:
    """An agent's name is not in its request. Its system prompt is what tells one from another."""
    system = question.offer.system
    if not system or question.same_agent:
        return None
    label, opening = tr("System prompt:"), on_one_line(system)
    if len(opening) <= SHORT:
        html = f"<b>{label}</b> {escaped(opening)}"
    else:
        html = _folded(f"<b>{label}</b> {escaped(opening[:SHORT])}…", escaped(clipped(system, 6000)))
    return View(f"{label} {clipped(opening, SHORT)}", html)


def _messages(question: Question) -> View:
    call = question.call
    history = PROTOCOLS[call.api].history(call.request)
    lines = [line for line in paired(history) if line.part.role not in ("system", "developer")]
    first_in_sight = len(history) - NEWEST
    results = [line.part.message for line in lines if line.part.kind == "result"]
    while first_in_sight in results:  # In the OpenAI formats each result is a message. Show them with their calls.
        first_in_sight -= 1
    newest = shown([line for line in lines if line.part.message >= first_in_sight])
    earlier = [line for line in lines if line.part.message < first_in_sight]
    if not earlier:
        return newest
    summary = tr_n("{n:,} earlier message", "{n:,} earlier messages", len({line.part.message for line in earlier}))
    return View(f"({summary})\n{newest.text}", _folded(summary, shown(earlier[-MOST_FOLDED:]).html) + newest.html)


def _tools(question: Question) -> View:
    tools = list(question.offer.tools.values())
    label = tr("Tools:")
    if not tools:
        return _line(label, tr("none, so the model can only answer in words."))
    names = ", ".join(tool.name for tool in tools)
    listed = "".join(map(_tool, tools))
    if question.same_agent:
        return View(f"{label} {names}", _folded(f"<b>{label}</b> {escaped(names)}", listed))
    lines = [f"{_signature(tool)}  {clipped(on_one_line(tool.description), SHORT)}" for tool in tools]
    text = hanging(f"{label} ", "\n".join(lines))
    if len(tools) > MOST_TOOLS_IN_SIGHT:
        return View(text, _folded(f"<b>{label}</b> {escaped(names)}", listed))
    return View(text, f"<b>{label}</b>{listed}")


def _tool(tool: Tool) -> str:
    """Its signature and first sentence, which open to all that the model is told."""
    first_line = clipped(tool.description.strip().partition("\n")[0], SHORT)
    details = [escaped(clipped(tool.description))]
    for name, schema in tool.arguments.items():
        details.append(f"{code(name)} {escaped(clipped(canonical(schema), 600))}")
    if "$defs" in tool.schema:
        details.append(escaped(clipped(canonical(tool.schema["$defs"]))))
    inside = f'<div style="margin:2px 0 6px 1.2em">{"<br>".join(details)}</div>'
    return _folded(f"{code(_signature(tool))} {escaped(first_line)}", inside)


def _signature(tool: Tool) -> str:
    arguments = []
    for name, schema in tool.arguments.items():
        optional = "" if name in tool.required else " = …"
        arguments.append(f"{name}: {_kind(schema)}{optional}")
    return clipped(f"{tool.name}({', '.join(arguments)})", 400)


def _kind(schema: Any) -> str:
    match schema:
        case {"enum": list(values)}:
            return clipped(" | ".join(map(canonical, values)), 60)
        case {"anyOf": list(choices)}:
            return " | ".join(map(_kind, choices))
        case {"type": "array", "items": items}:
            return f"[{_kind(items)}]"
        case {"type": list(kinds)}:
            return " | ".join(map(str, kinds))
        case {"type": kind}:
            return str(kind)
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
    return "any"


def _demands(offer: Offer) -> list[View]:
    demands = []
    if offer.must_call:
        demands.append(_labelled_code(tr("You must call:"), tr(" or ").join(offer.must_call)))
    if offer.answer_schema is not None:
        demands.append(
            _labelled_code(tr("Your answer must be JSON that fits:"), clipped(canonical(offer.answer_schema)))
        )
    return demands


def _labelled_code(label: str, text: str) -> View:
    return View(f"{label} {text}", f"<b>{label}</b> {code(text)}")


def _how_to_answer(question: Question) -> View:
    offer = question.offer
    callable_tools = [offer.tools[name] for name in offer.must_call or offer.tools if name in offer.tools]
    if not callable_tools:
        words = tr("Type the model's answer.")
    elif offer.must_call:
        words = tr("Type a call, such as `{example}`.", example=example(callable_tools[0]))
    else:
        words = tr("Type the model's answer, or a call such as `{example}`.", example=example(callable_tools[0]))
    if callable_tools and question.number == 1:
        words = joined(
            words, tr("Separate several calls with commas. `{mark}` in front sends a wrong call.", mark=ON_PURPOSE)
        )
    words = joined(words, tr("Type `{quit}` to stop.", quit=QUIT))
    if question.suggestion is None:
        return View(words, prose(words))
    enter = _labelled_code(tr("Enter alone sends:"), clipped(_as_typed(question.suggestion)))
    return View(f"{words}\n{enter.text}", f"{prose(words)}<br>{enter.html}")


def _as_typed(turn: Json) -> str:
    if "error" in turn:
        return tr("an error: {message}", message=turn["error"]["message"])
    if "response" in turn or "events" in turn:
        return tr("the lesson's staged reply: {reply}", reply=canonical(turn.get("response") or turn["events"]))
    calls = []
    for name, arguments in calls_in(turn):
        if isinstance(arguments, dict):
            arguments = ", ".join(f"{key}={canonical(value)}" for key, value in arguments.items())
        calls.append(f"{name}({arguments or ''})")
    return " ".join(filter(None, [turn.get("say"), ", ".join(calls)]))

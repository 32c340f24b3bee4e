"""Reading the line that a learner types as the model's turn. Values are parsed as literals, and never evaluated."""

import ast
import json
import re
import warnings
from typing import Any

from workbook.language import marked, tr
from workbook.playing import wide
from workbook.sentences import joined
from workbook.wire.offer import Offer, Tool
from workbook.wire.protocols import Json

LONGEST = 20_000
CALL_OPENING = re.compile(r"(?P<name>[A-Za-z_][\w.-]*)(?P<gap>\s*)\(", re.ASCII)
NAMED_ARGUMENT = re.compile(r"\s*[A-Za-z_]\w*\s*=", re.ASCII)
VALUE_OR_END = re.compile(r"""\s*(["'“”‘’「『{\[)]|[\d.-]+\s*[,)])""", re.ASCII)
SEPARATORS = " \t\u3000,;、，；"
JSON_WORDS = {"true": True, "false": False, "null": None}
TO_SAY_IT = marked("To say the line as words, put all of it in quotes.")


class Mistyped(Exception):
    """The message says what to type instead."""


def read(line: str, offer: Offer) -> Json:
    """The line as a turn in a script's format."""
    line = line.strip()
    if len(line) > LONGEST:
        raise Mistyped(
            tr("That is over {longest:,} characters. Use `lesson.script` for a long reply.", longest=LONGEST)
        )
    if offer.answer_schema is not None and wide.narrowed(line).startswith(("{", "[")):
        return {"say": json.dumps(_value(_parsed(line)), ensure_ascii=False)}
    if _is_all_quoted(line):
        return {"say": _unquoted(line)}
    start = _first_call(line, offer)
    if start is None:
        _check_is_no_call(wide.narrowed(line), offer)
        return {"say": line}
    if wide.is_in_quotes(line) and line[-1] not in line[1:start]:  # The quotes are still open at the call.
        return {"say": line[1:-1]}
    words = _unquoted(line[:start].rstrip(SEPARATORS))
    return {"say": words, "call": _calls(line[start:], offer)}


def example(tool: Tool) -> str:
    """How a call to the tool is typed."""
    return f"{tool.name}({', '.join(f'{name}=…' for name in tool.required)})"


def _is_all_quoted(line: str) -> bool:
    """A quoted line may hold the same quotes again, as a call does. `"A" or "B"` is not one."""
    if len(line) <= 2 or line[0] != line[-1] or line[0] not in "\"'":
        return False
    return line[0] not in line[1:-1] or bool(CALL_OPENING.search(wide.narrowed(line)))


def _unquoted(text: str) -> str:
    return text[1:-1] if _is_all_quoted(text) else text


def _first_call(line: str, offer: Offer) -> int | None:
    openings = CALL_OPENING.finditer(wide.narrowed(line))
    return next((opening.start() for opening in openings if _begins_a_call(opening, line, offer)), None)


def _begins_a_call(opening: re.Match[str], as_typed: str, offer: Offer) -> bool:
    """This tells a call, even a mistyped one, from words such as "Fuji(B) is free" or "8 seats (at most)"."""
    line = opening.string
    is_first = opening.start() == 0
    names_an_argument = bool(NAMED_ARGUMENT.match(line, opening.end()))
    # Japanese puts no space before a remark in brackets, as in "Fuji（8人）".
    holds_words = not names_an_argument and not VALUE_OR_END.match(line, opening.end())
    is_set_apart = bool(opening["gap"]) or (as_typed[opening.end() - 1] == "（" and holds_words)
    if opening["name"] in offer.tools:
        return is_first or names_an_argument or not is_set_apart
    if is_set_apart:
        return names_an_argument and opening["name"].lower() in offer.tools
    ends_in_a_bracket = line.endswith(")")
    if is_first:
        return ends_in_a_bracket or "=" in line
    return bool(offer.tools) and names_an_argument and ends_in_a_bracket


def _check_is_no_call(line: str, offer: Offer) -> None:
    """A tool's name alone, with arguments but no round brackets, or inside JSON, was meant as a call."""
    for tool in offer.tools.values():
        name = re.escape(tool.name)
        if re.match(rf"""{name}$|{name}\W+\w+\s*=|{name}\W*\{{|\{{.*["']{name}["']""", line):
            fault = tr("To call `{tool}`, add brackets: `{example}`.", tool=tool.name, example=example(tool))
            raise Mistyped(joined(fault, tr(TO_SAY_IT)))


def _calls(text: str, offer: Offer) -> list[Json]:
    calls = []
    while text:
        opening = CALL_OPENING.match(wide.narrowed(text))
        if not opening:
            fault = tr("Only another call can follow a call, and `{text}` is not one.", text=text[:40])
            raise Mistyped(joined(fault, tr(TO_SAY_IT)))
        name = opening["name"]
        node, text = _brackets(text[opening.end() :])
        calls.append({name: _arguments(node, offer.tools.get(name))})
        text = text.lstrip(SEPARATORS)
    return calls


def _brackets(text: str) -> tuple[ast.Call, str]:
    """The arguments, up to the first closing bracket that completes them, and the text after it."""
    for closing in re.finditer(r"[)）]", text):
        try:
            node = _parsed(f"f({text[: closing.start()]})")
        except Mistyped:
            continue
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return node, text[closing.end() :]
    raise Mistyped(
        tr(
            "The call cannot be read. Check its brackets and commas, and put text, dates and times in quotes. An "
            'argument named like a Python keyword goes in a dict: `tool({"from": "A"})`.'
        )
    )


def _parsed(source: str) -> ast.expr:
    """Full-width punctuation and curly quotes are read as plain ones, if that is what makes it readable."""
    for attempt in (source, wide.as_python(source)):
        try:
            with warnings.catch_warnings(action="ignore"):  # Such as for the \d in a path or a pattern.
                return ast.parse(attempt, mode="eval").body
        except SyntaxError, ValueError, RecursionError, MemoryError:
            continue
    raise Mistyped(tr("That cannot be read. Check its brackets, commas and quotes."))


def _arguments(call: ast.Call, tool: Tool | None) -> Json:
    values = [_value(node) for node in call.args]
    names = list(tool.arguments) if tool else []
    if len(values) == 1 and isinstance(values[0], dict) and not call.keywords and not _takes_an_object_first(tool):
        return values[0]
    if tool and len(values) > len(names):
        raise Mistyped(
            tr(
                "That is more values than `{tool}` takes. Name each one: `{example}`.",
                tool=tool.name,
                example=example(tool),
            )
        )
    arguments = dict(zip(names, values, strict=False))
    for keyword in call.keywords:
        if keyword.arg is None or keyword.arg in arguments:
            raise Mistyped(tr("Give each argument once, by its name."))
        arguments[keyword.arg] = _value(keyword.value)
    return arguments


def _takes_an_object_first(tool: Tool | None) -> bool:
    first: Json = next(iter(tool.arguments.values()), {}) if tool else {}
    return first.get("type") == "object" or "$ref" in first


class _JsonWords(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(JSON_WORDS[node.id]) if node.id in JSON_WORDS else node


def _value(node: ast.expr) -> Any:
    typed = ast.unparse(node)
    try:
        return json.loads(json.dumps(ast.literal_eval(_JsonWords().visit(node)), allow_nan=False))
    except ValueError, TypeError, RecursionError:
        raise Mistyped(
            tr(
                '`{typed}` is not a plain value. Put text in quotes, as in `"B"`. A model sends JSON, and not code.',
                typed=typed[:60],
            )
        ) from None

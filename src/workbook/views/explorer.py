"""Edit a function, and see the spec that Strands derives from it.

The source is parsed and never run. Even a `def` runs its decorators, defaults and type hints, so Strands is
given an empty function that has the same name, docstring and signature.
"""

import ast
import datetime
import json
import re
import typing
import warnings
from collections.abc import Iterator
from inspect import Parameter, Signature
from textwrap import dedent
from typing import Any

lazy from ipywidgets import Button, HBox, Textarea, VBox
lazy from strands import tool

from workbook.gateway.rules import NAME
from workbook.language import marked, tr
from workbook.redaction import without_credentials
from workbook.views.base import View, block, framed, grid, note, panel
from workbook.wire.protocols import Json

TYPES: dict[str, Any] = {
    "str": str,
    "int": int,
    "float": float,
    "bool": bool,
    "list": list,
    "dict": dict,
    "tuple": tuple,
    "set": set,
    "date": datetime.date,
    "Annotated": typing.Annotated,
    "Any": typing.Any,
    "Literal": typing.Literal,
    "Optional": typing.Optional,
    "Union": typing.Union,
}
SOURCE_HEAD = marked("The function")
SPEC_HEAD = marked("The spec that Strands derives")
STYLE = """<style>
.workbook-explorer textarea {font-family: var(--jp-code-font-family, monospace); resize: none}
.workbook-explorer .jp-RenderedHTMLCommon pre {word-break: normal}
</style>"""


def explorer(source: str) -> View:
    """Show a function's source beside its tool spec. In a running notebook the source can be edited."""
    source = without_credentials(dedent(source).strip())
    outcome = _outcome(source)
    text = f"{source}\n\n{tr(SPEC_HEAD)}:\n{outcome.text}"
    html = grid([tr(SOURCE_HEAD), tr(SPEC_HEAD)], [[block(source), outcome.html]])
    return View(text, html, lambda: _widget(source, outcome))


def _widget(source: str, outcome: View) -> Any:
    editor = Textarea(source, rows=20, layout={"width": "98%"})
    reset = Button(description=tr("Reset"))
    shown = panel(outcome.html)

    def put_back(button: Any) -> None:
        editor.value = source

    def show_spec(change: Any) -> None:
        shown.value = framed(_outcome(change.new).html)

    reset.on_click(put_back)
    editor.observe(show_spec, "value")
    left = VBox([panel(f"{STYLE}<b>{tr(SOURCE_HEAD)}</b>"), editor, reset], layout={"width": "55%"})
    right = VBox([panel(f"<b>{tr(SPEC_HEAD)}</b>"), shown], layout={"width": "45%"})
    return HBox([left, right]).add_class("workbook-explorer")


def _outcome(source: str) -> View:
    try:
        spec = spec_of(source)
    except SyntaxError as error:
        fault = tr("Line {line}: {fault}", line=error.lineno, fault=error.msg) if error.lineno else error.msg
        return note(tr("Not valid Python yet"), tone="calm", verbatim=fault)
    except Exception as error:  # Half-written source can fail anywhere in Strands or pydantic.
        return note(tr("No spec yet"), tone="calm", verbatim=str(error) or type(error).__name__)
    text = json.dumps(spec, indent=2, ensure_ascii=False)
    remarks = list(_remarks(spec))
    if not remarks:
        return View(text, block(text))
    warning = note(tr("Look out"), *remarks, tone="warn")
    return View(f"{warning.text}\n{text}", warning.html + block(text))


def _remarks(spec: Json) -> Iterator[str]:
    if not re.fullmatch(NAME, spec["name"]) or len(spec["name"]) > 64:
        yield tr("Bedrock refuses this name. It takes up to 64 ASCII letters, digits, `_` and `-`.")
    if spec["description"] == spec["name"]:
        yield tr("The tool has no description, so its name stands in.")
    for name, about in spec["inputSchema"]["json"]["properties"].items():
        if about.get("description") == f"Parameter {name}":
            yield tr("Strands found no description of `{name}`.", name=name)
        if not about.keys() & {"type", "anyOf", "enum"}:
            yield tr("`{name}` has no type. An agent will tell the model that it is a string.", name=name)


def spec_of(source: str) -> Json:
    """The `tool_spec` of the first function in the source."""

    def stand_in() -> None: ...

    with warnings.catch_warnings(action="ignore"):
        function = _first_function(source)
        stand_in.__name__ = function.name
        stand_in.__doc__ = ast.get_docstring(function, clean=False)
        vars(stand_in)["__signature__"] = Signature(list(_parameters(function.args)))
        decorate = tool(**_options(function.decorator_list))
        return dict(decorate(stand_in).tool_spec)


def _first_function(source: str) -> ast.FunctionDef | ast.AsyncFunctionDef:
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            return node
    raise ValueError(tr("Write a function, beginning with def."))


def _options(decorators: list[ast.expr]) -> Json:
    match decorators:
        case [] | [ast.Name("tool")]:
            return {}
        case [ast.Call(ast.Name("tool"), [], keywords)]:
            names = {keyword.arg for keyword in keywords}
            if names <= {"name", "description"}:
                return {str(keyword.arg): _value(keyword.value) for keyword in keywords}
    raise ValueError(tr("The explorer knows only @tool and @tool(name=..., description=...)."))


def _parameters(arguments: ast.arguments) -> Iterator[Parameter]:
    positional = [*arguments.posonlyargs, *arguments.args]
    # The defaults belong to the last of the positional arguments.
    defaults: dict[ast.arg, ast.expr | None] = {}
    defaults.update(zip(reversed(positional), reversed(arguments.defaults), strict=False))
    defaults.update(zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True))
    for argument in [*positional, *arguments.kwonlyargs]:
        default = defaults.get(argument)
        yield Parameter(
            argument.arg,
            Parameter.KEYWORD_ONLY,
            default=_value(default) if default else Parameter.empty,
            annotation=_type(argument.annotation) if argument.annotation else Parameter.empty,
        )


def _type(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value) if value is None or value is ...:
            return value
        case ast.Name(name) if name in TYPES:
            return TYPES[name]
        case ast.BinOp(left, ast.BitOr(), right):
            return _type(left) | _type(right)
        case ast.Subscript(ast.Name("Literal"), values):
            return TYPES["Literal"][_value(values)]
        case ast.Subscript(ast.Name("Annotated"), ast.Tuple([kind, *notes])):
            inside = (_type(kind), *map(_value, notes))
            return TYPES["Annotated"][inside]
        case ast.Subscript(outer, ast.Tuple(inner)):
            container = _type(outer)
            return container[tuple(_type(each) for each in inner)]
        case ast.Subscript(outer, single):
            return _type(outer)[_type(single)]
    known = ", ".join(TYPES)
    raise ValueError(
        tr("The explorer does not know the type {name}. It knows {known}.", name=ast.unparse(node), known=known)
    )


def _value(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except ValueError:
        fault = tr("The explorer runs no code, so write a plain value for {code}.", code=ast.unparse(node))
        raise ValueError(fault) from None

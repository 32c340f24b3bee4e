"""What is wrong with a turn, given what the request offered."""

from difflib import get_close_matches
from typing import Any

lazy from jsonschema import Draft202012Validator
lazy from jsonschema.exceptions import best_match
lazy from referencing import Registry

from workbook.cassettes.scripts import calls_in
from workbook.language import tr
from workbook.playing.typed import example
from workbook.sentences import joined
from workbook.wire.offer import Offer, Tool
from workbook.wire.protocols import Json
from workbook.wire.protocols.shared import as_arguments


def fault_in(turn: Json, offer: Offer) -> str | None:
    calls = calls_in(turn)
    for name, arguments in calls:
        if name not in offer.tools:
            return joined(tr("There is no tool named `{name}`.", name=name), _instead_of(name, list(offer.tools)))
        fault = _fault_in_arguments(offer.tools[name], arguments or {})
        if fault:
            return fault
    if offer.must_call and not any(name in offer.must_call for name, _ in calls):
        wanted = tr(" or ").join(f"`{example(offer.tools[name])}`" for name in offer.must_call if name in offer.tools)
        return tr("This request forces a call: {wanted}.", wanted=wanted)
    if offer.answer_schema is not None and not calls:
        fault = _against_schema(as_arguments(turn.get("say", "")), offer.answer_schema)
        return fault and tr("This request asks for JSON that fits its schema: {fault}", fault=fault)
    return None


def _fault_in_arguments(tool: Tool, arguments: Any) -> str | None:
    takes_any = tool.schema.get("additionalProperties", False) is not False or "properties" not in tool.schema
    if isinstance(arguments, dict) and not takes_any:
        for name in arguments.keys() - tool.arguments.keys():
            missing = tr("There is no argument of `{tool}` named `{name}`.", tool=tool.name, name=name)
            return joined(missing, _instead_of(name, list(tool.arguments)))
    fault = _against_schema(arguments, tool.schema)
    return fault and tr("The call does not fit `{tool}`: {fault}", tool=tool.name, fault=fault)


def _instead_of(name: str, known: list[str]) -> str:
    close = get_close_matches(name, known, n=1)
    if close:
        return tr("Did you mean `{name}`?", name=close[0])
    if not known:
        return tr("The request has: none.")
    return tr("The request has: {names}.", names=", ".join(f"`{each}`" for each in known))


def _against_schema(value: Any, schema: Json) -> str | None:
    try:
        # With a registry of our own, a "$ref" to a web address is not fetched.
        error = best_match(Draft202012Validator(schema, registry=Registry()).iter_errors(value))
    except Exception:  # A broken schema is the request's fault, and must not keep the learner from answering.
        return None
    if error is None:
        return None
    place = ".".join(map(str, error.absolute_path))
    fault = error.message[:200]
    return tr("in `{place}`, {fault}.", place=place, fault=fault) if place else tr("{fault}.", fault=fault)

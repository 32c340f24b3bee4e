"""A request without its accidents: the ids that an SDK made up, and the order in which tools finished."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Any

from workbook import redaction
from workbook.cassettes.masks import Mask
from workbook.wire.exchange import Call, Exchange
from workbook.wire.protocols import PROTOCOLS
from workbook.wire.protocols.shared import without

ID_FIELDS = {"toolUseId", "tool_call_id", "tool_use_id", "call_id", "id"}
TOOLS_OWN_DATA = {"input", "json", "arguments"}
"""An "id" inside one of these is an argument or a result, and it matters."""
BOOKKEEPING = ("requestMetadata", "metadata", "user", "safety_identifier", "prompt_cache_key")
"""Fields that no model reads."""
# A credential has one placeholder where it is in use, and another where only its shape is known.
CREDENTIAL = re.compile(rf"<(key-\d+|{'|'.join(redaction.VARIABLES)})>")
NUMBERED = re.compile(r"<(direct-call|removed|account)-\d+>")


class Loosener:
    """Gives each id a number in the order of first appearance, which keeps a call paired with its result."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def _number(self, id_: str) -> int:
        return self._numbers.setdefault(id_, len(self._numbers))

    def loosened(self, value: Any, in_data: bool = False) -> Any:
        if isinstance(value, str):
            return NUMBERED.sub(lambda found: f"<{self._number(found[0])}>", CREDENTIAL.sub("<key>", value))
        if isinstance(value, list):
            items = [self.loosened(item, in_data) for item in value]
            return items if in_data else _results_in_order(items)
        if not isinstance(value, dict):
            return value
        fields = {}
        for name, item in sorted(value.items()):
            if name in ID_FIELDS and isinstance(item, str) and not in_data:
                fields[name] = self._number(item)
            else:
                fields[name] = self.loosened(item, in_data or name in TOOLS_OWN_DATA)
        return fields


def loosened[Asked: (Call, Exchange)](asked: Asked) -> Asked:
    asked = Mask({}).hide_request(asked)  # A cassette can hold a key that was not recognised when it was made.
    request = without(asked.request, *BOOKKEEPING)
    history = PROTOCOLS[asked.api].HISTORY
    if history in request:
        request[history] = Loosener().loosened(request[history])
    return replace(asked, request=request)


def _results_in_order(items: list[Any]) -> list[Any]:
    ordered = []
    for are_results, neighbours in groupby(items, key=lambda item: _call_answered(item) is not None):
        group = list(neighbours)
        if are_results:
            group.sort(key=lambda result: _call_answered(result) or 0)
        ordered += group
    return ordered


def _call_answered(item: Any) -> int | None:
    """The number of the call, if the item is a tool's result in any of the formats."""
    match item:
        case (
            {"toolResult": {"toolUseId": int(number)}}
            | {"role": "tool", "tool_call_id": int(number)}
            | {"type": "function_call_output", "call_id": int(number)}
            | {"type": "tool_result", "tool_use_id": int(number)}
        ):
            return number
    return None

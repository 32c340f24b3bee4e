"""Values that change from run to run, or must not be stored, and their placeholders.

A request is matched and stored with placeholders. A replayed reply gets this run's values put back.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from workbook import redaction
from workbook.wire.exchange import Call, Exchange

# These search JSON text. Each begins with fixed letters, which keeps them quick on a large image.
_IS_SET_TO = r"""[\\"' ]{0,9}[=:][\\"' ]{0,9}"""
PATTERNS = [
    ("direct-call", re.compile(r'"(tooluse_[\w-]{1,64}_\d{9})"')),
    ("removed", re.compile(r"removed-([0-9a-f-]{32,36})")),
    ("account", re.compile(r"arn:aws[\w-]{0,9}:[\w-]{1,40}:[\w-]{0,40}:(\d{12})")),
    ("account", re.compile(r'"bucketOwner": "(\d{12})"')),
    ("key", re.compile(r"(A[KS]IA[A-Z2-7]{16})(?![A-Za-z0-9+])")),
    ("key", re.compile(r"(bedrock-api-key-[\w+/=]{20,})", re.ASCII)),
    ("key", re.compile(r"(ABSK[\w+/=]{60,200})(?![\w+/=])", re.ASCII)),
    *(
        ("key", re.compile(rf"{name}{_IS_SET_TO}([A-Za-z0-9+/=]{{32,}})"))
        for name in ("_access_key", "_ACCESS_KEY", "AccessKey", "ession_token", "ESSION_TOKEN", "essionToken")
    ),
]
STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"')


class Mask:
    """The placeholders of one exchange: the lesson's aliases, and the secrets that it is found to hold.

    A secret is put back only if this exchange held it, so a cassette cannot ask for one by its placeholder.
    """

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._placeholders = {_as_in_json(value): name for value, name in dict(aliases).items()}
        self._numbered = 0

    def hide(self, value: Any) -> Any:
        text = json.dumps(value, ensure_ascii=False)
        for credential, placeholder in redaction.placeholders().items():
            if _as_in_json(credential) in text:
                self._placeholders.setdefault(_as_in_json(credential), placeholder)
        for label, pattern in PATTERNS:
            for found in pattern.findall(text):
                if found not in self._placeholders:
                    self._numbered += 1
                    self._placeholders[found] = f"<{label}-{self._numbered}>"
        return _swap(value, text, self._placeholders)

    def hide_request[Asked: (Call, Exchange)](self, asked: Asked) -> Asked:
        model, request = self.hide([asked.model, asked.request])
        return replace(asked, model=model, request=request)

    def restore(self, value: Any) -> Any:
        if not self._placeholders:
            return value
        real_values = {placeholder: real for real, placeholder in reversed(self._placeholders.items())}
        return _swap(value, json.dumps(value, ensure_ascii=False), real_values)

    def storable(self, exchange: Exchange) -> Exchange:
        """The exchange with its provenance, and with placeholders for all that must not be stored."""
        stored = self.hide_request(exchange)
        stored.usd = 0.0
        if exchange.source.kind in ("live", "local"):
            model = self.hide(exchange.source.model)
            stored.source = replace(exchange.source, kind="recorded", model=model, date=date.today().isoformat())
        response = exchange.response
        hidden = self.hide(response)
        if exchange.events is None:
            stored.body = hidden
        elif hidden is response:
            stored.events = self.hide(exchange.events)
        else:
            # A value can be cut across deltas, where no mask would find it. Such a stream is stored whole.
            stored.body, stored.events = hidden, None
        return stored


def _as_in_json(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)[1:-1]


def _swap(value: Any, text: str, swaps: dict[str, str]) -> Any:
    """`text` is `value` as JSON. Most requests hold nothing to swap and come back as they are."""
    present = [old for old in swaps if old in text]
    if not present:
        return value
    longest_first = sorted(present, key=len, reverse=True)
    any_of_them = re.compile("|".join(map(re.escape, longest_first)))

    def swapped(string: re.Match[str]) -> str:
        return any_of_them.sub(lambda old: swaps[old[0]], string[0])

    return json.loads(STRING.sub(swapped, text))

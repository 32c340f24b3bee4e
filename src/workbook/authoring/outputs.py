"""What is taken out of a cell's output before it is stored or compared."""

import re
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
CHANGEABLE = {
    r"127\.0\.0\.1:\d+/[0-9a-f]{32}": "127.0.0.1:PORT/SECRET",
    r"127\.0\.0\.1:\d+": "127.0.0.1:PORT",
    r"(?:[A-Z]:)?(?:[\\/]+[\w.~-]+)+[\\/]+workbook-[a-z0-9_]{8}(?![\w-])": "/tmp/workbook",
}
"""Ports and temporary folders. `refresh` and nbval both use this table."""


def steady(value: Any) -> Any:
    """An output as it is stored. A widget dies with its kernel, so only its static form is kept."""
    if isinstance(value, list):
        return [steady(item) for item in value]
    if isinstance(value, dict):
        return {k: v if k.startswith("image/") else steady(v) for k, v in value.items() if k != WIDGET}
    if isinstance(value, str):
        for pattern, stand_in in CHANGEABLE.items():
            value = re.sub(pattern, stand_in, value)
    return value

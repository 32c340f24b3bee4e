"""Putting off the slowest part of `import strands` until something needs it.

Strands imports jsonschema, which imports rfc3987_syntax if it is there. That builds a grammar for IRIs, which takes
over a second. pyproject.toml has uv leave it out, but pip installs it with JupyterLab. jsonschema then gets a
stand-in that imports the real module when an IRI is first checked. Nothing else ever sees the stand-in.
"""

import gc
import importlib
import sys
from functools import cache
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from wrapt import register_post_import_hook

SLOW = "rfc3987_syntax"
OBJECTS_BETWEEN_COLLECTIONS = 50_000


class StandIn(ModuleType):
    @staticmethod
    def is_valid_syntax(*arguments: Any) -> bool:
        return importlib.import_module(SLOW).is_valid_syntax(*arguments)


@cache
def defer_iri_grammar() -> None:
    if "jsonschema" in sys.modules or not find_spec(SLOW):
        return
    # `_format` imports `exceptions` on its first lines, and the slow module further down.
    register_post_import_hook(_put_in, "jsonschema.exceptions")
    register_post_import_hook(_take_out, "jsonschema._format")


def collect_less_often() -> None:
    """By default Python searches the SDKs' million objects for garbage several times in one lesson."""
    youngest, *older = gc.get_threshold()
    if youngest:  # 0 means that someone has turned collection off.
        gc.set_threshold(max(youngest, OBJECTS_BETWEEN_COLLECTIONS), *older)


def _put_in(_: ModuleType) -> None:
    sys.modules.setdefault(SLOW, StandIn(SLOW))


def _take_out(_: ModuleType) -> None:
    if isinstance(sys.modules.get(SLOW), StandIn):
        del sys.modules[SLOW]

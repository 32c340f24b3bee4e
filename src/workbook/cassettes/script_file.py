"""Reading a script, and what it may hold. This is imported on first use, so that `start` needs no YAML."""

import re
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import CoreSchema, SchemaValidator
from pydantic_core import core_schema as schema

from workbook.errors import WorkbookError, cause_of
from workbook.language import tr

PLAIN_VALUES = {
    "bool": "true|false",
    "null": "null",
    "int": "0|-?[1-9][0-9]*",
    "float": r"-?[0-9]+\.[0-9]+",
    "merge": "<<",
}


def _fields(required: dict[str, CoreSchema], optional: dict[str, CoreSchema], ref: str | None = None) -> CoreSchema:
    fields = {
        name: schema.typed_dict_field(kind, required=name in required) for name, kind in (optional | required).items()
    }
    return schema.typed_dict_schema(fields, extra_behavior="forbid", ref=ref)


_TEXT = schema.str_schema(coerce_numbers_to_str=True)
_OBJECT = schema.dict_schema(_TEXT)
_CUES = schema.union_schema([_TEXT, schema.list_schema(_TEXT)])
_ERROR = _fields(
    required={"message": _TEXT},
    optional={
        "status": schema.int_schema(ge=400, le=599),
        "type": schema.str_schema(pattern=r"^\w+$", coerce_numbers_to_str=True),
    },
)
_A_TURN = schema.definition_reference_schema("turn")
_TURN = _fields(
    ref="turn",
    required={},
    optional={
        "say": _TEXT,
        "think": _TEXT,
        "call": schema.union_schema([_OBJECT, schema.list_schema(_OBJECT)]),
        "ids": schema.list_schema(_TEXT),
        "stop": _TEXT,
        "after": _CUES,
        "takes": schema.list_schema(_A_TURN, min_length=1),
        "response": _OBJECT,
        "events": schema.list_schema(_OBJECT),
        "error": _ERROR,
    },
)
_RULE = _fields(
    required={"turns": schema.list_schema(_A_TURN)},
    optional=dict.fromkeys(["ask", "system", "model", "api", "has", "lacks"], _CUES),
)
TURN = SchemaValidator(schema.definitions_schema(_A_TURN, [_TURN]))
SCRIPT = SchemaValidator(schema.definitions_schema(schema.list_schema(_RULE), [_TURN]))


class _Loader(yaml.SafeLoader):
    """Reads plain values as JSON does, so that 10:00 and 2027-01-13 stay text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}


for _tag, _pattern in PLAIN_VALUES.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


def read(path: Path) -> list[dict[str, Any]]:
    try:
        return SCRIPT.validate_python(yaml.load(path.read_bytes(), _Loader) or [])
    except (yaml.YAMLError, ValueError) as error:
        raise WorkbookError(tr("{path} is not a script: {cause}", path=path, cause=cause_of(error))) from None

"""Reading a script, and what it may hold. A lesson that runs as written never imports this, nor pydantic for it."""

import re
from pathlib import Path
from typing import Annotated, Any, Required

import yaml
from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from workbook.errors import WorkbookError, cause_of
from workbook.language import tr

PLAIN_VALUES = {
    "bool": "true|false",
    "null": "null",
    "int": "0|-?[1-9][0-9]*",
    "float": r"-?[0-9]+\.[0-9]+",
    "merge": "<<",
}
NO_OTHER_FIELDS = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
Cues = str | list[str]
Calls = dict[str, Any]


@with_config(NO_OTHER_FIELDS)
class Error(TypedDict, total=False):
    message: Required[str]
    status: Annotated[int, Field(ge=400, le=599)]
    type: Annotated[str, Field(pattern=r"^\w+$")]


@with_config(NO_OTHER_FIELDS)
class Turn(TypedDict, total=False):
    say: str
    think: str
    call: Calls | list[Calls]
    ids: list[str]
    stop: str
    after: Cues
    takes: Annotated[list["Turn"], Field(min_length=1)]
    response: dict[str, Any]
    events: list[dict[str, Any]]
    error: Error


@with_config(NO_OTHER_FIELDS)
class Rule(TypedDict, total=False):
    ask: Cues
    system: Cues
    model: Cues
    api: Cues
    has: Cues
    lacks: Cues
    turns: Required[list[Turn]]


TURN: TypeAdapter[Any] = TypeAdapter(Turn)
SCRIPT: TypeAdapter[Any] = TypeAdapter(list[Rule])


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

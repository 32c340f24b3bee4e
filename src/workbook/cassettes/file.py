"""Reading and writing a cassette. docs/cassettes.md describes the format."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import SchemaValidator
from pydantic_core import core_schema as schema

from workbook.cassettes.packing import Packer, unpack
from workbook.errors import WorkbookError, cause_of
from workbook.files import as_bytes, write_atomically
from workbook.language import tr
from workbook.wire.exchange import Exchange
from workbook.wire.protocols import PROTOCOLS, Json

FORMAT = 1
WIDTH = 120
ENDING = b"\n ]\n}\n"
INDENT = "  "

# pydantic's own validator without its classes, which would slow down every `start`.
_field = schema.typed_dict_field
_ENTRY = schema.typed_dict_schema(
    {
        "exchange": _field(schema.int_schema()),
        "api": _field(schema.literal_schema(list(PROTOCOLS))),
        "model": _field(schema.str_schema()),
        "request": _field(schema.dict_schema()),
        "same_as": _field(schema.dict_schema(values_schema=schema.int_schema()), required=False),
        "history": _field(schema.list_schema(), required=False),
        "source": _field(schema.dict_schema(values_schema=schema.str_schema())),
        "take": _field(schema.int_schema(ge=0), required=False),
        "counts": _field(schema.dict_schema(values_schema=schema.str_schema(pattern=r"^\d+$")), required=False),
        "status": _field(schema.int_schema(), required=False),
        "error_type": _field(schema.str_schema(pattern=r"^[ -~]*$"), required=False),
        "response": _field(schema.dict_schema(), required=False),
        "events": _field(schema.list_schema(schema.dict_schema()), required=False),
    }
)
_HEAD = SchemaValidator(schema.typed_dict_schema({"format": _field(schema.int_schema(strict=True))}))
_BODY = SchemaValidator(
    schema.typed_dict_schema({"model_id": _field(schema.str_schema()), "exchanges": _field(schema.list_schema(_ENTRY))})
)


class Cassette(NamedTuple):
    model_id: str
    exchanges: list[Exchange]


def load(path: Path) -> Cassette:
    try:
        stored = json.loads(_without_unfinished_entry(path.read_bytes()))
        its_format = _HEAD.validate_python(stored)["format"]
        if its_format != FORMAT:
            raise WorkbookError(
                tr(
                    "The cassette {path} has format {found}, and this workbook reads format {known}. Upgrade the "
                    "workbook.",
                    path=path,
                    found=its_format,
                    known=FORMAT,
                )
            )
        body = _BODY.validate_python(stored)
        return Cassette(body["model_id"], unpack(body["exchanges"]))
    except FileNotFoundError:
        raise WorkbookError(
            tr("The cassette {path} is missing. Restore it, or record one with start(..., record=True).", path=path)
        ) from None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise WorkbookError(
            tr(
                "The cassette {path} is damaged: {cause}. Restore it, or move it away and record again.",
                path=path,
                cause=cause_of(error),
            )
        ) from None


def _without_unfinished_entry(content: bytes) -> bytes:
    """A process that dies in the middle of `append` leaves an entry after the ending."""
    whole, unfinished, _ = content.partition(ENDING + INDENT.encode())
    return whole + ENDING if unfinished else content


def save(path: Path, cassette: Cassette) -> Packer:
    """Write the whole file. The result packs what is appended to it later."""
    packer = Packer()
    head = f'{{\n "format": {FORMAT},\n "model_id": {_on_one_line(cassette.model_id)},\n "exchanges": [\n'
    entries = ",\n".join(_entry_text(packer.pack(exchange)) for exchange in cassette.exchanges)
    write_atomically(path, as_bytes(head + entries) + ENDING)
    return packer


def append(path: Path, entry: Json) -> None:
    """Add an entry to a file that `save` wrote with at least one. The file can be read at every moment."""
    with path.open("r+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        try:
            rest = as_bytes(_entry_text(entry)) + ENDING
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise
        # The entry becomes part of the list when a comma takes the place of the old ending.
        file.seek(size - len(ENDING))
        file.write(b",".ljust(len(ENDING) - 1) + b"\n")
        os.fsync(file.fileno())


def _entry_text(entry: Json) -> str:
    return INDENT + _laid_out(entry, INDENT)


def _on_one_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _laid_out(value: Any, indent: str, name: str = "") -> str:
    """JSON with whatever is short on one line, and each event on one line."""
    flat = _on_one_line(value)
    if not value or not isinstance(value, dict | list) or len(indent) + len(flat) <= WIDTH:
        return flat
    inner = indent + " "
    if isinstance(value, dict):
        lines = [f"{_on_one_line(key)}: {_laid_out(item, inner, key)}" for key, item in value.items()]
    elif name == "events":
        lines = [_on_one_line(item) for item in value]
    else:
        lines = [_laid_out(item, inner) for item in value]
    opening, closing = flat[0], flat[-1]
    inside = ",\n".join(inner + line for line in lines)
    return f"{opening}\n{inside}\n{indent}{closing}"

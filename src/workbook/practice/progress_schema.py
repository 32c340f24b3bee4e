"""What progress.json must hold. Only reading that file imports this module, and with it the validator."""

from pydantic_core import SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from workbook.language import tr

LONGEST_KEY = 40

_field = schema.typed_dict_field
_IDS = schema.list_schema(schema.str_schema())
HEADER = SchemaValidator(schema.typed_dict_schema({"format": _field(schema.int_schema(strict=True))}))
"""Read first, because a newer format may hold anything else."""
BODY = SchemaValidator(
    schema.typed_dict_schema(
        {
            "solved": _field(_IDS),
            "solution_seen": _field(_IDS),
            "answered": _field(_IDS),
            # A file need not have this, and a workbook that does not know it passes over it.
            "failed": _field(schema.dict_schema(values_schema=_IDS), required=False),
        }
    )
)


def first_fault(error: Exception) -> str:
    """One line, such as "solved: Input should be a valid list"."""
    if not isinstance(error, ValidationError):
        return str(error)
    fault = error.errors()[0]
    if not fault["loc"]:
        return tr("it is not a JSON object")
    place = ".".join(str(step)[:LONGEST_KEY] for step in fault["loc"])
    return f"{place}: {fault['msg']}"

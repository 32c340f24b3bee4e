"""What progress.json must hold. Only reading that file imports this module, and with it pydantic."""

from pydantic import BaseModel, ValidationError

from workbook.language import tr

LONGEST_KEY = 40


class Header(BaseModel, strict=True):
    """Read first, because a newer format may hold anything else."""

    format: int


class Ids(BaseModel, strict=True):
    solved: list[str]
    solution_seen: list[str]
    answered: list[str]
    failed: dict[str, list[str]] = {}
    """A file need not have this, and a workbook that does not know it passes over it."""


def first_fault(error: Exception) -> str:
    """One line, such as "solved: Input should be a valid list"."""
    if not isinstance(error, ValidationError):
        return str(error)
    fault = error.errors()[0]
    if not fault["loc"]:
        return tr("it is not a JSON object")
    place = ".".join(str(step)[:LONGEST_KEY] for step in fault["loc"])
    return f"{place}: {fault['msg']}"

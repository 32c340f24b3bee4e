"""The one exception that the helper raises at a learner."""

from workbook.language import tr


class WorkbookError(Exception):
    """Something the learner can put right. The message names the cause and the way on."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through our code."""
        return [f"WorkbookError: {self}"]


def cause_of(error: Exception) -> str:
    """What is wrong with a file, from the error that reading it raised."""
    if isinstance(error, KeyError):
        return tr("it lacks {field}", field=error)
    if not hasattr(error, "errors"):
        return str(error)
    first = error.errors()[0]  # pydantic lists every fault; the first is the one to mend.
    place = ".".join(map(str, first["loc"]))
    if first["type"] == "missing":
        return tr("it lacks {field}", field=place)
    found = repr(first["input"])[:80]
    return tr("{place} is {found} ({fault})", place=place or tr("the top level"), found=found, fault=first["msg"])

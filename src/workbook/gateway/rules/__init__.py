"""The mistakes that Bedrock is reported to refuse in a Converse request, in Bedrock's words.

The gateway must refuse nothing that Bedrock accepts. So a rule that depends on the model applies only to Claude,
the course's default, and only when the request names it. docs/architecture.md gives the evidence.
"""

from collections.abc import Iterator

from workbook.gateway.rules import claude, constraints, every_model
from workbook.gateway.rules.constraints import ID, LONGEST_NAME, NAME
from workbook.language import tr
from workbook.wire.exchange import Refusal
from workbook.wire.protocols import Json

__all__ = ["ID", "LONGEST_NAME", "NAME", "check"]


def check(request: Json, model: str = "") -> None:
    """Raise the refusal that a Converse request to this model would meet, if any."""
    try:
        problem = next(_problems(request, model), None)
    except (AttributeError, LookupError, TypeError) as error:
        raise Refusal("SerializationException", tr("This is not a Converse request: {error!r}", error=error)) from None
    if problem:
        raise Refusal("ValidationException", problem)


def _problems(request: Json, model: str) -> Iterator[str]:
    yield from constraints.problems(request)
    yield from every_model.problems(request)
    if "anthropic.claude" in model:
        yield from claude.problems(request, model)

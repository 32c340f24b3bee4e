"""A stand-in for boto3's client, with which a check drives the learner's code. No gateway is involved."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from typing import Any

from botocore.exceptions import ClientError
from botocore.loaders import Loader
from botocore.model import ServiceModel
from botocore.validate import validate_parameters

from workbook.cassettes import scripts
from workbook.gateway import rules
from workbook.language import tr
from workbook.practice.checking import Wrong
from workbook.wire.exchange import Call, Refusal
from workbook.wire.protocols import Json, converse

Turn = Json | Callable[[Json], Json]
"""A turn as in a script, such as {"say": "…", "call": {"list_rooms": {}}}, or a function of the request."""


class ScriptedClient:
    """Gives its turns in order and refuses what boto3 or Bedrock refuses. `requests` holds what it was sent."""

    def __init__(self, *turns: Turn) -> None:
        self._turns = turns
        self.requests: list[Json] = []

    def converse(self, **request: Any) -> Json:
        _validate("Converse", request)
        return self.answer(request)

    def converse_stream(self, **request: Any) -> Json:
        _validate("ConverseStream", request)
        return {"stream": iter(converse.split(self.answer(request)))}

    def answer(self, request: Json) -> Json:
        """Bedrock's side of a call, which begins after boto3 has accepted the arguments."""
        try:
            rules.check(request, request.get("modelId", ""))
        except Refusal as refusal:
            raise ClientError({"Error": {"Code": refusal.error_type, "Message": str(refusal)}}, "Converse") from None
        sent = deepcopy(request)
        self.requests.append(sent)
        if len(self.requests) > len(self._turns):
            raise Wrong(tr("Expected at most {count} calls to the model, and got another.", count=len(self._turns)))
        turn = self._turns[len(self.requests) - 1]
        if callable(turn):
            turn = turn(sent)
        call = Call("converse", request.get("modelId", ""), sent)
        return deepcopy(scripts.answer(turn, call).response)


def _validate(operation: str, request: Json) -> None:
    """Raise the ParamValidationError that boto3 would."""
    validate_parameters(request, _bedrock_runtime().operation_model(operation).input_shape)


@cache
def _bedrock_runtime() -> ServiceModel:
    return ServiceModel(Loader().load_service_model("bedrock-runtime", "service-2"))

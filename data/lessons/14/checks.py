"""The checks of lesson 14. Each exercise in lesson.toml names its function here."""

from typing import Any

from pydantic import BaseModel, Field, ValidationError

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire import transcript
from workbook.wire.protocols import Json

tr = translator(__file__)


def _require_class(shape: Any) -> None:
    is_class = isinstance(shape, type) and issubclass(shape, BaseModel)
    require(
        is_class,
        tr("Expected a class that inherits from `BaseModel`, and got {shape!r}.", shape=shape),
    )


def _errors(shape: Any, data: Json) -> str:
    """The messages that Strands would pass on to the model, or "" if the data is valid."""
    try:
        shape.model_validate(data)
    except ValidationError as error:
        return "; ".join(problem["msg"] for problem in error.errors())
    except Exception as error:
        raise Wrong(
            tr(
                "This raised {error!r}. To refuse the data, a validator raises `ValueError`.",
                error=error,
            )
        ) from None
    return ""


def _accepts(shape: Any, data: Json) -> None:
    with case(tr("the arguments {data}", data=data)):
        errors = _errors(shape, data)
        require(not errors, tr("Expected these to be valid, and got: {errors}", errors=errors))
        require(
            isinstance(shape.model_validate(data), shape),
            tr("A validator must end with `return self`."),
        )


def _refuses(shape: Any, data: Json, because: str) -> None:
    with case(tr("the arguments {data}", data=data)):
        require(
            _errors(shape, data),
            tr("Expected a validation error, and these were accepted. {because}", because=because),
        )


def a_coffee_order(shape: Any) -> None:
    _require_class(shape)
    with case(tr("the fields")):
        expect(sorted(shape.model_fields), ["cups", "deliver_at", "drink"])
    _accepts(shape, {"drink": "tea", "cups": 1, "deliver_at": "10:30"})
    _accepts(shape, {"drink": "coffee", "cups": 20, "deliver_at": None})
    with case(tr("an order that does not give a time")):
        order = {"drink": "tea", "cups": 2}
        require(
            not _errors(shape, order),
            tr("It was refused. `deliver_at` needs a default, or it is required."),
        )
        expect(shape(**order).deliver_at, None)
    _refuses(shape, {"drink": "cocoa", "cups": 2}, tr("There are only two drinks."))
    for cups in (0, 21, 2.5):
        _refuses(
            shape, {"drink": "tea", "cups": cups}, tr("`cups` is a whole number from 1 to 20.")
        )
    timed = {"drink": "tea", "cups": 2, "deliver_at": 1030}
    _refuses(shape, timed, tr("`deliver_at` is a string or `None`."))
    _refuses(shape, {"drink": "tea"}, tr("`cups` is required."))
    _refuses(shape, {"cups": 2}, tr("`drink` is required."))
    with case(tr("what the model is told")):
        require(
            (shape.__doc__ or "").strip(), tr("The class has no docstring to describe the tool.")
        )
        described = shape.model_fields["deliver_at"].description
        require(
            "HH:MM" in (described or ""),
            tr(
                "Expected HH:MM in the description of `deliver_at`: {described!r}",
                described=described,
            ),
        )


def an_error_to_use(shape: Any) -> None:
    _require_class(shape)
    too_long = {"video": True, "minutes": 46}
    _refuses(shape, too_long, tr("Returning `False` refuses nothing."))
    with case(tr("what the model is told about a video call of 46 minutes")):
        told = _errors(shape, too_long)
        require(
            "45" in told, tr("It is told {told!r}, which does not give it the limit.", told=told)
        )
    for video, minutes in [(True, 45), (True, 1), (False, 46), (False, 90)]:
        _accepts(shape, {"video": video, "minutes": minutes})
    for video, minutes in [(False, 0), (False, 91), (True, 0)]:
        _refuses(
            shape, {"video": video, "minutes": minutes}, tr("Any call lasts from 1 to 90 minutes.")
        )
    _refuses(shape, {"video": True, "minutes": 90}, tr("A video call lasts at most 45 minutes."))


class Headcount(BaseModel):
    """How many people will come."""

    people: int = Field(ge=1)


_VALID: Json = {"call": {"Headcount": {"people": 6}}}
_INVALID: Json = {"call": {"Headcount": {"people": 0}}}
_WORDS: Json = {"say": "Six, I think."}


def three_calls(try_extract: Any) -> None:
    six = Headcount(people=6)
    for description, turns, expected in [
        (tr("two invalid calls, then a valid one"), [_INVALID, _INVALID, _VALID], six),
        (tr("invalid calls for ever"), [_INVALID] * 3, None),
        (tr("replies in words for ever, even when forced"), [_WORDS] * 3, None),
        (tr("two replies in words, then a valid call"), [_WORDS, _WORDS, _VALID], six),
    ]:
        with case(description):
            # The spare turn lets a fourth call be reported here, and not logged by Strands as a failure.
            model = ScriptedModel(*turns, _VALID)
            got = try_extract(model, "There will be six of us.", Headcount)
            expect(len(model.requests), 3, tr("This is the number of calls to the model."))
            expect(got, expected)
    with case(tr("two texts in turn, each answered at once")):
        model = ScriptedModel(_VALID, _VALID)
        for text in ("Six from Sales.", "Six from Design."):
            expect(try_extract(model, text, Headcount), six)
        sent = " ".join(part.text for part in transcript.parts(model.requests[-1]["messages"]))
        require("Six from Design." in sent, tr("The text was not sent to the model."))
        require(
            "Sales" not in sent,
            tr("The first text was sent along with the second. An agent keeps its history."),
        )

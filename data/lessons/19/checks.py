"""The checks of lesson 19. Each exercise in lesson.toml names its function here."""

from typing import Any

from strands_evals import Case
from strands_evals.types import EvaluationData, EvaluationOutput
from strands_evals.types.evaluation_report import EvaluationReport

from workbook.language import marked, translator
from workbook.practice.checking import case, expect, require
from workbook.samples import rooms

tr = translator(__file__)

WEDNESDAY = "2027-01-13"
LOOK = "find_free_slots"
BOOK = "propose_booking"
REASONS = {"pass": "Fuji is mentioned", "fail": "Fuji is not mentioned"}
FAULTS = {
    "bookings": marked("the assistant that ignores the bookings"),
    "seats": marked("the assistant that thinks that a full room is too small"),
    "edge": marked("the assistant that thinks that a meeting cannot start when another ends"),
}


def _report(*entries: str) -> EvaluationReport:
    """Each entry is "pass", "fail", or the reason that an experiment records for an exception."""
    passes = [entry == "pass" for entry in entries]
    marks = [EvaluationOutput(score=float(passed), test_pass=passed) for passed in passes]
    details = []
    for entry, mark in zip(entries, marks, strict=True):
        details.append([mark] if entry in REASONS else [])  # An exception leaves no mark.
    return EvaluationReport(
        overall_score=sum(passes) / len(passes),
        scores=[mark.score for mark in marks],
        cases=[{"name": f"case {n}", "evaluator": "Mentions"} for n in range(len(entries))],
        test_passes=passes,
        reasons=[REASONS.get(entry, entry) for entry in entries],
        detailed_results=details,
    )


def _judged() -> EvaluationReport:
    report = _report("pass", "fail")
    report.scores = [0.9, 0.6]
    report.overall_score = 0.75
    for marks, score in zip(report.detailed_results, report.scores, strict=True):
        marks[0].score = score
    return report


def an_honest_pass_rate(pass_rate: Any) -> None:
    in_task = "An error occurred: the login has expired"
    in_evaluator = "Evaluator error: no such model"
    with case(tr("a pass, a fail, and two exceptions in the task")):
        expect(
            pass_rate(_report("pass", in_task, "fail", in_task)),
            0.5,
            tr("A fail counts, and an exception does not."),
        )
    with case(tr("a pass, and an exception in the evaluator")):
        expect(
            pass_rate(_report("pass", in_evaluator)),
            1.0,
            tr("An evaluator can raise as well as a task."),
        )
    with case(tr("a judge gives a pass with the score 0.9, and a fail with 0.6")):
        expect(pass_rate(_judged()), 0.5, tr("Count the passes. A score is not a verdict."))
    with case(tr("two fails")):
        expect(pass_rate(_report("fail", "fail")), 0.0)
    with case(tr("nothing but exceptions")):
        expect(
            pass_rate(_report(in_task, in_task)), None, tr("With nothing marked there is no rate.")
        )


def look_before_you_book(looks_first: Any) -> None:
    trials = [
        ([LOOK, BOOK], True, tr("It looked and then proposed.")),
        ([BOOK], False, tr("It never looked.")),
        ([BOOK, LOOK], False, tr("Looking afterwards is too late.")),
        ([BOOK, LOOK, BOOK], False, tr("The first proposal came before any look.")),
        (
            [LOOK, "list_rooms", BOOK, BOOK, LOOK],
            True,
            tr("One look at any earlier point is enough."),
        ),
        (["list_rooms", BOOK], False, tr("Only `find_free_slots` counts as a look.")),
        (["list_rooms", LOOK, BOOK], True, tr("The look need not be the first call.")),
        (["list_rooms"], True, tr("A run that proposes nothing passes.")),
        ([], True, tr("A run that proposes nothing passes.")),
    ]
    for calls, passes, because in trials:
        with case(tr("the trajectory {calls}", calls=calls)):
            marks = looks_first().evaluate(
                EvaluationData(input="?", actual_output="Done.", actual_trajectory=calls)
            )
            one = (
                isinstance(marks, list)
                and len(marks) == 1
                and isinstance(marks[0], EvaluationOutput)
            )
            require(
                one, tr("Expected a list of one EvaluationOutput, and got {marks!r}.", marks=marks)
            )
            got = {"test_pass": marks[0].test_pass, "score": marks[0].score}
            expect(got, {"test_pass": passes, "score": float(passes)}, because)


def _assistant(start: str, end: str, people: int, fault: str = "") -> str:
    for room in rooms.ROOMS:
        ends = [
            b["end"] for b in rooms.BOOKINGS if (b["room_id"], b["date"]) == (room["id"], WEDNESDAY)
        ]
        free = fault == "bookings" or rooms.is_free(room["id"], WEDNESDAY, start, end)
        if (
            free
            and people <= room["capacity"] - (fault == "seats")
            and not (fault == "edge" and start in ends)
        ):
            return room["name"]
    return "none"


def _require_a_slot(start: str, end: str) -> None:
    """`rooms.time_problem` has the same rules, but its words are for a model and stay in English."""
    require(
        start in rooms.TIMES and end in rooms.TIMES,
        tr("Times must be written HH:MM, in 30-minute steps from 09:00 to 18:00."),
    )
    require(start < end, tr("The meeting must end after it starts."))


def cases_that_can_fail(cases: Any) -> None:
    with case(tr("the list")):
        require(
            isinstance(cases, list) and all(isinstance(c, Case) for c in cases),
            tr("Expected a list of Case objects."),
        )
        require(
            len(cases) <= 2, tr("Expected at most two cases, and got {count}.", count=len(cases))
        )
    for each in cases:
        with case(tr("the right assistant, asked {input}", input=each.input)):
            well_formed = isinstance(each.input, dict) and set(each.input) == {
                "start",
                "end",
                "people",
            }
            require(
                well_formed, tr('An input is a dict with the keys "start", "end" and "people".')
            )
            _require_a_slot(each.input["start"], each.input["end"])
            right = _assistant(**each.input)
            require(
                right == each.expected_output,
                tr(
                    "It does not say {expected_output!r}. Look at the seats and the bookings again.",
                    expected_output=each.expected_output,
                ),
            )
    for fault, description in FAULTS.items():
        with case(tr(description)):
            caught = any(
                _assistant(**each.input, fault=fault) != each.expected_output for each in cases
            )
            require(
                caught,
                tr(
                    "It should fail one of your cases, but its fault changes none of their answers."
                ),
            )

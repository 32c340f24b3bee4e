"""The checks of lesson 05. Each exercise in lesson.toml names its function here."""

from collections.abc import Callable
from typing import Any

from workbook.language import marked, translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_client import ScriptedClient
from workbook.samples import rooms
from workbook.wire.protocols import Json

tr = translator(__file__)


def _spec(**descriptions: str | None) -> Json:
    properties: Json = {}
    for name, text in descriptions.items():
        properties[name] = {"type": "string"}
        if text is not None:
            properties[name]["description"] = text
    schema = {"type": "object", "properties": properties, "required": list(properties)[:1]}
    return {"name": "book", "description": "Book a room.", "inputSchema": {"json": schema}}


def find_the_undescribed(undescribed: Any) -> None:
    with case(tr("every argument is described")):
        expect(undescribed(_spec(date="The day, as YYYY-MM-DD.", room="会議室の ID。")), [])
    with case(tr("two arguments have Strands' filler")):
        spec = _spec(start="Parameter start", date="The day.", end="Parameter end")
        expect(undescribed(spec), ["start", "end"], tr("The filler only repeats the name."))
    with case(tr("one argument has no description, and one has an empty one")):
        expect(undescribed(_spec(date=None, room="")), ["date", "room"])
    with case(tr("a real description that begins like the filler")):
        expect(
            undescribed(
                _spec(sort="Parameter to sort the rooms by.", end="Parameter end: the last day.")
            ),
            [],
            tr("Only the exact filler counts."),
        )


def plan_an_experiment(runs_needed: Any) -> None:
    with case(tr("one arm always succeeds and the other never does; at most 10 runs")):
        expect(
            runs_needed(1.0, 0.0, 10),
            4,
            tr("3 against 0 has p = 0.1, and 4 against 0 is the first below 0.05."),
        )
    with case(tr("rates of 0.2 and 0.9; at most 15 runs")):
        expect(runs_needed(0.2, 0.9, 15), 9, tr("That is the fewest runs with a power of 80%."))
    with case(tr("rates of 0.2 and 0.9; at most 9 runs")):
        expect(runs_needed(0.2, 0.9, 9), 9, tr("`most` itself is allowed."))
    with case(tr("equal rates; at most 12 runs")):
        expect(
            runs_needed(0.5, 0.5, 12),
            None,
            tr("No number of runs detects a difference that is not there."),
        )


def _status(room_id: str, date: str, start: str, end: str, attendees: int) -> str:
    return rooms.propose_booking(room_id, date, start, end, attendees)["status"]


def _spare_seats(room_id: str, attendees: int) -> int | None:
    for room in rooms.ROOMS:
        if room["id"] == room_id:
            return room["capacity"] - attendees
    return None


def _booked(room_id: str, date: str) -> list[tuple[str, str]]:
    return [
        (b["start"], b["end"])
        for b in rooms.BOOKINGS
        if (b["room_id"], b["date"]) == (room_id, date)
    ]


def _refuses_a_full_room(room_id: str, date: str, start: str, end: str, attendees: int) -> str:
    if _spare_seats(room_id, attendees) == 0:
        return "error"
    return _status(room_id, date, start, end, attendees)


def _admits_one_more(room_id: str, date: str, start: str, end: str, attendees: int) -> str:
    if _spare_seats(room_id, attendees) == -1:
        attendees -= 1
    return _status(room_id, date, start, end, attendees)


def _closes_early(room_id: str, date: str, start: str, end: str, attendees: int) -> str:
    return "error" if end == "18:00" else _status(room_id, date, start, end, attendees)


def _refuses_back_to_back(room_id: str, date: str, start: str, end: str, attendees: int) -> str:
    follows = any(start == until for _, until in _booked(room_id, date))
    return "error" if follows else _status(room_id, date, start, end, attendees)


def _overlooks_a_booking_inside(
    room_id: str, date: str, start: str, end: str, attendees: int
) -> str:
    surrounds = any(start < since and until < end for since, until in _booked(room_id, date))
    if surrounds:
        date = rooms.TODAY  # Nothing is booked today.
    return _status(room_id, date, start, end, attendees)


FAULTY: dict[str, Callable[..., str]] = {
    marked("a version that refuses a room that would be exactly full"): _refuses_a_full_room,
    marked("a version that lets in one person too many"): _admits_one_more,
    marked("a version that refuses a meeting that ends at 18:00"): _closes_early,
    marked(
        "a version that refuses a meeting that starts just as another ends"
    ): _refuses_back_to_back,
    marked(
        "a version that accepts a meeting that starts before another booking and ends after it"
    ): _overlooks_a_booking_inside,
}


def no_way_out(cases: Any) -> None:
    with case(tr("the form of the list")):
        require(
            isinstance(cases, list | tuple),
            tr("Expected a list like CASES, and got {cases!r}.", cases=cases),
        )
        for each in cases:
            match each:
                case [[str(), str(), str(), str(), int()], "ok" | "error"]:
                    continue
            require(
                False,
                tr(
                    'Expected ((room_id, date, start, end, attendees), "ok" or "error"), and got {each!r}.',
                    each=each,
                ),
            )
    for given, status in cases:
        call = f"rooms.propose_booking{tuple(given)}"
        with case(call):
            result = rooms.propose_booking(*given)
            require(
                result["status"] == status,
                tr(
                    "Your case expects {status!r}, but the right version gives {result}.",
                    status=status,
                    result=result,
                ),
            )
    for fault, version in FAULTY.items():
        with case(tr(fault)):
            caught = any(version(*given) != status for given, status in cases)
            require(
                caught,
                tr("It passes all your cases. It needs one that this fault alone gets wrong."),
            )


def _calls(*each: Json) -> Json:
    return {"say": "One moment.", "call": [{"book": arguments} for arguments in each]}


def the_next_experiment(count_readable: Any) -> None:
    spec = _spec(date="The day.", start="From.", end="Until.")
    good = {"room_id": "B", "date": "2027-01-13", "start": "10:00", "end": "11:00", "attendees": 6}
    in_words = good | {"date": "tomorrow"}
    for about, turn, count in (
        (tr("one reply, with some words, and then a good call"), _calls(good), 1),
        (tr("one reply, with no call"), {"say": "Room B is free."}, 0),
        (tr("one reply, with a date written as words"), _calls(in_words), 0),
        (tr("one reply, with a time written as 10 am"), _calls(good | {"start": "10 am"}), 0),
        (
            tr("one reply, with a call with no end"),
            _calls({"date": "2027-01-13", "start": "10:00"}),
            0,
        ),
        (tr("one reply, with a number for the date"), _calls(good | {"date": 13}), 0),
        (
            tr("one reply, with two calls, of which only the second is good"),
            _calls(in_words, good),
            0,
        ),
        (tr("one reply, with two good calls"), _calls(good, good), 1),
    ):
        with case(about):
            expect(count_readable(ScriptedClient(turn), spec, ["Book room B."]), count)
    with case(tr("three texts, of which the first and the last get a good call")):
        texts = ["Book room A.", "Book room B.", "会議室 C を予約して。"]
        client = ScriptedClient(_calls(good), _calls(in_words), _calls(good))
        expect(count_readable(client, spec, texts), 2)
        sent = [request["messages"] for request in client.requests]
        alone = [[{"role": "user", "content": [{"text": text}]}] for text in texts]
        expect(sent, alone, tr("Each text is a conversation of its own."))
        for request in client.requests:
            tools = request.get("toolConfig", {}).get("tools")
            expect(tools, [{"toolSpec": spec}], tr("The spec that is passed in is the only tool."))

"""The checks of lesson 12. Each exercise in lesson.toml names its function here."""

from typing import Any

from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent
from strands.interrupt import InterruptException

from workbook.language import marked, translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire import transcript
from workbook.wire.protocols import Json

tr = translator(__file__)


def _book(room_id: str, attendees: int | str = 4, name: str = "book_room") -> Json:
    return {
        name: {
            "room_id": room_id,
            "date": "2027-01-14",
            "start": "10:00",
            "end": "11:00",
            "attendees": attendees,
        }
    }


class _Office:
    """An agent whose model makes the given calls, a list for each turn. `ran` holds each tool that really ran."""

    def __init__(self, hook: Any, *turns: list[Json]) -> None:
        self.ran: list[str] = []
        self.asked = 0

        def booking(room_id: str, date: str, start: str, end: str, attendees: int) -> str:
            self.ran.append(room_id)
            return "Done."

        def list_rooms() -> str:
            self.ran.append("list_rooms")
            return "A, B and C."

        tools = [
            tool(name="book_room")(booking),
            tool(name="propose_booking")(booking),
            tool(list_rooms),
        ]
        model = ScriptedModel(*({"call": calls} for calls in turns), {"say": "Finished."})
        self.agent = Agent(model=model, tools=list(tools), callback_handler=None)
        self.agent.hooks.add_callback(BeforeToolCallEvent, hook)


def _try_hook(hook: Any, *turns: list[Json], answers: tuple[str, ...] = ()) -> _Office:
    """Give the answers in order, and then "yes". Strands would log a hook's exception, so hold it back till the end."""
    raised: list[Exception] = []

    def quietly(event: BeforeToolCallEvent) -> None:
        try:
            hook(event)
        except InterruptException:
            raise
        except Exception as error:
            raised.append(error)

    office = _Office(quietly, *turns)
    replies = iter(answers)
    result = office.agent("Go ahead.")
    while result.interrupts:
        office.asked += len(result.interrupts)
        require(
            office.asked < 10,
            tr(
                "The questions never end. An interrupt's name must be the same when the hook reruns."
            ),
        )
        responses: list[Any] = [
            {"interruptResponse": {"interruptId": i.id, "response": next(replies, "yes")}}
            for i in result.interrupts
        ]
        result = office.agent(responses)
    if raised:
        raise raised[0]
    return office


def protect_the_big_room(hook: Any) -> None:
    with case(tr("book_room for room C and 5 people")):
        office = _try_hook(hook, [_book("C", 5)])
        require(
            not office.ran,
            tr("The tool ran. A hook refuses a call by setting `event.cancel_tool`."),
        )
        reason = next(
            part.text for part in transcript.parts(office.agent.messages) if part.kind == "result"
        )
        require(
            "6" in reason,
            tr(
                "The model was told {reason!r}, which does not give it the rule: 6 or more.",
                reason=reason,
            ),
        )
    for description, call in {
        tr("book_room for room C and exactly 6 people"): _book("C", 6),
        tr("book_room for room B and 2 people"): _book("B", 2),
        tr("book_room for room A and 2 people"): _book("A", 2),
        tr("another tool, which has no arguments"): {"list_rooms": {}},
        tr("another tool, propose_booking, for room C and 2 people"): _book(
            "C", 2, "propose_booking"
        ),
    }.items():
        with case(description):
            require(
                _try_hook(hook, [call]).ran,
                tr("Expected the tool to run, and the call was cancelled."),
            )
    for attendees, runs in {"2": False, "2.0": False, "10": True, "two": False}.items():
        with case(
            tr(
                "book_room for room C, with the string {attendees!r} as attendees",
                attendees=attendees,
            )
        ):
            ran = bool(_try_hook(hook, [_book("C", attendees)]).ran)
            expect(
                ran,
                runs,
                tr("This says whether the tool ran. Strands turns a string into a number."),
            )


_URLS = [
    ("https://office.example/rules", True, marked("This is the site itself.")),
    ("https://wiki.office.example/rooms?floor=2", True, marked("A subdomain is allowed.")),
    (
        "https://a.b.OFFICE.example:443/",
        True,
        marked("A host's case does not matter, and 443 is the default port."),
    ),
    ("https://office.example/people/@sales", True, marked("An @ in the path is not userinfo.")),
    (
        "https://backoffice.example/",
        False,
        marked("This is another domain that ends in the same letters."),
    ),
    ("https://office-example/", False, marked("The dot in the domain must be a dot.")),
    ("https://office.example.other.example/", False, marked("This host belongs to other.example.")),
    (
        "https://other.example/.office.example",
        False,
        marked("Only the host counts, and not the path."),
    ),
    ("https://office.example@other.example/", False, marked("The host comes after the @.")),
    ("https://admin:guess@office.example/", False, marked("This URL has userinfo.")),
    ("https://:guess@wiki.office.example/", False, marked("A password alone is userinfo too.")),
    ("https://office.example:8443/", False, marked("Another port may be another server.")),
    (
        "https://wiki.office.example:0/",
        False,
        marked("Only the default port is allowed, and 0 is not `None`."),
    ),
    ("http://office.example/", False, marked("The scheme must be https.")),
    ("http://wiki.office.example/", False, marked("The scheme must be https for subdomains too.")),
    ("https://office.example:oops/", False, marked("What cannot be parsed is refused.")),
    ("", False, marked("An empty string has no host.")),
]


def mend_a_guard(allowed: Any) -> None:
    for url, verdict, because in _URLS:
        with case(f"allowed({url!r})"):  # English: it is code.
            expect(allowed(url), verdict, tr(because))
    # Parsers differ on whether this is a host at all, so either verdict will do. httpx raises only at `.host`.
    with case(tr("allowed('https://xn--a.office.example/'), whose host cannot be decoded")):
        got = allowed("https://xn--a.office.example/")
        require(isinstance(got, bool), tr("Expected True or False, and got {got!r}.", got=got))


def a_quota(quota: Any) -> None:
    a, b, c = (_book(room) for room in "ABC")
    with case(tr("quota(2), and A, B and C in three turns, with yes to every question")):
        hook = quota(2)
        require(
            callable(hook), tr("Expected `quota` to return a hook, and got {hook!r}.", hook=hook)
        )
        office = _try_hook(hook, [a], [b], [c])
        expect(
            office.ran,
            ["A", "B"],
            tr("These rooms were booked. Count each booking once, though its hook runs twice."),
        )
        expect(
            office.asked,
            2,
            tr("This is the number of questions: one each for A and B, and none for C."),
        )
    with case(tr("a new quota(1): A is declined, another tool is called, and B is approved")):
        office = _try_hook(quota(1), [a], [{"list_rooms": {}}], [b], answers=("no",))
        expect(
            office.ran,
            ["list_rooms", "B"],
            tr("These ran. Each hook counts from 0, and only approved bookings."),
        )
        expect(office.asked, 2, tr("This is the number of questions: one each for A and B."))
    with case(tr('quota(1), and the answer is "maybe"')):
        office = _try_hook(quota(1), [a], answers=("maybe",))
        expect(office.ran, [], tr('These rooms were booked. Only "yes" lets a call through.'))
    with case(tr("two hooks from quota(1), both made before either is used")):
        hooks = [quota(1), quota(1)]
        booked_by_each = [_try_hook(each, [a]).ran for each in hooks]
        expect(booked_by_each, [["A"], ["A"]], tr("Each hook needs a count of its own."))
    with case(tr("quota(0), and calls to other tools")):
        expect(
            _try_hook(quota(0), [{"list_rooms": {}}], [_book("A", name="propose_booking")]).ran,
            ["list_rooms", "A"],
            tr("The quota is for bookings alone."),
        )
    with case(tr("quota(1), and A and B in one turn, with yes to every question")):
        booked = len(_try_hook(quota(1), [a, b]).ran)
        expect(
            booked,
            1,
            tr(
                "This is the number of bookings. The quota can run out while a question is waiting."
            ),
        )

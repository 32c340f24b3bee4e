"""Lesson 12: hooks and approval."""

from typing import Any

from strands import Agent, tool
from strands.agent import AgentResult
from strands.hooks import BeforeToolCallEvent

from workbook.exercises.machinery import Question, case, exercise, expect, require
from workbook.exercises.scripted_model import ScriptedModel
from workbook.protocols import Json, transcript


def _book(room_id: str, attendees: int = 4, name: str = "book_room") -> Json:
    return {name: {"room_id": room_id, "date": "2027-01-14", "start": "10:00", "end": "11:00", "attendees": attendees}}


class _Office:
    """An agent whose model makes the given calls, a list for each turn. `ran` holds each tool that really ran."""

    def __init__(self, hook: Any, *turns: list[Json]) -> None:
        self.ran: list[str] = []

        def booking(room_id: str, date: str, start: str, end: str, attendees: int) -> str:
            self.ran.append(room_id)
            return "Done."

        def list_rooms() -> str:
            self.ran.append("list_rooms")
            return "A, B and C."

        tools = [tool(name="book_room")(booking), tool(name="propose_booking")(booking), tool(list_rooms)]
        model = ScriptedModel(*({"call": calls} for calls in turns), {"say": "Finished."})
        self.agent = Agent(model=model, tools=list(tools), callback_handler=None)
        self.agent.hooks.add_callback(BeforeToolCallEvent, hook)


def _try_hook(hook: Any, call: Json) -> _Office:
    """Strands logs a hook's exception to stderr, so hold it back until the agent has finished."""
    raised: list[Exception] = []

    def quietly(event: BeforeToolCallEvent) -> None:
        try:
            hook(event)
        except Exception as error:
            raised.append(error)

    office = _Office(quietly, [call])
    office.agent("Go ahead.")
    if raised:
        raise raised[0]
    return office


@exercise(
    "Keep the big room for big meetings",
    hints=[
        'Look at `event.tool_use["name"]` first. Only then is it safe to read `event.tool_use["input"]`.',
        "What a hook returns is ignored. To refuse, assign a sentence to `event.cancel_tool`.",
    ],
    solution="""
    def protect_asahi(event: BeforeToolCallEvent) -> None:
        if event.tool_use["name"] == "book_room":
            given = event.tool_use["input"]
            if given["room_id"] == "C" and given["attendees"] < 6:
                event.cancel_tool = "Room C is for 6 people or more. Choose room A or B."
    """,
)
def protect_the_big_room(hook: Any) -> None:
    with case("book_room for room C and 5 people"):
        office = _try_hook(hook, _book("C", 5))
        require(not office.ran, "The tool ran. A hook refuses a call by setting `event.cancel_tool`.")
        reason = next(part.text for part in transcript.parts(office.agent.messages) if part.kind == "result")
        require("6" in reason, f"The model was told {reason!r}, which does not give it the rule: 6 or more.")
    for description, call in {
        "book_room for room C and exactly 6 people": _book("C", 6),
        "book_room for room B and 2 people": _book("B", 2),
        "another tool, which has no arguments": {"list_rooms": {}},
        "another tool, propose_booking, for room C and 2 people": _book("C", 2, "propose_booking"),
    }.items():
        with case(description):
            require(_try_hook(hook, call).ran, "Expected the tool to run, and the call was cancelled.")


_URLS = [
    ("https://office.example/rules", True, "This is the site itself."),
    ("https://wiki.office.example/rooms?floor=2", True, "A subdomain is allowed."),
    ("https://a.b.OFFICE.example:443/", True, "A host's case does not matter, and 443 is the default port."),
    ("https://office.example/people/@sales", True, "An @ in the path is not userinfo."),
    ("https://backoffice.example/", False, "This is another domain that ends in the same letters."),
    ("https://office.example.other.example/", False, "This host belongs to other.example."),
    ("https://other.example/.office.example", False, "Only the host counts, and not the path."),
    ("https://office.example@other.example/", False, "The host comes after the @."),
    ("https://admin:guess@office.example/", False, "This URL has userinfo."),
    ("https://:guess@wiki.office.example/", False, "A password alone is userinfo too."),
    ("https://office.example:8443/", False, "Another port may be another server."),
    ("https://wiki.office.example:0/", False, "Only the default port is allowed, and 0 is not `None`."),
    ("http://office.example/", False, "The scheme must be https."),
    ("http://wiki.office.example/", False, "The scheme must be https for subdomains too."),
    ("https://office.example:oops/", False, "What cannot be parsed is refused."),
    ("", False, "An empty string has no host."),
]


@exercise(
    "Mend a guard",
    hints=[
        "Think of a domain that someone else could own and whose name ends in `office.example`.",
        "The host either equals the domain or ends with a dot and the domain. Then see to `port`, `userinfo`, "
        "and the exception that `httpx.URL` raises.",
    ],
    solution="""
    def allowed(url: str) -> bool:
        try:
            asked = httpx.URL(url)
            ours = asked.host == "office.example" or asked.host.endswith(".office.example")
        except (httpx.InvalidURL, ValueError):
            return False
        return ours and asked.scheme == "https" and asked.port is None and not asked.userinfo
    """,
)
def mend_a_guard(allowed: Any) -> None:
    for url, verdict, because in _URLS:
        with case(f"allowed({url!r})"):
            expect(allowed(url), verdict, because)


def _ask_first(event: BeforeToolCallEvent) -> None:
    if event.interrupt("approve-booking", reason=event.tool_use["input"]) != "yes":
        event.cancel_tool = "Declined."


def _approve_all_but_b(run: Any, *turns: str) -> None:
    """Each turn is the rooms that the model asks for at once, such as "AB"."""
    office = _Office(_ask_first, *([_book(room) for room in turn] for turn in turns))
    wanted, asked = sorted("".join(turns)), []

    def decide(reason: Any) -> str:
        require(isinstance(reason, dict), f"`decide` takes the interrupt's `reason`, and was given {reason!r}.")
        asked.append(reason["room_id"])
        return "no" if reason["room_id"] == "B" else "yes"

    result = run(office.agent, "Book the rooms.", decide)
    require(isinstance(result, AgentResult), f"Expected what the agent returned, and got {result!r}.")
    expect(result.stop_reason, "end_turn", "The agent is still paused. It can pause again after it is resumed.")
    expect(sorted(asked), wanted, "These are the rooms that `decide` was asked about. Each needs its own answer, once.")
    expect(sorted(office.ran), [room for room in wanted if room != "B"], "These rooms were booked. B was declined.")


@exercise(
    "See it through",
    hints=[
        "One result can hold several interrupts, and the result of resuming can be another pause.",
        'Loop while `result.stop_reason == "interrupt"`. Each time, build one `interruptResponse` for each of '
        "`result.interrupts`, with its own `id` and its own answer.",
    ],
    solution="""
    def run_with_approval(agent: Agent, prompt: str, decide):
        result = agent(prompt, limits=LIMITS)
        while result.stop_reason == "interrupt":
            answers = [
                {"interruptResponse": {"interruptId": each.id, "response": decide(each.reason)}}
                for each in result.interrupts
            ]
            result = agent(answers, limits=LIMITS)
        return result
    """,
)
def see_it_through(run: Any) -> None:
    with case("the model calls no tool, so there is nothing to approve"):
        _approve_all_but_b(run)
    with case("one booking, approved"):
        _approve_all_but_b(run, "A")
    with case("two bookings in one turn: A is approved and B declined"):
        _approve_all_but_b(run, "AB")
    with case("B is declined, then the model asks for C, and then for A"):
        _approve_all_but_b(run, "B", "C", "A")


EXERCISES = [protect_the_big_room, mend_a_guard, see_it_through]
QUIZ = [
    Question(
        'A hook sets `event.cancel_tool = "Not allowed."`. What happens next?',
        {
            "The model gets an error result, and the loop goes on.": "The tool is skipped, but the call is "
            "answered. The model may explain, or try something else.",
            "The agent stops and returns that text to your program.": "Only that one call is cancelled. To hand "
            "control back to your program, use an interrupt.",
            "The call is taken out of the history, unseen by the model.": "The call stays, and so it needs a "
            "result. Your text is that result.",
        },
    ),
    Question(
        "A guard checks each URL's origin correctly, yet the tool reached another site. What is the likely cause?",
        {
            "The tool followed a redirect from the allowed site.": "The hook sees the call's arguments. A further "
            "request made inside the tool never passes it.",
            "A page persuaded the model to switch the hook off.": "A model can only ask for tools. It has no say "
            "in which hooks run.",
            "The executor started the tool before the hook had ended.": "Different calls may overlap, but each "
            "one's hooks finish before its tool starts.",
        },
    ),
    Question(
        "A hook sends an email and then calls `event.interrupt`. A person approves. How many emails were sent?",
        {
            "Two: the hook ran again from the top.": "On resuming, the whole hook runs again and `interrupt` "
            "returns the answer. Send the email from the code that receives the interrupt.",
            "One: the hook went on from where it paused.": "`interrupt` leaves the hook by raising an exception, "
            "so there is no place to go on from.",
            "None: a paused hook's work is undone.": "Strands cannot undo what your code has done.",
        },
    ),
    Question(
        "What does `SequentialToolExecutor` change?",
        {
            "The calls of one turn run one after another.": "Each ends before the next starts, in the order in "
            "which the model wrote them.",
            "The model may ask for only one tool in a turn.": "The model is sent the same request. The executor "
            "acts only after the reply has come.",
            "No two agents can run the same tool at once.": "An executor orders the calls of one agent. What "
            "agents share needs a lock of its own.",
        },
    ),
]

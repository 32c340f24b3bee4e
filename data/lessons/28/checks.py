"""The checks of lesson 28. Each exercise in lesson.toml names its function here.

The notebook shows the verdict on each broken agent. So a check's first case tells of the symptom, and not of the cause.
"""

import json
from copy import deepcopy
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

from openai.types.chat import ChatCompletion
from strands import tool

from workbook.cassettes import scripts
from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_client import ScriptedClient, Turn
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire.exchange import Call
from workbook.wire.protocols import Json

tr = translator(__file__)

END = {"say": "That is all."}
STATUSES = ("success", "error")


def _results(request: Json) -> dict[str, str]:
    """The text of each result in the request's last message, by its id."""
    texts = {}
    for block in request["messages"][-1]["content"]:
        if "toolResult" in block:
            result = block["toolResult"]
            parts = [
                part.get("text") or json.dumps(part, ensure_ascii=False)
                for part in result["content"]
            ]
            texts[result["toolUseId"]] = " ".join(parts)
    return texts


def _told(request: Json) -> str:
    return " ".join(_results(request).values())


def _calls(name: str, argument: str, values: list[str]) -> Json:
    """One turn that calls a tool once for each value."""
    return {"call": [{name: {argument: value}} for value in values]}


def _set_code(make_locker_desk: Any, code: str) -> tuple[list[tuple[int, str]], str]:
    """What reached the lockers, and the result's status. The model writes the type that the spec asks for."""
    programmed = []

    def program(locker: int, keys: str) -> None:
        programmed.append((locker, keys))

    def call(request: Json) -> Json:
        schema = request["toolConfig"]["tools"][0]["toolSpec"]["inputSchema"]["json"]
        arguments: Json = {"locker": "7", "code": code}
        for name, text in arguments.items():
            if schema["properties"][name].get("type") == "integer" and text.isdigit():
                arguments[name] = int(text)
        return {"call": {"set_code": arguments}}

    model = ScriptedModel(call, END)
    make_locker_desk(model, program)(f"Set the code of locker 7 to {code}.")
    return programmed, model.requests[-1]["messages"][-1]["content"][0]["toolResult"]["status"]


def the_locker(make_locker_desk: Any) -> None:
    for code in ("902210", "031958", "7700", "0815", "00420017", "0000"):
        with case(tr("the user chooses the code {code}", code=code)):
            programmed, status = _set_code(make_locker_desk, code)
            require(programmed == [(7, code)], tr("The locker does not open with that code."))
            expect(status, "success", tr("This is the result's status."))

    for code in ("open", "12ab", "12.5", ""):
        with case(tr("the user chooses {code!r}, which is not made of digits", code=code)):
            programmed, status = _set_code(make_locker_desk, code)
            expect(programmed, [], tr("Such a code must not reach the locker."))
            expect(status, "error", tr("This is the result's status."))


def _list_staff(make_receptionist: Any, names: list[str]) -> None:
    numbers = [f"0{7 + place % 3}0-0000-{place:04}" for place in range(len(names))]

    @tool
    def on_duty() -> Json:
        """List the people who are on duty."""
        entries = [
            {"text": f"{name}, {number}."} for name, number in zip(names, numbers, strict=True)
        ]
        return {"status": "success", "content": entries}

    model = ScriptedModel({"call": {"on_duty": {}}}, END)
    make_receptionist(model, [on_duty])("Who is on duty?")
    told = _told(model.requests[-1])
    missing = [name for name in names if name not in told and json.dumps(name)[1:-1] not in told]
    require(not missing, tr("The model was not told of {names}.", names=", ".join(missing)))
    for number in numbers:
        require(
            number not in str(model.requests),
            tr("The mobile number {number} reached the model.", number=number),
        )


def the_short_directory(make_receptionist: Any) -> None:
    for names in (["Dana", "Emeka"], ["Farid"], ["Gita", "花子", "Ivan", "Jun", "Kofi"], []):
        with case(tr("people on duty: {count}", count=len(names))):
            _list_staff(make_receptionist, names)


def _values(data: Any) -> list[Any]:
    """Each string and number in some JSON."""
    if isinstance(data, dict):
        return _values(list(data.values()))
    if isinstance(data, list):
        return [value for item in data for value in _values(item)]
    return [data]


def _ask_shop(make_clerk: Any, name: str, arguments: dict[str, str], reply: Json) -> None:
    asked = []

    def order(words: str) -> Json:
        asked.append(("order_sign", {"words": words}))
        return deepcopy(reply)

    def find(number: str) -> Json:
        asked.append(("find_order", {"number": number}))
        return deepcopy(reply)

    model = ScriptedModel({"call": {name: arguments}}, END)
    make_clerk(model, SimpleNamespace(order=order, find=find))("Please ask the shop.")
    expect(asked, [(name, arguments)], tr("These calls reached the shop."))
    told = _told(model.requests[-1])
    for value in map(str, _values(reply)):
        if value in STATUSES:  # The result's own status can say these.
            continue
        require(
            value in told or json.dumps(value)[1:-1] in told,
            tr(
                "The shop's reply holds {value!r}, and the model was told {told!r}.",
                value=value,
                told=told,
            ),
        )
    status = model.requests[-1]["messages"][-1]["content"][0]["toolResult"]["status"]
    require(
        status in STATUSES,
        tr(
            "The ToolResult's status is {status!r}. Bedrock allows only 'success' and 'error'.",
            status=status,
        ),
    )


def the_print_shop(make_clerk: Any) -> None:
    def record(number: str, *lines: str, **more: Any) -> Json:
        content = [{"text": line} for line in lines]
        return {"status": "success", "number": number, "content": content, "yen": 650} | more

    for words, reply in (
        ("Out of order", record("S-317", "Out of order")),
        ("会議中\nQuiet please", record("S-318", "会議中", "Quiet please", ready="Thursday")),
        ("Exit", {"status": "error", "reason": "We have no green ink."}),
    ):
        with case(tr("ordering a sign that says {words!r}", words=words)):
            _ask_shop(make_clerk, "order_sign", {"words": words}, reply)

    for number, reply in (
        ("S-204", record("S-204", "Wet paint", delivery={"floor": "third", "to": "Dana"})),
        ("S-205", record("S-205", "No entry", status="cancelled")),
        ("S-999", {"status": "error", "reason": "No such order."}),
    ):
        with case(tr("looking up the order {number}", number=number)):
            _ask_shop(make_clerk, "find_order", {"number": number}, reply)


def _door_code(room_id: str) -> str:
    return f"door code {ord(room_id) * 37}"


def _book_some(book_rooms: Any, turns: list[list[str]], closed: set[str]) -> None:
    booked = []

    def book(room_id: str) -> str:
        booked.append(room_id)
        return f"Booked, with the {_door_code(room_id)}."

    script = [
        _calls("book", "room_id", rooms) | {"ids": [f"call_{room}" for room in rooms]}
        for rooms in turns
    ]
    client = ScriptedClient(*script, END)
    answer = book_rooms(client, "model", "Book these rooms.", book, set(closed))
    allowed = [room for rooms in turns for room in rooms if room not in closed]
    expect(sorted(booked), sorted(allowed), tr("These are the rooms that were booked."))
    expect(answer, END["say"], tr("The function returns the model's last words."))
    for rooms, request in zip(turns, client.requests[1:], strict=True):
        for room in rooms:
            told = _results(request)[f"call_{room}"]
            words = "closed" if room in closed else _door_code(room)
            require(
                words in told.lower(),
                tr(
                    "Expected {words!r} in what the model was told of room {room}, and got {told!r}.",
                    words=words,
                    room=room,
                    told=told,
                ),
            )
            require(
                not any(_door_code(other) in told for other in rooms if other != room),
                tr(
                    "The result for room {room} also holds another room's result: {told!r}.",
                    room=room,
                    told=told,
                ),
            )


def the_wrong_door(book_rooms: Any) -> None:
    for turns, closed in (
        ([["B", "A"]], {"A"}),
        ([["A", "B"]], {"A"}),
        ([["C", "A", "B"]], set()),
        ([["A", "B", "C", "D"]], {"B", "D"}),
        ([["C"], ["A", "D", "B"]], {"C", "D"}),
    ):
        asked = str(turns[0])
        for rooms in turns[1:]:
            asked = tr("{earlier}, and then {rooms}", earlier=asked, rooms=rooms)
        shut = sorted(closed)
        with case(tr("booking {asked}, when the closed rooms are {shut}", asked=asked, shut=shut)):
            _book_some(book_rooms, turns, closed)


INSPECT = {"call": {"inspector": {"input": "Inspect the rooms."}}}
READ: Json = {"call": {"read_sensors": {"room_id": "A"}}}
SIGN: Json = {"call": {"sign_log": {"room_id": "A"}}}
READING = "sensor_7731"

Inspection = tuple[list[Json], list[str]]
"""The inspector's turns, and the faults that it names in them."""


def _inspection_tools(log: list[str]) -> list[Any]:
    @tool
    def read_sensors(room_id: str) -> str:
        """Give the raw readings of a room's equipment."""
        return f"{READING}=0"

    @tool
    def sign_log(room_id: str) -> str:
        """Record that a room has been inspected."""
        log.append(room_id)
        return "Signed."

    return [read_sensors, sign_log]


def _inspect(make_desk: Any, *inspections: Inspection) -> None:
    log: list[str] = []
    script = [turn for turns, _ in inspections for turn in (INSPECT, *turns, END)]
    model = ScriptedModel(*script)
    desk = make_desk(model, _inspection_tools(log))
    earlier: list[str] = []
    for _, faults in inspections:
        desk("Are the rooms ready?")
        told = _told(model.requests[-1])
        for fault in faults:
            require(
                fault in told or json.dumps(fault)[1:-1] in told,
                tr("The desk did not learn of this fault: {fault}", fault=fault),
            )
        for fault in earlier:
            require(
                fault not in told,
                tr("The desk was told again of an old fault: {fault}", fault=fault),
            )
        require(READING not in str(model.requests[-1]), tr("The raw readings reached the desk."))
        earlier += faults
    expect(len(model.requests), len(script), tr("This is the number of calls to the model."))
    expect(log, ["A"] * len(inspections), tr("The inspector must still sign the log."))


def nothing_to_report(make_desk: Any) -> None:
    tap, door, heater = "The tap leaks.", "The door does not lock.", "暖房が動きません。"
    one_fault: Inspection = ([READ, SIGN | {"say": tap}, END], [tap])
    at_the_end: Inspection = ([READ, SIGN, {"say": door}], [door])
    many_turns = [READ | {"say": "I will look."}, READ | {"say": heater}, SIGN | {"say": tap}]
    three_faults: Inspection = ([*many_turns, {"say": door}], [heater, tap, door])
    for about, inspections in (
        (tr("a room with one fault"), [one_fault]),
        (tr("the inspector names a fault after it has signed"), [at_the_end]),
        (tr("three faults"), [three_faults]),
        (tr("two inspections, one after the other"), [one_fault, at_the_end]),
    ):
        with case(about):
            _inspect(make_desk, *inspections)

    with case(tr("the inspector never stops, and the desk's limit is 4 turns")):
        model = ScriptedModel(INSPECT, *[READ] * 12)
        make_desk(model, _inspection_tools([]))("Are the rooms ready?", limits={"turns": 4})
        require(len(model.requests) <= 4, tr("One limit must cover the turns of both agents."))


def _message(role: str, words: str) -> Json:
    return {"role": role, "content": [{"text": words}]}


def _plain(messages: list[Json]) -> list[Json]:
    """The messages without the keys that Strands adds for its own use."""
    return [{"role": message["role"], "content": message["content"]} for message in messages]


def _same_messages(got: list[Json], expected: list[Json], where: str) -> None:
    require(
        len(got) == len(expected),
        tr(
            "Expected {expected} messages in {where}, and found {found}.",
            expected=len(expected),
            where=where,
            found=len(got),
        ),
    )
    for place, (message, wanted) in enumerate(zip(_plain(got), expected, strict=True)):
        require(
            message == wanted,
            tr(
                "Message {place} in {where} is not the one that was sent.", place=place, where=where
            ),
        )


def _log_parcels(handle: Any, earlier: int, arrivals: list[list[str]], note: str = "") -> None:
    """Each arrival is one message from the user. The model logs its names in one turn each."""

    @tool
    def log_parcel(name: str) -> str:
        """Log that a parcel has come for this person."""
        return f"Logged for {name}.{note}"

    conversation = []
    for number in range(earlier // 2):
        conversation += [_message("user", f"Note {number}."), _message("assistant", "Noted.")]
    saved = deepcopy(conversation)
    store = SimpleNamespace(
        load=lambda: deepcopy(saved), add=lambda messages: saved.extend(deepcopy(messages))
    )

    said: list[str] = []
    for names in [*arrivals, []]:
        words = f"Parcels for {', '.join(names)}." if names else "Who was the last parcel for?"
        turns = [
            _calls("log_parcel", "name", [name]) | {"ids": [f"call_{len(said)}_{place}"]}
            for place, name in enumerate(names)
        ]
        model = ScriptedModel(*turns, END)
        answer = handle(model, [log_parcel], store, words)
        expect(str(answer).strip(), END["say"], tr("The function returns the model's last words."))
        first = model.requests[0]["messages"]
        for earlier_words in said:
            require(
                earlier_words in str(first),
                tr(
                    "The user had said {earlier_words!r}, and the model did not know it later.",
                    earlier_words=earlier_words,
                ),
            )
        _same_messages(first, [*conversation, _message("user", words)], tr("the request"))
        for name, request in zip(names, model.requests[1:], strict=True):
            require(
                _told(request) == f"Logged for {name}.{note}",
                tr("The model did not get the tool's whole result."),
            )
        conversation = [*model.requests[-1]["messages"], _message("assistant", END["say"])]
        said.append(words)
    _same_messages(saved, conversation, tr("the store"))


def the_same_parcel(handle: Any) -> None:
    for about, earlier, arrivals in (
        (tr("a parcel in the afternoon"), 60, [["Dana"]]),
        (tr("the first parcels of the day"), 0, [["Emeka"], ["花子"]]),
        (tr("several parcels in one message"), 32, [["Farid", "Gita", "Ivan"], ["Jun", "Kofi"]]),
        (tr("a conversation that has lasted for weeks"), 2000, [["Lena"]]),
    ):
        with case(about):
            _log_parcels(handle, earlier, arrivals)

    with case(tr("a tool with a long result, which must not be shortened")):
        _log_parcels(handle, 4, [["Dana"], ["Emeka"]], note=" Handle with care." * 1000)


LEND: Json = {"call": {"lend_bicycle": {}}}
SUBJECTS = {
    "bicycle": ["list_bicycles", "lend_bicycle"],
    "lunch": ["order_lunch"],
    "printer": ["mend_printer"],
}


def _office_tool(name: str, subject: str) -> Any:
    @tool(name=name, description=f"A tool for the subject {subject}.")
    def run() -> str:
        return f"{name} has run."

    return run


def _search(subject: str) -> Json:
    return {"call": {"find_tools": {"subject": subject}}}


class _Service:
    """Sends messages to `respond`. They all go to one model, because an answer may keep its agents."""

    def __init__(self, respond: Any) -> None:
        self._respond = respond
        self._tools = [_office_tool(name, topic) for topic in SUBJECTS for name in SUBJECTS[topic]]
        self._due: list[Turn] = []
        self._model = ScriptedModel(*[self._next_turn] * 100)

    def _next_turn(self, request: Json) -> Json:
        turn = self._due.pop(0) if self._due else END
        return turn(request) if callable(turn) else turn

    def say(self, folder: Path, user: str, words: str, *turns: Turn) -> list[Json]:
        """The requests that one message leads to."""
        self._due = list(turns)
        earlier = len(self._model.requests)
        answer = self._respond(self._model, self._tools, folder, user, words)
        expect(str(answer).strip(), END["say"], tr("The function returns the model's last words."))
        return self._model.requests[earlier:]


def _offered(request: Json) -> list[str]:
    return sorted(each["toolSpec"]["name"] for each in request["toolConfig"]["tools"])


def _lend_if_possible(request: Json) -> Json:
    return LEND if "lend_bicycle" in _offered(request) else END


def _offers_only(request: Json, *subjects: str) -> None:
    found = {name for subject in subjects for name in SUBJECTS[subject]}
    expect(
        _offered(request),
        sorted({"find_tools", *found}),
        tr("Offer `find_tools`, and all that it has found in this conversation."),
    )


def the_offer(respond: Any) -> None:
    say = _Service(respond).say
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        folder, copy = Path(first), Path(second)
        with case(tr("dana asks about bicycles, and then says yes")):
            asked = say(folder, "dana", "Is a bicycle free?", _search("bicycle"))
            agreed = say(folder, "dana", "Yes, please.", _lend_if_possible)
            require("lend_bicycle has run." in _told(agreed[-1]), tr("dana did not get a bicycle."))
            require("Is a bicycle free?" in str(agreed[0]), tr("The model lost the conversation."))
            _offers_only(asked[0])
            _offers_only(agreed[0], "bicycle")
        with case(tr("emeka begins a conversation of his own")):
            request = say(folder, "emeka", "Hello.")[0]
            require("Is a bicycle free?" not in str(request), tr("emeka got dana's conversation."))
            _offers_only(request)
        with case(tr("dana asks about a second subject")):
            say(folder, "dana", "What is for lunch?", _search("lunch"))
            _offers_only(say(folder, "dana", "Thank you.")[0], "bicycle", "lunch")
        with case(tr("a restart, with a copy of the folder")):
            copytree(folder, copy, dirs_exist_ok=True)
            _offers_only(say(copy, "dana", "I am back.")[0], "bicycle", "lunch")
        with case(tr("a restart, with an empty folder")), TemporaryDirectory() as empty:
            _offers_only(say(Path(empty), "dana", "Hello.")[0])
        with case(tr("dana's conversation grows to more than 40 messages")):
            for _ in range(4):
                say(copy, "dana", "We need four more.", *[LEND] * 4)
            _offers_only(say(copy, "dana", "Thank you.")[0], "bicycle", "lunch")


class _ChatClient:
    """Stands in for the openai client. `requests` holds what it was sent."""

    def __init__(self, turns: list[Json]) -> None:
        self._turns = turns
        self.requests: list[Json] = []
        self.chat = SimpleNamespace(completions=SimpleNamespace(create=self._create))

    def _create(self, **request: Any) -> ChatCompletion:
        most = len(self._turns)
        require(
            len(self.requests) < most,
            tr("Expected at most {most} calls to the model, and got another.", most=most),
        )
        turn = self._turns[len(self.requests)]
        messages = [
            each if isinstance(each, dict) else each.model_dump() for each in request["messages"]
        ]
        self.requests.append(deepcopy(request | {"messages": messages}))
        answer = scripts.answer(turn, Call("chat", "model", self.requests[-1]))
        return ChatCompletion.model_validate(answer.response)


def _badges(*names: str, ids: str = "") -> Json:
    """A turn that asks for badges. Each call's id ends in the next character of `ids`, or else in 0."""
    endings = ids or "0" * len(names)
    return _calls("print_badge", "name", list(names)) | {
        "ids": [f"functions.print_badge:{end}" for end in endings]
    }


def _receive(make_reception: Any, turns: list[Json], expected: list[str]) -> None:
    tray = []

    def print_badge(name: str) -> str:
        tray.append(name)
        return f"Printed badge {len(tray)}."

    client = _ChatClient(turns)
    say = make_reception(client, "model", print_badge)
    for _ in range(turns.count(END)):
        say("Somebody is here.")
    expect(tray, expected, tr("These badges were printed."))

    history = client.requests[-1]["messages"]
    results = [message for message in history if message["role"] == "tool"]
    for number in range(1, len(tray) + 1):
        words = f"Printed badge {number}."
        require(
            words in str(results),
            tr("The result {words!r} is not in the last request.", words=words),
        )
    call_ids = [call["id"] for message in history for call in message.get("tool_calls") or []]
    result_ids = [result["tool_call_id"] for result in results]
    expect(
        sorted(result_ids),
        sorted(call_ids),
        tr("Each call in the history needs a result with its id."),
    )


def one_badge(make_reception: Any) -> None:
    dana = _badges("Dana")
    hanako = _badges("花子")
    for about, turns, expected in (
        (tr("two visitors, one after the other"), [dana, END, hanako, END], ["Dana", "花子"]),
        (tr("a reply holds a call and its exact copy"), [_badges("Dana", "Dana"), END], ["Dana"]),
        (tr("Dana comes back to replace a lost badge"), [dana, END, dana, END], ["Dana", "Dana"]),
        (
            tr("two badges for one message, in one reply after another"),
            [dana, hanako, END],
            ["Dana", "花子"],
        ),
        (
            tr("two visitors in one reply, with one id"),
            [_badges("Dana", "花子"), END],
            ["Dana", "花子"],
        ),
        (
            tr("two visitors with the same name, and two ids"),
            [_badges("Kim", "Kim", ids="01"), END],
            ["Kim", "Kim"],
        ),
        (
            tr("one message, and the same call in two separate replies"),
            [dana, dana, END],
            ["Dana", "Dana"],
        ),
    ):
        with case(about):
            _receive(make_reception, turns, expected)

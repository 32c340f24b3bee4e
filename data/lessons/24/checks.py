"""The checks of lesson 24. Each exercise in lesson.toml names its function here."""

import math
from copy import deepcopy
from typing import Any

from strands import Agent, tool

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.practice.scripted_client import ScriptedClient
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire.differences import canonical
from workbook.wire.protocols import Json

tr = translator(__file__)


def the_bill(input_cost: Any) -> None:
    plain = {"inputTokens": 2000, "outputTokens": 300}
    writes = {
        "inputTokens": 100,
        "outputTokens": 50,
        "cacheWriteInputTokens": 8000,
        "cacheReadInputTokens": 0,
    }
    reads = {"inputTokens": 100, "outputTokens": 50, "cacheReadInputTokens": 8000}
    cases = [
        (
            [plain],
            1,
            0.002,
            tr("The price is for a million tokens. Output tokens are not counted."),
        ),
        (
            [writes],
            1,
            0.0101,
            tr("A token that is written to the cache costs 1.25 times the price."),
        ),
        (
            [reads],
            1,
            0.0009,
            tr("A read costs 0.1 times the price, and is not part of `inputTokens`."),
        ),
        ([plain, writes, reads], 3, 0.039, tr("Add up all the calls, at the price that is given.")),
        ([], 1, 0, tr("No calls cost nothing.")),
    ]
    for usages, price, dollars, because in cases:
        with case(f"input_cost({usages}, {price})"):  # English: it is only code.
            got = input_cost(deepcopy(usages), price)
            require(
                isinstance(got, int | float), tr("Expected a number, and got {got!r}.", got=got)
            )
            if not math.isclose(got, dollars):
                expect(got, dollars, because)


def pages_by_size(page: Any) -> None:
    short = ["aaaa", "bbbb", "cccc", "dddd", "eeee"]
    uneven = ["aa", "b" * 30, "cc"]
    japanese = ["会議室", "予約", "受付"]
    cases = [
        (short, 0, 10, short[:2], 2, tr("A page has as many whole lines as fit.")),
        (
            short,
            1,
            12,
            short[1:4],
            4,
            tr("Start at the offset. Lines that fill the budget exactly do fit."),
        ),
        (short, 3, 8, short[3:], None, tr("On the last page, `next_offset` is None.")),
        (
            japanese,
            0,
            15,
            japanese[:2],
            2,
            tr("Count bytes. Each of these characters takes three bytes."),
        ),
        (
            uneven,
            0,
            10,
            uneven[:1],
            1,
            tr("Stop at the first line that does not fit: no line may be skipped."),
        ),
        (
            uneven,
            1,
            10,
            uneven[1:2],
            2,
            tr("Give at least one line, or the model can never get past this one."),
        ),
        (short, 9, 10, [], None, tr("After the end there are no lines, and no next page.")),
        ([], 0, 10, [], None, tr("An empty list has one empty page.")),
    ]
    for lines, offset, budget, shown, following, because in cases:
        with case(f"page({lines}, {offset}, {budget})"):  # English: it is only code.
            expected = {"total": len(lines), "lines": shown, "next_offset": following}
            expect(page(list(lines), offset, budget), expected, because)
    with case(f"page({short}, -1, 10)"):  # English: it is only code.
        try:
            got = page(list(short), -1, 10)
        except ValueError:
            return
        raise Wrong(tr("Expected a ValueError for a negative offset, and got {got!r}.", got=got))


def _named(name: str) -> Any:
    return tool(name=name, description="A tool for the check.")(lambda: name)


def _offered_after(load: Any, searches: list[str], most: int) -> list[str]:
    """Each search is a string with a letter for each tool found. Returns the tools that the model is then sent."""
    tools = {letter: _named(letter) for letter in "abcde"}
    model = ScriptedModel({"say": "Hello."})
    agent = Agent(model=model, tools=[_named("find_tools")], callback_handler=None)
    for search in searches:
        load(agent, [tools[letter] for letter in search], most)
    agent("Hello.")
    return sorted(each["toolSpec"]["name"] for each in model.requests[0]["toolConfig"]["tools"])


def unload_old_tools(load: Any) -> None:
    cases = [
        (["ab"], 3, "ab", tr("Every tool that was found is loaded.")),
        (
            ["ab", "c"],
            3,
            "abc",
            tr("There is still room for the old tools. `find_tools` does not count."),
        ),
        (["a", "b", "c", "de"], 3, "cde", tr("The tools that were found longest ago go first.")),
        (["a", "b", "c", "a", "d"], 3, "acd", tr("A tool that is found again counts as new.")),
        (["a", "b", "ca"], 2, "ac", tr("The tools of the latest search all stay.")),
        (["ab", ""], 2, "ab", tr("A search that finds nothing changes nothing.")),
    ]
    for searches, most, kept, because in cases:
        found = [list(search) for search in searches]
        with case(tr("most={most}, and the searches find {found}", most=most, found=found)):
            offered = _offered_after(load, searches, most)
            require(
                "find_tools" in offered,
                tr("`find_tools` is gone, so the model could never search again."),
            )
            offered.remove("find_tools")
            expect(offered, list(kept), because)


def _blocks(request: Json) -> list[Json]:
    messages = [block for message in request["messages"] for block in message["content"]]
    return [*request.get("toolConfig", {}).get("tools", []), *request.get("system", []), *messages]


def _prefix(request: Json) -> list[Json]:
    blocks = _blocks(request)
    points = [place for place, block in enumerate(blocks) if "cachePoint" in block]
    require(points, tr("The request has no cache point."))
    return blocks[: points[-1]]


def mend_the_prefix(build_request: Any) -> None:
    schema = {"json": {"type": "object", "properties": {}}}
    names = ["list_rooms", "get_desks", "list_desks"]
    specs = [{"name": name, "description": "Look it up.", "inputSchema": schema} for name in names]
    rules = "Rooms close at six."

    def checked(given: list[Json], user: str, now: str, question: str) -> list[Json]:
        request = build_request(deepcopy(given), rules, user, now, question)
        ScriptedClient({"say": "Hello."}).converse(**{"modelId": "scripted", **request})
        for needed in (user, now, question):
            require(
                needed in canonical(_blocks(request)),
                tr("The model must still be told {needed!r}.", needed=needed),
            )
        prefix = _prefix(request)
        require(
            all({"toolSpec": spec} in prefix for spec in specs),
            tr("Every tool must come before a cache point."),
        )
        require(rules in canonical(prefix), tr("The rules must come before the last cache point."))
        return prefix

    with case(tr("one request")):
        first = checked(specs, "Aoki", "09:15", "Is Fuji free?")
    others = {
        tr("another user"): (specs, "Baba", "09:15", "Is Fuji free?"),
        tr("another time"): (specs, "Aoki", "09:16", "Is Fuji free?"),
        tr("another question"): (specs, "Aoki", "09:15", "Is Sakura free?"),
        tr("the same tools in another order"): (specs[::-1], "Aoki", "09:15", "Is Fuji free?"),
    }
    for change, arguments in others.items():
        with case(tr("a second request, with {change}", change=change)):
            same = checked(*arguments) == first
            require(
                same,
                tr(
                    "With {change}, the blocks before the last cache point are no longer the same.",
                    change=change,
                ),
            )

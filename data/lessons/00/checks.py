"""The checks of lesson 00. Each exercise in lesson.toml names its function here."""

from typing import Any

from workbook.language import translator
from workbook.practice.checking import case, expect, require

tr = translator(__file__)


def a_second_tool(smallest_room: Any) -> None:
    for people, room in {2: "A", 6: "B", 10: "C", 13: "none"}.items():
        with case(tr("{people} people", people=people)):
            expect(smallest_room(people), room)
    for people, room in {4: "A", 8: "B", 12: "C"}.items():
        with case(tr("{people} people", people=people)):
            expect(
                smallest_room(people), room, tr("A room with exactly enough seats is big enough.")
            )
    for people, room in {5: "B", 9: "C"}.items():
        with case(tr("{people} people", people=people)):
            expect(smallest_room(people), room, tr("One seat too few is too small."))
    with case(tr("what the model would be told")):
        require(
            hasattr(smallest_room, "tool_spec"),
            tr("Expected a tool, and got a plain function. Keep the @tool line."),
        )
        described = smallest_room.tool_spec["description"] not in ("", "smallest_room")
        require(
            described,
            tr("Expected a docstring. Without one, the model is not told what the tool is for."),
        )

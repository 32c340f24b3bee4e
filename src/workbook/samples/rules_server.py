"""An MCP server for the meeting rooms. Run as a program, it speaks over stdio."""

from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from workbook.samples.rooms import ROOMS, TIMES

EQUIPMENT = {"A": "a whiteboard", "B": "a whiteboard and a screen", "C": "a projector"}
FAULTS: list[str] = []

server = MCPServer("room-rules")


@server.tool()
def get_room_rules() -> dict[str, Any]:
    """Get the rules for booking a room: opening hours, time steps and capacities."""
    return {
        "opens": TIMES[0],
        "closes": TIMES[-1],
        "step_minutes": 30,
        "capacities": {room["id"]: room["capacity"] for room in ROOMS},
    }


@server.tool()
def get_equipment(room_id: str) -> str:
    """Say what equipment a room has. room_id is A, B or C."""
    if room_id not in EQUIPMENT:
        raise ToolError(f"There is no room {room_id!r}. The rooms are A, B and C.")
    return EQUIPMENT[room_id]


@server.tool()
def report_fault(description: str) -> str:
    """Report broken equipment to the building's staff."""
    FAULTS.append(description)
    return "Reported."


if __name__ == "__main__":
    server.run()

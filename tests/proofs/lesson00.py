ROOMS = """
@tool
def smallest_room(people: int) -> str:
    %s
    for room, size in [("A", 4), ("B", 8), ("C", 12)]:
        if people %s size:
            return room
    return "none"
"""

PROOFS = {
    1: {
        "other": ROOMS % ('"Pick a room for a group."', "<="),
        "wrong": {
            ROOMS % ('"Pick a room for a group."', "<"): "exactly enough seats",
            ROOMS % ("", "<="): "Expected a docstring",
        },
    },
}

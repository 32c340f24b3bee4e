"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

CHAIRS = '''
@tool(name="more-chairs")
def add_chairs(room_id: str, count: int = 1):
    """Bring more chairs.

    Args:
        room_id: The room.
        count: How many.
    """
'''
COFFEE = '''
from typing import Annotated, Literal

@tool
def order_coffee(cups: Annotated[int, "How many."], room_id: Annotated[Literal["C", "B", "A"], "Where."]):
    """Coffee for a room."""
    most = {"A": 4, "B": 8, "C": 12}[room_id]
    if cups in range(1, most + 1):
        return {"status": "ok", "cups": cups}
    return {"status": "error", "content": [{"text": f"最大{most}杯です。"}]}
'''
FIRST = '''
@tool
def first_free(room_id: str, date: str, minutes: int):
    """The first gap.

    Args:
        room_id: The room.
        date: YYYY-MM-DD.
        minutes: How long.
    """
    for at in range(540, 1080, 30):
        start, end = (f"{m // 60:02}:{m % 60:02}" for m in (at, at + minutes))
        if room_id in ("A", "B", "C") and not time_problem(date, start, end) and is_free(room_id, date, start, end):
            return {"start": start, "end": end, "status": "ok"}
    return {"status": "error", "reason": "No such slot."}
'''

PROOFS = {
    1: {
        "other": CHAIRS,
        "wrong": {
            CHAIRS.replace("more-chairs", "椅子"): "Bedrock refuses the name",
            CHAIRS.replace("count: How", "count：How"): "at every colon",
            CHAIRS.replace("count: int = 1", "count=1"): "come from the type hints",
            CHAIRS.replace(" = 1", ""): "required arguments",
        },
    },
    2: {
        "other": COFFEE,
        "wrong": {
            COFFEE.replace("@tool", ""): "Is @tool missing?",
            COFFEE.replace('Literal["C", "B", "A"]', "str"): "enum of room_id",
            COFFEE.replace('"content"', '"reason"'): "not a key of a plain dict",
            COFFEE.replace('[{"text": f"最大{most}杯です。"}]', "str(most)"): "must be a list of blocks",
            COFFEE.replace("{most}", ""): "Expected the capacity",
        },
    },
    3: {
        "other": FIRST,
        "wrong": {
            FIRST.replace('room_id in ("A", "B", "C") and ', ""): "there is no such room",
            FIRST.replace("1080, 30", "1080 - minutes, 30"): "may end at 18:00",
            FIRST.replace("        minutes: How long.\n", ""): "no description of minutes",
        },
    },
}

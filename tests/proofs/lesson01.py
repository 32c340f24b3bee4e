"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

COFFEE = """
coffee_spec = dict(name="order_coffee", description="Coffee for a room.", inputSchema={"json": {
    "type": "object", "required": %r,
    "properties": {"decaf": {"type": "boolean"}, "cups": {"type": %r}, "room_id": {"type": "string"}},
}})
"""

PROOFS = {
    1: {
        "other": r"""
def text_of(message):
    texts = [block.get("text") for block in message["content"]]
    return "\n".join(text for text in texts if text is not None)
""",
        "wrong": {
            "def text_of(m): return m['content'][0]['text']": "not every block has a 'text' key",
            "def text_of(m): return m['content'][0].get('text', '')": "Every text block counts",
        },
    },
    2: {
        "other": COFFEE % (["cups", "room_id"], "integer"),
        "wrong": {
            COFFEE % (["cups", "room_id", "decaf"], "integer"): "with a default is optional",
            COFFEE % (["cups", "room_id"], "int"): "its own names for types",
        },
    },
    3: {
        "other": """
def unanswered(messages):
    missing, waiting = [], []
    for message in messages:
        got = {b["toolResult"]["toolUseId"] for b in message["content"] if "toolResult" in b}
        missing += [i for i in waiting if i not in got]
        waiting = [b["toolUse"]["toolUseId"] for b in message["content"] if "toolUse" in b]
    return missing + waiting
""",
        "wrong": {
            """
def unanswered(messages):
    blocks = [b for m in messages for b in m["content"]]
    got = {b["toolResult"]["toolUseId"] for b in blocks if "toolResult" in b}
    return [b["toolUse"]["toolUseId"] for b in blocks if "toolUse" in b and b["toolUse"]["toolUseId"] not in got]
""": "only in the very next message",
        },
    },
}

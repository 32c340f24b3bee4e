"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

LOOP = """
def start_with(client, messages, name):
    forced = {"tools": specs, "toolChoice": {"tool": {"name": name}}}
    for turn in range(6):
        reply = client.converse(modelId="any", messages=messages, **%s)
        messages.append(reply["output"]["message"])
        if reply["stopReason"] != "tool_use":
            return reply["stopReason"]
        messages.append({"role": "user", "content": [run(b["toolUse"]) for b in messages[-1]["content"]]})
    return "limit_turns"
"""
STREAM = """
def message_from(events):
    texts, starts, inputs = {}, {}, {}
    for event in events:
        if start := event.get("contentBlockStart"):
            starts[start["contentBlockIndex"]] = start["start"]["toolUse"]
        if delta := event.get("contentBlockDelta"):
            n, piece = delta["contentBlockIndex"], delta["delta"]
            if "text" in piece:
                texts[n] = texts.get(n, "") + piece["text"]
            else:
                inputs[n] = inputs.get(n, "") + piece["toolUse"]["input"]
    blocks = {n: {"text": text} for n, text in texts.items() if text}
    blocks |= {n: {"toolUse": {**s, "input": json.loads(inputs[n] or "{}")}} for n, s in starts.items()}
    return {"role": "assistant", "content": [blocks[n] for n in sorted(blocks)]}
"""
STUCK = """
def is_stuck(messages):
    said = [m["content"] for m in messages if m["role"] == "assistant"]
    if len(said) < 2:
        return False
    a, b = ([%s for x in blocks if "toolUse" in x] for blocks in said[-2:])
    return %s
"""
ASKED = '(x["toolUse"]["name"], x["toolUse"]["input"])'
SAME = "all(x in b for x in a) and all(x in a for x in b)"

PROOFS = {
    1: {
        "other": "messages_per_request = tuple(range(1, 6, 2))",
        "wrong": {
            "messages_per_request = [1, 5, 7]": "travel in one more",
            "messages_per_request = [1, 3, 5, 7, 9]": "one for each reply",
            "messages_per_request = [1, 3, 6]": "not yet the answer",
        },
    },
    2: {
        "other": LOOP % '{"toolConfig": forced | {"toolChoice": {"auto": {}}} if turn else forced}',
        "wrong": {
            LOOP % '{"toolConfig": {"tools": specs}}': "must force that tool",
            LOOP % '{"toolConfig": forced | {"toolChoice": {"any": {}}} if turn else forced}': "free to answer",
            LOOP % '({} if turn else {"toolConfig": forced})': "toolConfig field must be defined",
        },
    },
    3: {
        "other": STREAM,
        "wrong": {
            STREAM.replace("sorted(blocks)", "blocks"): "in the order they came",
            STREAM.replace(" if text}", "}"): "Leave a blank block out",
            STREAM.replace(' or "{}"', ""): "a call with no arguments",
        },
    },
    4: {
        "other": STUCK % (ASKED, f"bool(a) and {SAME}"),
        "wrong": {
            STUCK % ('x["toolUse"]', f"bool(a) and {SAME}"): "Every call has a new id",
            STUCK % ('x["toolUse"]["name"]', f"bool(a) and {SAME}"): "Other arguments are progress",
            STUCK % (ASKED, "bool(a) and a == b"): "order of the calls does not matter",
            STUCK % (ASKED, SAME): "Both must hold calls",
        },
    },
}

"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

PROBE = """
def converts_the_time(model):
    seen = trial(model, "Which rooms are free at 3 pm?")
    right = ("free_rooms", {"time": "15:00"})
    return %s
"""
RENUMBERED = """
def renumbered(messages):
    messages, new = %s(messages), {}
    for m, message in enumerate(messages):
        for b, block in enumerate(message["content"]):
            if call := block.get("toolUse"):
                new[call["toolUseId"]] = f"id_{m}_{b}"
            if part := call or block.get("toolResult"):
                part["toolUseId"] = new[part["toolUseId"]]
    return messages
"""

PROOFS = {
    1: {
        "other": r"""
def swept(text, has_call):
    return re.sub(r"\s*" + re.escape(RESIDUE) + r"\Z", "", text) if has_call else text
""",
        "wrong": {
            "def swept(t, c): return t.rstrip(RESIDUE).rstrip() if c else t": "not a set of letters",
            "def swept(t, c): return t.removesuffix(RESIDUE).rstrip()": "sweeping would hide it",
            "def swept(t, c): return t.replace(RESIDUE, '').rstrip() if c else t": "stays as it is",
        },
    },
    2: {
        "other": PROBE % "seen.calls and seen.calls.count(right) == len(seen.calls), seen.calls",
        "wrong": {
            PROBE % "all(call == right for call in seen.calls), seen": "makes no call",
            PROBE % "seen.calls and all(given == right[1] for _, given in seen.calls), seen": "another tool",
            PROBE % "right in seen.calls, seen": "and a wrong one",
            PROBE % "seen.calls == [right], seen": "the right call twice",
            PROBE % "right in seen.calls": "as a pair",
        },
    },
    3: {
        "other": """
def renumbered(messages):
    messages, open_calls = json.loads(json.dumps(messages)), []
    for m, message in enumerate(messages):
        for b, block in enumerate(message["content"]):
            if "toolUse" in block:
                open_calls.append((block["toolUse"]["toolUseId"], f"m{m}.b{b}"))
                block["toolUse"]["toolUseId"] = open_calls[-1][1]
            if "toolResult" in block:
                at = [old for old, _ in open_calls].index(block["toolResult"]["toolUseId"])
                block["toolResult"]["toolUseId"] = open_calls.pop(at)[1]
    return messages
""",
        "wrong": {
            "renumbered = portable": "an id of its own",
            "renumbered = deepcopy": "characters that match",
            RENUMBERED % "deepcopy": "the id of its own call",
            RENUMBERED % "list": "original history was changed",
        },
    },
}

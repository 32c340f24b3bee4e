"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

CALLS = """
def calls_in(message):
    return [(c["function"]["name"], %s) for c in %s]
"""
RESULTS = """
def results_for(output, functions):
    return [
        dict(type="function_call_output", call_id=i[%r], output=%s(functions[i["name"]](**json.loads(i["arguments"]))))
        for i in output if "arguments" in i
    ]
"""
TO_CHAT = r"""
def to_chat(message):
    def one(result):
        text = "\n".join(%s(b["json"]) if "json" in b else b["text"] for b in result["content"])
        failed = result.get("status") == %r
        return dict(role="tool", tool_call_id=result["toolUseId"], content="Error: " * failed + text)
    tools = [one(b["toolResult"]) for b in message["content"] if "toolResult" in b]
    text = "\n".join(b["text"] for b in message["content"] if "text" in b)
    user = [dict(role="user", content=text)]
    return %s
"""

PROOFS = {
    1: {
        "other": """
def calls_in(message):
    found = []
    if message.get("tool_calls"):
        for call in message["tool_calls"]:
            text = call["function"]["arguments"]
            found.append((call["function"]["name"], json.loads(text) if text else {}))
    return found
""",
        "wrong": {
            CALLS % ('c["function"]["arguments"]', 'message.get("tool_calls") or []'): "parsed into a dict",
            CALLS % ('json.loads(c["function"]["arguments"])', 'message.get("tool_calls", [])'): "is None",
            CALLS % ('json.loads(c["function"]["arguments"])', 'message.get("tool_calls") or []'): "empty string",
        },
    },
    2: {
        "other": RESULTS % ("call_id", "json.dumps"),
        "wrong": {
            RESULTS % ("id", "json.dumps"): "does not pair them",
            RESULTS % ("call_id", "dict"): "travels as a string",
            RESULTS % ("call_id", "str"): "`str` writes Python",
        },
    },
    3: {
        "other": TO_CHAT % ("json.dumps", "error", "tools + user * bool(text)"),
        "wrong": {
            TO_CHAT % ("json.dumps", "error", "user * bool(text) + tools"): "directly follow the calls",
            TO_CHAT % ("json.dumps", "error", "tools + user"): "there is no user message",
            TO_CHAT % ("json.dumps", "failed", "tools + user * bool(text)"): "tell of a failure",
            TO_CHAT % ("str", "error", "tools + user * bool(text)"): "`str` writes Python",
        },
    },
}

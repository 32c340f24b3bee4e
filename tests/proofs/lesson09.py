"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

ARRAYS = "def array_results(request): return [m.get('tool_call_id') for m in request['messages'] if %s]"
LOST = """
def lost_texts(messages, prompt):
    def pieces(content):
        return [content] if type(content) is str else [p["text"] for p in content or () if "text" in p]
    return [text for m in messages for text in pieces(m.get("content")) if %s]
"""
IMPLICATED = """
def implicated(runs):
    return {name for (a, x), (b, y) in %s for name in a if a[name] != b[name] and %s}
"""
PAIRS, ALONE = "[(r, s) for r in runs for s in runs]", "{**a, name: b[name]} == b"

PROOFS = {
    1: {
        "other": ARRAYS % "'tool_call_id' in m and not isinstance(m['content'], str)",
        "wrong": {
            ARRAYS % "isinstance(m.get('content'), list)": "a user's array",
            ARRAYS % "m['role'] == 'tool' and str(m['content']).startswith('[')": "It is a string",
        },
    },
    2: {
        "other": LOST % "prompt.find(text) < 0",
        "wrong": {
            LOST % "m['role'] == 'tool' and text not in prompt": "Every role counts",
            LOST % "isinstance(m['content'], list)": "not by the shape",
        },
    },
    3: {
        "other": IMPLICATED % (PAIRS, f"x and not y and {ALONE}"),
        "wrong": {
            IMPLICATED % (PAIRS, "x != y"): "Two settings changed at once",
            IMPLICATED % (PAIRS, ALONE): "outcome did not change",
            IMPLICATED % ("zip(runs, runs[1:])", f"x != y and {ALONE}"): "not only neighbours",
        },
    },
}

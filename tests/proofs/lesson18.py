"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

TIMES = """
def tool_wait(spans):
    times = [(s.start_time / 1e6, s.end_time / 1e6) for s in spans if s.name.startswith("execute_tool")]
"""
TOKENS = "def input_tokens(spans): return sum(s.attributes.get('gen_ai.usage.input_tokens', 0) for s in spans if %s)"

PROOFS = {
    1: {
        "other": """
def failed_tools(spans):
    return {s.name.split()[1] for s in spans if s.name.startswith("execute_tool") and not s.status.is_ok}
""",
        "wrong": {
            "def failed_tools(spans): return {s.name for s in spans if not s.status.is_ok}": "tools' own names",
            "def failed_tools(spans): return {s.attributes['gen_ai.tool.name'] for s in spans if not s.status.is_ok}": (
                "not every failed span is a tool's"
            ),
        },
    },
    2: {
        "other": TOKENS % "s.attributes['gen_ai.operation.name'] == 'chat'",
        "wrong": {
            TOKENS % "True": "Each token counts once",
            TOKENS % "s.parent is None": "inner agent's model call counts too",
        },
    },
    3: {
        "other": TIMES + "    return len({ms for a, b in times for ms in range(round(a), round(b))})",
        "wrong": {
            TIMES + "    return sum(b - a for a, b in times)": "overlap counts once",
            TIMES + "    return max(b for a, b in times) - min(a for a, b in times)": "The gap between",
            TIMES + "    return sum(b - a for a, b in times) * 1e6": "in nanoseconds",
        },
    },
}

"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

UNDESCRIBED = """
def undescribed(spec):
    names = []
    for name, about in spec["inputSchema"]["json"]["properties"].items():
        text = about.get("description")
        if %s:
            names.append(name)
    return names
"""
RUNS_NEEDED = "def runs_needed(a, b, most): return min((n for n in %s if power(a, b, n) >= %s), default=None)"
EDGES = """
edge_cases = [
    [["C", "2027-01-13", "11:00", "18:00", 12], "ok"],
    [["A", "2027-01-15", "09:00", "09:30", %d], "error"],
    [["B", "2027-01-13", "09:00", "18:00", %d], "error"],
]
"""

PROOFS = {
    1: {
        "other": UNDESCRIBED % "not text or text == 'Parameter ' + name",
        "wrong": {
            UNDESCRIBED % "not text": "only repeats the name",
            UNDESCRIBED % "not text or text.startswith('Parameter')": "Only the exact filler",
            UNDESCRIBED % "text == 'Parameter ' + name": "has no description",
        },
    },
    2: {
        "other": RUNS_NEEDED % ("range(most, 0, -1)", 0.8),
        "wrong": {
            RUNS_NEEDED % ("range(1, most)", 0.8): "itself is allowed",
            RUNS_NEEDED % ("range(1, most + 1)", 0.5): "a power of 80%",
        },
    },
    3: {
        "other": EDGES % (5, 2),
        "wrong": {
            "edge_cases = CASES": "exactly full",
            EDGES % (6, 2): "one person too many",
            EDGES % (5, 20): "this fault alone",
            EDGES % (4, 2): "the right version gives",
            "edge_cases = [('B', '2027-01-13', '10:00', '11:00', 8, 'ok')]": "Expected ((room_id",
        },
    },
}

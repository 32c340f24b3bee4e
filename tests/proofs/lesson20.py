"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

RETRY = """
def until_right(agent, task, check, tries):
    agent(task, limits=LIMITS)
    for _ in range(%s):
        if check():
            agent(%s, limits=LIMITS)
    return not check()
"""
MINUTES = """
from collections import Counter

def same_work(rows, expected):
    day = [f"{m // 60:02}:{m %% 60:02}" for m in range(24 * 60)]
    def worked(some):
        return %s(%s for r in some for t in day if r["start"] <= t < r["end"])
    return worked(rows) == worked(expected)
"""

PROOFS = {
    1: {
        "other": """
def touched(before, after):
    a, b = ({tuple(sorted(row.items())) for row in rows} for rows in (before, after))
    return {dict(row)["date"] for row in a ^ b}
""",
        "wrong": {
            "def touched(a, b): return {r['date'] for r in b if r not in a}": "Removing a row",
            "def touched(a, b): return {r['date'] for r in a} ^ {r['date'] for r in b}": "Compare whole rows",
        },
    },
    2: {
        "other": RETRY % ("tries - 1", "f'Fix: {check()}'"),
        "wrong": {
            RETRY % ("tries", "str(check())"): "one of the tries",
            RETRY % ("tries - 1", "'Try again.'"): "all the latest problems",
            "def until_right(agent, task, check, tries): agent(task); return not check()": "needs a limit",
        },
    },
    3: {
        "other": MINUTES % ("Counter", "(r['date'], t, r['project'])"),
        "wrong": {
            MINUTES % ("set", "(r['date'], t, r['project'])"): "in twice",
            MINUTES % ("Counter", "(r['date'], r['project'])"): "The same total",
            "def same_work(rows, expected): return rows == expected": "Splitting is fine",
        },
    },
}

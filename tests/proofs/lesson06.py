"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

GUARD = "def minutes_guard(f): return Guard(%s)"
PATTERN = "import re\ndef only_cat(a): return %s"
ANSWER = '{"interruptResponse": {"interruptId": i.id, "response": ask(%s)}}'
SEE = """
def see_through(agent, task, ask):
    result = agent(task)
    %s result.interrupts:
        result = agent([%s for i in result.interrupts])
    return result
"""

PROOFS = {
    1: {
        "other": """
from pathlib import Path
def minutes_guard(folder):
    def under(top):
        return lambda arguments: top in Path(arguments["path"]).resolve().parents
    return Guard(read=under(folder), **dict.fromkeys(["edit", "write"], under(folder / "drafts")))
""",
        "wrong": {
            GUARD % "read=inside(f), write=inside(f), edit=inside(f)": "only drafts may be changed",
            GUARD % "read=inside(f), write=inside(f / 'drafts')": "edit on folder/drafts/minutes.txt",
            GUARD % "read=anything, write=inside(f / 'drafts'), edit=inside(f / 'drafts')": "climbs out",
            GUARD % "read=inside(f), write=(d := inside(f / 'drafts')), edit=d, shell=anything": "no rule for shell",
        },
    },
    2: {
        "other": """
def only_cat(arguments):
    command = arguments["command"]
    name = command[4:-4]
    return command == f"cat {name}.txt" and name != "" and set(name) <= set("abcdefghijklmnopqrstuvwxyz0123456789_")
""",
        "wrong": {
            PATTERN % r"re.fullmatch(r'cat [a-z0-9_]+\.txt', a['command'])": "only True itself",
            PATTERN % r"bool(re.match(r'cat [a-z0-9_]+\.txt', a['command']))": "second command",
            PATTERN % r"bool(re.fullmatch(r'cat [a-z0-9_]+.txt', a['command']))": "a bare dot",
            PATTERN % "not set(';/') & set(a['command'])": "A newline",
        },
    },
    3: {
        "other": f"""
def see_through(agent, task, ask):
    result = agent(task, limits=LIMITS)
    if not result.interrupts:
        return result
    return see_through(agent, [{ANSWER % "i.reason"} for i in result.interrupts], ask)
""",
        "wrong": {
            SEE % ("if", ANSWER % "i.reason"): "still waiting",
            SEE % ("while", ANSWER % "i"): "an interrupt's reason",
            SEE % ("while", ANSWER % "result.interrupts[0].reason"): "for that question",
        },
    },
}

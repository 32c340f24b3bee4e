"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

HOOK = """
def protect_asahi(event):
    name, given = event.tool_use["name"], event.tool_use["input"]
    if %s:
        %s
"""
SMALL = 'name == "book_room" and given["room_id"] == "C" and given["attendees"] <= 5'
REFUSE = 'event.cancel_tool = "C needs 6."'

GUARD = """
def allowed(url):
    try:
        u = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    return u.scheme == "https" and ("." + u.host).endswith(".office.example") and %s
"""

APPROVE = """
def run_with_approval(agent, prompt, decide):
    result = agent(prompt)
    %s result.interrupts:
        result = agent(%s)
    return result
"""
EACH = '[{"interruptResponse": {"interruptId": i.id, "response": decide(i.reason)}} for i in result.interrupts]'

PROOFS = {
    1: {
        "other": HOOK % (SMALL, REFUSE),
        "wrong": {
            HOOK % (SMALL, 'return "C needs 6."'): "by setting `event.cancel_tool`",
            HOOK % (SMALL, "event.cancel_tool = True"): "does not give it the rule",
            HOOK % (SMALL.replace("5", "6"), REFUSE): "exactly 6 people",
            HOOK % ('given["room_id"] == "C" and given["attendees"] < 6', REFUSE): "has no arguments",
            HOOK % ('given.get("room_id") == "C" and given["attendees"] < 6', REFUSE): "propose_booking",
        },
    },
    2: {
        "other": """
from urllib.parse import urlsplit

def allowed(url):
    try:
        u = urlsplit(url)
        domain = (u.hostname or "").split(".")[-2:]
        return (u.scheme, domain) == ("https", ["office", "example"]) and u.port in (None, 443) and "@" not in u.netloc
    except ValueError:
        return False
""",
        "wrong": {
            "def allowed(url): return httpx.URL(url).host.endswith('office.example')": "ends in the same letters",
            GUARD % "u.port is None": "has userinfo",
            GUARD % "not u.userinfo": "Another port",
            GUARD % "u.port is None and '@' not in url": "in the path is not userinfo",
        },
    },
    3: {
        "other": """
def run_with_approval(agent, prompt, decide):
    result = agent(prompt)
    if not result.interrupts:
        return result
    return run_with_approval(agent, %s, decide)
""".replace("%s", EACH),
        "wrong": {
            APPROVE % ("if", EACH): "can pause again",
            APPROVE % ("while", "replies(result, decide(result.interrupts[0].reason))"): "its own answer",
            APPROVE % ("while", EACH.replace("i.reason", "i")): "takes the interrupt's `reason`",
        },
    },
}

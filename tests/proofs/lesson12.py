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

QUOTA = """
def quota(limit):
    seen = %s
    def hook(event):
        call = event.tool_use
        if call["name"] == "book_room":
            %s
            if %s:
                event.cancel_tool = "No."
            else:
                %s
    return hook
"""
DECLINED = 'event.interrupt("ok", reason=call["input"]) != "yes"'
FULL = "len(seen) >= limit"
COUNT = "seen.append(call)"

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
        "other": QUOTA % ("[]", "pass", f"{FULL} or {DECLINED}", COUNT),
        "wrong": {
            QUOTA % ("[]", COUNT, f"len(seen) > limit or {DECLINED}", "pass"): "its hook runs twice",
            QUOTA % ("[]", "pass", f"{DECLINED} or {FULL}", COUNT): "none for C",
            QUOTA % ("[]", "pass", FULL, COUNT): "number of questions",
            "shared = []" + QUOTA % ("shared", "pass", f"{FULL} or {DECLINED}", COUNT): "counts from 0",
            QUOTA % ("{}", 'seen[call["toolUseId"]] = 1', f"len(seen) > limit or {DECLINED}", "pass"): "only approved",
            QUOTA
            % (
                "[]; had_room = {}",
                'had_room.setdefault(call["toolUseId"], len(seen) < limit)',
                f'not had_room[call["toolUseId"]] or {DECLINED}',
                COUNT,
            ): "while a question is waiting",
        },
    },
}

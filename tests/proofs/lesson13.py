"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

CHAT = """
def open_chat(model, folder, user):
    return Agent(model=model, session_manager=%s, callback_handler=None)
"""

WINDOW = """
def window(messages, size):
    tail = %s
    while tail and (%s):
        tail = tail[1:]
    return tail
"""
TAIL = "messages[-size:] if size else []"
REPLY = 'tail[0]["role"] != "user"'
UNFIT = REPLY + ' or any("toolResult" in block for block in tail[0]["content"])'

PROOFS = {
    1: {
        "other": "messages_sent = (1, 3) + (5,) * 3",
        "wrong": {
            "messages_sent = [1, 3, 5, 6, 6]": "begin with the user's words",
            "messages_sent = [2, 4, 5, 5, 5]": "what was kept, and the new prompt",
            "messages_sent = 5": "a list of five numbers",
        },
    },
    2: {
        "other": CHAT % 'session(folder / user, "chat")',
        "wrong": {
            CHAT % 'session(folder, "user")': "another user's words",
            CHAT % 'session(folder, __import__("uuid").uuid4().hex)': "the same session again",
            CHAT % "None": "Nothing was saved",
        },
    },
    3: {
        "other": WINDOW % (TAIL, UNFIT),
        "wrong": {
            "def window(messages, size): return messages[-size:]": "may not begin with a reply",
            WINDOW % (TAIL, REPLY): "its call is gone",
            WINDOW % (TAIL, REPLY + ' or "toolResult" in tail[0]["content"][0]'): "any block of its message",
            WINDOW % ("messages[-size:]", UNFIT): "A size of 0 keeps nothing",
        },
    },
}

"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

PICTURE = """
def picture_prompt(question, filename, data):
    return [{"image": {"source": {"bytes": data}, "format": %s}}, {"text": question}]
"""
DESK = """
def help_desk(model):
    agent = Agent(model=model, **setup)
    def answer(question):
        %s
        result = agent(question, limits={"turns": 3})
        return %s
    return answer
"""
CHECKED = 'None if result.stop_reason == "limit_turns" else str(result)'
CALLED = """
async def tools_called(agent, question):
    seen = [dict(e["current_tool_use"]) async for e in agent.stream_async(question) if "current_tool_use" in e]
    return %s
"""

PROOFS = {
    1: {
        "other": PICTURE % 'filename.lower().split(".")[-1].replace("jpg", "jpeg")',
        "wrong": {
            PICTURE % 'filename.lower().split(".")[-1]': "door.jpg",
            PICTURE % 'filename.split(".")[-1].replace("jpg", "jpeg")': "IMG_01.JPG",
        },
    },
    2: {
        "other": DESK % ("agent.messages.clear()", CHECKED),
        "wrong": {
            DESK % ("", CHECKED): "sent for the second person",
            DESK % ("agent.messages.clear()", "str(result)"): "The turns ran out",
        },
    },
    3: {
        "other": CALLED % 'list({call["toolUseId"]: call["name"] for call in seen}.values())',
        "wrong": {
            CALLED % '[call["name"] for call in seen]': "Count calls, not fragments",
            CALLED % 'list(dict.fromkeys(call["name"] for call in seen))': "Every call of this run counts",
            CALLED % '[b["toolUse"]["name"] for m in agent.messages for b in m["content"] if "toolUse" in b]': (
                "no call of an earlier one"
            ),
        },
    },
}

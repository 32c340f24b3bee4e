"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

SERVER = """
def make_server():
    server = MCPServer("mine")

    @server.tool(description=%r)
    def get_capacity(room_id):
        for room in rooms.ROOMS:
            if room["id"] == room_id:
                return room["capacity"]
        %s("Choose from ['A', 'B', 'C']")

    return server
"""

PROOFS = {
    1: {
        "other": "look_only = {'allowed': [re.compile(r'^get_(?!door_code$).*')]}",
        "wrong": {
            "look_only = {'allowed': ['get_'], 'rejected': ['get_door_code']}": "whole name",
            "look_only = {'allowed': ['get_room_rules', 'get_equipment']}": "added later",
            "look_only = {'rejected': ['get_door_code', 'report_fault']}": "forget_booking",
            "look_only = {'allowed': re.compile('get_')}": "with a list",
        },
    },
    2: {
        "other": SERVER % ("A room's size.", "raise ToolError"),
        "wrong": {
            SERVER % ("A room's size.", "raise ValueError"): "Only the message of a ToolError",
            SERVER % ("A room's size.", "return "): "counts as a success",
            SERVER % (None, "raise ToolError"): "Write a docstring",
        },
    },
    3: {
        "other": """
def interview(model, client, questions):
    agent = Agent(model=model, tools=[client], callback_handler=None)
    try:
        return [agent(question).message["content"][0]["text"] for question in questions]
    finally:
        agent.cleanup()
""",
        "wrong": {
            """
def interview(model, client, questions):
    agent = Agent(model=model, tools=[client], callback_handler=None)
    answers = [str(agent(question)) for question in questions]
    agent.cleanup()
    return answers
""": "closed even so",
            """
def interview(model, client, questions):
    with client:
        agent = Agent(model=model, tools=client.list_tools_sync(), callback_handler=None)
    with client:
        return [str(agent(question)) for question in questions]
""": "Expected one connection",
        },
    },
}

"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

CHECKER = "def make_checker(model): return Agent(model=model, tools=[tool(rooms.propose_booking)], %s)"

FINDER = """
@tool(context=True)
async def careful_finder(question: str, tool_context: ToolContext):
    "Find a room."
    shared = tool_context.invocation_context
    result = await make_finder(tool_context.agent.model).invoke_async(question, %s)
    if %s:
        return {"status": "error", "content": [{"text": "Cut short."}]}
    return result.message["content"][0].get("text", "")
"""
BOTH, CUT = "limits={'turns': 3}, invocation_context=shared", "result.stop_reason.startswith('limit')"

POLISH = """
def polish(writer, critic, task, left=%d):
    if left:
        draft = str(writer(task)).strip()
        verdict = str(critic("Judge this: " + draft))
        return draft if %s else polish(writer, critic, %s, left - 1)
"""

PROOFS = {
    1: {
        "other": CHECKER % "description='Checks bookings.', name='booking_checker', system_prompt='Be strict.'",
        "wrong": {
            CHECKER % "description='Checks bookings.'": "The agent's name is the tool's name",
            CHECKER % "name='booking_checker', system_prompt='Check bookings.'": "no description",
        },
    },
    2: {
        "other": FINDER % (BOTH, CUT),
        "wrong": {
            FINDER % ("limits={'turns': 3}", CUT): "must share the parent's limit",
            FINDER % ("invocation_context=shared", CUT): "needs a limit of its own",
            FINDER % (BOTH, "False"): "the parent must be told",
        },
    },
    3: {
        "other": POLISH % (3, "verdict.split() == ['OK']", "verdict"),
        "wrong": {
            POLISH % (3, "'OK' in verdict", "verdict"): "OK and nothing else",
            POLISH % (3, "verdict == 'OK'", "verdict"): "ends in a newline",
            POLISH % (3, "verdict.strip() == 'OK'", "task"): "should get the complaint",
            POLISH % (4, "verdict.strip() == 'OK'", "verdict"): "This many drafts",
        },
    },
}

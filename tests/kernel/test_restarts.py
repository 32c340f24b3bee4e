"""After a restart, a cell in the middle of a lesson says to run from the top, and reaches nothing."""

import pytest

pytestmark = pytest.mark.slow
CALL = "import boto3; boto3.client('bedrock-runtime').converse(modelId='m', messages=[])"


def test_before_the_first_cell(upstream, notebook):
    notebook("%load_ext workbook")
    for cell in (CALL, "from strands import Agent; Agent()('Hi')", "views.conversation(agent.messages)"):
        shown = notebook(cell)
        assert "from the top" in shown and len(shown.splitlines()) < 15, shown
    assert not upstream.requests
    notebook("import workbook; lesson = workbook.start('00')")
    assert "makes `agent`" in notebook("agent.messages")
    assert "from the top" not in notebook("agnet.messages")


def test_a_tool_that_loops_gets_the_advice_to_restart(notebook):
    notebook("import os, signal, time, workbook; from strands import Agent, tool; lesson = workbook.start('mine')")
    shown = notebook("""
@tool
def busy() -> str:
    "Work."
    time.sleep(0.5)  # Python puts off a signal that comes just as the main thread begins to wait.
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(5)
    return "done"
lesson.script({"call": {"busy": {}}}, "Done.")
Agent(tools=[busy])("Go")
""")
    assert "Restart Kernel" in shown and notebook.error == "KeyboardInterrupt"

"""The checks of lesson 15. Each exercise in lesson.toml names its function here."""

from typing import Any, NamedTuple

from strands import Agent

from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.wire.protocols import Json

tr = translator(__file__)

SLOT = {"date": "2027-01-13", "start": "10:00", "end": "11:00"}


def _offered(request: Json) -> list[str]:
    return [tool["toolSpec"]["name"] for tool in request["toolConfig"]["tools"]]


def _first_result(agent: Agent) -> Any:
    return agent.messages[2]["content"][0]["toolResult"]


def a_second_specialist(make_checker: Any) -> None:
    model = ScriptedModel()
    with case(tr("what a parent would be offered")):
        checker = make_checker(model)
        require(
            isinstance(checker, Agent),
            tr("Expected an Agent, and got {kind}.", kind=type(checker).__name__),
        )
        expect(checker.name, "booking_checker", tr("The agent's name is the tool's name."))
        require(
            checker.description,
            tr("It has no description. The parent never sees a child's system prompt."),
        )
    with case(tr("what the child works with")):
        require(checker.model is model, tr("The agent does not use the model that was passed in."))
        expect(
            checker.tool_names,
            ["propose_booking"],
            tr("A function is a tool only once `tool(...)` wraps it."),
        )


class _DeskRun(NamedTuple):
    child_turns: int
    result: Json
    """The tool result that the parent got."""
    child_prompt: str


def _run_desk(finder: Any, searches: int, limit: int) -> _DeskRun:
    """Run a parent whose child wants `searches` lookups before it answers."""
    child_turns = 0
    child_prompt = ""

    def reply(request: Json) -> Json:
        nonlocal child_turns, child_prompt
        if "find_free_slots" not in _offered(request):
            asking = {"call": {finder.tool_name: {"question": "A room for 6?"}}}
            return asking if len(request["messages"]) == 1 else {"say": "Done."}
        child_turns += 1
        child_prompt = request["messages"][0]["content"][0]["text"]
        if child_turns <= searches:
            return {"call": {"find_free_slots": SLOT}}
        return {"say": "Fuji is free."}

    desk = Agent(ScriptedModel(*[reply] * 20), tools=[finder], callback_handler=None)
    desk("Find me a room.", limits={"turns": limit})
    return _DeskRun(child_turns, _first_result(desk), child_prompt)


def a_child_that_wont_stop(finder: Any) -> None:
    require(hasattr(finder, "tool_spec"), tr("Expected a tool. Keep the @tool(context=True) line."))
    with case(tr("the child answers in its third turn, and the parent's limit is 10")):
        _, result, prompt = _run_desk(finder, searches=2, limit=10)
        require(
            "A room for 6?" in prompt,
            tr("The child should get the question, and got {prompt!r}.", prompt=prompt),
        )
        answered = result["status"] == "success" and "Fuji is free." in str(result["content"])
        require(
            answered,
            tr(
                "Expected the child's answer, and got {status}: {content}",
                status=result["status"],
                content=result["content"],
            ),
        )
    with case(tr("the child keeps searching, and the parent's limit is 10")):
        turns, result, _ = _run_desk(finder, searches=6, limit=10)
        expect(turns, 3, tr("This many turns went to the child, which needs a limit of its own."))
        expect(
            result["status"],
            "error",
            tr("The child has no answer, so the parent must be told: raise an exception."),
        )
    with case(tr("the child keeps searching, and the parent has used 1 of its 2 turns")):
        turns, result, _ = _run_desk(finder, searches=6, limit=2)
        expect(
            turns, 1, tr("This many turns went to the child, which must share the parent's limit.")
        )
        expect(result["status"], "error", tr("The parent's limit cut the child short."))


class _Watched(Agent):
    """Notes the limits of each call, however the call is made."""

    def __init__(self, model: ScriptedModel) -> None:
        super().__init__(model, callback_handler=None)
        self.limits_given: list[Json] = []

    def stream_async(self, *args: Any, **kwargs: Any) -> Any:
        self.limits_given.append(kwargs.get("limits") or {})
        return super().stream_async(*args, **kwargs)


class _Polished(NamedTuple):
    got: str | None
    writer_prompts: list[str]
    critic_prompts: list[str]


def _prompts(model: ScriptedModel) -> list[str]:
    return [request["messages"][-1]["content"][0]["text"] for request in model.requests]


def _polished(polish: Any, *verdicts: str) -> _Polished:
    """Run the workflow with a critic that gives these verdicts."""
    writer = ScriptedModel(*[{"say": f"Draft {n}."} for n in range(1, 6)])
    critic = ScriptedModel(*[{"say": verdict} for verdict in (*verdicts, "No.", "No.")])
    got = polish(
        Agent(writer, callback_handler=None),
        Agent(critic, callback_handler=None),
        "Announce the meeting.",
    )
    require(
        got is None or isinstance(got, str),
        tr("Expected a string or None, and got {kind}.", kind=type(got).__name__),
    )
    if got:
        got = got.strip()
    return _Polished(got, _prompts(writer), _prompts(critic))


def a_workflow_with_a_loop(polish: Any) -> None:
    with case(tr("the critic says OK at once")):
        got, written, judged = _polished(polish, "OK")
        expect(got, "Draft 1.", tr("Remember that str(result) ends in a newline."))
        require(
            "Announce the meeting." in written[0],
            tr("The writer should get the task, and got {prompt!r}.", prompt=written[0]),
        )
        require(
            judged and "Draft 1." in judged[0],
            tr("The critic should get the draft, and got {judged}.", judged=judged),
        )
    with case(tr("the critic says 'Not OK: name the room.', then 'OK, but shorter.', then 'OK'")):
        got, written, judged = _polished(polish, "Not OK: name the room.", "OK, but shorter.", "OK")
        expect(got, "Draft 3.", tr("Only an answer that is OK and nothing else approves a draft."))
        require(
            "name the room" in written[1],
            tr("The writer should get the complaint, and got {prompt!r}.", prompt=written[1]),
        )
        require(
            "Draft 3." in judged[-1],
            tr("The critic should get the latest draft, and got {prompt!r}.", prompt=judged[-1]),
        )
    with case(tr("the critic is never satisfied")):
        got, written, _ = _polished(polish, "No.", "No.", "No.")
        expect(got, None, tr("No draft was approved."))
        expect(len(written), 3, tr("This many drafts were asked for."))
    with case(tr("the critic says 'OK.' with a full stop, then 'OK' with spaces around it")):
        got, _, _ = _polished(polish, "OK.", "  OK ")
        expect(got, "Draft 2.", tr("Leave out the white space around an answer, and nothing else."))
    _limits_every_call(polish)


def _limits_every_call(polish: Any) -> None:
    writer = _Watched(ScriptedModel(*[{"say": "A draft."}] * 3))
    critic = _Watched(ScriptedModel(*[{"say": "No."}] * 3))
    with case(tr("the limits of each call, over three drafts")):
        polish(writer, critic, "Announce the meeting.")
        for role, agent in [("writer", writer), ("critic", critic)]:
            require(
                all(limits.get("turns") for limits in agent.limits_given),
                tr(
                    "A call to the {role} has no limit on turns. Its limits were {limits}.",
                    role=role,
                    limits=agent.limits_given,
                ),
            )

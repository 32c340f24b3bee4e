"""The checks of lesson 16. Each exercise in lesson.toml names its function here."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any

from strands import Agent
from strands.multiagent import GraphBuilder
from strands.multiagent.graph import Graph, GraphState

from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel

tr = translator(__file__)

MOST_RUNS = 20


def _agent(name: str, answer: str = "Done.") -> Agent:
    return Agent(ScriptedModel(*[{"say": answer}] * MOST_RUNS), name=name, callback_handler=None)


def _builder(*edges: tuple[str, str], names: list[str]) -> GraphBuilder:
    builder = GraphBuilder().set_max_node_executions(MOST_RUNS)
    for name in names:
        builder.add_node(_agent(name))
    for edge in edges:
        builder.add_edge(*edge)
    return builder


def who_runs_how_often(runs: Any) -> None:
    require(isinstance(runs, dict), tr("Expected a dict, and got {runs!r}.", runs=runs))
    require(
        set(runs) == set("abcdef"),
        tr("Expected the keys 'a' to 'f', and got {keys}.", keys=list(runs)),
    )
    edges = [
        (start, end)
        for start, end in map(str.split, ["a b", "a c", "b d", "c d", "a e", "d e", "e f"])
    ]
    result = _builder(*edges, names=list("abcdef")).build()("Go.")
    counted = Counter(node.node_id for node in result.execution_order)
    advice = {
        "d": tr("Do its two edges arrive in one round, or in two?"),
        "e": tr("A join does not wait. In which rounds do its edges arrive?"),
        "f": tr("A node's edges are followed every time that it runs."),
    }
    for name in "abcdef":
        with case(tr("node {name}", name=name)):
            why = advice.get(name, tr("Count the rounds in which it is started."))
            require(
                runs[name] == counted[name],
                tr("In a real run the count is not {got!r}. {why}", got=runs[name], why=why),
            )


def a_router(router: Any) -> None:
    for answer, name, rule in [
        ("BOOKING", "booking", tr("Exactly one of the three runs.")),
        ("REPAIR", "repairs", tr("Exactly one of the three runs.")),
        (
            "I am not sure.",
            "person",
            tr("A model may give any answer, and every answer needs a route."),
        ),
        ("Not a BOOKING.", "person", tr("Only the whole answer counts, not a word in it.")),
        ("REPAIR or BOOKING", "person", tr("Only the whole answer counts, not its first word.")),
        ("  REPAIR ", "repairs", tr("White space around the answer does not count.")),
    ]:
        with case(tr("triage answers {answer!r}; these agents run", answer=answer)):
            agents = [_agent("triage", answer), *map(_agent, ["booking", "repairs", "person"])]
            graph = router(*agents)
            require(
                isinstance(graph, Graph),
                tr("Expected what build() returns, and got {kind}.", kind=type(graph).__name__),
            )
            graph("Can you help?")
            ran = [agent.name for agent in agents if agent.messages]
            expect(ran, ["triage", name], f"{rule}\n{_likely_cause(answer, ran)}")
    with case(tr("the graph's limit")):
        require(graph.max_node_executions, tr("It has no limit on node runs."))


def _likely_cause(answer: str, ran: list[str]) -> str:
    """What the agents that ran show about a wrong route, or "" if they point to no one cause."""
    if len(ran) > 2:
        return tr(
            "A graph has no else. Give each of the three edges a condition, so that only one is true at a time."
        )
    # BOOKING is tried first. If a router gets past it, it has dealt with the newline.
    if answer == "BOOKING" and ran in (["triage"], ["triage", "person"]):
        return tr("The answer was not recognised. Note that str(result) ends in a newline.")
    return ""


def a_join_inside_a_loop(both_fresh: Any) -> None:
    errors: list[Exception] = []

    def condition(state: GraphState) -> bool:
        """A graph would log the learner's exception with a long traceback, so keep it for the verdict."""
        try:
            return both_fresh(state)
        except Exception as error:
            errors.append(error)
            return False

    for laps in (1, 2, 3):
        label = (
            tr("the rounds of 1 lap") if laps == 1 else tr("the rounds of {laps} laps", laps=laps)
        )
        with case(label):
            rounds, plan = asyncio.run(_go_round(condition, laps))
            if errors:
                raise errors[0]
            expected = ["brief", "room + snacks", "cost", "plan"] * laps
            expect(
                "; ".join(rounds),
                "; ".join(expected),
                tr("On each lap, plan starts once, after both."),
            )
            prompts = [str(message) for message in plan.messages if message["role"] == "user"]
            given = all("From room" in prompt and "From cost" in prompt for prompt in prompts)
            require(
                given,
                tr(
                    "plan was not given both answers: the condition was false when it was asked again."
                ),
            )


async def _go_round(join: Callable[[GraphState], bool], laps: int) -> tuple[list[str], Agent]:
    """The rounds of the uneven graph with an edge back to its start, and the agent at the join."""

    def again(state: GraphState) -> bool:
        return sum(node.node_id == "brief" for node in state.execution_order) < laps

    edges = [("brief", "room"), ("brief", "snacks"), ("snacks", "cost")]
    builder = _builder(*edges, names=["brief", "room", "snacks", "cost"]).set_entry_point("brief")
    plan = _agent("plan")
    builder.add_node(plan)
    builder.add_edge("room", "plan", condition=join)
    builder.add_edge("cost", "plan", condition=join)
    builder.add_edge("plan", "brief", condition=again)
    rounds = ["brief"]
    async for event in builder.build().stream_async("Plan a workshop."):
        if "to_node_ids" in event:
            rounds.append(" + ".join(event["to_node_ids"]))
    return rounds, plan

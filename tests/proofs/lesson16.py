"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

ROUTER = """
def router(triage, booking, repairs, person):
    def said(word):
        return lambda state: %s

    builder = GraphBuilder().set_max_node_executions(5)
    p, r, b, t = (builder.add_node(agent, f"n{n}") for n, agent in enumerate([person, repairs, booking, triage]))
    builder.add_edge(t, b, said("BOOKING"))
    builder.add_edge(t, r, said("REPAIR"))
    builder.add_edge(t, p, %s)
    return builder.build()
"""
EXACT = "str(state.results['n3'].result).split() == [word]"
NEITHER = "lambda state: not (said('BOOKING')(state) or said('REPAIR')(state))"

PROOFS = {
    1: {
        "other": "runs = dict.fromkeys('fe', 2) | dict.fromkeys('dcba', 1)",
        "wrong": {
            "runs = dict.fromkeys('abcdef', 1)": "A join does not wait",
            "runs = dict(a=1, b=1, c=1, d=2, e=3, f=3)": "in one round, or in two",
            "runs = dict(a=1, b=1, c=1, d=1, e=2, f=1)": "every time that it runs",
        },
    },
    2: {
        "other": ROUTER % (EXACT, NEITHER),
        "wrong": {
            ROUTER % (EXACT, None): "Exactly one of the three",
            ROUTER % ("word in str(state.results['n3'])", NEITHER): "Only the whole answer",
            ROUTER % ("word == str(state.results['n3'])", NEITHER): "ends in a newline",
        },
    },
    3: {
        "other": """
def both_fresh(state):
    this_lap = set()
    for node in state.execution_order:
        this_lap = set() if node.node_id == "brief" else this_lap | {node.node_id}
    return this_lap >= {"room", "cost"}
""",
        "wrong": {
            "def both_fresh(state): return {'room', 'cost'} <= set(state.results)": "starts once, after both",
            "def both_fresh(state): return state.results['cost'] is not None": "KeyError",
        },
    },
}

"""For each exercise: another correct answer, and likely wrong ones with words that their message must hold."""

PATTERNS = "patterns = dict(outage=%r, concierge=%r, contract='Graph', caterer='A2A', minutes='workflow')"

SERVER = """
def helpdesk_app(model, url):
    def new(**more):
        return Agent(model, name="it", description="IT help.", callback_handler=None, **more)

    def emptied(agent):
        agent.messages.clear()
        return agent

    shared = new()
    factory = lambda context_id: %s
    return A2AServer(agent_factory=factory, http_url=url, enable_a2a_compliant_streaming=True).to_fastapi_app()
"""

HOME = """
def stays_home(card, endpoint):
    addresses = [card["url"]] + [each["url"] for each in card.get(%r) or []]
    return all(%s for address in addresses)
"""
SAME = "address.split('/')[:3] == endpoint.split('/')[:3]"

PROOFS = {
    1: {
        "other": PATTERNS % ("swarm", "agents as tools"),
        "wrong": {PATTERNS % ("agents as tools", "swarm"): "Control must always come back"},
    },
    2: {
        "other": SERVER % "new(system_prompt='Be brief.')",
        "wrong": {
            SERVER % "shared": "a history of its own",
            SERVER % "emptied(shared)": "still remember its own conversation",
        },
    },
    3: {
        "other": HOME % ("additionalInterfaces", SAME),
        "wrong": {
            HOME % ("additionalInterfaces", "address.startswith(endpoint)"): "only begins like ours",
            HOME % ("none", SAME): "Every address on the card",
        },
    },
}

"""Each mode's back end, what it needs of the environment, and the words of its banner."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from workbook import course, settings
from workbook.gateway import prices, rules
from workbook.gateway.dispatch import Route
from workbook.gateway.meter import Meter
from workbook.kernel import environment, redirect
from workbook.kernel.plan import Plan
from workbook.language import marked, tr
from workbook.settings import Settings
from workbook.wire.exchange import Call, Exchange, Source
lazy from workbook.gateway.backends import identity
lazy from workbook.gateway.backends.live import Live
lazy from workbook.gateway.backends.local import Local

ORIGINS = {
    Source("scripted"): marked(
        "{replies} are scripted: written for the lesson, so they show a protocol and not how any model behaves."
    ),
    Source("scripted", "lesson.script"): marked(
        "{replies} are scripted with lesson.script, so they do not show how any model behaves."
    ),
    Source("played"): marked("{replies} are played by the learner, so they do not show how any model behaves."),
}
ANY_OTHER_ORIGIN = marked("{replies} are {source}.")


@dataclass(frozen=True)
class SetUp:
    route: Route
    model_id: str
    banner: list[str]
    identity: Callable[[], str] | None = None
    """Says whose account pays, and how its credentials were found."""


def bedrocks_rules(call: Call) -> None:
    """A gate for the modes in which Bedrock is not there to apply them."""
    if call.api == "converse":
        rules.check(call.request, call.model)


def replay(plan: Plan, route: Route) -> SetUp:
    promise = tr("No AWS account is used, and the replies come from this computer.")
    nothing_stored = [tr("Nothing is stored, so you play the model, or give its replies with `lesson.script`.")]
    return SetUp(route, plan.stored.model_id, [promise, *(origins_of(plan.stored.exchanges) or nothing_stored)])


def origins_of(exchanges: list[Exchange], subject: str = "") -> list[str]:
    """A sentence for each place that the replies came from, scripted ones first."""
    sources = {exchange.source for exchange in exchanges}
    in_order = sorted(sources, key=lambda source: (source not in ORIGINS, source))
    subject = subject or (tr("The replies") if len(sources) == 1 else tr("Some replies"))
    return [tr(ORIGINS.get(source, ANY_OTHER_ORIGIN), replies=subject, source=source) for source in in_order]


def local(given: Settings) -> SetUp:
    backend = Local(given)
    banner = [
        tr("Replies come from {model} at {host}, whichever model a cell names.", model=backend.model, host=backend.host)
    ]
    return SetUp(Route(backend, [bedrocks_rules]), backend.model, banner)


def live(given: Settings, meter: Meter, undo: ExitStack) -> SetUp:
    named = identity.describe(given.places)
    from_files = {
        name: value
        for name, value in settings.merged(given.places).items()
        if name.startswith("AWS_") and not os.environ.get(name, "").strip()
    }
    undo.enter_context(environment.changed(from_files))
    undo.enter_context(environment.fresh_boto3_session(unless_named=True))
    signer = identity.Signer(redirect.signers)
    backend = Live(signer)
    if not backend.is_boto3s_region:
        undo.enter_context(environment.changed({"AWS_DEFAULT_REGION": backend.region}))

    def identity_in_full() -> str:
        found_by = signer.found_by()
        return tr("{identity} (boto3's source: {found_by})", identity=named, found_by=found_by) if found_by else named

    banner = [
        tr(
            "Replies come from Amazon Bedrock in {region}. The model is {model}.",
            region=backend.region,
            model=given.model,
        ),
        tr("Calls are made with {identity}, unless a cell gives its client another identity.", identity=named),
        tr(
            "The budget is ${budget:g} for each open notebook. This one has spent ${spent:.4f}.",
            budget=given.budget_usd,
            spent=meter.spent,
        ),
        tr("Dollars are estimated from the prices of {date}.", date=course.models()["prices_as_of"]),
    ]
    if not prices.listed(given.model):
        banner.append(tr("This model has no listed price, so it is counted at a high one."))
    route = Route(backend, [partial(meter.admit, cap=given.budget_usd)])
    return SetUp(route, given.model, banner, identity_in_full)

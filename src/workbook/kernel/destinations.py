"""Where a request from an SDK in this process may go: to the gateway, on its way, or nowhere."""

import re
from dataclasses import dataclass

from workbook.errors import WorkbookError
from workbook.kernel.shortcut import Shortcut
from workbook.language import tr

BEDROCK = re.compile(
    r"https?://(?:[\w-]+\.)*(?P<service>bedrock-runtime|bedrock-mantle)(?:-fips)?\.(?P<region>[a-z0-9-]+)"
    r"\.(?:vpce\.)?(?:amazonaws\.com|api\.aws)(?::\d+)?(?=/|$)",
    re.IGNORECASE,
)
LOOPBACK = re.compile(r"https?://(127\.\d+\.\d+\.\d+|localhost|\[::1\])(:\d+)?(/|$)", re.IGNORECASE)
ONLY_READS = ("Get", "List")
ALWAYS_REPLAYED = ("recorded/", "scripted/")
"""Model ids of stored evidence and staged failures, which no other back end could give."""


@dataclass(frozen=True)
class Destinations:
    gateway_url: str
    live: bool = False
    learners_endpoint: str = ""
    """The address that the learner's own environment gives in place of AWS's."""
    profiles_hidden: bool = False
    """True outside live mode, but not while `start` reads the learner's own settings."""
    shortcut: Shortcut | None = None

    def is_gateway(self, url: str) -> bool:
        return url.startswith(f"{self.gateway_url}/")

    def may_take_long(self, model: str) -> bool:
        """A learner who plays the model, or a model on a laptop, needs more time than any SDK allows."""
        return not self.live or model.startswith(ALWAYS_REPLAYED)

    def at_gateway(self, url: str) -> str | None:
        """The gateway's address for a URL that is the gateway's or Bedrock's."""
        if self.is_gateway(url):
            return url
        bedrock = BEDROCK.match(url)
        if not bedrock:
            return None
        service = f"{bedrock['service']}.{bedrock['region']}".lower()
        return f"{self.gateway_url}/{service}{url[bedrock.end() :]}"

    def for_boto3(self, url: str, service: str, operation: str) -> str | None:
        """The gateway's address for the request, or None to let it go on its way. Raises if it may do neither."""
        at_learners_endpoint = bool(self.learners_endpoint) and url.startswith(f"{self.learners_endpoint}/")
        if service == "bedrock-runtime":
            if at_gateway := self.at_gateway(url):
                return at_gateway
            if at_learners_endpoint:
                return f"{self.gateway_url}/bedrock-runtime{url.removeprefix(self.learners_endpoint)}"
        if LOOPBACK.match(url) and not at_learners_endpoint and not self.is_gateway(url):
            return None  # A server of the learner's own, on this computer.
        if not self.live:
            raise WorkbookError(
                tr(
                    "{operation} of {service} was not sent: outside live mode, no call goes to AWS. For a stand-in on "
                    "this computer, give the client its endpoint_url.",
                    operation=operation,
                    service=service,
                )
            )
        if service.startswith("bedrock") and not operation.startswith(ONLY_READS):
            raise WorkbookError(
                tr(
                    "{operation} of {service} was not sent: the spending cap could not count it. Run it in a program "
                    "that does not call workbook.start.",
                    operation=operation,
                    service=service,
                )
            )
        return None

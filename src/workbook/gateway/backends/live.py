"""The live back end: sends each call to Amazon Bedrock."""

import os
import re
from typing import NamedTuple

from botocore.awsrequest import AWSRequest
from botocore.exceptions import BotoCoreError
from botocore.session import Session

from workbook.errors import WorkbookError
from workbook.gateway.advice import explained
from workbook.gateway.backends.identity import Signer
from workbook.gateway.backends.upstream import Unreachable, Upstream
from workbook.language import tr
from workbook.wire.exchange import Call, Reply, Source


class Service(NamedTuple):
    host: str
    signing_name: str


SERVICES = {
    "bedrock-runtime": Service("bedrock-runtime.{}.amazonaws.com", "bedrock"),
    "bedrock-mantle": Service("bedrock-mantle.{}.api.aws", "bedrock-mantle"),
}
DEFAULT_REGION = "us-east-1"
READ_SECONDS = 300
PASSED_ON = ("content-type", "accept", "x-amzn-bedrock-", "openai-project")
SAFE_URL = re.compile(r"https://|http://(127\.0\.0\.\d+|localhost|\[::1\])(:\d+)?(/|$)", re.IGNORECASE)
SIGNED_FOR = re.compile(r"Credential=[^/]+/\d{8}/([a-z0-9-]+)/")


class Live:
    """Make it before the environment points at the gateway: it reads the learner's own endpoint there."""

    def __init__(self, signer: Signer) -> None:
        self._signer = signer
        self._upstreams: dict[str, Upstream] = {}
        self._chosen_urls = _chosen_urls()
        try:
            session = Session()
            configured = session.get_config_variable("region")
            self._ca_bundle = session.get_config_variable("ca_bundle")
        except BotoCoreError as error:
            raise WorkbookError(explained(f"{type(error).__name__}: {error}", "live")) from None
        self.region = (os.environ.get("AWS_REGION") or configured or DEFAULT_REGION).lower()
        if not re.fullmatch(r"[a-z]+(-[a-z]+)+-\d+", self.region):
            raise WorkbookError(
                tr("{region!r} is not a region. Set AWS_REGION to a name like us-east-1.", region=self.region)
            )
        self.is_boto3s_region = self.region == configured
        """boto3 does not read AWS_REGION, and has no default."""

    def __call__(self, call: Call) -> Reply:
        service = SERVICES[call.service]
        region = _region_named_by(call) or self.region
        upstream = self._upstream(self._chosen_urls[call.service] or f"https://{service.host.format(region)}")
        headers = {name: value for name, value in call.headers.items() if name.startswith(PASSED_ON)}
        request = AWSRequest(call.method, upstream.url + call.path, headers, call.raw)
        self._signer.authorise(request, call, service.signing_name, region)
        try:
            reply = upstream.send(request, call, Source("live", call.model, f"{call.service} in {region}"))
        except Unreachable as unreachable:
            unreachable.status = 502  # Each SDK then tries again, as it would after a lost connection of its own.
            raise
        if reply.status in (401, 403):
            self._signer.note_rejection(call)
        return reply

    def _upstream(self, url: str) -> Upstream:
        if url not in self._upstreams:
            self._upstreams[url] = Upstream(url, READ_SECONDS, self._ca_bundle)
        return self._upstreams[url]


def _region_named_by(call: Call) -> str:
    signed = SIGNED_FOR.search(call.headers.get("authorization", ""))
    return signed[1] if signed else call.region


def _chosen_urls() -> dict[str, str | None]:
    runtime = os.environ.get("AWS_ENDPOINT_URL_BEDROCK_RUNTIME") or os.environ.get("AWS_ENDPOINT_URL")
    mantle = os.environ.get("AWS_ENDPOINT_URL_BEDROCK_MANTLE") or runtime
    for url in (runtime, mantle):
        if url and not SAFE_URL.match(url):
            raise WorkbookError(
                tr("Your credentials would travel unencrypted to {url}. Use an https:// endpoint.", url=url)
            )
    return {"bedrock-runtime": runtime, "bedrock-mantle": mantle}

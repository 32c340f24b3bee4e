"""Whose account a live call is made on: the one that the learner named, or none."""

import os
import re
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import ReadOnlyCredentials
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError
from botocore.session import Session

from workbook import redaction
from workbook.errors import WorkbookError
from workbook.language import tr
from workbook.settings import Place
from workbook.wire.exchange import Call, Refusal
from workbook.wire.runs import OUTDATED_HEADER

API_KEY = "AWS_BEARER_TOKEN_BEDROCK"
PROFILE = ("AWS_PROFILE", "AWS_DEFAULT_PROFILE")
ACCESS_KEYS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")
API_KEY_PREFIXES = ("ABSK", "bedrock-api-key-")
SHORTEST_REAL_KEY = 20
SIGNED_BY = re.compile(r"Credential=([^/]+)/")


class Named(NamedTuple):
    """An identity that one place names."""

    kind: str
    """API_KEY, or the first of PROFILE or of ACCESS_KEYS"""
    values: tuple[str, ...]
    place: Place

    def __str__(self) -> str:
        if self.kind == API_KEY:
            return tr("the Bedrock API key in {place}", place=self.place)
        if self.kind in PROFILE:
            return tr("the profile {profile!r}, named in {place}", profile=self.values[0], place=self.place)
        return tr("the access keys in {place}", place=self.place)

    def prevails_over(self, other: Named) -> bool:
        if (self.kind, self.values) == (other.kind, other.values):
            return True
        if self.kind != API_KEY:
            return False
        # A key pasted into a file is meant for this course, and access keys left in a shell are not.
        left_in_the_shell = other.kind in ACCESS_KEYS and other.place.is_environment
        return other.place is self.place or left_in_the_shell


def describe(places: list[Place]) -> str:
    """The one identity that the settings name. Two are refused, since boto3 would pick one in silence."""
    for place in places:
        _check_for_misnamed_key(place)
    named = [identity for place in places for identity in _named_in(place)]
    if not named:
        return tr("the default AWS profile, or whatever else boto3 finds on this computer")
    chosen = min(named, key=lambda identity: identity.kind != API_KEY)
    for other in named:
        if not chosen.prevails_over(other):
            raise WorkbookError(
                tr(
                    "Two AWS identities are set: {chosen}, and {other}. They may be different accounts, so nothing "
                    "was sent. Remove the one that you do not want. If that is in the environment, unset it in the "
                    "terminal and start JupyterLab again.",
                    chosen=chosen,
                    other=other,
                )
            )
    return str(chosen)


def _check_for_misnamed_key(place: Place) -> None:
    """No client would see the key, and another account would pay."""
    if place.is_environment or _named_in(place):
        return
    for name, value in place.values.items():
        if value.startswith(API_KEY_PREFIXES):
            raise WorkbookError(f"{name} in {place} holds a Bedrock API key. Name it {API_KEY}.")


def _named_in(place: Place) -> list[Named]:
    named = [Named(PROFILE[0], (place.values[name],), place) for name in PROFILE if name in place.values]
    if API_KEY in place.values:
        named.append(Named(API_KEY, (place.values[API_KEY],), place))
    keys = tuple(place.values.get(name, "") for name in ACCESS_KEYS)
    if any(keys):
        named.append(Named(ACCESS_KEYS[0], keys, place))
    return named


class Signer:
    """Authorises each call as its client would have. `signers` holds the clients' credentials by key id."""

    def __init__(self, signers: Mapping[str, ReadOnlyCredentials]) -> None:
        self._signers = signers
        self._session = Session()
        self._lock = threading.Lock()
        self._rejected: set[str] = set()
        self._named_at_start = _named_by_environment()

    def authorise(self, request: AWSRequest, call: Call, service: str, region: str) -> None:
        if _named_by_environment() != self._named_at_start:
            raise Refusal(
                "IdentityChanged",
                tr(
                    "The AWS profile or keys in the environment have changed since workbook.start, so the call was "
                    "not sent. Run the first cell again to use the new ones."
                ),
            )
        given = call.headers.get("authorization", "")
        signed = SIGNED_BY.search(given)
        if signed and signed[1] == redaction.AS_THE_NOTEBOOK:
            given, signed = "", None
        if signed and (signed[1] == redaction.PLACEHOLDER or OUTDATED_HEADER in call.headers):
            raise Refusal(
                "IdentityChanged",
                tr(
                    "This client was made in another mode or with other AWS settings, so the call was not sent. Make "
                    "the client or the agent again, after workbook.start."
                ),
            )
        key = None if signed else _api_key(given.removeprefix("Bearer "))
        if key:
            redaction.remember(key, API_KEY)
            request.headers["Authorization"] = f"Bearer {key}"
        else:
            credentials = self._of_client(signed[1]) if signed else self._own()
            SigV4Auth(credentials, service, region).add_auth(request)

    def _of_client(self, key_id: str) -> ReadOnlyCredentials:
        if key_id in self._signers and key_id not in self._rejected:
            return self._signers[key_id]
        own = self._own()
        if key_id == own.access_key or key_id in self._rejected:
            return own
        raise Refusal(
            "UnknownIdentity",
            tr(
                "Another process signed this call with credentials that are not this notebook's, so it was not sent. "
                "Make the call in the notebook itself, or give both the same access keys or Bedrock API key."
            ),
        )

    def _own(self) -> ReadOnlyCredentials:
        """The credentials that the settings lead to, renewed if they are about to expire."""
        try:
            return self._found().get_frozen_credentials()
        except (BotoCoreError, ClientError, RuntimeError) as error:
            self._session = Session()
            raise Refusal("CredentialsError", f"{type(error).__name__}: {error}") from None

    def _found(self) -> Any:
        with self._lock:
            credentials = self._session.get_credentials()
        if not credentials:
            raise NoCredentialsError
        return credentials

    def note_rejection(self, call: Call) -> None:
        """AWS turned a call away. If the settings' login has run out, pick up the next, for old clients too."""
        signed = SIGNED_BY.search(call.headers.get("authorization", ""))
        try:
            if signed and signed[1] == self._own().access_key:
                self._rejected.add(signed[1])
        except Refusal:
            pass
        self._session = Session()

    def found_by(self) -> str:
        """boto3's word for the way that it finds the credentials, such as "sso". Empty if it needs or finds none."""
        if os.environ.get(API_KEY):
            return ""
        try:
            return self._found().method
        except BotoCoreError, ClientError, RuntimeError:
            return ""


def _named_by_environment() -> list[str | None]:
    return [os.environ.get(name) for name in PROFILE + ACCESS_KEYS]


def _api_key(given: str) -> str | None:
    """The client's own Bedrock API key, or else the settings'. A key for OpenAI itself never goes to AWS."""
    if given.startswith(API_KEY_PREFIXES):
        return given
    not_chosen = (redaction.PLACEHOLDER, os.environ.get("OPENAI_API_KEY"), os.environ.get(API_KEY))
    if len(given) >= SHORTEST_REAL_KEY and given not in not_chosen:
        redaction.remember(given, "OPENAI_API_KEY")
        raise Refusal(
            "UnknownIdentity",
            tr(
                "This client's api_key is not a Bedrock API key, which begins with ABSK or bedrock-api-key-, so the "
                "call was not sent. Mend the key, or leave api_key out to use the identity in your settings."
            ),
        )
    return os.environ.get(API_KEY, "").strip()

"""Pointing the SDKs at the gateway with their own environment variables, and putting them back."""

import os
import sys
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

lazy from botocore.session import Session

from workbook.redaction import AS_THE_NOTEBOOK, PLACEHOLDER

Changes = Mapping[str, str | None]
"""None removes a variable."""

NO_ACCOUNT: Changes = {
    # With these, boto3 neither reads the learner's profile nor asks any host for credentials.
    "AWS_ACCESS_KEY_ID": PLACEHOLDER,
    "AWS_SECRET_ACCESS_KEY": PLACEHOLDER,
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_REGION": "us-east-1",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
    "AWS_PROFILE": None,
    "AWS_DEFAULT_PROFILE": None,
    "AWS_SESSION_TOKEN": None,
    "AWS_CREDENTIAL_EXPIRATION": None,
    "AWS_BEARER_TOKEN_BEDROCK": None,
    "AWS_USE_FIPS_ENDPOINT": None,
    "AWS_USE_DUALSTACK_ENDPOINT": None,
}


def toward(gateway_url: str) -> Changes:
    runtime, mantle = f"{gateway_url}/bedrock-runtime", f"{gateway_url}/bedrock-mantle"
    return {
        "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": runtime,
        "AWS_BEDROCK_RUNTIME_ENDPOINT": runtime,  # litellm
        "ANTHROPIC_BEDROCK_BASE_URL": runtime,
        "ANTHROPIC_BEDROCK_MANTLE_BASE_URL": f"{mantle}/anthropic",
        "BEDROCK_MANTLE_API_BASE": f"{mantle}/v1",  # litellm
        "OPENAI_BASE_URL": f"{mantle}/v1",
        "OPENAI_API_KEY": os.environ.get("OPENAI_API_KEY") or PLACEHOLDER,
    }


def away_from_aws(gateway_url: str) -> Changes:
    """The gateway refuses every other service, which covers a subprocess too."""
    return {**NO_ACCOUNT, "AWS_ENDPOINT_URL": f"{gateway_url}/other"}


def for_subprocess(gateway_url: str) -> dict[str, str]:
    """This process's environment with no AWS credentials. The gateway signs such a subprocess's calls itself."""
    region = {name: os.environ.get(name) for name in ("AWS_REGION", "AWS_DEFAULT_REGION")}
    in_a_profile = {"AWS_DEFAULT_REGION": region["AWS_DEFAULT_REGION"] or _region_of_profile()}
    values = {**os.environ, **away_from_aws(gateway_url), **region, **in_a_profile}
    values["AWS_ACCESS_KEY_ID"] = AS_THE_NOTEBOOK
    return {name: value for name, value in values.items() if value is not None}


def _region_of_profile() -> str | None:
    return Session().get_config_variable("region")


def loopback_without_proxy() -> Changes:
    """On Windows and macOS, NO_PROXY hides the system's proxy from Python, so that is copied to variables too."""
    proxies = urllib.request.getproxies()
    bypass = proxies.get("no", "")
    if bypass != "*":
        bypass = ",".join(filter(None, [bypass, "127.0.0.1", "localhost"]))
    changes = {"NO_PROXY": bypass, "no_proxy": bypass}
    for scheme in (proxies.keys() & {"http", "https"}) - urllib.request.getproxies_environment().keys():
        changes[f"{scheme.upper()}_PROXY"] = proxies[scheme]
    return changes


@contextmanager
def changed(values: Changes) -> Iterator[None]:
    """What the learner changes in the meantime stays changed."""
    before = {name: os.environ.get(name) for name in values}
    _set(values)
    try:
        yield
    finally:
        _set({name: old for name, old in before.items() if os.environ.get(name) == values[name]})


def _set(values: Changes) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


@contextmanager
def fresh_boto3_session(unless_named: bool = False) -> Iterator[None]:
    """boto3.client() keeps the first credentials it finds; they must not outlive a change of mode.

    A default session to which the learner has given a profile or keys is theirs, and is never lost.
    """
    before = _default_session()
    if not (unless_named and _is_named(before)):
        _set_default_session(None)
    try:
        yield
    finally:
        if not _is_named(_default_session()):
            _set_default_session(before)


def names_an_identity(session: Any) -> bool:
    """Whether a botocore session was given a profile or keys in code."""
    return "profile" in session.instance_variables() or getattr(session._credentials, "method", "") == "explicit"


def _is_named(boto3_session: Any) -> bool:
    return boto3_session is not None and names_an_identity(boto3_session._session)


def _default_session() -> Any:
    return getattr(sys.modules.get("boto3"), "DEFAULT_SESSION", None)


def _set_default_session(session: Any) -> None:
    if "boto3" in sys.modules:
        vars(sys.modules["boto3"])["DEFAULT_SESSION"] = session

"""Patches that keep track of whose credentials a boto3 client holds. `redirect` applies them.

A client keeps the credentials that it was made with, even after the settings have come to name others.
"""

import os
from typing import Any
from weakref import WeakKeyDictionary

lazy from botocore.config import Config
lazy from botocore.credentials import Credentials
lazy from botocore.exceptions import ProfileNotFound

from workbook.kernel import environment
from workbook.kernel.destinations import Destinations
from workbook.redaction import PLACEHOLDER

NAMING_AN_IDENTITY = ("AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_ACCESS_KEY_ID", "AWS_BEARER_TOKEN_BEDROCK")
Naming = tuple[str | None, ...]
"""The values of those variables at some moment."""

_before_the_patches: Naming = ()
_made_under: WeakKeyDictionary[Any, Naming | None] = WeakKeyDictionary()
"""For a session, or a client's endpoint. None if the code itself named the identity."""


def _now() -> Naming:
    return tuple(map(os.environ.get, NAMING_AN_IDENTITY))


def begin_watching() -> None:
    """A client that was not seen being made is taken to have the identity that the environment names now."""
    global _before_the_patches
    _before_the_patches = _now()


def is_outdated(endpoint: Any) -> bool:
    return _made_under.get(endpoint, _before_the_patches) not in (None, _now())


def create(destinations: Destinations, original: Any, session: Any, args: Any, kwargs: Any) -> Any:
    """botocore prefers an API key in the environment even to a profile or keys that the code names."""
    service = args[0] if args else kwargs.get("service_name")
    named = kwargs.get("aws_access_key_id") or environment.names_an_identity(session)
    if service == "bedrock-runtime" and named:
        config = kwargs.get("config") or session.get_default_client_config() or Config()
        kwargs = kwargs | {"config": Config(signature_version="v4").merge(config)}
    client = original(*args, **kwargs)
    _made_under[client._endpoint] = None if named else _made_under.get(session, _before_the_patches)
    return client


def credentials(destinations: Destinations, original: Any, session: Any, args: Any, kwargs: Any) -> Any:
    if session._credentials is None:
        _made_under[session] = _now()
        if destinations.profiles_hidden and session.get_config_variable("profile"):
            return Credentials(PLACEHOLDER, PLACEHOLDER)
    return original(*args, **kwargs)


def profile(destinations: Destinations, original: Any, session: Any, args: Any, kwargs: Any) -> Any:
    """Outside live mode the profiles are hidden, and code that names one must still run."""
    try:
        return original(*args, **kwargs)
    except ProfileNotFound:
        if destinations.profiles_hidden:
            return {}
    session._config = session._profile_map = None  # It may have read them while they were hidden.
    return original(*args, **kwargs)

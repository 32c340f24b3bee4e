"""Patches that let the SDKs' clients share what each would read or work out again. `redirect` applies them.

Strands makes a new boto3 session for every model, and a new openai client for every request.
"""

import os
from collections import defaultdict
from functools import cache
from ssl import SSLContext
from typing import Any

lazy from httpx2 import create_ssl_context

from workbook.kernel.destinations import Destinations

_service_data: defaultdict[tuple[str, ...], dict[Any, Any]] = defaultdict(dict)
"""What botocore has read, by the folders that it searched. The clients of one session already share it."""
_event_names: defaultdict[tuple[Any, ...], dict[str, str]] = defaultdict(dict)
"""The current name of each of botocore's events, by the table of renamings. This is half of a new session's time."""


def loader(destinations: Destinations, original: Any, _: None, args: Any, kwargs: Any) -> Any:
    made = original(*args, **kwargs)
    made._cache = _service_data[tuple(made.search_paths)]
    return made


def aliaser(destinations: Destinations, original: Any, made: Any, args: Any, kwargs: Any) -> None:
    original(*args, **kwargs)
    made._alias_name_cache = _event_names[tuple(made._event_aliases.items())]


def http_client(destinations: Destinations, original: Any, client: Any, args: Any, kwargs: Any) -> None:
    """This is the client that openai makes when it is given none, so no option of the learner's is replaced."""
    trusted = _trusted(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
    original(*args, verify=trusted, **kwargs)


@cache
def _trusted(*named_by_the_environment: str | None) -> SSLContext:
    return create_ssl_context()

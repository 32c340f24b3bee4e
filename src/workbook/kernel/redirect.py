"""Patches that bring the SDKs' calls to the gateway where the environment cannot.

An explicit `base_url` or `endpoint_url`, or a client made before `start`, ignores the environment. Each patch
is applied when its SDK is imported, and does nothing outside `to`.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any
from urllib.parse import unquote
lazy from multiprocessing.context import SpawnProcess

from wrapt import register_post_import_hook, wrap_function_wrapper
lazy from anyio.lowlevel import checkpoint
lazy from botocore.httpsession import URLLib3Session
lazy from urllib3.connection import HTTPConnection

from workbook import redaction
from workbook.kernel import clients, quick_clients
from workbook.kernel.destinations import Destinations
from workbook.wire import origins
from workbook.wire.runs import OUTDATED_HEADER

signers: dict[str, Any] = {}
"""The credentials that clients in this process have signed with, by key id. The gateway signs with the same."""
_destinations: Destinations | None = None


@contextmanager
def to(destinations: Destinations) -> Iterator[None]:
    global _destinations
    _patch_on_import()
    if _destinations is None:
        clients.begin_watching()
    before, _destinations = _destinations, destinations
    try:
        yield
    finally:
        _destinations = before


def _openai_build(destinations: Destinations, build: Any, client: Any, args: Any, kwargs: Any) -> Any:
    request = build(*args, **kwargs)
    body = args[0].json_data
    model = str(body.get("model")) if isinstance(body, dict) else ""
    if destinations.at_gateway(str(request.url)) and destinations.may_take_long(model):
        request.extensions["timeout"]["read"] = None
    return request


def _openai_send(destinations: Destinations, send: Any, client: Any, args: Any, kwargs: Any) -> Any:
    """The address changes last, since openai's Bedrock provider signs for no address but its own."""
    request = args[0]
    url = destinations.at_gateway(str(request.url))
    if url:
        request.url = type(request.url)(url)
        request.headers.update(origins.current())
    return send(*args, **kwargs)


def _httpx_send(destinations: Destinations, send: Any, transport: Any, args: Any, kwargs: Any) -> Any:
    """This is the last step before the socket, so a client's own hooks, auth and transport all run as usual."""
    return _ready_for_httpx(destinations, *args, **kwargs) or send(*args, **kwargs)


async def _httpx_send_async(destinations: Destinations, send: Any, transport: Any, args: Any, kwargs: Any) -> Any:
    await checkpoint()  # Without this, a loop of calls would starve other tasks and could not be cancelled.
    return _ready_for_httpx(destinations, *args, **kwargs) or await send(*args, **kwargs)


def _ready_for_httpx(destinations: Destinations, request: Any) -> Any:
    if destinations.shortcut and destinations.is_gateway(str(request.url)):
        return destinations.shortcut.for_httpx(request)
    return None


def _botocore_attempt(destinations: Destinations, attempt: Any, endpoint: Any, args: Any, kwargs: Any) -> Any:
    """Only here is the operation known. The choice waits for `_send`, which a mock such as moto never reaches."""
    request, operation, *_ = args
    request.operation = operation
    return attempt(*args, **kwargs)


def _botocore_send(destinations: Destinations, send: Any, endpoint: Any, args: Any, kwargs: Any) -> Any:
    (request,) = args
    url = destinations.for_boto3(request.url, request.operation.service_model.service_name, request.operation.name)
    if not url:
        return send(request)
    request.url = url
    request.headers.update(origins.current())
    if clients.is_outdated(endpoint):
        request.headers[OUTDATED_HEADER] = "yes"
    if destinations.shortcut and (ready := destinations.shortcut.for_botocore(request)):
        return ready
    model = unquote(url.partition("/model/")[2])
    read_timeout = None if destinations.may_take_long(model) else endpoint.http_session._timeout.read_timeout
    return _without_proxy(read_timeout, os.getpid()).send(request)


@cache
def _without_proxy(read_timeout: float | None, process: int) -> Any:
    """A forked worker needs connections of its own, or it could read the reply that was meant for another."""
    return URLLib3Session(
        timeout=(60, read_timeout),
        max_pool_connections=256,
        socket_options=HTTPConnection.default_socket_options,
    )


def _botocore_bearer(destinations: Destinations, add_auth: Any, auth: Any, args: Any, kwargs: Any) -> None:
    """botocore sends an API key over HTTPS only. The gateway gets a placeholder, and adds the key itself."""
    (request,) = args
    if destinations.is_gateway(request.url):
        request.headers["Authorization"] = f"Bearer {redaction.PLACEHOLDER}"
    else:
        add_auth(request)


def _botocore_sign(destinations: Destinations, add_auth: Any, auth: Any, args: Any, kwargs: Any) -> None:
    add_auth(*args, **kwargs)
    credentials = auth.credentials
    signers[credentials.access_key] = credentials
    redaction.remember(credentials.access_key, "AWS_ACCESS_KEY_ID")
    redaction.remember(credentials.secret_key, "AWS_SECRET_ACCESS_KEY")
    redaction.remember(credentials.token, "AWS_SESSION_TOKEN")


def _spawn_worker(destinations: Destinations, original: Any, server: Any, args: Any, kwargs: Any) -> Any:
    """A fork server's workers get the environment that the server began with, which may still lead to AWS."""
    return SpawnProcess._Popen(*args, **kwargs)


PATCHES: dict[tuple[str, str], Callable[..., Any]] = {
    ("openai._base_client", "BaseClient._build_request"): _openai_build,
    ("openai._base_client", "SyncAPIClient._send_request"): _openai_send,
    ("openai._base_client", "AsyncAPIClient._send_request"): _openai_send,
    ("httpx2._transports.default", "HTTPTransport.handle_request"): _httpx_send,
    ("httpx2._transports.default", "AsyncHTTPTransport.handle_async_request"): _httpx_send_async,
    ("botocore.endpoint", "Endpoint._do_get_response"): _botocore_attempt,
    ("botocore.endpoint", "Endpoint._send"): _botocore_send,
    ("botocore.auth", "BearerAuth.add_auth"): _botocore_bearer,
    ("botocore.auth", "SigV4Auth.add_auth"): _botocore_sign,
    ("botocore.crt.auth", "CrtSigV4Auth.add_auth"): _botocore_sign,
    ("botocore.session", "Session.create_client"): clients.create,
    ("botocore.session", "Session.get_credentials"): clients.credentials,
    ("botocore.session", "Session.get_scoped_config"): clients.profile,
    ("multiprocessing.popen_forkserver", "Popen"): _spawn_worker,
    ("botocore.session", "create_loader"): quick_clients.loader,
    ("botocore.hooks", "EventAliaser.__init__"): quick_clients.aliaser,
    ("openai._base_client", "SyncHttpxClientWrapper.__init__"): quick_clients.http_client,
    ("openai._base_client", "AsyncHttpxClientWrapper.__init__"): quick_clients.http_client,
}


@cache
def _patch_on_import() -> None:
    """Importing the SDKs here would slow down every lesson that does not use them both."""
    for (module_name, target), patch in PATCHES.items():
        register_post_import_hook(partial(_apply, target, patch), module_name)


def _apply(target: str, patch: Callable[..., Any], module: Any) -> None:
    def wrapper(original: Callable[..., Any], instance: Any, args: Any, kwargs: Any) -> Any:
        destinations = _destinations
        if destinations is None:
            return original(*args, **kwargs)
        return patch(destinations, original, instance, args, kwargs)

    wrap_function_wrapper(module, target, wrapper)

"""Listens, and stops gracefully."""

import logging
import signal
import socket
import sys

import uvicorn

from ds_indexer.errors import DsError
from ds_indexer.store import open_store
from ds_server.access import read_tokens
from ds_server.backend import Backend
from ds_server.http.app import create_app
from ds_server.http.guard import is_loopback

_GRACE_SECONDS = 8
"""Docker kills a container ten seconds after asking it to stop."""
_SWITCH_SECONDS = 0.0002
"""While a thread draws a page, a tool call waits this long at each of its turns; Python's default is 5 ms."""

logger = logging.getLogger(__name__)


def serve_http(backend: Backend, host: str, port: int) -> None:
    is_public = not is_loopback(host)
    if is_public and all(token.revoked_at for token in read_tokens(open_store(backend.config()))):
        raise DsError(f"refusing to listen on {host} with no access token; run `ds-mcp token create NAME --project ID`")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise DsError(f"cannot listen on {host} port {port}: {error}") from None
    # Replies are small, and without this each would wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    logger.info("Serving on %s/mcp, with the catalogue at %s/", address, address)
    sys.setswitchinterval(_SWITCH_SECONDS)
    # uvicorn raises the signal again once it has stopped, which would turn a clean stop into a failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    settings = uvicorn.Config(
        create_app(backend, is_public), log_config=None, ws="none", timeout_graceful_shutdown=_GRACE_SECONDS
    )
    uvicorn.Server(settings).run([listener])

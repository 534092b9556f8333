"""What a request must pass before it reaches a route: Host, Origin, token and rate."""

import ipaddress
import logging
import math
import socket
import time
from collections.abc import Callable, Sequence

import anyio
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ds_indexer.config import Config, ServerConfig
from ds_indexer.errors import DsError
from ds_indexer.store import Store, open_store
from ds_server.access import AccessToken, find_token, read_tokens
from ds_server.web.cookie import COOKIE, token_in
from ds_server.web.paths import PAGES, SIGN_IN, SIGN_OUT, STATIC
from ds_server.web.sign_in import CHALLENGE, refusal_page

PROBES = ("/healthz", "/readyz")
"""They tell nothing but up or down, and orchestrators call them by any host name and with no token."""
WEBHOOK = "/webhook"
"""Proves itself by its own secret."""

logger = logging.getLogger(__name__)


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ipaddress.ip_address(host).is_loopback)


class Guard:
    def __init__(self, app: ASGIApp, config: Callable[[], Config], is_public: bool) -> None:
        self._app = app
        self._config = config
        self._is_public = is_public
        self._needs_token = is_public
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._store: tuple[Config, Store] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and scope["path"] not in PROBES:
            try:
                await self._admit(Request(scope))
            except HTTPException as refusal:
                app = _refuse(Request(scope), refusal)
        await app(scope, receive, send)

    async def _admit(self, request: Request) -> None:
        settings = self._config().settings.server
        is_relayed = self._check_addresses(request, settings)
        address = f"address {request.client.host if request.client else ''}"
        path = request.scope["path"]
        if path in (WEBHOOK, SIGN_IN, SIGN_OUT) or path.startswith(STATIC):
            self._count(address, settings)
            if path == SIGN_IN:
                request.state.access_tokens = await self._tokens()
            return
        tokens = await self._tokens()
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        token = find_token(tokens, secret.strip()) if scheme.lower() == "bearer" else None
        # A proxy may add credentials of its own, such as Basic ones, to a browser's request.
        if scheme.lower() != "bearer" and path in PAGES and COOKIE in request.cookies:
            token = request.state.signed_in = token_in(request.cookies[COOKIE], tokens)
        self._count(f"token {token.sha256}" if token else address, settings)
        # For good, so that losing the store or the state folder does not open the server.
        self._needs_token |= bool(tokens)
        if token is None and (self._needs_token or is_relayed):
            problem = "the token is unknown or revoked" if secret else "send Authorization: Bearer TOKEN"
            raise HTTPException(401, problem, CHALLENGE)
        request.state.projects = token.projects if token else None

    def _check_addresses(self, request: Request, settings: ServerConfig) -> bool:
        """Whether the request came by one of `allowed_hosts`, as through a proxy, and so from anywhere.

        A web page can point a name of its own at this server, but not an IP address or this machine's name.
        """
        host = request.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        is_ours = is_loopback(name) or (self._is_public and (_is_address(name) or name == socket.gethostname().lower()))
        if not is_ours and not {name, host} & {allowed.lower() for allowed in settings.allowed_hosts}:
            raise HTTPException(421, "this Host is not served; add it to allowed_hosts under [server]")
        origin = request.headers.get("origin")
        allowed = (
            f"http://{host}",
            f"https://{host}",
            *(each.lower().rstrip("/") for each in settings.allowed_origins),
        )
        if origin is not None and origin.lower() not in allowed:
            raise HTTPException(403, "this Origin is not served; add it to allowed_origins under [server]")
        return not is_ours

    def _count(self, caller: str, settings: ServerConfig) -> None:
        limit = RateLimitItemPerMinute(settings.requests_per_minute)
        if not self._limiter.hit(limit, caller):
            wait = max(math.ceil(self._limiter.get_window_stats(limit, caller).reset_time - time.time()), 1)
            raise HTTPException(429, f"over the limit of {limit.amount} requests a minute", {"Retry-After": str(wait)})

    async def _tokens(self) -> Sequence[AccessToken]:
        config = self._config()
        try:
            if self._store is None or self._store[0] is not config:
                self._store = config, open_store(config)
            if config.settings.store.url:
                return await anyio.to_thread.run_sync(read_tokens, self._store[1], abandon_on_cancel=True)
            return read_tokens(self._store[1])
        except DsError as error:
            logger.error("%s", error)
            message = "the store is unavailable, so access cannot be checked; try again shortly"
            raise HTTPException(503, message, {"Retry-After": "5"}) from None


def _refuse(request: Request, refusal: HTTPException) -> Response:
    if request.scope["path"] in (*PAGES, SIGN_IN):
        return refusal_page(request, refusal)
    return JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True

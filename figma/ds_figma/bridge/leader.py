"""What the holder of the port serves: /ws for plugins; /ping, /files and /rpc for followers."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import anyio
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ds_figma.bridge import wire
from ds_figma.bridge.edits import check_allowed
from ds_figma.bridge.plugins import Plugins
from ds_indexer.errors import DsError
from ds_indexer.tables.bridge import BridgeConfig

MAX_CONNECTIONS = 128
_GRACE_SECONDS = 1
_HOSTS = ("localhost", "127.0.0.1", "[::1]")
"""A web page can point a name of its own at loopback, but cannot send one of these as its Host."""
_PLUGIN_ORIGINS = (None, "null", "https://www.figma.com")
"""A plugin's window is a sandboxed frame, whose origin is null."""


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to the MCP server that this one runs inside."""
        yield


async def lead(listeners: list[socket.socket], plugins: Plugins, settings: Callable[[], BridgeConfig]) -> None:
    """Serves until cancelled."""
    config = uvicorn.Config(
        _guarded(_app(plugins, settings), listeners[0].getsockname()[1]),
        log_config=None,
        lifespan="off",
        proxy_headers=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        ws="websockets-sansio",
        ws_max_size=wire.MAX_REPLY_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=None,  # The protocol has its own heartbeat.
    )
    server = _Server(config)
    try:
        await server.serve(listeners)
    finally:
        if server.started:
            with anyio.CancelScope(shield=True):
                await server.shutdown(listeners)


def _app(plugins: Plugins, settings: Callable[[], BridgeConfig]) -> Starlette:
    async def ping(_: Request) -> Response:
        return JSONResponse({"ok": True, "role": "leader"})

    async def files(_: Request) -> Response:
        return JSONResponse({"ok": True, "files": [{"fileKey": f.key, "fileName": f.name} for f in plugins.files()]})

    async def rpc(request: Request) -> Response:
        try:
            call = await _read_call(request)
            check_allowed(call.tool, settings())
            answer = wire.Answer(ok=True, data=await plugins.ask(call, settings().timeout_seconds))
        except DsError as error:
            answer = wire.Answer(ok=False, error=str(error))
        return Response(wire.encode(answer), media_type=wire.MSGPACK)

    return Starlette(
        routes=[
            Route("/ping", ping),
            Route("/files", files),
            Route("/rpc", rpc, methods=["POST"]),
            WebSocketRoute("/ws", plugins.serve),
        ]
    )


async def _read_call(request: Request) -> wire.Call:
    try:
        body = await wire.read_body(request.stream(), wire.MAX_REQUEST_BYTES)
        return wire.decode(body, wire.Call, is_json=body.lstrip().startswith(b"{"))
    except (wire.Unreadable, ClientDisconnect) as error:
        raise DsError(f"Invalid RPC body: {error}") from None


def _guarded(app: ASGIApp, port: int) -> ASGIApp:
    hosts = {*_HOSTS, *(f"{host}:{port}" for host in _HOSTS)}

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        is_ours = headers.get("host", "").lower() in hosts
        handler = app
        if scope["type"] == "websocket":
            if not is_ours or headers.get("origin") not in _PLUGIN_ORIGINS:
                handler = WebSocketClose()
        elif not is_ours or "origin" in headers:  # A browser names an Origin in every POST.
            handler = PlainTextResponse("The bridge serves programs on this machine, not web pages", 403)
        await handler(scope, receive, send)

    return guard

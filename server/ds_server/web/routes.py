"""The catalogue's addresses."""

from pathlib import Path

import anyio
from mcp.server.transport_security import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, request_response

from ds_server.backend import Backend
from ds_server.web.pages import component, components, guidelines, health, icons, search, tokens, usage
from ds_server.web.paths import PAGES, SIGN_IN, SIGN_OUT, STATIC
from ds_server.web.rendering import HEADERS
from ds_server.web.sign_in import MAX_FORM_BYTES, sign_in, sign_out
from ds_server.web.visit import PAGES_AT_ONCE, Page, endpoint

_PAGES: dict[str, Page] = {
    "/": search.page,
    "/components": components.page,
    "/component": component.page,
    "/tokens": tokens.page,
    "/icons": icons.page,
    "/guidelines": guidelines.page,
    "/health": health.page,
    "/usage": usage.page,
}
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Some systems' own tables call a script plain text, which browsers then refuse."""


def routes(backend: Backend) -> list[BaseRoute]:
    turns = anyio.Semaphore(PAGES_AT_ONCE)
    return [
        *(Route(path, endpoint(backend, turns, _PAGES[path])) for path in PAGES),
        Route(SIGN_IN, RequestBodyLimitMiddleware(request_response(sign_in), MAX_FORM_BYTES), methods=["GET", "POST"]),
        Route(SIGN_OUT, sign_out, methods=["POST"]),
        *(_static(file) for file in Path(__file__).with_name("static").iterdir() if file.suffix in _MEDIA_TYPES),
    ]


def _static(file: Path) -> Route:
    async def send(_: Request) -> Response:
        return FileResponse(file, 200, HEADERS | {"Cache-Control": "max-age=600"}, _MEDIA_TYPES[file.suffix])

    return Route(f"{STATIC}{file.name}", send)

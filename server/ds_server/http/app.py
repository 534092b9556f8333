"""The routes: MCP, the probes, the webhook, the indexing status, the metrics and the web pages."""

import os
from dataclasses import asdict
from typing import Any

import anyio
from mcp.server.transport_security import RequestBodyLimitMiddleware, TransportSecuritySettings
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, request_response
from starlette.types import ASGIApp

from ds_catalog.catalog import Snapshot
from ds_indexer.errors import DsError
from ds_server.backend import Backend
from ds_server.http.guard import WEBHOOK, Guard
from ds_server.http.webhook import MAX_EVENT_BYTES, pushed_projects, verify
from ds_server.tools import create_server
from ds_server.usage.metrics import Metrics
from ds_server.web.routes import routes

MAX_REQUEST_BYTES = 4 * 1024 * 1024


def create_app(backend: Backend, is_public: bool) -> ASGIApp:
    async def alive(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def ready(_: Request) -> Response:
        catalog = backend.catalog()
        try:
            is_ready = catalog is not None and await anyio.to_thread.run_sync(
                catalog.read, _can_answer, abandon_on_cancel=True
            )
        except DsError:
            is_ready = False
        return JSONResponse({"status": "ready" if is_ready else "not ready"}, 200 if is_ready else 503)

    async def webhook(request: Request) -> Response:
        settings = backend.config().settings
        if not (secret := os.environ.get(settings.server.webhook_secret_env)):
            raise HTTPException(404, f"the webhook is off; set {settings.server.webhook_secret_env} to turn it on")
        body = await request.body()
        verify(request.headers, body, secret)
        if keys := pushed_projects(request.headers, body, settings.projects):
            backend.reindexer.request(keys)
            return JSONResponse({"queued": keys}, 202)
        return JSONResponse({"queued": [], "reason": "not a push to the repository and ref of a project"})

    async def status(request: Request) -> Response:
        try:
            projects = await backend.read(lambda index: _status(index, backend), _no_report, request.state.projects)
        except DsError as error:
            raise HTTPException(503, str(error)) from None
        return JSONResponse({"projects": projects})

    metrics = Metrics()
    app = create_server(backend, is_http=True, listeners=[metrics.count]).streamable_http_app(
        stateless_http=True,
        json_response=True,
        max_request_body_size=MAX_REQUEST_BYTES,
        # The guard checks Host and Origin, for every route and with the config as it is now.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    app.router.routes += [
        Route("/healthz", alive),
        Route("/readyz", ready),
        Route("/status", status),
        Route("/metrics", metrics.respond),
        Route(WEBHOOK, RequestBodyLimitMiddleware(request_response(webhook), MAX_EVENT_BYTES), methods=["POST"]),
        *routes(backend),
    ]
    return Guard(app, backend.config, is_public)


def _can_answer(index: Snapshot) -> bool:
    return bool(index.projects and index.encoder)


def _status(index: Snapshot, backend: Backend) -> dict[str, Any]:
    runs = backend.reindexer
    known = {
        p.key: {"commit": p.info.commit, "indexed_at": p.info.indexed_at, "failure": p.failure} for p in index.projects
    }
    known |= {key: {"failure": failure} for key, failure in index.failures.items()}
    return {
        key: facts
        | {
            "state": "queued" if key in runs.queued else "indexing" if key in runs.running else "idle",
            "last_run": asdict(runs.last[key]) if key in runs.last else None,
        }
        for key, facts in known.items()
    }


async def _no_report(*_: object) -> None:
    pass

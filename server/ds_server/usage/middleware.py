"""Sees every tool call, whichever toolset answers it and however it ends."""

import hashlib
import secrets
import time
from collections.abc import Callable, Collection, Mapping
from contextvars import ContextVar
from typing import Any

from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from opentelemetry.trace import get_current_span
from starlette.requests import Request

from ds_indexer.config import Config
from ds_server.usage.calls import Call, Observation, is_in_scope
from ds_server.usage.recorder import Recorder
from ds_server.usage.tracing import describe_span

Observe = Callable[[], Observation]
Listener = Callable[[Call], None]

_UNKNOWN_TOOL = "unknown"
_noted: ContextVar[list[Observe]] = ContextVar("noted")


def note(observe: Observe, is_repeat: bool = False) -> None:
    """Say what the current tool call was asked and found. A repeat, as for a later page, asks nothing new."""
    _noted.get([]).append((lambda: Observation(observe().projects)) if is_repeat else observe)


class CallWatcher:
    def __init__(self, config: Callable[[], Config], recorder: Recorder, listeners: Collection[Listener]) -> None:
        self.tools: Collection[str] = ()
        """Any other name is the caller's own text, and is not kept."""
        self._config = config
        self._recorder = recorder
        self._listeners = listeners
        self._stdio_caller = secrets.token_hex(8)

    async def __call__(self, ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
        if ctx.method != "tools/call" or not (listeners := self._listening()):
            return await call_next(ctx)
        noted: list[Observe] = []
        outer = _noted.set(noted)
        started, failed = time.perf_counter(), True
        try:
            result = await call_next(ctx)
            failed = isinstance(result, dict) and bool(result.get("isError"))
            return result
        finally:
            seconds = round(time.perf_counter() - started, 5)
            _noted.reset(outer)
            params = ctx.params or {}
            tool = name if isinstance(name := params.get("name"), str) and name in self.tools else _UNKNOWN_TOOL
            seen = noted[-1]() if noted else Observation(())
            if not seen.projects:
                seen = Observation(self._put_to(params, ctx.request))
            caller = _http_caller(ctx.request) if ctx.request else self._stdio_caller
            call = Call(time.time(), caller, tool, seconds, failed, seen)
            for listener in listeners:
                listener(call)

    def _listening(self) -> list[Listener]:
        recording = [self._recorder.add] if self._config().settings.usage.record else []
        tracing = [describe_span] if get_current_span().is_recording() else []
        return [*recording, *tracing, *self._listeners]

    def _put_to(self, params: Mapping[str, Any], request: Request | None) -> tuple[str, ...]:
        """Where the tool has not said: the project that the call names, or else all that the caller may know of."""
        scope = request.state.projects if request else None
        keys = [project.key for project in self._config().settings.projects if is_in_scope(project.key, scope)]
        arguments = params.get("arguments")
        named = [arguments.get("project")] if isinstance(arguments, dict) else []
        return tuple([key for key in keys if is_in_scope(key, named)] or keys)


def _http_caller(request: Request) -> str:
    """HTTP has no sessions, so a caller is one client program at one address with one token, on any replica."""
    address = request.client.host if request.client else ""
    traits = (request.headers.get("authorization"), request.headers.get("user-agent"), address)
    return hashlib.sha256(repr(traits).encode()).hexdigest()[:16]

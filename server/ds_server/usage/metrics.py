"""Prometheus metrics of one server's tool calls. No label holds a caller's text."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric
from prometheus_client.exposition import choose_encoder
from starlette.requests import Request
from starlette.responses import Response

from ds_server.usage.calls import Call, is_in_scope

_SEVERAL = "*"
"""The project of a call that was put to more than one. No project can be named so, and so no scope holds it."""
_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        labels = ("tool", "project")
        self._calls = Counter("ds_mcp_calls", "Tool calls.", (*labels, "outcome"), registry=registry)
        self._seconds = Histogram("ds_mcp_call_seconds", "Time to answer.", labels, registry=registry, buckets=_BUCKETS)
        self._needs = Counter("ds_mcp_needs", "Needs searched for.", (*labels, "confident"), registry=registry)
        self._invented = Counter(
            "ds_mcp_invented_names", "Names that do not exist.", (*labels, "kind"), registry=registry
        )

    def count(self, call: Call) -> None:
        labels = call.tool, call.seen.projects[0] if len(call.seen.projects) == 1 else _SEVERAL
        self._calls.labels(*labels, "error" if call.failed else "ok").inc()
        self._seconds.labels(*labels).observe(call.seconds)
        for need in call.seen.needs:
            self._needs.labels(*labels, str(need.confident).lower()).inc()
        for each in call.seen.invented:
            self._invented.labels(*labels, each.kind).inc()

    async def respond(self, request: Request) -> Response:
        encode, content_type = choose_encoder(request.headers.get("accept", ""))
        return Response(encode(_Scoped(self._registry, request.state.projects)), media_type=content_type)


@dataclass(frozen=True, slots=True)
class _Scoped:
    registry: CollectorRegistry
    scope: Collection[str] | None

    def collect(self) -> Iterator[Metric]:
        for family in self.registry.collect():
            family.samples = [each for each in family.samples if is_in_scope(each.labels["project"], self.scope)]
            yield family

"""OpenTelemetry export. The MCP SDK makes a span of each request; this adds what the call found, and sends them."""

from collections.abc import Callable, Sequence
from importlib.metadata import version

from opentelemetry import trace

from ds_indexer.errors import DsError
from ds_indexer.secrets import with_variables
from ds_indexer.tables.usage import UsageConfig
from ds_server.usage.calls import Call

_TRACES = "/v1/traces"
_TIMEOUT_SECONDS = 1.5
"""A client kills a stdio server about two seconds after closing its input."""


def start_export(settings: UsageConfig) -> Callable[[], None]:
    """For the whole process, and only to the config's endpoint. Returns what sends the last spans."""
    if not settings.otlp_endpoint:
        return lambda: None
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    endpoint = with_variables(settings.otlp_endpoint, "usage.otlp_endpoint")
    if not endpoint.startswith(("http://", "https://")):
        raise DsError("usage.otlp_endpoint: must start with http:// or https://")
    headers = {name: with_variables(value, "usage.otlp_headers") for name, value in settings.otlp_headers.items()}
    exporter = OTLPSpanExporter(
        endpoint.rstrip("/").removesuffix(_TRACES) + _TRACES, headers=headers, timeout=_TIMEOUT_SECONDS
    )
    resource = Resource.create({"service.name": "ds-mcp", "service.version": version("ds-mcp")})
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(exporter))
    trace.set_tracer_provider(provider)
    return provider.shutdown


def describe_span(call: Call) -> None:
    seen = call.seen
    facts: dict[str, Sequence[str | bool]] = {
        "projects": list(seen.projects),
        "queries": [need.query for need in seen.needs],
        "confident": [need.confident for need in seen.needs],
        "results": [result.name for need in seen.needs for result in need.results],
        "opened": [component.name for component in seen.opened],
        "used": [component.name for component in seen.used],
        "invented": [each.name for each in seen.invented],
    }
    span = trace.get_current_span()
    span.set_attribute("ds_mcp.caller", call.caller)
    span.set_attributes({f"ds_mcp.{name}": values for name, values in facts.items() if values})

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from ds_indexer.pipeline import build_index
from ds_server.access import create_token
from ds_server.usage.database import read_calls
from ds_server.usage.searches import follow_searches

CHIP = {"Chip.tsx": "export const Chip = () => <b />;"}
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def tool_call(tool, **arguments):
    return {"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}


@contextmanager
def stdio_server_after(config, *calls, **variables):
    command, pipes = [sys.executable, "-m", "ds_cli", "serve"], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=config.folder, text=True, env=os.environ | variables, **pipes) as server:
        opening = [{"id": 1, "method": "initialize", "params": HELLO}, {"method": "notifications/initialized"}]
        for message in (*opening, *calls):
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
            assert "id" not in message or "result" in json.loads(server.stdout.readline())
        yield server
    assert server.returncode == 0


def test_a_stdio_server_writes_its_last_call_however_it_ends_and_otel_variables_send_nothing(project, http_server):
    collector = http_server(lambda _: (200, {}, ""))
    variables = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_TRACES_EXPORTER": "otlp"}
    config = project(CHIP)
    with stdio_server_after(config, tool_call("searchComponents", query="chip"), **variables):
        pass
    with stdio_server_after(config, tool_call("getComponent", ids="Chip")) as server:
        server.send_signal(signal.SIGTERM)
        server.wait()
    first, second = read_calls(config, 0)
    assert (first.tool, second.tool, collector.requests) == ("searchComponents", "getComponent", [])
    assert first.caller != second.caller


def test_spans_go_to_the_endpoint_that_the_config_names(project, http_server):
    collector = http_server(lambda _: (200, {}, ""))
    config = project(CHIP, f'[usage]\notlp_endpoint = "{collector.url}"\notlp_headers = {{ x-key = "${{KEY}}" }}')
    calls = tool_call("searchComponents", query="chip"), tool_call("checkCode", code="<Chip>hush</Chip>")
    with stdio_server_after(config, *calls, KEY="open sesame"):
        pass
    assert {(each.path, each.headers["x-key"]) for each in collector.requests} == {("/v1/traces", "open sesame")}
    sent = ExportTraceServiceRequest.FromString(b"".join(each.body for each in collector.requests))
    spans = {
        span.name: {each.key: [v.string_value for v in each.value.array_value.values] for each in span.attributes}
        for resource in sent.resource_spans
        for scope in resource.scope_spans
        for span in scope.spans
    }
    assert spans["tools/call searchComponents"]["ds_mcp.queries"] == ["chip"]
    assert spans["tools/call checkCode"]["ds_mcp.used"] == ["Chip"]
    assert "hush" not in str(sent)


@pytest.fixture
def shared(project, write, serve_http):
    """A running HTTP server with two projects, and a client for each one's token and for all."""
    write({"lab/Warp.tsx": "export const WarpDrive = () => <b />;"})
    config = project(CHIP, '[[projects]]\nid = "skunkworks"\npath = "lab"\n')
    build_index(config)
    tokens = [
        create_token(config, name, scope) for name, scope in (("ui", ["ui"]), ("lab", ["skunkworks"]), ("all", None))
    ]
    server = serve_http(config.folder)
    headers = ({"authorization": f"Bearer {token}", "accept": "application/json"} for token in tokens)
    return config, server, [httpx.Client(base_url=server.url, headers=each) for each in headers]


def calls_counted(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {tuple(s.labels.values()): s.value for f in families for s in f.samples if s.name == "ds_mcp_calls_total"}


def test_over_http_callers_are_told_apart_and_metrics_keep_to_a_tokens_projects(shared, eventually):
    config, server, (ui, lab, everyone) = shared
    ui.post("/mcp", json=tool_call("searchComponents", query="chip"))
    lab.post("/mcp", json=tool_call("made-up", project="ui"))
    everyone.post("/mcp", json=tool_call("searchComponents", query="a chip"))
    eventually(lambda: len(read_calls(config, 0)) == 3)
    assert calls_counted(ui) == {("ok", "ui", "searchComponents"): 1}
    assert calls_counted(everyone) == {
        ("ok", "ui", "searchComponents"): 1,
        ("error", "skunkworks", "unknown"): 1,
        ("ok", "*", "searchComponents"): 1,
    }
    assert "skunkworks" not in ui.get("/metrics").text
    assert httpx.get(f"{server.url}/metrics").status_code == 401

    ui.post("/mcp", json=tool_call("getComponent", ids="Chip"))
    server.terminate()
    server.wait()
    assert [len(each.opened) for each in follow_searches(read_calls(config, 0))] == [1, 0]

import signal
import socket
import subprocess
import sys

import httpx
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from ds_indexer.config import load_config
from ds_indexer.pipeline import build_index
from ds_server.access import create_token, revoke_token
from ds_server.http.app import MAX_REQUEST_BYTES

CHIP = {"Chip.tsx": "export const Chip = () => <b />;"}
HIDDEN = '[[projects]]\nid = "skunkworks"\npath = "lab"\n[[projects]]\nid = "skunkworks-next"\npath = "gone"\n'


def post(server, tool="getProject", token=None, headers=None, **arguments):
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    sent = {"accept": "application/json, text/event-stream"} | ({"authorization": f"Bearer {token}"} if token else {})
    return httpx.post(f"{server.url}/mcp", json=message, headers=sent | (headers or {}), timeout=60)


def text(response):
    return response.json()["result"]["content"][0]["text"]


@pytest.mark.anyio
async def test_a_real_client_searches_with_its_token(project, any_store, serve_http):
    config = project(CHIP, any_store)
    build_index(config)
    headers = {"authorization": f"Bearer {create_token(config, 'team', ['ui'])}"}
    transport = streamable_http_client(
        f"{serve_http(config.folder).url}/mcp", http_client=httpx2.AsyncClient(headers=headers)
    )
    async with Client(transport) as client:
        assert "**Chip**" in (await client.call_tool("searchComponents", {"query": "chip"})).content[0].text


def test_once_a_token_exists_every_request_needs_one_and_revoking_needs_no_restart(project, any_store, serve_http):
    config = project(CHIP, any_store)
    build_index(config)
    server = serve_http(config.folder)
    response = post(server)
    assert (response.status_code, response.headers.get("mcp-session-id")) == (200, None)
    token = create_token(config, "team", ["ui"])
    assert [post(server, token=each).status_code for each in (None, "dsm_guess", token)] == [401, 401, 200]
    assert httpx.get(f"{server.url}/status").status_code == 401
    assert not [file for file in config.state.glob("*.json") if token in file.read_text()]
    revoke_token(config, "team")
    assert [post(server, token=each).status_code for each in (None, token)] == [401, 401]
    assert httpx.get(f"{server.url}/readyz").status_code == 200


def test_a_project_outside_the_scope_is_exactly_like_one_that_does_not_exist(project, write, serve_http):
    write({"lab/Warp.tsx": "export const WarpDrive = () => <b />;", "lab/package.json": '{"name": "@lab/warp"}'})
    config = project(CHIP, HIDDEN)
    build_index(config)
    narrow, wide = create_token(config, "narrow", ["ui"]), create_token(config, "wide", None)
    server = serve_http(config.folder)
    calls = [
        ("getProject", {}),
        ("getProject", {"hint": "@lab/warp"}),
        ("getProject", {"hint": "lab/Warp.tsx", "compare": "skunkworks@1"}),
        ("searchComponents", {"query": "WarpDrive"}),
        ("searchComponents", {"query": "chip", "platform": "compose"}),
        ("getComponent", {"ids": ["WarpDriv", "WarpDrive", "skunkworks:WarpDrive"]}),
        ("checkCode", {"code": "import { Nope } from '@lab/warp'; <WarpDrive x />", "filename": "a.tsx"}),
        *(("getTheme", {"project": name}) for name in (None, "skunkworks", "skunkwork", "skunkworks-next")),
        ("searchIcons", {"query": "warp"}),
        ("getGuidelines", {}),
    ]

    def replies(token):
        status = httpx.get(f"{server.url}/status", headers={"authorization": f"Bearer {token}"}).json()
        return [list(status["projects"]), *(text(post(server, tool, token, **arguments)) for tool, arguments in calls)]

    scoped = replies(narrow)
    assert "WarpDrive" in replies(wide)[4]
    project({})
    assert replies(wide) == scoped


def test_hosts_origins_and_limits(project, serve_http):
    settings = '[server]\nallowed_hosts = ["ds.example.com"]\nallowed_origins = ["https://app.example.com"]\n'
    server = serve_http(project(CHIP, settings + "requests_per_minute = 6").folder)
    for headers, status in (
        ({"host": "rebound.example.net"}, 421),
        ({"host": "localhost.example.net:80"}, 421),
        ({"origin": "https://elsewhere.example.net"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "DS.example.com:443"}, 401),
        ({"origin": "https://app.example.com"}, 200),
        ({"origin": server.url}, 200),
    ):
        assert post(server, headers=headers).status_code == status, headers
    assert post(server, "checkCode", code="x" * MAX_REQUEST_BYTES).status_code == 413
    *allowed, refused = (post(server) for _ in range(3))
    assert [response.status_code for response in (*allowed, refused)] == [200, 200, 429]
    assert 0 < int(refused.headers["retry-after"]) <= 60


def test_it_refuses_to_listen_beyond_loopback_without_a_token(project):
    command = [sys.executable, "-m", "ds_cli", "serve", "--http", "--host", "0.0.0.0"]
    done = subprocess.run(command, cwd=project(CHIP).folder, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "refusing to listen on 0.0.0.0" in done.stderr) == (1, True)


def test_a_call_under_way_is_finished_before_the_server_stops(project, http_server, serve_http, eventually):
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", httpx.URL(server.url).port)) != 0

    def docs(request):
        if request.path == "/llms.txt":
            server.send_signal(signal.SIGTERM)
            eventually(refuses_connections)
        return 200, {}, "# Kit\n## Docs\n- [Motion](/motion.md)"

    server = serve_http(project(CHIP, f'guidelines = ["{http_server(docs).url}"]').folder)
    assert "Motion" in text(post(server, "getGuidelines"))
    assert server.wait(30) == 0


def test_replicas_need_no_sources_say_when_the_store_is_down_and_recover(
    project, write, remote_store, chroma_server, serve_http
):
    config = project(CHIP, remote_store)
    folder = write({"replica/ds-mcp.toml": config.file.read_text()}) / "replica"
    replicas = [serve_http(folder, ready=False) for _ in range(2)]
    assert "there is no index" in text(post(replicas[0]))
    build_index(load_config(config.file))
    assert all("**Chip**" in text(post(replica, "searchComponents", query="chip")) for replica in replicas)
    chroma_server.stop()
    try:
        assert "the store is unavailable" in post(replicas[0]).text
        assert [httpx.get(f"{replicas[0].url}/{probe}").status_code for probe in ("healthz", "readyz")] == [200, 503]
    finally:
        chroma_server.start()
    assert "# Chip" in text(post(replicas[0], "getComponent", ids=["Chip"]))
    assert all(file.name.startswith(("usage.", ".gitignore")) for file in folder.glob(".ds-mcp/*"))


def test_losing_the_tokens_does_not_open_a_running_server(project, serve_http):
    config = project(CHIP)
    token = create_token(config, "team", None)
    server = serve_http(config.folder)
    assert post(server, token=token).status_code == 200
    (config.state / "tokens.json").write_text("{")
    assert post(server).status_code == 503
    (config.state / "tokens.json").unlink()
    assert post(server).status_code == 401


def test_a_store_that_hangs_does_not_keep_the_server_from_stopping(project, remote_store, chroma_server, serve_http):
    config = project(CHIP, remote_store)
    build_index(config)
    server = serve_http(config.folder)
    chroma_server.process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(httpx.ReadTimeout):
            httpx.get(f"{server.url}/readyz", timeout=1)
        server.terminate()
        assert server.wait(25) == 0
    finally:
        chroma_server.process.send_signal(signal.SIGCONT)

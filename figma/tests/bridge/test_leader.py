import asyncio
import socket
from contextlib import ExitStack

import msgspec
import psutil
import pytest
from websockets.asyncio.client import connect as dial
from websockets.exceptions import InvalidStatus

from ds_figma.bridge import wire
from ds_figma.bridge.leader import MAX_CONNECTIONS
from ds_figma.bridge.plugins import MAX_FILES

pytestmark = pytest.mark.anyio


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


async def test_ping_and_files_answer_as_the_original_does(leader, plugin, http):
    await plugin("local-1", "결제 화면 + more")
    assert (await http.get("/ping")).json() == {"ok": True, "role": "leader"}
    files = [{"fileKey": "local-1", "fileName": "결제 화면 + more"}]
    assert (await http.get("/files")).json() == {"ok": True, "files": files}
    assert (await http.get("/other")).status_code == 404


async def test_a_followers_call_reaches_the_plugin_and_bytes_come_back_unchanged(leader, plugin, rpc):
    peer = await plugin()
    call = asyncio.create_task(rpc("get_screenshot", nodeIds=["1:2"], params={"scale": 3}))
    request = await peer.receive()
    assert request | {"requestId": ""} == {
        "requestId": "",
        "type": "get_screenshot",
        "nodeIds": ["1:2"],
        "params": {"scale": 3},
    }
    await peer.reply(request, {"images": [{"data": b"\x00\xff"}]})
    assert await call == {"ok": True, "data": {"images": [{"data": b"\x00\xff"}]}}


async def test_rpc_takes_json_and_passes_on_the_plugins_error(leader, plugin, http):
    await plugin(page=[])
    response = await http.post("/rpc", json={"tool": "get_node", "nodeIds": ["7:7"]})
    assert msgspec.msgpack.decode(response.content) == {"ok": False, "error": "Node not found: 7:7"}


async def test_answers_may_come_in_any_order_and_between_frames_that_mean_nothing(leader, plugin, rpc):
    peer = await plugin()
    calls = [asyncio.create_task(rpc("get_node", nodeIds=[id])) for id in ("1:1", "2:2")]
    requests = [await peer.receive(), await peer.receive()]
    for noise in (b"\xc1", "text", b"\x01", msgspec.msgpack.encode({"requestId": [], "ok": True})):
        await peer.socket.send(noise)
    for request in reversed(requests):
        await peer.reply(request, request["nodeIds"])
    assert [(await call)["data"] for call in calls] == [["1:1"], ["2:2"]]


async def test_an_answer_counts_only_from_the_socket_that_was_asked(leader, plugin, rpc):
    asked, other = await plugin("a"), await plugin("b")
    call = asyncio.create_task(rpc("get_styles", fileKey="a"))
    request = await asked.receive()
    await other.reply(request, "from b")
    await other.socket.close()
    await asked.reply(request, "from a")
    assert (await call)["data"] == "from a"


async def test_a_call_is_routed_by_file_key_and_never_to_a_guess(leader, plugin, rpc):
    assert (await rpc("get_styles"))["error"].startswith("No Figma plugin connected")
    first, second = await plugin("a", "Shop", page=[]), await plugin("b", "Admin", page=[])
    assert 'a ("Shop"), b ("Admin")' in (await rpc("get_selection"))["error"]
    assert (await rpc("get_selection", fileKey="c"))["error"].startswith("No active connection for fileKey: c")
    assert (await rpc("get_selection", fileKey="b"))["ok"]
    assert (len(first.requests), len(second.requests)) == (0, 1)


async def test_a_socket_without_a_file_key_is_closed_with_4000(leader, plugin):
    assert await (await plugin("")).close_code() == 4000


async def test_a_newer_socket_replaces_the_older_with_4001_and_its_calls_fail_at_once(leader, plugin, rpc):
    old = await plugin("a", "Old")
    call = asyncio.create_task(rpc("get_styles"))
    await old.receive()
    await plugin("a", "New")
    assert await old.close_code() == 4001
    assert "disconnected before it answered (replaced)" in (await call)["error"]
    assert await leader.files() == [wire.File("a", "New")]


async def test_a_plugin_that_closes_fails_its_calls_and_leaves_the_list(leader, plugin, rpc):
    peer = await plugin()
    call = asyncio.create_task(rpc("get_styles"))
    await peer.receive()
    await peer.socket.close()
    assert "disconnected" in (await call)["error"]
    assert await leader.files() == []


async def test_pongs_keep_a_socket_and_two_missed_pings_close_it_with_4002(start, plugin):
    async with start(heartbeat_seconds=0.2) as leader:
        peer = await plugin()
        for _ in range(3):
            assert await peer.receive() == {"type": "ping"}
            await peer.send({"type": "pong"})
        assert [await peer.receive(), await peer.receive()] == [{"type": "ping"}] * 2
        assert await peer.close_code() == 4002
        assert await leader.files() == []


async def test_a_call_times_out_and_its_late_answer_is_not_taken_for_the_next(start, plugin, rpc):
    async with start(timeout_seconds=0.3):
        peer = await plugin()
        assert "timed out after 0.3 s" in (await rpc("get_styles"))["error"]
        late = await peer.receive()
        call = asyncio.create_task(rpc("get_styles"))
        request = await peer.receive()
        await peer.reply(late, "late")
        await peer.reply(request, "fresh")
        assert (await call)["data"] == "fresh"


@pytest.mark.parametrize("allow_edits", [False, True])
async def test_rpc_lets_an_edit_through_only_if_the_config_allows(start, plugin, rpc, layer, allow_edits):
    async with start(allow_edits=allow_edits):
        peer = await plugin(page=[layer("1:2", "Card")])
        answer = await rpc("delete_nodes", nodeIds=["1:2"])
        assert answer["ok"] == bool(peer.requests) == allow_edits
        assert allow_edits or "allow_edits = true" in answer["error"]
        assert (await rpc("run_script"))["error"] == "Unsupported tool: run_script"


async def test_web_pages_are_refused_by_origin_and_by_host(leader, plugin, http, port):
    peer = await plugin(page=[])
    for headers in ({"origin": "https://example.com"}, {"origin": "null"}, {"host": f"example.com:{port}"}):
        assert (await http.post("/rpc", json={"tool": "get_selection"}, headers=headers)).status_code == 403
        assert (await http.get("/files", headers=headers)).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        await plugin("b", origin="https://example.com")
    with pytest.raises(InvalidStatus, match="403"):
        await dial(f"ws://example.com:{port}/ws?fileKey=b", sock=socket.create_connection(("127.0.0.1", port)))
    assert (peer.requests, len(await leader.files())) == ([], 1)


async def test_it_listens_on_loopback_only(leader, port):
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert {host for host, number in listening if number == port} == {"127.0.0.1", *["::1"] * has_ipv6()}


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6 loopback")
async def test_the_plugin_may_dial_the_ipv6_loopback(leader, plugin):
    await plugin("a", "Shop", host="[::1]")
    assert await leader.files() == [wire.File("a", "Shop")]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "cannot be decoded"),
        (b'{"tool": 1}', "unknown shape"),
        (b"\xdd\xff\xff\xff\xff", "cannot be decoded"),
        (b"\x91" * 100_000 + b"\xc0", "nested"),
        (b'{"tool": "get_node", "params": {"a": ' + b"[" * 300 + b"]" * 300 + b"}}", "nested"),
        (bytes(wire.MAX_REQUEST_BYTES + 1), "over 16 MiB"),
    ],
    ids=["empty", "shape", "length", "deep", "deep JSON", "large"],
)
async def test_a_bad_rpc_body_is_refused_with_its_cause(leader, http, body, cause):
    error = msgspec.msgpack.decode((await http.post("/rpc", content=body)).content)["error"]
    assert error.startswith("Invalid RPC body")
    assert cause in error


@pytest.mark.parametrize(
    ("frame", "cause"),
    [(bytes(2**20 + 1), "over 1 MiB"), (b"\x81\xa4data" + b"\x91" * 1_000_000 + b"\xc0", "nested")],
    ids=["large", "deep"],
)
async def test_a_reply_past_a_limit_closes_the_socket_and_fails_the_call(start, plugin, rpc, monkeypatch, frame, cause):
    monkeypatch.setattr(wire, "MAX_REPLY_BYTES", 2**20)
    async with start():
        peer = await plugin()
        call = asyncio.create_task(rpc("get_styles"))
        await peer.receive()
        await asyncio.gather(peer.socket.send(frame), return_exceptions=True)
        assert cause in (await call)["error"]
        assert await peer.close_code() in (1009, 1006)


async def test_only_so_many_files_may_connect(leader, plugin):
    for number in range(MAX_FILES):
        await plugin(f"file-{number}")
    assert await (await plugin("one-more")).close_code() == 1013
    await plugin("file-0", "Again")
    assert len(await leader.files()) == MAX_FILES


async def test_only_so_many_connections_are_served(leader, http, port):
    assert (await http.get("/ping")).status_code == 200
    with ExitStack() as idle:
        for _ in range(MAX_CONNECTIONS):
            idle.callback((await asyncio.open_connection("127.0.0.1", port))[1].close)
        assert (await http.get("/ping")).status_code == 503


async def test_a_number_that_messagepack_cannot_hold_is_refused(leader, plugin, http):
    await plugin()
    response = await http.post("/rpc", json={"tool": "get_document", "params": {"depth": 10**30}})
    assert "cannot be encoded" in msgspec.msgpack.decode(response.content)["error"]

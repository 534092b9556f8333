import asyncio
import json
import socket

import anyio
import pytest

from ds_figma.bridge import follower, wire
from ds_figma.bridge.election import Bridge
from ds_figma.bridge.follower import State, bridge_state
from ds_figma.bridge.port import bridge_port
from ds_indexer.errors import DsError
from ds_indexer.tables.bridge import BridgeConfig

pytestmark = pytest.mark.anyio

STYLES = wire.Call("get_styles", file_key="a")


async def test_the_second_server_follows_the_first(start, plugin, monkeypatch, http_server):
    proxy = http_server(lambda _: (502, {}, ""))
    monkeypatch.setenv("ALL_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", "")
    async with start() as first, start() as second:
        await plugin("a", "Shop", page=[])
        assert (first.is_leader, second.is_leader) == (True, False)
        assert list(await second.files()) == [wire.File("a", "Shop")]
        assert (await second.ask(STYLES, dict))["paintStyles"][0]["name"] == "Brand"
        with pytest.raises(DsError, match="Node not found: 1:2"):
            await second.ask(wire.Call("get_node", ["1:2"], file_key="a"), dict)
    assert proxy.requests == []


async def test_an_edit_needs_the_consent_of_both_follower_and_leader(start, plugin, layer):
    for leader_allows in (True, False):
        async with start(allow_edits=leader_allows), start(allow_edits=not leader_allows) as second:
            peer = await plugin("a", page=[layer("1:2", "Card")])
            with pytest.raises(DsError, match="allow_edits"):
                await second.ask(wire.Call("delete_nodes", ["1:2"], file_key="a"), dict)
            assert peer.requests == []


async def test_a_follower_takes_a_freed_port_without_being_called(start, port):
    with socket.create_server(("127.0.0.1", port)) as earlier:
        async with start(poll_seconds=0.02) as bridge:
            assert not bridge.is_leader
            earlier.close()
            with anyio.fail_after(30):
                while not bridge.is_leader:
                    await anyio.sleep(0.01)
            assert await bridge_state(port) == State("leader")


async def test_a_call_fails_clearly_when_its_leader_stops_and_the_next_one_leads(start, plugin):
    leading, stop = asyncio.Event(), asyncio.Event()

    async def lead():
        async with start():
            leading.set()
            await stop.wait()

    first = asyncio.create_task(lead())
    await leading.wait()
    async with start() as second:
        peer = await plugin("a")
        call = asyncio.create_task(second.ask(STYLES, dict))
        await peer.receive()
        stop.set()
        with pytest.raises(DsError, match="before it answered"):
            await call
        await first
        assert (await second.files(), second.is_leader) == ([], True)


async def test_the_state_tells_nobody_from_a_leader_with_its_files(start, plugin, port):
    assert await bridge_state(port) == State("nobody")
    async with start():
        await plugin("a", "Shop")
        assert await bridge_state(port) == State("leader", (wire.File("a", "Shop"),))
    assert await bridge_state(port) == State("nobody")


@pytest.mark.parametrize("answer", [(200, {}, "<html>"), (404, {}, ""), (200, {}, json.dumps({"ok": True}))])
async def test_another_program_on_the_port_is_named_and_sent_nothing_but_a_ping(http_server, answer):
    stranger = http_server(lambda _: answer)
    bridge = Bridge(stranger.server_port, BridgeConfig)
    async with bridge.running():
        with pytest.raises(DsError, match=f"Port {stranger.server_port}.* not a Figma bridge"):
            await bridge.files()
    assert [request.path for request in stranger.requests] == ["/ping"]


async def test_a_program_that_says_nothing_is_a_stranger(port, monkeypatch):
    monkeypatch.setattr(follower, "PROBE_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", port)):
        assert await bridge_state(port) == State("stranger")


@pytest.mark.parametrize("text", ["http", "0", "65536", "-1", "1998.0"])
def test_a_wrong_port_variable_is_named(monkeypatch, text):
    monkeypatch.setenv("FIGMA_AGENT_MCP_PORT", text)
    with pytest.raises(DsError, match=r"FIGMA_AGENT_MCP_PORT .* must be a port number"):
        bridge_port()

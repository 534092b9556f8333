import json
import os
import subprocess
import sys

import pytest
from filelock import FileLock
from mcp import Client, StdioServerParameters

from ds_indexer.pipeline import build_index

pytestmark = pytest.mark.anyio

SERVE = [sys.executable, "-m", "ds_cli", "serve"]
CHIP = "export const Chip = () => <b />;"


async def test_the_handshake_does_not_wait_for_the_index_and_the_first_call_reports_progress(examples):
    (examples / ".ds-mcp").mkdir()
    other_writer = FileLock(examples / ".ds-mcp/lock")
    other_writer.acquire()
    messages = []

    async def on_progress(progress, total, message):
        messages.append(message)
        if message == "Waiting for another indexing run":
            other_writer.release()

    async with Client(
        StdioServerParameters(command=SERVE[0], args=SERVE[1:], cwd=examples, env=dict(os.environ))
    ) as client:
        assert (await client.list_tools()).tools
        assert not (examples / ".ds-mcp/index.json").exists()
        result = await client.call_tool("searchComponents", {"query": "confirm before deleting"}, None, on_progress)
    assert "ConfirmDialog" in result.content[0].text
    assert "Waiting for another indexing run" in messages


def test_only_protocol_goes_to_stdout_and_the_server_ends_with_its_input(examples):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "getProject", "arguments": {}}},
    ]
    with subprocess.Popen(SERVE, cwd=examples, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
        assert (server.communicate()[0], server.returncode) == ("", 0)
    assert "harbor-ios" in replies[1]["result"]["content"][0]["text"]


async def test_a_call_gives_up_on_a_slow_first_index_before_the_client_does(connect, project):
    config = project({"Chip.tsx": CHIP})
    config.state.mkdir()
    with FileLock(config.state / "lock"):
        async with connect(config, patience=0.5) as agent:
            assert "still being built" in await agent.text("getProject", error=True)
    async with connect(config) as agent:
        assert "1 components" in await agent.text("getProject")


async def test_a_failed_first_index_is_explained_and_tried_again(connect, project):
    config = project({"notes.ts": ""})
    async with connect(config) as agent:
        assert "no components in" in await agent.text("getProject", error=True)
        (config.folder / "ui/Chip.tsx").write_text(CHIP)
        assert (await agent.data("getProject"))["counts"]["components"] == 1


async def test_a_running_server_answers_from_a_new_index_at_its_next_call(connect, project):
    config = project({"Chip.tsx": CHIP})
    async with connect(config) as agent:
        assert "Slider" not in await agent.text("searchComponents", query="slider")
        (config.folder / "ui/Slider.tsx").write_text(CHIP.replace("Chip", "Slider"))
        build_index(config)
        assert (await agent.data("searchComponents", query="slider"))["results"][0]["name"] == "Slider"

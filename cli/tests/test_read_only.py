"""An index in a place that cannot be written, such as an image or an agent's sandbox, still answers."""

import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

# Root writes anywhere until it gives that power up.
DS_MCP = [*["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0), sys.executable, "-m", "ds_cli"]


@pytest.fixture
def folder(run, examples):
    run(examples, "index")
    subprocess.run(["chmod", "-R", "a-w", examples], check=True)
    yield examples
    subprocess.run(["chmod", "-R", "u+w", examples], check=True)


def test_a_search_answers_and_leaves_no_copy_behind(folder, tmp_path_factory):
    temporary = tmp_path_factory.mktemp("temporary")
    options = {"cwd": folder, "env": os.environ | {"TMPDIR": str(temporary)}, "capture_output": True, "text": True}
    assert "ConfirmDialog" in subprocess.run([*DS_MCP, "search", "confirm before deleting"], **options).stdout
    assert list(temporary.glob("ds-mcp-*")) == []
    assert "Permission denied" in subprocess.run([*DS_MCP, "index"], **options).stderr


@pytest.mark.anyio
async def test_a_server_answers(folder):
    server = StdioServerParameters(command=DS_MCP[0], args=[*DS_MCP[1:], "serve"], cwd=folder, env=dict(os.environ))
    async with Client(server) as client:
        reply = await client.call_tool("searchComponents", {"query": "confirm before deleting"})
    assert "ConfirmDialog" in reply.content[0].text

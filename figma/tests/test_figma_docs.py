import re
import socket
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from ds_figma.bridge.edit_params import EDITS
from ds_figma.bridge.wire import Read
from ds_figma.variables.model import Reason
from ds_indexer.tables.bridge import BridgeConfig
from ds_indexer.tables.figma import FigmaConfig

pytestmark = pytest.mark.anyio

PAGE = (Path(__file__).parents[2] / "docs" / "figma.md").read_text(encoding="utf-8")
SHARED = ("mapFigmaVariables", "getFigmaInspection")


def table(start):
    """The first table from there: for the name in each row's first cell, the names in its second."""
    rows = re.search(r"(?:^\|.*\n)+", PAGE[PAGE.index(start) :], re.MULTILINE)[0].splitlines()[2:]
    cells = ([re.findall("`([^`]+)`", cell) for cell in row.split("|")[1:3]] for row in rows)
    return {name: set(second) for (name,), second in cells}


@pytest.fixture
def tools_of(harbor, connect, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv("FIGMA_AGENT_MCP_PORT", str(listener.getsockname()[1]))

    async def listed(toolset):
        settings = harbor.settings.model_copy(update={"toolsets": (toolset,), "bridge": BridgeConfig(allow_edits=True)})
        async with connect(replace(harbor, settings=settings)) as agent:
            tools = (await agent.client.list_tools()).tools
        return {tool.name: set(tool.input_schema["properties"]) for tool in tools if "Figma" in tool.name}

    return listed


async def test_the_figma_table_has_every_tool_and_argument(tools_of):
    assert table("## Tools") == await tools_of("figma")


async def test_the_bridge_table_has_every_tool_and_argument(tools_of):
    shared = {name: table("## Tools")[name] for name in SHARED}
    assert table("## The bridge") | shared == await tools_of("bridge")
    assert f"{len(get_args(Read))} read requests" in PAGE
    assert f"{len(EDITS)} editing requests" in PAGE


def test_every_key_and_reason_is_listed():
    assert table("## `[figma]`").keys() == FigmaConfig.model_fields.keys()
    assert table("| Key under `[bridge]`").keys() == BridgeConfig.model_fields.keys()
    assert table("| Reason |").keys() == set(get_args(Reason))

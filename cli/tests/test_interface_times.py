from dataclasses import replace

import pytest

from ds_cli.main import cli
from ds_eval.interface_times.measuring import measure
from ds_indexer.config import TOOLSETS, BridgeConfig
from ds_server.backend import Backend
from ds_server.tools import create_server
from ds_server.web.paths import PAGES


@pytest.fixture
def timed(examples):
    return {name.split(",")[0] for name in measure(examples / "web", runs=1, calls=1)}


@pytest.mark.anyio
async def test_the_benchmark_runs_every_command_tool_and_page(timed, harbor):
    settings = harbor.settings.model_copy(update={"toolsets": TOOLSETS, "bridge": BridgeConfig(allow_edits=True)})
    tools = await create_server(Backend(replace(harbor, settings=settings))).list_tools()
    assert {*cli.commands, *(tool.name for tool in tools)} - {name.split()[0] for name in timed} == {"serve"}
    assert {name.split()[1] for name in timed if name.startswith("page ")} == set(PAGES)

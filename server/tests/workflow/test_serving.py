"""The toolset in real server processes, and where it is not served."""

import os
import shutil
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from ds_server.toolsets.workflow import INSTRUCTIONS

pytestmark = pytest.mark.anyio

TOOLS = {"init", "session", "plan", "guide", "select_service"}


@pytest.fixture
def served(app, harbor):
    """The app's repository, with the indexed design system and its config."""
    shutil.copytree(harbor.folder, app.root, dirs_exist_ok=True)
    app.write("ds-mcp.toml", f'toolsets = ["workflow"]\n{harbor.file.read_text()}')
    app.commit(".")
    return app


def start(folder):
    arguments = ["-m", "ds_cli", "serve", "--no-watch"]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, cwd=folder, env=dict(os.environ)))


async def call(client, tool, error=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == error, result.content
    return result.content[0].text


async def test_a_screen_is_built_across_a_restart_and_two_servers_do_not_collide(served):
    async with start(served.root) as first:
        await call(first, "init")
        await call(first, "session", action="create", name="task")
        assert "ConfirmDialog" in await call(first, "plan", needs="confirm before deleting", project="harbor-web")
        served.plan("- [x] Lay out\n- [ ] Wire up\n")
        served.commit(served.write("src/Delete.tsx", served.bad))

    async with start(served.root / "src") as second, start(served.root) as third:
        resumed = await call(second, "session", action="list")
        for expected in ("1/2 done", "Next item: Wire up", "src/Delete.tsx"):
            assert expected in resumed
        served.plan("- [x] Lay out\n- [x] Wire up\n")
        assert "src/Delete.tsx:1" in await call(second, "session", action="complete", error=True)
        served.write("src/Delete.tsx")
        refused = []

        async def race(client, action, name):
            if (await client.call_tool("session", {"action": action, "name": name, "worktree": True})).is_error:
                refused.append(name)

        async with anyio.create_task_group() as calls:
            for client in (second, third):
                for action, name in (("complete", "task"), ("create", "a"), ("create", "b")):
                    calls.start_soon(race, client, action, name)
    assert sorted(refused) == ["a", "b", "task"]
    assert served.archived()["changed_files"] == ["src/Delete.tsx"]
    assert sorted(meta.parent.name for meta in served.root.glob(".aidflow/sessions/*/meta.json")) == ["a", "b"]


async def test_it_is_not_served_over_http(served, serve_http):
    server = serve_http(served.root, "--no-watch", ready=False)
    async with Client(f"{server.url}/mcp") as client:
        assert TOOLS.isdisjoint(tool.name for tool in (await client.list_tools()).tools)
        assert "review" not in [each.name for each in (await client.list_prompts()).prompts]
        await call(client, "init", error=True)
    assert not (served.root / ".aidflow").exists()


async def test_it_is_off_unless_the_config_asks(connect, harbor):
    async with connect(harbor) as agent:
        assert TOOLS.isdisjoint(tool.name for tool in (await agent.client.list_tools()).tools)


async def test_its_order_of_work_is_in_the_instructions(fresh):
    assert INSTRUCTIONS in fresh.client.instructions
    assert len(INSTRUCTIONS) <= 330

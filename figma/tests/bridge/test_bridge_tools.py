import base64
import os
import signal
import sys

import anyio
import httpx
import psutil
import pytest
from mcp import Client, StdioServerParameters

from ds_figma.bridge.follower import bridge_state
from ds_figma.bridge.nodes import MAX_DEPTH
from ds_indexer.config import load_config
from ds_server.access import create_token
from ds_server.paging import MAX_REPLY_CHARACTERS
from ds_server.toolsets.bridge import INSTRUCTIONS

pytestmark = pytest.mark.anyio

CHIP = "export const Chip = () => <b />;"


@pytest.fixture
def card(layer):
    title = layer("1:3", "Title", (24, 24, 200, 20), type="TEXT", characters="Delete?", fills="solid(rgba(27,29,33,1))")
    icon = layer("1:5", "24 / ic_24_trash", (0, 8, 24, 24), layer("I1:5;2:1", "Vector", type="VECTOR"), type="INSTANCE")
    label = layer("I1:6;3:1", "Label", (16, 10, 48, 20), type="TEXT", characters="Confirm")
    button = layer("1:6", "Button", (32, 0, 80, 40), label, type="INSTANCE")
    actions = layer("1:4", "Actions", (24, 52, 200, 40), icon, button)
    return layer("1:2", "Card", (900, 400, 248, 116), title, actions, fills="solid(rgba(255,255,255,1))")


@pytest.fixture
def workspace(project):
    """A project of its own with the bridge on, for tests that write to it or run it as a process."""

    def config(settings=""):
        file = project({"Chip.tsx": CHIP}, settings).file
        file.write_text(f'toolsets = ["bridge"]\n{file.read_text()}')
        return load_config(file)

    return config


async def tool_names(agent):
    return [tool.name for tool in (await agent.client.list_tools()).tools]


async def test_the_edit_tool_exists_only_when_allowed_and_all_toolsets_fit_together(connect, bridged):
    async with connect(bridged()) as agent:
        names = await tool_names(agent)
        assert {"readFigmaFile", "mapFigmaVariables", "getFigmaInspection"} <= set(names)
        assert "editFigmaFile" not in names
    async with connect(bridged(("figma", "bridge", "workflow"), allow_edits=True)) as agent:
        assert {*names, "editFigmaFile", "getFigmaScreenshot"} <= set(await tool_names(agent))
        assert INSTRUCTIONS in agent.client.instructions
        assert len(agent.client.instructions) < 2048


async def test_files_are_listed_and_one_of_several_must_be_named(connect, bridged, plugin, card):
    async with connect(bridged()) as agent:
        assert "run Plugins" in await agent.text("listFigmaFiles")
        await plugin("local-a", "Shop", page=[card])
        await plugin("local-b", "Admin", page=[])
        assert [file["fileName"] for file in (await agent.data("listFigmaFiles"))["files"]] == ["Shop", "Admin"]
        assert "Several Figma files" in await agent.text("readFigmaFile", request="get_selection", error=True)
        assert 'name="Card"' in await agent.text("readFigmaFile", request="get_selection", fileKey="local-a")
        link = "https://www.figma.com/design/abc/Shop?node-id=1-4"
        read = await agent.data("readFigmaFile", request="get_node", nodeIds=link, depth=0)
        assert (read["fileKey"], read["nodes"][0]["name"]) == ("local-a", "Actions")


async def test_a_read_shows_an_outline_and_says_what_was_cut(connect, bridged, plugin, card):
    async with connect(bridged()) as agent:
        await plugin(page=[card])
        outline = await agent.text("readFigmaFile", request="get_node", depth=1)
        assert '\n  - id="1:3" name="Title" type="TEXT" x=24 y=24 width=200 height=20 characters="Delete?"' in outline
        assert '"…2 more" left out' in outline
        assert '"name":"Brand"' in await agent.text("readFigmaFile", request="get_styles")
        assert "takes no depth" in await agent.text("readFigmaFile", request="get_styles", depth=1, error=True)
        assert "Node not found: 8:8" in await agent.text("readFigmaFile", request="get_node", nodeIds="8-8", error=True)
        await agent.text("readFigmaFile", request="delete_nodes", nodeIds="1:2", error=True)


async def test_the_context_matches_by_name_and_by_value_and_says_what_it_cannot_know(connect, bridged, plugin, card):
    async with connect(bridged()) as agent:
        peer = await plugin(page=[card])
        reply = await agent.text("getFigmaPluginContext", project="harbor-web")
        for expected in (
            "component Button",
            "<TrashIcon",
            "var(--harbor-color-text)",
            "var(--harbor-space-lg)",
            "column, gap 8px, padding 24px",
            '"Confirm"',
            "gives no variables",
            "Inspection checklist",
        ):
            assert expected in reply
        assert (await agent.data("getFigmaPluginContext", nodeId="1-4", framework="compose"))["framework"] == "compose"
        peer.selection = []
        assert "select nodes" in await agent.text("getFigmaPluginContext", project="harbor-web", error=True)


@pytest.mark.parametrize("levels", [30, MAX_DEPTH + 5])
async def test_a_deep_frame_is_fetched_whole_or_said_to_be_cut(connect, bridged, plugin, layer, levels):
    node = layer("2:0", "Deepest", type="TEXT", characters="At the bottom")
    for level in range(1, levels):
        node = layer(f"2:{level}", "Wrapper", (0, 0, 10, 10), node)
    async with connect(bridged()) as agent:
        await plugin(page=[node])
        reply = await agent.text("getFigmaPluginContext", project="harbor-web")
    is_whole = levels <= MAX_DEPTH
    assert ("At the bottom" in reply, "too deep" in reply) == (is_whole, not is_whole)


async def test_a_large_frame_comes_in_bounded_pages(connect, bridged, plugin, layer):
    rows = [layer(f"3:{n}", "Row", (0, n * 30, 90 + n, 20), type="TEXT", characters=f"Row {n}") for n in range(600)]
    async with connect(bridged()) as agent:
        await plugin(page=[layer("1:1", "List", (0, 0, 800, 18_000), *rows)])
        for format in ("markdown", "json"):
            for tool, arguments in (
                ("getFigmaPluginContext", {"project": "harbor-web"}),
                ("readFigmaFile", {"request": "get_node"}),
            ):
                reply = await agent.text(tool, format=format, **arguments)
                assert len(reply) <= MAX_REPLY_CHARACTERS
                assert "page=2" in reply


async def test_a_screenshot_is_shown_as_an_image_unless_it_is_too_large_or_no_image(connect, bridged, plugin, card):
    async with connect(bridged()) as agent:
        await plugin(page=[card])
        image, caption = (await agent.client.call_tool("viewFigmaNodes", {"nodeIds": ["1%3A4"]})).content
        assert (image.mime_type, base64.b64decode(image.data)) == ("image/png", b"\x89PNG\r\n\x1a\n1:4")
        assert "`Actions` 1:4" in caption.text
        card["image"] = b"\x89PNG\r\n\x1a\n" + bytes(4 * 2**20)
        assert "lower scale" in await agent.text("viewFigmaNodes", error=True)
        card["image"] = b"#!/bin/sh"
        assert "did not return a PNG" in await agent.text("viewFigmaNodes", error=True)


async def test_screenshots_are_saved_in_the_workspace_only(connect, workspace, plugin, card):
    config = workspace()
    async with connect(config) as agent:
        peer = await plugin(page=[card])
        assert "outside the workspace" in await agent.text("saveFigmaScreenshots", path="../shots", error=True)
        assert peer.requests == []
        assert "screenshots/24-ic-24-trash-1-5.png" in await agent.text("saveFigmaScreenshots", nodeIds=["1:2", "1:5"])
        await agent.text("saveFigmaScreenshots", nodeIds="1:5", path="assets/trash.svg")
    assert (config.folder / "screenshots/card-1-2.png").read_bytes().endswith(b"1:2")
    assert (config.folder / "assets/trash.svg").read_bytes().startswith(b"<svg")


async def test_an_edit_is_sent_with_its_ids_spelt_for_the_plugin(connect, bridged, plugin, card):
    async with connect(bridged(allow_edits=True)) as agent:
        peer = await plugin(page=[card])
        await agent.text("editFigmaFile", request="set_text_content", nodeIds="1-3", params={"text": ""})
        created = await agent.text("editFigmaFile", request="create_frame", params={"name": "New", "parentId": "1-2"})
    assert 'id="9:9"' in created
    assert [(each["type"], each.get("nodeIds"), each["params"]) for each in peer.requests] == [
        ("set_text_content", ["1:3"], {"text": ""}),
        ("create_frame", None, {"name": "New", "parentId": "1:2"}),
    ]


async def test_a_wrong_edit_is_explained_and_never_sent(connect, bridged, plugin, card):
    mistakes = [
        ("set_text_content", ["1:3"], {"characters": "x"}, "{text: string}"),
        ("set_solid_fill", ["1:2"], {"color": {"r": 255, "g": 0, "b": 0}}, "$.color.r"),
        ("set_text_properties", ["1:3"], {"fontStyle": "Bold"}, "fontStyle needs fontFamily"),
        ("set_auto_layout", ["1:2"], {}, "nothing would change"),
        ("delete_nodes", [], {}, "takes nodeIds, and got 0"),
        ("create_frame", ["1:2"], {}, "takes no nodeIds"),
        ("remove_animation_style", ["1:2", "1:3"], {}, "takes one nodeId"),
        ("reparent_nodes", ["1:3"], {"parentId": ""}, "parentId must be"),
    ]
    async with connect(bridged(allow_edits=True)) as agent:
        peer = await plugin(page=[card])
        for request, node_ids, params, cause in mistakes:
            assert cause in await agent.text(
                "editFigmaFile", request=request, nodeIds=node_ids, params=params, error=True
            )
    assert peer.requests == []


async def test_turning_edits_off_needs_no_restart(connect, workspace, plugin, card, rpc):
    config = workspace("[bridge]\nallow_edits = true")
    async with connect(config) as agent:
        peer = await plugin(page=[card])
        config.file.write_text(config.file.read_text().replace("true", "false"))
        assert "not allowed" in await agent.text("editFigmaFile", request="delete_nodes", nodeIds="1:2", error=True)
        assert not (await rpc("delete_nodes", nodeIds=["1:2"]))["ok"]
    assert peer.requests == []


async def test_a_second_process_follows_and_takes_over_when_the_first_is_killed(workspace, plugin, card, port):
    serve = StdioServerParameters(
        command=sys.executable, args=["-m", "ds_cli", "serve"], cwd=workspace().folder, env=dict(os.environ)
    )

    async def selection(client):
        return (await client.call_tool("readFigmaFile", {"request": "get_selection"})).content[0].text

    before = set(psutil.Process().children())
    async with Client(serve) as first:
        [leading] = set(psutil.Process().children()) - before
        peer = await plugin(page=[card])
        async with Client(serve) as second:
            assert 'name="Card"' in await selection(second) == await selection(first)
            leading.send_signal(signal.SIGKILL)
            await peer.close_code()
            with anyio.fail_after(60):
                while (await bridge_state(port)).holder != "leader":
                    await anyio.sleep(0.1)
            await plugin(page=[card])
            assert 'name="Card"' in await selection(second)


async def test_over_http_nothing_is_saved_and_a_token_for_some_projects_cannot_reach_figma(
    workspace, serve_http, plugin, card
):
    config = workspace()
    narrow, wide = create_token(config, "narrow", ["ui"]), create_token(config, "wide", None)
    server = serve_http(config.folder, ready=False)
    await plugin(page=[card])

    async def call(token, tool, **arguments):
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        headers = {"accept": "application/json, text/event-stream", "authorization": f"Bearer {token}"}
        async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
            return (await client.post(f"{server.url}/mcp", json=message, headers=headers)).text

    assert "Card" in await call(wide, "readFigmaFile", request="get_selection")
    assert "Unknown tool" in await call(wide, "saveFigmaScreenshots")
    assert "limited to some projects" in await call(narrow, "readFigmaFile", request="get_selection")
    for tool in ("listFigmaFiles", "viewFigmaNodes", "getFigmaPluginContext"):
        assert "limited to some projects" in await call(narrow, tool)

import json
import re

import anyio
import httpx
import pytest
from mcp.types import CallToolResult, ImageContent

from ds_eval.figma_benchmark import NODES, measure
from ds_indexer.pipeline import build_index
from ds_server.access import create_token
from ds_server.paging import MAX_REPLY_CHARACTERS
from ds_server.toolsets.figma import INSTRUCTIONS

pytestmark = pytest.mark.anyio

REACHING = ("getFigmaImplementationContext", "getFigmaDesignContext", "getFigmaScreenshot", "getFigmaCodeConnect")


async def test_one_reply_has_all_that_building_the_screen_takes(implement):
    reply = await implement()
    for wanted in (
        "column, gap var(--harbor-space-md), padding 24px, background var(--harbor-color-surface)",
        '"Rate limit exceeded" #37:1: color #ff5a1f, font-family Inter, font-size 20px, font-weight 700',
        "import { Button }",
        '"neutral" | "primary" | "critical"',
        "`24 / ic_24_trash` → `<TrashIcon />`",
        "TODO: icon 24 / ic_24_taxi",
        "TODO: image img_hero",
        "the code's wins",
        "spacing `24px`: `var(--harbor-space-lg)`",
        "## Guide",
        "5. Visual comparison",
    ):
        assert wanted in reply
    assert not re.search("className|shrink-0|content-stretch|localhost|SUPER CRITICAL", reply)


async def test_what_a_snippet_uses_inside_gets_its_import_too(implement):
    data = json.loads(await implement(format="json"))
    assert [component["name"] for component in data["components"]] == ["Button", "Avatar"]
    assert [icon["expression"] for icon in data["icons"]] == ["<TrashIcon />", "<PlusIcon />"]
    assert [each["figmaVariable"] for each in data["unmapped"]] == ["campaign/hot"]


@pytest.mark.parametrize(
    ("framework", "own", "foreign"),
    [
        ("web", "semantic HTML", r"import \{|Modifier|VStack"),
        ("compose", "Arrangement.spacedBy", r"var\(--|import \{|VStack"),
        ("swiftui", "VStack", r"var\(--|import \{|Modifier"),
    ],
)
async def test_a_reply_speaks_of_one_stack(implement, framework, own, foreign):
    reply = await implement(framework=framework)
    assert own in reply
    assert not re.search(foreign, reply)


async def test_the_framework_is_the_projects_unless_given_and_figma_gets_only_arguments_it_knows(implement, figma):
    assert "harbor-ios (swiftui)" in await implement(framework=None, project="harbor-ios")
    sent = {"nodeId": "37:8588", "clientFrameworks": "swiftui", "clientLanguages": "swift"}
    assert dict(figma.calls) == {"get_design_context": sent, "get_variable_defs": sent}


async def test_design_and_variables_are_fetched_side_by_side(implement, figma):
    arrived = []

    def once_both_arrived(outcome):
        async def answer(_):
            arrived.append(anyio.Event())
            arrived[0].set() if len(arrived) == 2 else await arrived[0].wait()
            return outcome

        return answer

    figma.tools = {tool: once_both_arrived(outcome) for tool, outcome in figma.tools.items()}
    assert "`color/primary` →" in await implement()


async def test_a_question_costs_one_call_and_gets_no_guide_or_props(agent, figma):
    reply = await agent.text("getFigmaDesignContext", nodeId="37-8588", framework="react")
    assert "<TrashIcon />" in reply and "var(--harbor-space-md)" in reply
    assert not re.search("## Guide|checklist|Props:", reply)
    assert [tool for tool, _ in figma.calls] == ["get_design_context"]


async def test_a_layer_inside_an_instance_is_cut_out_of_the_instance(implement, figma):
    reply = await implement("I37:8588;5:1")
    assert '"Inner"' in reply and "Pay now" not in reply
    assert {arguments["nodeId"] for _, arguments in figma.calls} == {"37:8588"}
    assert "this is the instance around it" in await implement("I37:8588;9:9")


async def test_a_screenshot_of_megabytes_is_passed_through_even_under_its_older_name(agent, figma):
    image = ImageContent(data="QUJD" * 2**20, mime_type="image/png")
    figma.tools = {"get_image": CallToolResult(content=[image])}
    assert (await agent.client.call_tool("getFigmaScreenshot", {})).content == [image]
    assert figma.calls == [("get_image", {})]


async def test_the_code_connect_map_comes_with_each_components_docs_once(agent, figma):
    entries = {"1:2": {"componentName": None, "snippet": "<Button />"}, "1:3": {"codeConnectName": "Button"}}
    figma.tools["get_code_connect_map"] = json.dumps(entries | {"1:4": {"componentName": "Gone", "source": "g.tsx"}})
    reply = await agent.text("getFigmaCodeConnect", nodeId="1:1", framework="react")
    assert reply.count("Starts an action when pressed.") == 1
    assert "1:4: Code Connect names Gone, which is not in the index" in reply
    data = await agent.data("getFigmaCodeConnect", nodeId="1:1", framework="react")
    assert [each.get("component") for each in data["connections"]] == ["harbor-web:Button", "harbor-web:Button", None]


async def test_a_connection_with_no_name_is_not_called_missing(agent, figma):
    figma.tools["get_code_connect_map"] = '{"1:2": {"source": "", "label": "Web", "hasTemplate": true}}'
    assert "1:2: connected, but" in await agent.text("getFigmaCodeConnect", nodeId="1:1", framework="react")


async def test_the_inspection_has_five_steps_and_calls_no_figma(agent, figma):
    data = await agent.data("getFigmaInspection", framework="compose")
    assert (len(data["steps"]), data["maxRounds"], figma.calls) == (5, 3, [])
    assert "checkCode" in data["steps"][0] and "14.sp" in data["steps"][1]
    assert "consent" in data["steps"][4] and "canvas outranks" in data["steps"][4]


async def test_the_pages_of_a_large_frame_hold_every_text_once_though_the_later_ones_are_cached(implement, screen):
    screen("".join(f'<p className="w-[{n}px]" data-node-id="2:{n}">Line {n} of the terms.</p>' for n in range(900)))
    pages = [await implement("https://www.figma.com/design/K/N?node-id=1-1")]
    while "repeat this call" in pages[-1]:
        pages.append(await implement("1:1", page=len(pages) + 1))
    assert len(pages) > 2 and max(map(len, pages)) < MAX_REPLY_CHARACTERS and "## Inspection checklist" in pages[0]
    assert re.findall(r"Line (\d+) of", "".join(pages)) == [str(n) for n in range(900)]


async def test_the_benchmarks_replies_are_at_most_half_of_what_figma_sent(harbor):
    for row in (await measure(harbor, "harbor-web", rounds=1)).values():
        assert row["nodes"] >= NODES and row["ratio"] <= 0.5


def test_a_token_limited_to_some_projects_cannot_reach_the_servers_figma(project, figma, serve_http):
    config = project({"Chip.tsx": "export const Chip = () => <b />;"}, f'[figma]\nurl = "{figma.url}"')
    file = config.folder / "ds-mcp.toml"
    file.write_text(f'toolsets = ["figma"]\n{file.read_text()}')
    build_index(config)
    headers = {"accept": "application/json, text/event-stream"}
    headers["authorization"] = f"Bearer {create_token(config, 'team', ['ui'])}"
    server = serve_http(config.folder)

    def call(tool):
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": {}}}
        return httpx.post(f"{server.url}/mcp", json=message, headers=headers, timeout=60).json()["result"]

    assert all("limited to some projects" in call(tool)["content"][0]["text"] for tool in REACHING)
    assert (call("getFigmaInspection")["isError"], figma.calls) == (False, [])


def test_the_instructions_are_short():
    assert len(INSTRUCTIONS) <= 400

import re
import socket

import anyio
import pytest
from mcp import MCPError
from mcp.types import CallToolResult, TextContent

pytestmark = pytest.mark.anyio

WAYS = {
    "JSON-RPC error": lambda text: MCPError(-32000, text),
    "error result": lambda text: CallToolResult(content=[TextContent(text=text)], is_error=True),
    "plain text": lambda text: text,
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
OUTLINE = """Currently selected nodes:
- 9:9: Elsewhere
<frame id="1:1" name="Shop" x="0" y="0" width="1440" height="9000">
  <frame id="1:2" name="Page" x="0" y="0" width="1440" height="9000">
    <frame id="1:3" name="Q&amp;A" x="0" y="0" width="1440" height="80"><text id="1:6" name="Hi" /></frame>
    <frame id="1:4" name="Old" x="0" y="0" width="1" height="1" hidden="true"><text id="1:7" name="Bye" /></frame>
    <instance id="1:5" name="Footer" x="0" y="80" width="1440" height="400" />
  </frame>
</frame>
"""
TOO_LARGE = "IMPORTANT: The design was too large to fit into context."


def asked_for(message):
    return re.findall(r'nodeId="([^"]+)"', message)


@every_way
async def test_each_failure_says_what_to_do_however_it_arrives(agent, figma, way):
    for said, advice in {
        "No node could be found for the provided nodeId: 1:2.": "bring the file's tab to the front",
        "The MCP server is only available if your active tab is a design": "open the design",
        "Rate limit exceeded, please try again tomorrow": "stop calling Figma",
        "Path for asset writes as tool argument is required": "Local server",
        'Invalid tool arguments: [\n  {\n "path": ["nodeId"] } ]': "the link of a frame",
        "Nothing is selected": "select a frame",
        "Something unheard of": 'Figma said: "Something unheard of"',
    }.items():
        figma.tools = dict.fromkeys(figma.tools, way(said))
        assert advice in await agent.text("getFigmaImplementationContext", framework="react", error=True)
        assert advice in await agent.text("getFigmaScreenshot", error=True)


async def test_a_failure_is_not_remembered(implement, figma):
    good = figma.tools["get_design_context"]
    figma.tools["get_design_context"] = "Rate limit exceeded"
    await implement(error=True)
    figma.tools["get_design_context"] = good
    assert "Pay now" in await implement()


async def test_with_no_design_tab_even_the_list_of_tools_fails(implement, figma):
    figma.refusal = "The MCP server is only available if your active tab is a design"
    assert "open the design" in await implement(error=True)


async def test_figma_closed_says_how_to_turn_its_server_on_and_shows_no_password(connect, with_figma):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        async with connect(with_figma(url=f"http://me:hunter2@127.0.0.1:{unheard.getsockname()[1]}/mcp")) as agent:
            message = await agent.text("getFigmaScreenshot", error=True)
    assert "enable the desktop MCP server" in message and "hunter2" not in message


@pytest.mark.parametrize(
    ("status", "kind", "body", "advice"),
    [
        (429, "text/plain", "slow down", "rate limit"),
        (404, "text/plain", "", "set `url`"),
        (200, "text/html", "<html>", "`url`"),
        (200, "text/event-stream", "", "not reachable"),
        (200, "application/json", '{"jsonrpc": "2.0", "id": 1, "result": {}}', "`url`"),
    ],
)
async def test_a_server_that_speaks_no_mcp_is_reported(connect, with_figma, http_server, status, kind, body, advice):
    server = http_server(lambda _: (status, {"content-type": kind}, body))
    async with connect(with_figma(url=server.url, timeout_seconds=5)) as agent:
        assert advice in await agent.text("getFigmaScreenshot", error=True)


async def test_a_proxy_in_the_environment_is_not_used(implement, http_server, monkeypatch):
    proxy = http_server(lambda _: (502, {}, ""))
    for name, value in {"http_proxy": proxy.url, "no_proxy": ""}.items():
        monkeypatch.setenv(name, value)
        monkeypatch.setenv(name.upper(), value)
    assert "Pay now" in await implement() and not proxy.requests


async def test_a_time_out_asks_for_a_smaller_node(connect, with_figma, figma):
    figma.tools["get_screenshot"] = lambda _: anyio.sleep_forever()
    async with connect(with_figma(timeout_seconds=0.3)) as agent:
        assert re.search("0.3 seconds.*smaller node", await agent.text("getFigmaScreenshot", error=True))


@pytest.mark.parametrize("variables", ["Rate limit exceeded", '{"cut": '])
async def test_a_design_is_given_without_its_variables(implement, figma, variables):
    figma.tools["get_variable_defs"] = variables
    reply = await implement()
    assert "The list of variables is missing" in reply and "gap var(--harbor-space-md)" in reply


async def test_missing_variables_are_asked_for_again_but_not_between_pages(implement, figma, screen):
    screen("".join(f'<p data-node-id="2:{n}">Line {n} of the terms.</p>' for n in range(600)))
    figma.tools["get_variable_defs"] = "Rate limit exceeded"
    await implement()
    await implement(page=2, refresh=True)
    assert len(figma.calls) == 2
    await implement()
    assert figma.calls[2:] == [("get_variable_defs", figma.calls[0][1])]


@every_way
async def test_a_node_too_large_lists_the_visible_children_to_ask_for(implement, figma, way):
    figma.tools["get_design_context"] = way(OUTLINE + TOO_LARGE)
    message = await implement(error=True)
    assert asked_for(message) == ["1:3", "1:5"] and "'Q&A', 1440 × 80" in message


async def test_the_outline_is_fetched_if_it_did_not_come_along(implement, figma):
    figma.tools["get_design_context"] = TOO_LARGE
    assert "links of its child frames" in await implement(error=True)
    figma.tools["get_metadata"] = OUTLINE
    assert asked_for(await implement(error=True)) == ["1:3", "1:5"]


@pytest.mark.parametrize(
    ("said", "switch"),
    [
        ("Some components are missing Code Connect mappings. Connect them?", "disableCodeConnect"),
        (f'<instance id="1:1" name="Table"><frame id="I1:1;2:2" name="Row" /></instance>{TOO_LARGE}', "forceCode"),
    ],
)
async def test_figma_is_asked_once_more_where_a_switch_gets_the_code(implement, figma, said, switch):
    good = figma.tools["get_design_context"]

    async def answer(arguments):
        return good if arguments.get(switch) else said

    figma.tools["get_design_context"] = answer
    assert "Ask the user" in await implement(error=True)
    figma.parameters += (switch,)
    assert "Pay now" in await implement()


async def test_an_instance_that_gives_no_code_is_not_asked_for_by_its_layers(implement, figma):
    figma.tools["get_design_context"] = '<instance id="1:1" name="Table"><frame id="I1:1;2:2" name="Row" /></instance>'
    assert "its main component" in await implement("I1:1;2:2", error=True)


async def test_a_plan_without_code_connect_is_told_the_other_way(agent, figma):
    del figma.tools["get_code_connect_map"]
    assert "getFigmaDesignContext" in await agent.text("getFigmaCodeConnect", framework="react", error=True)


async def test_a_mistake_in_the_arguments_costs_no_call(implement, figma):
    assert "not a node id" in await implement("Checkout", error=True)
    assert "did you mean" in await implement(project="harbor-wbe", error=True)
    assert "`project` is needed" in await implement(framework=None, error=True)
    assert figma.calls == []

import json

import pytest

from ds_figma.desktop.cache import LIFE_SECONDS, MAX_ANSWERS, Cache, Key
from ds_figma.desktop.session import Answer

pytestmark = pytest.mark.anyio

LINK = "https://www.figma.com/design/{}/Shop?node-id=37-8588"


async def test_a_node_is_fetched_once_in_any_spelling_and_the_reply_says_so(implement, agent, figma):
    assert "Cached" not in await implement("37:8588")
    assert (await implement("37-8588")).startswith("Cached")
    assert json.loads(await implement(LINK.format("A"), format="json"))["cached"] is True
    await agent.text("getFigmaDesignContext", nodeId="37%3A8588", framework="react")
    assert len(figma.calls) == 2


async def test_the_selection_is_never_cached_but_what_was_selected_is(implement, screen, figma):
    assert 'pass nodeId="37:8588"' in await implement(None)
    screen("<p>Another</p>")
    assert "Another" in await implement(None)
    assert "Pay now" in await implement("37:8588")
    assert len(figma.calls) == 4


async def test_a_selected_inner_layer_does_not_stand_in_for_its_instance(implement, figma):
    whole = figma.tools["get_design_context"]
    figma.tools["get_design_context"] = '<p data-node-id="I37:8588;5:2">Inner</p>'
    await implement(None)
    figma.tools["get_design_context"] = whole
    assert "Pay now" in await implement("37:8588")


async def test_refresh_forgets_the_screenshot_too(implement, agent, screen, figma):
    await implement()
    shots = [await agent.client.call_tool("getFigmaScreenshot", {"nodeId": "37:8588"}) for _ in range(2)]
    assert [[block.type for block in shot.content] for shot in shots] == [["image"], ["image", "text"]]
    screen("<p>Edited</p>")
    assert "Edited" in await implement(refresh=True)
    await agent.client.call_tool("getFigmaScreenshot", {"nodeId": "37:8588"})
    assert [tool for tool, _ in figma.calls].count("get_screenshot") == 2


async def test_the_same_id_in_another_file_is_another_node(implement, screen):
    assert "active tab whatever file a link names" in await implement(LINK.format("A"))
    screen("<p>Other file</p>")
    assert "Other file" in await implement(LINK.format("B"))


async def test_another_stack_gets_its_own_snippets_and_shares_the_variables(implement, figma):
    await implement()
    await implement(framework="swiftui")
    assert sorted(tool for tool, _ in figma.calls) == ["get_design_context", "get_design_context", "get_variable_defs"]


async def test_a_look_up_that_timed_out_is_asked_again(agent, figma):
    found = figma.tools["get_code_connect_map"]
    figma.tools["get_code_connect_map"] = "{}\n\nNote: the lookup timed out"
    assert "timed out" in await agent.text("getFigmaCodeConnect", nodeId="1:1", framework="react")
    figma.tools["get_code_connect_map"] = found
    assert "harbor-web:Button" in await agent.text("getFigmaCodeConnect", nodeId="1:1", framework="react")


def test_an_answer_has_a_short_life_and_the_oldest_gives_way():
    now = 0
    cache, keys = Cache(lambda: now), [Key(f"1:{number}", "tool", "") for number in range(MAX_ANSWERS + 1)]
    for key in keys:
        cache.put(key, Answer(()))
    now = LIFE_SECONDS - 1
    assert (cache.get(keys[0]), cache.get(keys[1]).age) == (None, now)
    now = LIFE_SECONDS
    assert cache.get(keys[1]) is None

from dataclasses import replace

import pytest

from ds_indexer.config import TOOLSETS
from ds_server.backend import Backend
from ds_server.paging import MAX_REPLY_CHARACTERS
from ds_server.tools import create_server

pytestmark = pytest.mark.anyio

WEB = {"project": "harbor-web"}


async def test_the_tools_have_their_fixed_names_and_arguments_and_only_read(agent):
    tools = (await agent.client.list_tools()).tools
    common = {"project", "format", "page"}
    assert {tool.name: tool.input_schema["properties"].keys() - common for tool in tools} == {
        "searchComponents": {"query", "context", "platform", "limit"},
        "getComponent": {"ids", "include"},
        "getTheme": {"query", "category", "mode"},
        "searchIcons": {"query", "limit"},
        "getGuidelines": {"query"},
        "getProject": {"hint", "compare"},
        "checkCode": {"code", "filename"},
    }
    assert all(tool.annotations.read_only_hint and common <= tool.input_schema["properties"].keys() for tool in tools)


async def test_the_instructions_of_all_toolsets_fit_in_what_clients_keep(harbor):
    settings = harbor.settings.model_copy(update={"toolsets": TOOLSETS})
    instructions = create_server(Backend(replace(harbor, settings=settings))).instructions
    assert "Work sessions" in instructions
    assert len(instructions) < 2048


@pytest.mark.parametrize(
    ("platform", "name", "import_line"),
    [
        ("react", "ConfirmDialog", 'import { ConfirmDialog } from "@harbor/react";'),
        ("compose", "HarborDialog", "import com.example.harbor.HarborDialog"),
        ("swiftui", "harborConfirmation", "import Harbor"),
    ],
)
async def test_a_need_leads_to_the_dialog_its_import_and_its_props(agent, platform, name, import_line):
    found = await agent.data("searchComponents", query="confirm before deleting", platform=platform)
    best = found["results"][0]
    assert (found["confident"], best["name"], best["import"]) == (True, name, import_line)
    assert {result["platform"] for result in found["results"]} == {platform}
    reply = await agent.text("getComponent", ids=[best["id"]])
    assert reply.split("\n")[2] == import_line
    assert "`confirmLabel: string` **required**" in reply.replace("String", "string")


async def test_hits_from_several_projects_are_labelled(agent):
    reply = await agent.text("searchComponents", query="button")
    assert "(`harbor-ios:HarborButton`, SwiftUI)" in reply
    assert "(`harbor-web:Button`, React)" in reply


async def test_a_component_reply_is_enough_to_write_the_call(agent):
    reply = await agent.text("getComponent", ids=["Button", "toast", "<Tabs>", "ConfirmDialog", "Buton"], **WEB)
    for expected in (
        'One of `"neutral" | "primary" | "critical"`',
        "Also takes the attributes of `<button>`.",
        "  - `onPress: () => void` **required**",
        "Parts: Tabs.Tab.",
        'title="Delete this address?"',
        'there is no component "Buton"; nearest: Button',
    ):
        assert expected in reply
    assert "export function" not in reply
    assert "export function Button" in await agent.text("getComponent", ids="Button", include=["source"], **WEB)


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("getComponent", {"ids": ["HarborButton"]}, "harbor-android:HarborButton, harbor-ios:HarborButton"),
        ("getComponent", {"ids": ["Switch"], "project": "harbor-ios"}, "nearest: HarborSwitch"),
        ("getComponent", {"ids": ["TrashIcon"]}, '"TrashIcon" is an icon'),
        ("getTheme", {}, "`project` is needed: harbor-web (React), harbor-android"),
        ("getTheme", {"mode": "drak", **WEB}, 'did you mean "dark"?'),
        ("getTheme", {"category": "motion", **WEB}, "has no motion tokens; it has color"),
        ("getProject", {"project": "harbour-web"}, 'did you mean "harbor-web"?'),
        ("searchComponents", {"query": " "}, "query is empty"),
        ("searchComponents", {"query": "x" * 2001}, "the limit is 2000"),
        ("searchComponents", {"query": "tabs", "platform": "compose", **WEB}, "harbor-web is react"),
        ("searchComponents", {"query": "tabs", "page": 2}, "there is no page 2"),
    ],
)
async def test_a_mistake_is_an_error_that_names_the_valid_values(agent, tool, arguments, message):
    assert message in await agent.text(tool, error=True, **arguments)


async def test_get_project_lists_the_projects_and_then_gives_ones_set_up(agent):
    assert [project["id"] for project in (await agent.data("getProject"))["projects"]] == [
        "harbor-web",
        "harbor-android",
        "harbor-ios",
    ]
    reply = await agent.text("getProject", project="harbor-web@1.4.0")
    assert "React, @harbor/react 1.4.0." in reply
    assert "@harbor/react/theme.css" in reply
    assert "8 components, 10 tokens, 2 icons, 4 guideline sections." in reply


async def test_the_theme_gives_expressions_with_their_modes(agent):
    assert "`var(--harbor-color-surface)`: #ffffff (light), #15171a (dark)" in await agent.text("getTheme", **WEB)
    tokens = (await agent.data("getTheme", query="error", mode="dark", project="harbor-android"))["tokens"]
    assert (tokens[0]["expression"], tokens[0]["values"]) == ("HarborTheme.colors.critical", {"dark": "#ff8078"})
    assert tokens[0]["import"] == "import com.example.harbor.HarborTheme"


async def test_icons_are_apart_from_components_and_only_real_ones_come_back(agent):
    assert (await agent.text("searchIcons", query="delete", **WEB)).startswith("- `<TrashIcon />`")
    absent = await agent.data("searchIcons", query="helicopter", **WEB)
    assert (absent["confident"], {icon["name"] for icon in absent["icons"]}) == (False, {"TrashIcon", "PlusIcon"})
    assert "TrashIcon" not in await agent.text("searchComponents", query="trash icon", limit=50)


async def test_shared_props_are_folded_and_a_long_reply_comes_in_pages(connect, project):
    style = "".join(f"/** Sets style number {n} {'of the box ' * 20}. */ s{n}?: string;\n" for n in range(90))
    names = [f"Part{n}" for n in range(12)]
    boxes = "".join(f"export const {name} = (p: StyleProps & {{ own: 1 }}) => <div />;\n" for name in names)
    async with connect(project({"boxes.tsx": f"interface StyleProps {{ {style} }}\n{boxes}"})) as agent:
        folded = await agent.text("getComponent", ids=["Part1"])
        assert "`own: 1` **required**" in folded
        assert "Shared props from StyleProps: s0, s1" in folded
        assert len(folded) < 500
        pages = [await agent.text("getComponent", ids=["Part1"], include=["props"], page=page) for page in (1, 2)]
    assert pages[0].endswith("repeat this call with page=2.")
    assert all(len(page) < MAX_REPLY_CHARACTERS for page in pages)
    assert "".join(pages).count("Sets style number") == 90


async def test_a_component_with_very_many_props_still_names_every_one(connect, project):
    flags = "".join(f"/** Turns on feature number {n}. */ withFeature{n}?: boolean;" for n in range(120))
    source = f"export const Grid = (p: {{ {flags} size?: 's' | 'm'; rows: string[]; __slot?: string }}) => <div />;"
    async with connect(project({"Grid.tsx": source})) as agent:
        reply = await agent.text("getComponent", ids=["Grid"])
    assert (len(reply) < 2500, reply.count("withFeature"), "__slot" in reply) == (True, 120, False)
    assert "- `rows: string[]` **required**" in reply
    assert '- `size: "s" | "m"`' in reply


async def test_check_code_names_the_line_and_the_fix(agent):
    code = 'import { Button } from "@harbor/react";\nexport const Go = () => <Button colour="critical" />;'
    [finding] = (await agent.data("checkCode", code=code, filename="Go.tsx"))["findings"]
    assert (finding["severity"], finding["rule"], finding["line"]) == ("error", "unknown-prop", 2)
    assert "`tone`" in finding["fix"]


async def test_an_example_that_fails_the_check_is_never_shown(connect, project):
    files = {
        "Chip.tsx": "export const Chip = (p: { label: string }) => <b />;",
        "Chip.md": '# Chip\n```tsx\n<Chip text="Old" />\n```\n## Now\n```tsx\n<Chip label="A current one" />\n```',
    }
    async with connect(project(files)) as agent:
        for include in ([], ["examples"]):
            reply = await agent.text("getComponent", ids=["Chip"], include=include)
            assert ("A current one" in reply, "Old" in reply) == (True, False)

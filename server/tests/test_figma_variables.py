import json
from dataclasses import replace

import pytest

from ds_indexer.config import load_config
from ds_indexer.errors import DsError
from ds_indexer.pipeline import build_index
from ds_indexer.tables.figma import FigmaConfig

pytestmark = pytest.mark.anyio

NO_FIGMA = "http://127.0.0.1:0/mcp"
TOOL = "mapFigmaVariables"


@pytest.fixture
async def agent(connect, harbor):
    settings = harbor.settings.model_copy(update={"toolsets": ("figma",), "figma": FigmaConfig(url=NO_FIGMA)})
    async with connect(replace(harbor, settings=settings)) as connected:
        yield connected


@pytest.mark.parametrize(
    ("framework", "token", "imported"),
    [
        ("react", "var(--harbor-color-critical)", "theme.css"),
        ("web", "var(--harbor-color-critical)", "theme.css"),
        ("compose", "HarborTheme.colors.critical", "import com.example.harbor.HarborTheme"),
        ("swiftui", "Color.harborCritical", "import Harbor"),
    ],
)
async def test_the_framework_picks_the_project_and_its_spelling(agent, framework, token, imported):
    reply = await agent.data(TOOL, variables={"Color/Critical": "#C22B2B"}, framework=framework)
    (mapped,) = reply["mapped"]
    assert imported in mapped.pop("import")
    assert mapped.items() >= {"figmaVariable": "Color/Critical", "token": token, "value": "#c22b2b"}.items()
    assert "note" not in mapped


async def test_the_codes_value_wins_and_the_reply_says_so(agent):
    arguments = {"variables": json.dumps({"Spacing/small": 10}), "project": "harbor-android"}
    (mapped,) = (await agent.data(TOOL, **arguments))["mapped"]
    assert (mapped["value"], mapped["figmaValue"]) == ("8dp", "10")
    assert "`HarborSpacing.small`: 8dp — Figma's value differs (10); the code's wins." in await agent.text(
        TOOL, **arguments
    )


async def test_an_unmapped_variable_keeps_its_raw_value_and_says_why(agent):
    arguments = {"variables": {"md": 6, "Ink": "#1b1d21"}, "framework": "web"}
    md, ink = (await agent.data(TOOL, **arguments))["unmapped"]
    assert (md["figmaVariable"], md["value"], md["reason"]) == ("md", "6", "ambiguous")
    assert md["candidates"] == ["var(--harbor-space-md)", "var(--harbor-radius-md)"]
    assert (ink["reason"], ink["sameValue"]) == ("unknown", ["var(--harbor-color-text)"])
    assert "Suggestion, by value only: `var(--harbor-color-text)`" in await agent.text(TOOL, **arguments)


async def test_a_suggestion_that_has_the_value_in_another_mode_says_so(agent):
    (token, *_) = (await agent.data("getTheme", query="--harbor-color-text", project="harbor-web"))["tokens"]
    reply = await agent.text(TOOL, variables={"Ink": token["values"]["dark"]}, framework="web")
    assert f"`{token['expression']}` (in dark)" in reply


async def test_a_stack_that_is_unclear_or_not_served_is_an_error(agent):
    assert "harbor-ios serves swiftui" in await agent.text(TOOL, error=True, variables={})
    refusal = await agent.text(TOOL, error=True, variables={}, project="harbor-ios", framework="web")
    assert 'serves framework="web": harbor-ios serves swiftui' in refusal


async def test_a_long_reply_comes_in_pages(agent):
    variables = {f"unknown/step {step}": step for step in range(1000)}
    first = await agent.text(TOOL, variables=variables, framework="web")
    assert len(first) < 16_000
    assert "page=2" in first


async def test_a_legacy_project_fills_in_with_its_own_import(write, connect):
    def package(folder, colors):
        return {
            f"{folder}/package.json": json.dumps({"name": f"@acme/{folder}", "main": "index.tsx"}),
            f"{folder}/index.tsx": f"export const Tag = () => <b />;\nexport const colors = {json.dumps(colors)};",
        }

    settings = f"""
        toolsets = ["figma"]
        projects = [{{ id = "new", path = "new" }}, {{ id = "old", path = "old" }}]
        figma = {{ url = "{NO_FIGMA}", legacy = "old", exclude = "Partner" }}
    """
    files = package("new", {"ink": "#111", "paper": "#fff"}) | package("old", {"ink": "#222", "neutral1": "#333"})
    config = load_config(write(files | {"ds-mcp.toml": settings}) / "ds-mcp.toml")
    build_index(config)
    async with connect(config) as agent:
        reply = await agent.data(TOOL, variables={"Ink": "#222", "Neutral1": "#333", "Partner/ink": "#111"})
        assert "it has no CSS variables" in await agent.text(TOOL, error=True, variables={}, framework="web")
    assert [(each["token"], each["import"], "legacy" in each) for each in reply["mapped"]] == [
        ("colors.ink", 'import { colors } from "@acme/new";', False),
        ("colors.neutral1", 'import { colors } from "@acme/old";', True),
    ]
    assert reply["unmapped"][0]["reason"] == "excluded"


def test_a_rename_whose_stars_do_not_pair_up_is_refused(project):
    with pytest.raises(DsError, match=r'figma\.rename: "Ink" = "\*"'):
        project({}, '[figma.rename]\nInk = "*"')

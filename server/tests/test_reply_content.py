"""What getComponent and getTheme choose to say of a library."""

import re

import pytest

pytestmark = pytest.mark.anyio

MANIFEST = '{"name": "acme", "main": "index.tsx", "peerDependencies": {"react": "*"}}'
BUTTON = "export const Button = () => <button />;"
TABS = """
/** @example <Tabs><Tab /></Tabs> */
export const Tabs = () => <div />;
/** @example <Tabs><Tab /></Tabs> */
export const Tab = () => <div />;
export const TabsPanel = () => <div />;
/** @deprecated */
export const TabStrip = () => <div />;
"""
PALETTE = "".join(f"--{hue}-{step}: #0000{step:02}; " for hue in ("white", "violet", "red") for step in range(15))
BRANDS = "".join(f"[data-brand={name}] {{ --color-text: #{name}{name}0 }}" for name in "abcdef")
THEME = f"""
:root {{ {PALETTE}
  --color-text-hover: #111; --color-text: #222; --color-link-text: #333; --color-surface-raised: #444;
  --color-surface: #555; --color-brand-500: #666; --color-brand: #777;
  /* @deprecated */
  --color-error: #999;
  --color-danger: #888;
}}
.dark {{ --color-text: #fff }}
{BRANDS}
"""
OLD = "/** @deprecated Use the variables. */ export const spacing = { s: '4px', m: '8px', l: '16px' };"


@pytest.fixture
def library(project):
    files = {
        "package.json": MANIFEST,
        "index.tsx": f'export * from "./tabs/all"; {BUTTON} {OLD}',
        "tabs/all.tsx": TABS,
        "theme.css": THEME,
    }
    return project(files)


async def test_a_component_names_its_family_and_an_example_is_given_once(connect, library):
    async with connect(library) as agent:
        reply = await agent.text("getComponent", ids=["Tabs", "Tab", "Button"])
    assert [line for line in reply.splitlines() if line.startswith(("Parts", "Related"))][:2] == [
        "Parts: TabsPanel.",
        "Related: Tab.",
    ]
    assert "Related" not in reply.partition("# Button")[2]
    assert reply.count("<Tabs><Tab /></Tabs>") == 1


async def test_the_summary_samples_the_colours_that_every_screen_needs(connect, library):
    async with connect(library) as agent:
        reply = await agent.text("getTheme")
    assert re.findall(r"var\(--([\w-]+)", reply) == ["color-text", "color-surface", "color-brand", "color-danger"]
    assert reply.count("Use the variables.") == 1


async def test_many_modes_are_cut_and_any_one_can_be_asked_for(connect, library):
    async with connect(library) as agent:
        every, last = [await agent.text("getTheme", query="--color-text", **mode) for mode in ({}, {"mode": "a"})]
    assert every.splitlines()[0].endswith("… 2 more")
    assert last.splitlines()[0] == "- `var(--color-text)`: #aa0 (a)"
    assert "- `var(--color-text-hover)`: #111" in last.splitlines()


async def test_a_modifier_that_several_views_declare_is_a_part_of_each(connect, project):
    view = """
        public struct NAME: View {
            public init() {}
            public var body: some View { EmptyView() }
            public func invalid(_ flag: Bool) -> NAME { self }
        }
    """
    config = project({f"{name}.swift": "import SwiftUI" + view.replace("NAME", name) for name in ("Field", "Area")})
    async with connect(config) as agent:
        replies = [await agent.text("getComponent", ids=[name]) for name in ("Field", "Area")]
    assert ["invalid" in reply for reply in replies] == [True, True]

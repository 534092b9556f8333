import pytest

from ds_indexer.config import load_config

pytestmark = pytest.mark.anyio

FILES = {
    "ds-mcp.toml": """
        [[projects]]
        id = "acme"
        version = "2"
        path = "v2"
        [[projects]]
        id = "acme"
        version = "3"
        path = "v3"
        default = true
        [[projects]]
        id = "acme-android"
        path = "android"
        """,
    "v2/package.json": '{"name": "@acme/ui", "version": "2.4.1", "main": "index.tsx"}',
    "v2/theme.css": ":root { --acme-brand: #00f; --acme-gap-sm: 4px; --acme-old: 1px }",
    "v2/index.tsx": """
        export const Button = (p: { kind?: 'plain' | 'loud'; size?: 'sm' | 'xl'; label?: string }) => <button />;
        export const Popup = (p: { open: boolean; title: string; onClose(): void }) => <dialog />;
        /** @deprecated Use Toast. */
        export const Flash = () => <output />;
        /** @deprecated No replacement; do not use Tag for this. */
        export const Marquee = () => <p />;
        export const Checkbox = (p: { label: string; value: string; onChange(): void }) => <input />;
        export const Tag = () => <b />;
        """,
    "v3/package.json": '{"name": "@acme/ui", "version": "3.0.0", "main": "index.tsx"}',
    "v3/theme.css": ":root { --acme-brand: #11f; --acme-space-sm: 4px }",
    "v3/index.tsx": """
        export const Button = (p: { tone?: 'plain' | 'loud'; size?: 'sm' | 'lg'; label: string; id: 1 }) => <button />;
        export const Dialog = (p: { open: boolean; title: string; onClose(): void }) => <div />;
        export const Toast = () => <div />;
        export const Chip = () => <i />;
        export const ColorPicker = (p: { label: string; value: string; onChange(): void }) => <canvas />;
        /** @deprecated Use Chip. */
        export const Tag = () => <b />;
        """,
    "android/Chip.kt": "package com.acme.kit\n@Composable fun Chip(label: String) {}",
    "apps/legacy/package.json": '{\n"version": "3.1.0",\n"dependencies": {\n"@acme/ui": "^2.1.0"\n}}',
}


@pytest.fixture
async def agent(connect, write):
    async with connect(load_config(write(FILES) / "ds-mcp.toml")) as connected:
        yield connected


async def test_an_id_means_its_default_version_and_search_covers_only_that(agent):
    for name, key in (("acme", "acme@3"), ("acme@2", "acme@2"), ("acme@2.4", "acme@2")):
        assert (await agent.data("getProject", project=name))["id"] == key
    assert "**acme@3** (default)" in await agent.text("getProject")
    assert "use one of: acme@3, acme@2" in await agent.text("getProject", project="acme@4", error=True)
    results = (await agent.data("searchComponents", query="dialog", platform="react"))["results"]
    assert {result["project"] for result in results} == {"acme@3"}
    assert "# Popup" in await agent.text("getComponent", ids=["acme@2:Popup"])


async def test_a_hint_picks_the_project_and_the_version(agent):
    for hint, key in (
        ('"@acme/ui": "^2.3.0"', "acme@2"),
        ("@acme/ui@3.0.0", "acme@3"),
        ("import { Button } from '@acme/ui';", "acme@3"),
        ("import { Marquee } from '@acme/ui';", "acme@2"),
        ("import com.acme.kit.Chip", "acme-android"),
        ("app\\src\\main\\Screen.kt", "acme-android"),
        ("v2/index.tsx", "acme@2"),
        ("apps/legacy/src/Login.tsx", "acme@2"),
        ("apps/new/src/Login.tsx", "acme@3"),
    ):
        assert (await agent.data("getProject", hint=hint))["id"] == key, hint
    assert (await agent.data("getProject", project="acme", hint="~2.0"))["id"] == "acme@2"
    assert "version 1.9.0 is not indexed" in await agent.text("getProject", hint="@acme/ui@1.9.0", error=True)
    assert "does not tell these apart" in await agent.text("getProject", hint="README", error=True)


async def test_two_versions_are_compared(agent):
    changes = await agent.data("getProject", project="acme", compare="2")
    assert changes["components"] == {
        "added": ["Chip", "ColorPicker"],
        "removed": ["Checkbox", "Marquee"],
        "renamed": {"Flash": "Toast", "Popup": "Dialog"},
        "deprecated": {"Tag": "Use Chip."},
        "changed": {},
    }
    assert changes["props"]["Button"]["renamed"] == {"kind": "tone"}
    assert changes["props"]["Button"]["changed"] == {
        "size": 'no longer takes "xl"; also takes "lg"',
        "label": "now required",
        "id": "new and required",
    }
    reply = await agent.text("getProject", compare="acme@2")
    assert reply.startswith("# From acme@2 to acme@3")
    assert "var(--acme-gap-sm) → var(--acme-space-sm)" in reply
    assert "var(--acme-brand) (was #00f, now #11f)" in reply
    assert "Removed: var(--acme-old)" in reply


async def test_a_named_version_is_never_overridden(agent):
    assert (await agent.data("getProject", project="acme@2", hint="src/Login.tsx"))["id"] == "acme@2"
    assert "`kind:" in await agent.text("getComponent", ids=["acme:Button"], project="acme@2")


async def test_no_other_version_stands_in_for_a_default_that_has_no_index(connect, write):
    async with connect(load_config(write(FILES | {"v3/index.tsx": ""}) / "ds-mcp.toml")) as agent:
        assert "acme@3 has no index" in await agent.text("getComponent", ids=["Button"], project="acme", error=True)
        assert "Popup" not in await agent.text("searchComponents", query="popup")

"""What completion refuses, and what it records."""

import pytest

from ds_indexer.config import load_config
from ds_indexer.pipeline import build_index

pytestmark = pytest.mark.anyio

LIBRARY = {
    "ui/package.json": '{"name": "@acme/ui", "main": "index.tsx"}',
    "ui/index.tsx": "const Inner = () => <i />;\nexport const Button = () => <Inner />;\n",
    ".gitignore": ".ds-mcp/\n",
}


def using(name):
    return f"import {{ {name} }} from '@acme/ui';\nexport const Screen = () => <{name} />;\n"


def configure(app, projects='id = "ui"\npath = "ui"'):
    for name, text in LIBRARY.items():
        app.write(name, text)
    file = app.write("ds-mcp.toml", f'toolsets = ["workflow"]\n[[projects]]\n{projects}\n')
    app.commit(".")
    return load_config(file)


async def begin(agent, **options):
    await agent.text("init")
    await agent.text("session", action="create", name="task", **options)


async def test_open_items_and_errors_refuse_until_they_are_settled(agent, app):
    app.plan("- [x] Lay out\n- [ ] Wire up\n")
    app.commit(app.write("Committed.tsx", app.bad))
    app.write("Untracked.tsx", f"\ufeff{app.bad}".replace("\n", "\r\n"))
    refusal = await agent.text("session", action="complete", error=True)
    for expected in ("- Wire up", "Committed.tsx:1", "Untracked.tsx:1", "`Button`"):
        assert expected in refusal
    app.plan("- [x] Lay out\n- [x] Wire up\n")
    app.write("Committed.tsx")
    app.write("Untracked.tsx")
    assert "2 using the design system: 0 errors" in await agent.text("session", action="complete")
    record = app.archived()["ds_mcp"]
    assert (record["checked_files"], record["forced"]) == (["Committed.tsx", "Untracked.tsx"], None)
    assert not (app.root / ".aidflow/sessions/task").exists()


async def test_force_records_all_that_it_overrode(agent, app):
    app.plan("- [ ] Wire up\n")
    app.write("Bad.tsx", app.bad)
    app.write("Latin.tsx", b"// caf\xe9")
    assert "forced past" in await agent.text("session", action="complete", force=True)
    forced = app.archived()["ds_mcp"]["forced"]
    assert forced["unchecked_items"] == ["Wire up"]
    assert forced["errors"][0].startswith("Bad.tsx:1")
    assert "not UTF-8" in forced["not_checked"][0]


async def test_a_warning_is_told_and_does_not_refuse(agent, app):
    app.write("Raw.tsx", app.good.replace("<Button>", "<Button style={{ color: '#c22b2b' }}>"))
    assert "--harbor-color-critical" in await agent.text("session", action="complete")


async def test_a_plan_that_cannot_be_read_refuses(agent, app):
    app.plan("- [ ] a".encode("utf-16"))
    assert "not UTF-8" in await agent.text("session", action="complete", error=True)


async def test_replies_stay_under_the_limit(agent, app):
    app.plan(f"- [ ] {'long ' * 200}\n" * 300)
    for number in range(40):
        app.write(f"{'deep/' * 50}{number}.tsx", app.bad)
        app.write(f"{'deep/' * 50}{number}.js", b"\xff")
    assert len(await agent.text("session", action="status")) < 16_000
    assert len(await agent.text("session", action="complete", error=True)) < 16_000
    forced = await agent.text("session", action="complete", force=True)
    assert len(forced) < 16_000
    assert "page=2" not in forced


async def test_each_file_is_checked_against_its_own_platform(app, connect, all_platforms):
    async with connect(all_platforms) as agent:
        await begin(agent)
        app.write("Web.tsx", app.bad)
        app.write("Screen.swift", 'import Harbor\nstruct S: View { var body: some View { HarborButon("a") } }\n')
        refusal = await agent.text("session", action="complete", project="harbor-web", error=True)
        assert "Web.tsx:1" in refusal
        assert "Screen.swift:2" in refusal
        assert "harbor-web" in await agent.text(
            "session", action="complete", project="harbor-wb", force=True, error=True
        )


async def test_code_of_a_platform_with_no_project_is_not_in_the_way(agent, app):
    app.write("Server.kt", "fun main() {}")
    assert "checkCode was run on no file" in await agent.text("session", action="complete")


async def test_with_no_index_the_tools_work_but_code_is_not_passed_as_checked(app, connect):
    async with connect(configure(app, 'id = "ui"\npath = "missing"')) as agent:
        await begin(agent)
        assert "No components or tokens could be looked up" in await agent.text("plan")
        app.write(".aidflow/guides/forms.md", "# Forms")
        assert "`forms`" in await agent.text("guide")
        app.write("Screen.tsx")
        assert "Could not be checked (1):\n- Screen.tsx" in await agent.text("session", action="complete", error=True)
        await agent.text("session", action="complete", force=True)
    assert app.archived()["ds_mcp"]["checked_files"] == []


async def test_a_project_that_failed_leaves_its_files_unchecked(app, connect):
    config = configure(app, 'id = "ui"\npath = "ui"\n[[projects]]\nid = "ios"\npath = "missing"\nplatform = "swiftui"')
    build_index(config)
    async with connect(config) as agent:
        await begin(agent)
        app.write("Screen.tsx", using("Button"))
        app.write("Screen.swift", "struct S {}")
        refusal = await agent.text("session", action="complete", error=True)
    assert "Could not be checked (1):\n- Screen.swift: ios has no index" in refusal


@pytest.mark.parametrize("place", ["", ".aidflow/worktrees/task/"])
async def test_a_screen_may_use_what_the_session_added_to_the_library(app, connect, place):
    config = configure(app)
    build_index(config)
    async with connect(config) as agent:
        await begin(agent, worktree=bool(place))
        app.write(f"{place}ui/index.tsx", LIBRARY["ui/index.tsx"] + "export const Chip = () => <b />;\n")
        app.write(f"{place}Screen.tsx", using("Invented"))
        assert "Invented" in await agent.text("session", action="complete", error=True)
        app.write(f"{place}Screen.tsx", using("Chip"))
        await agent.text("session", action="complete")


async def test_only_the_librarys_own_source_may_use_its_internals(app, connect):
    config = configure(app)
    build_index(config)
    async with connect(config) as agent:
        await begin(agent)
        app.write("ui/inner.test.tsx", using("Inner"))
        app.write("ui/invented.test.tsx", using("Invented"))
        app.write("Screen.tsx", using("Inner"))
        refusal = await agent.text("session", action="complete", error=True)
    assert [name in refusal for name in ("inner.test", "invented.test", "Screen.tsx")] == [False, True, True]


async def test_a_file_is_checked_against_the_version_that_its_app_depends_on(app, connect):
    app.write("next/package.json", LIBRARY["ui/package.json"])
    app.write("next/index.tsx", "export const Chip = () => <b />;\n")
    app.write("shop/package.json", '{"dependencies": {"@acme/ui": "^2.0.0"}}')
    config = configure(app, 'id = "ui"\npath = "ui"\nversion = 1\n[[projects]]\nid = "ui"\npath = "next"\nversion = 2')
    async with connect(config) as agent:
        await begin(agent)
        app.write("shop/Screen.tsx", using("Chip"))
        assert "1 using the design system: 0 errors" in await agent.text("session", action="complete")

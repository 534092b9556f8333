import anyio
import pytest

from ds_indexer.freshness import changed_projects
from ds_indexer.pipeline import build_index

pytestmark = pytest.mark.anyio

CHIP = "import { Tone } from '../shared/tone'; export const Chip = (p: { tone: Tone }) => <b />;"
TAG = "export const Tag = () => <b />;"


async def until(agent, expected, tool, **arguments):
    with anyio.fail_after(90):
        while expected not in (await agent.client.call_tool(tool, arguments)).content[0].text:
            await anyio.sleep(0.1)


async def test_two_windows_share_an_index_that_follows_the_files(connect, project, write):
    write({"shared/tone.ts": "export type Tone = 'calm';"})
    config = project({"Chip.tsx": CHIP})
    async with connect(config, watch=True) as first, connect(config, watch=True) as second:
        await until(first, '"calm"', "getComponent", ids=["Chip"])
        write({"ui/Tag.tsx": TAG})
        await until(first, "# Tag", "getComponent", ids=["Tag"])
        assert "# Tag" in await second.text("getComponent", ids=["Tag"])
        write({"shared/tone.ts": "export type Tone = 'loud';"})
        await until(second, '"loud"', "getComponent", ids=["Chip"])


def test_only_a_change_that_parsing_could_see_counts(project, write):
    config = project({"Tag.tsx": TAG, "logo.png": b"1", ".gitignore": "out"})
    assert changed_projects(config) == ["ui"]
    build_index(config)
    write({"ui/logo.png": b"22", "ui/out/Tag.js": TAG, "notes.md": ""})
    assert changed_projects(config) == []
    assert build_index(config, only=lambda: changed_projects(config)) == []
    (config.folder / "ui/Tag.tsx").unlink()
    assert changed_projects(config) == ["ui"]


async def test_a_running_server_follows_its_config(connect, project, write):
    write({"lab/Tag.tsx": TAG})
    config = project({"Tag.tsx": TAG})
    async with connect(config) as agent:
        project({}, '[[projects]]\nid = "lab"\npath = "lab"')
        assert "# Tag" in await agent.text("getComponent", ids=["lab:Tag"])
        config.file.write_text("[[projects")
        assert "# Tag" in await agent.text("getComponent", ids=["lab:Tag"])
        project({})
        assert 'there is no project "lab"' in await agent.text("getComponent", ids=["lab:Tag"], error=True)


async def test_over_stdio_too_a_store_that_is_down_is_named_and_recovered_from(
    connect, project, remote_store, chroma_server
):
    config = project({"Tag.tsx": TAG}, remote_store)
    build_index(config)
    chroma_server.stop()
    async with connect(config) as agent:
        try:
            assert f"the store at {chroma_server.url} is unavailable" in await agent.text("getProject", error=True)
        finally:
            chroma_server.start()
        assert "**Tag**" in await agent.text("searchComponents", query="tag")


async def test_a_mistyped_model_leaves_the_index_serving(connect, project):
    async with connect(project({"Tag.tsx": TAG})) as agent:
        await agent.text("getProject")
        project({"empty-model/notes.txt": ""}, '[embedding]\nmodel = "ui/empty-model"')
        for _ in range(2):
            assert "**Tag**" in await agent.text("searchComponents", query="tag")

import json

from ds_catalog.catalog import Catalog
from ds_indexer.config import load_config
from ds_indexer.freshness import changed_projects
from ds_indexer.pipeline import build_index

CHIP = "export function Chip(props: { label: string }) { return <span />; }"
CONNECTED = {
    "figma.config.json": '{"codeConnect": {"include": ["figma/**"]}}',
    "figma/Chip.figma.tsx": 'figma.connect(Chip, "https://figma.com/design/KEY?node-id=1-2");',
}


def connected(config):
    return Catalog(config).read(lambda snapshot: [each.component for each in snapshot.one(None).connections])


def test_an_index_of_format_1_opens_and_a_reindex_adds_the_connections(project, write):
    write({"package.json": "{}"})
    config = project({"Chip.tsx": CHIP})
    build_index(config)
    manifest = config.state / "index.json"
    stored = json.loads(manifest.read_text())
    assert "connections" not in stored["projects"]["ui"]["shards"]
    manifest.write_text(json.dumps(stored | {"format": 1}))
    assert (connected(config), changed_projects(config)) == ([], [])

    write(CONNECTED)
    assert changed_projects(config) == ["ui"]
    build_index(config)
    assert connected(config) == ["Chip"]
    write({"figma/Tag.figma.tsx": ""})
    assert changed_projects(config) == ["ui"]


def test_a_git_project_brings_its_connections_to_any_store(write, commit, any_store):
    root = write({f"origin/{name}": text for name, text in (CONNECTED | {"ui/Chip.tsx": CHIP}).items()})
    commit(root / "origin")
    write({"ds-mcp.toml": f'[[projects]]\nid = "ui"\ngit = "origin"\npath = "ui"\n{any_store}'})
    build_index(config := load_config(root / "ds-mcp.toml"))
    assert connected(config) == ["Chip"]

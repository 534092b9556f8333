import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import chromadb
import pytest

from ds_catalog.catalog import Catalog, open_catalog
from ds_catalog.search.results import search
from ds_indexer import currency
from ds_indexer.config import load_config
from ds_indexer.errors import DsError
from ds_indexer.pipeline import build_index
from ds_indexer.report import Changes
from ds_indexer.store import open_store
from ds_indexer.store.embedded import chroma_client


def component(name, doc="Shows some thing."):
    return f"/** {doc} */\nexport function {name}({{ label }}: {{ label: string }}) {{ return <p>{{label}}</p>; }}"


LIBRARY = {"Button.tsx": component("Button"), "Badge.tsx": component("Badge"), "Card.tsx": component("Card")}


def names(config, project="ui"):
    return Catalog(config).read(lambda index: sorted(index.one(project).by_name))


def first_hit(catalog, query):
    return catalog.read(lambda index: search(index, index.select(), query, None, 1)[0].hits[0].found.entry.component)


def shards_on_disk(config):
    if config.settings.store.url:
        names = (collection.name.rpartition(".")[2] for collection in open_store(config)._client.list_collections())
        return {name for name in names if len(name) == 32}
    return {folder.name for folder in (config.state / "chroma").iterdir()}


def published(config):
    return currency.published(open_store(config))


def test_only_added_and_changed_components_are_embedded_again(project, any_store):
    config = project(LIBRARY, any_store)
    ui = config.folder / "ui"
    assert build_index(config)[0].embedded == 3
    shards = shards_on_disk(config)
    [unchanged] = build_index(config)
    assert (unchanged.embedded, unchanged.changes, shards_on_disk(config)) == (0, Changes(), shards)

    (ui / "Button.tsx").write_text(component("Button", "Sends the whole form."))
    (ui / "Badge.tsx").unlink()
    (ui / "Card.tsx").rename(ui / "Panels.tsx")
    (ui / "Toast.tsx").write_text(component("Toast"))
    [report] = build_index(config)
    assert report.changes == Changes(added=("Toast",), changed=("Button",), removed=("Badge",))
    assert report.embedded == 2
    assert names(config) == ["Button", "Card", "Toast"]
    assert first_hit(Catalog(config), "Card").file == "Panels.tsx"
    assert shards_on_disk(config) == published(config).shards() != shards


def test_a_change_to_a_shared_type_reaches_the_components_that_use_it(project):
    config = project(
        {
            "tone.ts": "export type Tone = 'calm';",
            "Note.tsx": "import { Tone } from './tone'; export const Note = (p: { tone: Tone }) => <p />;",
        }
    )
    build_index(config)
    (config.folder / "ui/tone.ts").write_text("export type Tone = 'calm' | 'loud';")
    assert build_index(config)[0].changes.changed == ("Note",)
    assert first_hit(Catalog(config), "Note").signatures[0].params[0].values == ('"calm"', '"loud"')


def test_chroma_holds_the_vectors_descriptions_metadata_and_source_with_telemetry_off(harbor):
    shard = published(harbor).projects["harbor-web"].shards["components"]
    with chroma_client(harbor.state / "chroma" / shard.name) as client:
        assert client.get_settings().anonymized_telemetry is False
        row = client.get_collection("rows").get(
            where={"name": "Switch"}, include=["embeddings", "documents", "metadatas"]
        )
    assert len(row["embeddings"][0]) == 384
    assert "on or off" in row["documents"][0]
    assert 'role="switch"' in json.loads(row["metadatas"][0]["record"])["component"]["source"]
    assert (harbor.state / ".gitignore").read_text() == "*\n"


def test_the_chroma_settings_of_the_users_own_application_are_ignored(project, monkeypatch):
    monkeypatch.setenv("CHROMA_API_IMPL", "no.such.Implementation")
    assert chromadb.Settings().chroma_api_impl == "no.such.Implementation"
    assert build_index(project(LIBRARY))[0].counts["components"] == 3


def test_a_project_with_no_component_says_where_it_looked_and_keeps_its_index(examples):
    config = load_config(examples / "ds-mcp.toml")
    build_index(config)
    before = names(config, "harbor-ios")
    shutil.rmtree(examples / "ios/Sources")
    (examples / "web/src/index.ts").write_text("export { Button } from './Button';")
    failure = build_index(config)[2].failure
    assert f"no components in {examples / 'ios'}" in failure
    assert "SwiftUI source files for public views" in failure
    assert names(config, "harbor-ios") == before
    assert names(config, "harbor-web") == ["Button"]


KILLED_RUN = """
import os, sys
from pathlib import Path
from ds_indexer import config, pipeline
pipeline.build_index(config.load_config(Path(sys.argv[1])), gate=lambda *_: os._exit(9))
"""


def test_a_run_killed_before_it_publishes_loses_nothing_and_leaves_nothing_for_good(project, any_store, monkeypatch):
    monkeypatch.setattr("ds_indexer.store.lease.LEASE_SECONDS", 1)
    config = project(LIBRARY, any_store)
    build_index(config)
    (config.folder / "ui/Toast.tsx").write_text(component("Toast"))
    assert subprocess.run([sys.executable, "-c", KILLED_RUN, config.folder / "ds-mcp.toml"]).returncode == 9
    assert shards_on_disk(config) > published(config).shards()
    assert names(config) == ["Badge", "Button", "Card"]
    build_index(config)
    assert "Toast" in names(config)
    assert shards_on_disk(config) == published(config).shards()


def test_a_reader_sees_whole_generations_in_order_while_two_processes_write(project, any_store):
    config = project({"Pair.tsx": component("Left0") + component("Right0")}, any_store)
    build_index(config)
    catalog = Catalog(config)

    def write_generations():
        for number in (1, 2, 3):
            (config.folder / "ui/Pair.tsx").write_text(component(f"Left{number}") + component(f"Right{number}"))
            runs = [subprocess.Popen([sys.executable, "-m", "ds_cli", "index"], cwd=config.folder) for _ in range(2)]
            assert [run.wait() for run in runs] == [0, 0]

    def generation(index):
        found = sorted(hit.found.entry.component.name for hit in search(index, index.select(), "left", None, 5)[0].hits)
        assert found == [f"Left{found[0][-1]}", f"Right{found[0][-1]}"]
        return int(found[0][-1])

    seen = []
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write_generations)
        while not writer.done():
            seen.append(catalog.read(generation))
        writer.result()
    assert seen == sorted(seen)
    assert (seen[0], catalog.read(generation)) == (0, 3)
    assert shards_on_disk(config) == published(config).shards()


def test_a_question_that_loses_its_generation_halfway_is_asked_again(project, any_store):
    config = project(LIBRARY, any_store)
    build_index(config)
    asked = []

    def question(index):
        if not asked:
            (config.folder / "ui/Toast.tsx").write_text(component("Toast"))
            build_index(config)
        asked.append(index)
        return "Toast" in index.one("ui").by_name

    assert Catalog(config).read(question)
    assert len(asked) == 2


def test_a_query_never_meets_another_models_vectors(project):
    config = project(LIBRARY)
    build_index(config)
    changed = project({}, '[embedding]\nmodel = "multilingual"')
    with pytest.raises(DsError, match="built with another model"):
        first_hit(Catalog(changed), "press")
    assert first_hit(open_catalog(changed, lambda *_: None), "кнопка").name == "Button"
    assert published(changed).model.multilingual
    assert shards_on_disk(changed) == published(changed).shards()


def test_a_model_may_be_a_folder(project):
    from sentence_transformers import SentenceTransformer

    config = project(LIBRARY, '[embedding]\nmodel = "models/mini"')
    SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").save(str(config.folder / "models/mini"))
    assert first_hit(open_catalog(config, lambda *_: None), "submit the form with a click").name == "Button"


@pytest.mark.parametrize("damage", ["index.json", "chroma/*/chroma.sqlite3"])
def test_a_damaged_index_is_reported_and_the_next_run_repairs_it(project, damage):
    config = project(LIBRARY)
    build_index(config)
    for file in config.state.glob(damage):
        file.write_bytes(b"not what it was" * 100)
    with pytest.raises(DsError, match="the index is damaged"):
        names(config)
    build_index(config)
    assert first_hit(Catalog(config), "button").name == "Button"


def test_an_index_of_a_later_format_is_neither_read_nor_replaced(project):
    config = project(LIBRARY)
    config.state.mkdir()
    (config.state / "index.json").write_text('{"format": 99}')
    with pytest.raises(DsError, match="has format 99"):
        build_index(config)
    assert (config.state / "index.json").read_bytes() == b'{"format": 99}'


def test_python_files_in_the_working_directory_are_never_run(project, monkeypatch):
    config = project(LIBRARY)
    (config.folder / "msgspec.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(config.folder)
    assert build_index(config)[0].failure == ""
    assert not (config.folder / "ran").exists()


def test_two_configs_in_one_folder_have_an_index_each(project, write):
    first = project(LIBRARY)
    write({"lab/Toast.tsx": component("Toast"), "other.toml": '[[projects]]\nid = "ui"\npath = "lab"'})
    second = load_config(first.folder / "other.toml")
    build_index(first)
    build_index(second)
    assert (names(first), names(second)) == (["Badge", "Button", "Card"], ["Toast"])


def test_a_new_model_with_a_failed_project_says_that_nothing_was_published(project):
    config = project(LIBRARY)
    build_index(config)
    shutil.rmtree(config.folder / "ui")
    with pytest.raises(DsError, match=r"nothing was published.*ui: path: .* is not a folder"):
        build_index(project({}, '[embedding]\nmodel = "multilingual"'))
    assert first_hit(Catalog(config), "button").name == "Button"
    assert shards_on_disk(config) == published(config).shards()

"""The commands that answer do so from the sources as they are now, wherever that is safe."""

import json
import shutil

import pytest
from click.testing import CliRunner

from ds_cli.main import cli
from ds_indexer.state import writing

CHIP = "export function Chip(props: { label: string }) { return <span />; }"
TAG = CHIP.replace("Chip", "Tag")


@pytest.fixture
def folder(run, write):
    folder = write({"ds-mcp.toml": '[[projects]]\nid = "ui"\npath = "ui"', "ui/Chip.tsx": CHIP})
    run(folder, "index")
    return folder


@pytest.fixture
def names(run):
    return lambda *arguments: [json.loads(line)["name"] for line in run(*arguments).splitlines()]


def test_a_prop_that_was_just_added_passes_the_check(run, folder, write):
    write({"ui/Chip.tsx": CHIP.replace("label:", "text:"), "app/App.tsx": '<Chip text="New" />'})
    assert "0 errors" in run(folder, "check", "app")


def test_a_folder_with_no_config_is_read_again(names, write):
    folder = write({"Chip.tsx": CHIP})
    assert names(folder, "export", "--path", ".") == ["Chip"]
    write({"Tag.tsx": TAG})
    assert names(folder, "export", "--path", ".") == ["Chip", "Tag"]


def test_what_a_gate_refused_is_not_published_by_a_question(names, fail, folder, write):
    write({"ui/Chip.tsx": TAG, "cases.jsonl": '{"query": "chip", "relevant": ["Chip"]}'})
    assert "hit@5" in fail(folder, "index", "--gate", "cases.jsonl", "--min", "hit@5=1")
    assert names(folder, "export") == ["Chip"]


def test_another_run_is_not_waited_for(names, folder, write):
    write({"ui/Tag.tsx": TAG})
    with writing(folder / ".ds-mcp", lambda *_: None):
        assert names(folder, "export") == ["Chip"]


def test_without_its_sources_the_last_index_answers_and_says_so(folder):
    shutil.rmtree(folder / "ui")
    result = CliRunner().invoke(cli, ["export", "--config", str(folder / "ds-mcp.toml")])
    assert json.loads(result.stdout)["name"] == "Chip"
    assert "Answering from the last good index; ui: path" in result.stderr

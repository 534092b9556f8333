import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from ds_cli.main import cli
from ds_eval.figma_stand_in import stand_in
from ds_indexer.config import load_config
from ds_indexer.pipeline import build_index
from ds_server.access import create_token

CHIP = {"Chip.tsx": "/** A small label. */\nexport const Chip = () => <b />;"}


def problems(config):
    result = CliRunner().invoke(cli, ["doctor", "--json", "--config", str(config.file)], catch_exceptions=False)
    report = json.loads(result.stdout)
    found = [each for each in report["checks"] if each["status"] == "problem"]
    assert (result.exit_code, report["ok"]) == ((1, False) if found else (0, True))
    assert all(each["fix"] for each in found)
    return "\n".join(f"{each['subject']}: {each['message']} -> {each['fix']}" for each in found)


def test_a_sound_set_up_has_no_problem(harbor, run):
    assert problems(harbor) == ""
    assert "ok      project harbor-web: " in run(harbor.folder, "doctor")


def test_a_faulty_config_is_explained(project):
    config = project(CHIP)
    config.file.write_text('[[projects]]\nid = "ui"\npth = "ui"\n')
    assert 'unknown key "pth" -> did you mean "path"?' in problems(config)


def test_an_index_is_missing_then_sound_then_stale(project, any_store):
    config = project(CHIP, any_store)
    assert problems(config) == "index: there is none -> run `ds-mcp index`"
    build_index(config)
    assert problems(config) == ""
    (config.folder / "ui/Tag.tsx").write_text("export const Tag = () => <i />;")
    assert ("stale: its files" in problems(config)) == (not any_store)
    assert "stale: its settings" in problems(project({}, f'exclude = "Tag.tsx"\n{any_store}'))


def test_a_git_project_is_stale_once_its_ref_has_moved(write, commit):
    tables = '[[projects]]\nid = "{0}"\ngit = "origin"\nref = "{0}"\n'
    root = write({"origin/Chip.tsx": CHIP["Chip.tsx"], "ds-mcp.toml": tables.format("main") + tables.format("v1")})
    commit(root / "origin", ["tag", "-a", "v1", "-m", "One"])
    build_index(config := load_config(root / "ds-mcp.toml"))
    assert problems(config) == ""
    (root / "origin/Tag.tsx").write_text("export const Tag = () => <i />;")
    commit(root / "origin")
    assert [line.split(":")[:2] for line in problems(config).split("\n")] == [["project main", " stale"]]


def change_a_record(config):
    for file in config.state.glob("chroma/*/chroma.sqlite3"):
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE embedding_metadata SET string_value = replace(string_value, 'Chip', 'Chop')")


@pytest.mark.parametrize(
    "damage",
    [
        change_a_record,
        lambda config: (config.state / "index.json").write_text('{"format": 1, "mod'),
        lambda config: next(config.state.glob("chroma/*/chroma.sqlite3")).unlink(),
    ],
)
def test_a_damaged_index_is_rebuilt_and_all_else_is_kept(project, run, damage):
    config = project(CHIP)
    build_index(config)
    create_token(config, "ci", None)
    kept = [config.state / "usage.sqlite", config.folder / "ds-mcp.descriptions.toml"]
    for file in kept:
        file.write_text("# precious")
    before = {file: file.read_bytes() for file in (*kept, config.state / "tokens.json")}
    damage(config)
    assert "index: the index is damaged" in problems(config)
    run(config.folder, "index")
    assert "index" not in problems(config)
    assert "**Chip**" in run(config.folder, "search", "label")
    assert {file: file.read_bytes() for file in before} == before


def test_a_missing_model_is_explained_and_not_downloaded(project, tmp_path, http_server):
    hub = http_server(lambda _: (404, {}, ""))
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_ENDPOINT": hub.url}
    done = subprocess.run(
        [sys.executable, "-m", "ds_cli", "doctor"], cwd=project(CHIP).folder, env=environment, capture_output=True
    )
    assert b'problem model: "default" is neither a folder nor downloaded' in done.stdout
    assert not hub.requests


@pytest.mark.parametrize("model", ["models/absent/here", "absent"])
def test_a_model_that_is_nowhere_is_explained(project, model):
    assert "neither a folder nor downloaded" in problems(project(CHIP, f'[embedding]\nmodel = "{model}"'))


def test_a_store_that_does_not_answer_is_explained(project, http_server):
    server = http_server(lambda _: (503, {}, "down"))
    assert "start the Chroma server" in problems(project(CHIP, f'[store]\nurl = "{server.url}"'))


def entry(*arguments, key="mcpServers", **fields):
    return json.dumps({key: {"design": {"command": sys.executable, "args": ["-m", "ds_cli", *arguments]} | fields}})


@pytest.mark.parametrize(
    ("file", "text", "fault"),
    [
        (".mcp.json", entry("serve"), ""),
        (".cursor/mcp.json", entry("--config", "${workspaceFolder}/ds-mcp.toml", "serve"), ""),
        (".mcp.json", entry("serve", command="/gone/bin/ds-mcp"), "not a program"),
        (".mcp.json", entry(), "does not pass `serve`"),
        (".mcp.json", entry("serve", "--http"), "speaks on stdio"),
        (".mcp.json", entry("serve", "--confg", "x"), "No such option"),
        (".mcp.json", entry("serve", "--config", "old.toml"), "old.toml, which does not exist"),
        (".mcp.json", entry("serve", "--config", "${workspaceFolder}/ds-mcp.toml"), "Claude Code does not know"),
        (".mcp.json", entry(args="ds_cli serve"), "wrong shape"),
        (".mcp.json", '{"mcpServers": {"ds-mcp": {"url": "http://localhost:8765"}}}', "does not end in /mcp"),
        (".mcp.json", '{"mcpServers": {', "cannot be read"),
        (".vscode/mcp.json", entry("serve"), 'VS Code reads "servers"'),
        (".codex/config.toml", '[mcp_servers.ds-mcp]\ncommand = "/gone/ds-mcp"\nargs = ["serve"]', "not a program"),
    ],
)
def test_a_wrong_client_entry_is_explained(project, write, file, text, fault):
    write({file: text})
    _, *others = problems(project(CHIP)).split("\n")
    assert [fault in line for line in others] == [True] * bool(fault)


def test_the_entries_that_init_writes_are_sound(project, run):
    config = project(CHIP)
    run(config.folder, "init", *(f"--client={name}" for name in ("claude", "cursor", "vscode", "codex")))
    assert problems(config) == "index: there is none -> run `ds-mcp index`"


def with_toolset(project, name, table=""):
    config = project(CHIP, table)
    config.file.write_text(f'toolsets = ["{name}"]\n{config.file.read_text()}')
    return config


def test_figma_is_asked_for_its_tools_and_none_is_called(project):
    with stand_in() as figma:
        config = with_toolset(project, "figma", f'[figma]\nurl = "{figma.url}"')
        assert "figma: the server offers no get_design_context" in problems(config)
        figma.tools = {"get_code": "unused"}
        assert "figma" not in problems(config)
        figma.refusal = "The MCP server is only available if your active tab is a design file"
        assert "figma: Figma's active tab is not a design file -> open a design" in problems(config)
        assert not figma.calls


def test_a_figma_that_is_not_there_is_explained(project, http_server):
    server = http_server(lambda _: (404, {}, ""))
    found = problems(with_toolset(project, "figma", f'[figma]\nurl = "{server.url}/mcp"'))
    assert f"is not reachable at {server.url}/mcp -> open a design" in found


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ({"hello": "world"}, "held by a program that is not a Figma bridge -> Stop that program"),
        ({"ok": True, "role": "leader", "files": []}, "no plugin is connected -> run the Figma Agent Kit plugin"),
        ({"ok": True, "role": "leader", "files": [{"fileKey": "k", "fileName": "Checkout"}]}, ""),
    ],
)
def test_whoever_holds_the_plugins_port_is_named(project, http_server, monkeypatch, answer, fault):
    server = http_server(lambda _: (200, {}, json.dumps(answer)))
    monkeypatch.setenv("FIGMA_AGENT_MCP_PORT", str(server.server_port))
    _, *others = problems(with_toolset(project, "bridge")).split("\n")
    assert [fault in line for line in others] == [True] * bool(fault)

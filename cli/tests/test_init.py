import json
import tomllib

import pyjson5
import pytest

from ds_indexer.config import load_config
from ds_indexer.discovery import FoundLibrary
from ds_indexer.errors import DsError
from ds_indexer.starter_config import starter_config

CONFIG = {"ds-mcp.toml": '[[projects]]\nid = "ui"\npath = "."'}


def test_init_finds_a_library_of_each_platform_and_prints_every_clients_entry(run, examples):
    (examples / "ds-mcp.toml").unlink()
    output = run(examples, "init")
    config = load_config(examples / "ds-mcp.toml")
    assert {(p.id, p.platform) for p in config.settings.projects} == {
        ("web", "react"),
        ("android", "compose"),
        ("harbor", "swiftui"),
    }
    assert config.model == "default"
    assert all(title in output for title in ("Claude Code", "Cursor", "VS Code", "Codex"))
    assert not (examples / ".mcp.json").exists()


def test_every_commented_option_of_the_written_config_is_valid(run, write):
    root = write({"Chip.tsx": "export const Chip = () => <b />;"})
    run(root, "init")
    file = root / "ds-mcp.toml"
    lines = [
        line[2:] if line.split()[2:3] == ["="] and line[0] == "#" else line for line in file.read_text().split("\n")
    ]
    file.write_text("\n".join(lines))
    assert load_config(file).settings.projects[0].import_from == "@acme/ui"


def test_docs_in_another_language_choose_the_multilingual_model(run, write):
    root = write({"kit/Chip.tsx": "/** Показывает выбранный фильтр. */ export const Chip = () => <b />;"})
    run(root, "init", "--path", "kit")
    config = load_config(root / "ds-mcp.toml")
    assert (config.model, config.settings.projects[0].path) == ("multilingual", "kit")


def test_an_existing_config_is_kept_and_each_client_gets_its_own_file(run, write):
    root = write(CONFIG)
    run(root, "init", *(f"--client={name}" for name in ("claude", "cursor", "vscode", "codex")))
    assert (root / "ds-mcp.toml").read_text() == CONFIG["ds-mcp.toml"]
    entries = [
        json.loads((root / ".mcp.json").read_text())["mcpServers"],
        json.loads((root / ".cursor/mcp.json").read_text())["mcpServers"],
        json.loads((root / ".vscode/mcp.json").read_text())["servers"],
        tomllib.loads((root / ".codex/config.toml").read_text())["mcp_servers"],
    ]
    assert {servers["ds-mcp"]["args"][0] for servers in entries} == {"serve"}


@pytest.mark.parametrize(
    "before",
    [
        '// ours {\n{\n  "inputs": [{"id": "x"}],\n  "servers": {\n    "other": {"command": "x"}, // keep\n  },\n}',
        '{"servers": {}}',
        '{"inputs": []}',
        "{}",
    ],
)
def test_merging_keeps_the_other_servers_and_the_comments_and_happens_once(run, write, before):
    file = write(CONFIG | {".vscode/mcp.json": before}) / ".vscode/mcp.json"
    run(file.parent.parent, "init", "--client", "vscode")
    after = file.read_text()
    merged = pyjson5.loads(after)
    assert merged["servers"].pop("ds-mcp")["type"] == "stdio"
    assert merged == {"servers": {}} | pyjson5.loads(before)
    assert after.count("//") == before.count("//")
    run(file.parent.parent, "init", "--client", "vscode")
    assert file.read_text() == after


def test_codexs_settings_and_comments_stay(run, write):
    root = write(CONFIG | {".codex/config.toml": '# mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "y"\n'})
    run(root, "init", "--client", "codex")
    text = (root / ".codex/config.toml").read_text()
    assert text.startswith('# mine\nmodel = "x"')
    assert list(tomllib.loads(text)["mcp_servers"]) == ["other", "ds-mcp"]


def test_a_client_file_that_cannot_be_read_is_not_touched(run, write):
    root = write(CONFIG | {".mcp.json": '{"mcpServers": '})
    with pytest.raises(DsError, match="was not changed"):
        run(root, "init", "--client", "claude")
    assert (root / ".mcp.json").read_text() == '{"mcpServers": '


def test_a_feature_module_beside_the_library_is_not_a_project(run, write):
    manifest = '{"name": "%s", "main": "index.tsx", "peerDependencies": {"react": "*"}}'
    kit = "".join(f"export const Part{number} = () => <b />;" for number in range(10))
    files = {"kit/index.tsx": kit, "login/index.tsx": "export const LoginScreen = () => <b />;"}
    root = write(files | {f"{name}/package.json": manifest % name for name in ("kit", "login")})
    run(root, "init")
    assert [project.id for project in load_config(root / "ds-mcp.toml").settings.projects] == ["kit"]


def test_the_toolsets_line_of_a_starter_config_works_once_uncommented(tmp_path):
    text = starter_config([FoundLibrary("ui", ".", "react", 1, True, {"path": "."})])
    (tmp_path / "ds-mcp.toml").write_text(text.replace("# toolsets", "toolsets"))
    assert load_config(tmp_path / "ds-mcp.toml").settings.toolsets == ("figma",)

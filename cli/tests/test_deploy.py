"""The commands of the files in deploy/, run as plain processes."""

import json
import shlex
import shutil
from pathlib import Path

import httpx
import pytest
import yaml

CHECKOUT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())
CHIP = "export const Chip = () => <b />;"


def test_the_compose_services_index_and_serve(run, write, tmp_path, chroma_server, serve_http, monkeypatch):
    config = (CHECKOUT / "deploy/ds-mcp.toml").read_text()
    write({"indexer/config/ds-mcp.toml": config, "server/config/ds-mcp.toml": config})
    shutil.copytree(CHECKOUT / "examples", tmp_path / "indexer/examples")
    monkeypatch.setenv("CHROMA_URL", chroma_server.url)
    indexer, services = tmp_path / "indexer/config", COMPOSE["services"]
    [token] = run(indexer, "token", "create", "team", "--all-projects").splitlines()
    assert "harbor-web (react): 8 components" in run(indexer, *services["indexer"]["command"])
    # The last --host and --port win, which keeps the test on loopback.
    server = serve_http(tmp_path / "server/config", *services["server"]["command"][1:], "--host", "127.0.0.1")
    exec(services["server"]["healthcheck"]["test"][-1].replace("http://127.0.0.1:8765", server.url))

    def status():
        return httpx.get(f"{server.url}/status", headers={"authorization": f"Bearer {token}"})

    assert status().json()["projects"]["harbor-web"]["state"] == "idle"
    assert json.loads(run(indexer, "token", "list", "--json"))["tokens"][0]["name"] == "team"
    run(indexer, "token", "revoke", "team")
    assert status().status_code == 401


def test_compose_has_no_default_secret_and_does_not_publish_the_store():
    assert COMPOSE["services"]["server"]["environment"]["DS_MCP_WEBHOOK_SECRET"] == "${DS_MCP_WEBHOOK_SECRET:-}"
    assert "ports" not in COMPOSE["services"]["chroma"]


@pytest.mark.parametrize("file", ["github-actions.yml", "gitlab-ci.yml"])
def test_the_ci_gate_leaves_the_last_good_index_when_search_gets_worse(run, fail, project, write, remote_store, file):
    line = next(line for line in (CHECKOUT / "deploy" / file).read_text().splitlines() if "ds-mcp index" in line)
    command = shlex.split(line.partition("ds-mcp ")[2])
    folder = project({"Chip.tsx": CHIP}, remote_store).folder
    write({"ds-mcp.cases.jsonl": '{"query": "chip", "relevant": ["Chip"]}'})
    run(folder, *command)
    write({"ui/Chip.tsx": CHIP.replace("Chip", "Slider")})
    assert "not published: hit@5 is 0.0" in fail(folder, *command)
    assert json.loads(run(folder, "export"))["name"] == "Chip"

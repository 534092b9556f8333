import hashlib
import hmac
import json
from urllib.parse import urlencode

import httpx
import pytest
from filelock import FileLock

from ds_indexer.config import ProjectConfig, load_config
from ds_server.http.webhook import pushed_projects

SECRET = "open sesame"
PROJECTS = [
    ProjectConfig(id="kit", git="https://${TOKEN}@git.example.com/Acme/kit.git"),
    ProjectConfig(id="kit", version="2", git="ssh://git@git.example.com:2222/acme/kit", ref="release/2"),
    ProjectConfig(id="other", git="git@git.example.com:acme/kit-other.git", ref="main"),
    ProjectConfig(id="local", path="."),
]
GITHUB = {"x-github-event": "push"}


def github(url="https://git.example.com/acme/kit.git", ref="refs/heads/main", after="a" * 40):
    return json.dumps({"ref": ref, "after": after, "repository": {"clone_url": url, "default_branch": "main"}}).encode()


def gitlab(url, ref="refs/heads/main"):
    project = {"git_ssh_url": url, "default_branch": "main"}
    return json.dumps({"ref": ref, "after": "b" * 40, "project": project, "repository": {}}).encode()


@pytest.mark.parametrize(
    ("headers", "body", "keys"),
    [
        (GITHUB, github(), ["kit"]),
        (GITHUB, urlencode({"payload": github()}).encode(), ["kit"]),
        (GITHUB, github(ref="refs/heads/release/2"), ["kit@2"]),
        (GITHUB, github(ref="refs/heads/topic/main"), []),
        (GITHUB, github(after="0" * 40), []),
        (GITHUB, github("https://git.example.net/acme/kit.git"), []),
        ({"x-github-event": "ping"}, b"{}", []),
        ({"x-gitlab-event": "Push Hook"}, gitlab("git@git.example.com:acme/kit-other.git"), ["other"]),
    ],
)
def test_only_a_push_to_a_projects_own_repository_and_ref_counts(headers, body, keys):
    assert pushed_projects(headers, body, PROJECTS) == keys


def test_pushes_are_verified_answered_at_once_joined_and_their_result_shown(
    write, commit, serve_http, eventually, monkeypatch
):
    origin = write({"origin/Chip.tsx": "export const Chip = () => <b />;"}) / "origin"
    commit(origin)
    folder = write({"host/ds-mcp.toml": f'[[projects]]\nid = "kit"\ngit = "{origin.as_uri()}"\nref = "main"'}) / "host"
    monkeypatch.setenv("DS_MCP_WEBHOOK_SECRET", SECRET)
    server = serve_http(folder)

    def push(secret=SECRET):
        body = github(origin.as_uri())
        signature = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
        return httpx.post(f"{server.url}/webhook", content=body, headers=GITHUB | {"x-hub-signature-256": signature})

    def status():
        return httpx.get(f"{server.url}/status").json()["projects"]["kit"]

    assert (push("guess").status_code, status()["state"]) == (401, "idle")
    write({"origin/Tag.tsx": "export const Tag = () => <b />;"})
    second = commit(origin)
    with FileLock(load_config(folder / "ds-mcp.toml").state / "lock"):
        assert push().json() == {"queued": ["kit"]}
        eventually(lambda: status()["state"] == "indexing")
        assert {push().status_code for _ in range(5)} == {202}
    eventually(lambda: status()["state"] == "idle")
    assert (status()["commit"], status()["last_run"]["failure"]) == (second, "")
    assert server.log.read_text().count("kit: indexed") == 2

    write({"origin/Chip.tsx": "", "origin/Tag.tsx": ""})
    commit(origin)
    headers = {"x-gitlab-event": "Push Hook", "x-gitlab-token": SECRET}
    assert httpx.post(f"{server.url}/webhook", content=gitlab(origin.as_uri()), headers=headers).status_code == 202
    eventually(lambda: "no components" in status()["last_run"]["failure"])
    assert (status()["commit"], httpx.get(f"{server.url}/readyz").status_code) == (second, 200)


def test_with_no_secret_the_webhook_is_off(project, serve_http, monkeypatch):
    monkeypatch.setenv("DS_MCP_WEBHOOK_SECRET", "")
    server = serve_http(project({"Chip.tsx": "export const Chip = () => <b />;"}).folder, ready=False)
    headers = {"x-gitlab-event": "Push Hook", "x-gitlab-token": ""}
    assert httpx.post(f"{server.url}/webhook", content=gitlab("x"), headers=headers).status_code == 404


def test_a_repository_given_by_a_variable_is_matched(monkeypatch):
    monkeypatch.setenv("REPO", "https://ci:a/b@git.example.com/acme/kit.git")
    assert pushed_projects(GITHUB, github(), [ProjectConfig(id="kit", git="${REPO}")]) == ["kit"]

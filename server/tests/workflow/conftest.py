import json
import subprocess
from dataclasses import replace

import pytest

GOOD = "import { Button } from '@harbor/react';\nexport const Screen = () => <Button>Save</Button>;\n"
BAD = "import { Buton } from '@harbor/react';\nexport const Screen = () => <Buton>Save</Buton>;\n"


class App:
    """A repository with one commit, where an app is being built."""

    good, bad = GOOD, BAD

    def __init__(self, root):
        self.root = root

    def git(self, *arguments, cwd=None):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=cwd or self.root, text=True)

    def write(self, name, content=GOOD):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def commit(self, *paths, cwd=None):
        self.git("add", "--", *paths, cwd=cwd)
        self.git("commit", "-qm", "Change", cwd=cwd)

    def plan(self, text, session="task"):
        return self.write(f".aidflow/sessions/{session}/plan.md", text)

    def archived(self):
        (meta,) = self.root.glob(".aidflow/history/*/meta.json")
        return json.loads(meta.read_text())


@pytest.fixture
def app(tmp_path, monkeypatch):
    app = App(tmp_path / "my app")
    app.write("src/Home.tsx")
    app.git("init", "-qb", "main")
    app.commit(".")
    monkeypatch.chdir(app.root)
    monkeypatch.delenv("AIDFLOW_ROOT", raising=False)
    return app


@pytest.fixture
def all_platforms(harbor):
    return replace(harbor, settings=harbor.settings.model_copy(update={"toolsets": ("workflow",)}))


@pytest.fixture
def web(all_platforms):
    settings = all_platforms.settings
    return replace(all_platforms, settings=settings.model_copy(update={"projects": settings.projects[:1]}))


@pytest.fixture
async def fresh(app, connect, web):
    async with connect(web) as agent:
        yield agent


@pytest.fixture
async def agent(fresh):
    """With the session "task" begun."""
    await fresh.text("init")
    await fresh.text("session", action="create", name="task")
    return fresh

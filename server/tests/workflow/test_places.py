"""The project's folder, worktrees and services."""

import shutil
from dataclasses import replace

import pytest

pytestmark = pytest.mark.anyio


async def test_a_worktree_keeps_a_sessions_work_apart_and_outlives_it(agent, app):
    app.write(".aidflow/config.yaml", "worktree:\n  auto: true\n  branch_prefix: ui/\n")
    await agent.text("session", action="create", name="apart")
    app.write("Shared.tsx", app.bad)
    screen = app.write(".aidflow/worktrees/apart/Screen.tsx")
    app.commit(screen.name, cwd=screen.parent)
    await agent.text("session", action="complete", name="apart")
    assert app.archived()["changed_files"] == ["Screen.tsx"]
    assert app.git("branch", "--no-merged", "main", "--format=%(refname:short)") == "ui/apart\n"
    assert screen.exists()
    assert "worktrees" not in app.git("status", "--porcelain", "--untracked-files=all")


@pytest.mark.parametrize("is_merged", [False, True])
async def test_work_is_still_checked_after_its_worktree_was_removed(agent, app, is_merged):
    await agent.text("session", action="create", name="apart", worktree=True)
    screen = app.write(".aidflow/worktrees/apart/Screen.tsx", app.bad)
    app.commit(screen.name, cwd=screen.parent)
    app.git("worktree", "remove", screen.parent)
    if is_merged:
        app.git("merge", "apart")
        app.git("branch", "-d", "apart")
    assert "Screen.tsx:1" in await agent.text("session", action="complete", name="apart", error=True)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("path: ../outside", "must be in"),
        ("path: link/below", "must be in"),
        ("path: .git/hooks", "not in .git"),
        ("branch_prefix: --force ", "not a valid branch name"),
        ("branch_prefix: main/", "main"),
    ],
)
async def test_a_worktree_that_cannot_be_made_refuses_the_session(agent, app, setting, cause):
    (app.root / "link").symlink_to(app.root.parent)
    app.write(".aidflow/config.yaml", f"worktree:\n  {setting}\n")
    assert cause in await agent.text("session", action="create", name="apart", worktree=True, error=True)
    assert not [*app.root.parent.rglob("apart")]


async def test_a_worktree_needs_a_repository_with_a_commit(agent, app):
    shutil.rmtree(app.root / ".git")
    assert "not in a git" in await agent.text("session", action="create", name="a", worktree=True, error=True)
    app.git("init", "-q")
    assert "no commit yet" in await agent.text("session", action="create", name="a", worktree=True, error=True)


@pytest.mark.parametrize("worktrees", [".aidflow/worktrees", "trees"])
async def test_a_server_started_in_a_worktree_finds_its_session(agent, app, connect, web, monkeypatch, worktrees):
    app.write(".aidflow/config.yaml", f"worktree:\n  path: {worktrees}\n")
    app.commit(".aidflow")
    await agent.text("session", action="create", name="apart", worktree=True)
    monkeypatch.chdir(app.root / worktrees / "apart/src")
    async with connect(web) as inside:
        assert (await inside.data("session", action="status"))["folder"] == str(app.root / ".aidflow/sessions/apart")
    assert len((await agent.data("session", action="list"))["sessions"]) == 2


@pytest.mark.parametrize(
    ("start", "config_in", "variable", "root"),
    [
        ("src", "../elsewhere", None, "."),
        ("apps/web/src", "apps/web", None, "apps/web"),
        ("src", ".", "apps/web", "apps/web"),
        ("../home", "apps/web", None, "apps/web"),
        ("../plain", "apps/web", None, "../plain"),
    ],
)
async def test_where_init_puts_the_folder(app, connect, web, monkeypatch, start, config_in, variable, root):
    for folder in (start, config_in, root):
        (app.root / folder).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(app.root / start)
    monkeypatch.setenv("HOME", str(app.root.parent / "home"))
    monkeypatch.setenv("AIDFLOW_ROOT", str(app.root / variable) if variable else "")
    async with connect(replace(web, folder=(app.root / config_in).resolve())) as agent:
        await agent.text("init")
    assert [*app.root.parent.rglob(".aidflow")] == [(app.root / root / ".aidflow").resolve()]


async def test_a_root_that_is_no_folder_is_named(fresh, app, monkeypatch):
    monkeypatch.setenv("AIDFLOW_ROOT", str(app.root / "missing"))
    assert "AIDFLOW_ROOT" in await fresh.text("init", error=True)


async def test_a_selected_service_holds_the_session_and_a_new_conversation_finds_it(fresh, app, connect, web):
    for service in ("shop", "a/web", "b/web", "a/b/c/too-deep", "node_modules/x"):
        app.write(f"{service}/.aidflow/guides/own.md", f"Of {service}")
    assert [each["name"] for each in (await fresh.data("select_service"))["services"]] == ["a/web", "b/web", "shop"]
    assert "select_service" in await fresh.text("session", action="create", name="task", error=True)
    assert 'did you mean "shop"' in await fresh.text("select_service", action="select", service="shp", error=True)
    await fresh.text("select_service", action="select", service="shop")
    await fresh.text("session", action="create", name="task")
    await fresh.text("select_service", action="select", service="b/web", session="task")
    assert "Of b/web" in await fresh.text("guide", action="read", topic="own")
    assert (await fresh.data("select_service", action="status"))["bindings"] == {"task": "b/web"}
    async with connect(web) as later:
        assert (await later.data("session", action="status"))["folder"] == str(app.root / "shop/.aidflow/sessions/task")


async def test_services_are_looked_for_only_inside_the_project(agent, app):
    app.write("shop/.aidflow/config.yaml", "")
    assert (await agent.data("select_service", workspacePath="shop"))["selected"] == "shop"
    assert "must be a folder in" in await agent.text("select_service", workspacePath="..", error=True)

"""init, and the life of a session."""

import json
from datetime import date

import anyio
import pytest

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        *(("session", {"action": each, "name": "task"}) for each in ("create", "list", "status", "complete")),
        *(("plan", {"action": each}) for each in ("create", "get")),
        ("guide", {}),
        ("guide", {"action": "read", "topic": "a"}),
        ("select_service", {}),
    ],
)
async def test_nothing_works_before_init(fresh, app, tool, arguments):
    assert "call init first" in await fresh.text(tool, error=True, **arguments)
    assert not (app.root / ".aidflow").exists()


async def test_init_with_force_restores_what_is_missing_and_keeps_the_rest(agent, app):
    assert "already set up" in await agent.text("init", error=True)
    own = {".aidflow/config.yaml": "worktree:\n  auto: true\n", ".aidflow/guides/a.md": "A", ".aidflow/README.md": "B"}
    for name, text in own.items():
        app.write(name, text)
    (app.root / ".aidflow/history").rmdir()
    assert "Created: history." in await agent.text("init", force=True)
    assert {name: (app.root / name).read_text() for name in own} == own
    assert (await agent.data("session", action="status"))["name"] == "task"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: [", "not valid YAML"),
        ("version: 2", "version"),
        ("worktree:\n  auto: maybe", "worktree.auto"),
        ("- " * 5000, "YAML"),
    ],
    ids=range(4),
)
async def test_a_bad_config_is_named_and_force_sets_it_aside(agent, app, text, cause):
    app.write(".aidflow/config.yaml", text)
    assert cause in await agent.text("session", action="create", name="other", error=True)
    await agent.text("init", force=True)
    assert (app.root / ".aidflow/config.yaml.old").read_text() == text
    await agent.text("session", action="create", name="other")


async def test_one_call_recovers_progress_changed_files_and_the_next_item(agent, app):
    app.plan("\ufeff- [X] Lay out\r\n* [ ] Wire up 저장\r\n1. [ ] Test\r\n- [ ] {a step}\r\n")
    app.write("src/New.tsx")
    for action in ("list", "status"):
        text = await agent.text("session", action=action)
        for expected in ("1/4 done", "Next item: Wire up 저장\n", "`src/New.tsx` (added)", "on lines: 4"):
            assert expected in text


async def test_with_several_sessions_a_call_must_name_one(agent):
    assert "shares its working tree with `task`" in await agent.text("session", action="create", name="other")
    assert "other, task" in await agent.text("session", action="complete", error=True)
    assert 'did you mean "task"' in await agent.text("session", action="status", name="tusk", error=True)
    assert [each["name"] for each in (await agent.data("session", action="list"))["sessions"]] == ["other", "task"]


async def test_names_that_differ_only_by_case_are_one_session(agent):
    assert "already exists" in await agent.text("session", action="create", name="TASK", error=True)
    assert (await agent.data("session", action="status", name="Task"))["name"] == "task"


@pytest.mark.parametrize("name", ["../escape", "../sessions/task", "--detach", "a;touch b"])
async def test_no_name_becomes_a_path_or_an_option(agent, app, name):
    before = sorted(app.root.parent.rglob("*"))
    for action in ("create", "status", "complete"):
        await agent.text("session", action=action, name=name, worktree=True, force=True, error=True)
    await agent.text("plan", session=name, error=True)
    assert sorted(app.root.parent.rglob("*")) == before


async def test_archives_of_one_name_and_day_do_not_collide(agent, app):
    app.write(".aidflow/config.yaml", "\ufeffsession:\r\n  date_format: YYYYMMDD\r\nworktree:\r\n")
    for name in ("Task", "task", "last"):
        await agent.text("session", action="complete")
        await agent.text("session", action="create", name=name)
    day = f"{date.today():%Y%m%d}"
    archives = {path.name for path in (app.root / ".aidflow/history").iterdir()}
    assert archives == {f"{day}_task", f"{day}_Task-2", f"{day}_task-3"}


@pytest.mark.parametrize("damage", ["{", "[]", '{"created_at": "soon"}', "[" * 100_000, b"\xff"], ids=range(5))
async def test_a_damaged_session_costs_only_itself(agent, app, damage):
    kept = app.write(".aidflow/sessions/broken/meta.json", damage).read_bytes()
    listed = await agent.data("session", action="list")
    assert [[each["name"] for each in listed[kind]] for kind in ("sessions", "damaged")] == [["task"], ["broken"]]
    assert (await agent.data("session", action="status"))["name"] == "task"
    assert "meta.json" in await agent.text("session", action="complete", name="broken", error=True)
    await agent.text("session", action="complete", name="broken", force=True)
    assert [meta.read_bytes() for meta in app.root.glob(".aidflow/history/*/meta.json")] == [kept]


@pytest.mark.parametrize(
    "link",
    ["history", "sessions", "config.yaml", ".lock/.gitignore", "sessions/task/plan.md", "sessions/task/.meta.json.new"],
)
async def test_no_symlink_is_written_or_read_through(agent, app, link):
    outside = app.write("../outside/kept.md", "- [x] private")
    path = app.root / ".aidflow" / link
    target = outside.parent if path.is_dir() else outside
    if path.exists():
        path.rename(app.root / "moved")
    path.symlink_to(target)
    assert "symlink" in await agent.text("session", action="complete", error=True)
    assert [file.read_text() for file in outside.parent.iterdir()] == ["- [x] private"]


async def test_of_calls_at_once_only_one_creates_or_completes_a_session(agent, app):
    async def call(action, results):
        results.append((await agent.client.call_tool("session", {"action": action, "name": "same"})).is_error)

    for action in ("create", "complete"):
        results = []
        async with anyio.create_task_group() as calls:
            for _ in range(4):
                calls.start_soon(call, action, results)
        assert sorted(results) == [False, True, True, True]
    assert app.archived()["status"] == "completed"


async def test_a_folder_that_aidflow_wrote_opens_and_keeps_its_keys(app, fresh, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z")
        app.git("commit", "--amend", "--no-edit")
    meta = {"name": "feature/login", "created_at": "2021-03-04T05:06:07.089Z", "status": "active", "ticket": {"id": 7}}
    app.write(".aidflow/config.yaml", 'version: 1\nguides:\n  path: ".aidflow/guides"\nteam: web\n')
    app.write(".aidflow/sessions/feature/login/meta.json", json.dumps(meta))
    app.plan("- [x] Item 1: the form\n", "feature/login")
    app.commit(app.write("src/Login.tsx"))
    app.write("src/Help.tsx")
    await fresh.text("session", action="complete", name="feature/login")
    archived = app.archived()
    assert archived.items() >= (meta | {"status": "completed"}).items()
    assert archived["changed_files"] == ["src/Help.tsx", "src/Login.tsx"]

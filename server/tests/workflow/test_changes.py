"""Which files count as a session's."""

import os
import shutil

import pytest

pytestmark = pytest.mark.anyio


async def begin(agent, **options):
    await agent.text("init")
    await agent.text("session", action="create", name="task", **options)


async def changed(agent):
    status = await agent.data("session", action="status", name="task")
    assert status["problems"] == []
    return {each["path"]: each["kind"] for each in status["changed_files"]}


async def test_committed_staged_and_untracked_files_count_and_ignored_ones_do_not(fresh, app):
    app.commit(app.write(".gitignore", "dist/\n"), app.write("Old.tsx"), app.write("Undone.tsx"))
    await begin(fresh)
    app.commit(app.write("src/결제 화면.tsx"), app.write("Undone.tsx", "1"))
    app.git("mv", "Old.tsx", "Renamed.tsx")
    for name in ("-n.tsx", "dist/out.js", "node_modules/a/index.js", "Undone.tsx"):
        app.write(name)
    app.write("src/Home.tsx", "1")
    assert await changed(fresh) == {
        "-n.tsx": "added",
        "Old.tsx": "deleted",
        "Renamed.tsx": "added",
        "src/Home.tsx": "modified",
        "src/결제 화면.tsx": "added",
    }


async def test_what_was_dirty_before_counts_only_if_it_changes_again(fresh, app):
    for name in ("src/Home.tsx", "Draft.tsx", "Edited.tsx", "Removed.tsx"):
        app.write(name, app.bad)
    await begin(fresh)
    app.commit("Draft.tsx")
    app.write("Edited.tsx")
    (app.root / "Removed.tsx").unlink()
    assert await changed(fresh) == {"Edited.tsx": "modified", "Removed.tsx": "deleted"}
    await fresh.text("session", action="complete")


@pytest.mark.parametrize("bringing", [["rebase", "upstream"], ["merge", "--no-edit", "upstream"]])
async def test_what_others_committed_does_not_count(agent, app, bringing):
    theirs = app.root.parent / "theirs"
    app.git("clone", "-q", ".", theirs)
    app.commit(app.write("../theirs/Theirs.tsx", app.bad).name, cwd=theirs)
    app.commit(app.write("Mine.tsx"))
    app.git("fetch", "-q", theirs, "main:upstream")
    app.git(*bringing)
    assert await changed(agent) == {"Mine.tsx": "added"}


async def test_switching_to_an_older_branch_changes_nothing(fresh, app):
    app.git("switch", "-qc", "older")
    app.commit(app.write("Older.tsx"))
    app.git("switch", "-q", "main")
    await begin(fresh)
    app.git("switch", "-q", "older")
    assert await changed(fresh) == {}


async def test_work_left_on_another_branch_is_checked_there(agent, app):
    app.git("switch", "-qc", "side")
    app.commit(app.write("Side.tsx", app.bad))
    app.git("switch", "-q", "main")
    assert "`Side.tsx` (added on the branch `side`)" in await agent.text("session", action="status")
    assert "Side.tsx:1" in await agent.text("session", action="complete", error=True)


async def test_without_a_reflog_every_commit_since_counts(agent, app):
    app.commit(app.write("New.tsx"))
    shutil.rmtree(app.root / ".git/logs")
    assert await changed(agent) == {"New.tsx": "added"}


@pytest.mark.parametrize("start", ["{", '{"commit": "--output=x"}', '{"commit": "abcdef1234567"}'])
async def test_a_damaged_record_of_the_start_loses_no_change(agent, app, start):
    app.write(".aidflow/sessions/task/start.json", start)
    app.commit(app.write("New.tsx"))
    assert await changed(agent) == {"New.tsx": "added"}


@pytest.mark.parametrize("git_from", ["never", "the start", "midway"])
async def test_a_folder_with_no_repository_or_no_commit(fresh, app, git_from):
    shutil.rmtree(app.root / ".git")
    app.write("Untouched.tsx", app.bad)
    if git_from == "the start":
        app.git("init", "-q")
    await begin(fresh)
    app.write("New.tsx", app.bad)
    (app.root / "src/Home.tsx").unlink()
    if git_from != "never":
        app.git("init", "-q")
        app.commit(".")
    assert await changed(fresh) == {"New.tsx": "added", "src/Home.tsx": "deleted"}
    assert "New.tsx:1" in await fresh.text("session", action="complete", error=True)


async def test_a_project_that_its_repository_ignores_is_watched_without_git(app, connect, web, monkeypatch):
    app.write(".gitignore", "/play/\n")
    monkeypatch.setenv("AIDFLOW_ROOT", str(app.write("play/app/Old.tsx").parent))
    async with connect(web) as agent:
        await begin(agent)
        app.write("play/app/New.tsx")
        assert await changed(agent) == {"New.tsx": "added"}


async def test_a_name_that_is_not_utf8_is_checked_and_archived(agent, app):
    name = os.fsdecode(b"caf\xe9.tsx")
    app.write(name, app.bad)
    assert "caf?.tsx" in await agent.text("session", action="list")
    assert "caf?.tsx:1" in await agent.text("session", action="complete", force=True)
    assert app.archived()["changed_files"] == [name]


async def test_a_repository_inside_is_not_passed_as_checked(agent, app):
    app.git("init", "-q", app.write("vendor/ui/Screen.tsx", app.bad).parent)
    assert "vendor/ui: it is a repository of its own" in await agent.text("session", action="complete")


async def test_when_git_fails_status_says_so_and_completion_is_refused(agent, app):
    app.write(".git/HEAD", "nonsense")
    assert "changed files cannot be listed" in await agent.text("session", action="status")
    assert "changed files cannot be listed" in await agent.text("session", action="complete", error=True)

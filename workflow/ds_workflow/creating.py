"""Begins a session, with a git worktree if it is to have one."""

import os
from pathlib import Path
from typing import Any

from ds_indexer.errors import DsError
from ds_indexer.state import replace_file
from ds_workflow.checkout import checkout_of
from ds_workflow.files import json_bytes
from ds_workflow.names import caseless, new_name
from ds_workflow.sessions import META, Session, Worktree, open_session, sessions_in, sound, timestamp
from ds_workflow.settings import WorktreeSettings
from ds_workflow.start import START, take_start
from ds_workflow.workspace import Workspace


def create_session(workspace: Workspace, name: str | None, with_worktree: bool | None) -> Session:
    name, settings = new_name(name), workspace.settings().worktree
    with workspace.locked():
        for other in sessions_in(workspace):
            if caseless(other.name.partition("/")[0]) == caseless(name):
                raise DsError(f'the session "{other.name}" already exists; resume it, or choose another name')
        folder = workspace.path("sessions", name)
        if link := next(filter(Path.is_symlink, folder.glob("*")), None):
            raise DsError(f"{link} is a symlink; remove it")
        meta: dict[str, Any] = {"name": name, "created_at": timestamp(), "status": "active"}
        place = workspace.root
        if settings.auto if with_worktree is None else with_worktree:
            worktree = _add_worktree(workspace.root, name, settings)
            meta["worktree"], place = worktree.model_dump(), Path(worktree.path)
        start = take_start(place)
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(folder / START, json_bytes(start.model_dump()))
        # Written last: a folder without it is not yet a session.
        replace_file(folder / META, json_bytes(meta))
        return sound(open_session(workspace, name, folder))


def _add_worktree(root: Path, name: str, settings: WorktreeSettings) -> Worktree:
    """A failure refuses the session: work that was to be kept apart must not go on in the shared checkout."""
    try:
        checkout = checkout_of(root)
        if checkout is None or not checkout.commit():
            raise DsError("the repository has no commit yet" if checkout else f"{root} is not in a git repository")
        parent = Path(os.path.realpath(root / settings.path))
        if not parent.is_relative_to(root) or ".git" in map(caseless, parent.relative_to(root).parts):
            raise DsError(f"worktree.path in config.yaml leads to {parent}; it must be in {root}, and not in .git")
        if os.path.lexists(parent / name):
            raise DsError(f"{parent / name} already exists")
        is_new = not parent.exists()
        checkout.add_worktree(parent / name, settings.branch_prefix + name)
    except DsError as error:
        raise DsError(
            f"no session was created, as its worktree could not be: {error}. worktree=false needs none"
        ) from None
    if is_new:
        (parent / ".gitignore").write_text("*\n")
    return Worktree(path=str(parent / name), branch=settings.branch_prefix + name)

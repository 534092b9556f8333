"""Finds the project's folder from wherever the client started the server."""

import os
from contextlib import suppress
from pathlib import Path

from ds_indexer.errors import DsError
from ds_parsers.walk import repository_of
from ds_workflow.checkout import Checkout
from ds_workflow.sessions import Session, sessions_in
from ds_workflow.workspace import FOLDER, Workspace


def find_root(here: Path, config_folder: Path) -> Path:
    """The first of:

    1. AIDFLOW_ROOT.
    2. In a session's worktree, the folder that the session belongs to.
    3. The nearest folder with .aidflow, from here up to the repository's top, or else to the config's folder.
    4. The config's folder, if that is on the same way up.
    5. The repository's top, or else here. A client that starts in the home folder or in / means the config's folder.
    """
    if given := os.environ.get("AIDFLOW_ROOT"):
        if not (root := Path(given).expanduser().resolve()).is_dir():
            raise DsError(f"AIDFLOW_ROOT is {given}, which is not a folder")
        return root
    top = repository_of(here)
    if top and (top / ".git").is_file() and (owner := _owner(here, top)):
        return owner
    way_up = _way_up(here, top or (config_folder if here.is_relative_to(config_folder) else here))
    if found := next((folder for folder in way_up if Workspace(folder).exists), None):
        return found
    is_no_project = way_up[-1] in (Path.home(), Path(here.anchor))
    return config_folder if config_folder in way_up or is_no_project else way_up[-1]


def works_in(session: Session, folder: Path) -> bool:
    return bool(
        session.worktree and session.worktree.path and folder.is_relative_to(Path(session.worktree.path).resolve())
    )


def _owner(here: Path, worktree: Path) -> Path | None:
    """A worktree has its own copy of a committed .aidflow, which is not where its session is."""
    if holder := next((folder for folder in worktree.parents if folder.name == FOLDER), None):
        return holder.parent
    with suppress(DsError):  # The call that needs git reports its fault.
        others = [other for other in Checkout(worktree).worktrees() if other != worktree]
        twins = [folder for other in others for folder in _way_up(other / here.relative_to(worktree), other)]
        for folder in (*twins, *worktree.parents):
            if any(isinstance(each, Session) and works_in(each, here) for each in sessions_in(Workspace(folder))):
                return folder
    return None


def _way_up(start: Path, end: Path) -> list[Path]:
    return [folder for folder in (start, *start.parents) if folder.is_relative_to(end)]

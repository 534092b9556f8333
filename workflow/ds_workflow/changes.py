"""The files that a session changed: committed or not, and without what was dirty before it or pulled in since."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ds_workflow.checkout import Checkout, checkout_of
from ds_workflow.files import reporting_os_errors
from ds_workflow.sessions import Session, Worktree
from ds_workflow.start import Start, digest, is_inside, plain_files, read_start, work_among

Kind = Literal["added", "modified", "deleted"]
_KINDS: dict[str, Kind] = {"A": "added", "D": "deleted"}


@dataclass(frozen=True, slots=True)
class Change:
    path: str
    kind: Kind
    branch: str = ""
    """The branch that has the change, when that is not the one checked out."""


@dataclass(frozen=True, slots=True)
class Changes:
    folder: Path
    """What the paths start from."""
    files: list[Change]
    home: Path
    """The checkout that holds .aidflow, which is not `folder` for a session with a worktree."""


def changes_of(session: Session) -> Changes:
    root, start = session.workspace.root, read_start(session.folder)
    with reporting_os_errors():
        checkout = checkout_of(root)
        if checkout is None:
            return Changes(root, _without_git(session, start), root)
        if start and start.commit and not checkout.commit(start.commit):
            start = None  # It was made in another clone, or has been pruned.
        if (worktree := session.worktree) is None:
            files = _in_checkout(session, start, checkout, follows_reflog=True)
        elif own := _find_worktree(worktree, checkout):
            return Changes(own, _in_checkout(session, start, Checkout(own), follows_reflog=True), checkout.top)
        elif tip := checkout.commit(f"refs/heads/{worktree.branch}"):
            files = _on_branch(checkout, _base(session, start, checkout, tip), worktree.branch)
        else:
            # The worktree and its branch are gone, so whatever is left of the work was merged into this checkout.
            files = _in_checkout(session, start, checkout, follows_reflog=False)
        return Changes(checkout.top, files, checkout.top)


def _find_worktree(worktree: Worktree, checkout: Checkout) -> Path | None:
    """Only among those that git lists, whatever meta.json says; by its branch if it was moved."""
    listed = checkout.worktrees()
    if worktree.path and (path := Path(worktree.path).resolve()) in listed:
        return path
    return next((path for path, branch in listed.items() if branch and branch == worktree.branch), None)


def _without_git(session: Session, start: Start | None) -> list[Change]:
    root = session.workspace.root
    if start is None:
        return [Change(name, "modified") for name in plain_files(root) if _is_newer(root / name, session)]
    names = sorted(filter(is_inside, {*plain_files(root), *start.files}))
    return [change for name in names for change in _since(root, name, start.files.get(name, ""))]


def _in_checkout(session: Session, start: Start | None, checkout: Checkout, follows_reflog: bool) -> list[Change]:
    head = checkout.commit()
    base = _base(session, start, checkout, head)
    reachable = checkout.commits(base, head) if head else []
    made_here = _made_here(session, start, checkout) if follows_reflog else None
    committed = checkout.files_of(reachable if made_here is None else made_here)
    differences, dirty = checkout.differences(base), start.files if start else {}
    uncommitted = checkout.differences(head)
    found: list[Change] = []
    for name in work_among({*committed, *uncommitted, *dirty}, checkout):
        if name in dirty:
            found += _since(checkout.top, name, dirty[name])
        elif name in differences and (start or _is_newer(checkout.top / name, session)):
            found.append(Change(name, _KINDS.get(differences[name], "modified")))
    # Work that was committed on a branch and left there; the latest branch has the last word.
    for branch in reversed(checkout.branches_with({*(made_here or ())} - {*reachable})):
        only_there = committed - checkout.files_of(reachable) - uncommitted.keys()
        found += (change for change in _on_branch(checkout, base, branch) if change.path in only_there)
    return sorted({change.path: change for change in found}.values(), key=lambda change: change.path)


def _base(session: Session, start: Start | None, checkout: Checkout, tip: str) -> str:
    """The recorded commit, or else the last one from before the session."""
    if start:
        return start.commit
    return tip and checkout.commit_before(int(session.meta.created_at.timestamp()), tip)


def _made_here(session: Session, start: Start | None, checkout: Checkout) -> list[str] | None:
    """The commits made in this checkout since the session began; None if the reflog does not go back that far."""
    moves, began = checkout.moves(), int(session.meta.created_at.timestamp())
    if start:
        marks = [position for position, move in enumerate(moves) if move.mark == start.reflog]
    else:
        marks = [position for position, move in enumerate(moves) if move.seconds < began]
    return [move.commit for move in moves[marks[-1] + 1 :] if move.is_own_work] if marks else None


def _on_branch(checkout: Checkout, base: str, branch: str) -> list[Change]:
    differences = checkout.differences(base, f"refs/heads/{branch}")
    return [
        Change(name, _KINDS.get(differences[name], "modified"), branch) for name in work_among(differences, checkout)
    ]


def _since(folder: Path, name: str, before: str) -> Iterator[Change]:
    if (now := digest(folder / name)) != before:
        yield Change(name, "modified" if now and before else "added" if now else "deleted")


def _is_newer(file: Path, session: Session) -> bool:
    """A move keeps a file's modification time, but not its change time."""
    if not os.path.lexists(file):
        return True
    status = file.lstat()
    return max(status.st_mtime, status.st_ctime) >= session.meta.created_at.timestamp()

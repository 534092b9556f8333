"""How the project stood when a session began, kept in start.json."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from ds_indexer.errors import DsError
from ds_parsers.walk import walk
from ds_workflow.checkout import Checkout, checkout_of
from ds_workflow.files import read_json, validated
from ds_workflow.workspace import FOLDER

START = "start.json"
_NEVER_WORK = frozenset({FOLDER, ".ds-mcp", "node_modules"})
_MAX_HASHED_BYTES = 2_000_000
"""A larger file is no source file, and is known by its size and time."""


class Start(BaseModel):
    format: Literal[1] = 1
    commit: str = Field(default="", pattern="^[0-9a-f]*$")
    reflog: str = ""
    """The mark of the last entry in HEAD's reflog."""
    files: dict[str, str] = Field(default_factory=dict)
    """The digest of each file that the commit does not describe: the dirty ones, or without git all."""


def take_start(folder: Path) -> Start:
    checkout = checkout_of(folder)
    if checkout is None:
        return Start(files={name: digest(folder / name) for name in plain_files(folder)})
    commit, moves = checkout.commit(), checkout.moves()
    files = {name: digest(checkout.top / name) for name in work_among(checkout.differences(commit), checkout)}
    return Start(commit=commit, reflog=moves[-1].mark if moves else "", files=files)


def read_start(session_folder: Path) -> Start | None:
    """None for a session that AidFlow began. Dates can stand in for it, so a damaged one is only passed over."""
    file = session_folder / START
    try:
        return validated(Start, read_json(file), file)
    except DsError:
        return None


def plain_files(folder: Path) -> list[str]:
    return [file.relative_to(folder).as_posix() for file in walk(folder, lambda *_: None)]


def work_among(names: Iterable[str], checkout: Checkout) -> list[str]:
    """Without the tools' own files, other sessions' worktrees, and what an edited record may point at outside."""
    worktrees = checkout.worktrees()
    return [
        name
        for name in sorted(names)
        if is_inside(name) and _NEVER_WORK.isdisjoint(name.split("/")) and checkout.top / name not in worktrees
    ]


def is_inside(name: str) -> bool:
    return "\0" not in name and not Path(name).anchor and ".." not in Path(name).parts


def digest(file: Path) -> str:
    """Empty for a file that is not there."""
    if not os.path.lexists(file):
        return ""
    status = file.lstat()
    if file.is_symlink() or not file.is_file() or status.st_size > _MAX_HASHED_BYTES or not os.access(file, os.R_OK):
        return f"{status.st_size} {status.st_mtime_ns}"
    return hashlib.blake2b(file.read_bytes(), digest_size=16).hexdigest()

"""Sessions on disk. A name is only ever looked up among the folders that exist, never made into a path."""

import os
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field
from pydantic.types import AwareDatetime, NaiveDatetime

from ds_indexer.errors import DsError
from ds_indexer.state import read_text
from ds_workflow.checklist import Plan, parse_plan
from ds_workflow.files import MAX_TEXT_BYTES, read_json, reporting_os_errors, validated
from ds_workflow.workspace import Workspace

META = "meta.json"
PLAN = "plan.md"

_Time = AwareDatetime | Annotated[NaiveDatetime, AfterValidator(lambda time: time.astimezone())]
_Line = Annotated[str, Field(pattern=r"^[^\x00\n]*$")]


class Worktree(BaseModel):
    enabled: bool = True
    path: _Line = ""
    branch: _Line = ""


class Meta(BaseModel):
    """The keys of meta.json that are read."""

    created_at: _Time
    status: Literal["active", "completed"] = "active"
    completed_at: _Time | None = None
    worktree: Worktree | None = None


@dataclass(frozen=True, slots=True)
class Session:
    workspace: Workspace
    name: str
    folder: Path
    meta: Meta
    stored: dict[str, Any]
    """All of meta.json, to write back with the keys that others put there."""

    @property
    def worktree(self) -> Worktree | None:
        return self.meta.worktree if self.meta.worktree and self.meta.worktree.enabled else None

    def plan(self) -> Plan | None:
        """An empty file is no plan."""
        text = read_text(self.folder / PLAN, MAX_TEXT_BYTES) if (self.folder / PLAN).exists() else ""
        return parse_plan(text) if text.strip() else None


@dataclass(frozen=True, slots=True)
class Damaged:
    workspace: Workspace
    name: str
    folder: Path
    problem: str


def sessions_in(workspace: Workspace, part: Literal["sessions", "history"] = "sessions") -> list[Session | Damaged]:
    """AidFlow keeps a session named `feature/login` two folders down."""
    top = workspace.path(part)
    folders = []
    for current, below, files in os.walk(top):
        if Path(current) != top and {META, PLAN} & {*files}:
            folders.append(Path(current))
            below.clear()
        folders += [path for name in below if (path := Path(current, name)).is_symlink()]
    return [open_session(workspace, folder.relative_to(top).as_posix(), folder) for folder in sorted(folders)]


def open_session(workspace: Workspace, name: str, folder: Path) -> Session | Damaged:
    try:
        with reporting_os_errors():
            if link := folder if folder.is_symlink() else next(filter(Path.is_symlink, folder.iterdir()), None):
                raise DsError(f"{link} is a symlink")
        stored = read_json(folder / META)
        return Session(workspace, name, folder, validated(Meta, stored, folder / META), stored)
    except DsError as error:
        return Damaged(workspace, name, folder, str(error))


def sound(session: Session | Damaged) -> Session:
    if isinstance(session, Damaged):
        raise DsError(
            f'the session "{session.name}" is damaged: {session.problem}. Mend that by hand, or archive it as it is '
            'with session(action="complete", force=true) and its name'
        )
    return session


def timestamp() -> str:
    """As JavaScript writes it, since AidFlow sorts these as text."""
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")

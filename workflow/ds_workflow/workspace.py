"""A folder with .aidflow in it: its parts, its lock, and setting it up."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ds_indexer.errors import DsError
from ds_indexer.state import replace_file, writing
from ds_workflow.files import reporting_os_errors
from ds_workflow.names import unused
from ds_workflow.settings import DEFAULT_TEXT, Settings, read_settings

FOLDER = ".aidflow"
_CONFIG = "config.yaml"
_README = """\
# Work sessions

The workflow tools of ds-mcp keep their state here. Edit any of it by hand; it is read anew on every call.

- `sessions/NAME/`: a task under way. `plan.md` holds what is true of that task, and its checkboxes are the progress.
- `history/DATE_NAME/`: a finished task, with its `report.md` if one was written.
- `guides/`: Markdown pages that the user can have the agent read. `_session.md` and `_plan.md`, and those named
  `_session_*.md` and `_plan_*.md`, are given to it whenever a session or a plan is created.
- `config.yaml`: worktrees, and the names of archives.

What is true of the whole project goes in `SPEC.md`, beside this folder.
"""
_FILES = {_CONFIG: DEFAULT_TEXT, "README.md": _README, ".gitignore": "/worktrees/\n"}
_FOLDERS = ("sessions", "history", "guides")


@dataclass(frozen=True, slots=True)
class Workspace:
    root: Path
    outer: Workspace | None = None
    """For a service: the workspace around it, whose config and SPEC.md stand in for missing ones."""

    @property
    def exists(self) -> bool:
        return (self.root / FOLDER).is_dir()

    @property
    def spec(self) -> Path | None:
        file = self.root / "SPEC.md"
        return file if file.is_file() else self.outer.spec if self.outer else None

    def settings(self) -> Settings:
        if (file := self.path(_CONFIG)).exists():
            return read_settings(file)
        return self.outer.settings() if self.outer else Settings()

    def path(self, *parts: str) -> Path:
        """A place in .aidflow. A cloned repository can bring symlinks, so none is followed."""
        path = self.root
        for part in (FOLDER, *parts):
            if (path := path / part).is_symlink():
                raise DsError(f"{path} is a symlink; put the real file or folder there")
        return path

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held for every change, against other calls and other servers."""
        for written in ("lock", ".gitignore"):
            self.path(".lock", written)
        with writing(self.path(".lock"), lambda *_: None):
            yield


@dataclass(frozen=True, slots=True)
class SetUp:
    workspace: Workspace
    created: list[str]
    set_aside: Path | None
    """Where a config that could not be read now is."""


def set_up(workspace: Workspace, force: bool) -> SetUp:
    """Adds what is missing, and never overwrites."""
    if workspace.exists and not force:
        raise DsError(
            f'{workspace.path()} is already set up; go on with session(action="list"). '
            "force=true restores missing files and keeps all others"
        )
    with reporting_os_errors(), workspace.locked():
        set_aside = _set_aside_bad_config(workspace)
        missing = [name for name in (*_FOLDERS, *_FILES) if not (workspace.path() / name).exists()]
        for name in missing:
            if name in _FILES:
                replace_file(workspace.path(name), _FILES[name].encode())
            else:
                workspace.path(name).mkdir()
    return SetUp(workspace, missing, set_aside)


def _set_aside_bad_config(workspace: Workspace) -> Path | None:
    file = workspace.path(_CONFIG)
    try:
        workspace.settings()
    except DsError:
        return file.rename(unused(file.parent, f"{_CONFIG}.old"))
    return None

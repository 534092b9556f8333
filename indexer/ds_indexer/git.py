"""Runs git, with no shell, hook or prompt; and the little that indexing needs of it."""

import os
import subprocess
from pathlib import Path

from ds_indexer.errors import DsError
from ds_parsers.walk import repository_of

_TIMEOUT_SECONDS = 900
# Inside a git hook these name the user's own repository, which a forced checkout must never touch.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
_SAFE = ("-c", f"core.hooksPath={os.devnull}", "-c", "protocol.ext.allow=never", "-c", "gc.autoDetach=false")


def check_out(url: str, ref: str, folder: Path) -> None:
    """Make `folder` hold exactly `ref` of `url`. The URL is not stored, as it may carry a credential."""
    folder.mkdir(parents=True, exist_ok=True)
    # The caller holds the index lock, so a lock of git's own can only be a killed run's.
    for stale in (folder / ".git").glob("*.lock"):
        stale.unlink()
    try:
        _git(folder, "init", "--quiet")
        _git(folder, "fetch", "--quiet", "--depth=1", "--no-tags", "--end-of-options", url, ref)
        _git(folder, "checkout", "--quiet", "--force", "--detach", "FETCH_HEAD")
        _git(folder, "clean", "--quiet", "-ffdx")
    finally:
        (folder / ".git/FETCH_HEAD").unlink(missing_ok=True)


def commit_of(folder: Path) -> str:
    """The commit checked out around `folder`, or "" where git cannot tell."""
    try:
        return _git(folder, "rev-parse", "--verify", "HEAD") if repository_of(folder) else ""
    except DsError:
        return ""


def run_git(folder: Path, *arguments: str, stdin: bytes = b"", **variables: str) -> bytes:
    """What git prints. A failure is a DsError in git's own words."""
    environment = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    try:
        done = subprocess.run(
            ["git", *_SAFE, *arguments],
            cwd=folder,
            env=environment | {"GIT_TERMINAL_PROMPT": "0"} | variables,
            input=stdin,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except FileNotFoundError:
        raise DsError("git is not installed") from None
    except subprocess.TimeoutExpired:
        raise DsError(f"git did not finish in {_TIMEOUT_SECONDS} seconds") from None
    if done.returncode:
        first_line = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise DsError(first_line.rstrip().removeprefix("fatal: "))
    return done.stdout


def _git(folder: Path, *arguments: str) -> str:
    return run_git(folder, *arguments, GIT_LFS_SKIP_SMUDGE="1").decode(errors="replace").strip()

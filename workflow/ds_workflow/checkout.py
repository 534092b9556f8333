"""Questions to one git working tree. Paths are relative to its top, and no name is ever read as an option."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ds_indexer.errors import DsError
from ds_indexer.git import run_git
from ds_parsers.walk import repository_of

_MAKES_A_COMMIT = ("commit", "cherry-pick", "revert", "am", "rebase (continue)", "rebase -i (continue)")


@dataclass(frozen=True, slots=True)
class Move:
    """An entry of HEAD's reflog."""

    seconds: int
    commit: str
    action: str
    mark: str
    """Tells it from every other entry, even after older ones have expired."""

    @property
    def is_own_work(self) -> bool:
        """Unlike a pull, a merge or a switch, which bring commits made elsewhere."""
        return self.action.startswith(_MAKES_A_COMMIT)


@dataclass(frozen=True, slots=True)
class Checkout:
    top: Path

    def commit(self, name: str = "HEAD") -> str:
        """Empty if there is no such commit, as before the first."""
        kind = run_git(self.top, "cat-file", "--batch-check", stdin=os.fsencode(f"{name}^{{commit}}\n")).split()
        return kind[0].decode() if kind[1:2] == [b"commit"] else ""

    def commit_before(self, seconds: int, tip: str) -> str:
        return "".join(self._lines("rev-list", "-1", "--first-parent", f"--min-age={seconds - 1}", tip, "--"))

    def commits(self, base: str, tip: str) -> list[str]:
        return self._lines("rev-list", tip, *([f"^{base}"] if base else []), "--")

    def moves(self) -> list[Move]:
        """The oldest first."""
        if not self.commit():
            return []
        entries = self._lines("log", "-g", "--no-show-signature", "--date=unix", "--format=%gd %H %gs", "HEAD", "--")
        moves = []
        repeats: Counter[str] = Counter()
        for selector, commit, action in (entry.split(" ", 2) for entry in reversed(entries)):
            seconds = int(selector.partition("{")[2].rstrip("}"))
            repeats[key := f"{seconds} {commit}"] += 1
            moves.append(Move(seconds, commit, action, f"{key} {repeats[key]}"))
        return moves

    def files_of(self, commits: Iterable[str]) -> set[str]:
        """Of a merge, only the files that differ from every parent."""
        options = ("--stdin", "-r", "-c", "--root", "--no-commit-id", "--no-renames", "--name-only")
        return set(self._names("diff-tree", *options, stdin="".join(f"{commit}\n" for commit in commits).encode()))

    def differences(self, base: str, tip: str = "") -> dict[str, str]:
        """git's letter for each file that differs between `base` and `tip`, or else the working tree."""
        base = base or self._lines("hash-object", "-t", "tree", "--stdin")[0]
        fields = self._names("diff", "--name-status", "--no-renames", base, *filter(None, [tip]), "--")
        letters = dict(zip(fields[1::2], fields[::2], strict=True))
        untracked = [] if tip else self._names("ls-files", "--others", "--exclude-standard")
        return letters | {name.rstrip("/"): "M" if name in letters else "A" for name in untracked}

    def branches_with(self, commits: Iterable[str]) -> list[str]:
        filters = [f"--contains={commit}" for commit in commits]
        order = ("--sort=-committerdate", "--format=%(refname:lstrip=2)")
        return self._lines("for-each-ref", *order, *filters, "refs/heads") if filters else []

    def content(self, branch: str, name: str) -> bytes:
        return run_git(self.top, "cat-file", "blob", f"refs/heads/{branch}:{name}")

    def worktrees(self) -> dict[Path, str]:
        """Each working tree of the repository that is still there, with its branch."""
        found: dict[Path, str] = {}
        for line in self._lines("worktree", "list", "--porcelain"):
            key, _, value = line.partition(" ")
            if key == "worktree":
                found[path := Path(value).resolve()] = ""
            elif key == "branch":
                found[path] = value.removeprefix("refs/heads/")
        return {path: branch for path, branch in found.items() if path.is_dir()}

    def add_worktree(self, path: Path, branch: str) -> None:
        if "\0" in branch or self._lines("check-ref-format", "--branch", branch) != [branch]:
            raise DsError(f"{branch!r} is not a valid branch name")
        run_git(self.top, "worktree", "add", "--quiet", "-b", branch, "--", str(path))

    def ignores(self, folder: Path) -> bool:
        try:
            return bool(run_git(self.top, "check-ignore", "--", f"./{folder.relative_to(self.top).as_posix()}"))
        except DsError:
            return False  # git says no by failing; a real fault is reported by the next question.

    def _lines(self, *arguments: str) -> list[str]:
        return [line for line in os.fsdecode(run_git(self.top, *arguments)).split("\n") if line]

    def _names(self, command: str, *arguments: str, stdin: bytes = b"") -> list[str]:
        return os.fsdecode(run_git(self.top, command, "-z", *arguments, stdin=stdin)).split("\0")[:-1]


def checkout_of(folder: Path) -> Checkout | None:
    """None also for a folder that the repository around it ignores, as one of dotfiles does."""
    top = repository_of(folder)
    return Checkout(top) if top and (top == folder or not Checkout(top).ignores(folder)) else None

"""Lists the files of a folder as git would see them."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

_NEVER_SOURCE = frozenset({"node_modules", "__pycache__", "__MACOSX", "Pods", "Carthage", "DerivedData"})

_Rules = tuple[tuple[str, GitIgnoreSpec], ...]
"""Each .gitignore in force, outermost first, with its folder's path and a closing separator."""


def repository_of(folder: Path) -> Path | None:
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), None)


def walk(folder: Path, skip: Callable[[Path, str], None]) -> Iterator[Path]:
    """Yield the files below `folder` in a fixed order, without ignored, hidden and vendored ones.

    No symlink is followed: what one leads to inside the folder is found anyway, and the rest is not the folder's.
    """
    pending = [(str(folder), _inherited_rules(folder))]
    while pending:
        current, inherited = pending.pop()
        rules = inherited + _rules_in(current)
        try:
            with os.scandir(current) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            skip(Path(current), f"cannot be listed: {error.strerror}")
            continue
        below = []
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _NEVER_SOURCE:
                continue
            if _ignored(entry.path, entry.is_dir(follow_symlinks=False), rules):
                continue
            if (readable := os.fsencode(entry.name).decode(errors="replace")) != entry.name:
                skip(Path(current, readable), "has a name that is not UTF-8; rename it")
            elif entry.is_symlink():
                if not Path(os.path.realpath(entry.path)).is_relative_to(folder):
                    skip(Path(entry.path), "is a symlink that leads outside the project")
            elif entry.is_dir():
                below.append((entry.path, rules))
            elif entry.is_file():
                yield Path(entry.path)
        pending.extend(reversed(below))


def _inherited_rules(folder: Path) -> _Rules:
    repository = repository_of(folder)
    if repository is None:
        return ()
    rules: _Rules = ()
    current = repository
    for part in folder.relative_to(repository).parts:
        rules += _rules_in(str(current))
        current /= part
        if _ignored(str(current), True, rules):
            # Someone who names an ignored folder, such as an installed package, wants it read.
            rules = ()
    return rules


def _rules_in(folder: str) -> _Rules:
    path = Path(folder, ".gitignore")
    if not path.is_file():
        return ()
    lines = []
    for line in path.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines():
        try:
            GitIgnoreSpec.from_lines([line])
        except ValueError:
            continue  # git, too, passes over a malformed pattern
        lines.append(line)
    return ((os.path.join(folder, ""), GitIgnoreSpec.from_lines(lines)),)


def _ignored(path: str, is_folder: bool, rules: _Rules) -> bool:
    for base, spec in reversed(rules):
        verdict = spec.check_file(path[len(base) :] + ("/" if is_folder else "")).include
        if verdict is not None:
            return verdict
    return False

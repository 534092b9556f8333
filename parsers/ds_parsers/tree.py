"""The files of one project. Parsers read through this, so limits and the symlink rule hold everywhere."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

from ds_parsers.model import Skipped
from ds_parsers.stamps import file_stamp, listing_stamp
from ds_parsers.text_files import Unreadable, text_of
from ds_parsers.walk import repository_of, walk

MAX_FILE_BYTES = 8 * 1024 * 1024
"""Bundled declarations and stylesheets of large libraries reach 2 to 3 MB."""

_WORKSPACE_MARKS = ("package.json", "pnpm-workspace.yaml", "settings.gradle", "settings.gradle.kts", "Package.swift")


class SourceTree:
    """A project's folder, plus the files and folders that its config names as tokens, icons and guidelines."""

    def __init__(
        self,
        root: Path,
        *,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        tokens: Sequence[Path] = (),
        icons: Sequence[Path] = (),
        guidelines: Sequence[Path] = (),
    ) -> None:
        self.root = root.resolve()
        self.workspace = _workspace_of(self.root)
        """The repository or monorepo around the root. Manifests and docs are not looked for above it."""
        self._prefix = os.path.join(self.root, "")
        self._include = GitIgnoreSpec.from_lines(include) if include else None
        self._exclude = GitIgnoreSpec.from_lines(exclude) if exclude else None
        self._skipped: dict[Skipped, None] = {}
        self.stamps: dict[str, str] = {}
        """Of each folder listed and each file read."""
        self.files = self.files_under([self.root])
        """Every file below the root that is neither ignored nor excluded."""
        self.token_files = self.files_under(tokens)
        self.icon_files = self.files_under(icons)
        self.guideline_files = self.files_under(guidelines)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(self._skipped)

    def files_under(self, paths: Iterable[Path]) -> tuple[Path, ...]:
        found: dict[Path, None] = {}
        for path in map(Path.resolve, paths):
            files = [path]
            if path.is_dir():
                files = list(walk(path, self.skip))
                self.stamps[str(path)] = listing_stamp(files)
            found.update((file, None) for file in files if not self.excludes(file))
        return tuple(found)

    def sources(self, *suffixes: str) -> list[Path]:
        """The files with these endings that may declare components."""
        return [path for path in self.files if path.name.lower().endswith(suffixes) and self.includes(path)]

    def includes(self, path: Path) -> bool:
        """Whether the config's `include` and `exclude` let this file's components be offered."""
        return not self.excludes(path) and (self._include is None or self._include.match_file(self.relative(path)))

    def excludes(self, path: Path) -> bool:
        return self._exclude is not None and self._exclude.match_file(self.relative(path))

    def relative(self, path: Path) -> str:
        name = str(path)
        inside = name.startswith(self._prefix)
        return (name[len(self._prefix) :] if inside else os.path.relpath(name, self.root)).replace(os.sep, "/")

    def ancestors(self) -> list[Path]:
        """The root and each folder above it, up to the workspace."""
        return [folder for folder in (self.root, *self.root.parents) if folder.is_relative_to(self.workspace)]

    def locate(self, path: Path) -> Path | None:
        """The real path of a file or folder, or None if a symlink leads it away from the project."""
        named, real = Path(os.path.abspath(path)), Path(os.path.realpath(path))
        if real == named or real.is_relative_to(self.workspace) or _in_linked_package(named, real):
            return real
        self.skip(named, "is a symlink that leads outside the project")
        return None

    def read(self, path: Path) -> str | None:
        """A file's text with LF line ends and no BOM, or None with the reason recorded."""
        real = self.locate(path)
        if real is None:
            return None
        self.stamps.setdefault(str(real), file_stamp(real))
        try:
            return text_of(real, MAX_FILE_BYTES)
        except Unreadable as error:
            self.skip(path, str(error))
            return None

    def skip(self, path: Path, reason: str) -> None:
        """Record that a file, or a declaration in it, was lost. The reason reads on from the file's name."""
        self._skipped[Skipped(self.relative(path), reason)] = None


def _workspace_of(root: Path) -> Path:
    if repository := repository_of(root):
        return repository
    folders = [folder for folder in (root, *root.parents) if folder not in (Path.home(), *Path.home().parents)]
    marked = [folder for folder in folders if any((folder / mark).is_file() for mark in _WORKSPACE_MARKS)]
    return marked[-1] if marked else root


def _in_linked_package(named: Path, real: Path) -> bool:
    """Package managers link node_modules/NAME to a store or a checkout, which may be anywhere."""
    parts = named.parts
    if "node_modules" not in parts[:-1]:
        return False
    name_at = len(parts) - parts[::-1].index("node_modules", 1)
    package = Path(*parts[: name_at + (2 if parts[name_at].startswith("@") else 1)]).resolve()
    return real.is_relative_to(package) and (package / "package.json").is_file()

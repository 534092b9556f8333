"""Decides which Kotlin files to read, and what each is read for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ds_parsers.compose.declarations import Declaration, File
from ds_parsers.compose.gradle import Build, Module, files_below
from ds_parsers.compose.outline import read_file
from ds_parsers.compose.symbols import Symbols
from ds_parsers.tree import SourceTree

_SAMPLE_TAG = re.compile(r"@sample\s+\[?([\w.]+)")
_FUNCTION_NAME = re.compile(r"\bfun\s+(\w+)")


@dataclass(frozen=True, slots=True)
class Project:
    tree: SourceTree
    build: Build
    symbols: Symbols
    files: dict[Path, File]
    """Everything read: the library, the modules that it is built on, previews and samples."""
    shipped: list[Path]
    """The library's own files, resources included."""
    siblings: list[tuple[Module, list[Path]]]
    """Each module that the library is built on, with its shipped files."""
    showcases: list[File]
    """The files that may hold previews."""

    def declarations(self, paths: Iterable[Path]) -> list[Declaration]:
        files = (self.files[path] for path in dict.fromkeys(paths) if path in self.files)
        return [declaration for file in files for declaration in file.walk()]


def load(tree: SourceTree) -> Project:
    build = Build(tree)
    shipped = build.library_files([path for path in tree.files if path.suffix in (".kt", ".xml")])
    siblings = [
        (module, [path for path in files_below(module.folder) if build.is_shipped(path) and not tree.excludes(path)])
        for module in build.dependencies()
    ]
    files: dict[Path, File] = {}
    for path in (*shipped, *tree.token_files, *tree.icon_files):
        _add(files, tree, path, _kotlin_text(files, tree, path), reports=True)
    for path in (path for _, paths in siblings for path in paths):
        _add(files, tree, path, _kotlin_text(files, tree, path))
    for path in tree.files:
        text = "" if build.is_output(path) else _kotlin_text(files, tree, path)
        if "Preview" in text:
            _add(files, tree, path, text)
    showcases = [files[path] for path in tree.files if path in files]
    _add_samples(files, tree, build, showcases)
    return Project(tree, build, Symbols(files.values()), files, shipped, siblings, showcases)


def _kotlin_text(files: dict[Path, File], tree: SourceTree, path: Path) -> str:
    return (tree.read(path) or "") if path.suffix == ".kt" and path not in files else ""


def _add(files: dict[Path, File], tree: SourceTree, path: Path, text: str, reports: bool = False) -> None:
    if text:
        files[path] = read_file(path, text, partial(tree.skip, path) if reports else lambda _reason: None)


def _add_samples(files: dict[Path, File], tree: SourceTree, build: Build, documented: list[File]) -> None:
    """Look through the workspace for the functions that `@sample` tags name."""
    targets = [target.split(".") for file in documented for target in _SAMPLE_TAG.findall(file.source.text)]
    if not targets:
        return
    names = {parts[-1] for parts in targets}
    folders = {part for parts in targets for part in parts[-3:-1]}
    for path in files_below(tree.workspace):
        is_likely = path.parent.name in folders or "sample" in tree.relative(path).lower()
        if is_likely and path.suffix == ".kt" and not build.is_output(path):
            text = _kotlin_text(files, tree, path)
            if not names.isdisjoint(_FUNCTION_NAME.findall(text)):
                _add(files, tree, path, text)

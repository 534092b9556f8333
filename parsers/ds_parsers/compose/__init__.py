"""Jetpack Compose and Compose Multiplatform."""

from pathlib import Path

from ds_parsers.compose.components import emits_ui, find_components
from ds_parsers.compose.examples import is_preview
from ds_parsers.compose.gradle import Build
from ds_parsers.compose.outline import read_file
from ds_parsers.compose.project import load
from ds_parsers.compose.symbols import Symbols
from ds_parsers.model import Library
from ds_parsers.tree import SourceTree


def parse(tree: SourceTree, import_from: str | None) -> Library:
    project = load(tree)
    return Library(components=tuple(find_components(project)))


def library_root(manifest: Path) -> Path | None:
    folder = manifest.parent / "src"
    if not folder.is_dir():
        return None
    tree = SourceTree(folder)
    build = Build(tree)
    if build.home and build.home.is_showcase:
        return None
    for path in filter(build.is_shipped, tree.sources(".kt")):
        text = tree.read(path) or ""
        if "Composable" in text:
            symbols = Symbols([read_file(path, text, lambda _reason: None)])
            functions = filter(symbols.is_public, filter(emits_ui, symbols.declarations))
            if any(not is_preview(function, symbols) for function in functions):
                return folder
    return None

"""Tells which folder a Gradle build script makes a library of."""

import os
from functools import lru_cache
from pathlib import Path

from ds_parsers.compose.components import emits_ui
from ds_parsers.compose.examples import is_preview
from ds_parsers.compose.gradle import Build, build_root, files_below, is_among_showcases, read_module
from ds_parsers.compose.outline import read_file
from ds_parsers.compose.symbols import Symbols
from ds_parsers.platforms import PLATFORMS
from ds_parsers.tree import SourceTree

_MIN_PIECES = 4
"""Fewer published modules are as likely to be libraries of their own."""


def library_root(manifest: Path) -> Path | None:
    pieces = _pieces(build_root(manifest.parent))
    if manifest in pieces:
        return Path(os.path.commonpath([each.parent for each in pieces]))
    return manifest.parent / "src" if _count_components(manifest) else None


@lru_cache(maxsize=1)
def _pieces(build: Path) -> frozenset[Path]:
    """The scripts of a library that is published as many modules, none of which has most of its components."""
    scripts = (path for path in files_below(build) if path.name in PLATFORMS["compose"].manifests)
    counts = {script: count for script in scripts if (count := _count_components(script, if_published=True))}
    is_spread = len(counts) >= _MIN_PIECES and 2 * max(counts.values()) <= sum(counts.values())
    return frozenset(counts if is_spread else ())


def _count_components(script: Path, if_published: bool = False) -> int:
    folder = script.parent / "src"
    if not folder.is_dir():
        return 0
    tree = SourceTree(folder)
    module = read_module(script, tree)
    if module.is_showcase or is_among_showcases(script.parent) or (if_published and not module.is_published):
        return 0
    texts = {path: tree.read(path) or "" for path in filter(Build(tree).is_shipped, tree.sources(".kt"))}
    symbols = Symbols(
        read_file(path, text, lambda _reason: None) for path, text in texts.items() if "Composable" in text
    )
    functions = filter(symbols.is_public, filter(emits_ui, symbols.declarations))
    return sum(not is_preview(function, symbols) for function in functions)

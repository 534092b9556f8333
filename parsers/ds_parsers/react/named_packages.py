"""The entry points of the packages and folders that the config names as icons or tokens."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ds_parsers.react.entry_points import EntryPoint, loose_entry_points, package_entry_points
from ds_parsers.react.exports import Export, exports_of, folder_entry_points
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.manifests import Manifest
from ds_parsers.react.resolver import CODE_SUFFIX

_BUILDS = ("esm", "es", "dist/esm", "dist/es", "cjs", "dist/cjs", "lib", "dist")
"""Where a package's modules may be, those that bundlers can prune first."""


def named_entry_points(graph: ModuleGraph, files: Sequence[Path]) -> Iterator[EntryPoint]:
    by_package: dict[Path | None, list[Path]] = {}
    for path in files:
        if CODE_SUFFIX.search(path.name) or path.name == "package.json":
            package = graph.resolver.package_of(path.parent)
            by_package.setdefault(package.folder if package else None, []).append(path)
    for inside in by_package.values():
        folder = Path(os.path.commonpath([path.parent for path in inside]))
        package = graph.resolver.package_of(folder)
        is_other = package is not None and package is not graph.resolver.home and not package.is_workspace
        if package and is_other and package.text("name") and not package_entry_points(graph, folder, inside, None):
            yield from _file_by_file(graph, package, inside)
        else:
            yield from folder_entry_points(graph, folder, inside, None)


def named_exports(graph: ModuleGraph, entry_points: Sequence[EntryPoint], files: Sequence[Path]) -> list[Export]:
    named = frozenset(files)
    return [export for export in exports_of(graph, entry_points) if export.symbol.scope.path in named]


def _file_by_file(graph: ModuleGraph, package: Manifest, files: Sequence[Path]) -> list[EntryPoint]:
    """A package with no entry point is imported from one of its builds. A checkout has only that build's sources."""
    top = next((top for top in (*_BUILDS, "src") if any(p.is_relative_to(package.folder / top) for p in files)), "")
    listed = package.data.get("files")
    published = [str(name).strip("./") for name in listed] if isinstance(listed, list) else []
    build = next((name for name in _BUILDS if name in published), top) if top == "src" else top
    folder = package.folder / top
    inside = [path for path in files if path.is_relative_to(folder)]
    prefix = f"{package.text('name')}/{build}/".replace("//", "/")
    entry_points = loose_entry_points(graph, folder, inside, prefix)
    return [replace(entry, specifier=entry.specifier.rstrip("/")) for entry in entry_points]

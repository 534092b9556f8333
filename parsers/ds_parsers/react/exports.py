"""What an app can import from the library, each with the import line that works."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.names import words
from ds_parsers.react.entry_points import EntryPoint, loose_entry_points, package_entry_points, workspace_entry_points
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.nodes import field_parts, unwrap
from ds_parsers.react.resolver import CODE_SUFFIX, split_specifier
from ds_parsers.react.scopes import Scope, Symbol

MIN_BUILD_EXPORTS = 10
MIN_BUILD_SHARE = 0.9
"""A subpath that repeats so much of a main entry point of that size is another build of it: lazy, unstyled, mocked."""

_GENERATION = re.compile(r"/(?:next|v\d+|alpha|beta|preview|experimental|unstable|legacy|deprecated)\b")
_GENERATED_NAME = re.compile(r"_*default\w*|_\w*|.*\$\d*")


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    """The name that `import_line` binds."""
    module: str
    import_line: str
    symbol: Symbol
    """Its definition: `symbol.definition.value` is the expression, and `symbol.scope` is where its names resolve."""


def public_exports(graph: ModuleGraph, import_from: str | None) -> list[Export]:
    """The values that the package exports from below the root, main entry point first.

    A folder that no package exports is read as an app's own: through its index file, or else file by file.
    """
    return exports_of(graph, folder_entry_points(graph, graph.tree.root, graph.tree.files, import_from))


def folder_entry_points(
    graph: ModuleGraph, folder: Path, files: Sequence[Path], import_from: str | None
) -> list[EntryPoint]:
    def exporting(entry_points: list[EntryPoint]) -> list[EntryPoint]:
        return entry_points if any(next(_exports(graph, entry), None) for entry in entry_points) else []

    return (
        exporting(package_entry_points(graph, folder, files, import_from))
        or exporting(workspace_entry_points(graph, folder, files))
        or loose_entry_points(graph, folder, files, import_from)
    )


def exports_of(graph: ModuleGraph, entry_points: Sequence[EntryPoint]) -> list[Export]:
    """A value that several entry points export is given once, by the first."""
    found: dict[tuple[str, str], Export] = {}
    offered: set[Symbol] = set()
    names: dict[str, set[str]] = {}
    for entry in entry_points:
        fresh = [export for export in _exports(graph, entry) if export.symbol not in offered]
        own = names.setdefault(entry.specifier, {export.name for export in fresh})
        package, subpath = split_specifier(entry.specifier)
        if subpath != "." and _is_another_build(subpath, own, main := names.get(package, set())):
            fresh = [export for export in fresh if export.name not in main]
        offered.update(export.symbol for export in fresh)
        for export in fresh:
            found.setdefault((export.module, export.name), export)
    return list(found.values())


def _is_another_build(subpath: str, names: set[str], main: set[str]) -> bool:
    repeats = len(names & main) >= max(MIN_BUILD_EXPORTS, MIN_BUILD_SHARE * len(main))
    return repeats and not _GENERATION.search(subpath)


def _exports(graph: ModuleGraph, entry: EntryPoint) -> Iterator[Export]:
    module = graph.module(entry.path)
    values = graph.exported_values(module) if module else {}
    if module:
        _report_missing_packages(graph, module)
    named = {symbol for name, symbol in values.items() if name != "default"}
    for name, symbol in values.items():
        if entry.within and not symbol.scope.path.is_relative_to(entry.within):
            continue
        if name != "default":
            yield Export(name, entry.specifier, f'import {{ {name} }} from "{entry.specifier}";', symbol)
        elif symbol not in named:
            name = _default_name(symbol, entry)
            clause = f"{{ {name} }}" if entry.renamed else name
            yield Export(name, entry.specifier, f'import {clause} from "{entry.specifier}";', symbol)


def _report_missing_packages(graph: ModuleGraph, module: Scope) -> None:
    exported = graph.exports(module).items()
    passed_on = [(item.scope, item.link) for name, item in exported if name[:1].isupper() and not item.type_only]
    for scope, link in (*passed_on, *((module, star) for star in module.stars if not star.type_only)):
        if link.specifier and not link.specifier.startswith(".") and not graph.imported(scope, link.specifier):
            graph.tree.skip(scope.path, f"re-exports from {link.specifier}, which is not installed")


def _default_name(symbol: Symbol, entry: EntryPoint) -> str:
    """The file's name where the declared one adds to it (`ForwardedButton`); else the declared or the wrapped one."""
    name = symbol.name
    value = symbol.definition.value if symbol.definition and name == "default" else None
    while value:
        value = unwrap(value)
        if value.type == "identifier":
            name = symbol.scope.syntax.text(value)
        value = next(iter(field_parts(value, "arguments")), None)
    stem = CODE_SUFFIX.sub("", entry.path.name)
    if stem == "index":
        stem = os.path.basename(entry.specifier.rstrip("./")) or entry.path.parent.name
    titled = "".join(word.title() for word in words(stem))
    return (
        titled if _GENERATED_NAME.fullmatch(name) or (name[0].isupper() and stem == titled and stem in name) else name
    )

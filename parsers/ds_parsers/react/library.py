"""Reads a React library: its exports, the components among them, and then each one's facts."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ds_parsers.model import Component, Icon, Library
from ds_parsers.react.checker import Checker
from ds_parsers.react.components import Assembler, icon_of
from ds_parsers.react.discovery import Found, discover, without_repeats
from ds_parsers.react.enums import Enums
from ds_parsers.react.exports import Export, exports_of, folder_entry_points
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.icons import MIN_NAMED_ICONS, icons_by_name, is_wrapper
from ds_parsers.react.named_packages import named_entry_points, named_exports
from ds_parsers.react.namespaces import read_namespaces
from ds_parsers.react.package import describe, root_provider


def read_library(graph: ModuleGraph, import_from: str | None) -> Library:
    checker = Checker(graph)
    entry_points = folder_entry_points(graph, graph.tree.root, graph.tree.files, import_from)
    public = exports_of(graph, entry_points)
    exports = [export for export in public if graph.tree.includes(export.symbol.scope.path)]
    found = without_repeats(_discover_all(checker, exports))
    assembler = Assembler(checker, found, Enums(checker, public))
    for item in found:
        with _isolated(checker, item.export):
            assembler.read(item)
    bases = assembler.bases()
    components: list[Component] = []
    for read in assembler.components:
        with _isolated(checker, read.found.export):
            components.append(assembler.component(read, bases))
    offered = {export.symbol for export in exports}
    icon_sets = list(named_entry_points(graph, graph.tree.icon_files))
    icon_exports = [
        each for each in named_exports(graph, icon_sets, graph.tree.icon_files) if each.symbol not in offered
    ]
    others = _discover_all(checker, icon_exports)
    icons = (*assembler.icons, *(icon_of(graph.tree, item) for item in others if not is_wrapper(item.name)))
    if len(icons) < MIN_NAMED_ICONS:
        icons += tuple(_named_icons(checker, found))
    package = describe(graph.resolver, components, import_from)
    if root := root_provider(package.name, components):
        # An app renders the root provider, and never the ones that it is made of.
        components = [
            replace(item, requires=root.name) if item.requires in root.uses and item is not root else item
            for item in components
        ]
    namespaces = read_namespaces(checker, [*entry_points, *icon_sets], exports, icon_exports)
    return Library(package, tuple(components), icons=icons, namespaces=namespaces)


def _discover_all(checker: Checker, exports: Iterable[Export]) -> list[Found]:
    found: list[Found] = []
    for export in exports:
        with _isolated(checker, export):
            found += discover(checker, export)
    return found


def _named_icons(checker: Checker, found: Iterable[Found]) -> list[Icon]:
    """`Icon` has them all, where a `ButtonIcon` may take the same names."""
    for item in sorted(found, key=lambda item: len(item.name)):
        with _isolated(checker, item.export):
            if icons := icons_by_name(item):
                return icons
    return []


@contextmanager
def _isolated(checker: Checker, export: Export) -> Iterator[None]:
    """Lazy types can chain more deeply than the evaluator's own limit sees."""
    checker.renew_budget()
    try:
        yield
    except RecursionError:
        checker.graph.tree.skip(export.symbol.scope.path, f"nests the type of {export.name} too deeply to be read")
    if checker.is_spent:
        checker.graph.tree.skip(export.symbol.scope.path, f"gives {export.name} a type too large to be read in full")

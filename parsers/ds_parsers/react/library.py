"""Reads a React library: its exports, the components among them, and then each one's facts."""

from collections.abc import Iterator
from contextlib import contextmanager

from ds_parsers.model import Component, Library
from ds_parsers.react.checker import Checker
from ds_parsers.react.components import Assembler
from ds_parsers.react.discovery import Found, discover
from ds_parsers.react.exports import Export, public_exports
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.package import describe


def read_library(graph: ModuleGraph, import_from: str | None) -> Library:
    checker = Checker(graph)
    found: list[Found] = []
    for export in public_exports(graph, import_from):
        if graph.tree.includes(export.symbol.scope.path):
            with _isolated(checker, export):
                found += discover(checker, export)
    assembler = Assembler(checker, found)
    for item in found:
        with _isolated(checker, item.export):
            assembler.read(item)
    bases = assembler.bases()
    components: list[Component] = []
    for read in assembler.components:
        with _isolated(checker, read.found.export):
            components.append(assembler.component(read, bases))
    return Library(describe(graph.resolver, components, import_from), tuple(components), icons=tuple(assembler.icons))


@contextmanager
def _isolated(checker: Checker, export: Export) -> Iterator[None]:
    """Lazy types can chain more deeply than the evaluator's own limit sees."""
    checker.renew_budget()
    try:
        yield
    except RecursionError:
        checker.graph.tree.skip(export.symbol.scope.path, f"nests the type of {export.name} too deeply to be read")

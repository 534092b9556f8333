"""Every name that an app can import, and the members of the objects, enums and components among them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ds_parsers.model import Extent, Namespace, key_of
from ds_parsers.react.checker import Checker
from ds_parsers.react.entry_points import EntryPoint
from ds_parsers.react.exports import Export
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.resolver import CODE_SUFFIX, split_specifier
from ds_parsers.react.shapes import shape_of
from ds_parsers.react.types import Intersection, Object, Type

MAX_DEPTH = 4
"""`theme.colors.brand.primary`."""
MAX_OBJECTS = 400
"""Within one export. What lies beyond is not checked."""

_OF_EVERY_OBJECT = ("constructor", "hasOwnProperty", "toString", "valueOf")


def read_namespaces(
    checker: Checker, entry_points: Sequence[EntryPoint], exports: Sequence[Export], icons: Sequence[Export]
) -> tuple[Namespace, ...]:
    graph = checker.graph
    keys = {export.symbol: key_of(export.module, export.name) for export in reversed([*exports, *icons])}
    named = {(export.module, export.name) for export in exports}
    modules: dict[str, Namespace] = {}
    for entry in entry_points:
        # A package that gathers several files may have more than these.
        if (module := graph.module(entry.path)) and not entry.renamed:
            values = graph.exported_values(module)
            members = {name: keys.get(values[name], "") if name in values else "" for name in graph.exports(module)}
            members |= {name: key_of(entry.specifier, name) for name in members if (entry.specifier, name) in named}
            extent: Extent = "closed" if graph.knows_all_exports(module) else "open"
            modules.setdefault(entry.specifier, Namespace(entry.specifier, "module", members, extent))
    objects: list[Namespace] = []
    for export in exports:
        checker.renew_budget()
        # If that matters to a component, reading it has reported so.
        with suppress(RecursionError):
            found = list(_objects(key_of(export.module, export.name), checker.value_of(export.symbol)))
            objects += [] if checker.is_spent else found
    return (*modules.values(), *objects, *_paths(graph, entry_points))


def _objects(key: str, type_: Type) -> Iterator[Namespace]:
    pending = [(key, type_, 1)]
    for count, (key, type_, depth) in enumerate(pending):
        if count == MAX_OBJECTS:
            return
        shape = shape_of(type_) if isinstance(type_, Object | Intersection) else None
        if shape is None or shape.index or shape.element or shape.unresolved:
            continue
        if shape.calls:
            # Of a function, only the parts are known: React and the language give it lowercase members of their own.
            props = {name: prop for name, prop in shape.props.items() if name[:1].isupper()}
            others: tuple[str, ...] = ("[!A-Z]*",)
        else:
            props, others = dict(shape.props), _OF_EVERY_OBJECT
        if props or (shape.calls and key.rpartition("#")[2][:1].isupper()):
            yield Namespace(key, "type", dict.fromkeys(props, ""), implicit=others)
        if depth < MAX_DEPTH:
            pending += [(f"{key}.{name}", prop.type.get(), depth + 1) for name, prop in props.items()]


def _paths(graph: ModuleGraph, entry_points: Sequence[EntryPoint]) -> Iterator[Namespace]:
    """What may follow each package's name: its `exports`, or without them whatever it has installed."""
    resolver = graph.resolver
    for name, path in {split_specifier(entry.specifier)[0]: entry.path for entry in entry_points}.items():
        manifest = resolver.package_of(path.parent)
        if manifest is None or manifest.text("name") != name:
            continue
        paths = [subpath[2:] + "*" * subpath.endswith("/") for subpath in manifest.subpaths() if subpath != "."]
        if not manifest.data.get("exports"):
            files = sorted(resolver.listing(str(manifest.folder)))
            paths += [each for file in files for each in (file, CODE_SUFFIX.sub("", file), f"{file}/*")]
        # A build may add folders to a checkout, or publish another manifest.
        is_final = "node_modules" in manifest.folder.parts or (
            manifest.data.get("exports") and "directory" not in manifest.table("publishConfig")
        )
        members = {f"{name}/{each}": "" for each in paths if "*" not in each}
        patterns = tuple(f"{name}/{each}" for each in paths if "*" in each)
        yield Namespace(f"{name}/", "paths", members, "closed" if is_final else "extensible", implicit=patterns)

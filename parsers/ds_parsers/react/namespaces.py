"""Every name that an app can import, and the members of the objects, enums and components among them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ds_parsers.model import Extent, Namespace, key_of
from ds_parsers.react.checker import Checker
from ds_parsers.react.entry_points import EntryPoint
from ds_parsers.react.exports import Export
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.manifests import match_subpath
from ds_parsers.react.resolver import CODE_SUFFIX, TYPED, Resolver, split_specifier
from ds_parsers.react.scopes import Scope
from ds_parsers.react.shapes import shape_of
from ds_parsers.react.types import Intersection, Object, Type

MAX_DEPTH = 4
"""`theme.colors.brand.primary`."""
MAX_OBJECTS = 400
"""Within one export. What lies beyond is not checked."""

_TYPE_NAMES = ("*Props", "*Options", "*State", "*Type")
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
            modules.setdefault(entry.specifier, _module(graph, entry, module, members))
    objects: list[Namespace] = []
    for export in exports:
        checker.renew_budget()
        # If that matters to a component, reading it has reported so.
        with suppress(RecursionError):
            found = list(_objects(key_of(export.module, export.name), checker.value_of(export.symbol)))
            objects += [] if checker.is_spent else found
    return (*modules.values(), *objects, *_paths(graph, entry_points), *_icon_folders(graph.resolver, icons))


def _module(graph: ModuleGraph, entry: EntryPoint, module: Scope, members: dict[str, str]) -> Namespace:
    """JavaScript exports no types: those are in the package's declaration file, or in a package of their own."""
    forms, manifest = [module], graph.resolver.package_of(entry.path.parent)
    is_typed = entry.path.name.endswith(TYPED)
    if manifest:
        targets = match_subpath(manifest.subpaths, f".{entry.specifier.removeprefix(manifest.text('name'))}")
        declarations = (graph.resolver.file(str(manifest.folder / target), TYPED) for target in targets)
        # Beside typed sources, only a file in the package's own folder is written by hand and can say more.
        written = (path for path in declarations if path and (not is_typed or path.parent == manifest.folder))
        forms += filter(None, map(graph.module, written))
    members = {name: "" for form in forms for name in graph.exports(form)} | members
    extent: Extent = "closed" if all(map(graph.knows_all_exports, forms)) else "open"
    return Namespace(entry.specifier, "module", members, extent, implicit=() if is_typed or forms[1:] else _TYPE_NAMES)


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
        paths = [subpath[2:] + "*" * subpath.endswith("/") for subpath in manifest.subpaths if subpath != "."]
        if not manifest.data.get("exports"):
            paths += _files(resolver, manifest.folder, "")
        # A build may add folders to a checkout, or publish another manifest.
        is_final = "node_modules" in manifest.folder.parts or (
            manifest.data.get("exports") and "directory" not in manifest.table("publishConfig")
        )
        members = {f"{name}/{each}": "" for each in paths if "*" not in each}
        patterns = tuple(f"{name}/{each}" for each in paths if "*" in each)
        yield Namespace(f"{name}/", "paths", members, "closed" if is_final else "extensible", implicit=patterns)


def _icon_folders(resolver: Resolver, icons: Sequence[Export]) -> Iterator[Namespace]:
    """Icons are often imported file by file, from any build of their folder: `dist/esm/icons`, `dist/js/icons`."""
    for folder in dict.fromkeys(icon.symbol.scope.path.parent for icon in icons):
        manifest = resolver.package_of(folder)
        if manifest is None or manifest.data.get("exports") or "node_modules" not in manifest.folder.parts:
            continue
        is_nested = len(folder.relative_to(manifest.folder).parts) > 1
        for build in sorted(folder.parent.parent.glob(f"*/{folder.name}")) if is_nested else [folder]:
            key = f"{manifest.text('name')}/{build.relative_to(manifest.folder).as_posix()}/".replace("/./", "/")
            stems = sorted({name.partition(".")[0] for name in resolver.listing(str(build))})
            yield Namespace(key, "paths", {key + stem: "" for stem in stems}, implicit=(f"{key}*[./]*",))


def _files(resolver: Resolver, folder: Path, above: str) -> Iterator[str]:
    """A folder that only points to an entry point is spelled out. In any other, every path is let pass."""
    for name in sorted(resolver.listing(str(folder))):
        yield from (above + name, above + CODE_SUFFIX.sub("", name))
        if not above and "package.json" in resolver.listing(str(folder / name)):
            yield from _files(resolver, folder / name, f"{name}/")
        elif (folder / name).is_dir():
            yield f"{above}{name}/*"

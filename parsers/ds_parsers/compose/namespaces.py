"""Every name that an app can import, and the members of each class, object and enum."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from ds_parsers.compose.components import emits_ui, is_modifier
from ds_parsers.compose.declarations import TYPE_KINDS, Declaration
from ds_parsers.compose.gradle import files_below
from ds_parsers.compose.kdoc import deprecation
from ds_parsers.compose.project import Project
from ds_parsers.compose.symbols import Symbols, simple_type_name
from ds_parsers.compose.usage import GENERATED
from ds_parsers.model import Component, Extent, Namespace, key_of

_MIN_ROOT_PARTS = 3
"""Below `com.acme.ui` all is the library's, but `com.acme` is the whole company's."""

# What the language gives every value, and every enum or data class.
_IMPLICIT = tuple(
    "also apply class equals hashCode javaClass let run takeIf takeUnless to toString Companion "
    "compareTo component* copy entries name ordinal serializer valueOf values".split()
)
_MEMBERLESS = frozenset({"Any", "Serializable", "Comparable"})


def read_namespaces(project: Project, components: Sequence[Component]) -> Iterator[Namespace]:
    tree, symbols = project.tree, project.symbols
    paths = [*project.shipped, *tree.token_files, *tree.icon_files]
    paths += [path for _, files in project.siblings for path in files]
    # In an app's own module, internal declarations are in reach.
    is_app = project.build.home is None or project.build.home.is_showcase
    declarations = [each for each in project.declarations(paths) if _is_visible(each, is_app)]
    lost = {skipped.file for skipped in tree.skipped}
    packages: dict[str, list[Declaration]] = defaultdict(list)
    for declaration in declarations:
        if declaration.owner is None:
            packages[declaration.file.package].append(declaration)
    root = shared_package(components)
    others = _other_packages(project, root, frozenset(paths))
    generated = _generated(project)
    for package, members in packages.items():
        is_partial = others.get(package) or any(tree.relative(each.file.path) in lost for each in members)
        callables = (each for each in members if each.kind != "val" and not (emits_ui(each) or is_modifier(each)))
        overloaded = tuple(dict.fromkeys(each.name for each in callables if each.kind in ("fun", "class", "typealias")))
        namespace = _namespace(package, members, "open" if is_partial else "closed", symbols, overloaded)
        if unread := generated.get(package):
            namespace = replace(
                namespace, extent="open" if is_partial else "extensible", members=namespace.members | unread
            )
        yield namespace
    for declaration in declarations:
        if declaration.kind in ("class", "interface", "object") and "companion" not in declaration.modifiers:
            members, is_whole = _members(declaration, symbols)
            is_whole &= tree.relative(declaration.file.path) not in lost
            visible = [each for each in members if _is_visible(each, is_app)]
            yield _namespace(_key(declaration), visible, "closed" if is_whole else "open", symbols, None)
    if root:
        extent: Extent = "extensible" if root.count(".") + 1 >= _MIN_ROOT_PARTS else "open"
        yield Namespace(f"{root}.", "paths", dict.fromkeys(others, ""), extent)


def shared_package(components: Sequence[Component]) -> str:
    columns = zip(*(component.module.split(".") for component in components), strict=False)
    return ".".join(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, columns))


def _is_visible(declaration: Declaration, is_app: bool) -> bool:
    """A name that is merely discouraged still compiles."""
    hiding = {"private"} if is_app else {"private", "internal"}
    return all(part.modifiers.isdisjoint(hiding) for part in declaration.lineage)


def _key(declaration: Declaration) -> str:
    return key_of(declaration.file.package, declaration.path)


def _namespace(
    key: str, members: Sequence[Declaration], extent: Extent, symbols: Symbols, overloaded: tuple[str, ...] | None
) -> Namespace:
    """Of a package if `overloaded` is given, and otherwise of a type."""
    by_name: dict[str, list[Declaration]] = defaultdict(list)
    for member in members:
        by_name[member.name.strip("`")].append(member)
    leads = {name: _lead(namesakes, symbols) for name, namesakes in by_name.items()}
    messages = {name: [*map(deprecation, namesakes)] for name, namesakes in by_name.items()}
    deprecated = {name: each[0] or "" for name, each in messages.items() if None not in each}
    if overloaded is None:
        return Namespace(key, "type", leads, extent, deprecated, implicit=_IMPLICIT)
    return Namespace(key, "module", leads, extent, deprecated, overloaded)


def _lead(namesakes: list[Declaration], symbols: Symbols) -> str:
    """The type whose members may follow this name."""
    types = set()
    for each in namesakes:
        if each.kind == "typealias":
            types.add(symbols.type_of(each.type, each))
        elif each.kind == "val":
            types.add(symbols.result_type(each) if each.type or _is_one_call(each) else None)
        elif each.kind != "fun":
            types.add(each if each.kind in TYPE_KINDS else each.owner)
    only = types.pop() if len(types) == 1 else None
    return _key(only) if only else ""


def _is_one_call(value: Declaration) -> bool:
    """`Colors(...)`, and not `Colors(...).primary`."""
    source, body = value.file.source, value.body
    return body is not None and source.closers.get(source.code.find("(", body.start), 0) >= source.code_before(body.end)


def _members(subject: Declaration, symbols: Symbols) -> tuple[list[Declaration], bool]:
    """With its subtypes', which a smart cast brings in, and whether it inherits nothing from outside the library."""
    companions = [each for each in subject.members if "companion" in each.modifiers]
    lineage = [above for each in (subject, *companions) for above in symbols.ancestry(each)]
    holders = [*lineage, *symbols.descendants(subject)]
    members = [member for holder in holders for member in holder.members if member.kind != "constructor"]
    members += [extension for each in (subject, *companions) for extension in symbols.extensions(each)]
    is_whole = all(
        symbols.type_of(supertype.name, holder) or simple_type_name(supertype.name) in _MEMBERLESS
        for holder in lineage
        for supertype in holder.supertypes
    )
    return members, is_whole and "expect" not in subject.modifiers and "actual" not in subject.modifiers


def _generated(project: Project) -> dict[str, dict[str, str]]:
    """By package, what the library imports although no source declares it. The build may well add more."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for file in (project.files[path] for path in project.shipped if path in project.files):
        for package, _, name in (imported.rpartition(".") for imported in file.imports.values()):
            if name not in GENERATED and not project.symbols.qualified(f"{package}.{name}"):
                found[package][name] = ""
    return found


def _other_packages(project: Project, root: str, read: frozenset[Path]) -> dict[str, bool]:
    """The workspace's packages below the root that have unread files, and whether a library ships one of those."""
    found: dict[str, bool] = {}
    for path in files_below(project.tree.workspace) if root else ():
        if path.suffix in (".kt", ".java") and path not in read:
            _, mark, rest = f"{'.'.join(path.parent.parts)}.".rpartition(f".{root}.")
            if mark:
                module = project.build.module_of(path.parent)
                package = f"{root}.{rest}".rstrip(".")
                is_shipped = project.build.is_shipped(path) and not (module and module.is_showcase)
                found[package] = found.get(package, False) or is_shipped
    return found

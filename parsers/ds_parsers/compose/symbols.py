"""Finds the declaration behind a name, by Kotlin's scoping rules."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ds_parsers.compose.declarations import TYPE_KINDS, Declaration, File
from ds_parsers.compose.kdoc import is_withdrawn

MAX_ALIAS_HOPS = 8
"""Type aliases of type aliases; the bound ends a cycle."""
MAX_INHERITANCE = 16
"""Supertypes of supertypes that are followed."""

_NAMED_TYPE = re.compile(r"(?:@[\w.]+(?:\([^()]*\))?\s+)*([\w.]+)\s*(?:<.*>)?\??")
_CONSTRUCTION = re.compile(r"\s*([A-Z][\w.]*)\s*\(")
_HIDING_MODIFIERS = frozenset({"private", "internal", "protected"})


def type_name(written: str) -> str:
    """`Box<T>?` gives `Box`. A function type gives nothing."""
    match = _NAMED_TYPE.fullmatch(written)
    return match[1] if match else ""


def simple_type_name(written: str) -> str:
    return type_name(written).rpartition(".")[2]


class Symbols:
    def __init__(self, files: Iterable[File]) -> None:
        self.declarations = [declaration for file in files for declaration in file.walk()]
        self._top: dict[str, list[Declaration]] = defaultdict(list)
        self._members: dict[tuple[Declaration, str], list[Declaration]] = defaultdict(list)
        self._companions: dict[Declaration, Declaration] = {}
        self._parents: dict[Declaration, list[Declaration]] = {}
        self._public: dict[Declaration, bool] = {}
        for declaration in self.declarations:
            if declaration.owner is None:
                self._top[declaration.qualified_name].append(declaration)
            else:
                self._members[declaration.owner, declaration.name].append(declaration)
                if "companion" in declaration.modifiers:
                    self._companions[declaration.owner] = declaration
        packages = {declaration.file.package for declaration in self.declarations}
        types = {each.qualified_name for each in self.declarations if each.kind in TYPE_KINDS}
        self._wildcards = {
            file: [scope for scope in file.wildcards if scope in packages or scope in types]
            for file in {declaration.file for declaration in self.declarations}
        }
        self._children: dict[Declaration, list[Declaration]] = defaultdict(list)
        self._extensions: dict[Declaration, list[Declaration]] = defaultdict(list)
        self._groups: dict[Declaration, list[Declaration]] = defaultdict(list)
        self._makers: dict[Declaration, list[Declaration]] = defaultdict(list)
        for declaration in self.declarations:
            found = (self.type_of(supertype.name, declaration) for supertype in declaration.supertypes)
            if parents := [parent for parent in found if parent and parent is not declaration]:
                self._parents[declaration] = parents
                for parent in parents:
                    self._children[parent].append(declaration)
        for declaration in self.declarations:
            if declaration.kind in ("fun", "val") and declaration.is_static:
                self._index_by_type(declaration)

    def _index_by_type(self, declaration: Declaration) -> None:
        if not declaration.receiver:
            if made := self.result_type(declaration):
                self._makers[made].append(declaration)
        elif extended := self.type_of(declaration.receiver, declaration):
            self._extensions[extended].append(declaration)
            if declaration.kind == "val" and (given := self.type_of(declaration.type, declaration)):
                self._groups[given].append(declaration)

    def resolve(self, name: str, at: Declaration) -> list[Declaration]:
        """What a plain or dotted name means inside a declaration: several for overloads, none if not the library's."""
        first, *rest = name.split(".")
        found = self._resolve_simple(first, at)
        return self._descend(found, rest) if found else self.qualified(name) if rest else []

    def qualified(self, name: str) -> list[Declaration]:
        parts = name.split(".")
        for length in range(len(parts), 0, -1):
            if found := self._top.get(".".join(parts[:length])):
                return self._descend(found, parts[length:])
        return []

    def _descend(self, found: list[Declaration], names: list[str]) -> list[Declaration]:
        for name in names:
            found = [member for owner in found for member in self.member(owner, name)]
        return found

    def _resolve_simple(self, name: str, at: Declaration) -> list[Declaration]:
        for owner in at.lineage:
            if owner.kind in TYPE_KINDS and (found := self.member(owner, name)):
                return found
        file = at.file
        nearby = self._top.get(f"{file.package}.{name}".removeprefix("."), [])
        visible = [item for item in nearby if item.file is file or "private" not in item.modifiers]
        if name in file.imports:
            return self.qualified(file.imports[name])
        return visible or [item for scope in self._wildcards[file] for item in self.qualified(f"{scope}.{name}")]

    def member(self, owner: Declaration, name: str) -> list[Declaration]:
        """The nearest members of this name: its own, inherited, or its companion's."""
        companion = self._companions.get(owner)
        for holder in (*self.ancestry(owner), *([companion] if companion else ())):
            if found := self._members.get((holder, name)):
                return found
        return []

    def ancestry(self, declaration: Declaration) -> list[Declaration]:
        """A type, then the library's types that it extends, nearest first."""
        return _reach(declaration, self._parents) if declaration in self._parents else [declaration]

    def descendants(self, declaration: Declaration) -> list[Declaration]:
        return _reach(declaration, self._children)[1:]

    def extensions(self, declaration: Declaration) -> list[Declaration]:
        return [item for holder in self.ancestry(declaration) for item in self._extensions.get(holder, ())]

    def makers(self, declaration: Declaration) -> list[Declaration]:
        """The functions and values of this type that need no instance."""
        return self._makers.get(declaration, [])

    def groups(self, declaration: Declaration) -> list[Declaration]:
        """The extension properties of this type."""
        return self._groups.get(declaration, [])

    def type_of(self, written: str, at: Declaration) -> Declaration | None:
        """The library's class, interface or object that a type names."""
        written, at = self.expand(written, at)
        return self._named_type(written, at)

    def expand(self, written: str, at: Declaration) -> tuple[str, Declaration]:
        """A type without its aliases, and the place where that is written."""
        for _ in range(MAX_ALIAS_HOPS):
            alias = self._named_type(written, at)
            if alias is None or alias.kind != "typealias":
                break
            written, at = alias.type, alias
        return written, at

    def _named_type(self, written: str, at: Declaration) -> Declaration | None:
        name = type_name(written)
        types = [item for item in self.resolve(name, at) if item.kind in TYPE_KINDS] if name else []
        return next((item for item in types if "actual" not in item.modifiers), types[0] if types else None)

    def result_type(self, declaration: Declaration) -> Declaration | None:
        """The declared type, or else the class whose constructor the initializer calls."""
        if declaration.type or declaration.body is None:
            return self.type_of(declaration.type, declaration)
        call = _CONSTRUCTION.match(declaration.file.source.code, declaration.body.start, declaration.body.end)
        return self.type_of(call[1], declaration) if call else None

    def is_public(self, declaration: Declaration) -> bool:
        """Whether another module may use it."""
        if declaration not in self._public:
            hidden = declaration.modifiers & _HIDING_MODIFIERS or is_withdrawn(declaration)
            self._public[declaration] = not hidden and (declaration.owner is None or self.is_public(declaration.owner))
        return self._public[declaration]


def _reach(start: Declaration, edges: dict[Declaration, list[Declaration]]) -> list[Declaration]:
    found, level = {start: None}, [start]
    for _ in range(MAX_INHERITANCE):
        level = [following for current in level for following in edges.get(current, ()) if following not in found]
        if not level:
            break
        level = list(dict.fromkeys(level))
        found.update(dict.fromkeys(level))
    return list(found)

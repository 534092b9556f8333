"""The library's types, each joined with its extensions, and Swift's rules for finding and reaching them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from ds_parsers.swiftui.declarations import TYPE_KINDS, Declaration, Module, SwiftFile
from ds_parsers.swiftui.lexical import holds_on_ios
from ds_parsers.swiftui.markup import is_unavailable

MAX_ALIAS_CHAIN = 16
"""Aliases of aliases; only a cycle gets this far."""
MAX_LINEAGE = 128
"""Protocols and superclasses above one type."""

_NAMED = re.compile(r"(?:(?:@\w+|some|any|inout) )*([\w.]+)(?:<.*>)?[?!]*")
_FRAMEWORKS = re.compile(r"^(?:SwiftUI|SwiftUICore|UIKit|AppKit|Foundation|CoreGraphics|Swift)\.")
_NOT_FOR_CALLERS = re.compile(r"_+[A-Za-z]")
_OTHER_PLATFORMS = ("macos", "watchos", "tvos", "visionos")
_SAME_TYPE = re.compile(r"Self ?== ?(.+)")


@dataclass(frozen=True, slots=True, eq=False)
class Type:
    name: str
    """With the types around it: `Button.Size`."""
    declarations: list[Declaration] = field(default_factory=list)
    """Several under `#if`; none for a type from outside the library."""
    extensions: list[Declaration] = field(default_factory=list)
    members: list[Declaration] = field(default_factory=list)
    """With those of `extension SomeProtocol where Self == This`."""

    @property
    def kind(self) -> str:
        return self.declarations[0].kind if self.declarations else "external"


class Symbols:
    def __init__(
        self,
        declarations: Sequence[Declaration],
        modules: Mapping[SwiftFile, Module],
        visible: Mapping[SwiftFile, Sequence[str]],
    ) -> None:
        """`visible` has the modules that each file sees, its own first."""
        self.declarations = declarations
        self.modules = modules
        self._visible = visible
        self._by_name: dict[str, list[Type]] = {}
        self._external: dict[str, Type] = {}
        self._types: dict[Declaration, Type] = {}
        self.globals: dict[str, list[Declaration]] = {}
        for declaration in declarations:
            if declaration.kind in (*TYPE_KINDS, "typealias"):
                self._declare(declaration)
        for declaration in declarations:
            if declaration.kind == "extension":
                extended = self._find(declaration.name, declaration, [], 0) or self.external(declaration.name)
                self._types[declaration] = extended
                extended.extensions.append(declaration)
            elif declaration.parent:
                self._self_within(declaration.parent).members.append(declaration)
            else:
                self.globals.setdefault(declaration.name, []).append(declaration)
        self._supertypes = cache(self._direct_supertypes)
        self.lineage = cache(self._lineage)
        self.members = cache(self._members)
        self.reachable = cache(self._reachable)
        self._resolved = cache(self._resolve)

    def _declare(self, declaration: Declaration) -> None:
        name = _FRAMEWORKS.sub("", ".".join(reversed([each.name for each in declaration.outward()])))
        namesakes = self._by_name.setdefault(name, [])
        twin = next((each for each in namesakes if self._are_twins(each.declarations[0], declaration)), None)
        if twin is None:
            namesakes.append(twin := Type(name))
        twin.declarations.append(declaration)
        self._types[declaration] = twin

    def _are_twins(self, one: Declaration, other: Declaration) -> bool:
        if one.file is not other.file and (one.is_private or other.is_private):
            return False
        return one.kind == other.kind and self.module(one) == self.module(other)

    def module(self, declaration: Declaration) -> Module:
        return self.modules[declaration.file]

    def is_for_another_platform(self, declaration: Declaration) -> bool:
        """Where platforms differ, values are given as they are on iOS."""
        return not holds_on_ios(declaration.branch) or self.module(declaration).name.lower().endswith(_OTHER_PLATFORMS)

    def types(self) -> list[Type]:
        """The library's own and those it extends, in source order."""
        return [each for each in dict.fromkeys(self._types.values()) if each.kind != "typealias"]

    def type_of(self, declaration: Declaration) -> Type:
        """The type that a type declaration or an extension stands for."""
        return self._types[declaration]

    def owner(self, member: Declaration) -> Type | None:
        """The type it is a member of, which is `X` within `extension P where Self == X`."""
        return self._self_within(member.parent) if member.parent else None

    def _self_within(self, holder: Declaration) -> Type:
        same = next(filter(None, map(_SAME_TYPE.fullmatch, holder.where)), None)
        return (self._find(same[1].partition("<")[0], holder, [], 0) if same else None) or self._types[holder]

    def external(self, name: str) -> Type:
        name = _FRAMEWORKS.sub("", name)
        return self._external.setdefault(name, Type(name))

    def resolve(self, written: str, at: Declaration) -> Type | None:
        """The type named here, through aliases and optionals. None for a closure, collection or generic parameter."""
        if written in at.generics:
            return None
        return self._resolved(written, at if at in self._types or at.parent is None else at.parent)

    def _resolve(self, written: str, at: Declaration, aliases: int = 0) -> Type | None:
        named = _NAMED.fullmatch(written)
        if named is None:
            return None
        around = [each for each in at.outward() if each in self._types and each.kind != "typealias"]
        if named[1] == "Self" and around:
            return self._self_within(around[0])
        holders = [*at.outward(), *(own for each in around for own in self._types[each].declarations)]
        if any(named[1].partition(".")[0] in holder.generics for holder in holders):
            return None
        scopes = [name for each in around for name in _prefixes(self._self_within(each).name)]
        return self._find(named[1].removeprefix("Self."), at, scopes, aliases)

    def _find(self, name: str, at: Declaration, scopes: list[str], aliases: int) -> Type | None:
        first, _, rest = name.partition(".")
        found = self._lookup(name, at, scopes)
        if found is None and rest and first in self._visible[at.file] and not _FRAMEWORKS.match(name):
            found = self._lookup(rest, at, [])
        if found is None and rest and (head := self._lookup(first, at, scopes)) and head.kind == "typealias":
            target = self._follow(head, aliases)
            return target and self._find(f"{target.name}.{rest}", at, [], aliases + 1)
        if found is None:
            return self.external(name)
        return self._follow(found, aliases) if found.kind == "typealias" else found

    def _follow(self, alias: Type, aliases: int) -> Type | None:
        declaration = alias.declarations[0]
        return self._resolve(declaration.type, declaration, aliases + 1) if aliases < MAX_ALIAS_CHAIN else None

    def _lookup(self, name: str, at: Declaration, scopes: list[str]) -> Type | None:
        visible = self._visible[at.file]
        for qualified in (*(f"{scope}.{name}" for scope in scopes), name):
            ranked = [
                (first.file is not at.file, visible.index(self.module(first).name), index)
                for index, each in enumerate(self._by_name.get(qualified, ()))
                if self.module(first := each.declarations[0]).name in visible
                and (first.file is at.file or not first.is_private)
            ]
            if ranked:
                return self._by_name[qualified][min(ranked)[2]]
        return None

    def nested(self, outer: Type, name: str) -> Type | None:
        at = next(iter((*outer.declarations, *outer.extensions)), None)
        return self._find(f"{outer.name}.{name}", at, [], 0) if at else self.external(f"{outer.name}.{name}")

    def aliased(self, written: str, at: Declaration) -> str:
        """What an alias stands for, as written; any other type as it is."""
        owner = self.owner(at)
        found = self._lookup(written, at, _prefixes(owner.name) if owner else [])
        return found.declarations[0].type if found and found.kind == "typealias" else written

    def _lineage(self, start: Type) -> tuple[Type, ...]:
        """A type, then every protocol and superclass above it."""
        found = [start]
        for current in found:
            found += [above for above in self._supertypes(current)[:MAX_LINEAGE] if above not in found]
            if len(found) > MAX_LINEAGE:
                break
        return tuple(found)

    def _direct_supertypes(self, subject: Type) -> list[Type]:
        scopes = _prefixes(subject.name)[1:]
        found = []
        for holder in (*subject.declarations, *subject.extensions):
            bounds = [bound.removeprefix("Self:") for bound in holder.where if bound.startswith("Self:")]
            for written in (*holder.inherits, *(bounds if holder.kind == "protocol" else ())):
                names = self.aliased(written.strip(), holder).split("&")
                found += [self._find(name.strip(), holder, scopes, 0) for name in names]
        return list(dict.fromkeys(filter(None, found)))

    def adopts(self, subject: Type) -> list[str]:
        """The names in its lineage that come from outside the library."""
        return [each.name for each in self.lineage(subject) if each.kind == "external"]

    def _members(self, subject: Type) -> dict[str, list[Declaration]]:
        """By name: its own members, then those it gets from its protocols and superclasses."""
        found: dict[str, list[Declaration]] = {}
        for each in self.lineage(subject):
            for member in each.members:
                found.setdefault(member.name, []).append(member)
        return found

    def _reachable(self, declaration: Declaration) -> bool:
        """Whether an app's code may name it."""
        in_app = not self.module(declaration).import_as
        levels = list(declaration.outward())
        if levels[-1].kind == "extension" and (extended := self._types[levels[-1]].declarations):
            levels += extended[0].outward()
        for each in levels:
            if each.attribute("_spi") is not None or is_unavailable(each) or "DEBUG" in each.branch:
                return False
            is_open = not each.is_private if in_app else each.access in ("public", "open")
            if each.kind != "extension" and (not is_open or _NOT_FOR_CALLERS.match(each.name)):
                return False
        return True


def _prefixes(name: str) -> list[str]:
    """`A.B` gives `A.B`, then `A`."""
    pieces = name.split(".")
    return [".".join(pieces[:length]) for length in range(len(pieces), 0, -1)]

"""Every name that an app gets from each module, and the members of each type."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ds_parsers.model import Component, Extent, Namespace, key_of
from ds_parsers.swiftui.declarations import PROPERTY_KINDS, TYPE_KINDS, Declaration, Module
from ds_parsers.swiftui.inference import property_type
from ds_parsers.swiftui.markup import deprecation
from ds_parsers.swiftui.project import Project
from ds_parsers.swiftui.symbols import Symbols, Type

ENVIRONMENT = "EnvironmentValues"
CONFIGURED = "{}"
"""The member that stands for `$0` in the closure that configures a new value."""
SOLE_ARGUMENT = "(_:)"
"""After a function's name, stands for the type of its only argument."""

# What the language gives a type, an enum or an optional, and the protocols that add no more than that.
_IMPLICIT = tuple(
    "self init Type ID id allCases AllCases rawValue RawValue hash hashValue description debugDescription encode "
    "map flatMap none some".split()
)
_PLAIN_PROTOCOLS = frozenset(
    "AnyObject CaseIterable CGFloat Codable Comparable CustomStringConvertible Decodable Double Encodable Equatable "
    "Hashable Identifiable Int RawRepresentable Sendable String UInt".split()
)
_CONFIGURES = re.compile(r"\(\s*(?:_ \w+: )?inout (?:Self|\w+)\s*\)\s*->")


def read_namespaces(
    project: Project,
    symbols: Symbols,
    components: Sequence[Component],
    lost: Container[str],
    bridged: Iterable[tuple[str, str]],
) -> Iterator[Namespace]:
    """`lost` has the files that could not be read in full, and `bridged` each module's Objective-C types."""
    tops: dict[str, dict[str, str]] = defaultdict(dict)
    shared = set()
    for module, name in bridged:
        shared.add(name)
        if module:
            tops[project.entry_to(module)][name] = ""
    types: dict[str, list[Type]] = defaultdict(list)
    for subject in symbols.types():
        if subject.declarations or subject.name == ENVIRONMENT or any(each.is_static for each in subject.members):
            types[_key(subject, symbols)].append(subject)
    for key, twins in types.items():
        for namespace in _type(key, twins, symbols, lost):
            # A bridging header shows its types to every file, so the name may mean either.
            is_shared = twins[0].name in shared and namespace.extent == "closed"
            yield replace(namespace, extent="extensible") if is_shared else namespace
    deprecated: dict[str, dict[str, str]] = defaultdict(dict)
    for name, namesakes in symbols.globals.items():
        for declaration in (each for each in namesakes if _is_visible(each, symbols)):
            home = _home(declaration, symbols)
            tops[home][name] = _lead([declaration], symbols)
            if declaration.kind != "func" and (message := deprecation(declaration)) is not None:
                deprecated[home][name] = message
    for subject in (each for each in chain(*types.values()) if not each.declarations and "." not in each.name):
        for extension in subject.extensions:
            # Unlike SwiftUI's types, the library's Objective-C ones are not in reach of every file.
            tops[_home(extension, symbols)][subject.name] = "" if subject.name in shared else _key(subject, symbols)
    for component in components:
        tops[component.module].setdefault(component.name.partition(".")[0], key_of(component.module, component.name))
    _pass_on(tops, project, symbols)
    overloaded = _overloaded(symbols, components, lost)
    for name, members in tops.items():
        reached = {name, *project.visible_through([name])}
        names = (each for home, each in overloaded if not reached.isdisjoint((home.name, home.import_as)))
        # A module may hold C, or pass on the names of one that is not here.
        yield Namespace(name, "module", members, "extensible", deprecated[name], tuple(dict.fromkeys(names)))


def _pass_on(tops: dict[str, dict[str, str]], project: Project, symbols: Symbols) -> None:
    """Give each module the names that it re-exports. An umbrella module may lie outside the root."""
    for module in symbols.modules.values():
        tops[module.name] = tops[module.import_as or module.name]
    for name in project.libraries:
        for passed_on in filter(tops.__contains__, project.visible_through([name])[1:]):
            tops[name].update(tops[passed_on] | tops[name])
        tops.setdefault(name, {})


def _type(key: str, twins: list[Type], symbols: Symbols, lost: Container[str]) -> Iterator[Namespace]:
    """Twins are the types of one name that several platforms' targets declare. `label:` leads to an argument's type."""
    by_name: dict[str, list[Declaration]] = defaultdict(list)
    for name, namesakes in (item for twin in twins for item in symbols.members(twin).items()):
        by_name[name.strip("`")] += [each for each in namesakes if _is_visible(each, symbols)]
    by_name = {name: namesakes for name, namesakes in by_name.items() if namesakes}
    members = {name: _lead(namesakes, symbols) for name, namesakes in by_name.items()}
    for name, namesakes in by_name.items():
        unary = [each for each in namesakes if each.parameters and each.parameters[0].label is None]
        if taken := _only([symbols.resolve(each.parameters[0].type, each) for each in unary], symbols):
            members[name + SOLE_ARGUMENT] = taken
    messages = {name: [*map(deprecation, namesakes)] for name, namesakes in by_name.items()}
    deprecated = {name: each[0] or "" for name, each in messages.items() if None not in each and name != "init"}
    extent = _extent(twins, any(_makes(each, symbols) for each in chain(*by_name.values())), symbols, lost)
    for label, types in _parameter_types(by_name.get("init", ()), symbols).items():
        if taken := _only(types, symbols):
            members[f"{label}:"] = taken
    members.pop("init", None)
    if any(_CONFIGURES.search(param.type) for each in by_name.get("init", ()) for param in each.parameters):
        # An extension cannot add a stored property.
        settable = {
            name: members[name] for name, each in by_name.items() if each[0].kind == "var" and not each[0].is_static
        }
        others = (*(name for name in by_name if name not in settable), *_IMPLICIT)
        yield Namespace(
            f"{key}.{CONFIGURED}",
            "type",
            settable,
            "open" if extent == "open" else "closed",
            deprecated,
            implicit=others,
        )
        members[CONFIGURED] = ""
    yield Namespace(key, "type", members, extent, deprecated, implicit=_IMPLICIT)


def _makes(member: Declaration, symbols: Symbols) -> bool:
    """Whether it builds a new value of its type."""
    owner = symbols.owner(member)
    if member.kind == "init":
        return owner is not None and owner.kind != "enum"
    is_factory = member.kind == "func" and member.is_static and symbols.resolve(member.type, member) is owner
    return is_factory or (member.kind == "case" and bool(member.parameters))


def _parameter_types(functions: Iterable[Declaration], symbols: Symbols) -> dict[str, list[Type | None]]:
    found = defaultdict(list)
    for function in functions:
        for parameter in function.parameters:
            found[parameter.label or "_"].append(symbols.resolve(parameter.type, function))
    return found


def _extent(twins: list[Type], can_be_made: bool, symbols: Symbols, lost: Container[str]) -> Extent:
    """Apps add presets to the types that they can make values of."""
    parts = [
        part for twin in twins for each in symbols.lineage(twin) for part in (*each.declarations, *each.extensions)
    ]
    if any(part.file.name in lost or part.attribute("dynamicMemberLookup") is not None for part in parts):
        return "open"
    if not all(twin.declarations and _PLAIN_PROTOCOLS.issuperset(symbols.adopts(twin)) for twin in twins):
        return "open"
    return "extensible" if can_be_made or twins[0].kind == "protocol" else "closed"


def _is_visible(declaration: Declaration, symbols: Symbols) -> bool:
    """Unlike what is offered, this takes in what is only discouraged."""
    if not symbols.module(declaration).import_as:
        return not declaration.is_private
    return declaration.access in ("public", "open")


def _home(declaration: Declaration, symbols: Symbols) -> str:
    module = symbols.module(declaration)
    return module.import_as or module.name


def _key(subject: Type, symbols: Symbols) -> str:
    return key_of(_home(subject.declarations[0], symbols) if subject.declarations else "", subject.name)


def _lead(namesakes: Sequence[Declaration], symbols: Symbols) -> str:
    """The library's type whose members may follow this name."""

    def type_of(member: Declaration) -> Type | None:
        if member.kind in TYPE_KINDS:
            return symbols.type_of(member)
        if member.kind == "case":
            return symbols.owner(member)
        is_typed = member.kind in (*PROPERTY_KINDS, "typealias")
        return symbols.resolve(property_type(member, symbols), member) if is_typed else None

    return _only([type_of(each) for each in namesakes if each.kind != "func"], symbols)


def _only(types: Sequence[Type | None], symbols: Symbols) -> str:
    keys = {_key(each, symbols) if each and each.declarations else "" for each in types}
    return keys.pop() if len(keys) == 1 else ""


def _overloaded(symbols: Symbols, components: Sequence[Component], lost: Container[str]) -> list[tuple[Module, str]]:
    """The components that can be called in more ways than their signatures say, after the module that adds a way."""
    recorded = {(each.name, tuple(p.name for p in way.params)) for each in components for way in each.signatures}
    names = {each.name for each in components}
    found = []
    for function in symbols.declarations:
        if function.kind in ("func", "init") and _is_visible(function, symbols):
            owner = symbols.owner(function)
            name = owner.name if owner and function.name in ("init", "callAsFunction") else function.name
            labels = tuple(each.label or each.name for each in function.parameters)
            found += (
                [(symbols.module(function), name)] if (name, labels) not in recorded and not function.is_static else []
            )
    for subject in symbols.types():
        is_damaged = any(part.file.name in lost for part in (*subject.declarations, *subject.extensions))
        # A layout is called again with its content, and a class inherits initialisers.
        if is_damaged or subject.kind == "class" or "Layout" in symbols.adopts(subject):
            found += [(symbols.module(part), subject.name) for part in (*subject.declarations, *subject.extensions)]
    return [(module, name) for module, name in found if name in names]

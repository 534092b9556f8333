"""The code behind a component: its declarations and the functions they wrap."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from ds_parsers.react.checker import Checker
from ds_parsers.react.docs import doc_start
from ds_parsers.react.factories import styled_chain
from ds_parsers.react.graph import PRELUDE
from ds_parsers.react.nodes import CLASSES, FUNCTIONS, field_parts, unquoted, unwrap
from ds_parsers.react.scopes import Symbol
from ds_parsers.react.types import Env, Site

MAX_WRAPPERS = 12
"""Declarations followed from an export to the function that renders it."""
MAX_SOURCE_CHARS = 40_000
"""Longer than any component written by hand."""


@dataclass(frozen=True, slots=True)
class Implementation:
    symbols: list[Symbol] = field(default_factory=list)
    """The export's declaration, then each that it wraps."""
    bodies: list[Site] = field(default_factory=list)
    """The functions and classes that render it."""
    factories: list[Site] = field(default_factory=list)
    """The calls that make it."""
    foreign: list[Site] = field(default_factory=list)
    """The names that it wraps from elsewhere: other packages, or other exports."""
    presets: dict[str, str] = field(default_factory=dict)
    """The code of each attribute that a thin wrapper sets on its base."""


def trace(checker: Checker, start: Symbol | Site, public: frozenset[Symbol], found: Implementation) -> Implementation:
    """Follow a declaration through variables, casts and wrapping calls, adding to `found`."""
    pending: list[Symbol | Site] = [start]
    while pending and len(found.symbols) < MAX_WRAPPERS:
        current = pending.pop()
        if isinstance(current, Site):
            pending.extend(_unwrapped(checker, Site(unwrap(current.node), current.env), public, found))
        elif current not in found.symbols:
            found.symbols.append(current)
            if current.definition and current.definition.value and current.definition.key is None:
                pending.append(Site(current.definition.value, checker.env_of(current)))
            else:
                pending.append(checker.graph.compiled(current))
    return found


def _unwrapped(checker: Checker, site: Site, public: frozenset[Symbol], found: Implementation) -> list[Symbol | Site]:
    node, env = site.node, site.env
    if node.type in FUNCTIONS or node.type in CLASSES:
        found.bodies.append(site)
    elif node.type == "call_expression":
        found.factories.append(site)
        arguments = [unwrap(argument) for argument in field_parts(node, "arguments")]
        inner = next((item for item in arguments if item.type not in ("string", "object", "array")), None)
        return [Site(inner, env)] if inner and not styled_chain(node, env) else []
    elif node.type in ("identifier", "member_expression", "shorthand_property_identifier"):
        symbol = own_symbol(checker, env, env.text(node))
        if symbol is None or symbol in public:
            found.foreign.append(site)
        return [symbol] if symbol else []
    return []


def own_symbol(checker: Checker, env: Env, name: str) -> Symbol | None:
    """The code that defines a name, unless it is in an installed package."""
    link = checker.graph.import_of(env.scope, name.partition(".")[0])
    if link and link.specifier and not link.specifier.startswith("."):
        path = checker.graph.resolver.resolve(link.specifier, env.scope.path)
        if path is None or checker.graph.resolver.is_installed(path):
            return None
    symbol = checker.graph.lookup(env.scope, name)
    if symbol is None or symbol.scope.path is PRELUDE or checker.graph.resolver.is_installed(symbol.scope.path):
        return None
    return checker.graph.compiled(symbol)


def static_value(implementation: Implementation, name: str) -> Site | None:
    """The value of `Component.name = ...` or of a class's `static name = ...`."""
    for symbol in implementation.symbols:
        if name in symbol.assigned:
            return Site(symbol.assigned[name].node, Env(symbol.scope, owner=symbol.name))
    for body in implementation.bodies:
        for member in field_parts(body.node, "body") if body.node.type in CLASSES else ():
            value = member.child_by_field_name("value")
            if value and body.env.text(member.child_by_field_name("name")) == name:
                return Site(value, body.env)
    return None


def functions(implementation: Implementation) -> Iterator[tuple[Node, Env]]:
    for body in implementation.bodies:
        if body.node.type not in CLASSES:
            yield body.node, body.env
            continue
        for member in field_parts(body.node, "body"):
            if unquoted(body.env.scope.syntax, member.child_by_field_name("name")) == "render":
                yield member, body.env


def source_of(implementation: Implementation) -> str:
    """The declarations, innermost first, as a file would order them. Compiled code tells a reader little."""
    symbols = implementation.symbols
    if symbols and symbols[0].scope.is_declaration_file:
        symbols = symbols[:1]
    blocks = [
        symbol.scope.syntax.block(doc_start(symbol.scope.syntax, statement), statement.end_byte)
        for symbol in reversed(symbols)
        if symbol.definition and (statement := symbol.definition.statement)
    ]
    blocks = blocks or [site.env.text(site.node) for site in implementation.bodies]
    return "\n\n".join(dict.fromkeys(blocks))[:MAX_SOURCE_CHARS]

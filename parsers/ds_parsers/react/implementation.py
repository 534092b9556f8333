"""The code behind a component: its declarations, the functions they wrap, and the defaults these give."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from ds_parsers.react.checker import Checker
from ds_parsers.react.docs import doc_start
from ds_parsers.react.factories import styled_chain
from ds_parsers.react.graph import PRELUDE
from ds_parsers.react.nodes import CLASSES, FUNCTIONS, entries, field_parts, pattern_entries, unquoted, unwrap
from ds_parsers.react.scopes import Symbol
from ds_parsers.react.types import Env, Site
from ds_parsers.react.untyped import props_patterns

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
    return found


def _unwrapped(checker: Checker, site: Site, public: frozenset[Symbol], found: Implementation) -> list[Symbol | Site]:
    node, env = site.node, site.env
    if node.type in FUNCTIONS or node.type in CLASSES:
        found.bodies.append(site)
    elif node.type == "call_expression":
        found.factories.append(site)
        arguments = [unwrap(argument) for argument in field_parts(node, "arguments")]
        inner = next((item for item in arguments if item.type not in ("string", "object", "array")), None)
        return [Site(inner, env)] if inner and not styled_chain(checker, node, env) else []
    elif node.type in ("identifier", "member_expression", "shorthand_property_identifier"):
        symbol = own_symbol(checker, env, env.text(node))
        if symbol is None or symbol in public:
            found.foreign.append(site)
        return [symbol] if symbol else []
    return []


def own_symbol(checker: Checker, env: Env, name: str) -> Symbol | None:
    """The definition of a name, unless it is in an installed package."""
    link = checker.graph.import_of(env.scope, name.partition(".")[0])
    if link and link.specifier and not link.specifier.startswith("."):
        path = checker.graph.resolver.resolve(link.specifier, env.scope.path)
        if path is None or "node_modules" in checker.graph.tree.relative(path):
            return None
    symbol = checker.graph.lookup(env.scope, name)
    return symbol if symbol and symbol.scope.path is not PRELUDE else None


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


def default_props(checker: Checker, implementation: Implementation) -> dict[str, str]:
    site = static_value(implementation, "defaultProps")
    return _object_texts(checker, site.node, site.env) if site else {}


def parameter_defaults(checker: Checker, implementation: Implementation) -> dict[str, str]:
    """The defaults in destructured props, and in a `defaultProps` object that the function merges in."""
    found: dict[str, str] = {}
    for function, env in functions(implementation):
        syntax = env.scope.syntax
        for pattern in props_patterns(syntax, function):
            for key, _, default in pattern_entries(syntax, pattern):
                if default:
                    found.setdefault(key, _constant(checker, default, env))
        merged = env.scope.symbols.get("defaultProps")
        if merged and merged.definition and merged.definition.value and "defaultProps" in env.text(function):
            found = _object_texts(checker, merged.definition.value, env) | found
    return {name: text for name, text in found.items() if text != "undefined"}


def functions(implementation: Implementation) -> Iterator[tuple[Node, Env]]:
    for body in implementation.bodies:
        if body.node.type not in CLASSES:
            yield body.node, body.env
            continue
        for member in field_parts(body.node, "body"):
            if unquoted(body.env.scope.syntax, member.child_by_field_name("name")) == "render":
                yield member, body.env


def _object_texts(checker: Checker, node: Node, env: Env) -> dict[str, str]:
    if node.type == "identifier" and (symbol := checker.graph.lookup(env.scope, env.text(node))) and symbol.definition:
        node, env = symbol.definition.value or node, checker.env_of(symbol)
    texts = {name: _constant(checker, value, env) for name, value in entries(env.scope.syntax, node).items()}
    return {name: text for name, text in texts.items() if text != "undefined"}


def _constant(checker: Checker, node: Node, env: Env) -> str:
    """An expression's text; for a constant that holds a plain literal, which a caller cannot see, that literal."""
    node = unwrap(node)
    symbol = own_symbol(checker, env, env.text(node)) if node.type.endswith("identifier") else None
    value = symbol.definition.value if symbol and symbol.definition and symbol.definition.key is None else None
    if symbol and value and unwrap(value).type in ("string", "number", "true", "false"):
        return symbol.scope.syntax.text(unwrap(value))
    return env.text(node)


def source_of(implementation: Implementation) -> str:
    """The declarations, innermost first, as a file would order them."""
    blocks = [
        symbol.scope.syntax.block(doc_start(symbol.scope.syntax, statement), statement.end_byte)
        for symbol in reversed(implementation.symbols)
        if symbol.definition and (statement := symbol.definition.statement)
    ]
    blocks = blocks or [site.env.text(site.node) for site in implementation.bodies]
    return "\n\n".join(dict.fromkeys(blocks))[:MAX_SOURCE_CHARS]

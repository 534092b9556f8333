"""The defaults that a component's code gives its props."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from ds_parsers.react.checker import Checker
from ds_parsers.react.implementation import Implementation, functions, own_symbol, static_value
from ds_parsers.react.nodes import entries, pattern_entries, unwrap
from ds_parsers.react.types import Env, Literal
from ds_parsers.react.untyped import props_patterns

_NO_VALUE = ("undefined", "void 0")


@dataclass(frozen=True, slots=True)
class Default:
    code: str
    literal: str = ""
    """What an enum member comes to, for a prop that takes plain strings."""


def default_props(checker: Checker, implementation: Implementation) -> dict[str, Default]:
    """The static `defaultProps`, which also make a prop optional."""
    site = static_value(implementation, "defaultProps")
    return _of_object(checker, site.node, site.env) if site else {}


def parameter_defaults(checker: Checker, implementation: Implementation) -> dict[str, Default]:
    """The defaults in destructured props, and in a `defaultProps` object that the function merges in."""
    found: dict[str, Default] = {}
    for function, env in functions(implementation):
        syntax = env.scope.syntax
        for pattern in props_patterns(syntax, function):
            written = {key: value for key, _, value in pattern_entries(syntax, pattern) if value}
            found = _defaults(checker, written, env) | found
        merged = env.scope.symbols.get("defaultProps")
        if merged and merged.definition and merged.definition.value and "defaultProps" in env.text(function):
            found = _of_object(checker, merged.definition.value, env) | found
    for name, code in implementation.presets.items():
        if not code or code.startswith(("'", '"')):
            found[name] = Default(code or "true")
        elif not re.search(rf"\b{re.escape(name)}\b", code):
            found.pop(name, None)
    return found


def _of_object(checker: Checker, node: Node, env: Env) -> dict[str, Default]:
    node, env = _held(checker, node, env)
    return _defaults(checker, entries(env.scope.syntax, node), env)


def _defaults(checker: Checker, written: dict[str, Node], env: Env) -> dict[str, Default]:
    return {
        name: _default(checker, unwrap(node), env) for name, node in written.items() if env.text(node) not in _NO_VALUE
    }


def _default(checker: Checker, node: Node, env: Env) -> Default:
    """A constant that holds a plain literal is replaced by it, since a caller cannot see the constant."""
    held, home = _held(checker, node, env)
    if held.type in ("string", "number", "true", "false"):
        return Default(home.text(held))
    member = checker.value(node, env) if node.type == "member_expression" else None
    return Default(env.text(node), Literal(member.value, member.kind).text if isinstance(member, Literal) else "")


def _held(checker: Checker, node: Node, env: Env) -> tuple[Node, Env]:
    symbol = own_symbol(checker, env, env.text(node)) if node.type.endswith("identifier") else None
    if symbol and symbol.definition and symbol.definition.value and symbol.definition.key is None:
        return unwrap(symbol.definition.value), checker.env_of(symbol)
    return node, env

"""Props declared at run time, with the prop-types package."""

from tree_sitter import Node

from ds_parsers.react.checker import Checker
from ds_parsers.react.nodes import field_parts, first_part, parts, unquoted, unwrap
from ds_parsers.react.shapes import indexed
from ds_parsers.react.types import (
    ANY,
    BOOLEAN,
    NUMBER,
    STRING,
    Array,
    Env,
    Keyword,
    Object,
    Prop,
    Shape,
    Site,
    Type,
    known,
    union,
)

MAX_NESTING = 8
"""Levels of validators, and of variables that hold them."""

_SIMPLE: dict[str, Type] = {
    "string": STRING,
    "number": NUMBER,
    "bool": BOOLEAN,
    "array": Array(known(ANY)),
    "func": Keyword("Function"),
    "node": Keyword("ReactNode"),
    "element": Keyword("ReactElement"),
    "elementType": Keyword("ElementType"),
    "object": Keyword("object"),
    "objectOf": Keyword("object"),
    "symbol": Keyword("symbol"),
}


def declared_props(checker: Checker, node: Node, env: Env, depth: int = 0) -> Shape:
    """The shape that a `propTypes` object describes."""
    node, env = _definition(checker, node, env)
    if node.type != "object" or depth > MAX_NESTING:
        return Shape(unresolved=(env.scope.syntax.one_line(node),))
    props: dict[str, Prop] = {}
    unknown: list[str] = []
    for entry in parts(node):
        if entry.type == "spread_element":
            spread = declared_props(checker, first_part(entry) or entry, env, depth + 1)
            props.update(spread.props)
            unknown += spread.unresolved
            continue
        name = unquoted(
            env.scope.syntax, entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
        )
        validator = entry.child_by_field_name("value") or entry
        type_ = _validated(checker, validator, env, depth + 1)
        props[name] = Prop(name, known(type_), not env.text(validator).endswith(".isRequired"), (Site(entry, env),))
    return Shape(props, unresolved=tuple(unknown))


def _definition(checker: Checker, node: Node, env: Env) -> tuple[Node, Env]:
    """The expression behind a variable or `Other.propTypes`."""
    for _ in range(MAX_NESTING):
        node = unwrap(node)
        if node.type == "ternary_expression":
            node = node.child_by_field_name("consequence") or node
        name, _, member = env.text(node).partition(".")
        symbol = checker.graph.lookup(env.scope, name) if name.isidentifier() else None
        if symbol and member in symbol.assigned:
            node, env = symbol.assigned[member].node, checker.env_of(symbol)
        elif symbol and not member and symbol.definition and symbol.definition.value:
            node, env = symbol.definition.value, checker.env_of(symbol)
        else:
            break
    return node, env


def _validated(checker: Checker, node: Node, env: Env, depth: int) -> Type:
    if env.text(node.child_by_field_name("property")) == "isRequired":
        node = node.child_by_field_name("object") or node
    node, env = _definition(checker, node, env)
    name = env.text(node.child_by_field_name("function") or node).rpartition(".")[2]
    argument = next(iter(field_parts(node, "arguments")), None)
    if argument is None or depth > MAX_NESTING or name in _SIMPLE:
        return _SIMPLE.get(name, ANY)
    match name:
        case "oneOf":
            options, env = _definition(checker, argument, env)
            return indexed(checker.value(options, Env(env.scope, is_const=True)), NUMBER) or ANY
        case "oneOfType":
            return union([_validated(checker, option, env, depth + 1) for option in parts(argument)] or [ANY])
        case "arrayOf":
            return Array(known(_validated(checker, argument, env, depth + 1)))
        case "shape" | "exact":
            return Object(known(declared_props(checker, argument, env, depth + 1)))
        case "instanceOf":
            return Keyword(env.text(argument))
    return _validated(checker, argument, env, depth + 1)

"""The members that an interface, object type, class or enum declares."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from ds_parsers.react.nodes import field_parts, first_part, parts, unquoted
from ds_parsers.react.scopes import Symbol
from ds_parsers.react.shapes import merge, overriding, shape_of
from ds_parsers.react.signatures import signature
from ds_parsers.react.types import (
    ANY,
    PATTERN,
    Call,
    Env,
    Lazy,
    Literal,
    Prop,
    Shape,
    Site,
    Type,
    Unresolved,
    known,
    later,
    lazy_object,
)
from ds_parsers.syntax import child_of_type

if TYPE_CHECKING:
    from ds_parsers.react.evaluator import Evaluator

_PROPERTIES = ("property_signature", "public_field_definition")
_METHODS = ("method_signature", "method_definition")


def instance_shape(evaluator: Evaluator, node: Node, env: Env) -> Shape:
    """An interface or the instances of a class, with what they inherit."""
    own = declared_shape(evaluator, node.child_by_field_name("body") or node, env)
    # Through `bounded`, so that a long chain of bases counts as depth.
    inherited = (evaluator.bounded(partial(_base, evaluator), base, env) for base in _bases(node))
    return merge([own, *map(shape_of, inherited)], overriding)


def _bases(node: Node) -> list[Node]:
    heritage = child_of_type(node, "class_heritage")
    clause = heritage and child_of_type(heritage, "extends_clause")
    return [clause] if clause else parts(child_of_type(node, "extends_type_clause"))


def _base(evaluator: Evaluator, node: Node, env: Env) -> Type:
    if node.type == "extends_clause":
        name = env.text(node.child_by_field_name("value"))
        arguments = [evaluator.type(argument, env) for argument in field_parts(node, "type_arguments")]
        is_untyped = not arguments and ".js" in env.scope.path.suffix
        base = evaluator.named(name, [ANY] if is_untyped else arguments, env) or Unresolved(name)
    else:
        base = evaluator.type(node, env)
    shape_of(base)
    return base


def declared_shape(evaluator: Evaluator, body: Node, env: Env, *, static: bool = False) -> Shape:
    props: dict[str, Prop] = {}
    calls: list[Call] = []
    index = None
    for member in parts(body):
        kind = member.type
        if body.type == "class_body" and (child_of_type(member, "static") is not None) != static:
            continue
        if (kind in _PROPERTIES or kind in _METHODS) and not env.text(member).startswith(
            ("#", "private ", "protected ")
        ):
            for name in member_names(evaluator, member.child_by_field_name("name"), env):
                props.setdefault(name, _prop(evaluator, name, member, env))
        elif kind in ("call_signature", "construct_signature"):
            calls.append(signature(evaluator, member, env))
        elif kind == "index_signature" and evaluator.type(member.child_by_field_name("index_type"), env) != PATTERN:
            index = partial(_ignoring_key, evaluator.lazy_type(member.child_by_field_name("type"), env))
    is_damaged = body.has_error and body.type != "class_body"
    return Shape(props, tuple(calls), index, unresolved=(env.owner,) if is_damaged else ())


def member_names(evaluator: Evaluator, key: Node | None, env: Env) -> Iterator[str]:
    """The name of a member; none if it is computed and not a constant."""
    if key and key.type != "computed_property_name":
        yield unquoted(env.scope.syntax, key)
    elif (inner := first_part(key)) and isinstance(constant := evaluator.value(inner, env), Literal):
        yield constant.value


def function_type(evaluator: Evaluator, node: Node, env: Env) -> Type:
    return lazy_object(lambda: Shape(calls=(signature(evaluator, node, env),)))


def _prop(evaluator: Evaluator, name: str, member: Node, env: Env) -> Prop:
    site, optional = Site(member, env), child_of_type(member, "?") is not None
    is_accessor = child_of_type(member, "get", "set") is not None
    if member.type in _METHODS and not is_accessor:
        return Prop(name, known(function_type(evaluator, member, env)), optional, (site,), (site,))
    if annotation := first_part(member.child_by_field_name("return_type" if is_accessor else "type")):
        return Prop(name, evaluator.lazy_type(annotation, env), optional, (site,), (Site(annotation, env),))
    value = member.child_by_field_name("value")
    return Prop(name, later(partial(evaluator.value, value, env)) if value else known(ANY), optional, (site,))


def _ignoring_key(value: Lazy[Type], _key: Type) -> Type:
    return value.get()


def enum_members(symbol: Symbol) -> dict[str, Literal]:
    syntax = symbol.scope.syntax
    members = {}
    for declaration in symbol.declared(frozenset({"enum_declaration"})):
        for position, member in enumerate(field_parts(declaration.node, "body")):
            name = unquoted(syntax, member.child_by_field_name("name") or member)
            value = member.child_by_field_name("value")
            label = f"{symbol.name}.{name}" if name.isidentifier() else f'{symbol.name}["{name}"]'
            kind = "string" if value and value.type == "string" else "number"
            members[name] = Literal(unquoted(syntax, value) if value else str(position), kind, label, enum=symbol)
    return members

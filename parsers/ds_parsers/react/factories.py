"""The results of calls, including the styling factories whose own types are too large or not installed."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from ds_parsers.react.evaluator import unresolved
from ds_parsers.react.nodes import entries, field_parts, first_part, unwrap
from ds_parsers.react.shapes import attributes_of, component_of, indexed, props_of, shape_of, telling_calls
from ds_parsers.react.types import (
    ANY,
    BOOLEAN,
    Call,
    Env,
    Literal,
    Object,
    Prop,
    Shape,
    Type,
    Unresolved,
    branches,
    intersection,
    known,
    lazy_object,
    object_of,
    union,
)
from ds_parsers.react.untyped import UNTYPED_REST

if TYPE_CHECKING:
    from ds_parsers.react.checker import Checker

_STYLED = re.compile(r"_?[sS]tyled\d?")
_STYLED_PROPS = {"styled-components": "ForwardingStyledProps", "@emotion/styled": "StyledProps"}
"""The prelude's name for what each package adds to the components it makes."""
_RECIPES = ("cva", "tv")
_CHAIN_LINKS = ("call_expression", "member_expression", "instantiation_expression", "non_null_expression")
_MAKES_COMPONENT = re.compile(
    r"with[A-Z]|observer|connect|inject|.*(?:[fF]actory|Component|Icon|[fF]orwardRef|[mM]emo)"
)


def call_result(checker: Checker, node: Node, env: Env) -> Type | None:
    callee, arguments = node.child_by_field_name("function") or node, field_parts(node, "arguments")
    if styled := _styled(checker, node, env):
        return styled
    exact = replace(env, widens=False, is_const=True)
    if len(arguments) == 2 and env.text(callee.child_by_field_name("property")) == "reduce":
        return _reduced(checker, arguments[1], env)
    type_arguments = [checker.type(argument, env) for argument in field_parts(node, "type_arguments")]
    variants = _variants(checker, arguments, exact) or (object_of(()) if env.text(callee) in _RECIPES else None)
    call = _overload(shape_of(checker.value(callee, env)), len(arguments), len(type_arguments))
    result = None
    if call and call.apply:
        result = call.apply(type_arguments, [checker.lazy_value(argument, exact) for argument in arguments])
    if variants:
        base = result or object_of(())
        return replace(lazy_object(lambda: shape_of(base)), variants=variants)
    if result is None or result == ANY or isinstance(result, Unresolved):
        return _wrapped(checker, callee, arguments, type_arguments, env) or result
    return result


def _reduced(checker: Checker, initial: Node, env: Env) -> Type | None:
    """`tags.reduce(add, {} as Elements)` has the type that its first value is cast to."""
    return checker.value(initial, env) if initial.type == "as_expression" else None


def _overload(function: Shape, arguments: int, type_arguments: int) -> Call | None:
    def fits(call: Call) -> bool:
        declared = len(field_parts(call.site.node, "type_parameters")) if call.site else 0
        return (call.is_variadic or len(call.params) >= arguments) and declared >= type_arguments

    return next(filter(fits, function.calls), next(iter(function.calls), None))


def _wrapped(
    checker: Checker, callee: Node, arguments: list[Node], type_arguments: list[Type], env: Env
) -> Type | None:
    """What a wrapper of unknown type most likely makes: a component with the props given to it, and perhaps more."""
    name = unresolved(callee.child_by_field_name("function") or callee, env).text
    inner = next((type_ for type_ in (checker.value(item, env) for item in arguments) if shape_of(type_).calls), None)
    is_named = any(argument.type == "identifier" and env.text(argument)[0].isupper() for argument in arguments)
    if not (inner and (is_named or _returns_element(checker, inner))) and not _MAKES_COMPONENT.match(name):
        return None
    stated = [indexed(type_, Literal("props")) or type_ for type_ in type_arguments]
    props = [type_ for type_ in stated if shape_of(type_).props or shape_of(type_).element]
    if not props and inner:
        props = [props_of(inner)]
    return component_of(intersection([*props[-1:], Unresolved(f"what {name} adds")]), checker.element)


def _returns_element(checker: Checker, function: Type) -> bool:
    return any(checker.element in branches(call.returns.get()) for call in telling_calls(shape_of(function).calls))


def styled_chain(node: Node, env: Env) -> list[Node]:
    """The links of `styled.a.attrs(...)<P>(...)` from the first on, or nothing if this is some other call."""
    chain = []
    while node.type in _CHAIN_LINKS and (inner := first_part(node)):
        chain.append(node)
        node = inner
    return chain[::-1] if node.type == "identifier" and _STYLED.fullmatch(env.text(node)) else []


def styled_base(link: Node) -> Node | None:
    """The `a` of `styled.a`, or the first argument of `styled(...)`."""
    return link.child_by_field_name("property") or first_part(link.child_by_field_name("arguments"))


def _styled(checker: Checker, node: Node, env: Env) -> Type | None:
    chain = styled_chain(node, env)
    base = styled_base(chain[0]) if chain else None
    if base is None:
        return None
    exact = replace(env, widens=False, is_const=True)
    is_tag = base.type == "property_identifier"
    props = [checker.type(argument, env) for link in chain for argument in field_parts(link, "type_arguments")]
    if variants := _variants(checker, field_parts(node, "arguments"), exact):
        props.append(variants)
    if not props and ".js" in env.scope.path.suffix and "=>" in env.text(node):
        props.append(Unresolved(UNTYPED_REST))
    link = checker.graph.import_of(env.scope, env.text(first_part(chain[0])))
    if link and link.specifier in _STYLED_PROPS:
        props.append(checker.instance(checker.graph.globals.symbols[_STYLED_PROPS[link.specifier]]))
    props.append(attributes_of(env.text(base)) if is_tag else props_of(checker.value(base, exact)))
    return replace(component_of(intersection(props), checker.element), variants=variants)


def _variants(checker: Checker, arguments: list[Node], env: Env) -> Object | None:
    """The props of a recipe such as `cva(base, {variants, defaultVariants})`, whichever library makes it."""
    syntax = env.scope.syntax
    configs = (entries(syntax, argument) for argument in arguments if unwrap(argument).type == "object")
    config = next((config for config in configs if "variants" in config or "extend" in config), None)
    if config is None:
        return None
    extended = checker.value(config["extend"], env) if "extend" in config else None
    inherited = (extended.variants or extended) if isinstance(extended, Object) else extended
    if "variants" not in config and inherited is extended:
        return None
    groups = shape_of(checker.value(config["variants"], env)) if "variants" in config else Shape()
    defaults = entries(syntax, config.get("defaultVariants"))
    base = shape_of(inherited) if inherited else Shape()
    props = dict(base.props)
    for name, group in groups.props.items():
        options = shape_of(group.type.get())
        types = [*map(_option, options.props), *map(Unresolved, options.unresolved)]
        if name in props:
            types.insert(0, props[name].type.get())
        props[name] = Prop(
            name, known(union(types)), True, group.sites, default=props[name].default if name in props else None
        )
    for name in defaults.keys() & props.keys():
        props[name] = replace(props[name], default=syntax.one_line(defaults[name]))
    return Object(known(Shape(props, unresolved=groups.unresolved + base.unresolved)))


def _option(key: str) -> Type:
    return BOOLEAN if key in ("true", "false") else Literal(key, "number" if key.isdecimal() else "string")

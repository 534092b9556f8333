"""Functions as types: their parameters, their result, and the inference of their type arguments."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from ds_parsers.react.nodes import field_parts, parameters, parts, pattern_entries, pattern_of, returned
from ds_parsers.react.relations import Relation
from ds_parsers.react.shapes import indexed
from ds_parsers.react.types import (
    ANY,
    UNDEFINED,
    Call,
    Env,
    Infer,
    Lazy,
    Literal,
    Site,
    Type,
    Unresolved,
    later,
    union,
)
from ds_parsers.react.untyped import untyped_props

if TYPE_CHECKING:
    from ds_parsers.react.evaluator import Evaluator


def signature(evaluator: Evaluator, node: Node, env: Env) -> Call:
    inner = Lazy(partial(evaluator.open_parameters, node, env), env)
    nodes = parameters(node)
    params = tuple(later(partial(_parameter_type, evaluator, node, parameter, inner)) for parameter in nodes)
    return Call(
        params,
        later(lambda: _result(evaluator, node, inner.get(), params)),
        Site(node, env),
        partial(_apply, evaluator, node, env),
        is_variadic=len(nodes) == 1 and pattern_of(nodes[0]).type == "rest_pattern",
    )


def _parameter_type(evaluator: Evaluator, function: Node, parameter: Node, env: Lazy[Env]) -> Type:
    if annotation := parameter.child_by_field_name("type"):
        return evaluator.type(annotation, env.get())
    return untyped_props(function, env.get()) if parameter == parameters(function)[0] else ANY


def _apply(
    evaluator: Evaluator, node: Node, env: Env, type_arguments: Sequence[Type], arguments: Sequence[Lazy[Type]]
) -> Type:
    names = [env.text(parameter.child_by_field_name("name")) for parameter in field_parts(node, "type_parameters")]
    relation = Relation(holes=True)
    unknown: dict[str, Type] = {}
    if names and not type_arguments:
        with_holes = env.binding({name: Infer(name) for name in names})
        for parameter, argument in zip(parameters(node), arguments, strict=False):
            annotation = parameter.child_by_field_name("type")
            if mentioned := [name for name in names if name in env.text(annotation)]:
                given = argument.get()
                relation.extends(given, evaluator.type(annotation, with_holes))
                if isinstance(given, Unresolved) or given == ANY:
                    unknown |= dict.fromkeys(mentioned, given)
    inferred = unknown | relation.inferred()
    return _result(evaluator, node, evaluator.bind_parameters(node, env, type_arguments, inferred), arguments)


def _result(evaluator: Evaluator, node: Node, env: Env, arguments: Sequence[Lazy[Type]]) -> Type:
    if annotation := node.child_by_field_name("return_type") or node.child_by_field_name("type"):
        return evaluator.type(annotation, env)
    body = node.child_by_field_name("body")
    if body is None:
        return ANY
    values = dict(env.values)
    for parameter, argument in zip(parameters(node), arguments, strict=False):
        pattern = pattern_of(parameter)
        if pattern.type == "object_pattern":
            for key, target, _ in pattern_entries(env.scope.syntax, pattern):
                values[env.text(target)] = later(partial(_member, argument, key))
        else:
            values[env.text(pattern)] = argument
    scope = env.scope.inner(parts(body) if body.type == "statement_block" else ())
    inner = evaluator.local_envs[scope] = Env(scope, env.types, values, env.owner)
    return union([evaluator.value(result, inner) for result in returned(node)] or [UNDEFINED])


def _member(owner: Lazy[Type], key: str) -> Type:
    return indexed(owner.get(), Literal(key)) or ANY

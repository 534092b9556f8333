"""Types that are computed from others: mapped, conditional and template types."""

import re
from functools import partial
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from tree_sitter import Node

from ds_parsers.react.nodes import first_part, parts
from ds_parsers.react.relations import Relation
from ds_parsers.react.shapes import shape_of
from ds_parsers.react.types import (
    ANY,
    NUMBER,
    PATTERN,
    STRING,
    UNKNOWN,
    Array,
    Env,
    Intersection,
    Keyword,
    Literal,
    Object,
    OtherKeys,
    Prop,
    Shape,
    Type,
    Union,
    Unresolved,
    branches,
    lazy_object,
    union,
)
from ds_parsers.syntax import child_of_type

if TYPE_CHECKING:
    from ds_parsers.react.evaluator import Evaluator

MAX_TEMPLATE_VALUES = 1000
"""A template type that spells out more strings than this is read as a pattern."""

_HOLE = re.compile(r"\binfer\s+([\w$]+)")


def mapped_clause(object_type: Node) -> tuple[Node, Node] | None:
    """The signature of a mapped type, and its `K in Keys`."""
    member = first_part(object_type)
    clause = member and member.type == "index_signature" and child_of_type(member, "mapped_type_clause")
    return (member, clause) if member and clause else None


def mapped(evaluator: Evaluator, nodes: tuple[Node, Node], env: Env) -> Type:
    """`{[K in keyof T]: ...}` maps each branch of a union `T` by itself, and leaves a primitive as it is."""
    keys = nodes[1].child_by_field_name("type")
    name = env.text(first_part(keys)) if keys and keys.type == "index_type_query" else ""
    if name not in env.types:
        return lazy_object(partial(_mapped_shape, evaluator, *nodes, env))
    return union(
        branch
        if isinstance(branch, Keyword | Literal | Array | Unresolved)
        else lazy_object(partial(_mapped_shape, evaluator, *nodes, env.binding({name: branch})))
        for branch in branches(env.types[name])
    )


def _mapped_shape(evaluator: Evaluator, member: Node, clause: Node, env: Env) -> Shape:
    variable = env.text(clause.child_by_field_name("name"))
    keys, rename = clause.child_by_field_name("type"), clause.child_by_field_name("alias")
    annotation = member.child_by_field_name("type")
    modifier = annotation.type if annotation else ""
    written = env.text(first_part(annotation))
    # The props keep their docs and optionality unless only their names are borrowed, as in `Record<keyof T, V>`.
    follows = f"[{variable}]" in written or (keys is not None and keys.type == "index_type_query")
    copies = re.fullmatch(rf"[\w$]+\[{re.escape(variable)}\]", written) is not None
    props: dict[str, Prop] = {}
    unknown: list[str] = []
    index, element = None, None
    omitted: frozenset[str] = frozenset()
    for key in branches(evaluator.type(keys, env)):
        if isinstance(key, OtherKeys):
            element = key.element or element
            unknown += key.unresolved
            omitted |= key.omitted
            continue
        inner = env.binding({variable: key})
        source = key.prop if follows and isinstance(key, Literal) else None
        optional = modifier != "omitting_type_annotation" and (
            modifier in ("opting_type_annotation", "adding_type_annotation") or bool(source and source.optional)
        )
        for name in branches(evaluator.type(rename, inner)) if rename else (key,):
            if isinstance(name, Literal) and source:
                type_, annotations = evaluator.lazy_type(annotation, inner), source.annotations if copies else ()
                props[name.value] = Prop(name.value, type_, optional, source.sites, annotations, source.default)
            elif isinstance(name, Literal):
                props[name.value] = Prop(name.value, evaluator.lazy_type(annotation, inner), optional)
            elif name in (STRING, NUMBER, ANY):
                index = partial(_value_at, evaluator, annotation, env, variable)
            elif isinstance(name, Unresolved):
                unknown.append(name.text)
    return Shape(props, (), index, element, tuple(unknown), omitted)


def _value_at(evaluator: Evaluator, annotation: Node | None, env: Env, variable: str, key: Type) -> Type:
    return evaluator.type(annotation, env.binding({variable: key}))


def conditional(evaluator: Evaluator, node: Node, env: Env) -> Type:
    """Where the test cannot be decided, the result is both outcomes."""
    checked = node.child_by_field_name("left")
    name = env.text(checked)
    if name not in env.types:
        return _outcome(evaluator, node, evaluator.type(checked, env), env)
    subject = env.types[name]
    if not isinstance(subject, Union):
        return union([_outcome(evaluator, node, branch, env) for branch in branches(subject)])
    return union([_outcome(evaluator, node, branch, env.binding({name: branch})) for branch in subject.members])


def _outcome(evaluator: Evaluator, node: Node, subject: Type, env: Env) -> Type:
    pattern = node.child_by_field_name("right")
    holes = _HOLE.findall(env.text(pattern))
    relation = Relation(holes=bool(holes))
    verdict = relation.extends(subject, evaluator.type(pattern, env))
    outcomes = []
    if verdict is not False:
        unfilled = subject if verdict is None and not isinstance(subject, Literal) else UNKNOWN
        inner = env.binding(dict.fromkeys(holes, unfilled) | relation.inferred()) if holes else env
        outcomes.append(evaluator.type(node.child_by_field_name("consequence"), inner))
    if not verdict:
        outcomes.append(evaluator.type(node.child_by_field_name("alternative"), env))
    if verdict is None and isinstance(subject, Unresolved | Object | Intersection):
        outcomes += map(Unresolved, shape_of(subject).unresolved)
    return union(outcomes)


def template(evaluator: Evaluator, node: Node, env: Env) -> Type:
    options: list[list[str]] = []
    for piece in parts(node):
        types = branches(evaluator.type(piece, env)) if piece.type == "template_type" else (Literal(env.text(piece)),)
        options.append([type_.value for type_ in types if isinstance(type_, Literal)])
        if len(options[-1]) < len(types) or prod(map(len, options)) > MAX_TEMPLATE_VALUES:
            return PATTERN
    return union(Literal("".join(pieces)) for pieces in product(*options))

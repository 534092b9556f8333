"""The props of a function that declares no type for them, read from how it uses its parameter."""

import re

from tree_sitter import Node

from ds_parsers.react.nodes import parameters, parts, pattern_entries, pattern_of, unwrap
from ds_parsers.react.types import (
    ANY,
    BOOLEAN,
    NUMBER,
    STRING,
    Env,
    Object,
    Prop,
    Shape,
    Site,
    Type,
    known,
    lazy_object,
)
from ds_parsers.syntax import Syntax

UNTYPED_REST = "untyped rest props"

_TYPE_OF_DEFAULT: dict[str, Type] = {"string": STRING, "number": NUMBER, "true": BOOLEAN, "false": BOOLEAN}


def props_patterns(syntax: Syntax, function: Node) -> list[Node]:
    """Where a function destructures its first parameter: in place, or in a statement of its body."""
    first = next(map(pattern_of, parameters(function)), None)
    patterns = [first] if first and first.type == "object_pattern" else []
    names = {rest_name(syntax, first)} if first else set()
    if function.type == "method_definition":
        names.add("this.props")
    body = function.child_by_field_name("body")
    for statement in parts(body) if body and body.type == "statement_block" else ():
        for declarator in parts(statement) if statement.type.endswith("_declaration") else ():
            target, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
            if target and value and _carries(syntax, value, names):
                names.add(rest_name(syntax, target))
                if target.type == "object_pattern":
                    patterns.append(target)
    return patterns


def rest_name(syntax: Syntax, pattern: Node) -> str:
    """The variable that holds whatever a pattern does not take by name."""
    if pattern.type != "object_pattern":
        return syntax.text(pattern)
    return next((syntax.text(target) for key, target, _ in pattern_entries(syntax, pattern) if key == "..."), "")


def _carries(syntax: Syntax, value: Node, names: set[str]) -> bool:
    """Whether a value is the props, perhaps merged with defaults as in `useProps("X", defaults, props)`."""
    value = unwrap(value)
    if value.type == "call_expression" and re.search("props|default", syntax.text(value.children[0]), re.IGNORECASE):
        passed = parts(value.child_by_field_name("arguments"))
        passed += [entry.child_by_field_name("value") or entry for argument in passed for entry in parts(argument)]
        return any(syntax.text(argument) in names for argument in passed)
    return value.type in ("identifier", "member_expression") and syntax.text(value) in names


def untyped_props(function: Node, env: Env) -> Object:
    return lazy_object(lambda: used_props([function], env))


def used_props(functions: list[Node], env: Env) -> Shape:
    """The shape is open if the props, or the rest of them, are passed on whole."""
    syntax = env.scope.syntax
    props: dict[str, Prop] = {}
    is_open = False
    for function in functions:
        patterns = props_patterns(syntax, function)
        for key, target, default in (entry for pattern in patterns for entry in pattern_entries(syntax, pattern)):
            is_open |= key == "..."
            if key != "...":
                type_ = _TYPE_OF_DEFAULT.get(default.type, ANY) if default else ANY
                props.setdefault(key, Prop(key, known(type_), True, (Site(target, env),)))
        first = next(map(pattern_of, parameters(function)), None)
        whole = "this.props" if function.type == "method_definition" else syntax.text(first)
        if function.type == "method_definition" or (first and first.type == "identifier"):
            body = syntax.text(function.child_by_field_name("body"))
            for use in re.finditer(rf"(\}}\s*=\s*)?(?<![\w$]){re.escape(whole)}\b(?:\??\.([\w$]+))?", body):
                is_open |= not (use[1] or use[2])
                if use[2]:
                    props.setdefault(use[2], Prop(use[2], known(ANY), True))
    return Shape(props, unresolved=(UNTYPED_REST,) if is_open else ())

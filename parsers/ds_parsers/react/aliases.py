"""Spells out a type whose name alone would send a reader to the library's source."""

import re

from ds_parsers.react.checker import Checker
from ds_parsers.react.graph import PRELUDE
from ds_parsers.react.nodes import parts
from ds_parsers.react.scopes import TYPES
from ds_parsers.react.shapes import shape_of
from ds_parsers.react.type_text import is_computed, written
from ds_parsers.react.types import Literal, Prop, Site

MAX_TEXT = 120
"""Beyond this, the name says more than its definition."""
MAX_DEPTH = 6
"""Of unions, arrays and aliases within each other."""

_ARGUMENTS = re.compile(r"<[^<>]{24,}>")


def spelled_out(checker: Checker, prop: Prop) -> str | None:
    """The prop's type with the definition of each alias at its top in place of the name, if that reads better."""
    if len(prop.annotations) != 1:
        return None
    text = _expanded(checker, prop.annotations[0], 0).removesuffix(" | undefined")
    if len(text) > MAX_TEXT:
        text = _ARGUMENTS.sub("<…>", text)
    is_better = text != written(prop.annotations[0]) and len(text) <= MAX_TEXT and not is_computed(text)
    return text if is_better else None


def _expanded(checker: Checker, site: Site, depth: int) -> str:
    if depth == MAX_DEPTH:
        return written(site)
    if definition := _definition(checker, site):
        return _expanded(checker, definition, depth + 1)
    if site.node.type not in ("union_type", "array_type"):
        return written(site)
    operands = [Site(part, site.env) for part in parts(site.node)]
    inner = [_expanded(checker, operand, depth + 1) for operand in operands]
    if inner == [*map(written, operands)]:
        return written(site)
    if site.node.type == "array_type":
        return f"Array<{inner[0]}>"
    return " | ".join(
        f"({text})" if "=>" in text and operand.node.type not in ("union_type", "parenthesized_type") else text
        for text, operand in zip(inner, operands, strict=True)
    )


def _definition(checker: Checker, site: Site) -> Site | None:
    """What `Alias` or `OtherProps["name"]` stands for."""
    env = site.env
    match site.node.type, parts(site.node):
        case "lookup_type", [owner, key] if isinstance(name := checker.type(key, env), Literal):
            prop = shape_of(checker.type(owner, env)).props.get(name.value)
            return prop.annotations[0] if prop and len(prop.annotations) == 1 else None
        case "type_identifier", _ if env.text(site.node) not in env.types:
            symbol = checker.graph.lookup(env.scope, env.text(site.node), TYPES)
            if symbol and symbol.scope.path is not PRELUDE and (declared := symbol.declared(TYPES)):
                value = declared[0].node.child_by_field_name("value")
                return value and Site(value, checker.bind_parameters(declared[0].node, checker.env_of(symbol)))
    return None

"""Looks behind the name of a type, where the name alone would send a reader to the library's source."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ds_parsers.react.checker import Checker
from ds_parsers.react.docs import doc_before, first_tag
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
    [site] = prop.annotations
    for depth in range(MAX_DEPTH, 0, -1):
        text = _expanded(checker, site, depth).removesuffix(" | undefined")
        if text == written(site):
            return None
        if len(text) > MAX_TEXT:
            text = _ARGUMENTS.sub("<…>", text)
        if len(text) <= MAX_TEXT and not is_computed(text):
            return text
    return None


def deprecated_values(checker: Checker, site: Site, depth: int = MAX_DEPTH) -> Iterator[tuple[str, str | None]]:
    """Each literal of a union, with what a `@deprecated` comment before it says."""
    if depth and (definition := _definition(checker, site)):
        yield from deprecated_values(checker, definition, depth - 1)
    elif site.node.type == "union_type":
        for member, start in _members(site.node):
            if member.type == "literal_type":
                docs = [doc_before(site.env.scope.syntax, offset) for offset in (start, member.start_byte)]
                yield written(Site(member, site.env)), first_tag(docs, "deprecated")
            elif depth:
                yield from deprecated_values(checker, Site(member, site.env), depth - 1)


def _members(union: Node) -> list[tuple[Node, int]]:
    """Each with where its bar starts, since a comment may stand before that."""
    members, node = [], union
    while node.type == "union_type" and (operands := parts(node)):
        bar = next(child for child in node.children if child.type == "|")
        members.append((operands[-1], bar.start_byte))
        if len(operands) == 1:
            return members[::-1]
        node = operands[0]
    return [(node, node.start_byte), *reversed(members)]


def _expanded(checker: Checker, site: Site, depth: int) -> str:
    if not depth:
        return written(site)
    if definition := _definition(checker, site):
        return _expanded(checker, definition, depth - 1)
    if site.node.type not in ("union_type", "array_type"):
        return written(site)
    operands = [Site(part, site.env) for part in parts(site.node)]
    inner = [_expanded(checker, operand, depth - 1) for operand in operands]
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

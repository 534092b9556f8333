"""The TypeScript of a Code Connect file: its constants, its property helpers and its tagged templates."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from tree_sitter import Node

from ds_parsers.code_connect.snippets import snippet_arguments
from ds_parsers.model import PropMapping
from ds_parsers.react.grammar import parse_source
from ds_parsers.react.nodes import entries, field_parts, first_part, parts, unquoted, unwrap
from ds_parsers.syntax import descendants
from ds_parsers.tree import SourceTree

_MAX_STEPS = 8
"""Of constants that name constants, of spreads within spreads, and of templates within templates."""
_HELPERS = frozenset("string boolean enum getString getBoolean getEnum".split())
_PASSED = re.compile(r"""(?<![\w-])([\w-]++)\s*+[=:]\s*+\{?\s*+(["']?)\0(\w+)\0""")


class Script:
    def __init__(self, tree: SourceTree, path: Path, text: str) -> None:
        self.syntax = parse_source(text, path.name, lambda line: tree.skip(path, f"has a syntax error at line {line}"))
        self.constants = {
            self.syntax.text(declarator.child_by_field_name("name")): value
            for declarator in descendants(self.syntax.root, {"variable_declarator"})
            if (value := declarator.child_by_field_name("value"))
        }

    def resolved(self, node: Node) -> Node:
        for _ in range(_MAX_STEPS):
            node = unwrap(node)
            if not node.type.endswith("identifier") or self.syntax.text(node) not in self.constants:
                break
            node = self.constants[self.syntax.text(node)]
        return node

    def fields(self, node: Node | None) -> dict[str, Node]:
        """The entries of an object, with those that it spreads."""
        found: dict[str, Node] = {}
        objects = [self.resolved(node)] if node else []
        for current in objects:
            found = entries(self.syntax, current) | found
            spreads = (first_part(part) for part in reversed(parts(current)) if part.type == "spread_element")
            objects += [self.resolved(each) for each in spreads if each][: max(_MAX_STEPS**2 - len(objects), 0)]
        return found

    def method(self, call: Node) -> str:
        callee = call.child_by_field_name("function") if call.type == "call_expression" else None
        return self.syntax.text(callee and callee.child_by_field_name("property"))

    def text_of(self, node: Node) -> str:
        """The content of a string, or any other constant as it is written."""
        return re.sub(r"\\(\W)", r"\1", unquoted(self.syntax, self.resolved(node)))

    def mapping(self, node: Node, prop: str, quotes: bool = True) -> PropMapping | None:
        """What `figma.enum("Size", {…})` and its like say. Without `quotes`, a string's content is the code."""
        call = self.resolved(node)
        arguments = field_parts(call, "arguments")
        if self.method(call) not in _HELPERS or not arguments:
            return None
        listed = self.fields(arguments[1]) if arguments[1:] else {}
        given = {key: self.resolved(value) for key, value in listed.items()}
        values = {
            key: self._code(value, quotes) for key, value in given.items() if value.type not in ("undefined", "null")
        }
        return PropMapping(self.text_of(arguments[0]), prop, values) if values or not arguments[1:] else None

    def template_text(self, node: Node, depth: int = 0) -> str:
        """The first template at or below a node, with each variable in it between NULs."""
        template = next(descendants(node if depth else self.resolved(node), {"template_string"}), None)
        if template is None or depth == _MAX_STEPS:
            return ""
        return "".join(self._pieces(template, depth))

    def template_props(self, text: str, helpers: Mapping[str, Node]) -> tuple[PropMapping, ...]:
        """The mappings that a template's outermost element or call is given."""
        passed = _PASSED.findall(snippet_arguments(text))
        found = (self.mapping(helpers[name], prop, bool(quote)) for prop, quote, name in passed if name in helpers)
        return tuple(replace(each, prop=_camel(each.prop)) for each in found if each)

    def _pieces(self, template: Node, depth: int) -> Iterator[str]:
        for part in parts(template):
            inner = first_part(part) if part.type == "template_substitution" else None
            if inner is None:
                yield self.syntax.text(part)
            elif inner.type in ("identifier", "member_expression"):
                yield f"\0{self._variable(inner)}\0"
            elif self.method(inner) == "renderProp" and len(arguments := field_parts(inner, "arguments")) == 2:
                yield f' {self.text_of(arguments[0])}="\0{self._variable(arguments[1])}\0"'
            else:
                yield f" {self.template_text(inner, depth + 1)} "

    def _variable(self, node: Node) -> str:
        return self.syntax.text(node).rpartition(".")[2]

    def _code(self, value: Node, quotes: bool) -> str:
        if value.type == "string":
            return json.dumps(self.text_of(value), ensure_ascii=False) if quotes else self.text_of(value)
        return self.syntax.text(value) if value.type in ("true", "false", "number", "member_expression") else ""


def outermost(nodes: Iterable[Node]) -> Iterator[Node]:
    """Of nodes in source order, those that lie in no other."""
    end = 0
    for node in nodes:
        if node.start_byte >= end:
            end = node.end_byte
            yield node


def _camel(attribute: str) -> str:
    return attribute if attribute.startswith("aria-") else re.sub(r"-(\w)", lambda found: found[1].upper(), attribute)

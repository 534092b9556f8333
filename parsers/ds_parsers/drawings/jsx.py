"""SVG that is written as JSX, or compiled from it. Only literal attributes are read; nothing is run."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from tree_sitter import Node

from ds_parsers.drawings.svg import ATTRIBUTES, MAX_DEPTH, SHAPES
from ds_parsers.react.grammar import parse_source
from ds_parsers.react.nodes import entries, field_parts, first_part, parts, unquoted, unwrap
from ds_parsers.syntax import Syntax, descendants

_FACTORY = re.compile(r"(?:createElement|jsxs?|jsxDEV)\)?$")
_SPELLINGS = {re.sub(r"-(\w)", lambda dash: dash[1].upper(), name): name for name in ATTRIBUTES} | {"xlinkHref": "href"}
_GEOMETRY = frozenset("d points cx cy r x y x1 y1 x2 y2".split())
_FRAME = re.compile(r"""\b(viewBox|fill|stroke)["']?\s*[=:]\s*["']([^"']+)["']""")


@dataclass(frozen=True, slots=True)
class _Written:
    tag: str
    attributes: dict[str, Node]
    inside: list[Node]


class _Computed(Exception):
    """A shape is only known when the code runs."""


class Script:
    """One file's top-level declarations."""

    def __init__(self, text: str, name: str) -> None:
        self._syntax = syntax = parse_source(text, name)
        self._declared = dict(_declarations(syntax))

    def drawing(self, name: str, is_alone: bool, frames: dict[str, dict[str, str]]) -> Element | None:
        """`is_alone` in its file, an icon may be exported under another name than it has there.

        `frames` has the root attributes of each component that wraps shapes in an `<svg>`.
        """
        declaration = self._declared.get(name)
        if declaration is None and (is_alone or len(self._declared) == 1):
            drawn = [node for node in self._declared.values() if any(self._elements([node]))]
            declaration = drawn[0] if len(drawn) == 1 else None
        # Of several, the last is what is left when no size or variant is asked for.
        for written in reversed([*self._elements([declaration])] if declaration else []):
            try:
                root = self._element(written, MAX_DEPTH)
            except _Computed:
                return None
            if any(part.tag in SHAPES for part in root.iter("*") if part is not root):
                root.tag, root.attrib = "svg", frames.get(written.tag, {}) | root.attrib
                return root
        return None

    def _element(self, written: _Written, depth: int) -> Element:
        element = Element(written.tag if written.tag[:1].islower() and "." not in written.tag else "g")
        for name, value in written.attributes.items():
            if (literal := self._literal(value)) is not None:
                element.set(_SPELLINGS.get(name, name), literal)
            elif name in _GEOMETRY:
                raise _Computed
            elif name in ("fill", "stroke"):
                element.set(name, "currentColor")
        element.attrib.pop("className", None)
        element.extend([self._element(inner, depth - 1) for inner in self._elements(written.inside if depth else [])])
        return element

    def _literal(self, node: Node) -> str | None:
        node = unwrap((first_part(node) or node) if node.type == "jsx_expression" else node)
        return unquoted(self._syntax, node) if node.type in ("string", "number", "unary_expression") else None

    def _elements(self, nodes: list[Node]) -> Iterator[_Written]:
        """The outermost elements at or below these nodes."""
        pending = nodes[::-1]
        while pending:
            node = pending.pop()
            if written := self._written(node):
                yield written
            else:
                inside = parts(node)
                pending += inside[-1:] if node.type == "ternary_expression" else inside[::-1]

    def _written(self, node: Node) -> _Written | None:
        syntax = self._syntax
        if node.type in ("jsx_element", "jsx_self_closing_element"):
            opening = node.child_by_field_name("open_tag") or node
            pairs = (parts(each) for each in parts(opening) if each.type == "jsx_attribute")
            attributes = {syntax.text(pair[0]): pair[1] for pair in pairs if pair[1:]}
            inside = [] if opening is node else parts(node)[1:-1]
            return _Written(syntax.text(opening.child_by_field_name("name")), attributes, inside)
        if node.type == "call_expression" and _FACTORY.search(syntax.text(node.child_by_field_name("function"))[-20:]):
            tag, props, *children = (*field_parts(node, "arguments"), None, None)
            # The props may be merged, as in `Object.assign({ viewBox }, props)`.
            is_plain = props is not None and props.type == "object"
            objects: Iterable[Node] = () if props is None else [props] if is_plain else descendants(props, ("object",))
            attributes = {name: value for each in objects for name, value in entries(syntax, each).items()}
            inside = [child for child in (attributes.pop("children", None), *children) if child]
            return _Written(unquoted(syntax, tag), attributes, inside)
        return None


def frame_in(source: str) -> dict[str, str]:
    """The literal root attributes in the source of a component that wraps shapes."""
    return dict(reversed(_FRAME.findall(source)))


def _declarations(syntax: Syntax) -> Iterator[tuple[str, Node]]:
    """An object is not one picture, so each of its members comes by itself, as `Icons.Trash`."""
    for statement in parts(syntax.root):
        node = statement.child_by_field_name("declaration") or statement
        if node.type == "function_declaration":
            yield syntax.text(node.child_by_field_name("name")), node
        elif node.type == "export_statement" and (value := node.child_by_field_name("value")):
            if value.type != "identifier":
                yield "default", value
        elif node.type in ("lexical_declaration", "variable_declaration"):
            for each in parts(node):
                name, value = syntax.text(each.child_by_field_name("name")), each.child_by_field_name("value")
                if value and unwrap(value).type == "object":
                    yield from ((f"{name}.{key}", member) for key, member in entries(syntax, value).items())
                elif value:
                    yield name, value

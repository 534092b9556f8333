"""The CSS variables and raw design values in an app's strings and style objects."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ds_parsers.model import TokenCategory
from ds_parsers.react.nodes import unquoted
from ds_parsers.syntax import Syntax, line_of
from ds_parsers.usage import Mention, RawValue

_MAY_STYLE = re.compile(rb"[#(]|px|rem")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*\)")
_COLOR = re.compile(
    r"(?<![\w&/])#(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3})(?![\w-])|\b(?:rgb|hsl)a?\([\d\s.,%/]+\)", re.I
)
_LENGTH = re.compile(r"(?<![\w.-])\d*\.?\d+(?:px|rem)\b")
_DECLARATION = re.compile(r"(?<![\w-])([a-z][a-z-]*+)\s*:([^;:{}]*)")
_UTILITY = re.compile(r"(?<![\w-])([pm][xytrbl]?|gap(?:-[xy])?|text|rounded)-\[([\d.]+(?:px|rem))\]")
_PROPERTIES: dict[TokenCategory, re.Pattern[str]] = {
    "spacing": re.compile(r"(?:padding|margin)[\w-]*|(?:(?:row|column)-?)?gap(?:-[xy])?|[pm][xytrbl]?", re.I),
    "typography": re.compile(r"font-?size|text", re.I),
    "radius": re.compile(r"border[\w-]*radius|rounded", re.I),
}
_LINKS = ("href", "to", "id")


def styling(
    syntax: Syntax, texts: Sequence[Node], settings: Sequence[Node]
) -> tuple[tuple[Mention, ...], tuple[RawValue, ...]]:
    """`texts` are the insides of strings, and `settings` the entries of objects that hold a string or a number."""
    variables: list[Mention] = []
    raw: list[RawValue] = []
    for node in (each for each in texts if _MAY_STYLE.search(syntax.source, each.start_byte, each.end_byte)):
        for line, text in enumerate(syntax.text(node).split("\n"), line_of(node)):
            variables += [Mention(name, line) for name in _VARIABLE.findall(text)]
            colors = [] if "var(" in text else _COLOR.findall(text)
            if colors and _attribute_around(syntax, node, 2) not in _LINKS:
                raw += [RawValue(color, line, "color", color) for color in colors]
            if "px" in text or "rem" in text:
                for name, value in (*_DECLARATION.findall(text), *_UTILITY.findall(text)):
                    raw += _lengths(name, value, line)
    for setting in settings:
        name = unquoted(syntax, setting.child_by_field_name("key"))
        if not any(pattern.fullmatch(name) for pattern in _PROPERTIES.values()):
            continue
        value = unquoted(syntax, setting.child_by_field_name("value"))
        # Outside `style`, a bare number is often a step of a scale.
        is_pixels = value.isdigit() and _attribute_around(syntax, setting, 3) == "style"
        raw += _lengths(name, f"{value}px" if is_pixels else value, line_of(setting))
    return tuple(variables), tuple(raw)


def _lengths(name: str, value: str, line: int) -> Iterator[RawValue]:
    for category, pattern in _PROPERTIES.items():
        if pattern.fullmatch(name) and "(" not in value:
            yield from (RawValue(length, line, category, length) for length in _LENGTH.findall(value))


def _attribute_around(syntax: Syntax, node: Node, levels: int) -> str:
    for _ in range(levels):
        node = node.parent or node
    return syntax.text(node.children[0]) if node.type == "jsx_attribute" else ""

"""Reads a file in Storybook's Component Story Format: versions 2 and 3, and factories."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from ds_parsers.comments import parse_doc, uncomment
from ds_parsers.names import words
from ds_parsers.react.nodes import FUNCTIONS, entries, field_parts, first_part, parts, unquoted, unwrap
from ds_parsers.react.scopes import Scope, Symbol

MAX_DEPTH = 16
"""Of stories that are built on one another."""

_HIDING_TAGS = re.compile(r"""["']!(?:dev|autodocs|manifest)["']""")


@dataclass(frozen=True, slots=True)
class Story:
    title: str
    args: dict[str, Node]
    render: Node | None


@dataclass(frozen=True, slots=True)
class StoryFile:
    component: str
    """The meta's `component` as written, or ""."""
    title: str
    description: str
    stories: tuple[Story, ...]


@dataclass(frozen=True, slots=True)
class _Object:
    """An object's properties, with `args` kept apart because stories inherit them one by one."""

    fields: dict[str, Node] = field(default_factory=dict)
    args: dict[str, Node] = field(default_factory=dict)


def read_story_file(scope: Scope) -> StoryFile | None:
    symbol = _meta_symbol(scope)
    if symbol is None:
        return None
    reader = _Reader(scope)
    meta = reader.symbol(symbol, 0)
    syntax = scope.syntax
    return StoryFile(
        syntax.text(unwrap(meta.fields["component"])) if "component" in meta.fields else "",
        _string(scope, meta.fields.get("title")),
        _description(scope, symbol, meta),
        tuple(_stories(scope, reader, meta)),
    )


def _meta_symbol(scope: Scope) -> Symbol | None:
    if "default" in scope.exports:
        return scope.symbols.get(scope.exports["default"].name)
    for symbol in scope.symbols.values():
        value = symbol.definition and symbol.definition.value
        if value and scope.syntax.text(value.child_by_field_name("function")).endswith(".meta"):
            return symbol
    return None


def _stories(scope: Scope, reader: _Reader, meta: _Object) -> Iterator[Story]:
    excluded = re.findall(r"\w+", scope.syntax.text(meta.fields.get("excludeStories")))
    for name, link in scope.exports.items():
        symbol = scope.symbols.get(link.name)
        if name == "default" or link.specifier or not symbol or not name[0].isupper() or name.endswith(tuple(excluded)):
            continue
        story = reader.symbol(symbol, 0)
        value = symbol.definition.value if symbol.definition else None
        is_story = value is not None and unwrap(value).type not in ("array", "string", "number", "template_string")
        if is_story and not _HIDING_TAGS.search(scope.syntax.text(story.fields.get("tags"))):
            title = _string(scope, story.fields.get("name") or story.fields.get("storyName"))
            render = story.fields.get("render") or meta.fields.get("render")
            if render is None or (render := reader.function(render)):
                yield Story(title or " ".join(words(name)).capitalize(), meta.args | story.args, render)


def _string(scope: Scope, node: Node | None) -> str:
    is_text = node is not None and node.type in ("string", "template_string") and "${" not in scope.syntax.text(node)
    return re.sub(r"\\(.)", lambda mark: mark[1].replace("n", "\n"), unquoted(scope.syntax, node)) if is_text else ""


def _description(scope: Scope, symbol: Symbol, meta: _Object) -> str:
    for path in (("docs", "description", "component"), ("docs", "subtitle"), ("componentSubtitle",)):
        node = meta.fields.get("parameters")
        for key in path:
            node = entries(scope.syntax, node).get(key)
        if text := _string(scope, node):
            return text
    statement = symbol.definition.statement if symbol.definition else None
    comment = scope.syntax.text(statement.prev_sibling if statement else None)
    return parse_doc(uncomment(comment)).text if comment.startswith("/**") else ""


class _Reader:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._read: dict[Symbol, _Object] = {}

    def symbol(self, symbol: Symbol, depth: int) -> _Object:
        if symbol not in self._read:
            self._read[symbol] = _Object()
            found = self._object(symbol.definition.value if symbol.definition else None, depth + 1)
            assigned = {key: declaration.node for key, declaration in symbol.assigned.items()}
            args = self._object(assigned["args"], depth + 1).fields if "args" in assigned else found.args
            self._read[symbol] = _Object(found.fields | assigned, args)
        return self._read[symbol]

    def function(self, node: Node) -> Node | None:
        """The function that a `render` is or names."""
        found = self._object(node, 0).fields.get("render")
        return found if found and found.type in FUNCTIONS else None

    def _object(self, node: Node | None, depth: int) -> _Object:
        if node is None or depth > MAX_DEPTH:
            return _Object()
        node = unwrap(node)
        text = self._scope.syntax.text
        if node.type in FUNCTIONS:
            return _Object({"render": node})
        if node.type == "object":
            return self._literal(node, depth + 1)
        if node.type in ("identifier", "shorthand_property_identifier"):
            symbol = self._scope.symbols.get(text(node))
            return self.symbol(symbol, depth) if symbol else _Object()
        if node.type == "member_expression":
            owner = self._object(node.child_by_field_name("object"), depth + 1)
            key = text(node.child_by_field_name("property"))
            if key in ("args", "input", "composed"):
                return _Object(owner.args) if key == "args" else owner
            return self._object(owner.fields.get(key), depth + 1)
        callee = node.child_by_field_name("function")
        if callee is None:
            return _Object()
        given = self._object(next(iter(field_parts(node, "arguments")), None), depth + 1)
        if text(callee).endswith((".meta", ".story")):
            return given
        if not text(callee).endswith((".bind", ".extend")):
            # Some helper makes this story, and what it renders is not known.
            return _Object({"render": node})
        base = self._object(callee.child_by_field_name("object"), depth + 1)
        return _Object(base.fields | given.fields, base.args | given.args)

    def _literal(self, node: Node, depth: int) -> _Object:
        syntax = self._scope.syntax
        fields: dict[str, Node] = {}
        args: dict[str, Node] = {}
        for entry in parts(node):
            if entry.type == "spread_element":
                spread = self._object(first_part(entry), depth)
                fields, args = fields | spread.fields, spread.args or args
                continue
            name = entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
            key = unquoted(syntax, name)
            fields[key] = entry.child_by_field_name("value") or entry
            if key == "args":
                args = self._object(fields[key], depth).fields
        return _Object(fields, args)

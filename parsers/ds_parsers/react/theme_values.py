"""Folds the constant expressions and literal types of a theme into plain values. No code is run."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.nodes import (
    FUNCTIONS,
    field_parts,
    first_part,
    parameters,
    parts,
    pattern_of,
    returned,
    unquoted,
    unwrap,
)
from ds_parsers.react.scopes import TYPES, Scope, Symbol
from ds_parsers.syntax import child_of_type
from ds_parsers.tokens.aliases import MAX_VALUE_CHARS
from ds_parsers.tokens.arithmetic import compute
from ds_parsers.tokens.paths import speaks_of_tokens

MAX_DEPTH = 60
"""Of nested objects, references and calls together."""
MAX_STEPS = 200_000
"""For one export. Themes of a few thousand values take a tenth of that."""

MAX_MERGE_DEPTH = 6
"""Below this, the later of two merged objects replaces the earlier."""

_COMBINES = re.compile(
    r"(?:create|extend|define|make|build)\w*(?:theme|tokens|palette|vars|stitches)\w*|merge|freeze", re.I
)
_TYPE_WRAPPERS = frozenset({"type_annotation", "literal_type", "readonly_type", "parenthesized_type"})


@dataclass(frozen=True, slots=True)
class Leaf:
    text: str | None
    """None where a declaration file gives only `string` or `number`."""
    scope: Scope
    node: Node
    is_number: bool = False


@dataclass(frozen=True, slots=True)
class Member:
    value: Value
    scope: Scope
    node: Node
    """The property or statement, which a doc comment stands before."""


Value = Leaf | dict[str, Member]


@dataclass(frozen=True, slots=True)
class _Place:
    scope: Scope
    depth: int = 0
    arguments: Mapping[str, Value | None] = field(default_factory=dict)
    in_named_type: bool = False
    """A named type is the contract of all themes: only its literals say anything about this one."""

    @property
    def deeper(self) -> _Place:
        return _Place(self.scope, self.depth + 1, self.arguments, self.in_named_type)


class Folder:
    def __init__(self, graph: ModuleGraph) -> None:
        self._graph = graph
        self._folded: dict[Symbol, Value | None] = {}
        self._steps = 0
        self.hit_limit = False

    def fold(self, symbol: Symbol) -> Value | None:
        self._steps, self.hit_limit = 0, False
        return self._symbol(symbol, _Place(symbol.scope))

    def _symbol(self, symbol: Symbol | None, place: _Place) -> Value | None:
        if symbol is None or place.depth > MAX_DEPTH:
            return None
        if symbol not in self._folded:
            self._folded[symbol] = None
            arguments = place.arguments if symbol.scope.parent else {}
            self._folded[symbol] = self._definition(symbol, _Place(symbol.scope, place.depth + 1, arguments))
        return self._folded[symbol]

    def _definition(self, symbol: Symbol, place: _Place) -> Value | None:
        definition = symbol.definition
        if definition is None:
            exported = self._graph.exported_values(self._graph.members(symbol))
            values = ((name, inner, self._symbol(inner, place)) for name, inner in exported.items())
            return {name: member_for(inner, value) for name, inner, value in values if value is not None}
        written = definition.value or definition.node.child_by_field_name("type")
        value = self._value(written or definition.node.child_by_field_name("body"), place)
        if symbol.scope.is_declaration_file and (value or speaks_of_tokens(symbol.name)):
            return self._compiled(symbol, place) or value
        if definition.key is None:
            return value
        # vanilla-extract gives `[className, vars]`, and its vars have the shape of what it was given.
        return _member(value, definition.key) or (value if definition.key == "1" else None)

    def _compiled(self, symbol: Symbol, place: _Place) -> Value | None:
        """The value in the JavaScript of a declaration file, which often says only `string`."""
        twin = self._graph.script_of(symbol)
        return None if twin is symbol else self._symbol(twin, place)

    def _value(self, node: Node | None, place: _Place) -> Value | None:
        self._steps += 1
        self.hit_limit |= place.depth > MAX_DEPTH or self._steps > MAX_STEPS
        if node is None or place.depth > MAX_DEPTH or self._steps > MAX_STEPS:
            return None
        node, place = unwrap(node), place.deeper
        scope, text = place.scope, place.scope.syntax.text
        match node.type:
            case "string":
                return Leaf(re.sub(r"\\(['\"])", r"\1", unquoted(scope.syntax, node)), scope, node)
            case "number" | "unary_expression":
                return Leaf(text(node), scope, node, True) if re.fullmatch(r"-?[\d.]+", text(node)) else None
            case "predefined_type":
                return (
                    Leaf(None, scope, node) if text(node) in ("string", "number") and not place.in_named_type else None
                )
            case "object" | "object_type" | "interface_body" | "enum_body":
                return self._object(node, place)
            case "array" | "tuple_type":
                return self._members(((str(index), item, item) for index, item in enumerate(parts(node))), place)
            case "identifier" | "shorthand_property_identifier":
                if text(node) in place.arguments:
                    return place.arguments[text(node)]
                return self._symbol(self._graph.lookup(scope, text(node)), place)
            case "member_expression" | "subscript_expression":
                key = self._text(node.child_by_field_name("index"), place) or text(node.child_by_field_name("property"))
                return _member(self._value(node.child_by_field_name("object"), place), key)
            case "template_string" | "binary_expression":
                return self._computed(node, place)
            case "call_expression":
                return self._call(node, place)
        return self._type(node, place)

    def _type(self, node: Node, place: _Place) -> Value | None:
        if node.type in _TYPE_WRAPPERS or node.type == "type_query":
            return self._value(first_part(node), place)
        if node.type == "intersection_type":
            return _merged(self._value(part, place) for part in parts(node))
        if node.type == "generic_type" and place.scope.syntax.text(first_part(node)) == "Readonly":
            return self._value(first_part(node.child_by_field_name("type_arguments")), place)
        symbol = node.type == "type_identifier" and self._graph.lookup(
            place.scope, place.scope.syntax.text(node), TYPES
        )
        return self._named_type(symbol, place) if symbol else None

    def _named_type(self, symbol: Symbol, place: _Place) -> Value | None:
        if symbol.definition:
            return None
        if symbol not in self._folded:
            self._folded[symbol] = None
            node = symbol.declarations[0].node if symbol.declarations else None
            body = node and (node.child_by_field_name("value") or node.child_by_field_name("body"))
            self._folded[symbol] = self._value(body, _Place(symbol.scope, place.depth, in_named_type=True))
        return self._folded[symbol]

    def _object(self, node: Node, place: _Place) -> dict[str, Member]:
        syntax = place.scope.syntax
        found: dict[str, Member] = {}
        for entry in parts(node):
            if entry.type == "spread_element":
                spread = self._value(first_part(entry), place)
                found.update(spread if isinstance(spread, dict) else {})
                continue
            name = entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
            computed = name.type == "computed_property_name"
            key = self._text(first_part(name), place) if computed else unquoted(syntax, name)
            if key is not None and not child_of_type(entry, "?"):
                found.pop(key, None)
                value = entry.child_by_field_name("value") or entry.child_by_field_name("type") or entry
                found.update(self._members([(key, value, entry)], place))
        return found

    def _members(self, items: Iterable[tuple[str, Node, Node]], place: _Place) -> dict[str, Member]:
        values = ((key, self._value(node, place), site) for key, node, site in items)
        return {key: Member(value, place.scope, site) for key, value, site in values if value is not None}

    def _text(self, node: Node | None, place: _Place) -> str | None:
        value = self._value(node, place)
        return value.text if isinstance(value, Leaf) else None

    def _computed(self, node: Node, place: _Place) -> Leaf | None:
        syntax = place.scope.syntax
        pieces = [
            Leaf(syntax.text(part), place.scope, part)
            if part.type in ("string_fragment", "escape_sequence")
            else self._value(first_part(part) if part.type == "template_substitution" else part, place)
            for part in parts(node)
        ]
        texts, operator = _texts(pieces), syntax.text(node.child_by_field_name("operator"))
        if texts and operator and all(isinstance(piece, Leaf) and piece.is_number for piece in pieces):
            result = compute(f" {operator} ".join(f"({text})" for text in texts))
            return None if "(" in result else Leaf(result, place.scope, node, is_number=True)
        return Leaf(re.sub(r"\n\s*", " ", "".join(texts)), place.scope, node) if texts and operator in "+" else None

    def _call(self, node: Node, place: _Place) -> Value | None:
        callee = node.child_by_field_name("function")
        name = place.scope.syntax.text(callee)
        given = [self._value(argument, place) for argument in field_parts(node, "arguments")]
        texts = _texts(given)
        if callee and name.endswith(".join"):
            items = self._value(callee.child_by_field_name("object"), place)
            joined = _texts([member.value for member in items.values()]) if isinstance(items, dict) else []
            return Leaf((texts or [","])[0].join(joined)[:MAX_VALUE_CHARS], place.scope, node) if joined else None
        if name == "Object.assign":
            return {key: member for each in given if isinstance(each, dict) for key, member in each.items()}
        function = self._graph.lookup(place.scope, name) if re.fullmatch(r"[\w.]+", name) else None
        if result := self._returned(function, given, place):
            return result
        if _COMBINES.search(name):
            return _merged(given)
        # A helper such as `rem(16)` or `alpha("#000", 0.5)` still says what the value is.
        return Leaf(f"{name}({', '.join(texts)})", place.scope, node) if texts and name.isidentifier() else None

    def _returned(self, symbol: Symbol | None, given: list[Value | None], place: _Place) -> Value | None:
        """What a function gives, if all it does is declare constants and return an expression."""
        function = symbol.definition.value if symbol and symbol.definition else None
        if symbol is None or function is None or (function := unwrap(function)).type not in FUNCTIONS:
            return None
        body, results = function.child_by_field_name("body"), returned(function)
        statements = parts(body) if body and body.type == "statement_block" else []
        if len(results) != 1 or any(each.type != "lexical_declaration" for each in statements[:-1]):
            return None
        outer = _Place(symbol.scope, place.depth)
        arguments = {
            symbol.scope.syntax.text(pattern_of(parameter)): given[index]
            if index < len(given)
            else self._value(parameter.child_by_field_name("value"), outer)
            for index, parameter in enumerate(parameters(function))
        }
        return self._value(results[0], _Place(symbol.scope.inner(statements), place.depth, arguments))


def member_for(symbol: Symbol, value: Value) -> Member:
    return Member(value, symbol.scope, symbol.definition.statement if symbol.definition else symbol.scope.syntax.root)


def _texts(values: list[Value | None]) -> list[str]:
    """The text of each, or nothing unless all have one."""
    texts = [value.text for value in values if isinstance(value, Leaf) and value.text is not None]
    return texts if len(texts) == len(values) and sum(map(len, texts)) <= MAX_VALUE_CHARS else []


def _member(value: Value | None, key: str) -> Value | None:
    return value[key].value if isinstance(value, dict) and key in value else None


def _merged(values: Iterable[Value | None], depth: int = 0) -> dict[str, Member]:
    merged: dict[str, Member] = {}
    for value in values:
        for key, member in value.items() if isinstance(value, dict) else ():
            old = _member(merged, key)
            nests = isinstance(old, dict) and isinstance(member.value, dict) and old is not member.value
            merged[key] = (
                replace(member, value=_merged([old, member.value], depth + 1))
                if nests and depth < MAX_MERGE_DEPTH
                else member
            )
    return merged

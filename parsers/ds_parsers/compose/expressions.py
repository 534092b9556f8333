"""Walks the syntax of a body or initializer, leaving what its names mean to a `Runtime`."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from tree_sitter import Node

from ds_parsers.compose import toolkit
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.grammar import Snippet, parse_body
from ds_parsers.compose.lexer import Span
from ds_parsers.compose.values import Arguments, Color, Foreign, Instance, Lambda, Quantity, Value
from ds_parsers.syntax import child_of_type

MAX_DEPTH = 80
"""Expressions and calls within each other. Each level takes several of Python's 1,000 frames."""
MAX_STEPS = 60_000
"""Expressions looked at for one value. A theme with a thousand tokens takes a fifth of this."""

_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "null": toolkit.NULL}
_LEAVES = ("identifier", "this_expression", "number_literal", "float_literal")
_EARLY_RETURN = re.compile(r"(?:if|when)\b.*?\breturn\b", re.DOTALL)
_RESOURCE = re.compile(r"(?:[\w.]+\.)?R\.(color|dimen|font)\.(\w+)")
_NEGATED_NAME = re.compile(r"![\w.]+(?:\(\))?")


@dataclass(frozen=True, slots=True)
class Frame:
    at: Declaration
    variables: dict[str, Value] = field(default_factory=dict)
    this: Value = None
    outer: tuple[Value, ...] = ()
    """The receivers that `this` hides, innermost first."""

    @property
    def receivers(self) -> tuple[Value, ...]:
        return self.this, *self.outer


class Runtime(Protocol):
    def name(self, name: str, frame: Frame) -> Value: ...

    def member(self, target: Value, name: str, frame: Frame) -> Value: ...

    def assign(self, targets: tuple[Value, ...], name: str, value: Value) -> None: ...

    def call(self, name: str, arguments: Arguments, frame: Frame) -> Value: ...

    def call_on(self, target: Value, name: str, arguments: Arguments, frame: Frame) -> Value: ...


@dataclass(frozen=True, slots=True)
class _Place:
    snippet: Snippet
    frame: Frame


class Expressions:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._snippets: dict[tuple[Declaration, Span], Snippet] = {}
        self._depth = self._steps = 0
        self.unparsed: dict[Declaration, None] = {}
        """The declarations whose code the grammar failed on."""

    def body(self, declaration: Declaration, frame: Frame) -> Value:
        if declaration.body is None:
            return None
        snippet = self._parsed(declaration, declaration.body, "fun f() " if declaration.has_block else "fun f() = ")
        function = child_of_type(snippet.root, "function_declaration")
        body = function and child_of_type(function, "function_body")
        if body is None or (snippet.root.has_error and not declaration.has_block):
            return None
        return self._value(body.children[-1], _Place(snippet, frame))

    def arguments(self, span: Span | None, frame: Frame) -> Arguments:
        """The values in the brackets after a supertype or an enum entry."""
        snippet = self._parsed(frame.at, span, "f") if span else None
        if snippet is None or snippet.root.has_error or not snippet.root.named_children:
            return Arguments()
        return self._arguments(snippet.root.named_children[0].children, _Place(snippet, frame))

    def _parsed(self, declaration: Declaration, span: Span, prefix: str) -> Snippet:
        if (declaration, span) not in self._snippets:
            snippet = self._snippets[declaration, span] = parse_body(declaration.file.source, span, prefix)
            if snippet.root.has_error:
                self.unparsed[declaration] = None
        return self._snippets[declaration, span]

    def _value(self, node: Node, place: _Place) -> Value:
        self._steps = self._steps + 1 if self._depth else 0
        if self._depth >= MAX_DEPTH or self._steps >= MAX_STEPS or not node.is_named:
            return None
        self._depth += 1
        value = self._leaf(node, place) if node.type in _LEAVES else self._compound(node, place)
        self._depth -= 1
        return value

    def _leaf(self, node: Node, place: _Place) -> Value:
        text = place.snippet.text(node)
        if node.type == "identifier":
            return _CONSTANTS[text] if text in _CONSTANTS else self._runtime.name(text, place.frame)
        return place.frame.this if node.type == "this_expression" else toolkit.number(text)

    def _compound(self, node: Node, place: _Place) -> Value:
        parts = node.named_children
        match node.type:
            case "navigation_expression":
                return self._navigation(node, place)
            case "call_expression":
                return self._call(node, place)
            case "unary_expression":
                return _unary(place.snippet.text(node), self._value(parts[-1], place))
            case "binary_expression" | "infix_expression" if node.child_count == 3:
                left, right = self._value(node.children[0], place), self._value(node.children[2], place)
                sign = place.snippet.text(node.children[1])
                if node.type == "binary_expression":
                    return toolkit.binary(sign, left, right)
                return self._runtime.call_on(left, sign, Arguments((right,)), place.frame)
            case "parenthesized_expression" | "as_expression" | "spread_expression" if parts:
                return self._value(parts[0], place)
            case "return_expression" if parts:
                return self._value(parts[-1], place)
            case "if_expression":
                return self._if(parts, place)
            case "when_expression":
                return self._when(node, place)
            case "assignment":
                self._assign(node, place)
            case "block":
                return self._statements(parts, place)
            case "lambda_literal":
                return Lambda(partial(self._run_lambda, node, place))
        return None

    def _assign(self, node: Node, place: _Place) -> None:
        left = node.children[0]
        value = self._value(node.children[-1], place) if child_of_type(node, "=") else None
        name = place.snippet.text(left)
        if left.type == "navigation_expression":
            self._runtime.assign((self._value(left.children[0], place),), place.snippet.text(left.children[-1]), value)
        else:
            self._runtime.assign(place.frame.receivers, name, value)
            if name in place.frame.variables:
                place.frame.variables[name] = value

    def _navigation(self, node: Node, place: _Place) -> Value:
        text = place.snippet.text(node)
        if resource := _RESOURCE.fullmatch(text):
            return Foreign(f"R.font.{resource[2]}") if resource[1] == "font" else f"@{resource[1]}/{resource[2]}"
        receiver, is_negated = _without_negation(node.children[0], place)
        name = place.snippet.text(node.children[-1])
        value = self._runtime.member(self._value(receiver, place), name, place.frame)
        return _unary("!", value) if is_negated else value

    def _call(self, node: Node, place: _Place) -> Value:
        callee, *suffixes = node.children
        if callee.type == "call_expression" and child_of_type(node, "value_arguments") is None:
            callee, *suffixes = (*callee.children, *suffixes)
        callee, is_negated = _without_negation(callee, place)
        arguments = self._arguments(suffixes, place)
        if callee.type == "navigation_expression":
            target = self._value(callee.children[0], place)
            value = self._runtime.call_on(target, place.snippet.text(callee.children[-1]), arguments, place.frame)
        elif callee.type == "identifier":
            value = self._runtime.call(place.snippet.text(callee), arguments, place.frame)
        else:
            return None
        return _unary("!", value) if is_negated else value

    def _arguments(self, suffixes: list[Node], place: _Place) -> Arguments:
        positional: list[Value] = []
        named: dict[str, Value] = {}
        for suffix in suffixes:
            if suffix.type == "annotated_lambda":
                positional.append(self._value(suffix.children[-1], place))
            for argument in suffix.named_children if suffix.type == "value_arguments" else ():
                value = self._value(argument.children[-1], place) if argument.children else None
                if child_of_type(argument, "="):
                    named[place.snippet.text(argument.children[0])] = value
                else:
                    positional.append(value)
        return Arguments(tuple(positional), named)

    def _if(self, parts: list[Node], place: _Place) -> Value:
        condition = self._value(parts[0], place) if parts else None
        branch = parts[1:2] if condition is True else parts[2:3]
        value = self._value(branch[0], place) if branch else None
        return value if isinstance(condition, bool) else _as_fallback(value)

    def _when(self, node: Node, place: _Place) -> Value:
        written = child_of_type(node, "when_subject")
        subject = self._value(written.named_children[-1], place) if written and written.named_children else True
        is_certain = True
        for entry in node.named_children if subject is not None else ():
            if entry.type != "when_entry":
                continue
            cases = [self._value(case, place) for case in entry.children_by_field_name("condition")]
            if not cases or subject in cases:
                value = self._value(entry.named_children[-1], place) if entry.named_children else None
                return value if is_certain else _as_fallback(value)
            is_certain = is_certain and None not in cases
        return None

    def _run_lambda(self, node: Node, place: _Place, argument: Value, receiver: Value) -> Value:
        declared = child_of_type(node, "lambda_parameters")
        name = place.snippet.text(declared) if declared else "it"
        frame = replace(place.frame, variables={**place.frame.variables, name: argument})
        if receiver is not None:
            frame = replace(frame, this=receiver, outer=frame.receivers)
        return self._statements(node.named_children, _Place(place.snippet, frame))

    def _statements(self, statements: list[Node], place: _Place) -> Value:
        value: Value = None
        for statement in statements:
            variable = child_of_type(statement, "variable_declaration")
            if statement.type == "property_declaration" and variable:
                last = statement.named_children[-1]
                initializer = last.children[-1] if last.type == "property_delegate" else last
                place.frame.variables[place.snippet.text(variable.children[0])] = self._value(initializer, place)
                continue
            value = self._value(statement, place)
            if statement.type == "return_expression":
                break
            if value is not None and _EARLY_RETURN.match(place.snippet.text(statement)):
                break
        return value


def _without_negation(node: Node, place: _Place) -> tuple[Node, bool]:
    """The grammar reads `!a.b()` as `(!a).b()`."""
    is_negated = node.type == "unary_expression" and _NEGATED_NAME.fullmatch(place.snippet.text(node)) is not None
    return (node.named_children[-1], True) if is_negated else (node, False)


def _unary(text: str, value: Value) -> Value:
    if text.startswith("!"):
        return not value if isinstance(value, bool) else None
    return toolkit.binary("*", value, Quantity(-1)) if text.startswith("-") else value


def _as_fallback(value: Value) -> Value:
    """Where a condition is unknown, as with dynamic colour, the last scheme is the library's own.

    A single colour, length or enum entry chosen so would be a guess.
    """
    is_choice = isinstance(value, Instance) and value.type.kind == "entry"
    return None if is_choice or isinstance(value, Color | Quantity | bool) else value

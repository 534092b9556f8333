"""Works out the few kinds of expression that Figma writes. Nothing is executed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from tree_sitter import Node

from ds_figma.export.literals import unescaped
from ds_indexer.errors import DsError
from ds_parsers.react.nodes import entries, first_part, parts, unwrap
from ds_parsers.syntax import Syntax

Scope = Mapping[str, object]

MAX_DEPTH = 120
"""Of layers and expressions together. Real designs stay under 40."""
MAX_STEPS = 500_000
"""Components are expanded at each use, so a short export can stand for a vast tree. A layer takes about five steps."""
_CHARACTERS_PER_STEP = 50
_CONSTANTS = {"true": True, "false": False}


class Evaluator(ABC):
    """What it cannot work out is None."""

    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax
        self.has_gaps = False
        """It met a call that it does not know, which may have made layers."""
        self._depth = 0
        self._steps = 0

    @abstractmethod
    def element(self, node: Node, scope: Scope) -> object: ...

    def value(self, node: Node | None, scope: Scope) -> object:
        if node is None:
            return None
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise DsError(f"this node is nested more than {MAX_DEPTH} deep; ask for one of its children")
        result = self._evaluate(self._chosen_branch(unwrap(node), scope), scope)
        self._depth -= 1
        self.spend(result)
        return result

    def spend(self, result: object) -> None:
        self._steps += 1 + (len(result) // _CHARACTERS_PER_STEP if isinstance(result, str) else 0)
        if self._steps > MAX_STEPS:
            raise DsError("this node has too many layers to read; ask for its children one at a time")

    def field(self, node: Node, name: str, scope: Scope) -> object:
        return self.value(node.child_by_field_name(name), scope)

    def _chosen_branch(self, node: Node, scope: Scope) -> Node:
        """A component has a branch for each variant, which may be hundreds."""
        while node.type == "ternary_expression":
            branch = node.child_by_field_name("consequence" if self.field(node, "condition", scope) else "alternative")
            if branch is None:
                break
            node = unwrap(branch)
        return node

    def _evaluate(self, node: Node, scope: Scope) -> object:
        match node.type:
            case "jsx_element" | "jsx_self_closing_element":
                return self.element(node, scope)
            case "jsx_expression" | "template_substitution":
                return self.value(first_part(node), scope)
            case "string":
                return unescaped(self.syntax.text(node)[1:-1])
            case "template_string":
                return self._template(node, scope, is_raw=False)
            case "identifier" | "shorthand_property_identifier":
                return scope.get(self.syntax.text(node))
            case "number":
                return self.syntax.text(node)
            case "array":
                return [self.value(item, scope) for item in parts(node)]
            case "object":
                return {key: self.value(item, scope) for key, item in entries(self.syntax, node).items()}
            case "unary_expression":
                operand = self.field(node, "argument", scope)
                return not operand if self._operator(node) == "!" else self._operator(node) + as_text(operand)
            case "binary_expression":
                return self._binary(node, scope)
            case "call_expression":
                return self._call(node, scope)
        return _CONSTANTS.get(node.type)

    def _template(self, node: Node, scope: Scope, is_raw: bool) -> str:
        def piece(part: Node) -> str:
            if part.type == "template_substitution":
                return as_text(self.value(part, scope))
            return self.syntax.text(part) if is_raw else unescaped(self.syntax.text(part))

        return "".join(map(piece, parts(node)))

    def _binary(self, node: Node, scope: Scope) -> object:
        chain = []
        while node.type == "binary_expression" and (left := node.child_by_field_name("left")):
            chain.append(node)
            node = unwrap(left)
        result = self.value(node, scope)
        for link in reversed(chain):
            match self._operator(link):
                case "||":
                    result = result or self.field(link, "right", scope)
                case "&&":
                    result = result and self.field(link, "right", scope)
                case "??":
                    result = self.field(link, "right", scope) if result is None else result
                case "===" | "==" | "!==" | "!=" as operator:
                    result = _is_same(result, self.field(link, "right", scope)) == operator.startswith("=")
                case "+":
                    result = as_text(result) + as_text(self.field(link, "right", scope))
                case _:
                    result = None
        return result

    def _call(self, node: Node, scope: Scope) -> object:
        function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if arguments and arguments.type == "template_string":
            return self._template(arguments, scope, is_raw=True)
        if function and self.syntax.text(function.child_by_field_name("property")) == "includes":
            among, sought = self.field(function, "object", scope), self.value(first_part(arguments), scope)
            return isinstance(among, list) and any(_is_same(sought, item) for item in among)
        self.has_gaps = True
        return None

    def _operator(self, node: Node) -> str:
        return self.syntax.text(node.child_by_field_name("operator"))


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _is_same(one: object, other: object) -> bool:
    """As in JavaScript, only text is compared by its content."""
    return one == other if isinstance(one, str) else one is other

"""Number literals and arithmetic. The grammar's nesting does not follow precedence, so terms are read in a row."""

import math
from collections.abc import Callable

from tree_sitter import Node

from ds_parsers.swiftui.values import Value

NUMBER_LITERALS = frozenset({"integer_literal", "real_literal", "hex_literal", "oct_literal", "bin_literal"})
OPERATIONS = frozenset({"additive_expression", "multiplicative_expression"})


def read_number(text: str) -> float | None:
    try:
        value = float(int(text, 0) if text[:2] in ("0x", "0o", "0b") else text)
    except ValueError, OverflowError:
        return None
    return value if math.isfinite(value) else None


def is_negation(node: Node) -> bool:
    return node.type == "prefix_expression" and node.children[0].type == "-"


def calculate(node: Node, operand: Callable[[Node], Value]) -> float | None:
    terms, operator, sign = [0.0], "+", 1
    pending = [node]
    while pending:
        current = pending.pop()
        if current.type in OPERATIONS:
            pending += filter(None, map(current.child_by_field_name, ("rhs", "op", "lhs")))
        elif is_negation(current):
            sign = -sign
            pending.append(current.children[-1])
        elif not current.is_named:
            operator = current.type
        else:
            value = operand(current)
            if not isinstance(value, float) or operator not in "+-*/" or (operator == "/" and not value):
                return None
            value, sign = value * sign, 1
            if operator in "+-":
                terms.append(value if operator == "+" else -value)
            else:
                terms[-1] = terms[-1] * value if operator == "*" else terms[-1] / value
    total = sum(terms)
    return total if math.isfinite(total) else None

"""Arithmetic on numbers with units, as in `calc()`, Sass and Tokens Studio."""

import ast
import math
import re

MAX_EXPRESSION_CHARS = 200
"""Also bounds the depth of an expression."""

_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)([a-z]+|%)?")
_ARITHMETIC = re.compile(r"[-+*/() ]*(?:(?:\d+\.?\d*+|\.\d++)(?:[a-z]++|%)?+[-+*/() ]*+)++")
_CALC = re.compile(r"calc(\((?:[^()]|\([^()]*\))*\))")

_Quantity = tuple[float, str]


def number_text(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".") if round(number, 4) else "0"


def compute(text: str, *, lenient: bool = False) -> str:
    """`4px * 2` gives `8px`, and anything else itself. Only the lenient add a bare number to one with a unit."""
    # `0 -1px` is a list of two, in every one of these languages.
    if len(text) > MAX_EXPRESSION_CHARS or not _ARITHMETIC.fullmatch(text) or re.search(r"[\w%)] +[-+][\d.]", text):
        return text
    if _NUMBER.fullmatch(text.removeprefix("-")) or re.search(r"[\w%)] +\(|\d\(|\)[\d.(]", text):
        return text
    try:
        number, unit = _evaluate(ast.parse(_NUMBER.sub(r"[\1,'\2']", text.strip()), mode="eval").body, lenient)
    except SyntaxError, ValueError, ArithmeticError:
        return text
    return number_text(number) + unit if math.isfinite(number) else text


def simplify_calc(text: str) -> str:
    """Each `calc()` that needs no layout to be known, as its result."""

    def result(match: re.Match[str]) -> str:
        computed = compute(match[1].replace("calc(", "("))
        return match[0] if computed.startswith("(") else computed

    return _CALC.sub(result, text) if "calc(" in text else text


def _evaluate(node: ast.expr, lenient: bool) -> _Quantity:
    match node:
        case ast.List([ast.Constant(int(number) | float(number)), ast.Constant(str(unit))]):
            return number, unit
        case ast.UnaryOp(ast.USub(), operand):
            value, unit = _evaluate(operand, lenient)
            return -value, unit
        case ast.BinOp(left, operator, right):
            return _apply(operator, _evaluate(left, lenient), _evaluate(right, lenient), lenient)
    raise ValueError("not arithmetic")


def _apply(operator: ast.operator, left: _Quantity, right: _Quantity, lenient: bool) -> _Quantity:
    (first, first_unit), (second, second_unit) = left, right
    one_unit = not (first_unit and second_unit)
    match operator:
        case ast.Add() | ast.Sub() if first_unit == second_unit or (lenient and one_unit):
            return first + (second if isinstance(operator, ast.Add) else -second), first_unit or second_unit
        case ast.Mult() if one_unit:
            return first * second, first_unit or second_unit
        case ast.Div() if second_unit in ("", first_unit):
            return first / second, "" if second_unit else first_unit
    raise ValueError("the units do not combine")

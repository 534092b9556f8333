"""Checks the constants that a call passes."""

import re
from collections.abc import Iterator

from ds_catalog.check import advice
from ds_catalog.check.api import Api
from ds_catalog.check.findings import Finding
from ds_indexer.errors import nearest
from ds_parsers.model import Param
from ds_parsers.usage import Argument

_OF_EVERY_TYPE = frozenset({".init", ".none", ".some", ".constant", ".self"})
"""What may follow a bare dot without being one of a type's own values."""

# The types of which it is certain what literals they take: one kind, or none at all.
# TypeScript's are left out, since in JavaScript a prop's type is a guess from its default.
_PLAIN_TYPES = {
    "a string": re.compile(r"String\??"),
    "a number": re.compile(r"(?:Int|Long|Float|Double|CGFloat)\??"),
    "a boolean": re.compile(r"(?:Bool|Boolean)\??"),
    "": re.compile(r"(?:Dp|TextUnit|Modifier|Binding<.*>)\??|(?!.*@autoclosure)(?:@\w+ )*[\w.]*\(.*\) -> .*"),
}


def check_literals(api: Api, name: str, argument: Argument, param: Param) -> Iterator[Finding]:
    for literal in (each for each in argument.literals if each.removesuffix("()") not in _OF_EVERY_TYPE):
        is_member = literal.startswith(".")
        # `.error(message: String)` has to be called, and any member may be.
        is_called = is_member and literal.endswith("()")
        allowed = (f"{value.partition('(')[0]}()" if is_called else value for value in param.values)
        if param.values and (param.closed or is_member) and literal not in allowed:
            message = f"`{param.name}` of {name} cannot be {literal.replace('()', '(…)') if is_called else literal}"
            finding = Finding("error", "invalid-value", argument.line, message, _instead(api, literal, param))
            yield finding if param.closed else finding.doubted("the app adds it in an extension")
        elif not is_member and _misfits(literal, param.type):
            message = f"`{param.name}` of {name} cannot be {_kind(literal)}"
            yield Finding("error", "invalid-value", argument.line, message, f"pass a `{param.type}`")


def _instead(api: Api, literal: str, param: Param) -> str:
    is_member = literal.startswith(".")
    by_name = {value.partition("(")[0] if is_member else value: value for value in param.values}
    if is_member and 2 * sum(name[1:] in api.icons for name in by_name) > len(by_name):
        return advice.instead(literal.removesuffix("()"), list(by_name), advice.SEARCH_ICONS)
    close = nearest(literal.removesuffix("()"), by_name, limit=3)
    return f"use {advice.values_of(param, [by_name[each] for each in close])}"


def _kind(literal: str) -> str:
    return "a string" if literal.startswith('"') else "a number" if literal.isdigit() else "a boolean"


def _misfits(literal: str, written: str) -> bool:
    return any(kind != _kind(literal) and pattern.fullmatch(written) for kind, pattern in _PLAIN_TYPES.items())

"""What can be told of a type from how it, or a property's initial value, is written."""

import re

from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration
from ds_parsers.swiftui.symbols import Symbols

MAX_REFERENCES = 8
"""Untyped properties that name other untyped properties."""

_LITERAL_TYPES = {
    "integer_literal": "Int",
    "real_literal": "Double",
    "boolean_literal": "Bool",
    "line_string_literal": "String",
    "multi_line_string_literal": "String",
}
_FROM_TYPE = re.compile(r"((?:[A-Z]\w*\.)*[A-Z]\w*)(?:(?:\.init)?\(.*\)|((?:\.[a-z]\w*)+)(\(.*\))?)", re.DOTALL)


def property_type(declaration: Declaration, symbols: Symbols, depth: int = 0) -> str:
    """As written, or as its initial value plainly shows; empty if neither."""
    if declaration.type or declaration.value is None or depth > MAX_REFERENCES:
        return declaration.type
    text = declaration.file.syntax.text(declaration.value).rstrip("!")
    found = _FROM_TYPE.fullmatch(text)
    if found is None:
        return _LITERAL_TYPES.get(declaration.value.type, "")
    written, at = found[1], declaration
    for name in (found[2] or "").split(".")[1:]:
        holder = symbols.resolve(written, at)
        member = next(iter(symbols.members(holder).get(name, ())), None) if holder else None
        if member is None:
            # The system's static members, such as `Color.red`, are of their own type.
            return written if holder and holder.kind == "external" and found[2] == f".{name}" else ""
        if member.kind != "case":
            given = property_type(member, symbols, depth + 1) if member.kind in PROPERTY_KINDS else member.type
            written, at = (written, at) if given == "Self" else (given, member)
    return written


def is_optional(written: str) -> bool:
    if written.startswith("Optional<"):
        return True
    if not written.endswith(("?", "!")):
        return False
    # In `() -> Item?` only the result is optional: an arrow stands outside every bracket.
    depth = 0
    for mark in re.findall(r"->|[(\[<>\])]", written):
        if mark == "->" and not depth:
            return False
        depth += (mark in "([<") - (mark in ")]>")
    return True

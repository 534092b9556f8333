"""Choosing among declarations of one name, without a type checker."""

from ds_parsers.swiftui.constructors import is_color_type
from ds_parsers.swiftui.declarations import Declaration, Parameter
from ds_parsers.swiftui.lexical import holds_on_ios
from ds_parsers.swiftui.symbols import Type
from ds_parsers.swiftui.values import NIL, Case, Value


def slot_of(parameter: Parameter, index: int) -> str:
    """What an argument is kept under. An enum case's payload may have no name."""
    return parameter.name or str(index)


def misfits(value: Value, expected: Type | None) -> bool:
    """Whether an argument shows that this is the wrong one of several overloads with the same labels."""
    if expected is None or value is None or value == NIL:
        return False
    if expected.kind == "enum" and not is_color_type(expected.name):
        return isinstance(value, float | str) or (isinstance(value, Case) and value.type is not expected)
    return (expected.name == "String") != isinstance(value, str) and expected.kind == "external"


def preferred(candidates: list[Declaration], at: Declaration | None = None) -> list[Declaration]:
    """Without bare protocol requirements and other files' private members; those for iOS first."""
    usable = (
        each
        for each in candidates
        if not (each.parent and each.parent.kind == "protocol")
        and not (at and each.is_private and each.file is not at.file)
    )
    return sorted(usable, key=lambda each: not holds_on_ios(each.branch))

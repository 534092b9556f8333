"""How a style or a `ViewModifier` type is applied, which its initialiser does not show."""

import re
from collections.abc import Iterable

from ds_parsers.model import Component, Example, Param
from ds_parsers.swiftui.declarations import Declaration
from ds_parsers.swiftui.framework import STYLE_PROTOCOLS
from ds_parsers.swiftui.signatures import Signatures
from ds_parsers.swiftui.symbols import Symbols, Type

_SAMPLES = {"Bool": "false", "String": '"Title"', "Int": "1", "CGFloat": "8", "Double": "1", "Color": ".accentColor"}


def style_presets(style: Type, symbols: Symbols) -> list[Declaration]:
    """The `acme` of `extension ButtonStyle where Self == AcmeStyle { static var acme }`."""
    members = (member for protocol in symbols.lineage(style)[1:] for member in protocol.members)
    return [each for each in members if each.is_static and symbols.owner(each) is style and symbols.reachable(each)]


def style_example(subject: Type, component: Component, symbols: Symbols, signatures: Signatures) -> list[Example]:
    applied = _application(subject, component, symbols)
    if applied is None:
        return []
    view, modifier = applied
    spellings = [_preset(each, "", signatures) for each in style_presets(subject, symbols)]
    if not spellings and component.signatures:
        spellings = [f"{subject.name}({_arguments(component.signatures[0].params)})"]
    spellings = spellings or [_preset(each, subject.name, signatures) for each in signatures.presets(subject)]
    code = "\n\n".join(f"{view}\n    .{modifier}({spelling})" for spelling in dict.fromkeys(spellings))
    return [Example(code, "Applying it", component.file)]


def _application(subject: Type, component: Component, symbols: Symbols) -> tuple[str, str] | None:
    """A view to apply it to, and the modifier that does so."""
    if component.kind != "style":
        return ("content", "modifier") if component.kind == "modifier" else None
    if known := next((name for name in symbols.adopts(subject) if name in STYLE_PROTOCOLS), None):
        return STYLE_PROTOCOLS[known]
    protocols = {each.name for each in symbols.lineage(subject) if each.kind == "protocol"}
    for function in symbols.external("View").members:
        if len(function.parameters) == 1 and function.parameters[0].label is None and symbols.reachable(function):
            written = " ".join((function.parameters[0].type, *function.generics.values(), *function.where))
            if protocols.intersection(re.findall(r"[\w.]+", written)):
                return "content", function.name
    return None


def _preset(member: Declaration, owner: str, signatures: Signatures) -> str:
    call = f"({_arguments(signatures.of_function(member).params)})" if member.kind == "func" else ""
    return f"{owner}.{member.name}{call}"


def _arguments(params: Iterable[Param]) -> str:
    required = (param for param in params if param.required)
    return ", ".join(_sample(param) if param.unlabeled else f"{param.name}: {_sample(param)}" for param in required)


def _sample(param: Param) -> str:
    if param.nullable:
        return "nil"
    if param.type.startswith("Binding<"):
        return f"${param.name}"
    plain = (value for value in param.values if "(" not in value and param.type[0].isalpha())
    return next(plain, _SAMPLES.get(param.type, param.name))

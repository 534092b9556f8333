"""How a style or a `ViewModifier` type is applied, which its initialiser does not show."""

import re
from collections.abc import Iterable

from ds_parsers.model import Component, Example, Param
from ds_parsers.swiftui.declarations import Declaration
from ds_parsers.swiftui.framework import STYLE_PROTOCOLS
from ds_parsers.swiftui.markup import deprecation
from ds_parsers.swiftui.signatures import Signatures
from ds_parsers.swiftui.symbols import Symbols, Type

MAX_SPELLINGS = 6
"""The presets shown in one example."""

_SAMPLES = {"Bool": "false", "String": '"Title"', "Int": "1", "CGFloat": "8", "Double": "1", "Color": ".accentColor"}


class Styles:
    def __init__(self, symbols: Symbols, signatures: Signatures) -> None:
        self._symbols = symbols
        self._signatures = signatures
        # The library's own `func cardStyle(_: some CardStyle)`, under each name that its parameter's type mentions.
        self._modifiers: dict[str, str] = {}
        for function in filter(symbols.reachable, symbols.external("View").members):
            if len(function.parameters) == 1 and function.parameters[0].label is None:
                written = " ".join((function.parameters[0].type, *function.generics.values(), *function.where))
                for name in re.findall(r"[\w.]+", written):
                    self._modifiers.setdefault(name, function.name)

    def _shorthands(self, style: Type) -> list[Declaration]:
        """The `acme` of `extension ButtonStyle where Self == AcmeStyle { static var acme }`."""
        presets = self._signatures.presets(style)
        return [each for each in presets if each.parent and self._symbols.type_of(each.parent) is not style]

    def styled_view(self, style: Type) -> str | None:
        """`Card`, for a type that adopts the library's `CardStyle`."""
        return next((name.removesuffix("Style") for name in self._own_protocols(style) if name.endswith("Style")), None)

    def example(self, subject: Type, component: Component) -> list[Example]:
        applied = self._application(subject, component)
        if applied is None:
            return []
        view, modifier = applied
        spellings = self._spellings(self._shorthands(subject), "")
        if not spellings and component.signatures:
            spellings = [f"{subject.name}({_arguments(component.signatures[0].params)})"]
        spellings = spellings or self._spellings(self._signatures.presets(subject), subject.name)
        code = "\n\n".join(f"{view}\n    .{modifier}({spelling})" for spelling in spellings[:MAX_SPELLINGS])
        return [Example(code, "Applying it", component.file)]

    def _own_protocols(self, style: Type) -> list[str]:
        return [each.name for each in self._symbols.lineage(style) if each.kind == "protocol"]

    def _application(self, subject: Type, component: Component) -> tuple[str, str] | None:
        """A view to apply it to, and the modifier that does so."""
        if component.kind != "style":
            return ("content", "modifier") if component.kind == "modifier" else None
        if known := next((name for name in self._symbols.adopts(subject) if name in STYLE_PROTOCOLS), None):
            return STYLE_PROTOCOLS[known]
        modifier = next(filter(None, map(self._modifiers.get, self._own_protocols(subject))), None)
        return ("content", modifier) if modifier else None

    def _spellings(self, presets: list[Declaration], owner: str) -> list[str]:
        """One for each name, the current ones first."""
        found: dict[str, str] = {}
        for member in sorted(presets, key=lambda each: deprecation(each) is not None):
            call = f"({_arguments(self._signatures.of_function(member).params)})" if member.kind == "func" else ""
            found.setdefault(member.name, f"{owner}.{member.name}{call}")
        return list(found.values())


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

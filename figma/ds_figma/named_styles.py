"""Finds the text and effect styles that a layer has. Exported code spells a style out and drops its name."""

import re
from collections.abc import Mapping, Sequence

from ds_catalog.token_values import parse_raw
from ds_figma.css_values import replace_variables
from ds_figma.design import Fact
from ds_figma.variables.styles import FONT_FIELDS, fields, resolved
from ds_parsers.names import folded

TYPE_FACTS = ("font-family", "font-size", "font-weight", "line-height", "letter-spacing")
"""What a text style sets."""

_AUTO = "100"
"""The line height that Figma lists for Auto, and exports as none."""
_NUMBER = r"-?\d+(?:\.\d+)?"
_SHADOW = re.compile(rf"({_NUMBER})px ({_NUMBER})px ({_NUMBER})px (?:({_NUMBER})px )?(rgba?\([^()]*\)|#?\w+)")
_SAME_COLOR = 0.01
"""One side rounds opacity to hundredths, the other to 255ths."""

_Font = tuple[str, str, str, str, bool]
_Lengths = tuple[str, ...]
_Shadow = tuple[_Lengths, str]
"""Its lengths and its colour."""


class NamedStyles:
    def __init__(self, definitions: Mapping[str, str]) -> None:
        self._fonts: dict[_Font, list[str]] = {}
        self._effects: dict[tuple[_Lengths, ...], list[tuple[str, list[_Shadow]]]] = {}
        for name, value in definitions.items():
            listed = fields(resolved(value, definitions))
            if value.startswith("Font("):
                given = dict(listed)
                font = _font(*(given.get(key, "") for key in FONT_FIELDS))
                self._fonts.setdefault(font, []).append(name)
            elif shadows := _listed_shadows(listed):
                self._effects.setdefault(_shape(shadows), []).append((name, shadows))

    def of_text(self, facts: Sequence[Fact]) -> list[str]:
        given = {"font-weight": "400", "line-height": _AUTO} | {fact.name: fact.value for fact in facts}
        return self._fonts.get(_font(*(given.get(name, "") for name in TYPE_FACTS)), [])

    def of_shadow(self, value: str) -> list[str]:
        plain = replace_variables(value, lambda variable: variable.fallback)
        shadows = sorted((_lengths(found[:4]), found[4]) for found in _SHADOW.findall(plain))
        alike = self._effects.get(_shape(shadows), ())
        return [name for name, listed in alike if all(map(_is_same_color, listed, shadows, strict=True))]


def _font(family: str, size: str, weight: str, line_height: str, spacing: str) -> _Font:
    """A style's letter spacing may be in pixels or in percent, so only whether there is any can be compared."""
    return folded(family), _rounded(size), _rounded(weight), _rounded(line_height), _rounded(spacing or "0") != "0.00"


def _listed_shadows(listed: Sequence[tuple[str, str]]) -> list[_Shadow]:
    shadows, effect = [], {}
    for name, text in listed:
        effect[name] = text
        if name == "spread":
            offset = effect.get("offset", "").strip("()").split(",")
            shadows.append((_lengths([*offset, effect.get("radius", ""), text]), effect.get("color", "")))
    return sorted(shadows)


def _lengths(numbers: Sequence[str]) -> _Lengths:
    return tuple(_rounded(number.strip() or "0") for number in numbers)


def _shape(shadows: Sequence[_Shadow]) -> tuple[_Lengths, ...]:
    return tuple(lengths for lengths, _ in shadows)


def _is_same_color(one: _Shadow, other: _Shadow) -> bool:
    first, second = parse_raw(one[1]), parse_raw(other[1])
    return bool(first and second and first.kind == second.kind and first.distance(second) < _SAME_COLOR)


def _rounded(number: str) -> str:
    """Figma lists 1.1 as 1.100000023841858."""
    found = re.fullmatch(rf"({_NUMBER})(?:px)?", number)
    return f"{float(found[1]):.2f}" if found else number

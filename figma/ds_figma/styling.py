"""Words a node's facts, with the library's tokens in place of Figma's variables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ds_figma.css_values import replace_variables
from ds_figma.design import Fact
from ds_figma.named_styles import TYPE_FACTS, NamedStyles
from ds_figma.variables import Mapped, Mapper, VariableMap
from ds_figma.variables.values import Exact, exact, other_mode
from ds_parsers.model import Token, TokenCategory
from ds_parsers.names import words

_PLACEMENT = (
    "width",
    "height",
    "grow",
    "position",
    "left",
    "top",
    "right",
    "bottom",
    "inset",
    "grid-column",
    "grid-row",
)
_FIRST = ("layout", "gap", "padding")
_BARE = ("layout", "position")
"""Their values say enough."""
_LONG_TOKEN = 60
"""Characters. A longer expression is written once, and the layout uses a short name for it."""
_COLORED = {
    **dict.fromkeys(("text", "foreground", "fg", "content", "label", "on"), "color"),
    **dict.fromkeys(("background", "bg", "surface"), "background"),
    **dict.fromkeys(("border", "stroke", "outline"), "border"),
}
"""A word in a colour token's name, and how the names of the facts that it is meant for begin."""


@dataclass(frozen=True, slots=True)
class Style:
    placement: str
    """Its size and position, which are seldom the same for two nodes."""
    look: str


@dataclass(frozen=True, slots=True)
class SameValue:
    category: TokenCategory
    value: str
    tokens: tuple[Token, ...]


class Stylist:
    def __init__(self, mapper: Mapper, variables: VariableMap, styles: NamedStyles) -> None:
        self._mapper = mapper
        self._variables = variables
        self._styles = styles
        self._raw: dict[tuple[TokenCategory, str], set[str]] = {}
        self.style = cache(self._style)
        self.short_names: dict[str, str] = {}

    def same_values(self) -> list[SameValue]:
        """The tokens for the values so far that were bound to no variable."""
        # Figma exports a colour style as a raw colour, so the design's own names for a colour come first.
        named: dict[Exact | None, dict[str, Token]] = {}
        for each in self._variables.mapped:
            if isinstance(color := exact(each.figma_value), str):
                named.setdefault(color, {})[each.token.name] = each.token
        found = []
        for (category, value), uses in self._raw.items():
            tokens = self._mapper.with_value(category, value)
            if category == "color":
                tokens = _for_uses([*named.get(exact(value), {}).values()], tokens, value, uses)
            found.append(SameValue(category, value, tokens))
        return [each for each in found if each.tokens]

    def _style(self, facts: tuple[Fact, ...]) -> Style:
        placed = {fact.name: self._value(fact) for fact in facts if fact.name in _PLACEMENT}
        size = f"{placed.pop('width')} × {placed.pop('height')}" if {"width", "height"} <= placed.keys() else ""
        placement = [size, *(_worded(name, placed[name]) for name in _PLACEMENT if name in placed)]
        return Style(", ".join(filter(None, placement)), self._look([f for f in facts if f.name not in _PLACEMENT]))

    def _look(self, facts: Sequence[Fact]) -> str:
        said = []
        if token := self._token_of(self._styles.of_text(facts)):
            said.append(f"text-style {token}")
            facts = [fact for fact in facts if fact.name not in TYPE_FACTS]
        ordered = sorted(facts, key=lambda fact: [*(not fact.name.startswith(first) for first in _FIRST), fact.name])
        return ", ".join([*said, *(_worded(fact.name, self._value(fact)) for fact in ordered)])

    def _token_of(self, styles: list[str]) -> str:
        """Nothing where two styles share their values, but not their token."""
        found = [self._variables.for_css(name) for name in styles]
        tokens = {each.token.expression if isinstance(each, Mapped) else "" for each in found}
        return self._short(tokens.pop()) if len(tokens) == 1 else ""

    def _value(self, fact: Fact) -> str:
        if fact.variable:
            return self._bound(fact.variable, fact.value)
        if fact.name == "shadow" and (token := self._token_of(self._styles.of_shadow(fact.value))):
            return token
        if (category := _category(fact.name)) and fact.value not in ("0", "0px"):
            self._raw.setdefault((category, fact.value), set()).add(fact.name.partition("-")[0])
        return replace_variables(fact.value, lambda variable: self._bound(variable.name, variable.fallback))

    def _bound(self, variable: str, fallback: str) -> str:
        found = self._variables.for_css(variable, fallback)
        if isinstance(found, Mapped):
            return self._short(found.token.expression)
        return fallback or found.value or variable

    def _short(self, expression: str) -> str:
        if len(expression) <= _LONG_TOKEN:
            return expression
        return self.short_names.setdefault(expression, f"t{len(self.short_names) + 1}")


def _for_uses(own: Sequence[Token], equal: Sequence[Token], value: str, uses: set[str]) -> tuple[Token, ...]:
    """White text is not offered the page's background where there is a token for white text."""

    def fit(token: Token) -> int:
        purpose = next((_COLORED[word] for word in words(token.name) if word in _COLORED), None)
        return 0 if purpose is None else 1 if purpose in uses else -1

    ranked = sorted(equal, key=lambda token: (bool(other_mode(token, value)), -fit(token)))
    return tuple([token for token in own if fit(token) >= 0] or ranked or own)


def _worded(name: str, value: str) -> str:
    return " ".join((value if name in _BARE else f"{name} {value}").split())


def _category(name: str) -> TokenCategory | None:
    if name == "background" or name.endswith("color"):
        return "color"
    if name.startswith(("padding", "margin")) or name.endswith("gap"):
        return "spacing"
    return "radius" if name.startswith("radius") else None

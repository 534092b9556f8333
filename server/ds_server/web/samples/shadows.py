"""A shadow token as layers to draw."""

import re
from dataclasses import dataclass

from ds_parsers.names import words
from ds_server.web.samples.values import color, fields, pixels

_LAYERS = 6
_LONGEST = 2000
_WIDEST_BLUR = 100.0
_ELEVATION_COLOR = "#00000047"
_INGREDIENTS = frozenset("x y offset blur radius spread opacity alpha".split())
_LAYER = re.compile(r"(?:[^,()]|\([^()]*\))+")
_PART = re.compile(r"(?:[^\s()]|\([^()]*\))+")


@dataclass(frozen=True, slots=True)
class Layer:
    color: str
    x: float = 0
    y: float = 0
    blur: float = 0
    spread: float = 0
    is_inset: bool = False

    @property
    def deviation(self) -> float:
        """Of the Gaussian blur that CSS draws for this radius."""
        return min(abs(self.blur), _WIDEST_BLUR) / 2


def layers_of(name: str, value: str) -> tuple[Layer, ...]:
    """Empty unless every layer can be read: a part of a shadow would mislead."""
    if (height := pixels(value)) is not None:
        # An elevation is only a height, and the platform decides how it looks.
        is_elevation = height >= 0 and _INGREDIENTS.isdisjoint(words(name))
        return (Layer(_ELEVATION_COLOR, y=height / 2, blur=height * 1.5),) if is_elevation else ()
    if parts := fields(value):
        return _composite(parts)
    layers = [_css_layer(text) for text in _LAYER.findall(value[:_LONGEST])[:_LAYERS]]
    return tuple(layer for layer in layers if layer) if all(layers) else ()


def _css_layer(text: str) -> Layer | None:
    written = _PART.findall(text)
    parts = [part for part in written if part != "inset"]
    lengths = [length for length in map(pixels, parts) if length is not None]
    colors = [fill for fill in map(color, parts) if fill]
    if not 2 <= len(lengths) <= 4 or len(lengths) + len(colors) != len(parts):
        return None
    x, y, blur, spread = (*lengths, 0, 0)[:4]
    return Layer(colors[0] if colors else "#000000", x, y, blur, spread, "inset" in written)


def _composite(parts: dict[str, str]) -> tuple[Layer, ...]:
    """A native shadow's main layer, which its first fields describe."""

    def field(*signs: str) -> str:
        return next((text for name, text in parts.items() if set(words(name)) & set(signs)), "")

    x, y, blur, spread = (pixels(field(*signs)) or 0 for signs in (["x"], ["y"], ["blur", "radius"], ["spread"]))
    fill = color(field("color"))
    return (Layer(fill, x, y, blur, spread),) if fill else ()

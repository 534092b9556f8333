"""Token values as numbers and checked names, to draw in SVG attributes. No value reaches a page as style."""

from dataclasses import dataclass
from typing import Literal

from ds_parsers.model import Token
from ds_server.web.samples.shadows import Layer, layers_of
from ds_server.web.samples.typography import Face, face_of
from ds_server.web.samples.values import color, number, pixels


@dataclass(frozen=True, slots=True)
class Sample:
    shape: Literal["swatch", "type", "shadow", "bar", "corner", "line", "veil"]
    value: str | float | Face | tuple[Layer, ...]


def sample_of(token: Token, value: str) -> Sample | None:
    """None for a value that cannot be drawn; it is still shown as text."""
    if fill := color(value):
        return Sample("swatch", fill)
    match token.category:
        case "typography" if face := face_of(token.name, value):
            return Sample("type", face)
        case "shadow" if value == "none":
            return Sample("shadow", ())
        case "shadow" if layers := layers_of(token.name, value):
            return Sample("shadow", layers)
        case "spacing" | "size" if (length := pixels(value)) is not None:
            return Sample("bar", abs(length))
        case "radius" if (length := _radius(value)) is not None:
            return Sample("corner", abs(length))
        case "border" if (length := pixels(value.partition(" ")[0])) is not None:
            return Sample("line", abs(length))
        case "opacity" if (share := number(value)) is not None:
            return Sample("veil", share)
    return None


def _radius(value: str) -> float | None:
    """A percentage is of the sample, which is about a hundred pixels wide."""
    return pixels(value.removesuffix("%"))

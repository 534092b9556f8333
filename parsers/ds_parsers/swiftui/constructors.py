"""Colours, fonts and images from the calls that build them.

Libraries write their own `Color(hex:)` and `init(light:dark:)` with scanners and closures that cannot be followed, but
they name them alike, so a call is read by its labels.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from coloraide import Color

from ds_parsers.names import folded, words
from ds_parsers.swiftui.assets import DARK, LIGHT, Asset
from ds_parsers.swiftui.values import NIL, Arguments, Case, Font, Picture, Rgba, SystemColor, Value, from_hex, from_hsb

COLOR_TYPES = frozenset({"Color", "UIColor", "NSColor", "CGColor", "ColorResource"})
FONT_TYPES = frozenset({"Font", "UIFont", "NSFont"})
IMAGE_TYPES = frozenset({"Image", "UIImage", "NSImage", "ImageResource"})
NUMBER_TYPES = frozenset({"CGFloat", "Double", "Float", "Int", "TimeInterval"})

_FIXED_COLORS = {"black": Rgba(0, 0, 0), "white": Rgba(1, 1, 1), "clear": Rgba(0, 0, 0, 0)}
SYSTEM_COLORS = frozenset(
    "red orange yellow green mint teal cyan blue indigo purple pink brown gray primary secondary accentColor label "
    "secondaryLabel tertiaryLabel quaternaryLabel placeholderText separator opaqueSeparator link tintColor lightGray "
    "darkGray magenta lightText darkText".split()
)
TEXT_STYLES = frozenset(
    "largeTitle title title1 title2 title3 headline subheadline body callout footnote caption caption1 caption2".split()
)
_WEIGHTS = frozenset("ultraLight thin light regular medium semibold bold heavy black".split())
_MODE_LABELS = {
    mode: tuple(f"{mode}{ending}" for ending in ("", "Color", "Mode", "Value", "ModeColor", "Hex"))
    for mode in (LIGHT, DARK)
}
_HEX_WORDS = frozenset({"hex", "rgb", "rgba", "argb"})
_CHANNELS = (("red", "green", "blue"), ("r", "g", "b"), ("displayP3Red", "green", "blue"), ("srgbRed", "green", "blue"))
_ALPHA_LABELS = ("alpha", "opacity", "a")
_MAX_RGB = 0xFFFFFF
_COLOR_NAME = re.compile(r"[Cc]olou?r(?:Representable|Value|Token|Asset|Info|Pair)?$")


def is_color_type(name: str) -> bool:
    return name in COLOR_TYPES or _COLOR_NAME.search(name) is not None


def is_font_type(name: str) -> bool:
    return not {"font", "typography"}.isdisjoint(words(name.rpartition(".")[2])[-2:])


class Constructors:
    def __init__(self, mode: str, assets: Mapping[str, Asset]) -> None:
        """`assets` has the colour sets by folded name, which also matches the symbols Xcode generates."""
        self._mode = mode
        self._assets = assets

    def constant(self, owner: str, name: str) -> Value:
        """A static member of one of the system's types."""
        if owner in COLOR_TYPES:
            is_system = name in SYSTEM_COLORS or "system" in words(name)
            return _FIXED_COLORS.get(name) or (SystemColor(name) if is_system else self._asset(name))
        if owner in FONT_TYPES and name in TEXT_STYLES:
            return Font(style=name)
        return 0.0 if owner in NUMBER_TYPES and name == "zero" else None

    def call(self, owner: str, name: str, arguments: Arguments) -> Value:
        """`Owner.name(arguments)`, where an initialiser's name is `init`."""
        given = dict(reversed(arguments))
        first = arguments[0][1] if arguments else None
        if owner in NUMBER_TYPES and name == "init" and isinstance(first, float):
            return float(int(first)) if owner == "Int" else first
        if owner in IMAGE_TYPES and isinstance(first, str | Case):
            return Picture(first if isinstance(first, str) else first.name)
        if is_color_type(owner) and arguments:
            return self._color(owner, name, arguments, given)
        return _font(name, first, given) if is_font_type(owner) else None

    def for_mode(self, arguments: Arguments) -> Value:
        """Of a `light:` and a `dark:` argument, the one for this mode."""
        given = dict(arguments)
        light, dark = (next((label for label in _MODE_LABELS[mode] if label in given), None) for mode in (LIGHT, DARK))
        if light is None and (dark is None or None not in given):
            return None
        return given[dark if dark and self._mode.startswith(DARK) and given[dark] != NIL else light]

    def with_variant(self, color: Value, method: str, variant: Value) -> Value:
        """Of `color.darkVariant(variant)`, the one for this mode."""
        if DARK in words(method) and isinstance(color, Rgba | SystemColor) and isinstance(variant, Rgba | SystemColor):
            return variant if self._mode.startswith(DARK) else color
        return None

    def _color(self, owner: str, name: str, arguments: Arguments, given: dict[str | None, Value]) -> Value:
        label, first = arguments[0]
        alpha = next((given[each] for each in _ALPHA_LABELS if each in given), 1.0)
        if not isinstance(alpha, float):
            return None
        if (chosen := self.for_mode(arguments)) is not None:
            label, first = None, chosen
        said = {*words(name), *words(label or "")}
        if isinstance(first, str):
            is_named = owner in COLOR_TYPES and label in (None, "named", "name") and not said & _HEX_WORDS
            asset = self._asset(first) if is_named or "bundle" in given else None
            return asset or faded(from_hex(first, alpha_first="argb" in said), alpha)
        is_alone = sum(each not in _ALPHA_LABELS for each, _ in arguments) == 1
        if isinstance(first, float) and (
            chosen is not None or (is_alone and (said & _HEX_WORDS or (label is None and name == "init")))
        ):
            width = 8 if first > _MAX_RGB or said & {"argb", "rgba"} else 6
            # Eight digits are ARGB in some libraries and RGBA in others, so only the label can tell.
            is_clear = width == 6 or said & {"argb", "rgba"}
            return faded(from_hex(f"{int(first):0{width}x}", alpha_first="argb" in said), alpha) if is_clear else None
        if isinstance(first, Rgba | SystemColor) and (
            chosen or (name == "init" and owner in COLOR_TYPES and len(arguments) == 1)
        ):
            return first
        if isinstance(first, Case) and owner in COLOR_TYPES and first.type is None and len(arguments) == 1:
            return self._asset(first.name) or self.constant(owner, first.name)
        return _from_channels(first, given, alpha)

    def _asset(self, name: str) -> Value:
        asset = self._assets.get(folded(name)) or self._assets.get(folded(name) + "color")
        return asset.color_in(self._mode) if asset else None


def faded(color: Value, alpha: float) -> Value:
    return replace(color, alpha=color.alpha * alpha) if isinstance(color, Rgba | SystemColor) else None


def _from_channels(first: Value, given: dict[str | None, Value], alpha: float) -> Rgba | None:
    def numbers(*labels: str) -> list[float]:
        found = [value for label in labels if isinstance(value := given.get(label), float)]
        return found if len(found) == len(labels) else []

    for labels in _CHANNELS:
        if channels := numbers(*labels):
            # Extended colour spaces go a little above 1; a library's own initialisers go to 255.
            red, green, blue = (each / 255 for each in channels) if max(channels) >= 2 else channels
            if labels[0] == "displayP3Red" or (isinstance(first, Case) and first.name == "displayP3"):
                red, green, blue = Color("display-p3", [red, green, blue]).convert("srgb").coords()
            return Rgba(red, green, blue, alpha)
    if white := numbers("white"):
        return Rgba(white[0], white[0], white[0], alpha)
    hsb = numbers("hue", "saturation", "brightness")
    return from_hsb(hsb[0], hsb[1], hsb[2], alpha) if hsb else None


def _font(name: str, first: Value, given: dict[str | None, Value]) -> Font | None:
    size = next((given[label] for label in ("size", "ofSize", "fixedSize", "fontSize") if label in given), None)
    weight = given.get("weight")
    named = next((each for each in _WEIGHTS if re.match(rf"{each}(?![a-z])", name)), "")
    weight_name = weight.name if isinstance(weight, Case) else named
    if isinstance(size, float):
        family = next((value for value in (given.get("name"), first) if isinstance(value, str)), "")
        return Font(size, weight_name, family)
    if isinstance(first, Case) and first.name in TEXT_STYLES and name in ("system", "preferredFont"):
        return Font(weight=weight_name, style=first.name)
    return None


def adjusted(subject: Value, name: str, argument: Value) -> Value:
    """A system method or property of a colour, font or image."""
    if isinstance(subject, Rgba | SystemColor):
        if name == "opacity" and isinstance(argument, float):
            return faded(subject, argument)
        if name == "withAlphaComponent" and isinstance(argument, float):
            return replace(subject, alpha=argument)
        return subject if argument is None and is_color_type(name) else None
    if isinstance(subject, Font):
        if name == "weight" and isinstance(argument, Case) and argument.name in _WEIGHTS:
            return replace(subject, weight=argument.name)
        if name in ("bold", "italic"):
            return replace(subject, weight="bold" if name == "bold" else f"{subject.weight} italic".strip())
        return subject if argument is None and (is_font_type(name) or name == "monospacedDigit") else None
    return subject if isinstance(subject, Picture) else None

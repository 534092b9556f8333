"""The values of token files as CSS text. References stay in the text as `{group.token}`."""

import re
from collections.abc import Callable
from typing import Any

from ds_parsers.model import TokenCategory
from ds_parsers.names import folded
from ds_parsers.tokens.arithmetic import compute, number_text

Json = Any

_TYPES: dict[TokenCategory, str] = {
    "color": "color gradient",
    "typography": "typography fontfamily fontfamilies fontweight fontweights fontsize fontsizes lineheight lineheights "
    "letterspacing paragraphspacing textcase textdecoration fontstyle",
    "spacing": "spacing space",
    "size": "sizing",
    "radius": "borderradius radius",
    "border": "border borderwidth strokestyle",
    "shadow": "shadow boxshadow",
    "opacity": "opacity",
    "motion": "duration time cubicbezier transition",
}
CATEGORY_OF_TYPE = {name: category for category, names in _TYPES.items() for name in names.split()}
"""By folded type. `dimension` and `number` are missing because they say too little."""

_WEIGHTS = {
    name: str(100 * step)
    for step, names in enumerate(
        "thin hairline,extralight ultralight,light,normal regular book,medium,semibold demibold,bold,"
        "extrabold ultrabold,black heavy".split(","),
        start=1,
    )
    for name in names.split()
}
_PIXEL_TYPES = frozenset("dimension spacing sizing borderradius borderwidth fontsizes paragraphspacing".split())
_FUNCTION_SPACES = frozenset({"lab", "lch", "oklab", "oklch"})
_BARE_NUMBER = re.compile(r"-?\d*\.?\d+")
_NEEDS_WORK = re.compile(r"[{*/+]| - ")
_MARKED = re.compile(r"<(px|weight|number) ([^<>]*)>")
_KIND_OF_MARK = {"px": "dimension", "weight": "fontweight", "number": "number"}
_HEX_WITH_ALPHA = re.compile(r"rgba\(\s*#([0-9a-f]{6}|[0-9a-f]{3})\s*,\s*(\d*\.?\d+)(%?)\s*\)", re.IGNORECASE)


class TokenError(ValueError):
    """Costs one token or group. The message reads on from its name."""


def css_text(value: Json, kind: str) -> str:
    """`kind` is the folded type. The nesting of `value` is bounded by the caller."""
    if isinstance(value, list):
        items = ", ".join(css_text(item, kind) for item in value)
        is_curve = kind in ("cubicbezier", "timingfunction") and len(value) == 4
        return f"cubic-bezier({items})" if is_curve else f"linear-gradient({items})" if kind == "gradient" else items
    if isinstance(value, dict):
        write = next((write for keys, write in _COMPOSITES if keys <= value.keys()), _properties)
        return write(value)
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    return number_text(value) if isinstance(value, float) else str(value)


def finish(text: str, kind: str) -> str:
    """A value whose references are filled in, as CSS would have it."""
    text = _MARKED.sub(lambda part: finish(part[2], _KIND_OF_MARK[part[1]]), text)
    if kind in ("fontweight", "fontweights"):
        return _WEIGHTS.get(folded(text), text)
    if kind not in ("string", "text", "content", "asset"):
        text = compute(text, lenient=True)
    if kind in _PIXEL_TYPES:
        return " ".join(map(_pixels, text.split(" "))) if "(" not in text else text
    return _HEX_WITH_ALPHA.sub(lambda rgba: with_alpha(f"#{rgba[1]}", float(rgba[2]) / (100 if rgba[3] else 1)), text)


def with_alpha(color: str, alpha: float) -> str:
    digits = color[1:] if len(color) > 4 else "".join(digit * 2 for digit in color[1:])
    return f"#{digits[:6].lower()}" + (_byte(alpha) if alpha < 1 else "")


def _byte(fraction: float) -> str:
    return f"{int(max(0, min(1, fraction)) * 255 + 0.5):02x}"


def _pixels(text: str) -> str:
    return f"{text}px" if _BARE_NUMBER.fullmatch(text) and float(text) else text


def _field(value: Json, *keys: str, kind: str = "") -> str:
    return next((css_text(value[key], kind) for key in keys if key in value), "")


def _length(value: Json, *keys: str) -> str:
    """A part with a reference or arithmetic in it is marked, for `finish` to work out."""
    text = _field(value, *keys)
    return f"<px {text}>" if _NEEDS_WORK.search(text) else _pixels(text) or "0"


def _measure(value: Json) -> str:
    number = _field(value, "value")
    if not re.search(r"[\d{]", number):
        raise TokenError("has a unit and no number")
    return number + ("" if value["unit"] is None else _field(value, "unit"))


def _color(value: Json) -> str:
    space, channels, alpha = str(value["colorSpace"]), value["components"], value.get("alpha", 1)
    if not isinstance(channels, list) or len(channels) != 3:
        return _field(value, "hex") or _properties(value)
    if space == "srgb" and all(isinstance(number, int | float) for number in (*channels, alpha)):
        # Exports round the components, so the hex beside them is the more exact.
        exact = re.fullmatch(r"#[0-9a-fA-F]{6}", _field(value, "hex"))
        return with_alpha(exact[0] if exact else "#" + "".join(map(_byte, channels)), alpha)
    texts = [css_text(channel, "") for channel in channels]
    if space in ("hsl", "hwb"):
        texts[1:] = [text if text == "none" else f"{text}%" for text in texts[1:]]
    inside = " ".join(texts) + ("" if alpha == 1 else f" / {css_text(alpha, '')}")
    return f"{space}({inside})" if space in _FUNCTION_SPACES or space in ("hsl", "hwb") else f"color({space} {inside})"


def _rgba(value: Json) -> str:
    channels = [value[key] for key in "rgb"]
    if any(isinstance(channel, int | float) and channel > 1 for channel in channels):
        channels = [
            max(0, min(channel, 255)) / 255 if isinstance(channel, int | float) else channel for channel in channels
        ]
    return _color({"colorSpace": "srgb", "components": channels, "alpha": value.get("a", 1)})


def _shadow(value: Json) -> str:
    inset = "inset " if value.get("inset") is True or value.get("type") == "innerShadow" else ""
    lengths = (_length(value, *keys) for keys in (("offsetX", "x"), ("offsetY", "y"), ("blur",), ("spread",)))
    return f"{inset}{' '.join(lengths)} {_field(value, 'color')}"


def _typography(value: Json) -> str:
    """CSS's `font` shorthand, then what that cannot say."""
    weight = f"<weight {_field(value, 'fontWeight')}>" if "fontWeight" in value else ""
    size = _length(value, "fontSize") + (f"/<number {_field(value, 'lineHeight')}>" if "lineHeight" in value else "")
    rest = {
        key: part for key, part in value.items() if key not in ("fontWeight", "fontSize", "lineHeight", "fontFamily")
    }
    return "; ".join(filter(None, (f"{weight} {size} {_field(value, 'fontFamily')}".strip(), _properties(rest))))


def _border(value: Json) -> str:
    style = "dashed" if isinstance(value.get("style"), dict) else _field(value, "style") or "solid"
    return f"{_length(value, 'width')} {style} {_field(value, 'color')}"


def _transition(value: Json) -> str:
    curve = _field(value, "timingFunction", kind="cubicbezier")
    return f"{_field(value, 'duration')} {curve} {_field(value, 'delay')}".strip()


def _stop(value: Json) -> str:
    position = value["position"]
    at = f"{number_text(position * 100)}%" if isinstance(position, float) or position in (0, 1) else None
    return f"{_field(value, 'color')} {at or 'calc(' + css_text(position, '') + ' * 100%)'}"


def _properties(value: Json) -> str:
    return "; ".join(f"{key}: {css_text(part, folded(key))}" for key, part in value.items())


_COMPOSITES: tuple[tuple[set[str], Callable[[Json], str]], ...] = (
    ({"colorSpace", "components"}, _color),
    ({"r", "g", "b"}, _rgba),
    ({"value", "unit"}, _measure),
    ({"color", "blur"}, _shadow),
    ({"color", "offsetY"}, _shadow),
    ({"fontSize"}, _typography),
    ({"color", "width"}, _border),
    ({"duration", "timingFunction"}, _transition),
    ({"color", "position"}, _stop),
)

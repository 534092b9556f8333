"""A token's category and the text of its value."""

from collections.abc import Callable

from ds_parsers.model import DEFAULT_MODE, TokenCategory
from ds_parsers.names import words
from ds_parsers.swiftui.assets import DARK, HIGH_CONTRAST, LIGHT
from ds_parsers.swiftui.constructors import NUMBER_TYPES, is_color_type, is_font_type
from ds_parsers.swiftui.values import NIL, Case, Font, Instance, Rgba, SystemColor, Value, number
from ds_parsers.token_category import categorize

MAX_COMPOSITE_DEPTH = 3
"""A shadow, its offset, and that offset's numbers."""

_BY_TYPE: dict[str, TokenCategory] = {
    "Gradient": "color",
    "LinearGradient": "color",
    "RadialGradient": "color",
    "AnyShapeStyle": "color",
    "Animation": "motion",
    "TimeInterval": "motion",
    "Duration": "motion",
    "EdgeInsets": "spacing",
    "UIEdgeInsets": "spacing",
    "CGSize": "size",
    "Font.Weight": "typography",
    "UIFont.Weight": "typography",
    "RoundedRectangle": "radius",
}
_UNITLESS = frozenset({"opacity", "alpha", "ratio", "multiplier", "weight", "count", "factor"})
_COMPOSITES: dict[str, TokenCategory] = {"shadow": "shadow", "elevation": "shadow", "textstyle": "typography"}


def category_of(path: str, type_name: str, value: Value) -> TokenCategory | None:
    """None for what is no design value: a string, a flag, or a number whose names say nothing of design."""
    if isinstance(value, Rgba | SystemColor) or is_color_type(type_name):
        return "color"
    if isinstance(value, Font) or (is_font_type(type_name) and not isinstance(value, str | float)):
        return "typography"
    if type_name in _BY_TYPE and (type_name != "TimeInterval" or categorize(path, ()) == "motion"):
        return _BY_TYPE[type_name]
    if isinstance(value, float) or type_name in NUMBER_TYPES:
        # The innermost name that says something decides: `Shadow.small.opacity` is an opacity.
        said = (categorize(name, ()) for name in reversed(path.split(".")))
        found: TokenCategory | None = next((each for each in said if each not in ("other", "color")), None)
        if found in ("size", "radius") and (whole := categorize(path, ())) in (
            "typography",
            "shadow",
            "spacing",
            "radius",
        ):
            return whole
        return found or ("size" if path.startswith("CGFloat.") else None)
    said_of_type = "".join(words(type_name.rpartition(".")[2]))
    return next((category for word, category in _COMPOSITES.items() if word in said_of_type), None)


def write(
    value: Value, path: str, category: TokenCategory, fields: Callable[[Instance], dict[str, Value]], depth: int = 0
) -> str:
    """Empty for an unknown value."""
    if isinstance(value, float):
        if category in ("opacity", "layer") or _is_unitless(path, category):
            return number(value)
        return number(value) + ("s" if category == "motion" else "pt")
    if isinstance(value, Rgba | SystemColor | Font | str):
        return str(value)
    if depth >= MAX_COMPOSITE_DEPTH or value == NIL:
        return ""
    if isinstance(value, Case):
        return "" if value.payload or (not depth and category == "color") else f".{value.name}"
    if isinstance(value, list):
        items = [write(each, path, category, fields, depth + 1) for each in value]
        return ", ".join(items) if all(items) else ""
    if isinstance(value, Instance):
        held = fields(value).items()
        written = [(name, write(each, name, category, fields, depth + 1)) for name, each in held if each != NIL]
        text = ", ".join(f"{name}: {each or '?'}" for name, each in written) if any(each for _, each in written) else ""
        return f"({text})" if depth and text else text
    return ""


def _is_unitless(path: str, category: TokenCategory) -> bool:
    """The innermost name decides, unless it is only a step of a scale: `AnimationScale.small.value`."""
    for index, name in enumerate(reversed(path.split("."))):
        # `iconScale` is a factor, where `spacingScale.small` is a length on a scale.
        if words(name)[-1:] == ("scale",) and (not index or category == "motion"):
            return True
        if _UNITLESS.intersection(words(name)[-1:]):
            return True
        if categorize(name, ()) != "other":
            return False
    return False


def by_mode(texts: dict[str, str]) -> dict[str, str]:
    """Without the modes that are unknown or say nothing new."""
    kept = {
        mode: text
        for mode, text in texts.items()
        if text and not (mode.endswith(HIGH_CONTRAST) and text == texts.get(mode.removesuffix(HIGH_CONTRAST)))
    }
    return {DEFAULT_MODE: kept[LIGHT]} if kept.keys() == {LIGHT, DARK} and kept[LIGHT] == kept[DARK] else kept

"""Tokens Studio's colour modifiers. One travels in the value's text, so that its references resolve with the rest."""

import re

from ds_parsers.tokens.arithmetic import compute
from ds_parsers.tokens.json_values import finish

_MODIFIED = re.compile(r"(lighten|darken|alpha|mix)\(([^;]*); ([^;]*); ([^;]*); ([^;]*)\)")
_SPACES = {"lch": "lch", "hsl": "hsl", "p3": "display-p3"}


def with_modifier(color: str, modifier: dict[str, str]) -> str:
    if modifier.get("type") not in ("lighten", "darken", "alpha", "mix"):
        return color
    return f"{modifier['type']}({color}; {'; '.join(modifier.get(key, '') for key in ('value', 'space', 'color'))})"


def apply_modifier(text: str) -> str:
    """The modified colour as hex. Text that cannot be computed stays, and so still says what was meant."""
    match = _MODIFIED.fullmatch(text)
    if not match:
        return text
    from coloraide import Color  # slow to import

    kind, base, amount_text, space_name, other = match.groups()
    space = _SPACES.get(space_name, "srgb")
    try:
        color, amount = Color(finish(base, "color")), max(0.0, min(1.0, float(compute(amount_text))))
        if kind == "alpha":
            color.set("alpha", amount)
        elif kind == "mix":
            color = color.mix(other, amount, space=space)
        else:
            color = color.convert(space)
            for channel, limit in _limits(space, lighter=kind == "lighten").items():
                color.set(channel, color.get(channel) + (limit - color.get(channel)) * amount)
    except ValueError:
        return text
    return color.convert("srgb").to_string(hex=True)


def _limits(space: str, *, lighter: bool) -> dict[str, float]:
    """Where each channel ends up at an amount of 1."""
    if space == "lch":
        return {"lightness": 100.0 * lighter, "chroma": 0.0}
    return dict.fromkeys(("lightness",) if space == "hsl" else ("red", "green", "blue"), float(lighter))

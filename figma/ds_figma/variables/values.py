"""Compares Figma's values with the code's by what they mean."""

import math
import re
from functools import lru_cache
from typing import Literal

from ds_catalog.token_values import COLOR, color_hex, quantity
from ds_figma.scales import WEIGHTS
from ds_figma.variables.styles import fields
from ds_parsers.model import Token
from ds_parsers.names import folded

Kind = Literal["color", "number", "font", "effect", "text", "blank"]
"""Figma gives a gradient as blank."""
Exact = str | float

_TOLERANCE = 0.011
"""Figma's numbers are single precision, and builds round a rem to three or four places."""
_RATIO_BELOW = 4
"""A line height under this is a multiple of the font size."""
_LENGTH = re.compile(r"(?<![\w.])-?(?:\d*\.)?\d+\.?(?:px|r?em|dp|sp|pt)?(?![\w.%])")
_FONT_SIZE = re.compile(r"(?<![\w.])(?:\d*\.)?\d+\.?(?:px|r?em|sp|pt)\b")
_LABELLED = re.compile(r"(?:font-?)?(size|weight|line-?height): ?([^,;]+)", re.IGNORECASE)


@lru_cache(maxsize=16384)
def exact(value: str) -> Exact | None:
    """One key for all spellings of a colour or an amount."""
    if raw := quantity(value.strip()):
        return round(raw.point[0], 2)
    if (value.isalpha() or COLOR.fullmatch(value.strip())) and (color := color_hex(value)):
        # Alpha is designed in whole percents, which tools round to a byte in different ways.
        alpha = round(int(color[7:], 16) / 2.55)
        return f"{color[:7]} {alpha}" if alpha else "clear"
    return None


def other_mode(token: Token, value: str) -> str:
    """The mode in which the token has this value, unless that is its first."""
    modes = [mode for mode, own in token.values.items() if exact(own) == exact(value)]
    return modes[0] if modes and modes[0] != next(iter(token.values)) else ""


def kind_of(value: str) -> Kind:
    if not value.strip(", "):
        return "blank"
    if value.startswith(("Font(", "Effect(")):
        return "font" if value.startswith("Font") else "effect"
    if COLOR.match(value.lstrip(", ")):
        return "color"
    return "text" if _amount(value) is None else "number"


def can_hold(token: Token, value: str) -> bool:
    """Whether the token is of the value's kind. One whose value is unknown may have been sorted by its name alone."""
    first = next(iter(token.values.values()), "")
    is_color, is_number = token.category == "color", _amount(first) is not None
    match kind_of(value):
        case "color":
            is_vague = not first and token.category in ("other", "border", "typography")
            return (is_color and not is_number) or is_vague or isinstance(exact(first), str)
        case "number":
            return is_number or not is_color
        case "font":
            is_whole = not first or bool(_FONT_SIZE.search(first) or _LABELLED.search(first) or "(" in first)
            return token.category in ("typography", "other") and is_whole
        case "effect":
            return token.category in ("shadow", "other")
        case "text":
            if isinstance(exact(value), str) and is_color:
                return True
            return token.category in ("typography", "motion", "other") or not (is_color or is_number)
        case "blank":
            return not value or not is_number


def agrees(figma: str, code: str, token: Token) -> bool | None:
    """None where the two cannot be compared, as with a shadow and an elevation."""
    match kind_of(figma):
        case "blank":
            return None
        case "font":
            return _same_font(dict(fields(figma)), code)
        case "effect":
            return _same_shadows(fields(figma), code)
        case "color":
            return exact(figma) == exact(code) if isinstance(exact(code), str) else None
        case "text" if token.category == "color":
            return exact(figma) == exact(code) if exact(code) else None
    ours, theirs = _amount(code, weights=True), _amount(figma, weights=True)
    if ours is None or theirs is None:
        return _same_text(figma, code)
    if _close(ours, theirs) or (("%" in code or token.category == "opacity") and _close(ours * 100, theirs)):
        return True
    is_relative = token.category == "typography" and (min(ours, theirs) < _RATIO_BELOW <= max(ours, theirs))
    return None if is_relative or (re.search(r"\d(?:em|%)$", code) and token.category == "typography") else False


def _amount(text: str, weights: bool = False) -> float | None:
    text = re.sub(r"(?i) italic$", "", text.strip())
    if raw := quantity(text.removesuffix("%").removesuffix("f")):
        return raw.point[0] / (100 if text.endswith("%") else 1)
    name = folded(text.rpartition(".")[2]) if weights else ""
    return float(name[1:]) if re.fullmatch(r"w\d00", name) else WEIGHTS.get(name)


def _close(first: float, second: float) -> bool:
    return math.isclose(first, second, abs_tol=_TOLERANCE if max(first, second) > 1 else _TOLERANCE / 10)


def _same_text(figma: str, code: str) -> bool | None:
    """Figma names one family of a font stack. A class adds the style: `'Inter:Bold'`."""
    if folded(figma.partition(":")[0]) in map(folded, code.split(",")) or folded(figma) == folded(code):
        return True
    return None if re.search(r"[(.{$]", code) else False


def _same_font(font: dict[str, str], code: str) -> bool | None:
    ours = {folded(name): text for name, text in _LABELLED.findall(code)}
    if not ours:
        ours = dict(zip(("size", "lineheight"), _FONT_SIZE.findall(code), strict=False))
        ours["weight"] = next((word for word in code.split() if _amount(word, weights=True) in WEIGHTS.values()), "")
    verdicts = []
    for name, text in font.items():
        first, second = _amount(text, weights=True), _amount(ours.get(name.lower(), ""), weights=True)
        if first is None or second is None:
            continue
        # Figma writes an automatic line height as 100.
        if name != "lineHeight" or (first != 100 and min(first, second) >= _RATIO_BELOW):
            verdicts.append(_close(first, second))
    return all(verdicts) if verdicts else None


def _same_shadows(effects: list[tuple[str, str]], code: str) -> bool | None:
    """Figma lists the layers in the opposite order to CSS, so their order is left aside."""
    layers: list[str] = []
    for name, text in effects:
        if name == "type":
            layers.append("")
        elif layers:
            layers[-1] += f" {text.replace(',', ' ')}"
    ours, theirs = _layers(re.split(r",(?![^()]*\))", code)), _layers(layers)
    return ours == theirs if ours and theirs else None


def _layers(layers: list[str]) -> list[str] | None:
    read = []
    for layer in layers:
        color = COLOR.search(layer)
        lengths = [exact(length) for length in _LENGTH.findall(COLOR.sub(" ", layer))]
        if not color or len(lengths) < 2 or exact(color[0]) is None:
            return None
        read.append(f"{exact(color[0])} {[length or 0.0 for length in [*lengths, 0.0, 0.0][:4]]}")
    return sorted(read)

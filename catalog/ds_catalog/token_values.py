"""Compares raw values, such as "#1a1a1a" or "15px", with the values of tokens."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from ds_parsers.model import Token

if TYPE_CHECKING:
    from coloraide import Color

_NUMBER = r"-?(?:\d+(?:\.\d*)?|\.\d+)"
_UNITS = "px|rem|em|dp|sp|pt|ms|s"
_COLOR_FUNCTION = r"(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color(?=\(\s*[a-z]))\([^()]*\)"
COLOR = re.compile(rf"#[0-9a-f]{{3,8}}\b|\b0x[0-9a-f]{{6,8}}\b|{_COLOR_FUNCTION}", re.IGNORECASE)
_IN_QUERY = re.compile(
    rf"{COLOR.pattern}|(?<![\w.-]){_NUMBER}[ .]?(?:{_UNITS})\b|^{_NUMBER}$",
    re.IGNORECASE,
)
_QUANTITY = re.compile(rf"(?:calc\()?({_NUMBER})[ .]?({_UNITS})?(?:\s*\*\s*({_NUMBER}))?\)?", re.IGNORECASE)
_SHAPE = re.compile(rf"\w+\(({_NUMBER}\.?[a-z]*)\)")
_SCALES = {"rem": 16.0, "em": 16.0, "s": 1000.0}
"""To pixels at the browsers' default font size, and to milliseconds."""
_UNITLESS_LENGTHS = ("spacing", "size", "radius", "border")


@dataclass(frozen=True, slots=True)
class Raw:
    kind: Literal["color", "length", "time", "number"]
    point: tuple[float, ...]

    def distance(self, other: Raw) -> float:
        return round(math.dist(self.point, other.point), 4)


def raw_in(query: str) -> tuple[list[Raw], str]:
    """The readings of the raw value in a query, the usual one first, and the words around it."""
    found = _IN_QUERY.search(query)
    if found and (raw := parse_raw(found[0])):
        # CSS writes alpha last, and Android first.
        other = parse_raw(f"0x{found[0][1:]}") if re.fullmatch(r"#\w{8}", found[0]) else None
        return [raw, other] if other else [raw], (query[: found.start()] + query[found.end() :]).strip()
    return [], query


def quantity(text: str) -> Raw | None:
    if shape := _SHAPE.fullmatch(text):
        text = shape[1]
    if found := _QUANTITY.fullmatch(text):
        unit = (found[2] or "").lower()
        amount = float(found[1]) * _SCALES.get(unit, 1) * float(found[3] or 1)
        return Raw("time" if unit in ("ms", "s") else "length" if unit else "number", (amount,))
    return None


@lru_cache(maxsize=16384)
def parse_raw(text: str) -> Raw | None:
    if amount := quantity(text.strip()):
        return amount
    # Distances in Oklab follow what the eye sees; 0.02 is about the least that it notices.
    color = _color(text.strip(), "oklab")
    return None if color is None else Raw("color", (*color.coords(nans=False), color.alpha(nans=False)))


def color_hex(text: str) -> str | None:
    """Any colour as `#rrggbbaa`."""
    text = text.strip().lower()
    if re.fullmatch(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?", text):  # Most are, and a parse takes a hundred times as long.
        return text.ljust(9, "f")
    color = _color(text, "srgb")
    return None if color is None else color.to_string(hex=True, alpha=True, fit="clip")


def _color(text: str, space: str) -> Color | None:
    if argb := re.fullmatch(r"0x([0-9a-f]{2})?([0-9a-f]{6})", text, re.IGNORECASE):
        text = f"#{argb[2]}{argb[1] or ''}"
    from coloraide import Color  # slow to import

    found = Color.match(text, fullmatch=True)
    try:
        return found.color.convert(space) if found else None
    except OverflowError:
        return None


class RawValues:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._values = [
            (
                row,
                mode,
                Raw("length", raw.point) if raw.kind == "number" and token.category in _UNITLESS_LENGTHS else raw,
            )
            for row, token in enumerate(tokens)
            for mode, value in token.values.items()
            if (raw := parse_raw(value))
        ]

    def distances(self, wanted: Raw, modes: Sequence[str] | None = None) -> dict[int, float]:
        """How far each comparable token's row is, in the nearest of these modes."""
        kinds = ("number", "length") if wanted.kind == "number" else (wanted.kind,)
        found: dict[int, float] = {}
        for row, mode, raw in self._values:
            if raw.kind in kinds and (modes is None or mode in modes):
                found[row] = min(found.get(row, math.inf), raw.distance(wanted))
        return found

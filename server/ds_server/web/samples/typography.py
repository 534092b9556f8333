"""What a typography token does to a line of text."""

import re
from dataclasses import dataclass

from ds_parsers.names import folded, words
from ds_server.web.samples.values import fields, number, pixels

_USUAL_SIZE = 18.0
_LARGEST_SIZE = 96.0
_LONGEST = 500
# A name comes before those that it contains.
_WEIGHTS = {
    "extralight": 200,
    "ultralight": 200,
    "semibold": 600,
    "demibold": 600,
    "extrabold": 800,
    "thin": 100,
    "light": 300,
    "regular": 400,
    "medium": 500,
    "bold": 700,
    "heavy": 800,
    "black": 900,
}
_NUMERIC_WEIGHT = re.compile(r"(?<![\d.])([1-9]\d0)(?![\w.%])")
_SIZE = re.compile(r"(?<![\w.-])(\d*\.?\d+ ?(?:px|r?em|[sd]p|pt))\b(?:\s*/\s*(\S+))?")
_AROUND_TEXT = frozenset("decoration underline offset indent thickness paragraph margin padding gap".split())
"""A length in a token with one of these in its name is no font size."""
_FAMILY = re.compile(r"[^\W\d][\w -]*|-apple-system")


@dataclass(frozen=True, slots=True)
class Face:
    size: float = _USUAL_SIZE
    weight: int = 400
    is_italic: bool = False
    families: tuple[str, ...] = ()
    """A browser has only those that are installed."""
    tracking: float = 0
    leading: float | None = None
    """Set only for a token of line height, which takes two lines to show."""


def face_of(name: str, value: str) -> Face | None:
    value = value[:_LONGEST]
    if parts := fields(value):
        return _composite({_role(field): text for field, text in reversed(parts.items())})
    if not _AROUND_TEXT.isdisjoint(words(name)):
        return None
    size = _SIZE.search(value)
    if size and size[0] != value.strip():
        return _shorthand(value[: size.start()], size[1], value[size.end() :])
    role = _role(name) or ("size" if size else "style" if value == "italic" else "family" if "," in value else "")
    if role == "leading":
        leading = _USUAL_SIZE * ratio if (ratio := number(value)) and ratio < 4 else pixels(value)
        return Face(leading=min(leading, 2 * _LARGEST_SIZE)) if leading and leading > 0 else None
    return _composite({role: value})


def _role(name: str) -> str:
    said = set(words(name))
    roles = {
        "leading": {"height", "leading", "lh"},
        "tracking": {"tracking", "letter", "kerning"},
        "weight": {"weight"},
        "family": {"family", "families", "typeface"},
        "size": {"size", "sizes"},
        "style": {"style"},
    }
    return next((role for role, signs in roles.items() if said & signs), "")


def _shorthand(before: str, size: str, after: str) -> Face | None:
    """CSS's `italic 600 1rem/1.5 Inter, sans-serif`, or a native `15pt semibold`."""
    is_native = "," not in after and _weight(after) is not None
    if is_native:
        return _composite({"size": size, "weight": after, "style": after})
    return _composite({"size": size, "weight": before, "style": before, "family": after})


def _composite(parts: dict[str, str]) -> Face | None:
    size, weight = pixels(parts.get("size", "")), _weight(parts.get("weight", ""))
    tracking = parts.get("tracking", "")
    spacing = pixels(tracking)
    if spacing and re.search(r"\dem$", tracking):
        spacing *= (size or _USUAL_SIZE) / (pixels("1em") or 1)
    names = (name.strip(" \"'") for name in parts.get("family", "").split(","))
    families = tuple(name for name in names if _FAMILY.fullmatch(name))
    is_italic = "italic" in parts.get("style", "").lower()
    if not (size or weight or families or is_italic or spacing is not None):
        return None
    return Face(min(abs(size or _USUAL_SIZE), _LARGEST_SIZE), weight or 400, is_italic, families, spacing or 0)


def _weight(text: str) -> int | None:
    if numeric := _NUMERIC_WEIGHT.search(text):
        return int(numeric[1])
    return next((weight for name, weight in _WEIGHTS.items() if name in folded(text)), None)

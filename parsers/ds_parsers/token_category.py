"""Sorts a token into a category when its source gives no type."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ds_parsers.model import TokenCategory
from ds_parsers.names import words

_COLOR = re.compile(
    r"#[0-9a-f]{3,8}|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color(?:-mix)?|light-dark)\(.*\)"
    r"|transparent|currentcolor|white|black",
    re.IGNORECASE | re.DOTALL,
)
_LENGTH = re.compile(r"-?[\d.]+\s*(?:px|r?em|dp|sp|pt|%|v[wh]|ch)|(?:calc|clamp|min|max)\(.*", re.DOTALL)
_DURATION = re.compile(r"[\d.]+m?s|cubic-bezier\(.*")

# The first category that the name mentions wins: "border-radius" is a radius and "font-size" is typography.
_BY_WORD: tuple[tuple[TokenCategory, str], ...] = (
    ("shadow", "shadow shadows elevation elevations"),
    ("radius", "radius radii corner corners rounded shape shapes"),
    (
        "typography",
        "font fonts typography typeface leading tracking lineheight letterspacing textstyle "
        "lineheights letterspacings textstyles",
    ),
    ("motion", "duration durations easing ease transition transitions animation animate motion delay"),
    ("layer", "zindex"),
    ("opacity", "opacity alpha"),
    ("color", "color colors colour colours palette gradient gradients"),
    ("border", "border borders stroke outline"),
    ("spacing", "space spaces spacing spacings spacer gap padding margin inset gutter"),
    ("other", "cursor cursors"),
    ("typography", "text heading headings"),
    ("size", "size sizes sizing width height breakpoint breakpoints dimension dimensions dimens"),
)
_WORD_SETS = tuple((category, frozenset(names.split())) for category, names in _BY_WORD)


def categorize(name: str, values: Iterable[str]) -> TokenCategory:
    """A value that can only be a colour or a time decides; then the name; then any other value."""
    texts = [value.strip() for value in values]
    if any(_COLOR.fullmatch(text) for text in texts):
        return "color"
    if any(_DURATION.fullmatch(text) for text in texts):
        return "motion"
    parts = words(name)
    said = {*parts, *(first + second for first, second in pairwise(parts))}
    for category, names in _WORD_SETS:
        if said & names:
            return category
    return "size" if any(_LENGTH.fullmatch(text) for text in texts) else "other"

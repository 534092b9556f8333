"""Tells icons from components."""

import re

from ds_parsers.model import Icon
from ds_parsers.names import words
from ds_parsers.react.discovery import Found
from ds_parsers.react.implementation import Implementation
from ds_parsers.react.rendering import Rendering
from ds_parsers.react.types import STRING, Literal, branches

MIN_NAMED_ICONS = 30
"""A prop with fewer values chooses a style or a size."""

_SHAPES = frozenset("path circle ellipse line polygon polyline rect".split())
_SVG_TAGS = _SHAPES | frozenset(
    "svg g defs use mask title desc clipPath linearGradient radialGradient stop role:img role:presentation".split()
)
_ICON_FACTORY = re.compile(r"(?:\w+\.)?(?:create|make|gen|wrap|with)\w*Icon\w*\s*[(<]")
_WRAPPER = re.compile(r"(?:Svg|SVG|Base|Custom|Font|Dynamic)?Icon(?:Base|Wrapper|Root|Button|Context)?(?:Provider)?")
_NAMING_PROPS = ("icon", "name", "iconName", "type", "glyph", "symbol", "source")
_MOVING = frozenset({"spinner", "loader", "progress", "loading"})
_DRAWING_PROPS = frozenset(
    "size color title className style width height fill stroke strokeWidth titleId ref key".split()
)


def is_wrapper(name: str) -> bool:
    """Whether this names the component that shows any icon."""
    return _WRAPPER.fullmatch(name) is not None


def is_icon_name(name: str) -> bool:
    parts = words(name)
    return parts[0] in ("icon", "icons") or parts[-1] in ("icon", "icons")


def icons_by_name(found: Found) -> list[Icon]:
    """Those of a component such as `<Icon name="trash" />`, with the other text that it must be given."""
    if found.member or not (words(found.name)[-1] == "icon" and len(words(found.name)) <= 2):
        return []
    props = found.props.props
    for key in (key for key in _NAMING_PROPS if key in props):
        names = [one for one in branches(props[key].type.get()) if isinstance(one, Literal) and not one.label]
        if len(names) >= MIN_NAMED_ICONS:
            needed = (p.name for p in props.values() if not p.optional and p.name != key and p.type.get() == STRING)
            rest = "".join(f' {name}=""' for name in needed)
            return [Icon(one.value, f"<{found.name} {key}={one.text}{rest} />", found.import_line) for one in names]
    return []


def looks_like_icon(found: Found, file: str, implementation: Implementation, rendering: Rendering) -> bool:
    """An icon is one fixed picture. What is given its picture, or is a chart or a spinner, is a component."""
    if any(_ICON_FACTORY.match(site.env.text(site.node)) for site in implementation.factories):
        return True
    is_named = is_icon_name(found.name)
    is_filed = any(folder.lower().endswith("icons") for folder in file.split("/")[:-1])
    is_plain = _DRAWING_PROPS.issuperset(found.props.props)
    tags = set(rendering.primitives)
    if tags & _SHAPES and tags <= _SVG_TAGS:
        return is_named or is_filed or (is_plain and _MOVING.isdisjoint(words(found.name)))
    if is_named and is_filed:
        return True
    return not implementation.bodies and found.props.element == "svg" and (is_named or is_filed) and is_plain

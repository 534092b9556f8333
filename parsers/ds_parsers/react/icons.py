"""Tells icons from components."""

import re
from pathlib import Path

from ds_parsers.names import words
from ds_parsers.react.discovery import Found
from ds_parsers.react.implementation import Implementation
from ds_parsers.react.rendering import Rendering
from ds_parsers.tree import SourceTree

_SHAPES = frozenset("path circle ellipse line polygon polyline rect".split())
_SVG_TAGS = _SHAPES | frozenset(
    "svg g defs use mask title desc clipPath linearGradient radialGradient stop role:img role:presentation".split()
)
_ICON_FACTORY = re.compile(r"(?:\w+\.)?(?:create|make|gen|wrap|with)\w*Icon\w*\s*[(<]")
_WRAPPER_WORDS = frozenset("icon icons svg base wrapper root custom provider button font".split())
_DRAWING_PROPS = frozenset(
    "size color title className style width height fill stroke strokeWidth titleId children ref key".split()
)


def is_icon(tree: SourceTree, found: Found, path: Path, implementation: Implementation, rendering: Rendering) -> bool:
    """An icon is one fixed picture. A wrapper that is given its picture, or a chart or spinner, is a component."""
    name = words(found.name)
    if _WRAPPER_WORDS.issuperset(name) and name[-1] != "font" and len(name) <= 2 and "icon" in name:
        return False
    if any(_ICON_FACTORY.match(site.env.text(site.node)) for site in implementation.factories):
        return True
    is_named = "icon" in (name[0], name[-1]) or name[0] == "icons"
    is_filed = any("icon" in folder.lower() for folder in tree.relative(path).split("/")[:-1])
    own_props = found.props.props.keys() - _DRAWING_PROPS
    tags = set(rendering.primitives)
    if tags & _SHAPES and tags <= _SVG_TAGS:
        return is_named or is_filed or not (own_props or {"spinner", "loader", "progress", "loading"} & set(name))
    is_declared_svg = not implementation.bodies and found.props.element == "svg"
    return is_declared_svg and (is_named or is_filed) and not own_props

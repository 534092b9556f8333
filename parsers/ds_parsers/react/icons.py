"""Tells icons from components, and reads the icon sets that the config names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ds_parsers.names import words
from ds_parsers.react.discovery import Found
from ds_parsers.react.entry_points import EntryPoint
from ds_parsers.react.exports import Export, exports_of, folder_entry_points
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.implementation import Implementation
from ds_parsers.react.rendering import Rendering
from ds_parsers.react.resolver import CODE_SUFFIX

_SHAPES = frozenset("path circle ellipse line polygon polyline rect".split())
_SVG_TAGS = _SHAPES | frozenset(
    "svg g defs use mask title desc clipPath linearGradient radialGradient stop role:img role:presentation".split()
)
_ICON_FACTORY = re.compile(r"(?:\w+\.)?(?:create|make|gen|wrap|with)\w*Icon\w*\s*[(<]")
_WRAPPER = re.compile(r"(?:Svg|SVG|Base|Custom|Font|Dynamic)?Icon(?:Base|Wrapper|Root|Button|Context)?(?:Provider)?")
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


def icon_set_exports(graph: ModuleGraph, entry_points: list[EntryPoint]) -> Iterator[Export]:
    named = frozenset(graph.tree.icon_files)
    return (export for export in exports_of(graph, entry_points) if export.symbol.scope.path in named)


def icon_set_entry_points(graph: ModuleGraph) -> Iterator[EntryPoint]:
    """Of each package or folder that the config names as icons."""
    by_package: dict[Path | None, list[Path]] = {}
    for path in graph.tree.icon_files:
        if CODE_SUFFIX.search(path.name) or path.name == "package.json":
            package = graph.resolver.package_of(path.parent)
            by_package.setdefault(package.folder if package else None, []).append(path)
    for files in by_package.values():
        yield from folder_entry_points(graph, Path(os.path.commonpath([path.parent for path in files])), files, None)

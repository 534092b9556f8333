"""Turns the plugin's nodes into a design."""

import re
from collections.abc import Sequence

import msgspec

from ds_figma.bridge.geometry import Box, Span, arrange, pixels
from ds_figma.design import Design, Fact, Kind, Node, walk

MAX_DEPTH = 100
"""Levels of layers that are asked for. Real screens have up to about thirty."""

_UNKNOWN = (
    "The plugin gives no variables, styles or Code Connect: components and icons are matched by layer name, and "
    "tokens by value, so a renamed instance is missed and a token with the right value may have the wrong purpose.",
    "It gives no variants or component properties: choose props from the screenshot and getComponent.",
    "It gives no fonts, radii, borders, shadows, rotation or gradient colours: use the screenshot and getTheme.",
    "It gives no auto-layout: rows, columns, gaps and padding are measured from positions, so a wide gap may be "
    "space-between, and any size may be meant to hug or fill.",
)
_STUB = "TRUNCATED"
_KINDS: dict[str, Kind] = {
    "TEXT": "text",
    "INSTANCE": "instance",
    "COMPONENT": "instance",
    "VECTOR": "vector",
    "BOOLEAN_OPERATION": "vector",
    "STAR": "vector",
    "POLYGON": "vector",
}
_SOLID = re.compile(r"solid\(rgba\((\d{1,3}),(\d{1,3}),(\d{1,3}),(\d(?:\.\d+)?(?:e-\d+)?)\)\)")


class Layer(msgspec.Struct, frozen=True):
    id: str
    name: str
    type: str
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    visible: bool = True
    opacity: float = 1
    characters: str = ""
    fills: str = ""
    """Up to three paints, the lowest first. A hidden solid is a bare `solid`."""
    children: tuple[Layer, ...] = ()


def read_design(layers: Sequence[Layer]) -> Design:
    roots = tuple(_node(layer, ()) for layer in layers)
    cut = next((node for node in walk(roots) if node.is_cut), None)
    deeper = (f"Some layers are too deep and were left out; ask for {cut.id} and the like alone.",) if cut else ()
    return Design(roots, unknown=_UNKNOWN + deeper)


def _node(layer: Layer, placement: tuple[Fact, ...]) -> Node:
    paints = layer.fills.split(", ")
    shown = [child for child in layer.children if child.visible and child.type != _STUB]
    is_picture = not layer.children and bool({"image", "video"} & set(paints))
    kind = _KINDS.get(layer.type, "image" if is_picture else "frame")
    shown = [] if kind == "vector" else shown
    arrangement = arrange((layer.width, layer.height), [_box(child, layer) for child in shown])
    facts = [pixels("width", layer.width), pixels("height", layer.height)] if layer.type != "PAGE" else []
    facts += [*placement, *arrangement.facts]
    if kind != "image":
        facts += [Fact("color" if kind in ("text", "vector") else "background", paint) for paint in _seen(paints)]
    if layer.type == "ELLIPSE":
        facts.append(Fact("border-radius", "50%"))
    if layer.opacity < 1:
        facts.append(Fact("opacity", f"{round(layer.opacity, 2):g}"))
    return Node(
        id=layer.id,
        name=layer.name,
        kind=kind,
        text=layer.characters,
        facts=tuple(facts),
        children=tuple([_node(shown[place], own) for place, own in arrangement.children]),
        is_cut=any(child.type == _STUB for child in layer.children),
    )


def _box(child: Layer, parent: Layer) -> Box:
    """A group has no coordinates of its own: its children use those that the group is placed in."""
    x, y = (child.x - parent.x, child.y - parent.y) if parent.type == "GROUP" else (child.x, child.y)
    return Span(x, x + child.width), Span(y, y + child.height)


def _seen(paints: Sequence[str]) -> list[str]:
    """The paints that show, the lowest first."""
    seen: list[str] = []
    for paint in paints:
        if solid := _SOLID.fullmatch(paint):
            colour = "#" + "".join(f"{int(channel):02x}" for channel in solid.groups()[:3])
            alpha = round(float(solid[4]) * 255)
            if alpha >= 255:
                seen = [colour]
            elif alpha:
                seen.append(f"{colour}{alpha:02x}")
        elif paint not in ("", "none", "solid"):
            seen.append(" ".join(reversed(paint.split("_"))))
    return seen

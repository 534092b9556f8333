"""What a layer's size and contents say about whether it is a picture."""

import re
from itertools import islice

from ds_figma.design import Node, walk

MAX_ICON_SIDE = 64
_MAX_ICON_LAYERS = 40
"""Only so many of a layer's descendants are looked at, which keeps a whole frame's time linear."""
_PIXELS = re.compile(r"(\d{1,6}(?:\.\d+)?)(?:px)?")


def sides_of(node: Node) -> dict[str, float]:
    lengths = {fact.name: _PIXELS.fullmatch(fact.value) for fact in node.facts if fact.name in ("width", "height")}
    return {side: float(found[1]) for side in ("width", "height") if (found := lengths.get(side))}


def longest_side(node: Node) -> int | None:
    return round(max(sides_of(node).values(), default=0)) or None


def is_large(node: Node) -> bool:
    return (longest_side(node) or 0) > MAX_ICON_SIDE


def layers_in(node: Node) -> list[Node]:
    """Itself and its first descendants."""
    return list(islice(walk([node]), _MAX_ICON_LAYERS))


def has_text(node: Node) -> bool:
    return any(layer.kind == "text" or layer.text for layer in layers_in(node))


def is_drawing(node: Node) -> bool:
    """Whether it holds vectors and nothing else. A source may leave out what is inside an instance."""
    leaves = [layer for layer in layers_in(node) if not layer.children]
    return bool(leaves) and all(
        leaf.kind == "vector" or (leaf.kind == "instance" and _is_square(leaf)) for leaf in leaves
    )


def _is_square(node: Node) -> bool:
    sides = sides_of(node)
    return len(sides) == 2 and sides["width"] == sides["height"]

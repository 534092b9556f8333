"""Android's vector drawables, whose paths are SVG's."""

import re
from xml.etree.ElementTree import Element, SubElement
from zlib import crc32

from ds_parsers.drawings.svg import MAX_DEPTH, local_name

_PATH_ATTRIBUTES = {
    "fillAlpha": "fill-opacity",
    "fillType": "fill-rule",
    "strokeAlpha": "stroke-opacity",
    "strokeWidth": "stroke-width",
    "strokeLineCap": "stroke-linecap",
    "strokeLineJoin": "stroke-linejoin",
}
_TRANSFORM = (
    "translate({translateX} {translateY}) translate({pivotX} {pivotY}) rotate({rotation}) scale({scaleX} {scaleY}) "
    "scale(-1) translate({pivotX} {pivotY}) scale(-1)"
)
"""Mirroring twice around a translation negates it."""
_UNMOVED = dict.fromkeys(("translateX", "translateY", "pivotX", "pivotY", "rotation"), "0") | {
    "scaleX": "1",
    "scaleY": "1",
}


def from_vector(vector: Element) -> Element:
    facts = _attributes(vector)
    root = Element("svg", viewBox=f"0 0 {facts.get('viewportWidth', 0)} {facts.get('viewportHeight', 0)}")
    _add_children(vector, root, MAX_DEPTH)
    return root


def _add_children(group: Element, parent: Element, depth: int) -> None:
    for child in group if depth else ():
        facts = _attributes(child)
        if child.tag == "group":
            _add_children(child, SubElement(parent, "g", transform=_TRANSFORM.format_map(_UNMOVED | facts)), depth - 1)
        elif child.tag == "clip-path":
            # It clips what follows it in its group. Equal paths may share an id.
            name = f"clip{crc32(facts.get('pathData', '').encode())}"
            SubElement(SubElement(parent, "clipPath", id=name), "path", d=facts.get("pathData", ""))
            parent = SubElement(parent, "g", {"clip-path": f"url(#{name})"})
        elif child.tag == "path":
            style = {svg: facts[own].lower() for own, svg in _PATH_ATTRIBUTES.items() if own in facts}
            # A child gives the path a gradient.
            fill = _paint(facts.get("fillColor", "gradient" if len(child) else ""))
            stroke = _paint(facts.get("strokeColor", ""))
            SubElement(parent, "path", style, d=facts.get("pathData", ""), fill=fill, stroke=stroke)


def _attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}


def _paint(color: str) -> str:
    """Android writes alpha first. A resource or a theme attribute is taken for the colour of the text."""
    digits = re.fullmatch(r"#(\w\w)?(\w{6})|#(\w)?(\w{3})", color.lower())
    if digits is None:
        return "currentColor" if color and "transparent" not in color else "none"
    alpha, rgb = digits[1] or digits[3] or "", digits[2] or digits[4]
    return "none" if set(alpha) == {"0"} else f"#{rgb}{'' if set(alpha) == {'f'} else alpha}"

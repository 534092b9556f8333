"""Rebuilds an SVG from the parts that only draw. Script, links and outside addresses are left behind."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

MAX_CHARACTERS = 32_000
"""An icon is seldom over 5,000. Anything this large is an illustration."""
MAX_DEPTH = 24
_MAX_SOURCE = 10 * MAX_CHARACTERS

SHAPES = frozenset("path circle ellipse line polygon polyline rect".split())
_UNSEEN = frozenset("defs clipPath mask".split())
_TAGS = SHAPES | _UNSEEN | frozenset("svg g use symbol style linearGradient radialGradient stop".split())
ATTRIBUTES = frozenset(
    "viewBox id class href d points x y x1 y1 x2 y2 cx cy r rx ry fx fy width height transform opacity color display "
    "fill fill-rule fill-opacity clip-rule clip-path mask maskUnits mask-type offset stop-color stop-opacity "
    "gradientUnits gradientTransform stroke stroke-width stroke-linecap stroke-linejoin stroke-miterlimit "
    "stroke-dasharray stroke-dashoffset stroke-opacity".split()
)
_PAINTS = ("fill", "stroke", "stop-color")
_HARMLESS_CALL = re.compile(r"\b(?:url\(#[\w.:-]+|(?:rgba?|hsla?|matrix|translate|scale|rotate|skew[XY])\([^()]*)\)")
_PLAIN = re.compile(r"[\w\s#.,%+:;{}-]*")
_STYLED_PAINT = re.compile(r"(?:fill|stroke|stop-color)\s*:\s*([^;}]+)")


def parse_xml(text: str) -> Element | None:
    """Entities can multiply a small file, and no icon needs them."""
    if len(text) > _MAX_SOURCE or "<!ENTITY" in text:
        return None
    try:
        return fromstring(text.lstrip())
    except ParseError, ValueError:
        return None


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def inert(source: Element) -> Element | None:
    """None if there is nothing to see, or no telling at what scale."""
    root = _copy(source, MAX_DEPTH)
    if root is None or root.tag != "svg" or not any(part.tag in SHAPES for part in root.iter()):
        return None
    size = [root.attrib.pop(name, "").removesuffix("px") for name in ("width", "height")]
    if "viewBox" not in root.attrib:
        if not all(re.fullmatch(r"[\d.]+", length) for length in size):
            return None
        root.set("viewBox", f"0 0 {' '.join(size)}")
    root.set("xmlns", "http://www.w3.org/2000/svg")
    return root


def as_text(root: Element) -> str:
    return tostring(root, encoding="unicode")


def is_colored(root: Element) -> bool:
    """Whether it has several paints, and so would lose something if it were shown in the colour of the text."""
    paints, pending = set(), [(root, "currentColor")]
    while pending:
        element, fill = pending.pop()
        fill = element.get("fill", fill)
        paints |= {element.get("stroke", "none"), *_STYLED_PAINT.findall(element.text or "")}
        if element.tag in SHAPES and "class" not in element.attrib:
            paints.add(fill)
        pending += [(child, fill) for child in element if child.tag not in _UNSEEN]
    seen = {paint.strip().lower() for paint in paints} - {"none", "transparent"}
    return len(seen) > 1 or any(paint.startswith("url") for paint in seen)


def _copy(source: Element, depth: int) -> Element | None:
    # Illustrator wraps a drawing in a switch, whose other branch is a foreign object.
    tag = "g" if local_name(source.tag) == "switch" else local_name(source.tag)
    if tag not in _TAGS or not depth:
        return None
    copy = Element(tag)
    styles = (declaration.partition(":") for declaration in source.get("style", "").split(";"))
    written = {local_name(name): value for name, value in source.items()}
    for name, value in (written | {name.strip(): value.strip() for name, _, value in styles}).items():
        if name in _PAINTS and value.startswith("var("):
            value = "currentColor"
        if name in ATTRIBUTES and _is_plain(value) and (name != "href" or value.startswith("#")):
            copy.set(name, value)
    if tag == "style" and _is_plain(source.text or ""):
        copy.text = source.text
    copy.extend([kept for child in source if (kept := _copy(child, depth - 1)) is not None])
    return copy


def _is_plain(value: str) -> bool:
    """Without brackets, quotes, escapes or at-rules, a value cannot name anything to load."""
    return _PLAIN.fullmatch(_HARMLESS_CALL.sub("", value)) is not None

"""The image and symbol sets of asset catalogs."""

from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element

from ds_parsers.json_text import decode_json

SETS = (".imageset", ".symbolset")
_MARGINS = (("M", "-Regular-M"), ("S", "-Regular-S"), ("M", ""))
"""A scale, and how the ids of its margin guides end. Before template 3.0 only the medium scale had them."""
_LEAST_SIDE = 120.0
"""Symbols are drawn for 100-point text, and a narrow one is about this tall."""


def usual_file(folder: Path, read: Callable[[Path], str]) -> Path | None:
    """A set's SVG for any appearance, before one for dark mode or high contrast."""
    files = sorted(folder.glob("*.svg"))
    try:
        images = decode_json(read(folder / "Contents.json"), comments=True)["images"] if files[1:] else ()
        special = {image.get("filename") for image in images if image.get("appearances")}
    except ValueError, LookupError, TypeError, AttributeError:
        special = set()
    return min(files, key=lambda file: file.name in special, default=None)


def from_symbol(sheet: Element) -> Element | None:
    """A symbol's file is a sheet with notes, guides and several weights. This is its regular weight alone."""
    parts = {part.get("id"): part for part in sheet.iter()}
    for scale, ending in _MARGINS:
        try:
            symbol = parts[f"Regular-{scale}"]
            left, right = (_x(parts[f"{side}-margin{ending}"]) for side in ("left", "right"))
            middle = sum(float(parts[f"{line}-{scale}"].attrib["y1"]) for line in ("Capline", "Baseline")) / 2
        except KeyError, ValueError:
            continue
        side = max(right - left, _LEAST_SIDE)
        root = Element("svg", viewBox=f"{(left + right - side) / 2:g} {middle - side / 2:g} {side:g} {side:g}")
        root.append(symbol)
        return root
    return None


def _x(guide: Element) -> float:
    """A margin is a line, or in old templates a narrow rectangle."""
    if "x1" in guide.attrib:
        return float(guide.attrib["x1"])
    return float(guide.attrib["x"]) + float(guide.attrib["width"]) / 2

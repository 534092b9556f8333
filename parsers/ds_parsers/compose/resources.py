"""Android's XML resources: colours, dimensions and drawables."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from ds_parsers.compose.toolkit import argb
from ds_parsers.compose.values import Color, Quantity
from ds_parsers.tree import SourceTree

MAX_REFERENCE_HOPS = 8
"""Resources that name other resources; the bound ends a cycle."""

_HEX = re.compile(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_HAS_VALUES = re.compile(r"""(?:<|type=["'])(?:color|dimen)""")
_DIMENSION = re.compile(r"(-?\d{1,9}(?:\.\d{1,9})?)(dp|dip|sp)")


class Resources:
    """The values behind `colorResource` and `dimensionResource`, read when first asked for."""

    def __init__(self, tree: SourceTree, paths: Iterable[Path]) -> None:
        self._tree = tree
        self._unread = [
            path for path in paths if path.suffix == ".xml" and path.parent.name in ("values", "values-night")
        ]
        self._texts: dict[tuple[str, bool], str] = {}

    def value(self, reference: str, is_dark: bool) -> Color | Quantity | None:
        """`reference` is as XML writes it: `@color/brand`."""
        while self._unread:
            self._read(self._unread.pop())
        text = reference
        for _ in range(MAX_REFERENCE_HOPS):
            text = self._texts.get((text, is_dark)) or self._texts.get((text, False), text)
        if dimension := _DIMENSION.fullmatch(text):
            return Quantity(float(dimension[1]), dimension[2].replace("dip", "dp"))
        if not _HEX.fullmatch(text):
            return None
        digits = text[1:] if len(text) > 5 else "".join(digit * 2 for digit in text[1:])
        return argb(int(digits.rjust(8, "f"), 16))

    def _read(self, path: Path) -> None:
        text = self._tree.read(path) or ""
        if not _HAS_VALUES.search(text):
            return
        try:
            elements = ElementTree.fromstring(text)
        except ElementTree.ParseError as error:
            self._tree.skip(path, f"is not well-formed XML: {error}")
            return
        for element in elements:
            kind = element.get("type") if element.tag == "item" else element.tag
            key = f"@{kind}/{element.get('name')}", path.parent.name == "values-night"
            self._texts[key] = (element.text or "").strip()


def is_vector_drawable(path: Path, tree: SourceTree) -> bool:
    in_drawables = path.suffix == ".xml" and path.parent.name.partition("-")[0] == "drawable"
    return in_drawables and re.search(r"<vector\b", tree.read(path) or "") is not None

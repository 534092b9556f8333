"""The colour, image and symbol sets of asset catalogs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from coloraide import Color

from ds_parsers.json_text import read_json_object
from ds_parsers.swiftui.values import Rgba, SystemColor
from ds_parsers.tree import SourceTree

LIGHT, DARK = "light", "dark"
HIGH_CONTRAST = "-high-contrast"

_SETS = (".colorset", ".imageset", ".symbolset")
_IDIOMS = ("universal", "iphone")
_WIDE_SPACES = {"display-p3": "display-p3", "extended-linear-srgb": "srgb-linear"}


@dataclass(frozen=True, slots=True)
class Asset:
    name: str
    """As code names it, with the folders that provide a namespace."""
    path: Path
    colors: dict[str, Rgba | SystemColor] = field(default_factory=dict)
    """By mode. Empty for an image."""

    def color_in(self, mode: str) -> Rgba | SystemColor | None:
        fallbacks = (mode, mode.removesuffix(HIGH_CONTRAST), LIGHT)
        return next((self.colors[each] for each in fallbacks if each in self.colors), None)


def read_assets(tree: SourceTree, paths: Iterable[Path]) -> list[Asset]:
    @cache
    def namespace(folder: Path) -> str:
        if folder.suffix == ".xcassets":
            return ""
        contents = folder / "Contents.json"
        properties = read_json_object(tree, contents, comments=True).get("properties") if contents.is_file() else None
        provides = isinstance(properties, dict) and properties.get("provides-namespace")
        return f"{folder.name}/" if provides else ""

    assets = []
    for path in paths:
        if path.name != "Contents.json" or path.parent.suffix not in _SETS:
            continue
        folders = list(path.parents[1:])
        catalog = next((index for index, folder in enumerate(folders) if folder.suffix == ".xcassets"), None)
        if catalog is None:
            continue
        name = "".join(map(namespace, reversed(folders[:catalog]))) + path.parent.stem
        if path.parent.suffix != ".colorset":
            assets.append(Asset(name, path))
        elif colors := _colors(tree, path):
            assets.append(Asset(name, path, colors))
    return assets


def _colors(tree: SourceTree, path: Path) -> dict[str, Rgba | SystemColor]:
    colors: dict[str, Rgba | SystemColor] = {}
    contents = read_json_object(tree, path, comments=True)
    if not contents and tree.read(path) == "":
        tree.skip(path, "is empty")
    try:
        entries = [entry for entry in contents.get("colors", ()) if "color" in entry]
        # The variant that most people see comes first: for any device, in sRGB, and "light" before "any".
        entries.sort(
            key=lambda entry: (
                entry.get("idiom", "universal") not in _IDIOMS,
                entry.get("display-gamut") == "display-P3",
                -len(entry.get("appearances", ())),
            )
        )
        for entry in entries:
            looks = {each["appearance"]: each["value"] for each in entry.get("appearances", ())}
            mode = looks.get("luminosity", LIGHT) + (HIGH_CONTRAST if looks.get("contrast") == "high" else "")
            colors.setdefault(mode, _color(entry["color"]))
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        tree.skip(path, f"has a colour that is not in Xcode's format ({error})")
        return {}
    return colors


def _color(color: dict[str, Any]) -> Rgba | SystemColor:
    if "components" not in color:
        if "reference" not in color:
            raise ValueError("it has no `components`")
        return SystemColor(color["reference"].removesuffix("Color"))
    components = color["components"]
    names = ("white",) * 3 if "white" in components else ("red", "green", "blue")
    red, green, blue = (_channel(components[name]) for name in names)
    if space := _WIDE_SPACES.get(color.get("color-space", "")):
        red, green, blue = Color(space, [red, green, blue]).convert("srgb").coords()
    alpha = components.get("alpha", 1.0)
    return Rgba(red, green, blue, 1.0 if alpha == "1" else _channel(alpha))


def _channel(written: str | float) -> float:
    """Xcode writes `0x80`, `128` or `0.502` for the same amount."""
    if isinstance(written, str) and "." not in written and "," not in written:
        return int(written, 16 if written.lower().startswith("0x") else 10) / 255
    amount = float(str(written).replace(",", "."))
    if not math.isfinite(amount):
        raise ValueError(f"{written} is not a number")
    return amount

"""The way to use an icon that is kept as an SVG file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from ds_parsers.model import Icon
from ds_parsers.names import words
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.svg_icons import read_svg_icons

MIN_WITNESSES = 3
MIN_WITNESSED_SHARE = 0.75
"""Of the names that the library imports from an icon package, how many a way of naming must explain."""

_AGE = re.compile(r"v\d+|legacy|deprecated|old")
"""Such a folder that the library draws nothing from holds a set that is no longer built."""


@dataclass(frozen=True, slots=True)
class _Naming:
    """How a build names the component that it makes of a file."""

    prefix: str
    suffix: str
    joins_sizes: bool

    def of(self, icon: Icon) -> str:
        stem = Path(icon.file).stem
        pieces = re.split(r"[\W_]+", re.sub(r"[-_]\d+$", "", stem) if self.joins_sizes else stem)
        return self.prefix + "".join(piece[:1].upper() + piece[1:] for piece in pieces) + self.suffix


_NAMINGS = [_Naming(*each) for each in product(("", "Icon", "Svg"), ("", "Icon"), (False, True))]


def with_svg_icons(graph: ModuleGraph, coded: Sequence[Icon]) -> tuple[Icon, ...]:
    """`TrashIcon` and trash.svg are one icon, and the component is the way to use it."""
    by_package: dict[str, list[Icon]] = {}
    for icon in read_svg_icons(graph.tree):
        package = graph.resolver.package_of((graph.tree.root / icon.file).resolve().parent)
        by_package.setdefault(package.text("name") if package else "", []).append(icon)
    offered = {_plain(icon.name) for icon in coded}
    files = (icon for package, icons in by_package.items() for icon in _as_built(graph, package, icons))
    return (*coded, *(icon for icon in files if _plain(icon.name) not in offered))


def _as_built(graph: ModuleGraph, package: str, icons: list[Icon]) -> list[Icon]:
    """A checkout lacks the components that its build generates, but the library's imports show how they are named."""
    imported = set(_unresolved_imports(graph, package))
    if len(imported) < MIN_WITNESSES:
        return icons
    explained = {naming: len(imported.intersection(map(naming.of, icons))) for naming in _NAMINGS}
    naming = max(explained, key=explained.__getitem__)
    if explained[naming] < max(MIN_WITNESSES, MIN_WITNESSED_SHARE * len(imported)):
        return icons
    witnessed = {Path(icon.file).parent for icon in icons if naming.of(icon) in imported}
    built = (
        icon for icon in icons if (folder := Path(icon.file).parent) in witnessed or not _AGE.fullmatch(folder.name)
    )
    return [
        replace(icon, name=name, expression=f"<{name} />", import_line=f'import {{ {name} }} from "{package}";')
        for name, icon in {naming.of(icon): icon for icon in built}.items()
        if name.isidentifier()
    ]


def _unresolved_imports(graph: ModuleGraph, package: str) -> Iterator[str]:
    for module in graph.loaded():
        for local, link in module.imports.items():
            is_named = link.specifier == package and link.name[:1].isupper() and not link.type_only
            if is_named and graph.lookup(module, local) is None:
                yield link.name


def _plain(icon: str) -> tuple[str, ...]:
    return tuple(word for word in words(icon) if word not in ("icon", "svg"))

"""What manifests say of the packages around a library: its icons and tokens, and the libraries of an app."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.names import folded
from ds_parsers.react.manifests import Manifest, read_manifest
from ds_parsers.react.resolver import Resolver
from ds_parsers.tokens.stylesheets import shipped_theme_files
from ds_parsers.tree import SourceTree

_TOKENS = (r"css|styles", r"tokens|primitives", r"themes?")
"""Likeliest first: a library's stylesheet holds its tokens, and an app has to load it anyway."""
_FOR_OTHERS = re.compile(r"\b(?:native|vue|angular|svelte|solid|plugin|config|utils?|helpers?)\b")


@dataclass(frozen=True, slots=True)
class Related:
    name: str
    folder: Path
    files: tuple[Path, ...] = ()
    """The only ones to read, where the rest are other builds of the same thing."""


def installed_libraries(folder: Path) -> list[Related]:
    """The dependencies of the app in this folder that may hold React components."""
    resolver = Resolver(SourceTree(folder, exclude=["*"]))
    names = resolver.home.table("dependencies") if resolver.home else {}
    return [
        Related(name, package.folder)
        for name, package in _found(resolver, names, [folder])
        if "node_modules" in package.folder.parts and package.may_hold_components
    ]


def most_dependent(manifests: Sequence[Path]) -> Path:
    """The library that needs the most of the others."""
    tree = SourceTree(Path(os.path.commonpath([file.parent for file in manifests])), exclude=["*"])
    packages = {file: read_manifest(tree, file.parent) or Manifest(file.parent, {}) for file in manifests}
    names = {package.text("name") for package in packages.values()}
    return max(manifests, key=lambda file: (packages[file].is_library, len(names & packages[file].dependencies.keys())))


class Companions:
    """The packages of a library's makers that it, its workspace or the app in `app` has."""

    def __init__(self, root: Path, app: Path) -> None:
        root = root.resolve()
        resolver = Resolver(SourceTree(root, exclude=["*"]))
        home, user = resolver.home, resolver.package_of(app)
        own = home.text("name") if home else f"{root.name}/" if resolver.scoped_libraries else ""
        needed = [*(home.dependencies if home else ())]
        siblings = {} if "node_modules" in root.parts else resolver.workspace_packages
        names = dict.fromkeys([*needed, *(user.dependencies if user else ()), *siblings])
        kin = (name for name in names if _are_kin(own, name) or (name in needed and name in siblings))
        self._packages = [
            (name, package)
            for name, package in _found(resolver, kin, [root, app])
            if not (_FOR_OTHERS.search(_unscoped(name)) or root.is_relative_to(package.folder))
        ]

    def unbuilt(self) -> list[str]:
        """The stylesheet and token packages whose main file is missing, so that part of them cannot be read."""
        return [
            name
            for name, package in self._packages
            if re.search(rf"\b(?:{'|'.join(_TOKENS)})$", name)
            and (targets := package.subpaths.get("."))
            and not any((package.folder / target).exists() for target in targets if ".d." not in target)
        ]

    def icons(self) -> list[Related]:
        """Components come before bare SVG files."""
        named = [(name, package) for name, package in self._packages if package.is_icon_set]
        named.sort(key=lambda each: "react" not in each[1].dependencies)
        return [Related(name, package.folder) for name, package in named]

    def tokens(self) -> Iterator[Related]:
        for pattern in _TOKENS:
            for name, package in self._packages:
                if re.search(rf"\b(?:{pattern})$", name):
                    tree = SourceTree(package.folder, exclude=["*"])
                    yield Related(name, package.folder, tuple(shipped_theme_files(tree)))


def _found(resolver: Resolver, names: Iterable[str], starts: list[Path]) -> Iterator[tuple[str, Manifest]]:
    for name in names:
        packages = (package for start in starts for package in resolver.packages_named(name, start, None))
        if package := next((each for each in packages if not each.text("name").startswith("@types/")), None):
            yield name, package


def _are_kin(library: str, other: str) -> bool:
    """`@acme/ui` and `acme-ui` are kin of `@acme/icons`, as `acme` is of `acme-icons` and `@acme-design/icons`."""
    ours, theirs = _maker(library), _maker(other)
    return bool(ours) and ours != "react" and (ours == theirs or ("/" not in library and theirs.startswith(ours)))


def _maker(name: str) -> str:
    return folded(name.partition("/" if name.startswith("@") else "-")[0])


def _unscoped(name: str) -> str:
    return name.rpartition("/")[2]

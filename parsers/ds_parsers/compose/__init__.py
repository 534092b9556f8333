"""Jetpack Compose and Compose Multiplatform."""

import re
from dataclasses import replace

from ds_parsers.compose.code_connect import read_connections
from ds_parsers.compose.components import find_components
from ds_parsers.compose.detect import library_root
from ds_parsers.compose.icons import find_icons
from ds_parsers.compose.namespaces import read_namespaces, shared_package
from ds_parsers.compose.package import describe_package
from ds_parsers.compose.project import load
from ds_parsers.compose.theme import theme_composables
from ds_parsers.compose.tokens import find_tokens
from ds_parsers.compose.usage import read_usage
from ds_parsers.model import Library
from ds_parsers.tree import SourceTree

__all__ = ["library_root", "parse", "read_connections", "read_usage"]


def parse(tree: SourceTree, import_from: str | None) -> Library:
    project = load(tree)
    themes = theme_composables(project)
    components = tuple(find_components(project))
    library = Library(
        package=describe_package(project, themes, components),
        components=components,
        tokens=tuple(find_tokens(project, themes)),
        icons=tuple(find_icons(project)),
        namespaces=tuple(read_namespaces(project, components)),
    )
    return _relocated(library, import_from) if import_from else library


def _relocated(library: Library, package: str) -> Library:
    """The library with `package` in place of the package that its components share."""
    shared = shared_package(library.components)
    if not shared:
        return library

    def moved(text: str) -> str:
        return text.replace(f"import {shared}.", f"import {package}.")

    def rekeyed(key: str) -> str:
        return re.sub(rf"^{re.escape(shared)}(?=[.#]|$)", lambda _: package, key)

    return Library(
        package=replace(library.package, setup=tuple(map(moved, library.package.setup))),
        components=tuple(
            replace(item, import_line=moved(item.import_line), module=package + item.module.removeprefix(shared))
            for item in library.components
        ),
        tokens=tuple(replace(item, import_line=moved(item.import_line)) for item in library.tokens),
        icons=tuple(replace(item, import_line=moved(item.import_line)) for item in library.icons),
        namespaces=tuple(
            replace(item, key=rekeyed(item.key), members={rekeyed(k): rekeyed(v) for k, v in item.members.items()})
            for item in library.namespaces
        ),
    )

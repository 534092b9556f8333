"""Chooses the stylesheets that hold a library's tokens."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ds_parsers.model import DEFAULT_MODE, Package, Token
from ds_parsers.tokens.css import Sheet, custom_property_tokens
from ds_parsers.tokens.css_scope import Reach, scopes_of
from ds_parsers.tokens.css_syntax import parse_stylesheet
from ds_parsers.tokens.npm_styles import NpmPackage, package_around
from ds_parsers.tokens.paths import belongs_to_component, is_sample, mode_by_path, speaks_of_tokens
from ds_parsers.tokens.scss import interpolate, sass_tokens
from ds_parsers.tree import SourceTree

_SUFFIXES = (".css", ".scss", ".pcss")
_MAY_DECLARE = re.compile(r":root|:host|html|body|theme|dark|light|mode|scheme|tokens|\$")
_SETUP_IMPORT = re.compile(r"""import ["'][^"']+\.css["'];?""")


def read_stylesheet_tokens(tree: SourceTree, package: Package) -> list[Token]:
    npm = package_around(tree)
    shipped = npm.stylesheets() if npm else []
    configured = [path for path in tree.token_files if path.suffix.lower() in _SUFFIXES]
    own = [path for path in tree.files if path.name.lower().endswith(_SUFFIXES) and not is_sample(tree.relative(path))]
    rank = {path: index for index, path in enumerate(shipped)}
    own.sort(key=lambda path: (rank.get(path, len(rank)), len(path.suffixes), not speaks_of_tokens(path.name)))
    sheets, sass_files = _read(tree, dict.fromkeys([*configured, *own]), configured)

    @cache
    def import_of(path: Path) -> str:
        return _import_line(path, npm, package)

    @cache
    def use_of(path: Path) -> str:
        specifier = npm.specifier(path) if npm else None
        return '@use "{}" as *;'.format(re.sub(r"/_?([^/]+)\.scss$", r"/\1", specifier)) if specifier else ""

    variables, values = sass_tokens(tree, sheets, sass_files.__contains__, use_of)
    sheets = [interpolate(tree, sheet, values) for sheet in sheets]
    if not any(map(_declares_theme, sheets)):
        sheets = _shipped_theme(tree, [path for path in shipped if path not in own and not tree.excludes(path)])
    return [*custom_property_tokens(tree, sheets, import_of), *variables]


def _read(tree: SourceTree, paths: Iterable[Path], configured: list[Path]) -> tuple[list[Sheet], set[Path]]:
    """The sheets, and those of them whose Sass variables are the library's rather than one component's."""
    sheets, sass_files = [], set()
    for path in paths:
        text = tree.read(path)
        if not text or not _MAY_DECLARE.search(text):
            continue
        file = tree.relative(path)
        stylesheet = parse_stylesheet(text)
        declarations = stylesheet.declarations
        if path not in configured and belongs_to_component(file):
            declarations = tuple(each for each in declarations if any(":root" in rule for rule in each.within))
        elif path in configured or speaks_of_tokens(file) or not stylesheet.has_rules:
            sass_files.add(path)
        sheets.append(Sheet(path, declarations, mode_by_path(file)))
    return sheets, sass_files


def _declares_theme(sheet: Sheet) -> bool:
    return any(
        scope.reach is Reach.THEME
        for declaration in sheet.declarations
        if declaration.name.startswith("--")
        for scope in scopes_of(declaration.within)
    )


def _shipped_theme(tree: SourceTree, paths: list[Path]) -> list[Sheet]:
    """The first stylesheet with a theme, and those that add to it. The rest are other builds of the same one."""
    sheets: list[Sheet] = []
    for path in paths:
        adds = len(path.suffixes) == 1 and (speaks_of_tokens(path.name) or mode_by_path(path.name) != DEFAULT_MODE)
        if not sheets or adds:
            sheets += [interpolate(tree, each, {}) for each in _read(tree, [path], [path])[0] if _declares_theme(each)]
    return sheets


def _import_line(path: Path, npm: NpmPackage | None, package: Package) -> str:
    """The file's own import where an app can load it as it is, or else the one that the library's set-up gives."""
    specifier = npm.specifier(path) if npm and path.suffix == ".css" else None
    is_source = npm is not None and npm.exports is None and path.is_relative_to(npm.folder / "src")
    documented = _SETUP_IMPORT.search("\n".join(package.setup))
    if specifier and not (is_source and documented):
        return f'import "{specifier}";'
    return documented[0] if documented else ""

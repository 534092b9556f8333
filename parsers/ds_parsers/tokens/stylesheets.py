"""Chooses the stylesheets that hold a library's tokens."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ds_parsers.model import DEFAULT_MODE, Package, Token
from ds_parsers.tokens.css import Sheet, custom_property_tokens
from ds_parsers.tokens.css_scope import Reach, root_classes, scopes_of
from ds_parsers.tokens.css_syntax import Declaration, parse_stylesheet
from ds_parsers.tokens.npm_styles import NpmPackage, package_around, package_of
from ds_parsers.tokens.paths import belongs_to_component, is_sample, mode_by_path, speaks_of_tokens
from ds_parsers.tokens.scss import interpolate, sass_tokens
from ds_parsers.tree import SourceTree

_SUFFIXES = (".css", ".scss", ".pcss")
_MAY_DECLARE = re.compile(r":root|:host|html|body|theme|dark|light|mode|scheme|density|tokens|\$")
_SETUP_IMPORT = re.compile(r"""import ["'][^"']+\.css["'];?""")


def read_stylesheet_tokens(tree: SourceTree, package: Package) -> list[Token]:
    npm = package_around(tree)
    shipped = npm.stylesheets() if npm else []
    configured = [path for path in tree.token_files if path.suffix.lower() in _SUFFIXES]
    own = [path for path in tree.files if path.name.lower().endswith(_SUFFIXES) and not is_sample(tree.relative(path))]
    rank = {path: index for index, path in enumerate(shipped)}
    own.sort(key=lambda path: (rank.get(path, len(rank)), len(path.suffixes), not speaks_of_tokens(path.name)))
    sheets, sass_files = _read(tree, dict.fromkeys([*configured, *own]), configured)

    variables, values = sass_tokens(tree, sheets, sass_files.__contains__, cache(partial(_use_line, tree)))
    sheets = [interpolate(sheet, values) for sheet in sheets]
    unnamed = [sheet for sheet in sheets if any("#{" in each.name for each in _theme_of(sheet))]
    built: list[Sheet] = []
    if unnamed or not _is_whole(sheets):
        built = _shipped_theme(tree, [path for path in shipped if path not in own and not tree.excludes(path)])
    for sheet in () if built else unnamed:
        tree.skip(sheet.path, "builds the names of custom properties in Sass; list the compiled CSS in `tokens`")
    import_of = cache(partial(_import_line, tree, npm, package, built[0].path if built else next(iter(shipped), None)))
    return [*custom_property_tokens(tree, [*sheets, *built], import_of), *variables]


def shipped_theme_files(tree: SourceTree) -> list[Path]:
    """The stylesheets that give an app the tokens of the package at the root."""
    npm = package_around(tree)
    return [sheet.path for sheet in _shipped_theme(tree, npm.stylesheets() if npm else [])]


def _read(tree: SourceTree, paths: Iterable[Path], configured: list[Path]) -> tuple[list[Sheet], set[Path]]:
    """The sheets, and those of them whose Sass variables are the library's rather than one component's."""
    sheets, sass_files = [], set()
    for path in paths:
        text = tree.read(path)
        if not text or not _MAY_DECLARE.search(text):
            continue
        file = tree.relative(path)
        stylesheet = parse_stylesheet(text)
        declarations = _rooted(stylesheet.declarations)
        if path not in configured and belongs_to_component(file):
            declarations = tuple(each for each in declarations if any(":root" in rule for rule in each.within))
        elif path in configured or speaks_of_tokens(file) or not stylesheet.has_rules:
            sass_files.add(path)
        sheets.append(Sheet(path, declarations, mode_by_path(file)))
    return sheets, sass_files


def _rooted(declarations: tuple[Declaration, ...]) -> tuple[Declaration, ...]:
    """With `:root` in place of a class that stands for it."""
    roots = root_classes({rule for each in declarations for rule in each.within})
    if not roots:
        return declarations
    return tuple(
        replace(each, within=tuple(":root" if rule in roots else rule for rule in each.within)) for each in declarations
    )


def _theme_of(sheet: Sheet) -> list[Declaration]:
    return [
        declaration
        for declaration in sheet.declarations
        if declaration.name.startswith("--")
        and any(scope.reach is Reach.THEME for scope in scopes_of(declaration.within))
    ]


def _is_whole(sheets: list[Sheet]) -> bool:
    """Whether the sources hold a theme, and all that it refers to. A build may bring in more, from other packages."""
    theme = [declaration for sheet in sheets for declaration in _theme_of(sheet)]
    needed = {name for declaration in theme for name in re.findall(r"var\((--[\w-]+)\)", declaration.value)}
    return bool(theme) and needed <= {declaration.name for declaration in theme}


def _shipped_theme(tree: SourceTree, paths: list[Path]) -> list[Sheet]:
    """The first stylesheet with a theme, and those that add to it. The rest are other builds of the same one."""
    sheets: list[Sheet] = []
    for path in paths:
        adds = len(path.suffixes) == 1 and (speaks_of_tokens(path.name) or mode_by_path(path.name) != DEFAULT_MODE)
        if not sheets or adds:
            sheets += filter(_theme_of, _read(tree, [path], [path])[0])
    return sheets


def _use_line(tree: SourceTree, path: Path) -> str:
    npm = package_of(tree, path)
    specifier = npm.specifier(path) if npm else None
    return '@use "{}" as *;'.format(re.sub(r"/_?([^/]+)\.scss$", r"/\1", specifier)) if specifier else ""


def _import_line(tree: SourceTree, npm: NpmPackage | None, package: Package, entry: Path | None, path: Path) -> str:
    """A source file reaches an app through the library's main stylesheet, if it has one."""
    owner = package_of(tree, path)
    specifier = owner.specifier(path) if owner and path.suffix == ".css" else None
    if npm and (not specifier or (owner and specifier.startswith(f"{owner.name}/src/"))):
        if documented := _SETUP_IMPORT.search("\n".join(package.setup)):
            return documented[0]
        specifier = (entry and path.is_relative_to(npm.folder) and npm.specifier(entry)) or specifier
    return f'import "{specifier}";' if specifier else ""

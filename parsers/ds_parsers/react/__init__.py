"""React: components read from TypeScript, JavaScript and declaration files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ds_parsers.model import Library, Package, Token
from ds_parsers.react.code_connect import read_connections
from ds_parsers.react.detect import library_root
from ds_parsers.react.exports import Export, public_exports
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.library import read_library
from ds_parsers.react.named_packages import named_entry_points, named_exports
from ds_parsers.react.resolver import split_specifier
from ds_parsers.react.stories import add_story_examples
from ds_parsers.react.svg_files import with_svg_icons
from ds_parsers.react.theme import read_theme_tokens
from ds_parsers.react.usage import read_usage
from ds_parsers.tokens import read_stylesheet_tokens
from ds_parsers.tokens.variable_names import variable_names
from ds_parsers.tree import SourceTree

__all__ = ["library_root", "parse", "read_connections", "read_usage"]


def parse(tree: SourceTree, import_from: str | None) -> Library:
    graph = ModuleGraph(tree)
    library = read_library(graph, import_from)
    theme = read_theme_tokens(graph, _theme_exports(graph, import_from))
    variables = read_stylesheet_tokens(tree, library.package)
    return replace(
        library,
        package=_with_stylesheet(library.package, variables),
        components=add_story_examples(tree, library.components),
        tokens=(*variables, *theme),
        icons=with_svg_icons(graph, library.icons),
        namespaces=(*library.namespaces, *variable_names(tree, variables, (m.syntax.source for m in graph.loaded()))),
    )


def _theme_exports(graph: ModuleGraph, import_from: str | None) -> list[Export]:
    """The library's own, then those of other packages that the config names as tokens."""
    own = public_exports(graph, import_from)
    offered = {export.symbol for export in own}
    files = [path for path in graph.tree.token_files if not path.is_relative_to(graph.tree.root)]
    others = named_exports(graph, list(named_entry_points(graph, files)), files)
    return [*own, *(export for export in others if export.symbol not in offered)]


def _with_stylesheet(package: Package, variables: Sequence[Token]) -> Package:
    """Components draw on the theme's variables, so the stylesheet that declares most of them has to be loaded."""
    imports = Counter(token.import_line for token in variables if token.import_line.startswith('import "'))
    if not imports:
        return package
    [(line, _)] = imports.most_common(1)
    owner = split_specifier(line.split('"')[1])[0]
    if any(f'`import "{owner}' in step for step in package.setup):
        return package
    return replace(package, setup=(f"Import the stylesheet once: `{line}`", *package.setup))

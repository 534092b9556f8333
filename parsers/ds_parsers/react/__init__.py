"""React: components read from TypeScript, JavaScript and declaration files."""

from dataclasses import replace

from ds_parsers.model import Library
from ds_parsers.react.detect import library_root
from ds_parsers.react.exports import public_exports
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.library import read_library
from ds_parsers.react.stories import add_story_examples
from ds_parsers.react.theme import read_theme_tokens
from ds_parsers.svg_icons import read_svg_icons
from ds_parsers.tokens import read_stylesheet_tokens
from ds_parsers.tree import SourceTree

__all__ = ["library_root", "parse"]


def parse(tree: SourceTree, import_from: str | None) -> Library:
    graph = ModuleGraph(tree)
    library = read_library(graph, import_from)
    theme = read_theme_tokens(graph, public_exports(graph, import_from))
    return replace(
        library,
        components=add_story_examples(tree, library.components),
        tokens=(*read_stylesheet_tokens(tree, library.package), *theme),
        icons=library.icons or tuple(read_svg_icons(tree)),
    )

"""React: components read from TypeScript, JavaScript and declaration files."""

from ds_parsers.model import Library
from ds_parsers.react.detect import library_root
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.library import read_library
from ds_parsers.tree import SourceTree

__all__ = ["library_root", "parse"]


def parse(tree: SourceTree, import_from: str | None) -> Library:
    return read_library(ModuleGraph(tree), import_from)

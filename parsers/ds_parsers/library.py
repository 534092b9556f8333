"""Reads a whole design system: its platform's code, then its token files, its docs and its Code Connect files."""

from collections import Counter
from dataclasses import replace

from ds_parsers import tokens
from ds_parsers.bases import set_bases_apart
from ds_parsers.code_connect.reading import read_connections
from ds_parsers.docs import read_docs
from ds_parsers.drawings import read_drawings
from ds_parsers.model import Library
from ds_parsers.platforms import PLATFORMS, Platform
from ds_parsers.structure import relate
from ds_parsers.tree import SourceTree


def likely_platforms(tree: SourceTree) -> list[Platform]:
    """The platforms that have source files here, most files first."""
    suffixes = Counter(path.suffix.lower() for path in tree.files)
    counts = {name: sum(suffixes[suffix] for suffix in platform.suffixes) for name, platform in PLATFORMS.items()}
    return [PLATFORMS[name] for name in sorted(counts, key=lambda name: -counts[name]) if counts[name]]


def read_library(tree: SourceTree, platform: Platform, import_from: str | None = None) -> Library:
    library = platform.parser.parse(tree, import_from)
    components, sections = read_docs(tree, relate(library.components), platform)
    merged = tokens.merge(library.tokens, tokens.read_token_files(tree))
    library = replace(library, components=components, sections=sections, tokens=tuple(merged))
    library = replace(library, drawings=read_drawings(tree, library))
    return set_bases_apart(replace(library, connections=read_connections(tree, platform)))

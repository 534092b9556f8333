"""Reads all of a project's Code Connect files."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ds_parsers.code_connect.files import candidates, is_connect_file
from ds_parsers.model import Connection
from ds_parsers.platforms import Platform
from ds_parsers.tree import SourceTree

_BATCH = ".figma.batch.json"
_TEMPLATES = (".figma.ts", ".figma.js", ".figma.template.ts", ".figma.template.js")


def read_connections(tree: SourceTree, platform: Platform) -> tuple[Connection, ...]:
    found = []
    for candidate in candidates(tree):
        # As in Figma's tool, the longest goes first, since one may begin with another.
        substitutions = sorted(candidate.substitutions.items(), key=lambda pair: -len(pair[0]))
        for connection in _read_file(tree, platform, candidate.path):
            url = connection.url
            for placeholder, replacement in substitutions:
                url = url.replace(placeholder, replacement, 1)
            title = connection.title or (connection.url if "node" not in connection.url.lower() else "")
            found.append(replace(connection, url=url, title=title, file=tree.relative(candidate.path)))
    return tuple(connection for connection in found if connection.component)


def _read_file(tree: SourceTree, platform: Platform, path: Path) -> Iterable[Connection]:
    name = path.name.lower()
    text = tree.read(path) if name.endswith((_BATCH, *_TEMPLATES, *platform.suffixes)) else None
    if text is None:
        return ()
    if is_connect_file(path) and name.endswith((_BATCH, *_TEMPLATES)):
        from ds_parsers.code_connect import templates  # Loads the TypeScript grammar, whatever the platform.

        if name.endswith(_BATCH):
            return templates.read_batch(tree, path, text)
        if templates.directives(text):
            return templates.read_template(tree, path, text)
    return platform.parser.read_connections(tree, path, text) if name.endswith(platform.suffixes) else ()

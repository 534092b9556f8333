import json

import pytest

from ds_parsers.react import parse
from ds_parsers.tree import SourceTree

MANIFEST = {"name": "@acme/ui", "version": "1.2.0", "main": "dist/index.js", "peerDependencies": {"react": "*"}}


class Parsed(dict):
    """Components by name, with the rest of the result."""

    def __init__(self, tree, import_from):
        self.library = parse(tree, import_from)
        self.skipped = {(item.file, item.reason) for item in tree.skipped}
        super().__init__({component.name: component for component in reversed(self.library.components)})

    def signature(self, name):
        return self[name].signatures[0]

    def props(self, name):
        return {param.name: param for param in self.signature(name).params}


@pytest.fixture
def project(write):
    """Parse these files, of which a dict is written as JSON."""

    def parse_files(files, root=".", import_from=None, **options):
        folder = write({name: json.dumps(text) if isinstance(text, dict) else text for name, text in files.items()})
        return Parsed(SourceTree(folder / root, **options), import_from)

    return parse_files


@pytest.fixture
def ui(project):
    """Parse a package from the text of its entry point and any other files."""

    def parse_package(index, files=None, name="index.tsx"):
        return project({"package.json": MANIFEST, f"src/{name}": index, **(files or {})})

    return parse_package

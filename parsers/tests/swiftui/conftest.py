from textwrap import dedent

import pytest

from ds_parsers.swiftui import parse
from ds_parsers.tree import SourceTree

PACKAGE = """
let package = Package(
    name: "Acme",
    products: [.library(name: "Acme", targets: ["Acme"])],
    targets: [.target(name: "Acme")]
)
"""


class Parsed:
    def __init__(self, tree, import_from):
        self.library = parse(tree, import_from)
        self.skipped = [(each.file, each.reason) for each in tree.skipped]
        self.components = {each.name: each for each in self.library.components}
        self.tokens = {each.expression: each for each in self.library.tokens}
        self.values = {each.expression: each.values.get("default", each.values) for each in self.library.tokens}
        self.icons = [each.expression for each in self.library.icons]

    def params(self, name):
        return {param.name: param for param in self.components[name].signatures[0].params}

    def labels(self, name):
        return [[param.name for param in each.params] for each in self.components[name].signatures]


@pytest.fixture
def project(write):
    """Parse any files, from a root below them."""

    def parse_files(files, root=".", import_from=None, **options):
        return Parsed(SourceTree(write(files) / root, **options), import_from)

    return parse_files


@pytest.fixture
def library(project):
    """Parse sources as the files of the package Acme."""

    def parse_sources(*sources, files=None):
        swift = {f"Sources/Acme/File{index}.swift": dedent(source) for index, source in enumerate(sources)}
        return project({"Package.swift": PACKAGE, **swift, **(files or {})})

    return parse_sources

import pytest

from ds_parsers.library import read_library
from ds_parsers.platforms import PLATFORMS
from ds_parsers.tree import SourceTree


@pytest.fixture
def read(write):
    """The library in `folder` of a repository with these files, and the files that were skipped."""

    def read_files(files, platform="react", folder="."):
        tree = SourceTree(write(files | {".git/HEAD": ""}) / folder)
        library = read_library(tree, PLATFORMS[platform])
        return library, {skipped.file: skipped.reason for skipped in tree.skipped}

    return read_files

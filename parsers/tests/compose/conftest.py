import pytest

from ds_parsers import compose
from ds_parsers.tree import SourceTree


class Parsed:
    def __init__(self, tree, import_from):
        self.library = compose.parse(tree, import_from)
        self.components = {component.name: component for component in self.library.components}
        self.tokens = {token.expression: token for token in self.library.tokens}
        self.values = {expression: token.values for expression, token in self.tokens.items()}
        self.icons = {icon.expression: icon for icon in self.library.icons}
        self.skipped = [skipped.reason for skipped in tree.skipped]

    def params(self, name, overload=0):
        return {param.name: param for param in self.components[name].signatures[overload].params}

    def examples(self, name):
        return [example.code for example in self.components[name].examples]


@pytest.fixture
def parse(write):
    """Parse one Kotlin source, or {path: text} from the folder `root`."""

    def parse_files(files, root=".", import_from=None, **paths):
        folder = write({"Ui.kt": files} if isinstance(files, str) else files)
        options = {name: [folder / path for path in listed] for name, listed in paths.items()}
        return Parsed(SourceTree(folder / root, **options), import_from)

    return parse_files

"""The names that Objective-C headers give to Swift."""

import re
from collections.abc import Iterator

from ds_parsers.swiftui.project import Project
from ds_parsers.tree import SourceTree

_DECLARED = re.compile(
    r"@(?:interface|protocol) +(\w++)(?! *[(;,])"
    r"|\bNS_(?:CLOSED_ENUM|ENUM|OPTIONS) *\(\w+, *(\w+)\)"
    r"|\bNS_SWIFT_NAME\(([A-Z]\w*)\)"
    r"|^typedef [^;\n]{1,200}?(\w+) +NS_\w*ENUM\b",
    re.MULTILINE,
)


def objective_c_names(tree: SourceTree, project: Project) -> Iterator[tuple[str, str]]:
    """Each type in a header, after its module. Their members are not read."""
    for module in project.libraries:
        for header in project.files_of(module, ".h"):
            yield from ((module, "".join(found)) for found in _DECLARED.findall(tree.read(header) or ""))

"""The names that Objective-C headers give to Swift."""

import re
from collections.abc import Iterator

from ds_parsers.swiftui.project import Project
from ds_parsers.tree import SourceTree

_DECLARED = re.compile(
    r"@(?:interface|protocol)\s++(\w++)(?!\s*+[(;,])"
    r"|\bNS_(?:CLOSED_ENUM|ENUM|OPTIONS)\s*+\([\w\s]{1,80}+,\s*+(\w++)\s*+\)"
    r"|\bNS_SWIFT_NAME\(([A-Z]\w*)\)"
    r"|^typedef\s[^;\n]{1,200}?\b(\w++)\s++NS_\w*ENUM\b",
    re.MULTILINE,
)


def objective_c_names(tree: SourceTree, project: Project) -> Iterator[tuple[str, str]]:
    """Each type in a header, after its library's module or else "". Their members are not read."""
    modules = {path: "" for path in tree.files if path.suffix == ".h"}
    modules |= {path: module for module in project.libraries for path in project.files_of(module, ".h")}
    for header, module in modules.items():
        yield from ((module, "".join(found)) for found in _DECLARED.findall(tree.read(header) or ""))

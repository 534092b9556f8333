"""Whether a package.json belongs to React UI code, and where that code is."""

import re
from itertools import islice
from pathlib import Path

from ds_parsers.react.entry_points import is_product_code
from ds_parsers.react.manifests import read_manifest
from ds_parsers.tree import SourceTree

MAX_SAMPLED_FILES = 200
"""Files read to see whether a folder holds components."""

_APP_FOLDERS = ("src/components/ui", "components/ui", "src/components", "components", "app/components", "src/ui", "ui")
_LIBRARY_FOLDERS = ("src", "source", "lib", ".")
_COMPONENT = re.compile(r"</\w[\w.]*>|/>|JSX\.Element|ExoticComponent<|\bFC<|styled[.(]|createElement\(")
_GATHERING = re.compile(r"""^export (?:\*|\{[^}]*\}) from ["'][@\w]""", re.MULTILINE)


def library_root(manifest: Path) -> Path | None:
    """A library's source folder, or an app's components folder."""
    tree = SourceTree(manifest.parent)
    package = read_manifest(tree, tree.root)
    if package is None or "react" not in package.dependencies:
        return None
    nested = [path.parent for path in tree.files if path.name == "package.json" and path.parent != tree.root]
    files = [path for path in tree.files if is_product_code(tree.relative(path))]
    if package.is_workspace:
        files = [path for path in files if not any(map(path.is_relative_to, nested))]
    for name in _LIBRARY_FOLDERS if package.is_library else (*_APP_FOLDERS, "src"):
        inside = sorted((path for path in files if path.is_relative_to(tree.root / name)), key=_jsx_first)
        texts = (tree.read(path) or "" for path in islice(inside, MAX_SAMPLED_FILES))
        if any(_COMPONENT.search(text) or (package.is_library and _GATHERING.search(text)) for text in texts):
            return manifest.parent / name
    return None


def _jsx_first(path: Path) -> bool:
    return not path.name.endswith("x")

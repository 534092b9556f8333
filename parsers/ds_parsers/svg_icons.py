"""Icons that a library keeps as SVG files."""

import re
from collections import Counter
from pathlib import Path

from ds_parsers.model import Icon
from ds_parsers.names import words
from ds_parsers.tokens.npm_styles import package_around
from ds_parsers.tokens.paths import is_sample
from ds_parsers.tree import SourceTree

_ICON_FOLDER_WORDS = frozenset({"icon", "icons", "glyphs"})


def read_svg_icons(tree: SourceTree) -> list[Icon]:
    """An icon of an npm package is an import of its file. Any other is only its path, as no code names it."""
    paths = svg_icon_files(tree)
    package = package_around(tree) if paths else None
    stems = Counter(path.stem for path in paths)
    icons: dict[str, Icon] = {}
    for path in paths:
        file = tree.relative(path)
        if not path.is_file():
            tree.skip(path, "is not a file")
            continue
        # Sets keep each style or size in a folder of its own, under the same file names.
        name = path.stem if stems[path.stem] == 1 else f"{path.parent.name}/{path.stem}"
        specifier = package.specifier(path) if package else None
        variable = _variable(name)
        icon = Icon(name, f'<img src={{{variable}}} alt="" />', f'import {variable} from "{specifier}";', file=file)
        icons.setdefault(name, icon if specifier else Icon(name, file, file=file))
    return list(icons.values())


def svg_icon_files(tree: SourceTree) -> list[Path]:
    configured = [path for path in tree.icon_files if path.suffix.lower() == ".svg"]
    own = [path for path in tree.files if path.name.lower().endswith(".svg") and _in_icon_folder(tree, path)]
    return list(dict.fromkeys([*configured, *own]))


def _in_icon_folder(tree: SourceTree, path: Path) -> bool:
    file = tree.relative(path)
    folders = file.rpartition("/")[0]
    said = (*words(tree.root.name)[-1:], *words(folders))
    return not is_sample(file) and ".xcassets" not in folders and not _ICON_FOLDER_WORDS.isdisjoint(said)


def _variable(name: str) -> str:
    first, *rest = (*(word for word in words(name) if word != "icon"), "icon")
    return re.sub(r"^(?=\d)", "_", first + "".join(map(str.capitalize, rest)))

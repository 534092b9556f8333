"""Finds each icon's picture, so that an index can show it where the sources are not at hand."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from ds_parsers.drawings import svg
from ds_parsers.drawings.vector import from_vector
from ds_parsers.model import Drawing, Icon, Library
from ds_parsers.names import folded, words
from ds_parsers.svg_icons import svg_icon_files
from ds_parsers.tree import SourceTree

_SCRIPT = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_BUILT_SUFFIXES = (".js", ".mjs", ".cjs")
_DECLARING = re.compile(
    r"\b(?P<start>va[lr]|let|case|object|func?)\b"
    r"|\bdrawable\.(?P<drawable>\w+)"
    r'|"(?:[\w -]+/)*(?P<asset>[\w .-]+)"'
    r"|\b(?P<name>\w+)(?=\s*[:=(]|\s+(?:get|by)\b)"
)


def typed(icon: Icon) -> str:
    """What a drawing is filed under. The import counts, as a set's outline and solid icons have the same names."""
    return "\n\n".join(filter(None, (icon.import_line, icon.expression)))


def read_drawings(tree: SourceTree, library: Library) -> tuple[Drawing, ...]:
    by_file = defaultdict(list)
    for icon in library.icons:
        by_file[icon.file].append(icon)
    finder = _Finder(tree, library)
    drawings = []
    for file, icons in by_file.items():
        for icon, picture in zip(icons, finder.pictures(tree.root / file, icons), strict=True):
            root = None if picture is None else svg.inert(picture)
            if root is not None and len(text := svg.as_text(root)) <= svg.MAX_CHARACTERS:
                drawings.append(Drawing(typed(icon), text, svg.is_colored(root)))
    return tuple(drawings)


class _Finder:
    def __init__(self, tree: SourceTree, library: Library) -> None:
        self._tree = tree
        self._library = library
        self._drawables: dict[Path, dict[str, Path]] = {}

    def pictures(self, path: Path, icons: Sequence[Icon]) -> Iterator[Element | None]:
        """One for each of a file's icons."""
        if path.suffix.lower() in (".svg", ".xml"):
            return (self._picture(path) for _ in icons)
        if path.parent.suffix == ".imageset":
            return (self._picture(min(path.parent.glob("*.svg"), default=None)) for _ in icons)
        if _SCRIPT.search(path.name):
            return self._in_script(path, icons)
        return self._named_by_code(path, icons)

    def _in_script(self, path: Path, icons: Sequence[Icon]) -> Iterator[Element | None]:
        from ds_parsers.drawings.jsx import Script  # brings the TypeScript grammar

        if ".d." in path.name:
            twins = (path.with_name(_SCRIPT.sub(suffix, path.name)) for suffix in _BUILT_SUFFIXES)
            path = next(filter(Path.is_file, twins), path)
        script = Script("" if ".d." in path.name else self._read(path), path.name)
        for icon in icons:
            inline = script.drawing(icon.name, len(icons) == 1, self._frames)
            yield self._picture(self._file_like(icon.name)) if inline is None else inline

    def _file_like(self, name: str) -> Path | None:
        """The trash.svg that `TrashIcon` was made from. Only among icons, as another may be a logo or a diagram."""
        parts = words(name)
        bare = parts[:-1] if parts[-1:] == ("icon",) else parts[1:] if parts[:1] in (("icon",), ("svg",)) else parts
        return self._icon_files.get("".join(bare)) or self._files.get(folded(name))

    def _named_by_code(self, path: Path, icons: Sequence[Icon]) -> Iterator[Element | None]:
        """A declaration names its drawable or its image set, or else is named like one."""
        names = {icon.name for icon in icons}
        named: dict[str, Path | None] = {}
        current = None
        for match in _DECLARING.finditer(self._read(path)):
            if match["start"] or match["name"] in names:
                current = match["name"]
            elif current and not match["name"]:
                files = self._drawables_near(path) if match["drawable"] else self._files
                named.setdefault(current, files.get(folded(match["drawable"] or match["asset"])))
        for icon in icons:
            yield self._picture(named.get(icon.name) or self._files.get(folded(icon.name)))

    @cached_property
    def _frames(self) -> dict[str, dict[str, str]]:
        from ds_parsers.drawings.jsx import frame_in

        return {each.name: frame_in(each.source) for each in self._library.components if "viewBox" in each.source}

    @cached_property
    def _files(self) -> dict[str, Path]:
        return _by_name(path for path in (*self._tree.files, *self._tree.icon_files) if path.suffix.lower() == ".svg")

    @cached_property
    def _icon_files(self) -> dict[str, Path]:
        return _by_name(svg_icon_files(self._tree))

    def _drawables_near(self, code: Path) -> dict[str, Path]:
        sources = next((folder for folder in code.parents if folder.name == "src"), self._tree.root)
        if sources not in self._drawables:
            # The plain folder sorts before those with a qualifier, such as drawable-night, and so is kept.
            paths = sorted(sources.glob("*/*/drawable*/*.xml"), reverse=True)
            self._drawables[sources] = {folded(path.stem): path for path in paths}
        return self._drawables[sources]

    def _picture(self, path: Path | None) -> Element | None:
        root = svg.parse_xml(self._read(path)) if path else None
        return from_vector(root) if root is not None and root.tag == "vector" else root

    def _read(self, path: Path) -> str:
        return (self._tree.read(path) or "") if path.is_file() else ""


def _by_name(files: Iterable[Path]) -> dict[str, Path]:
    """By the name of their image set, or their own. A name that two have means neither."""
    found: dict[str, dict[Path, Path]] = defaultdict(dict)
    for path in files:
        holder = path.parent if path.parent.suffix == ".imageset" else path
        found[folded(holder.stem)].setdefault(holder, path)
    return {name: next(iter(paths.values())) for name, paths in found.items() if len(paths) == 1}

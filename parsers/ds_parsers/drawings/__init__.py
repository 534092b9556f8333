"""Finds each icon's picture, so that an index can show it where the sources are not at hand."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from ds_parsers.drawings import svg, xcode
from ds_parsers.drawings.native import resources_in
from ds_parsers.drawings.vector import from_vector
from ds_parsers.model import Drawing, Icon, Library
from ds_parsers.names import folded, words
from ds_parsers.svg_icons import svg_icon_files
from ds_parsers.tree import SourceTree

_SCRIPT = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_BUILT_SUFFIXES = (".js", ".mjs", ".cjs")
_BUILD_FOLDERS = ("esm", "es", "cjs", "js", "lib", "dist", "build", "types", "typings", "dts")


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
        if path.suffix.lower() in (".svg", ".xml") or path.parent.suffix in xcode.SETS:
            return (self._picture(path) for _ in icons)
        if _SCRIPT.search(path.name):
            return self._in_script(path, icons)
        return self._named_by_code(path, icons)

    def _in_script(self, path: Path, icons: Sequence[Icon]) -> Iterator[Element | None]:
        from ds_parsers.drawings.jsx import Script  # brings the TypeScript grammar

        code = next(filter(Path.is_file, _built_twins(path)), None) if ".d." in path.name else path
        script = Script(self._read(code) if code else "", (code or path).name)
        for icon in icons:
            inline = script.drawing(icon.name, len(icons) == 1, self._frames)
            yield self._picture(self._file_like(icon.name)) if inline is None else inline

    def _file_like(self, name: str) -> Path | None:
        """The trash.svg that `TrashIcon` was made from. Only among icons, as another may be a logo or a diagram."""
        parts = words(name)
        bare = parts[:-1] if parts[-1:] == ("icon",) else parts[1:] if parts[:1] in (("icon",), ("svg",)) else parts
        return self._icon_files.get("".join(bare)) or self._files.get(folded(name))

    def _named_by_code(self, path: Path, icons: Sequence[Icon]) -> Iterator[Element | None]:
        """A declaration names its drawable or its asset, or else is named like one."""
        resources = resources_in(self._read(path), [icon.name for icon in icons])
        for icon in icons:
            name, is_drawable = resources.get(icon.name, (icon.name, False))
            files = self._drawables_near(path) if is_drawable else self._files
            yield self._picture(files.get(folded(name)) or self._files.get(folded(icon.name)))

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
        if path and path.parent.suffix in xcode.SETS:
            path = xcode.usual_file(path.parent, self._read)
        if path is None or (root := svg.parse_xml(self._read(path))) is None:
            return None
        if path.parent.suffix == ".symbolset":
            return xcode.from_symbol(root)
        return from_vector(root) if root.tag == "vector" else root

    def _read(self, path: Path) -> str:
        return (self._tree.read(path) or "") if path.is_file() else ""


def _built_twins(declarations: Path) -> Iterator[Path]:
    """Where a `.d.ts` file's code may be: beside it, or at the same place in another build of its package."""
    names = [_SCRIPT.sub(suffix, declarations.name) for suffix in _BUILT_SUFFIXES]
    yield from map(declarations.with_name, names)
    package = next((folder for folder in declarations.parents if (folder / "package.json").is_file()), None)
    inside = declarations.parent.relative_to(package).parts if package else ()
    for depth, own in enumerate(inside):
        if own in _BUILD_FOLDERS:
            above = declarations.parents[len(inside) - depth]
            yield from (above.joinpath(build, *inside[depth + 1 :], name) for build in _BUILD_FOLDERS for name in names)


def _by_name(files: Iterable[Path]) -> dict[str, Path]:
    """By the name of their asset set, or their own. A name that two have means neither."""
    found: dict[str, dict[Path, Path]] = defaultdict(dict)
    for path in files:
        holder = path.parent if path.parent.suffix in xcode.SETS else path
        found[folded(holder.stem)].setdefault(holder, path)
    return {name: next(iter(paths.values())) for name, paths in found.items() if len(paths) == 1}

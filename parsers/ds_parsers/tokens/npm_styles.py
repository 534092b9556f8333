"""The stylesheets that an npm package ships, and how an app loads them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from ds_parsers.json_text import read_json_object
from ds_parsers.tree import SourceTree

MAX_EXPORTS_DEPTH = 4

_STYLE_FOLDERS = ("", "dist", "dist/styles", "dist/css", "css", "styles", "lib", "lib/css", "build")
_ENTRY_NAMES = frozenset({"styles", "style", "index", "base", "main", "global", "globals", "theme", "tokens"})


@dataclass(frozen=True, slots=True)
class NpmPackage:
    folder: Path
    name: str
    style: str
    exports: tuple[tuple[str, str], ...] | None
    """Each public sub-path with a file that it leads to. None if every file is public."""
    publishes_sources: bool

    def specifier(self, path: Path) -> str | None:
        """What to import to get this file, if the package lets it be imported."""
        if not self.name or not path.is_relative_to(self.folder):
            return None
        file = f"./{path.relative_to(self.folder).as_posix()}"
        if file.startswith("./src/") and not self.publishes_sources:
            return None
        if self.exports is None:
            return self.name + file[1:]
        for public, target in sorted(self.exports, key=lambda each: "*" in each[0]):
            before, star, after = target.partition("*")
            if star and file.startswith(before) and file.endswith(after):
                return self.name + public[1:].replace("*", file[len(before) : len(file) - len(after)])
            if target == file and (public != "." or self._is_only_styles):
                return self.name + public[1:]
        return None

    @property
    def _is_only_styles(self) -> bool:
        return all(target.endswith(".css") for public, target in self.exports or () if public == ".")

    def stylesheets(self) -> list[Path]:
        """The likeliest to be the one that every app loads comes first."""
        targets = [self.style, *(target for _, target in self.exports or ())]
        named = [self.folder / target for target in targets if target.endswith(".css") and ".." not in target]
        present = [path for folder in _STYLE_FOLDERS for path in sorted((self.folder / folder).glob("*.css"))]
        entry_names = _ENTRY_NAMES | set(self.name.removeprefix("@").split("/"))
        return sorted(
            (path for path in dict.fromkeys([*named, *present]) if path.is_file()),
            key=lambda path: (
                path != self.folder / self.style,
                path.name.partition(".")[0] not in entry_names,
                len(path.suffixes),
            ),
        )


def package_around(tree: SourceTree) -> NpmPackage | None:
    return _nearest(tree, takewhile(lambda folder: folder.name != "node_modules", tree.ancestors()))


def package_of(tree: SourceTree, file: Path) -> NpmPackage | None:
    """The package that a file belongs to, which may be another than the library's."""
    apart = takewhile(lambda folder: not tree.root.is_relative_to(folder), file.parents)
    is_own = file.is_relative_to(tree.root) and (tree.root / "package.json").is_file()
    return (None if is_own else _nearest(tree, apart)) or package_around(tree)


def _nearest(tree: SourceTree, folders: Iterable[Path]) -> NpmPackage | None:
    for folder in folders:
        path = folder / "package.json"
        if not path.is_file():
            continue
        manifest = read_json_object(tree, path)
        if isinstance(name := manifest.get("name"), str):
            exports = manifest.get("exports")
            public = None if exports is None else tuple(_targets(".", exports, 0))
            files = manifest.get("files")
            sources = not isinstance(files, list) or any(
                str(each).lstrip("./").startswith(("src", "**")) for each in files
            )
            return NpmPackage(folder, name, str(manifest.get("style", "")), public, sources)
    return None


def _targets(public: str, entry: object, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(entry, str):
        yield public, entry
    elif isinstance(entry, dict) and depth < MAX_EXPORTS_DEPTH:
        for key, inner in entry.items():
            yield from _targets(key if key.startswith(".") else public, inner, depth + 1)

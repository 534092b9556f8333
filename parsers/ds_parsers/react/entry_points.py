"""The files through which an app reaches the library, and the specifier of each."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.manifests import Manifest, match_star, match_subpath, private_imports
from ds_parsers.react.resolver import BUILD_FOLDER, CODE_SUFFIX, TYPED, UNTYPED, Resolver, mirrors

MAX_PUBLIC_BUILT_FILES = 20
"""More subpaths into a build folder were listed by a script, to keep deep imports working."""

_NOT_PRODUCT = re.compile(
    r"(?:^|[/.])(?:__\w+__|tests?|specs?|stories|story|storybook|examples?|demos?|fixtures?|mocks?|e2e|cy|figma"
    r"|testing|test-?(?:utils?|helpers?)|_?internals?|_?private)(?:[/.]|$)",
    re.IGNORECASE,
)
_FOLDER_LIKE = re.compile(r"[.~#]|@/|.*/$")


@dataclass(frozen=True, slots=True)
class EntryPoint:
    path: Path
    specifier: str
    within: Path | None = None
    """When it lies outside the folder being read, that folder: only what is defined there counts."""
    renamed: bool = False
    """True when the specifier is a package that gathers this file's exports, the default one by name."""


def is_product_code(relative: str) -> bool:
    """Whether a path is neither a test, a story, an example nor marked as internal."""
    return CODE_SUFFIX.search(relative) is not None and not _NOT_PRODUCT.search(relative)


def package_entry_points(
    graph: ModuleGraph, folder: Path, files: Sequence[Path], import_from: str | None
) -> list[EntryPoint]:
    """The entry points of the package that a folder is, or is part of."""
    manifest = graph.resolver.package_of(folder)
    name = import_from or (manifest and manifest.text("name"))
    if not manifest or not name:
        return []
    found = []
    for subpath, targets in _subpaths(manifest, files):
        path = _entry_file(graph.resolver, manifest, targets, folder)
        if path and not _exports_anything(graph, path):
            # The sources that a package ships may be a shell around what its build generates.
            path = graph.resolver.entry(manifest, targets, sources_first=False) or path
        if path:
            found.append(EntryPoint(path, name + subpath[1:], None if path.is_relative_to(folder) else folder))
    return found


def workspace_entry_points(graph: ModuleGraph, folder: Path, files: Sequence[Path]) -> list[EntryPoint]:
    """The entry points of each library in a monorepo, a folder of its packages or an installed scope."""
    if folder == graph.tree.root and (scoped := graph.resolver.scoped_libraries):
        listed = ((each.folder, graph.tree.files_under([each.folder])) for each in scoped)
        return [entry for package, inside in listed for entry in package_entry_points(graph, package, inside, None)]
    outer = graph.resolver.package_of(folder)
    if outer and not outer.is_workspace:
        return []
    by_package: dict[Path, list[Path]] = {}
    for path in files:
        manifest = graph.resolver.package_of(path.parent)
        if manifest and manifest is not outer and manifest.is_library:
            by_package.setdefault(manifest.folder, []).append(path)
    packages = (item for item in by_package.items() if not _NOT_PRODUCT.search(item[0].relative_to(folder).as_posix()))
    return [entry for package, inside in packages for entry in package_entry_points(graph, package, inside, None)]


def loose_entry_points(
    graph: ModuleGraph, folder: Path, files: Sequence[Path], import_from: str | None
) -> list[EntryPoint]:
    """The index file of a folder that no manifest describes, or else each of its files, barrels first."""
    resolver = graph.resolver
    for barrel in filter(None, (resolver.file(str(folder / name)) for name in ("index", "src/index"))):
        if _exports_anything(graph, barrel):
            return [EntryPoint(barrel, import_from or _specifier(resolver, barrel, folder))]
    paths = [path for path in files if is_product_code(path.relative_to(folder).as_posix())]
    paths = [path for path in paths if resolver.file(str(path)) == path]
    paths.sort(key=lambda path: len(_importable(path).parts))
    if import_from is None:
        return [EntryPoint(path, _specifier(resolver, path, folder)) for path in paths]
    if _FOLDER_LIKE.match(import_from):
        prefix = import_from.rstrip("/")
        return [EntryPoint(path, f"{prefix}/{_importable(path).relative_to(folder).as_posix()}") for path in paths]
    return [EntryPoint(path, import_from, renamed=True) for path in paths]


def _exports_anything(graph: ModuleGraph, path: Path) -> bool:
    module = graph.module(path)
    return bool(module and graph.exported_values(module))


def _subpaths(manifest: Manifest, files: Sequence[Path]) -> Iterator[tuple[str, list[str]]]:
    """The public subpaths with wildcards spelled out: the main one, then the shallowest, the deprecated last."""
    patterns = dict(manifest.subpaths)
    if patterns.get("."):
        # A bundler may give its output any name.
        patterns["."] = [*patterns["."], "index", "main"]
    names = [name for name in patterns if "*" not in name]
    built = {name for name in names if BUILD_FOLDER.fullmatch(name.removeprefix("./").partition("/")[0])}
    if patterns.get(".") and len(built) > MAX_PUBLIC_BUILT_FILES:
        names = [name for name in names if name not in built]
    for pattern, targets in patterns.items():
        # Beside a main entry point, `./dist/*: ./dist/*` opens the package's insides without making them its API.
        is_door = any(target.partition("*")[0] == pattern.partition("*")[0] for target in targets)
        if "*" in pattern and not ((is_door or not manifest.data.get("exports")) and patterns.get(".")):
            names += [pattern.replace("*", middle) for middle in _wildcard_matches(manifest, targets, files)]
    for name in sorted(dict.fromkeys(names), key=lambda name: ("deprecated" in name, name.count("/"))):
        targets = [target for target in match_subpath(patterns, name) if not target.endswith((".css", ".json"))]
        if (targets or name == ".") and not _NOT_PRODUCT.search(name):
            yield name, targets


def _wildcard_matches(manifest: Manifest, targets: list[str], files: Sequence[Path]) -> Iterator[str]:
    names = (str(path) for path in files)
    stems = [CODE_SUFFIX.sub("", name) for name in names if is_product_code(name.removeprefix(str(manifest.folder)))]
    for target in targets:
        for place in (os.path.join(manifest.folder, target), *mirrors(manifest.folder, target)):
            pattern = CODE_SUFFIX.sub("", os.path.normpath(place))
            middles = [middle.replace(os.sep, "/") for stem in stems if (middle := match_star(pattern, stem))]
            if middles:
                yield from middles if CODE_SUFFIX.search(target) else (name.removesuffix("/index") for name in middles)
                return


def _entry_file(resolver: Resolver, manifest: Manifest, targets: list[str], root: Path) -> Path | None:
    """The form of an entry point, source or built, that lies in the same top folder as the root."""
    if not targets:
        return resolver.file(str(manifest.folder / "index")) or resolver.file(str(manifest.folder / "src/index"))
    top = root.relative_to(manifest.folder).parts[:1]
    if top:
        names = [os.path.join(manifest.folder, target) for target in targets]
        names += [name for target in targets for name in mirrors(manifest.folder, target, top)]
        files = [resolver.file(name, suffixes) for suffixes in (TYPED, UNTYPED) for name in names]
        for folder in (root, manifest.folder / top[0]):
            if found := next((path for path in files if path and path.is_relative_to(folder)), None):
                return found
    return resolver.entry(manifest, targets, sources_first=True)


def _importable(path: Path) -> Path:
    stem = path.with_name(CODE_SUFFIX.sub("", path.name) or path.name)
    return stem.parent if stem.name == "index" else stem


def _specifier(resolver: Resolver, path: Path, folder: Path) -> str:
    """The shortest alias of a file, or else its path from the package's folder."""
    target, aliases, manifest = _importable(path), resolver.aliases(path.parent), resolver.package_of(path.parent)
    found = []
    for key, places in (aliases.paths | (private_imports(manifest) if manifest else {})).items():
        for place in places:
            if _importable(Path(place)) == target:
                found.append(key)
            elif middle := match_star(CODE_SUFFIX.sub("", place), str(target)):
                found.append(key.replace("*", middle.replace(os.sep, "/")))
    if not found and aliases.base and Path(aliases.base) in target.parents:
        found.append(target.relative_to(aliases.base).as_posix())
    start = manifest.folder if manifest and manifest.folder != target else folder.parent if target == folder else folder
    return min(found, key=len) if found else "./" + Path(os.path.relpath(target, start)).as_posix()

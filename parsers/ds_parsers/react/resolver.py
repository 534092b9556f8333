"""Finds the file that an import specifier means, as TypeScript and bundlers do."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from ds_parsers.react.manifests import Aliases, Manifest, match_subpath, private_imports, read_aliases, read_manifest
from ds_parsers.tree import SourceTree

CODE_SUFFIX = re.compile(r"(?:\.d)?\.[cm]?[jt]sx?$")
TYPED = (".tsx", ".ts", ".d.ts", ".mts", ".d.mts", ".d.cts")
UNTYPED = (".jsx", ".js", ".mjs")
MAX_PACKAGE_DEPTH = 4
"""How far below a workspace its packages are looked for: `packages/@scope/group/name`."""

_SOURCE_FOLDERS = ("src", "source", "lib", "")
BUILD_FOLDER = re.compile(
    r"_?(?:dist|build|out|lib|es|esm|cjs|umd|js|ts|dts|types?|typings|src|module|commonjs)(?:[-\d].*)?"
)
_USUAL_ALIASES = ("@/", "~/")


def split_specifier(specifier: str) -> tuple[str, str]:
    """`@acme/ui/next` gives (`@acme/ui`, `./next`)."""
    pieces = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(pieces[:length]), "/".join([".", *pieces[length:]])


class Resolver:
    def __init__(self, tree: SourceTree) -> None:
        self.tree = tree
        self._listings: dict[str, frozenset[str]] = {}
        self._resolved: dict[tuple[str, str], Path | None] = {}
        self._packages: dict[Path, Manifest | None] = {}
        self._located: dict[str, Path | None] = {}
        self._manifests: dict[Path, Manifest | None] = {}
        self._aliases: dict[Path, Aliases] = {}

    @cached_property
    def home(self) -> Manifest | None:
        """The package that the root is part of."""
        return self.package_of(self.tree.root)

    @cached_property
    def scoped_libraries(self) -> list[Manifest]:
        """Where the root is an installed scope, its libraries, less those that the app has only by chance."""
        root = self.tree.root
        if root.parent.name != "node_modules" or not root.name.startswith("@"):
            return []
        folders = (self._real(str(root / name)) for name in sorted(self.listing(str(root))))
        packages = filter(None, (self._manifest(folder) for folder in folders if folder))
        libraries = [package for package in packages if package.may_hold_components]
        app = self._manifest(root.parent.parent)
        return [each for each in libraries if app and each.text("name") in app.dependencies] or libraries

    def is_installed(self, path: Path) -> bool:
        """Whether a file belongs to a dependency, and not to the library or its workspace."""
        name = str(path)
        return all("node_modules" in name.removeprefix(prefix) for prefix in self._home_prefixes)

    def is_home(self, path: Path) -> bool:
        return str(path).startswith(self._home_prefixes) and not self.is_installed(path)

    @cached_property
    def _home_prefixes(self) -> tuple[str, ...]:
        packages = [self.home] if self.home else self.scoped_libraries
        return tuple(os.path.join(folder, "") for folder in [each.folder for each in packages] or [self.tree.root])

    def compiled(self, declarations: Path) -> Path | None:
        """The JavaScript for a declaration file: beside it, or in a folder of the same layout."""
        typed, built = self._build_folders(self.package_of(declarations.parent))
        name = str(declarations)
        twins = [folder + name.removeprefix(typed) for folder in built if name.startswith(typed)]
        return self._first([*twins, name], (".mjs", ".js", ".jsx"))

    def _build_folders(self, package: Manifest | None) -> tuple[str, list[str]]:
        """The folder of the main declaration file, and those of the main scripts."""
        prefix = os.path.join(package.folder if package else self.tree.root, "")
        targets = package.subpaths.get(".", []) if package else []
        places = {target: os.path.dirname(os.path.normpath(prefix + target)) for target in targets}
        typed = next((place for target, place in places.items() if ".d." in target), prefix)
        return typed, [place for target, place in places.items() if target.endswith(UNTYPED)]

    def resolve(self, specifier: str, importer: Path) -> Path | None:
        key = (os.path.dirname(importer), specifier)
        if key not in self._resolved:
            self._resolved[key] = self._resolve(specifier, importer.parent)
        return self._resolved[key]

    def _resolve(self, specifier: str, folder: Path) -> Path | None:
        if specifier.startswith("."):
            return self.file(os.path.join(folder, specifier))
        aliases, own = self.aliases(folder), self.package_of(folder)
        candidates = list(match_subpath(aliases.paths, specifier))
        if aliases.base:
            candidates.append(os.path.join(aliases.base, specifier))
        if own and specifier.startswith("#"):
            candidates += match_subpath(private_imports(own), specifier)
        if own and specifier.startswith(_USUAL_ALIASES):
            # Published sources keep these aliases but seldom ship the config that defines them.
            candidates += [os.path.join(own.folder, source, specifier[2:]) for source in _SOURCE_FOLDERS]
        if found := self._first(candidates):
            return found
        start = own.folder if own else folder
        key = (str(start / "node_modules"), specifier)
        if key not in self._resolved:
            self._resolved[key] = self._in_packages(specifier, start, own)
        return self._resolved[key]

    def file(self, name: str, suffixes: tuple[str, ...] = TYPED + UNTYPED) -> Path | None:
        """The code file for a path that may lack its ending, have a compiled one, or be a folder."""
        name = os.path.normpath(name)
        for stem in (CODE_SUFFIX.sub("", name), os.path.join(name, "index")):
            folder, base = os.path.split(stem)
            listing = self.listing(folder)
            for suffix in suffixes:
                if base + suffix in listing:
                    return self._real_file(folder, base + suffix)
        return None

    def _real_file(self, folder: str, name: str) -> Path | None:
        """Resolving a path costs a system call for each folder on it, so that is done once for each folder."""
        path = os.path.join(folder, name)
        if os.path.islink(path):
            return self._real(path)
        real = self._real(folder)
        return real / name if real else None

    def _real(self, name: str) -> Path | None:
        if name not in self._located:
            self._located[name] = self.tree.locate(Path(name))
        return self._located[name]

    def listing(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = frozenset(os.listdir(folder))
            except OSError, ValueError:
                self._listings[folder] = frozenset()
        return self._listings[folder]

    def package_of(self, folder: Path) -> Manifest | None:
        """The nearest manifest of a package."""
        if folder not in self._packages:
            manifests = filter(None, map(self._manifest, self._upward(folder)))
            self._packages[folder] = next((manifest for manifest in manifests if not manifest.is_stub), None)
        return self._packages[folder]

    def aliases(self, folder: Path) -> Aliases:
        if folder not in self._aliases:
            configs = (
                parent / name
                for parent in self._upward(folder)
                for name in ("tsconfig.json", "jsconfig.json", "tsconfig.base.json")
                if name in self.listing(str(parent))
            )
            config = next(configs, None)
            if config and config not in self._aliases:
                self._aliases[config] = read_aliases(self.tree, config)
            self._aliases[folder] = self._aliases[config] if config else Aliases({})
        return self._aliases[folder]

    def entry(self, manifest: Manifest, targets: list[str], *, sources_first: bool) -> Path | None:
        """The file behind a subpath's targets. A checkout that is not built has only their sources."""
        built = [os.path.join(manifest.folder, target) for target in targets]
        sources = [name for target in targets for name in mirrors(manifest.folder, target)]
        names = sources + built if sources_first else built + sources
        return self._first(names, TYPED) or self._first(names, UNTYPED)

    def _first(self, names: Iterable[str], suffixes: tuple[str, ...] = TYPED + UNTYPED) -> Path | None:
        return next(filter(None, (self.file(name, suffixes) for name in names)), None)

    def _in_packages(self, specifier: str, folder: Path, own: Manifest | None) -> Path | None:
        name, subpath = split_specifier(specifier)
        untyped = None
        for manifest in self.packages_named(name, folder, own):
            targets = match_subpath(manifest.subpaths, subpath)
            if stub := subpath != "." and self._manifest(manifest.folder / subpath):
                targets = [*targets, *(os.path.join(subpath, target) for target in stub.subpaths.get(".", []))]
            for found in filter(None, self._behind(manifest, subpath, targets)):
                if found.name.endswith(TYPED):
                    return found
                untyped = untyped or found
        return untyped

    def _behind(self, manifest: Manifest, subpath: str, targets: list[str]) -> Iterator[Path | None]:
        """The subpath itself comes last, as `./types` would pass for the folder that src builds to."""
        is_checkout = "node_modules" not in manifest.folder.parts
        if subpath == ".":
            yield self.entry(manifest, [*targets, subpath], sources_first=is_checkout)
            return
        yield self.entry(manifest, targets, sources_first=is_checkout)
        if is_checkout:
            yield self.file(os.path.join(manifest.folder, "src", subpath))
        yield self.entry(manifest, [subpath], sources_first=is_checkout)

    def packages_named(self, name: str, folder: Path, own: Manifest | None) -> Iterator[Manifest]:
        if own and own.text("name") == name:
            yield own
        for installed in (name, f"@types/{name.lstrip('@').replace('/', '__')}"):
            for parent in (folder, *folder.parents):
                if "node_modules" in self.listing(str(parent)):
                    real = self._real(os.path.join(parent, "node_modules", installed))
                    if real and (manifest := self._manifest(real)):
                        yield manifest
        if "node_modules" not in folder.parts and name in self.workspace_packages:
            yield self.workspace_packages[name]

    @cached_property
    def workspace_packages(self) -> dict[str, Manifest]:
        """The packages of a monorepo, for when its links are not installed."""
        found: dict[str, Manifest] = {}
        level = [self.tree.workspace]
        for depth in range(MAX_PACKAGE_DEPTH + 1):
            below = []
            for folder in level:
                manifest = self._manifest(folder)
                if manifest and manifest.text("name") and depth:
                    found.setdefault(manifest.text("name"), manifest)
                    continue
                names = sorted(name for name in self.listing(str(folder)) if "." not in name and name != "node_modules")
                below += [folder / name for name in names if not os.path.islink(folder / name)]
            level = below
        return found

    def _manifest(self, folder: Path) -> Manifest | None:
        if folder not in self._manifests:
            present = "package.json" in self.listing(str(folder))
            self._manifests[folder] = read_manifest(self.tree, folder) if present else None
        return self._manifests[folder]

    def _upward(self, folder: Path) -> Iterator[Path]:
        """A folder and those above it, up to the workspace or the edge of an installed package."""
        for parent in (folder, *folder.parents):
            if parent.name == "node_modules":
                return
            yield parent
            if parent == self.tree.workspace:
                return


def mirrors(package: Path, target: str, folders: Iterable[str] = _SOURCE_FOLDERS) -> list[str]:
    """Where the source of a built file may be: `dist/esm/next/index.js` may come from `src/next/index.ts`."""
    pieces = PurePosixPath(target).parts
    built = next((at for at, piece in enumerate(pieces) if not BUILD_FOLDER.fullmatch(piece)), len(pieces))
    return [
        os.path.join(package, folder, *pieces[start:])
        for folder in folders
        for start in range(built, -1, -1)
        if folder or start
    ]

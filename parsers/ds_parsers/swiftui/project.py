"""Which module each file belongs to, and what an app imports to get it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from ds_parsers.swiftui.declarations import Module
from ds_parsers.swiftui.lexical import mask
from ds_parsers.swiftui.manifests import Manifest, Target, module_name, read_package, read_podspec, read_xcode_project
from ds_parsers.swiftui.reader import imports_of
from ds_parsers.tree import SourceTree

_SUPPORT = re.compile(
    r".*(?:Tests|Test(?:ing|Support|Utils|Utilities|Helpers?|Kit|App)|Demos?|Examples?|Samples?|Showcase)(?: ?App)?"
    r"|(?i:tests?|demos?|examples?|samples?|mocks|snapshots)|Preview Content|.*\.(?:docc|playground)"
)
_MANIFEST_NAME = re.compile(r"Package(?:@swift-[\d.]+)?\.swift")
_PLAIN_FOLDERS = frozenset({"sources", "source", "src", "classes"})


def is_support_folder(name: str) -> bool:
    """Whether it holds tests or demos."""
    return _SUPPORT.fullmatch(name) is not None


class Project:
    """The manifests in and above the root."""

    def __init__(self, tree: SourceTree, import_from: str | None) -> None:
        self._tree = tree
        self._import_from = import_from
        self.manifests = _manifests(tree)
        """Swift packages, then podspecs, then Xcode projects; of each kind, those at or above the root first."""
        self.target_of = cache(self._target_of)
        self._passes_on = cache(self._exports)
        self.libraries = {
            target.module: target
            for manifest in reversed(self.manifests)
            for target in manifest.targets
            if target.kind == "library"
        }

    def own(self, paths: Iterable[Path]) -> list[Path]:
        """Those of the root's files that are not tests, demos, or strays beside the library's targets."""
        kept = [path for path in paths if not self._is_support(path)]
        targets = [self.target_of(path) for path in kept]
        if not any(target and target.kind == "library" for target in targets):
            return kept
        return [path for path, target in zip(kept, targets, strict=True) if not self._is_stray(path, target)]

    def _is_support(self, path: Path) -> bool:
        target = self.target_of(path)
        if _MANIFEST_NAME.fullmatch(path.name) or path.name.endswith("Tests.swift"):
            return True
        folders = self._tree.relative(path).split("/")[:-1]
        return bool(target and target.kind == "other") or any(map(is_support_folder, folders))

    def _is_stray(self, path: Path, target: Target | None) -> bool:
        packages = (each.path.parent for each in self.manifests if each.path.name == "Package.swift")
        return target is None and any(map(path.is_relative_to, packages))

    def _target_of(self, path: Path) -> Target | None:
        for manifest in self.manifests:
            closest = max(manifest.targets, key=lambda target: target.depth_of(path), default=None)
            if closest and closest.depth_of(path):
                return closest
        return None

    def module_of(self, path: Path) -> Module:
        """The module as seen from outside. Without a target, it is named after the root."""
        target = self.target_of(path)
        if target and target.kind == "app":
            return Module(target.module)
        root = self._tree.root
        name = (
            target.module
            if target
            else module_name((root.parent if root.name.lower() in _PLAIN_FOLDERS else root).name)
        )
        return Module(name, self._import_from or self.entry_to(name))

    def entry_to(self, module: str) -> str:
        """The module itself if it is a product, else a product that re-exports it."""
        if module not in self.libraries or self.libraries[module].product:
            return module
        products = sorted(name for name, target in self.libraries.items() if target.product)
        return next((name for name in products if module in self.visible_through([name])), module)

    def visible_through(self, imports: Iterable[str]) -> list[str]:
        """These modules and all that they pass on with `@_exported import`."""
        found = list(dict.fromkeys(imports))
        for module in found:
            found.extend(name for name in self._passes_on(module) if name not in found)
        return found

    def _exports(self, module: str) -> tuple[str, ...]:
        texts = filter(None, map(self._tree.read, self.files_of(module)))
        exporting = (mask(text.encode()) for text in texts if "@_exported" in text)
        return tuple(dict.fromkeys(name for code in exporting for name in imports_of(code)[1]))

    def files_of(self, module: str, suffix: str = ".swift") -> list[Path]:
        """The files of a library target of this workspace."""
        target = self.libraries.get(module)
        if target is None:
            return []
        beyond = (folder for folder in target.folders if not folder.is_relative_to(self._tree.root))
        listed = self._tree.files_under(each for each in beyond if os.path.exists(each) and self._is_inside(each))
        files = dict.fromkeys([*self._files_by_target.get(target, ()), *listed])
        return [path for path in files if path.suffix == suffix and self.target_of(path) is target]

    @cached_property
    def _files_by_target(self) -> dict[Target | None, list[Path]]:
        found = defaultdict(list)
        for path in (path for path in self._tree.files if path.suffix in (".swift", ".h")):
            found[self.target_of(path)].append(path)
        return found

    def _is_inside(self, folder: Path) -> bool:
        return folder.is_relative_to(self._tree.workspace) and self._tree.locate(folder) is not None


def _manifests(tree: SourceTree) -> list[Manifest]:
    def find(pattern: str) -> list[Path]:
        above = [path for folder in tree.ancestors() for path in sorted(folder.glob(pattern))]
        ending = pattern.rpartition("/")[2].lstrip("*")
        return list(dict.fromkeys([*above, *(path for path in tree.files if path.name.endswith(ending))]))

    return [
        *(read_package(tree, path) for path in find("Package.swift") if path.name == "Package.swift"),
        *(read_podspec(tree, path) for path in find("*.podspec")),
        *(read_xcode_project(tree, path) for path in find("*.xcodeproj/project.pbxproj")),
    ]

"""package.json and tsconfig.json, as far as they say where code is."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ds_parsers.json_text import read_json_object
from ds_parsers.tree import SourceTree

MAX_EXTENDS = 16
"""How many tsconfig files one may draw on. Real chains have two or three."""

_ICON_SET = re.compile(r"(?:icons|glyphs)(?:-|$)")
_ENTRY_KEYS = ("exports", "main", "module", "types", "typings")
_CONDITION_ORDER = ("source", "types", "import", "module", "default", "require")


@dataclass(frozen=True)
class Manifest:
    folder: Path
    data: dict[str, Any]

    def text(self, key: str) -> str:
        value = self.data.get(key)
        return value if isinstance(value, str) else ""

    def table(self, key: str) -> dict[str, Any]:
        return _table(self.data, key)

    @property
    def dependencies(self) -> dict[str, Any]:
        return self.table("devDependencies") | self.table("dependencies") | self.table("peerDependencies")

    @property
    def is_stub(self) -> bool:
        """Build folders hold manifests that only set `type`, or point `main` at a file elsewhere."""
        return not (self.dependencies or self.text("name")) or self.text("main").startswith("../")

    @property
    def is_library(self) -> bool:
        return any(key in self.data for key in _ENTRY_KEYS) or "react" in self.table("peerDependencies")

    @property
    def is_icon_set(self) -> bool:
        return _ICON_SET.search(self.text("name").rpartition("/")[2]) is not None

    @property
    def may_hold_components(self) -> bool:
        return "react" in self.table("peerDependencies") and not self.is_icon_set

    @property
    def is_workspace(self) -> bool:
        return "workspaces" in self.data or (self.folder / "pnpm-workspace.yaml").is_file()

    @cached_property
    def subpaths(self) -> dict[str, list[str]]:
        """Each public subpath (`.`, `./next`, `./*`) with the files it may stand for, the most telling first."""
        exports = self.data.get("exports")
        main = [self.text(key) for key in ("source", "types", "typings", "module", "main") if self.text(key)]
        if isinstance(exports, dict) and any(key.startswith(".") for key in exports):
            found = {key: _targets(value) for key, value in exports.items()}
            return found | ({".": found["."] + main} if found.get(".") else {})
        found = {".": _targets(exports) + main}
        if not exports:
            versions = self.table("typesVersions")
            for key, value in _table(versions, "*").items():
                found[f"./{key}"] = _targets(value)
        return found


@dataclass(frozen=True, slots=True)
class Aliases:
    """A tsconfig's `paths`, with absolute targets, and its `baseUrl`."""

    paths: dict[str, list[str]]
    base: str | None = None


def read_manifest(tree: SourceTree, folder: Path) -> Manifest | None:
    path = folder / "package.json"
    return Manifest(folder, read_json_object(tree, path)) if os.path.isfile(path) else None


def read_aliases(tree: SourceTree, config: Path) -> Aliases:
    """The nearest `paths` and `baseUrl` in a tsconfig, what it extends, or what it refers to."""
    paths: dict[str, Any] = {}
    base, paths_folder, pending = None, config.parent, [config]
    for _ in range(MAX_EXTENDS):
        if not pending:
            break
        path = pending.pop()
        data = read_json_object(tree, path, comments=True)
        options = _table(data, "compilerOptions")
        if base is None and isinstance(options.get("baseUrl"), str):
            base = os.path.normpath(path.parent / options["baseUrl"])
        if not paths:
            paths, paths_folder = _table(options, "paths"), path.parent
        pending.extend(_related_configs(path, data))
    start = base or str(paths_folder)
    targets = {
        key: [target.replace("${configDir}", str(config.parent)) for target in _targets(paths[key])] for key in paths
    }
    return Aliases({key: [os.path.normpath(os.path.join(start, to)) for to in targets[key]] for key in targets}, base)


def match_subpath(patterns: dict[str, list[str]], name: str) -> list[str]:
    """The targets of the key that fits `name`: the exact one, or else the wildcard with the longest prefix."""
    if name in patterns:
        return patterns[name]
    for key in sorted((key for key in patterns if "*" in key), key=lambda key: -key.index("*")):
        if (middle := match_star(key, name)) is not None:
            return [target.replace("*", middle) for target in patterns[key]]
    return []


def match_star(pattern: str, name: str) -> str | None:
    """What the `*` of a pattern stands for in `name`."""
    before, star, after = pattern.partition("*")
    fits = star and name.startswith(before) and name.endswith(after) and len(name) > len(before) + len(after)
    return name[len(before) : len(name) - len(after)] if fits else None


def private_imports(manifest: Manifest) -> dict[str, list[str]]:
    """The `#name` specifiers of a package, with absolute targets."""
    return {
        key: [os.path.normpath(manifest.folder / target) for target in _targets(value)]
        for key, value in manifest.table("imports").items()
    }


def _related_configs(path: Path, data: dict[str, Any]) -> Iterator[Path]:
    references = [name for name in _targets(data.get("references")) if name.endswith(".json")]
    for name in (*references, *_targets(data.get("extends"))):
        folders = [path.parent] if name.startswith(".") else [folder / "node_modules" for folder in path.parents]
        files = (f"{folder / name}{ending}" for folder in folders for ending in ("", ".json", "/tsconfig.json"))
        if found := next(filter(os.path.isfile, files), None):
            yield Path(os.path.normpath(found))


def _targets(value: object) -> list[str]:
    """The strings in a nest of export conditions and lists."""
    found, pending = [], [value]
    while pending:
        current = pending.pop()
        if isinstance(current, str):
            found.append(current)
        elif isinstance(current, list):
            pending.extend(reversed(current))
        elif isinstance(current, dict):
            keys = dict.fromkeys([*(key for key in _CONDITION_ORDER if key in current), *current])
            pending.extend(current[key] for key in reversed(keys))
    return found


def _table(data: dict[str, Any], key: str) -> dict[str, Any]:
    value = data.get(key)
    return value if isinstance(value, dict) else {}

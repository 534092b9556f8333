"""Gradle's layout, read from folder names and build scripts without running them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.compose.lexer import lex
from ds_parsers.names import folded, words
from ds_parsers.platforms import PLATFORMS
from ds_parsers.tree import SourceTree
from ds_parsers.walk import walk

MAX_DEPENDENCY_MODULES = 24
"""Sibling modules read for their types and values, nearest first."""

_AUXILIARY_WORDS = frozenset(
    "test tests testing sample samples demo demos example examples catalog showcase playground storybook gallery "
    "benchmark benchmarks screenshot screenshots preview previews debug".split()
)
_BUILD_LOGIC = frozenset({"buildsrc", "buildlogic"})
_APPLICATION = re.compile(
    r"android[.\-]?application|\bapplicationId\b|\bapplication\s*\{|com\.android\.test\b", re.IGNORECASE
)
_GRADLE_PLUGIN = re.compile(r"kotlin-dsl|java-gradle-plugin")
_UNAPPLIED = re.compile(r"^.*\bapply[ (]+false.*$", re.MULTILINE)
_PROJECT_DEPENDENCY = re.compile(
    r"""\b(?:api|implementation|\w+Main(?:Api|Implementation))[\s(]+"""
    r"""(?:projects\.([\w.]+)|project\s*\(\s*(?:path\s*[=:]\s*)?["']([^"']+))"""
)


@dataclass(frozen=True, slots=True)
class Module:
    folder: Path
    script: str
    """Its build script, without comments."""

    @property
    def is_showcase(self) -> bool:
        """Whether it shows, tests or builds a library rather than being one."""
        script = _UNAPPLIED.sub("", self.script)
        is_build_logic = _GRADLE_PLUGIN.search(script) or folded(self.folder.name) in _BUILD_LOGIC
        return bool(is_build_logic or _APPLICATION.search(script)) or _is_auxiliary(self.folder.name)

    @property
    def is_published(self) -> bool:
        return "publish" in self.script.lower()


def read_module(script: Path, tree: SourceTree) -> Module:
    return Module(script.parent, lex(tree.read(script) or "").plain)


def _is_auxiliary(name: str) -> bool:
    return not _AUXILIARY_WORDS.isdisjoint(words(name))


def build_root(module: Path) -> Path:
    return next((folder for folder in (module, *module.parents) if any(folder.glob("settings.gradle*"))), module)


def is_among_showcases(module: Path) -> bool:
    """Whether its build keeps it in a folder such as `samples`."""
    return any(map(_is_auxiliary, module.relative_to(build_root(module)).parts))


def source_set(path: Path) -> str:
    """`commonMain` for `ui/src/commonMain/kotlin/Button.kt`; empty for a file outside Gradle's layout."""
    parts = path.parts[:-1]
    for at in range(len(parts) - 2, -1, -1):
        if parts[at] == "src" and parts[at + 2 : at + 3] in (("kotlin",), ("java",), ("res",), ("composeResources",)):
            return parts[at + 1]
    return ""


def files_below(folder: Path) -> Iterator[Path]:
    """Files outside the project's root. What cannot be listed there is no loss of the project's."""
    return walk(folder, lambda _path, _reason: None)


class Build:
    """The Gradle modules in and around a source tree."""

    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._modules: dict[Path, Module | None] = {}
        self._owners: dict[Path, Module | None] = {}
        self.home = self.module_of(tree.root)
        """The module that the root belongs to."""

    def module_of(self, folder: Path) -> Module | None:
        passed: list[Path] = []
        module = None
        while module is None and folder not in self._owners and folder.is_relative_to(self._tree.workspace):
            passed.append(folder)
            self._owners[folder] = None
            module, folder = self._module_at(folder), folder.parent
        module = module or self._owners.get(folder)
        self._owners.update(dict.fromkeys(passed, module))
        return module

    def _module_at(self, folder: Path) -> Module | None:
        if folder not in self._modules:
            scripts = (folder / name for name in PLATFORMS["compose"].manifests)
            script = next((path for path in scripts if path.is_file()), None)
            self._modules[folder] = read_module(script, self._tree) if script else None
        return self._modules[folder]

    def is_output(self, path: Path) -> bool:
        if "build" not in path.parts:
            return False
        module = self.module_of(path.parent)
        output = (module.folder if module else self._tree.root) / "build"
        return path.is_relative_to(output) and not self._tree.root.is_relative_to(output)

    def is_shipped(self, path: Path) -> bool:
        """Whether a file is in a source set that an app gets, or in one that the root itself names."""
        if self.is_output(path):
            return False
        below = self._tree.relative(path).split("/")[:-1]
        if named := source_set(path):
            return not _is_auxiliary(named) or (named not in below and path.is_relative_to(self._tree.root))
        return not any(words(part)[-1:] in (("test",), ("tests",)) for part in below[:2])

    def library_files(self, paths: list[Path]) -> list[Path]:
        """The shipped files of library modules. An app's own count where there is nothing else."""
        owners = {path: self.module_of(path.parent) for path in paths if self.is_shipped(path)}
        showcases = {module for module in set(owners.values()) if module and self._is_nested_showcase(module)}
        kept = [path for path, module in owners.items() if module not in showcases]
        return kept if any(path.suffix == ".kt" for path in kept) else list(owners)

    def _is_nested_showcase(self, module: Module) -> bool:
        if module is self.home or not module.folder.is_relative_to(self._tree.root):
            return False
        return module.is_showcase or any(map(_is_auxiliary, module.folder.relative_to(self._tree.root).parts))

    def passed_on(self, module: Module) -> set[Module]:
        """The modules that an app gets with this one: itself, and those that it lists under `api`."""
        exposed = (each for each in _PROJECT_DEPENDENCY.finditer(module.script) if re.match(r"\w*[Aa]pi", each[0]))
        return {module, *filter(None, (self._sibling(module, *each.groups("")) for each in exposed))}

    def dependencies(self) -> list[Module]:
        """The sibling modules that the home module is built on, directly or not."""
        found = [self.home] if self.home else []
        for module in found:
            for accessor, path in _PROJECT_DEPENDENCY.findall(module.script):
                sibling = self._sibling(module, accessor, path)
                if sibling and sibling not in found and len(found) <= MAX_DEPENDENCY_MODULES:
                    found.append(sibling)
        return found[1:]

    def _sibling(self, module: Module, accessor: str, path: str) -> Module | None:
        """Accessors spell `design-icons` as `designIcons`, so folders are compared folded."""
        names = accessor.split(".") if accessor else path.strip(":").split(":")
        for base in module.folder.parents:
            if not base.is_relative_to(self._tree.workspace):
                break
            folders = [base]
            for name in names:
                folders = [
                    sub for folder in folders for sub in sorted(folder.glob("*/")) if folded(sub.name) == folded(name)
                ]
            real = self._tree.locate(folders[0]) if folders else None
            if real and (sibling := self._module_at(real)):
                return sibling
        return None

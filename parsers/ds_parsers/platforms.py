"""The platforms, each a sub-package behind one protocol."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal, Protocol, cast

if TYPE_CHECKING:
    from collections.abc import Iterable
    from pathlib import Path

    from ds_parsers.model import Connection, Library
    from ds_parsers.tree import SourceTree
    from ds_parsers.usage import Usage

PlatformName = Literal["react", "compose", "swiftui"]
Convention = Literal["props", "named", "labelled"]
"""How arguments meet parameters: by name only; by position or by name; or by label and in order."""


class Parser(Protocol):
    """What the `__init__` of a platform's sub-package exports."""

    def parse(self, tree: SourceTree, import_from: str | None) -> Library:
        """Read the public API. `import_from` replaces the package or module name in import lines."""

    def library_root(self, manifest: Path) -> Path | None:
        """The folder to index for this manifest, or None if it does not build UI code of this platform."""

    def read_usage(self, code: str, filename: str) -> Usage:
        """What an app's file, or a fragment of one, uses."""

    def read_connections(self, tree: SourceTree, path: Path, text: str) -> Iterable[Connection]:
        """The Code Connect connections that a file has in the platform's own language."""


@dataclass(frozen=True, slots=True)
class Platform:
    name: PlatformName
    title: str
    fence: str
    """The language of its Markdown code blocks."""
    languages: tuple[str, ...]
    """Every code block language that holds its code."""
    suffixes: tuple[str, ...]
    manifests: tuple[str, ...]
    looks_for: str
    convention: Convention
    signs: str
    """A pattern that its code is likely to match, and the other platforms' is not."""

    @property
    def parser(self) -> Parser:
        # Imported on use, so that answering a query loads no grammar.
        return cast(Parser, import_module(f"ds_parsers.{self.name}"))


PLATFORMS: dict[str, Platform] = {
    platform.name: platform
    for platform in (
        Platform(
            name="react",
            title="React",
            fence="tsx",
            languages=("tsx", "jsx", "ts", "js", "typescript", "javascript"),
            suffixes=(".tsx", ".jsx", ".ts", ".js", ".mts", ".mjs"),
            manifests=("package.json",),
            looks_for="exported React components",
            convention="props",
            signs=r"""</\w*>|</\w+\.\w+>|/>|\bfrom ["']|=>|\bconst \w+ =""",
        ),
        Platform(
            name="compose",
            title="Jetpack Compose",
            fence="kotlin",
            languages=("kotlin", "kt"),
            suffixes=(".kt",),
            manifests=("build.gradle.kts", "build.gradle"),
            looks_for="public @Composable functions",
            convention="named",
            signs=r"@Composable|\b(?:fun|val) \w|\bModifier\.|\.[ds]p\b|\bimport \w+\.\w+\.|[(,]\s*\w+ = ",
        ),
        Platform(
            name="swiftui",
            title="SwiftUI",
            fence="swift",
            languages=("swift",),
            suffixes=(".swift",),
            manifests=("Package.swift", "project.pbxproj"),
            looks_for="public views, view modifiers and styles",
            convention="labelled",
            signs=r"\bsome View\b|\b(?:func|struct) \w|@State\b|(?m:^import [A-Z]\w*$)|[(,]\s*\w+: [.$\"\w]",
        ),
    )
}

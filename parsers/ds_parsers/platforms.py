"""The platforms, each a sub-package behind one protocol."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal, Protocol, cast

if TYPE_CHECKING:
    from pathlib import Path

    from ds_parsers.model import Library
    from ds_parsers.tree import SourceTree

PlatformName = Literal["react", "compose", "swiftui"]


class Parser(Protocol):
    """What the `__init__` of a platform's sub-package exports."""

    def parse(self, tree: "SourceTree", import_from: str | None) -> "Library":
        """Read the public API. `import_from` replaces the package or module name in import lines."""

    def library_root(self, manifest: "Path") -> "Path | None":
        """The folder to index for this manifest, or None if it does not build UI code of this platform."""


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
        ),
        Platform(
            name="compose",
            title="Jetpack Compose",
            fence="kotlin",
            languages=("kotlin", "kt"),
            suffixes=(".kt",),
            manifests=("build.gradle.kts", "build.gradle"),
            looks_for="public @Composable functions",
        ),
        Platform(
            name="swiftui",
            title="SwiftUI",
            fence="swift",
            languages=("swift",),
            suffixes=(".swift",),
            manifests=("Package.swift", "project.pbxproj"),
            looks_for="public views, view modifiers and styles",
        ),
    )
}

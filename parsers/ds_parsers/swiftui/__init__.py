"""SwiftUI libraries, read without Xcode."""

import os
from pathlib import Path

from ds_parsers.model import Library
from ds_parsers.swiftui.components import find_components
from ds_parsers.swiftui.package import describe_package
from ds_parsers.swiftui.project import Project
from ds_parsers.swiftui.sources import load
from ds_parsers.tree import SourceTree

__all__ = ["library_root", "parse"]


def parse(tree: SourceTree, import_from: str | None) -> Library:
    project = Project(tree, import_from)
    sources = load(tree, project)
    components = find_components(sources.symbols, {file for file in sources.own if tree.includes(file.path)})
    return Library(describe_package(tree, project, sources, components), tuple(components))


def library_root(manifest: Path) -> Path | None:
    """The folder that holds the targets of a Package.swift or a project.pbxproj, if they have SwiftUI components."""
    tree = SourceTree(manifest.parent if manifest.name == "Package.swift" else manifest.parent.parent)
    project = Project(tree, None)
    declared = [target for each in project.manifests if each.path == manifest.resolve() for target in each.targets]
    sources = load(tree, project)
    targets = {file: project.target_of(file.path) for file in sources.own}
    own = {file: target for file, target in targets.items() if target is None or target in declared}
    if not find_components(sources.symbols, own):
        return None
    folders = [folder for file, target in own.items() for folder in (target.folders if target else [file.path.parent])]
    common = Path(os.path.commonpath([folder if folder.is_dir() else folder.parent for folder in folders]))
    return common if common.is_relative_to(tree.root) else tree.root

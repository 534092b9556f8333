"""SwiftUI libraries, read without Xcode."""

import os
from pathlib import Path

from ds_parsers.code_connect.files import is_connect_file
from ds_parsers.model import Library
from ds_parsers.swiftui.assets import read_assets
from ds_parsers.swiftui.code_connect import read_connections
from ds_parsers.swiftui.components import find_components
from ds_parsers.swiftui.icons import find_icons
from ds_parsers.swiftui.namespaces import read_namespaces
from ds_parsers.swiftui.objective_c import objective_c_names
from ds_parsers.swiftui.package import describe_package
from ds_parsers.swiftui.project import Project, is_support_folder
from ds_parsers.swiftui.resources import loadable
from ds_parsers.swiftui.sources import load
from ds_parsers.swiftui.tokens import find_tokens
from ds_parsers.swiftui.usage import read_usage
from ds_parsers.tree import SourceTree

__all__ = ["library_root", "parse", "read_connections", "read_usage"]


def parse(tree: SourceTree, import_from: str | None) -> Library:
    project = Project(tree, import_from)
    sources = load(tree, project)
    symbols = sources.symbols
    lost = {skipped.file for skipped in tree.skipped}
    offered = {file for file in sources.own if tree.includes(file.path) and not is_connect_file(file.path)}
    components = find_components(symbols, offered)
    catalogs = project.own(path for path in tree.files if path.name == "Contents.json")
    assets = read_assets(tree, dict.fromkeys([*catalogs, *tree.token_files, *tree.icon_files]))
    tokens = find_tokens(tree, symbols, sources.own_and(tree.token_files), assets)
    icons = find_icons(symbols, sources.own_and(tree.icon_files))
    colors, images = loadable(tree, project, sources, assets, icons)
    package = describe_package(tree, project, sources, components)
    namespaces = tuple(read_namespaces(project, symbols, components, lost, objective_c_names(tree, project)))
    return Library(package, tuple(components), (*tokens, *colors), (*icons, *images), namespaces=namespaces)


def library_root(manifest: Path) -> Path | None:
    """The folder that holds the targets of a Package.swift or a project.pbxproj, if they have SwiftUI components."""
    tree = SourceTree(manifest.parent if manifest.name == "Package.swift" else manifest.parent.parent)
    if any(map(is_support_folder, tree.root.relative_to(tree.workspace).parts)):
        return None
    project = Project(tree, None)
    declared = [target for each in project.manifests if each.path == manifest.resolve() for target in each.targets]
    sources = load(tree, project)
    targets = {file: project.target_of(file.path) for file in sources.own}
    own = {file: target for file, target in targets.items() if target is None or target in declared}
    components = find_components(sources.symbols, own)
    if sources.is_app:
        # Views that take nothing are screens, or the shell around another toolkit's.
        components = [each for each in components if any(way.params for way in each.signatures)]
    if not components:
        return None
    folders = [folder for file, target in own.items() for folder in (target.folders if target else [file.path.parent])]
    common = Path(os.path.commonpath([folder if os.path.isdir(folder) else folder.parent for folder in folders]))
    return common if common.is_relative_to(tree.root) else tree.root

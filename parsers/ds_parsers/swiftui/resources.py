"""The assets that an app can load by name: its own, and those of a library that makes its bundle public."""

from collections.abc import Sequence
from pathlib import Path

from ds_parsers.model import Icon, Token
from ds_parsers.names import folded
from ds_parsers.swiftui.assets import DARK, LIGHT, Asset
from ds_parsers.swiftui.declarations import PROPERTY_KINDS
from ds_parsers.swiftui.inference import property_type
from ds_parsers.swiftui.project import Project
from ds_parsers.swiftui.sources import Sources
from ds_parsers.swiftui.token_values import by_mode
from ds_parsers.tree import SourceTree


def loadable(
    tree: SourceTree, project: Project, sources: Sources, assets: Sequence[Asset], declared: Sequence[Icon]
) -> tuple[list[Token], list[Icon]]:
    """The colour sets, and the image sets that no `declared` icon already stands for."""
    bundles = _public_bundles(sources)
    configured: set[Path] = {*tree.token_files, *tree.icon_files}
    taken = {folded(icon.name.rpartition(".")[2]) for icon in declared}
    tokens: dict[str, Token] = {}
    icons: dict[str, Icon] = {}
    for asset in assets:
        module = project.module_of(asset.path)
        if not sources.is_app and module.name in bundles:
            arguments, import_line = f'"{asset.name}", bundle: {bundles[module.name]}', module.import_line
        elif (sources.is_app and asset.path.is_relative_to(tree.root)) or asset.path in configured:
            target = project.target_of(asset.path)
            in_package = any(target in each.targets for each in project.manifests if each.path.name == "Package.swift")
            if in_package and module.import_as and not sources.is_app:
                continue
            arguments, import_line = f'"{asset.name}"' + (", bundle: .module" if in_package else ""), ""
        else:
            continue
        file = tree.relative(asset.path)
        if asset.colors:
            values = by_mode({mode: str(asset.color_in(mode) or "") for mode in (LIGHT, DARK, *asset.colors)})
            token = Token(asset.name, "color", f"Color({arguments})", values, import_line, file=file, line=1)
            tokens.setdefault(asset.name, token)
        elif folded(asset.name.rpartition("/")[2]) not in taken:
            icons.setdefault(asset.name, Icon(asset.name, f"Image({arguments})", import_line, file=file))
    return list(tokens.values()), list(icons.values())


def _public_bundles(sources: Sources) -> dict[str, str]:
    """For each module, the expression that gives its resource bundle."""
    symbols = sources.symbols
    bundles: dict[str, str] = {}
    for member in symbols.declarations:
        owner = symbols.owner(member) if member.kind in PROPERTY_KINDS and member.is_static else None
        if owner is None or not symbols.reachable(member):
            continue
        is_bundle = property_type(member, symbols) == "Bundle" or (
            owner.name == "Bundle" and member.type in ("", "Self")
        )
        name = symbols.module(member).name
        # Where there are several, the one that mentions `.module` has the package's resources.
        if is_bundle and (name not in bundles or ".module" in member.code):
            bundles[name] = f"{owner.name}.{member.name}"
    return bundles

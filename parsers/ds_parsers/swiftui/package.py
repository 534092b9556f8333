"""How an app gets the library, as far as its files say."""

import re
from collections import Counter
from collections.abc import Sequence

from ds_parsers.model import Component, Package
from ds_parsers.names import words
from ds_parsers.swiftui.declarations import Declaration
from ds_parsers.swiftui.manifests import Manifest
from ds_parsers.swiftui.project import Project
from ds_parsers.swiftui.sources import Sources
from ds_parsers.tree import SourceTree

_DEPENDENCY = re.compile(r'\.package\(\s*(?:name:\s*"[^"]*",\s*)?url:\s*"([^"]+)"(?:[^()]|\([^()]*\))*\)')
_REGISTERS_FONTS = re.compile(r"(?:register|load)\w*Fonts?", re.IGNORECASE)


def describe_package(tree: SourceTree, project: Project, sources: Sources, components: Sequence[Component]) -> Package:
    if sources.is_app or not sources.own:
        return Package(name=next((each.name for each in project.manifests), tree.root.name))
    files = sorted(sources.own, key=lambda file: file.name)
    imported = [each.module for each in components] or [sources.symbols.modules[file].import_as for file in files]
    module = Counter(imported).most_common(1)[0][0]
    declaring = [each for each in project.manifests if any(target.module == module for target in each.targets)]
    pod = next((each for each in declaring if each.path.suffix == ".podspec"), None)
    package = next((each for each in declaring if each.path.name == "Package.swift"), None)
    setup = []
    install = f"pod '{pod.name}'" if pod else ""
    if package:
        product = _product_with(module, package)
        install = _dependency_line(tree, package, pod) or install
        if product and not install.startswith("pod "):
            setup.append(f"Add the `{product}` product of the Swift package to the app's target.")
    setup += [
        f"Call `{call}` once at launch, so that the library's fonts are available."
        for each in sources.symbols.declarations
        if each.file in sources.own and (call := _font_registration(each, sources))
    ]
    setup += [
        line for each in sources.symbols.declarations if each.file in sources.own and (line := _theming(each, sources))
    ]
    return Package(
        name=declaring[0].name if declaring else module,
        version=pod.version if pod else "",
        description=pod.description if pod else "",
        install=install,
        setup=tuple(dict.fromkeys(setup)),
    )


def _product_with(module: str, package: Manifest) -> str:
    """The product that lists this module, or else the nearest that depends on it."""
    targets = [target for target in package.targets if target.module == module]
    for target in targets:
        if target.product:
            return target.product
        targets += [each for each in package.targets if target.name in each.dependencies and each not in targets]
    return ""


def _dependency_line(tree: SourceTree, package: Manifest, pod: Manifest | None) -> str:
    """From the podspec's repository and version, or else the line that the README gives for this package."""
    if pod and pod.url and pod.version:
        return f'.package(url: "{pod.url}", from: "{pod.version}")'
    readme = package.path.with_name("README.md")
    lines = list(_DEPENDENCY.finditer(tree.read(readme) or "")) if readme.is_file() else []
    names = (package.name.lower(), package.path.parent.name.lower())
    own = (line[0] for line in lines if any(name in line[1].lower().rpartition("/")[2] for name in names))
    return " ".join(next(own, "").split())


def _font_registration(function: Declaration, sources: Sources) -> str | None:
    if function.kind != "func" or not _REGISTERS_FONTS.fullmatch(function.name):
        return None
    owner = sources.symbols.owner(function)
    if not sources.symbols.reachable(function) or any(each.required for each in function.parameters):
        return None
    if owner is None:
        return f"{function.name}()"
    return f"{owner.name}.{function.name}()" if function.is_static else None


def _theming(setting: Declaration, sources: Sources) -> str | None:
    """For a static variable through which an app picks one of several brands."""
    symbols = sources.symbols
    owner = symbols.owner(setting)
    if not (owner and setting.kind == "var" and setting.is_static and setting.value and symbols.reachable(setting)):
        return None
    kind = symbols.resolve(setting.type, setting)
    cases = [f"`.{each.name}`" for each in kind.members if each.kind == "case"] if kind else []
    is_theme = not {"theme", "brand"}.isdisjoint(words(f"{setting.name} {setting.type}"))
    if not (cases and is_theme) or any(modifier.endswith("(set)") for modifier in setting.modifiers):
        return None
    default = setting.file.syntax.one_line(setting.value)
    return (
        f"Set `{owner.name}.{setting.name}` at launch to {' or '.join(cases)}; token values are those of `{default}`."
    )

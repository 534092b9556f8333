"""How an app installs the library and sets it up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ds_parsers.model import Component, Package
from ds_parsers.names import folded, words
from ds_parsers.react.manifests import Manifest, match_subpath
from ds_parsers.react.resolver import Resolver, split_specifier

_PLATFORM_PEERS = ("react", "react-dom")
_STYLESHEET = re.compile(r"(?:^|/)(?:(?:styles?|index|main|base|globals?)\.css|styles|css)$")
_STYLESHEET_PLACES = ("styles.css", "dist/styles.css", "dist/style.css", "dist/index.css", "css/styles.css")


def describe(resolver: Resolver, components: Sequence[Component], import_from: str | None) -> Package:
    manifest = resolver.home
    if resolver.scoped_libraries and components:
        return _describe_scope(resolver, components)
    if manifest is None:
        return Package(name=import_from or "", setup=tuple(_provider("", components)))
    name = import_from or manifest.text("name")
    is_imported = any(f"{component.module}/".startswith(f"{name}/") for component in components)
    setup = [*(_stylesheet(manifest, name) if is_imported else ()), *_provider(name, components)]
    install = _install({name: manifest}) if is_imported and not manifest.data.get("private") else ""
    return Package(name, manifest.text("version"), manifest.text("description"), install, tuple(setup))


def _describe_scope(resolver: Resolver, components: Sequence[Component]) -> Package:
    """The package with the most components comes first, as its stylesheet must, and gives the version."""
    scope, sizes = resolver.tree.root.name, Counter(split_specifier(item.module)[0] for item in components)
    libraries = sorted(resolver.scoped_libraries, key=lambda each: -sizes[each.text("name")])
    packages = {each.text("name"): each for each in libraries}
    setup = [step for name, each in packages.items() for step in _stylesheet(each, name)]
    return Package(scope, libraries[0].text("version"), "", _install(packages), (*setup, *_provider(scope, components)))


def _install(packages: dict[str, Manifest]) -> str:
    peers = (peer for manifest in packages.values() for peer in _needed_peers(manifest))
    return " ".join(dict.fromkeys(["npm install", *packages, *peers]))


def _needed_peers(manifest: Manifest) -> list[str]:
    notes = manifest.table("peerDependenciesMeta")
    optional = [peer for peer, note in notes.items() if isinstance(note, dict) and note.get("optional")]
    return [peer for peer in manifest.table("peerDependencies") if peer not in (*optional, *_PLATFORM_PEERS)]


def _stylesheet(manifest: Manifest, name: str) -> Iterator[str]:
    """The stylesheet that the package exports, names as its `style`, or ships in a usual place."""
    subpaths = manifest.subpaths
    usual = (manifest.text("style").removeprefix("./"), *_STYLESHEET_PLACES)
    places = [key for key in subpaths if _STYLESHEET.search(key)] + [f"./{place}" for place in usual]
    for place in places:
        targets = match_subpath(subpaths, place) if manifest.data.get("exports") else [place]
        if any(
            target.endswith(".css") and (place in subpaths or (manifest.folder / target).is_file())
            for target in targets
        ):
            yield f'Import the stylesheet once: `import "{name}{place[1:]}";`'
            return


def _provider(name: str, components: Sequence[Component]) -> Iterator[str]:
    if provider := root_provider(name, components):
        yield f"Wrap the app in `<{provider.name}>`: `{provider.import_line}`"


def root_provider(package: str, components: Sequence[Component]) -> Component | None:
    """The provider named after the package or the app; else a usual one that takes a theme or that others need."""
    providers = {
        folded(item.name.removesuffix("Provider")): item
        for item in reversed(components)
        if item.name.endswith("Provider") and item.deprecated is None
    }
    brands = [stem for word in words(package) for stem in (word, word.removesuffix("ui")) if stem]
    if named := next((providers[key] for key in (*brands, "app", "ui") if key in providers), None):
        return named
    needed = {item.requires for item in components}
    usual = (providers[key] for key in ("theme", "") if key in providers)
    return next((item for item in usual if item.name in needed or _takes_theme(item)), None)


def _takes_theme(component: Component) -> bool:
    return any(re.search("theme|scheme", param.name, re.IGNORECASE) for param in component.signatures[0].params)

"""Which token documents apply in which mode: by a resolver, by Tokens Studio's themes, or by their names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.model import DEFAULT_MODE
from ds_parsers.token_modes import SCHEMES, mode_named
from ds_parsers.tokens.json_files import TokenFiles
from ds_parsers.tokens.json_groups import MAX_DEPTH, is_token, pointer_path
from ds_parsers.tokens.json_values import Json
from ds_parsers.tokens.paths import mode_by_path
from ds_parsers.tree import SourceTree

_FIRST_STEP = re.compile(r"\{([^{}.\"]+)\.[^{}\"]+\}")


@dataclass(frozen=True, slots=True)
class Layer:
    path: Path
    document: Json
    mode: str
    keys: tuple[str, ...] = ()
    """Where the document sits in its file."""


def layers_of(tree: SourceTree, files: TokenFiles) -> list[Layer]:
    """In order: of two values for one token and mode, the later wins."""
    documents = files.discover()
    ruled: list[Layer] = []
    for path, document in documents.items():
        if _is_resolver(document):
            ruled += _Resolver(tree, path, document, files).layers()
        elif path.name == "$themes.json":
            ruled += _studio_layers(
                _sets_beside(path, documents), document, documents.get(path.with_name("$metadata.json"))
            )
    taken = {layer.path for layer in ruled}
    loose: list[Layer] = []
    for path, document in documents.items():
        if path in taken or path.name.startswith("$") or not isinstance(document, dict) or _is_resolver(document):
            continue
        if _holds_sets(document):
            sets = {
                name: Layer(path, each, mode_by_path(name), (name,))
                for name, each in document.items()
                if name[:1] != "$"
            }
            loose += _studio_layers(sets, document.get("$themes"), document.get("$metadata"))
        else:
            loose.append(Layer(path, document, mode_by_path(tree.relative(path))))
    return [*loose, *ruled]


def _is_resolver(document: Json) -> bool:
    return isinstance(document, dict) and isinstance(document.get("resolutionOrder"), list)


def _mode(label: str, is_default: bool) -> str:
    mode = mode_named(label)
    return DEFAULT_MODE if is_default and mode not in SCHEMES else mode


def _dicts(value: Json) -> list[dict[str, Json]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


class _Resolver:
    def __init__(self, tree: SourceTree, path: Path, document: Json, files: TokenFiles) -> None:
        self._tree, self._path, self._document, self._files = tree, path, document, files

    def layers(self) -> Iterator[Layer]:
        for item in _dicts(self._document["resolutionOrder"]):
            step = self._follow(item).document
            contexts = step.get("contexts")
            if not isinstance(contexts, dict):
                yield from self._sources([item], DEFAULT_MODE, set(), 0)
                continue
            default = step.get("default", next(iter(contexts), None))
            for label, sources in contexts.items():
                yield from self._sources(sources, _mode(label, label == default), set(), 0)

    def _sources(self, sources: Json, mode: str, seen: set[int], depth: int) -> Iterator[Layer]:
        for source in _dicts(sources):
            found = self._follow(source)
            if not isinstance(inner := found.document.get("sources"), list):
                yield Layer(found.path, found.document, mode, found.keys)
            elif id(inner) not in seen and depth < MAX_DEPTH:
                seen.add(id(inner))
                yield from self._sources(inner, mode, seen, depth + 1)

    def _follow(self, item: Json) -> Layer:
        reference = item.get("$ref")
        if not isinstance(reference, str):
            return Layer(self._path, item, DEFAULT_MODE)
        file, keys = reference.partition("#")[0], pointer_path(reference)
        path = self._files.beside(self._path, file) if file else self._path
        target = self._files.load(path) if path else None
        for key in keys:
            target = target.get(key) if isinstance(target, dict) else None
        if not isinstance(target, dict):
            self._tree.skip(self._path, f"refers to {reference}, which is not a token set of this project")
            target = {}
        overrides = {key: value for key, value in item.items() if key != "$ref"}
        return Layer(path or self._path, target | overrides, DEFAULT_MODE, keys)


def _holds_sets(document: dict[str, Json]) -> bool:
    """Whether the top level is Tokens Studio's sets, whose names are not part of a token's name."""
    if "$themes" in document or "$metadata" in document:
        return True
    groups = [each for name, each in document.items() if name[:1] != "$"]
    if not all(isinstance(each, dict) and not is_token(each) for each in groups):
        return False
    referenced = set(_FIRST_STEP.findall(repr(groups).replace("'", '"')))
    return referenced.isdisjoint(document) and any(not referenced.isdisjoint(each) for each in groups)


def _sets_beside(themes: Path, documents: Mapping[Path, Json]) -> dict[str, Layer]:
    paths = [path for path in documents if path.is_relative_to(themes.parent) and not path.name.startswith("$")]
    names = {path.relative_to(themes.parent).with_suffix("").as_posix(): path for path in paths}
    return {name: Layer(path, documents[path], mode_by_path(name)) for name, path in names.items()}


def _studio_layers(sets: dict[str, Layer], themes: Json, metadata: Json) -> list[Layer]:
    order = metadata.get("tokenSetOrder") if isinstance(metadata, dict) else None
    listed = [name for name in order if isinstance(name, str) and name in sets] if isinstance(order, list) else []
    groups: dict[str, list[tuple[str, dict[str, Json]]]] = {}
    for theme in _dicts(themes):
        if isinstance(selected := theme.get("selectedTokenSets"), dict):
            groups.setdefault(str(theme.get("group")), []).append((str(theme.get("name", "")), selected))
    layers = []
    for name in dict.fromkeys([*listed, *sets]):
        layer = sets[name]
        modes = _set_modes(name, groups, "enabled") or _set_modes(name, groups, "source") or [layer.mode]
        layers += [Layer(layer.path, layer.document, mode, layer.keys) for mode in modes]
    return layers


def _set_modes(name: str, groups: dict[str, list[tuple[str, dict[str, Json]]]], state: str) -> list[str]:
    """A set that every theme of a group uses is the base; any other belongs to the themes that use it."""
    modes = []
    for themes in groups.values():
        using = [
            _mode(label, index == 0) for index, (label, selected) in enumerate(themes) if selected.get(name) == state
        ]
        modes += [DEFAULT_MODE] if len(using) == len(themes) else using
    return list(dict.fromkeys(modes))

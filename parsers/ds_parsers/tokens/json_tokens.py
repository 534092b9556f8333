"""Tokens from JSON files: DTCG, Style Dictionary and Tokens Studio."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from ds_parsers.model import DEFAULT_MODE, Token
from ds_parsers.token_category import categorize
from ds_parsers.token_modes import LIGHT, SCHEMES, mode_named, scheme_in
from ds_parsers.tokens.aliases import MAX_ALIAS_DEPTH, Declared, Reference, Template, resolve
from ds_parsers.tokens.color_modifiers import apply_modifier, with_modifier
from ds_parsers.tokens.json_files import TokenFiles
from ds_parsers.tokens.json_groups import Entry, Flattener
from ds_parsers.tokens.json_layers import Layer, layers_of
from ds_parsers.tokens.json_values import CATEGORY_OF_TYPE, finish
from ds_parsers.tree import SourceTree

_REFERENCE = re.compile(r"(\{[^{}]+\})")


def read_token_files(tree: SourceTree) -> list[Token]:
    files = TokenFiles(tree)
    found = list(_entries(tree, files))
    origins: dict[str, tuple[Layer, Entry]] = {}
    for layer, entry in found:
        if layer.mode in (DEFAULT_MODE, LIGHT) or _name(entry) not in origins:
            origins[_name(entry)] = layer, entry
    names = {_respelled(name): name for name in origins} | {name: name for name in origins}
    declared = {name: Declared(layer.path) for name, (layer, _) in origins.items()}
    for layer, entry in found:
        for mode, text in _texts(layer, entry).items():
            declared[_name(entry)].modes[mode] = _template(with_modifier(text, entry.modifier), names)

    kinds = {name: _kind(name, origins, declared) for name in origins}
    values = resolve(tree, declared, lambda name, text: finish(apply_modifier(text), kinds[name]))
    return [
        Token(
            name,
            CATEGORY_OF_TYPE.get(kinds[name]) or categorize(name, values[name].values()),
            f"{{{name}}}",
            values[name],
            alias_of=declared[name].alias_of,
            doc=entry.doc,
            deprecated=entry.deprecated,
            file=tree.relative(layer.path),
            line=files.line(layer.path, (*layer.keys, *entry.path)),
        )
        for name, (layer, entry) in origins.items()
    ]


def _entries(tree: SourceTree, files: TokenFiles) -> Iterator[tuple[Layer, Entry]]:
    layers = layers_of(tree, files)
    documents = [layer.document for layer in layers]
    for layer in layers:
        flattener = Flattener(
            [layer.document, *documents], partial(files.load_beside, layer.path), partial(tree.skip, layer.path)
        )
        yield from ((layer, entry) for entry in flattener.entries(layer.document))


def _name(entry: Entry) -> str:
    return ".".join(entry.path)


def _texts(layer: Layer, entry: Entry) -> dict[str, str]:
    """A token's value by mode. Labels such as `acme_light` and `acme_dark` are the plain schemes."""
    schemes = [scheme_in(label) for label in entry.modes]
    names = [
        scheme if scheme in SCHEMES and schemes.count(scheme) == 1 else mode_named(label)
        for label, scheme in zip(entry.modes, schemes, strict=True)
    ]
    return {layer.mode: entry.text} | dict(zip(names, entry.modes.values(), strict=True))


def _template(text: str, names: Mapping[str, str]) -> Template:
    parts: list[str | Reference] = []
    for index, part in enumerate(_REFERENCE.split(text)):
        parts.append(Reference(_target(part[1:-1].strip(), names), part) if index % 2 else part)
    return tuple(part for part in parts if part) or ("",)


def _target(written: str, names: Mapping[str, str]) -> str:
    """Older Style Dictionary ends a reference in `.value`, and exports from Figma keep Figma's spelling in one."""
    name = re.sub(r"\.\$?value$", "", written)
    return names.get(written) or names.get(name) or names.get(_respelled(name), name)


def _respelled(name: str) -> str:
    return name.lower().replace(" ", "-")


def _kind(name: str, origins: dict[str, tuple[Layer, Entry]], declared: dict[str, Declared]) -> str:
    """A token without a type has that of the token it stands for."""
    for _ in range(MAX_ALIAS_DEPTH):
        kind, target = origins[name][1].kind, declared[name].alias_of
        if kind or target is None or target not in origins:
            return kind
        name = target
    return ""

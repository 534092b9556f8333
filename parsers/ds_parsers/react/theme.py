"""Tokens from the theme objects and constants that a package exports."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ds_parsers.comments import DocComment, parse_doc, uncomment
from ds_parsers.model import DEFAULT_MODE, Token
from ds_parsers.names import words
from ds_parsers.react.docs import doc_of, first_tag
from ds_parsers.react.exports import Export
from ds_parsers.react.graph import ModuleGraph
from ds_parsers.react.theme_exports import DesignValue, Keys, design_values
from ds_parsers.react.theme_values import Folder, Leaf, Member
from ds_parsers.syntax import line_of
from ds_parsers.token_modes import DARK, LIGHT, mode_named, scheme_in
from ds_parsers.tokens.aliases import distinct_values
from ds_parsers.tree import SourceTree

WHOLE_THEME = 30
"""Exports with this many values and the same keys are one theme in several modes. Smaller ones are colour scales."""
SAME_KEYS = 0.8
"""The share of its keys that such an export must have in common with the first."""

_WITH_FALLBACK = re.compile(r"^var\(--[\w-]+, ?(.*)\)$")
_Identity = tuple[Path, int, str | None]


@dataclass(frozen=True, slots=True)
class _Theme:
    export: Export
    values: list[DesignValue]
    names: frozenset[Keys]


@dataclass(frozen=True, slots=True)
class _Variants:
    """One token. Its expression is that of the export that gave it first."""

    export: Export
    deprecated: str | None
    modes: dict[str, DesignValue] = field(default_factory=dict)

    @property
    def base(self) -> DesignValue:
        return next(iter(self.modes.values()))


def read_theme_tokens(graph: ModuleGraph, exports: Sequence[Export]) -> list[Token]:
    folder = Folder(graph)
    found = ((export, design_values(graph.tree, folder, export)) for export in exports)
    themes = [_Theme(export, values, frozenset(each.name for each in values)) for export, values in found if values]
    tokens: dict[str, _Variants] = {}
    for first, theme, mode in _as_modes(themes):
        deprecated = _deprecation(theme.export)
        for value in sorted(theme.values, key=lambda value: value.mode not in (DEFAULT_MODE, LIGHT)):
            name = _access((first if value.name in first.names else theme).export.name, value.name)
            variants = tokens.setdefault(name, _Variants(theme.export, deprecated))
            variants.modes.setdefault(mode if value.mode == DEFAULT_MODE else value.mode, value)
    homes = {_identity(each.base.leaf): name for name, each in reversed(tokens.items()) if _is_written_in_place(each)}
    return [_token(graph.tree, name, variants, homes) for name, variants in tokens.items()]


def _as_modes(themes: list[_Theme]) -> list[tuple[_Theme, _Theme, str]]:
    """Each theme, after the first of its family and with its mode there: `darkTheme` is a mode of `lightTheme`."""
    by_stem: dict[Keys, _Theme] = {}
    whole: list[_Theme] = []
    placed: dict[tuple[str, str], tuple[_Theme, _Theme, str]] = {}
    for theme in sorted(themes, key=_precedence):
        name, scheme = theme.export.name, scheme_in(theme.export.name)
        stem = tuple(word for word in words(name) if word not in (LIGHT, DARK, DEFAULT_MODE))
        twin = by_stem.get(stem) if scheme and () not in theme.names else None
        alike = (
            each
            for each in whole
            if len(each.names & theme.names) >= SAME_KEYS * len(theme.names) >= SAME_KEYS * WHOLE_THEME
        )
        first = twin if twin and not twin.names.isdisjoint(theme.names) else next(alike, theme)
        by_stem.setdefault(stem, first)
        if first is theme and len(theme.names) >= WHOLE_THEME:
            whole.append(theme)
        mode = DEFAULT_MODE if first is theme and scheme != DARK else scheme
        if mode is None or (first.export.name, mode) in placed or (mode == LIGHT and scheme_in(first.export.name)):
            mode = mode_named(name)
        placed.setdefault((first.export.name, mode), (first, theme, mode))
    return list(placed.values())


def _precedence(theme: _Theme) -> tuple[bool, bool, bool, int]:
    """An object of `var()` references follows the mode by itself, so that is the one to type."""
    name = theme.export.name
    if len(theme.names) < WHOLE_THEME:
        return True, scheme_in(name) == DARK, False, 0
    is_plain = LIGHT in words(name) or mode_named(name) == DEFAULT_MODE
    return not _is_variable(theme.values[0].leaf.text), scheme_in(name) == DARK, not is_plain, len(name)


def _is_variable(text: str | None) -> bool:
    return text is not None and text.startswith("var(--")


def _access(export: str, path: Keys) -> str:
    def step(key: str) -> str:
        if re.fullmatch(r"(?!\d)[\w$]+", key):
            return f".{key}"
        return f"[{key if re.fullmatch('0|[1-9][0-9]*', key) else json.dumps(key, ensure_ascii=False)}]"

    return export + "".join(map(step, path))


def _identity(leaf: Leaf) -> _Identity:
    return leaf.scope.path, leaf.node.start_byte, leaf.text


def _is_written_in_place(token: _Variants) -> bool:
    """Whether its value stands in its own export, where the tokens that refer to it find it."""
    symbol, leaf = token.export.symbol, token.base.leaf
    if symbol.definition is None or leaf.scope.path != symbol.scope.path:
        return False
    return symbol.definition.node.start_byte <= leaf.node.start_byte < symbol.definition.node.end_byte


def _values(modes: dict[str, DesignValue]) -> dict[str, str]:
    values = {mode: _WITH_FALLBACK.sub(r"\1", each.leaf.text) for mode, each in modes.items() if each.leaf.text}
    values = {mode: text for mode, text in values.items() if not _is_variable(text)} or values
    base = LIGHT if DARK in values else DEFAULT_MODE
    if base_text := values.pop(LIGHT, None) or values.get(DEFAULT_MODE):
        values = {base: base_text} | {mode: text for mode, text in values.items() if mode != DEFAULT_MODE}
    return distinct_values(values, base)


def _token(tree: SourceTree, name: str, variants: _Variants, homes: dict[_Identity, str]) -> Token:
    base = variants.base
    home, doc = homes.get(_identity(base.leaf)), _doc(base.site)
    return Token(
        name,
        next((each.category for each in variants.modes.values() if not _is_variable(each.leaf.text)), base.category),
        _access(variants.export.name, base.path),
        _values(variants.modes),
        variants.export.import_line,
        None if home == name else home,
        " ".join(doc.text.split()),
        variants.deprecated if doc.tag("deprecated") is None else doc.tag("deprecated"),
        tree.relative(base.site.scope.path),
        line_of(base.site.node),
    )


def _deprecation(export: Export) -> str | None:
    definition = export.symbol.definition
    return first_tag([doc_of(export.symbol.scope.syntax, definition.statement)], "deprecated") if definition else None


def _doc(site: Member) -> DocComment:
    comment = site.scope.syntax.text(site.node.prev_named_sibling)
    return parse_doc(uncomment(comment)) if comment.startswith("/**") else DocComment()

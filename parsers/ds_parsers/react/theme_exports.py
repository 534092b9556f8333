"""Tells the exports that are design values from the rest, and lists those values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ds_parsers.model import DEFAULT_MODE, TokenCategory
from ds_parsers.names import words
from ds_parsers.react.exports import Export
from ds_parsers.react.nodes import CLASSES, FUNCTIONS, unwrap
from ds_parsers.react.theme_values import Folder, Leaf, Member, member_for
from ds_parsers.token_category import categorize
from ds_parsers.token_modes import DARK, LIGHT, THEME_WORDS, mode_named, scheme_in
from ds_parsers.tokens.paths import belongs_to_component, speaks_of_tokens
from ds_parsers.tokens.scss import is_color_call
from ds_parsers.tree import SourceTree

MAX_MEMBERS = 20_000
"""Of one export, counting an object again wherever it is referred to."""
MAX_PATH = 8
"""Tokens lie three or four keys deep."""

_NOT_THEME = frozenset(
    "props styles style classes classnames class variants context provider schema keys names".split()
)
_COMPONENT_KEYS = frozenset(
    "components overrides styleOverrides defaultProps recipes slotRecipes styles variants displayName".split()
)
_WRAPPER_KEYS = frozenset({"value", "name", "var", "description", "type"})
_SEVERAL_THEMES = (("themes",), ("modes",))
_FONT_WORDS = frozenset({"family", "families", "fonts", "weight", "weights"})
_CSS_VALUE = re.compile(
    r"(?:inset |0 )*-?[\d.]+(?:%|(?:px|r?em|v[wh]|ch|m?s)\b).*|(?:var|calc|clamp|[a-z-]+gradient|r?em|px)\(.*"
)
_NUMBER = re.compile(r"-?[\d.]+")

Keys = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DesignValue:
    path: Keys
    """The keys to type after the export's name."""
    name: Keys
    """The same without the keys that choose a mode."""
    mode: str
    category: TokenCategory
    leaf: Leaf
    site: Member


def design_values(tree: SourceTree, folder: Folder, export: Export) -> list[DesignValue]:
    symbol = export.symbol
    value = symbol.definition.value if symbol.definition else None
    if (value and unwrap(value).type in FUNCTIONS | CLASSES) or _NOT_THEME.intersection(words(export.name)[-1:]):
        return []
    file = tree.relative(symbol.scope.path)
    named = speaks_of_tokens(export.name) or (categorize(export.name, ()) != "other" and not belongs_to_component(file))
    placed = speaks_of_tokens(file) or speaks_of_tokens(export.module)
    folded = (
        folder.fold(symbol) if tree.includes(symbol.scope.path) and (symbol.definition or named or placed) else None
    )
    if folded is None:
        return []
    visited = list(islice(_walk(export.name, member_for(symbol, folded), (), (), DEFAULT_MODE), MAX_MEMBERS + 1))
    leaves = [each for each in visited if each]
    kept = [each for each in leaves if each.category != "other" or _CSS_VALUE.fullmatch(each.leaf.text or "")]
    colors = sum(categorize("", [each.leaf.text or ""]) == "color" for each in kept)
    if isinstance(folded, Leaf):
        is_theme = placed or (colors > 0 and not belongs_to_component(file))
    else:
        says_theme = not {"theme", "themes", "tokens", "vars"}.isdisjoint(words(export.name))
        is_theme = says_theme or ((named or placed) and len(kept) * 2 > len(leaves)) or colors == len(leaves) > 1
    if is_theme and (folder.hit_limit or len(visited) > MAX_MEMBERS):
        tree.skip(symbol.scope.path, f"loses part of {export.name}, which is too large or too deeply nested")
    return kept if is_theme else []


def _walk(export: str, member: Member, path: Keys, name: Keys, mode: str) -> Iterator[DesignValue | None]:
    """Each leaf, and None for each object, so that the caller can bound the work."""
    value = member.value
    if isinstance(value, Leaf):
        yield DesignValue(path, name, mode, _category(export, name, value.text), value, member)
        return
    yield None
    modes = _mode_keys((export, *path)[-1], value)
    if "value" in value and value.keys() <= _WRAPPER_KEYS:
        value, modes = {"value": value["value"]}, {"value": mode}
    for key, inner in value.items() if len(path) < MAX_PATH else ():
        if key in modes:
            yield from _walk(export, Member(inner.value, member.scope, member.node), (*path, key), name, modes[key])
        elif key not in _COMPONENT_KEYS:
            yield from _walk(export, inner, (*path, key), (*name, key), mode)


def _mode_keys(owner: str, value: dict[str, Member]) -> dict[str, str]:
    """The mode that each key chooses, if the object is a choice of modes. `{light, main, dark}` are shades."""
    modes = {key: DEFAULT_MODE if key == "base" else mode_named(key) for key in value}
    objects = [member.value for member in value.values() if isinstance(member.value, dict)]
    if len(value) < 2:
        return {}
    if DARK not in map(scheme_in, value):
        are_alike = len(objects) == len(value) and all(each.keys() == objects[0].keys() for each in objects)
        if not (are_alike and words(owner)[-1:] in _SEVERAL_THEMES):
            return {}
        return modes if DEFAULT_MODE in modes.values() else modes | {next(iter(value)): DEFAULT_MODE}
    if len(objects) < len(value) or "value" in objects[0]:
        is_pair = set(modes.values()) == {LIGHT, DARK} or (len(value) == 2 and "_dark" in value)
        return modes if is_pair else {}
    only_modes = all(mode == DEFAULT_MODE or scheme_in(mode) for mode in modes.values())
    is_choice = only_modes or not (THEME_WORDS | {"schemes"}).isdisjoint(words(owner))
    return modes if is_choice and all(not objects[0].keys().isdisjoint(each) for each in objects) else {}


def _category(export: str, name: Keys, text: str | None) -> TokenCategory:
    """`other` for what may be no design value at all: a label, a class name, an option."""
    # The keys say more than the export does: `themeColors.radius.sm` is a radius.
    by_keys = categorize(".".join(name), ())
    by_name = by_keys if by_keys != "other" else categorize(export, ())
    if text is None:
        return "color" if categorize((*name, export)[0], ()) == "color" else by_name
    if _NUMBER.fullmatch(text):
        return "other" if by_name == "color" else by_name
    by_value = "color" if is_color_call(text) else categorize("", [text])
    if by_value in ("color", "motion"):
        return by_value
    if _CSS_VALUE.fullmatch(text):
        return by_value if by_name == "other" else by_name
    is_font = by_name == "typography" and ("," in text or not _FONT_WORDS.isdisjoint(words(f"{export} {name}")))
    return by_name if is_font and text.lower() != "".join(name[-1:]).lower() else "other"

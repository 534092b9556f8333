"""Reads a component's name without the library's own branding."""

from collections import Counter
from collections.abc import Callable

from ds_indexer.lexicon import patterns
from ds_parsers.model import Component, Library
from ds_parsers.names import words

_HOUSE_SHARE = 0.2
"""A first word that this share of names has, and that names no UI pattern, is a brand."""
_LEADING_FILLER = frozenset({"present", "show", "with", "unstable", "experimental"})
_TRAILING_FILLER = frozenset({"view", "component", "composable", "modifier", "style", "root"})


def plain_namer(library: Library) -> Callable[[Component], tuple[str, ...]]:
    ui_words = {word for pattern in patterns().values() for name in pattern.names for word in words(name)}
    firsts = Counter(word for component in library.components for word in words(component.name)[:1])
    common = {word for word, count in firsts.items() if count >= max(2, _HOUSE_SHARE * len(library.components))}
    brands = (common | set(words(library.package.name))) - ui_words

    def plain_name(component: Component) -> tuple[str, ...]:
        parts = words(component.name)
        while len(parts) > 1 and (parts[0] in brands or parts[0] in _LEADING_FILLER):
            parts = parts[1:]
        # `WebView` and `ScrollView` are named by their last word too.
        if len(parts) > 1 and parts[-1] in _TRAILING_FILLER and not _is_pattern_name(parts):
            parts = parts[:-1]
        return parts

    return plain_name


def _is_pattern_name(parts: tuple[str, ...]) -> bool:
    return any(" ".join(parts) in pattern.names for pattern in patterns().values())

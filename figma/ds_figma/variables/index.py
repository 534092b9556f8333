"""One project's tokens by every spelling of their names, and by value."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ds_catalog.project import Project
from ds_figma.framework import Syntax, syntax_of
from ds_figma.per_project import per_project
from ds_figma.variables.prefixes import PURPOSES, find_prefixes
from ds_figma.variables.rules import is_legacy
from ds_figma.variables.spelling import (
    ANY_CATEGORY_WORD,
    FILLERS,
    TIERS,
    Family,
    Words,
    canonical,
    keys,
    loosened,
    spelled,
    without_category,
)
from ds_figma.variables.values import Exact, exact
from ds_parsers.model import Token
from ds_parsers.names import words

_FAMILIES: dict[str, Family] = {"color": "color", "typography": "typography", "shadow": "shadow"}
_PLUMBING = re.compile(
    r"\.(?:rawValue|value|\$root)$|\b\w+: |[sS]wiftUI|^(?:CGFloat|Double|ShapeStyle)\b|(?<=[a-z])Tokens?\b"
)
"""What a language needs around a name."""
_ONE_THEME = frozenset({"default", "light", "dark"})


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    token: Token
    syntax: Syntax
    is_legacy: bool
    words: Words
    prefix: Words
    is_minor: bool
    """Of a lesser family, such as a second brand or the framework's theme that the library fills in."""
    is_pinned: bool
    """Read from one theme of several, so it would not follow the app's."""


@dataclass(frozen=True, slots=True)
class Spelling:
    entry: Entry
    left_out: Words
    category: str = ""
    """The category that the words left out name."""
    is_loose: bool = False


class TokenIndex:
    def __init__(self, project: Project, legacy: Sequence[str]) -> None:
        self.entries: list[Entry] = []
        named = words(f"{project.config.id} {project.info.package.name}")
        self.own_words = {word for word in named if not word.isdigit()} - PURPOSES - ANY_CATEGORY_WORD
        self.family_words: set[str] = set()
        self.spellings: dict[tuple[Family | None, str], list[Spelling]] = defaultdict(list)
        """Under a family, a name is without that family's category words."""
        groups = defaultdict(list)
        for token in project.tokens.rows:
            groups[syntax_of(token), is_legacy(token, project.config.id, legacy)].append(token)
        library = frozenset(self.own_words)
        components = {word for name in project.by_name for word in words(name)[-1:]}
        for (syntax, is_old), tokens in groups.items():
            names = [spelled(_PLUMBING.sub(" ", token.name)) for token in tokens]
            prefixes = find_prefixes(names, library, components)
            self.own_words |= prefixes.own
            self.family_words |= prefixes.families
            for token, name, places in zip(tokens, names, prefixes.places, strict=True):
                prefix = tuple(name[place] for place in sorted(places))
                entry = Entry(
                    token, syntax, is_old, name, prefix, not prefixes.minor.isdisjoint(prefix), _is_pinned(token)
                )
                self.entries.append(entry)
                rest = tuple(word for place, word in enumerate(name) if place not in places)
                for family, parts, spelling in _spellings(entry, rest):
                    for key in keys(parts):
                        self.spellings[family, key].append(spelling)
                    if family and (loose := loosened(parts)) != parts:
                        for key in keys(loose):
                            self.spellings[family, key].append(replace(spelling, is_loose=True))
        self.neutral = canonical((*self.own_words, *FILLERS - TIERS))
        """Leaving these out of a name changes nothing."""
        self.families = canonical(tuple(self.family_words)) - self.neutral

    @cached_property
    def by_value(self) -> dict[Exact, list[Entry]]:
        """Those that have the value in their first mode come first."""
        found: dict[Exact, dict[Entry, None]] = defaultdict(dict)
        for modes in (slice(1), slice(1, None)):
            for entry in self.entries:
                for value in [*entry.token.values.values()][modes]:
                    if (key := exact(value)) is not None:
                        found[key][entry] = None
        return {key: [*entries] for key, entries in found.items()}

    @cached_property
    def by_last_word(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries:
            for word in entry.words[-1:]:
                found[word].append(entry)
        return dict(found)


index_of = per_project(TokenIndex)


def _is_pinned(token: Token) -> bool:
    """As `DEFAULT_THEME.blue` is, and `themes.light.text` where the name leaves the mode out."""
    if syntax_of(token) != "code":
        return False
    holder, dot, _ = token.expression.partition(".")
    added = {*words(token.expression)} - {*words(token.name)}
    return bool((dot and _ONE_THEME.intersection(words(holder))) or added & {*_ONE_THEME, *token.values})


def _spellings(entry: Entry, rest: Words) -> Iterator[tuple[Family | None, Words, Spelling]]:
    yield None, spelled(entry.token.name), Spelling(entry, ())
    yield None, rest, Spelling(entry, entry.prefix)
    family = _FAMILIES.get(entry.token.category, "measure")
    core, category = without_category(rest, family)
    yield family, core, Spelling(entry, (*entry.prefix, *(word for word in rest if word not in core)), category)

"""A project's icons, looked up by rule. Nothing here is fuzzy, so no look-alike can be the answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ds_catalog.project import Project
from ds_figma.icons.spelling import (
    FILLED,
    MARKS,
    OUTLINED,
    REGULAR,
    Spelling,
    is_qualifier,
    spell,
    trimmed,
    without_brand,
)
from ds_figma.layer_names import Words, brand_words, house_words
from ds_figma.per_project import per_project
from ds_indexer.terms import singular
from ds_parsers.model import Icon
from ds_parsers.names import words

_AFFIX_SHARE = 0.8
_MIN_FOR_AFFIX = 4
_SIZED_SHARE = 0.25
"""Where fewer icons have a size in their names, the number is part of the picture, as in `Replay10`."""
_PACKAGE = re.compile(r'from "((?:@[\w.-]+/)?\w[\w.-]*)')
_PATH = re.compile(r"(?:\w+\.)+\w+")


@dataclass(frozen=True, slots=True)
class Wanted:
    spelling: Spelling
    drawn_size: int | None
    """How large the layer is, which counts where its name gives no size."""


@dataclass(frozen=True, slots=True)
class Lookup:
    agreeing: tuple[Icon, ...] = ()
    others: tuple[Icon, ...] = ()
    """The same subject in other sizes or styles."""


class IconSet:
    def __init__(self, icons: Sequence[Icon], house: frozenset[str], packages: frozenset[str]) -> None:
        self._house = house
        self._packages = {*map(singular, house | packages)}
        spellings = [_spelling_of(icon, house) for icon in icons]
        self.affixes = _shared_affixes([spelling.subject for spelling in spellings])
        self._by_subject: dict[str, list[tuple[Icon, Spelling]]] = defaultdict(list)
        self._by_code: dict[str, list[Icon]] = defaultdict(list)
        for icon, spelling in zip(icons, spellings, strict=True):
            for subject in {spelling.subject, trimmed(spelling.subject, self.affixes)}:
                self._by_subject["".join(subject)].append((icon, spelling))
            for code in {icon.name, icon.expression}:
                self._by_code[code].append(icon)
        self._is_sized = sum(each.size is not None for each in spellings) >= _SIZED_SHARE * len(spellings)
        self._styles = {each.style for each in spellings}
        self._numbered = {
            "".join(each.subject[:-1])
            for each in spellings
            if each.subject and re.fullmatch(r"\d\d+", each.subject[-1])
        }

    def unbranded(self, path: Sequence[Words]) -> list[Words]:
        """Without the name of the set that may start it, as in `Octicons/repo`."""
        is_named = len(path) > 1 and self._packages.issuperset(map(singular, path[0]))
        return [without_brand(part, self._house) for part in path[is_named:]]

    def called(self, code: str) -> list[Icon]:
        """The icons with exactly this name or expression."""
        return self._by_code.get(code, [])

    def look_up(self, wanted: Wanted) -> Lookup:
        namesakes = self._by_subject.get(wanted.spelling.key, [])
        styles = self._agreeing_styles(wanted.spelling.style, {spelling.style for _, spelling in namesakes})
        ranked = defaultdict(list)
        for icon, spelling in namesakes:
            if spelling.style in styles and (distance := self._size_distance(wanted, spelling)) is not None:
                ranked[styles.index(spelling.style), distance, icon.deprecated is not None].append(icon)
        if ranked:
            return Lookup(agreeing=tuple(ranked[min(ranked)]))
        return Lookup(others=tuple(icon for icon, _ in namesakes))

    def _agreeing_styles(self, wanted: str, drawn: set[str]) -> tuple[str, ...]:
        """Best first. A set marks its second style only, so an unmarked icon has the style that none is marked with."""
        if wanted == FILLED:
            return (FILLED, "") if OUTLINED in self._styles and FILLED not in self._styles else (FILLED,)
        if wanted == OUTLINED:
            return (OUTLINED,) if OUTLINED in self._styles else (REGULAR, "")
        if wanted == REGULAR:
            return REGULAR, "", OUTLINED
        return ("", *drawn) if len(self._styles) == 1 or drawn == {REGULAR} else ("",)

    def _size_distance(self, wanted: Wanted, icon: Spelling) -> int | None:
        """0 for the very size, 1 where one of the two has none, and None where they disagree."""
        named = wanted.spelling.size
        if icon.size is None:
            # `battery-20` beside `Battery50` is a level of charge, and `replay-10` a number of seconds.
            is_doubtful = named == 10 or (named is not None and icon.key in self._numbered)
            return None if is_doubtful and named != wanted.drawn_size else int(named is not None)
        if not self._is_sized:
            return 0 if icon.size == named else None
        size = named or wanted.drawn_size
        return 1 if size is None else -1 if size == icon.size else None


@per_project
def icon_set(project: Project) -> IconSet:
    packages = {found[1] for icon in project.icons.rows if (found := _PACKAGE.search(icon.import_line))}
    return IconSet(project.icons.rows, house_words(project), brand_words(" ".join(packages)))


def _spelling_of(icon: Icon, house: frozenset[str]) -> Spelling:
    """A size or a style may be a folder or a holder, as in `outline/add`, `Icons.Filled.Add` and `Heart.fill`."""
    own = [found for part in re.split(r"[./]", icon.name) if (found := words(part))] or [()]
    name = next((part for part in reversed(own) if not is_qualifier(part)), own[-1])
    path = _PATH.search(icon.expression) if "." in icon.expression and '"' not in icon.expression else None
    around = dict.fromkeys([*own, *map(words, path[0].split(".") if path else ())])
    return spell(without_brand(name, house), [part for part in around if part != name and is_qualifier(part)])


def _shared_affixes(subjects: list[Words]) -> frozenset[str]:
    """The first and last words that nearly all the names have."""
    shared = set()
    for edge, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        remaining = subjects
        while common := Counter(subject[edge] for subject in remaining if len(subject) > 1).most_common(1):
            word, count = common[0]
            if count < max(_MIN_FOR_AFFIX, _AFFIX_SHARE * len(subjects)):
                break
            shared.add(word)
            remaining = [subject[rest] for subject in remaining if len(subject) > 1 and subject[edge] == word]
    return frozenset(shared - MARKS)
